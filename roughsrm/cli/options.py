"""The options that several commands share."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from attrs import evolve, fields, fields_dict

from roughsrm import cells, settings
from roughsrm.display.terminal import note
from roughsrm.errors import RoughSrmError
from roughsrm.learn import training_rows
from roughsrm.phrases import cite
from roughsrm.readers import read_cells, read_table
from roughsrm.readers.options import ReadOptions
from roughsrm.table import Table

Args = argparse.Namespace


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        raise RoughSrmError(f"{message}; see {self.prog} --help")


def add_command(
    commands: Any, name: str, summary: str | None, example: str, run: Callable[[Args], int | None]
) -> Parser:
    epilog = "example:" + "".join(f"\n  roughsrm {line}" for line in example.splitlines())
    parser: Parser = commands.add_parser(name, help=summary, description=summary, epilog=epilog)
    parser.set_defaults(run=run)
    return parser


def add_table(parser: Parser, nargs: str | None = None) -> None:
    text = "a CSV, ARFF, LERS or .xlsx file, a bundled example, or - for standard input"
    parser.add_argument("table", metavar="TABLE", nargs=nargs, help=text)
    parser.usage = parser.format_usage().removeprefix("usage: ").replace("[-h] ", "").rstrip()
    parser.usage += " [options]"


def add_rules(parser: Parser) -> None:
    parser.add_argument("rules", metavar="RULES", help="a rule file, or a bundled example")


def add_report_options(parser: Parser) -> None:
    parser.add_argument("--steps", action="store_true", help="show the working")
    add_markdown(parser)


def add_markdown(parser: Parser) -> None:
    parser.add_argument("--markdown", action="store_true", help="print Markdown, for a handout")


def add_column_options(parser: Parser, optional_decision: bool = False) -> None:
    group = parser.add_argument_group("what the columns are")
    add = group.add_argument
    add("--decision", metavar="COL", help="the column of classes (default: the last)")
    if optional_decision:
        text = "every column is an attribute"
        add("--no-decision", dest="decision", action="store_const", const=False, help=text)
    add("--label", metavar="COL", help="the column that names the rows")
    for flag, text in {
        "--ignore": "do not learn from this column; may be repeated",
        "--use": "learn from this column, though it looks like an identifier",
        "--categorical": "take this column as text",
        "--numeric": "take this column as numbers",
    }.items():
        add(flag, metavar="COL", action="append", help=text)
    add("--exact", action="store_true", help="keep Yes, yes and yes. apart")
    add_file_options(parser)


def add_file_options(parser: Parser) -> None:
    add = parser.add_argument_group("how the table is written").add_argument
    add("--missing", metavar="TEXT", action="append", help="a further mark for a missing value")
    text = "whether the first row has the names; without one they are a1, a2, ..."
    add("--header", action=argparse.BooleanOptionalAction, help=text)
    add("--separator", metavar="S", help="comma, semicolon, tab, space or a character")
    add("--decimal", choices=["point", "comma"], help="the decimal mark")
    add("--encoding", metavar="NAME", help="such as cp1252 or utf-16 (default: UTF-8)")
    add("--sheet", metavar="NAME", help="the worksheet of an .xlsx file")
    for verb, text in (("skip", "leave out this line"), ("keep", "this line is data after all")):
        add(
            f"--{verb}-line",
            dest=f"{verb}_lines",
            metavar="N",
            type=int,
            action="append",
            help=text,
        )


def reading(args: Args) -> dict[str, Any]:
    """The `ReadOptions` that were given."""
    names = (option.name for option in fields(ReadOptions))
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}


def typed_table(args: Args) -> Table:
    """The table with its columns' types and roles. Its notes are left to the caller."""
    return read_table(args.table, **reading(args))


def training_table(args: Args) -> Table:
    """The rows that can be learnt from. The notes come first, since they may explain a refusal."""
    table = typed_table(args)
    note(*table.notes)
    table = training_rows(evolve(table, notes=()))
    note(*table.notes)
    return table


def text_table(args: Args) -> Table:
    """The table for a model to read by its own declarations."""
    table = read_cells(args.table, **reading(args))
    note(*table.notes)
    return table


_LEARNING: dict[str, tuple[Any, str]] = {
    "seed": (int, "of every random choice"),
    "max_rules": (int, "at most so many if-then rules (nested, genetic)"),
    "max_length": (int, "at most so many conditions in a rule"),
    "risk": (settings.RISKS, "the paper's 1 - gamma, or the training error"),
    "epsilon": (float, "classic: the share of the quality to reach"),
    "weight": (float, "heuristic: the price of a rule, in rows"),
    "population": (int, "genetic: subsets in a generation"),
    "generations": (int, "genetic: how many"),
    "crossover": (float, "genetic: the share of children with two parents"),
    "mutation": (float, "genetic: the chance that a gene flips (default: one gene a child)"),
    "choose": (settings.CHOICES, "genetic: how the Pareto point is chosen"),
    "induction": (settings.INDUCTIONS, "lem2, classic: which rules to make"),
    "approximation": (settings.APPROXIMATIONS, "lower for certain rules, upper for possible ones"),
    "min_support": (int, "satisfactory: rows that a rule must get right"),
    "min_confidence": (float, "satisfactory: the share that it must get right"),
}


def add_learning_options(parser: Parser, several: bool = False) -> None:
    add = parser.add_argument_group("learning").add_argument
    text = f"{', '.join(settings.METHODS)} (default: nested){'; may be repeated' * several}"
    action = "append" if several else "store"
    add("--method", metavar="M", choices=settings.METHODS, action=action, help=text)
    for name, (kind, text) in _LEARNING.items():
        default = fields_dict(settings.Settings)[name].default
        text += "" if default is None else f" (default: {default})"
        if isinstance(kind, tuple):
            add(settings.flag(name), choices=kind, help=text)
        else:
            add(settings.flag(name), type=kind, metavar="N" if kind is int else "X", help=text)
    add_cut_options(parser)


def add_cut_options(parser: Parser) -> None:
    add = parser.add_argument_group("cutting numbers").add_argument
    add("--discretize", choices=settings.DISCRETIZERS, help="by the classes, or into equal bins")
    add("--bins", type=int, metavar="N", help="for width and frequency (default: 4)")
    text = "your own cuts, such as age=18,65; may be repeated"
    add("--cut", dest="cuts", metavar="COL=X,Y", type=_cuts, action="append", help=text)


def _cuts(text: str) -> tuple[str, list[float]]:
    name, _, listed = text.rpartition("=")
    numbers = [cells.read_number(each.strip()) for each in listed.split(",")]
    if not name or None in numbers:
        raise argparse.ArgumentTypeError(f"expected cuts such as age=18,65, not {cite(text)}")
    return name, [number for number in numbers if number is not None]


def learning(args: Args) -> dict[str, Any]:
    """The `Settings` that were given, apart from the method."""
    names = (name for name in settings.NAMES if name not in ("method", "cuts"))
    given: dict[str, Any] = {name: getattr(args, name, None) for name in names}
    for name, numbers in args.cuts or ():
        given.setdefault("cuts", {}).setdefault(name, []).extend(numbers)
    return {name: value for name, value in given.items() if value is not None}


def add_fold_options(parser: Parser, folds: int) -> None:
    text = f"of the cross-validation (default: {folds})"
    parser.add_argument("--folds", type=int, default=folds, metavar="K", help=text)
    text = "processes to use; the results are the same (default: 1)"
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help=text)
