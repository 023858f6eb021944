"""Reports of what was read, fitted, evaluated and checked."""

from collections.abc import Sequence

from attrs import evolve

from roughsrm.audit import Audit
from roughsrm.evaluation import Evaluation
from roughsrm.learn import Learned
from roughsrm.model import Model
from roughsrm.phrases import count, listing
from roughsrm.report import Grid, Heading, Paragraph, Report
from roughsrm.table import Table
from roughsrm.working.notation import row_set, share


def what_was_read(table: Table) -> list[str]:
    columns = [table.column(name) for name in table.attributes]
    numbers = [column.name for column in columns if column.numeric]
    texts = [column.name for column in columns if not column.numeric]
    gaps = {c.name: c.values.count(None) for c in columns if None in c.values}
    classes = [f"{label} ({len(rows):,})" for label, rows in table.classes().items()]
    sizes = f"{count(len(table), 'row')} and {count(len(columns), 'attribute')}"
    lines = [f"Read {sizes} from {table.origin.source}."]
    lines += [f"Numbers: {listing(numbers, 20)}"] if numbers else []
    lines += [f"Text: {listing(texts, 20)}"] if texts else []
    lines.append(f"Decision: {table.decision}, with {listing(classes)}")
    where = f"{count(sum(gaps.values()), 'missing cell')}, in {listing(gaps)}"
    return [*lines, f"Gaps: {where if gaps else 'none'}"]


def what_was_fitted(learned: Learned) -> list[str]:
    table, model = learned.table, learned.model
    kept = f"{len(learned.attributes)} of {count(len(table.attributes), 'attribute')}"
    names = f": {listing(learned.attributes, 40)}" if learned.attributes else "."
    rules, right = count(len(model.rules), "rule"), len(table) - model.errors(table)
    return [
        f"Method {learned.settings.method} made {rules} and kept {kept}{names}",
        f"Training accuracy: {share(right, len(table))}. For new rows, see evaluate.",
    ]


def policy(model: Model) -> str:
    """How to apply the rules with a pencil."""
    if model.policy == "first match":
        return "The first rule that matches decides."
    text = "Add up the weights of the rules that match; the class with the most wins."
    if any(rule.weight is None for rule in model.rules):
        text += " A rule with no weight decides outright."
    if model.policy == "vote or partial match":
        text += " If none matches, each votes by the share of its conditions that hold."
    return text


def rule_list(model: Model) -> Report:
    return [Heading("Rules"), model.grid(), Paragraph(policy(model))]


def comparison(title: str, results: Sequence[Evaluation]) -> Report:
    figures = {
        "accuracy": "{0.accuracy:.3f}",
        "spread over folds (SD)": "{0.spread:.3f}",
        "balanced accuracy": "{0.balanced_accuracy:.3f}",
        "majority-class baseline": "{0.baseline:.3f}",
        "rules": "{0.rules:.1f}",
        "mean rule length": "{0.mean_length:.1f}",
        "rows that no rule matched": "{0.unmatched:.1%}",
    }
    lines = [
        [name, *map(form.format, results)]
        for name, form in figures.items()
        if "spread" not in name or len(results[0].trials) > 1
    ]
    report: Report = [Heading(title), Grid(["", *(result.method for result in results)], lines)]
    for result in results:
        report += [Heading(f"Confusion matrix: {result.method}"), _confusion(result)]
    return report


def _confusion(result: Evaluation) -> Grid:
    confusion = result.confusion
    real = sorted({label for label, _ in confusion})
    given = sorted({label for _, label in confusion}.union(real), key=lambda x: (x is None, x))
    header = [label or "(no answer)" for label in given]
    names = real
    if sum(map(len, header)) > 40:  # too wide for a screen, so number the classes
        names = [f"{given.index(label) + 1}: {label}" for label in real]
        header = [str(n) if label in real else header[n - 1] for n, label in enumerate(given, 1)]
    lines = [
        [name, *(confusion[label, other] or "." for other in given)]
        for name, label in zip(names, real, strict=True)
    ]
    return Grid(["real / predicted", *header], lines)


def findings(audit: Audit, lines: Sequence[int]) -> Report:
    """An audit, with each rule named by its line."""
    table, grid, remarks = audit.table, [], []
    for line, each in zip(lines, audit.rules, strict=True):
        grid.append([line, each.rule.text, each.covers])
        if each.right is not None:
            accuracy = f"{each.right / each.covers:.0%}" if each.covers else ""
            grid[-1] += [each.right, accuracy]
        if not each.covers:
            remarks.append(f"Line {line} matches no row.")
        if each.wrong:
            remarks.append(f"Line {line} is wrong on {_rows(table, each.wrong)}")
    stale = [
        f"Line {line} records {evolve(each.rule, weight=None, certain=None).figures}, but here it "
        f"covers {each.covers}" + ("." if each.right is None else f" and gets {each.right} right.")
        for line, each in zip(lines, audit.rules, strict=True)
        if each.is_stale
    ]
    if stale:
        remarks += [
            *stale,
            "If this is the training table, fmt --table brings the counts up to date.",
        ]
    remarks.append(
        f"No rule matches {_rows(table, audit.unmatched)}"
        if audit.unmatched
        else "Some rule matches every row."
    )
    remarks.append(
        f"Rules disagree on {_rows(table, audit.disputed)}"
        if audit.disputed
        else "Rules never disagree."
    )
    if audit.errors is not None:
        remarks.append(f"Accuracy on this table: {share(len(table) - audit.errors, len(table))}.")
    header = ["line", "rule", "covers", "right", "accuracy"][: len(grid[0]) if grid else 0]
    report: Report = [Heading(f"Findings on {table.origin.source}")]
    return [*report, *([Grid(header, grid)] if grid else []), *map(Paragraph, remarks)]


def _rows(table: Table, rows: Sequence[int]) -> str:
    return f"{count(len(rows), 'row')}: {row_set(table, rows, few=30)}"
