"""A trade-off curve, and its drawing in characters. `curves` works one out."""

from collections.abc import Sequence
from decimal import Decimal

from attrs import frozen

from roughsrm.report import Drawing, Grid, Heading, Paragraph, Report, to_html

_BAR = 30  # characters for the longest bar
_WIDTH, _HEIGHT = 62, 14  # of the scatter plot


@frozen
class CurvePoint:
    rules: int
    risk: float  # empirical
    bound: float
    accuracy: float  # cross-validated
    quality: float
    value_space: int
    attributes: int
    mean_support: float
    mean_length: float

    @property
    def confidence(self) -> float:
        return self.bound - self.risk


@frozen(repr=False)
class Curve:
    source: str
    method: str
    risk_name: str
    points: tuple[CurvePoint, ...]
    chosen: CurvePoint
    choice: str = ""  # how it was made, where that is not to be seen in the points
    ranked: tuple[tuple[int, float, int], ...] = ()  # for genetic: rules, risk and dominance rank

    @property
    def caveat(self) -> str:
        above = sum(point.bound > 1 for point in self.points)
        caveat = (
            "The bound is a teaching curve, not a guarantee: the conditions come from the data."
        )
        if above:
            caveat += (
                f" At {above} of {len(self.points)} points it exceeds 1, and so promises nothing."
            )
        return caveat

    def report(self) -> Report:
        tones = ["chosen" * (point is self.chosen) for point in self.points]
        scale = _BAR / max(point.bound for point in self.points)
        risks = [
            [
                p.rules,
                f"{p.risk:.3f}",
                f"{p.confidence:.3f}",
                f"{p.bound:.3f}",
                _bar(p, scale),
                tone,
            ]
            for p, tone in zip(self.points, tones, strict=True)
        ]
        figures = [
            [
                *(p.rules, f"{p.accuracy:.3f}", f"{p.quality:.3f}", _short(p.value_space)),
                *(p.attributes, f"{p.mean_support:.1f}", f"{p.mean_length:.1f}", tone),
            ]
            for p, tone in zip(self.points, tones, strict=True)
        ]
        header = [
            "rules",
            "accuracy",
            "quality",
            "value space",
            "attributes",
            "support",
            "length",
            "",
        ]
        report: Report = [
            Heading(f"Risk against the number of rules: {self.method} on {self.source}"),
            Grid(["rules", "risk", "confidence", "sum", "█ risk  ░ confidence", ""], risks, tones),
            Paragraph(f"Risk is {self.risk_name}. {self.caveat}", "quiet"),
        ]
        how = "The chosen point is what fit returns; fit --steps shows why."
        report.append(Paragraph(f"{how} {self.choice}".rstrip(), "quiet"))
        if self.ranked:
            marks = [
                (h, risk, "●" if not rank else str(rank) if rank < 10 else "·")
                for h, risk, rank in sorted(self.ranked, key=lambda each: -each[2])
            ]
            report += [
                Heading("The subsets that were tried, by dominance rank"),
                _scatter(marks, self.risk_name),
                Paragraph(
                    "● is on the Pareto front. A digit is how many others dominate; · is more.",
                    "quiet",
                ),
            ]
        marks = [(p.rules, p.accuracy, "○") for p in self.points]
        return [
            *report,
            Heading("Accuracy on unseen rows, and what the rules are like"),
            _scatter(
                [*marks, (self.chosen.rules, self.chosen.accuracy, "●")], "accuracy (● is chosen)"
            ),
            Grid(header, figures, tones),
            Paragraph(
                "Accuracy is cross-validated, and played no part in the choice. Support and length "
                "are means over the rules.",
                "quiet",
            ),
        ]

    def __repr__(self) -> str:
        return f"<Curve of {self.method} on {self.source!r}: {self.chosen.rules} rules chosen>"

    def _repr_html_(self) -> str:
        return to_html(self.report())


def _short(number: int) -> str:
    return f"{number:,}" if number < 10**7 else f"{Decimal(number):.1e}"


def _bar(point: CurvePoint, scale: float) -> str:
    return ("█" * round(point.risk * scale)).ljust(round(point.bound * scale), "░")


def _scatter(marks: Sequence[tuple[int, float, str]], name: str) -> Drawing:
    """Marks at (rules, value). Where two fall on one character, the later is drawn."""
    xs, ys, _ = zip(*marks, strict=True)
    low, high = min(ys), max(ys)
    cells = [[" "] * _WIDTH for _ in range(_HEIGHT)]
    for x, y, mark in marks:
        line = round((high - y) / ((high - low) or 1) * (_HEIGHT - 1))
        cells[line][round(x / (max(xs) or 1) * (_WIDTH - 1))] = mark
    labels = [f"{high:.3f}", *[""] * (_HEIGHT - 2), f"{low:.3f}"]
    lines = [
        f"{label:5} │{''.join(row)}".rstrip() for label, row in zip(labels, cells, strict=True)
    ]
    axis = f"0{'rules':^{_WIDTH - 6}}{max(xs):>5}"
    return Drawing([name, *lines, "      └" + "─" * _WIDTH, "       " + axis])
