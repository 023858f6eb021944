"""What a user can tell the reader. Each field is also an option of the command line."""

from collections.abc import Iterable

from attrs import field, frozen

from roughsrm.errors import RoughSrmError


def _texts(items: str | float | Iterable[object]) -> tuple[str, ...]:
    return tuple(map(str, [items] if isinstance(items, str | int | float) else items))


def _lines(lines: Iterable[int]) -> frozenset[int]:
    return frozenset(lines)


def _decimal(mark: str | None) -> str | None:
    marks = {None: None, "point": ".", ".": ".", "comma": ",", ",": ","}
    if mark not in marks:
        raise RoughSrmError(f"--decimal is point or comma, not {mark!r}")
    return marks[mark]


def _separator(mark: str | None) -> str | None:
    names = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " "}
    if mark is not None and (len(mark := names.get(mark, mark)) != 1 or mark in '"\r\n'):
        raise RoughSrmError("--separator is comma, semicolon, tab, space or a single character")
    return mark


@frozen
class ReadOptions:
    # What the columns are
    decision: str | bool | None = None
    ignore: tuple[str, ...] = field(default=(), converter=_texts)
    use: tuple[str, ...] = field(default=(), converter=_texts)  # though they look like identifiers
    label: str | None = None  # the column that names the rows
    categorical: tuple[str, ...] = field(default=(), converter=_texts)
    numeric: tuple[str, ...] = field(default=(), converter=_texts)
    exact: bool = False  # keep Yes, yes and yes. apart

    # How the file is written
    missing: tuple[str, ...] = field(default=(), converter=_texts)
    header: bool | None = None  # None: there is one, unless it looks like data
    separator: str | None = field(default=None, converter=_separator)
    decimal: str | None = field(default=None, converter=_decimal)
    encoding: str = "utf-8-sig"
    sheet: str | None = None
    skip_lines: frozenset[int] = field(default=frozenset(), converter=_lines)
    keep_lines: frozenset[int] = field(default=frozenset(), converter=_lines)
