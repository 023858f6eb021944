"""The trade-off between fit and number of rules, as values: the paper's figures 2, 3 and 4."""

import math
import statistics
from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import islice
from typing import Any

from attrs import evolve, frozen

from roughsrm.conditions import Interval, landmarks
from roughsrm.evaluation import make_splits, run_all
from roughsrm.folds import Split
from roughsrm.learn import Learned, induce, learn, training_rows
from roughsrm.model import Model
from roughsrm.progress import Progress, silent
from roughsrm.settings import Settings, settings_for
from roughsrm.srm.bound import risk_bound
from roughsrm.srm.genetic import front
from roughsrm.srm.pareto import dominance_ranks
from roughsrm.table import Table
from roughsrm.theory.coded import CodedTable
from roughsrm.theory.reducts import Subset, greedy_path
from roughsrm.working.tradeoff import Curve, CurvePoint

MOST_POINTS = 24


@frozen
class _Candidate:
    """A model that the method could have returned. `place` finds its like in another fold."""

    place: int
    attributes: Subset
    model: Model


def curve(
    table: Table,
    method: str = "nested",
    *,
    folds: int | Sequence[Sequence[int]] = 5,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Curve:
    """The models that a method weighs up on `table`, from few rules to many.

    For a point's accuracy, the search is run afresh on the training rows of each fold, and its
    nearest counterpart is tested on the rest. That accuracy plays no part in the choice.

    >>> iris = curve(read_table("iris"), "classic")
    >>> iris.points[0].rules, iris.chosen.accuracy > 0.9
    (0, True)
    """
    [settings] = settings_for([method], options)
    table = training_rows(table)
    learned = learn(table, settings)
    chosen, *others = _candidates(learned, None)
    others = _thinned([c for c in others if c.place != chosen.place and c.model != chosen.model])

    parts = make_splits(table, folds, 1, settings.seed)
    places = [candidate.place for candidate in others]
    wrong = run_all(_errors, [(table, p, settings, places) for p in parts], executor, progress)
    tested = sum(len(test) for _, test in parts)
    points = [
        _point(learned, candidate, 1 - sum(errors) / tested)
        for candidate, errors in zip([chosen, *others], zip(*wrong, strict=True), strict=True)
    ]

    tried = learned.subsets.measured.values() if learned.subsets and learned.archive else ()
    costs = sorted({point.costs for point in tried})
    by_error = learned.subsets is None or learned.subsets.by_error
    return Curve(
        source=table.origin.source,
        method=method,
        risk_name="training error" if by_error else "1 − γ",
        points=tuple(sorted(points, key=lambda point: (point.rules, -point.risk))),
        chosen=points[0],
        choice=learned.nested.reason if learned.nested else "",
        ranked=tuple(
            (*cost, rank) for cost, rank in zip(costs, dominance_ranks(costs), strict=True)
        ),
    )


def _candidates(learned: Learned, places: Sequence[int] | None) -> list[_Candidate]:
    """The chosen model first, and then the others, as far as the `places` if any are given."""
    subsets, settings = learned.subsets, learned.settings
    if subsets is None:
        assert learned.nested is not None
        reach = 2 * learned.nested.chosen + 8 if places is None else max(places, default=0)
        models = [learned.model, *learned.nested.models(reach)]
        return [_Candidate(len(m.rules), tuple(m.conditions()), m) for m in models]

    if learned.archive:
        # A stray subset far past the front would squash the picture.
        most = 2 * front(learned.archive)[-1].rules if places is None else math.inf
        others = [point.attributes for point in learned.archive if point.rules <= most]
    elif settings.method == "heuristic":
        others = [(), *(each.tried[each.added][0].attributes for each in learned.rounds)]
    else:
        others = list(islice(greedy_path(subsets.coded, subsets.risk), MOST_POINTS))
    candidates = []
    for subset in map(subsets.in_order, [learned.attributes, *others]):
        # Along a path the number of rules rises and falls, so there the place is the step.
        place = subsets.point(subset).rules if learned.archive else len(subset)
        candidates.append(_Candidate(place, subset, induce(subsets, subset, settings)))
    return candidates


def _thinned(candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Distinct candidates, evenly spread, and few enough to read."""
    distinct = list({c.model.rules: c for c in reversed(candidates)}.values())[::-1]
    if len(distinct) < MOST_POINTS:
        return distinct
    step = (len(distinct) - 1) / (MOST_POINTS - 2)
    return [distinct[round(i * step)] for i in range(MOST_POINTS - 1)]


def _errors(table: Table, split: Split, settings: Settings, places: Sequence[int]) -> list[int]:
    """On the test rows: of this fold's own choice, and then of its candidate at each place."""
    candidates = _candidates(learn(table.take(split[0]), settings), places)
    test = table.take(split[1])
    chosen, *others = candidates
    nearest = [min(others or [chosen], key=lambda c: abs(c.place - place)) for place in places]
    return [candidate.model.errors(test) for candidate in (chosen, *nearest)]


def _point(learned: Learned, candidate: _Candidate, accuracy: float) -> CurvePoint:
    table, model, subset = learned.table, candidate.model, candidate.attributes
    if learned.subsets:
        coded, risk = learned.subsets.coded, learned.subsets.risk(subset)
    else:  # the partition that the rules' own cuts make
        cuts = {
            name: sorted({float(cut) for c in used for cut in landmarks(c)})
            for name, used in model.conditions().items()
            if any(isinstance(condition, Interval) for condition in used)
        }
        coded = CodedTable(evolve(table, attributes=subset), cuts)
        risk = model.errors(table) / len(table)
    return CurvePoint(
        rules=len(model.rules),
        risk=risk,
        bound=risk_bound(risk, len(model.rules), len(model.classes), len(table)),
        accuracy=accuracy,
        quality=1 - coded.boundary_size(subset) / len(table),
        value_space=math.prod(len(coded.blocks[a]) for a in subset),
        attributes=len(subset),
        mean_support=statistics.fmean([rule.right or 0 for rule in model.rules] or [0]),
        mean_length=model.mean_length,
    )
