"""The working of a fit: how the method came to its attributes and its number of rules."""

from roughsrm.learn import Learned
from roughsrm.phrases import count
from roughsrm.report import Grid, Heading, Paragraph, Report
from roughsrm.srm.nested.search import Nested, price, structural_risk
from roughsrm.srm.risk import Subsets
from roughsrm.working.covering import lem2_steps
from roughsrm.working.notation import MOST_LINES, attribute_set, more

_MOST_TRIED = 10  # attributes in one round's table


def fit_steps(learned: Learned) -> Report:
    if learned.nested:
        return _nested(learned, learned.nested)
    assert learned.subsets is not None
    searches = {"classic": _classic, "heuristic": _heuristic, "genetic": _genetic}
    report: Report = []
    if search := searches.get(learned.settings.method):
        report += search(learned, learned.subsets)
        report.append(
            Paragraph(f"Keep B = {attribute_set(learned.table, learned.attributes)}.", "chosen")
        )
    if learned.settings.takes("induction") and learned.settings.induction != "minimal":
        report.append(
            Paragraph(
                "Try every rule of one condition, then of two, and so on. One that is good enough "
                "is kept and not made longer, so no kept rule has a condition to spare."
            )
        )
    return report + lem2_steps(learned.table, learned.derivations)


def _fit(subsets: Subsets) -> str:
    """The name of 1 − R_emp."""
    return "training accuracy" if subsets.by_error else "γ"


def _classic(learned: Learned, subsets: Subsets) -> Report:
    best = 1 - subsets.risk(subsets.coded.attributes)
    lines = [[f"+ {b[-1]}" if b else "∅", f"{1 - subsets.risk(b):.3f}"] for b in learned.path]
    return [
        Heading("Greedy reduction"),
        Paragraph(
            f"All attributes give {_fit(subsets)} = {best:.3f}. Add the best attribute until "
            f"ε = {learned.settings.epsilon:g} of that is reached; then drop any not needed."
        ),
        Grid(["B", _fit(subsets)], lines),
    ]


def _heuristic(learned: Learned, subsets: Subsets) -> Report:
    fit, weight, rows = _fit(subsets), learned.settings.weight, len(learned.table)
    report: Report = [
        Paragraph(f"SIG(a, B) = gain in {fit} − {weight:g} × (gain in rules h) / {rows}")
    ]
    for number, each in enumerate(learned.rounds, 1):
        ranked = sorted(each.tried, key=lambda a: (a != each.added, -each.tried[a][1]))
        lines = [
            [a, f"{1 - point.risk:.3f}", point.rules, f"{sig:.4f}"]
            for a in ranked[:_MOST_TRIED]
            for point, sig in [each.tried[a]]
        ]
        start = attribute_set(learned.table, each.start.attributes)
        reason = "it has the greatest SIG"
        if each.on_plateau:
            reason = "no SIG is positive, and it leaves the least conditional entropy"
        report += [
            Heading(f"Round {number}"),
            Paragraph(f"B = {start}, {fit} = {1 - each.start.risk:.3f}, h = {each.start.rules}"),
            Grid(["attribute a", fit, "h", "SIG"], lines, ["chosen"] + [""] * (len(lines) - 1)),
            *more(ranked, "attribute", _MOST_TRIED),
            Paragraph(f"Add {each.added}: {reason}."),
        ]
    ending = (
        "No further attribute can pay for its rules. Take the best B met, less any it can spare."
    )
    return [*report, Heading("Result"), Paragraph(ending)]


def _genetic(learned: Learned, subsets: Subsets) -> Report:
    fronts = [
        [number, each.measured, "  ".join(f"{p.rules}:{p.risk:.3f}" for p in each.front)]
        for number, each in enumerate(learned.generations, 1)
    ]
    is_chosen = [point.attributes == learned.attributes for point, _ in learned.scores]
    lines = [
        [
            point.rules,
            f"{point.risk:.3f}",
            f"{score:.3f}",
            "chosen" * chosen,
            attribute_set(learned.table, point.attributes),
        ]
        for (point, score), chosen in zip(learned.scores, is_chosen, strict=True)
    ]
    return [
        Heading("The Pareto front of each generation"),
        Grid(["generation", "subsets tried", "front, as rules:risk"], fronts),
        Heading("Choosing a point"),
        Paragraph(
            f"The score is {learned.score_name}; the least wins. --max-rules picks another point."
        ),
        Grid(
            ["rules", "risk", "score", "", "attributes"],
            lines,
            ["chosen" * each for each in is_chosen],
        ),
    ]


def _nested(learned: Learned, found: Nested) -> Report:
    report: Report = [Heading("Choosing the number of rules")]
    if found.stages:
        rows, first = len(learned.table), max(0, found.chosen - MOST_LINES + 10)
        shown = found.stages[first : first + MOST_LINES]
        tones = ["chosen" * (stage is found.stages[found.chosen]) for stage in shown]
        lines = [
            [
                *(len(stage.voters), stage.added, stage.errors, f"{stage.loss:.1f}"),
                *(
                    f"{price(stage, rows):.1f}",
                    f"{structural_risk(stage, rows):.1f}",
                    "*" * bool(tone),
                ),
            ]
            for stage, tone in zip(shown, tones, strict=True)
        ]
        report += [
            Paragraph(
                "Each step adds the rule that explains most of what is left. The structural risk "
                "is the loss on the training rows + price × h; a * marks the choice."
            ),
            *([Paragraph(f"... after {count(first, 'step')}:", "quiet")] if first else []),
            Grid(["h", "rule added", "errors", "loss", "price", "risk", ""], lines, tones),
        ]
    return [*report, Paragraph(found.reason, "chosen")]
