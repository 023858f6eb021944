"""`fit`: from a table to a model, by one of five methods."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, field, frozen

from roughsrm.errors import TableError
from roughsrm.model import Model
from roughsrm.phrases import cite, count
from roughsrm.progress import Progress, silent
from roughsrm.settings import Settings, settings_for
from roughsrm.srm import choice
from roughsrm.srm.classic import classic
from roughsrm.srm.genetic import Generation, front, genetic
from roughsrm.srm.heuristic import Round, heuristic
from roughsrm.srm.nested.search import Nested, nested
from roughsrm.srm.risk import Point, Subsets, is_too_noisy_for_quality
from roughsrm.table import Table
from roughsrm.theory import induction
from roughsrm.theory.coded import CodedTable
from roughsrm.theory.discretization import Cuts, find_cuts, own_cuts
from roughsrm.theory.reducts import Subset


@frozen
class Learned:
    """A model, and how it came about. Of the records of the search, each method fills its own."""

    model: Model
    table: Table  # the rows that were learnt from
    settings: Settings
    attributes: Subset  # the ones that were kept
    notes: tuple[str, ...] = ()
    subsets: Subsets | None = field(default=None, eq=False)  # all but nested
    path: Sequence[Subset] = ()  # classic
    rounds: Sequence[Round] = ()  # heuristic
    generations: Sequence[Generation] = ()  # genetic
    archive: Sequence[Point] = ()
    scores: Sequence[tuple[Point, float]] = ()
    score_name: str = ""
    derivations: Sequence[induction.Derivation] = ()  # lem2 and classic, if asked for
    nested: Nested | None = None


def fit(table: Table, method: str = "nested", seed: int = 0, **options: Any) -> Model:
    """Learn rules from a table. The other options are those of `Settings`.

    >>> print(fit(read_table("picnic")).rules[0])
    if wind = calm and ground = dry then picnic = yes [weight 3, covers 3, right 3]
    """
    [settings] = settings_for([method], {"seed": seed, **options})
    return learn(training_rows(table), settings).model


def training_rows(table: Table) -> Table:
    """The rows that can be learnt from. A table that cannot be learnt from is refused."""
    source = table.origin.source
    if table.decision is None:
        raise TableError(f"{source} was read without a decision column")
    table = table.decided()
    name, classes = cite(str(table.decision)), len(set(table.decisions))
    if table.column(str(table.decision)).numeric:
        raise TableError(
            f"{source}: the decision {name} is a measurement with {classes:,} different values, "
            "not a class; group it into a few classes first, name another column with --decision, "
            "or use --categorical if each number is a class"
        )
    if classes == len(table) and not table.is_textbook_sized:
        raise TableError(
            f"{source}: the decision {name} has another value in every row; "
            "name the column of classes with --decision"
        )
    if len(table.columns) == 1:
        raise TableError(
            f"{source} has only one column, so there is nothing to learn from; "
            "if its cells should be split, use --separator"
        )
    return table


def learn(
    table: Table, settings: Settings, progress: Progress = silent, keep_working: bool = False
) -> Learned:
    """As `fit`, on rows that all have a class, and with the record of the search."""
    if settings.method == "nested":
        learned = _nested(table, settings, progress)
    else:
        learned = _by_subsets(table, settings, progress, keep_working)
    if learned.model.rules:
        return learned
    reason = "Nothing was found that does better than chance"
    if len(learned.model.classes) == 1:
        reason = "Every row has the same class"
    note = f"{reason}, so the model always answers {cite(str(learned.model.otherwise))}."
    return evolve(learned, notes=(*learned.notes, note))


def _cuts(table: Table, settings: Settings) -> Cuts:
    return find_cuts(table, settings.discretize or "mdl", settings.bins, settings.cuts)


def _nested(table: Table, settings: Settings, progress: Progress) -> Learned:
    cuts = _cuts(table, settings) if settings.discretize else own_cuts(table, settings.cuts or {})
    found = nested(table, cuts, settings.max_rules, settings.max_length, progress)
    tested = found.model.conditions()
    used = tuple(a for a in table.attributes if a in tested)
    return Learned(found.model, table, settings, used, nested=found)


def _by_subsets(
    table: Table, settings: Settings, progress: Progress, keep_working: bool
) -> Learned:
    coded = CodedTable(table, _cuts(table, settings))
    notes, by_error = [], settings.risk == "error"
    if not by_error and not settings.approximation and is_too_noisy_for_quality(coded):
        by_error = True
        notes.append(
            f"{coded.boundary_size(coded.attributes):,} of {count(len(table), 'row')} lie in the "
            "boundary, so quality is no guide; going by training error, as with --risk error."
        )
    subsets = Subsets(coded, by_error)

    record: dict[str, Any] = {}
    if settings.method == "lem2":
        kept = coded.attributes
    elif settings.method == "classic":
        kept, record["path"] = classic(subsets, settings.epsilon, progress)
    elif settings.method == "heuristic":
        best, record["rounds"] = heuristic(subsets, settings.weight, progress)
        kept = best.attributes
    else:
        rates = settings.crossover, settings.mutation
        archive, record["generations"] = genetic(
            subsets, settings.population, settings.generations, *rates, settings.seed, progress
        )
        name, scores = _score_front(subsets, front(archive), settings)
        record |= {"archive": archive, "scores": scores, "score_name": name}
        kept = min(scores, key=lambda scored: scored[1])[0].attributes

    kept = subsets.in_order(kept)
    working: list[induction.Derivation] = []
    model = induce(subsets, kept, settings, working if keep_working else None)
    return Learned(
        model, table, settings, kept, tuple(notes), subsets, derivations=working, **record
    )


def _score_front(
    subsets: Subsets, points: Sequence[Point], settings: Settings
) -> tuple[str, list[tuple[Point, float]]]:
    """What the points are scored by, and each with its score."""
    if settings.max_rules is not None:
        # The empty subset is always on offer: it makes a model with only `otherwise`.
        points = [p for p in points if p.rules <= settings.max_rules] or [subsets.point(())]
        name, scores = "the risk", [point.risk for point in points]
    elif settings.choose == "bound":
        name, scores = "the bound", choice.by_bound(subsets, points)
    elif settings.choose == "weighted" or subsets.coded.table.is_textbook_sized:
        name, scores = (
            "risk + w × rules / n",
            choice.by_weighted_sum(subsets, points, settings.weight),
        )
    else:
        name = "the error in a cross-validation within the training rows"
        scores = choice.by_validation(subsets, points, settings.seed)
    return name, list(zip(points, scores, strict=True))


def induce(
    subsets: Subsets,
    attributes: Subset,
    settings: Settings,
    working: list[induction.Derivation] | None = None,
) -> Model:
    """The model on these attributes, by the kind of rule induction that the settings ask for."""
    coded, kinds = subsets.coded, [subsets.kind]
    if not settings.takes("induction"):
        return subsets.model(attributes)
    wanted = settings.approximation or ("both" if settings.induction == "all" else "upper")
    if not subsets.by_error:
        kinds = ["lower", "upper"] if wanted == "both" else [wanted]
    if settings.induction == "minimal":
        covering = induction.minimal_rules(coded, attributes, kinds, working)
    elif settings.induction == "all":
        covering = induction.all_rules(coded, attributes, kinds, settings.max_length)
    else:
        thresholds = settings.min_support, settings.min_confidence, settings.max_length
        covering = induction.satisfactory_rules(coded, attributes, *thresholds)
    return induction.voting_model(coded, covering)
