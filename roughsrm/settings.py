"""What a user can tell the learner. Each field is also an option of the command line."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from attrs import Attribute, field, fields, frozen

from roughsrm.errors import RoughSrmError
from roughsrm.phrases import did_you_mean

METHODS = ("nested", "heuristic", "genetic", "classic", "lem2")
RISKS = ("quality", "error")
DISCRETIZERS = ("mdl", "width", "frequency")
INDUCTIONS = ("minimal", "all", "satisfactory")
APPROXIMATIONS = ("upper", "lower", "both")
CHOICES = ("validation", "weighted", "bound")

_BY_SUBSETS = ("heuristic", "genetic", "classic", "lem2")
_BY_INDUCTION = ("classic", "lem2")

Validator = Callable[[Any, "Attribute[Any]", Any], None]


def flag(name: str) -> str:
    return "--cut" if name == "cuts" else "--" + name.replace("_", "-")


def _one_of(choices: Sequence[str]) -> Validator:
    def validate(_: Any, option: "Attribute[Any]", value: Any) -> None:
        if value not in choices and value != option.default:
            raise RoughSrmError(
                f"{flag(option.name)} is one of {', '.join(choices)}, not {value!r}"
            )

    return validate


def _between(least: float, most: float = math.inf, *, whole: bool = False) -> Validator:
    def validate(_: Any, option: "Attribute[Any]", value: Any) -> None:
        if value is None and option.default is None:
            return
        is_number = isinstance(value, Integral if whole else Real) and math.isfinite(value)
        if not (is_number and least <= value <= most):
            span = f"of {least} or more" if most == math.inf else f"from {least} to {most:,}"
            kind = "a whole number" if whole else "a number"
            raise RoughSrmError(f"{flag(option.name)} is {kind} {span}, not {value!r}")

    return validate


def _option(default: Any, validator: Validator | None, methods: Sequence[str] = METHODS) -> Any:
    return field(default=default, validator=validator, metadata={"methods": methods})


@frozen(kw_only=True)
class Settings:
    """The learner's options, each with its default, its range and the methods that use it."""

    method: str = _option("nested", _one_of(METHODS))
    seed: int = _option(0, _between(0, whole=True))
    max_rules: int | None = _option(None, _between(1, whole=True), ("nested", "genetic"))
    max_length: int | None = _option(None, _between(1, whole=True), ("nested", *_BY_INDUCTION))

    # Numbers. Left to itself, nested tries many cuts, and the other methods use "mdl".
    discretize: str | None = _option(None, _one_of(DISCRETIZERS))
    bins: int = _option(4, _between(2, 1000, whole=True))
    cuts: Mapping[str, Sequence[float]] | None = _option(None, None)

    # The paper's searches
    risk: str = _option("quality", _one_of(RISKS), _BY_SUBSETS)
    epsilon: float = _option(0.95, _between(0, 1), ("classic",))
    weight: float = _option(0.5, _between(0), ("heuristic", "genetic"))
    population: int = _option(24, _between(2, 1000, whole=True), ("genetic",))
    generations: int = _option(12, _between(1, whole=True), ("genetic",))
    crossover: float = _option(0.9, _between(0, 1), ("genetic",))
    mutation: float | None = _option(None, _between(0, 1), ("genetic",))
    choose: str = _option("validation", _one_of(CHOICES), ("genetic",))

    # Rule induction
    induction: str = _option("minimal", _one_of(INDUCTIONS), _BY_INDUCTION)
    approximation: str | None = _option(None, _one_of(APPROXIMATIONS), _BY_INDUCTION)
    min_support: int = _option(2, _between(1, whole=True), _BY_INDUCTION)
    min_confidence: float = _option(0.8, _between(0, 1), _BY_INDUCTION)

    def takes(self, name: str) -> bool:
        """Whether this option has any effect, given the method and the other options."""
        needs = {
            "max_length": self.method == "nested" or self.induction != "minimal",
            "min_support": self.induction == "satisfactory",
            "min_confidence": self.induction == "satisfactory",
            "approximation": self.induction != "satisfactory" and self.risk == "quality",
            "bins": self.discretize in ("width", "frequency"),
            "weight": self.method == "heuristic" or self.choose == "weighted",
        }
        return self.method in _FIELDS[name].metadata["methods"] and needs.get(name, True)


_FIELDS = {option.name: option for option in fields(Settings)}
NAMES = tuple(_FIELDS)
_NEEDS = {
    "max_length": "--method nested, or --induction all or satisfactory",
    "min_support": "--induction satisfactory, with --method lem2 or classic",
    "min_confidence": "--induction satisfactory, with --method lem2 or classic",
    "approximation": "--method lem2 or classic, with --risk quality and --induction minimal or all",
    "bins": "--discretize width or frequency",
    "weight": "--method heuristic, or genetic with --choose weighted",
}


def refuse_unknown(names: Iterable[str]) -> None:
    for name in names:
        if name not in NAMES:
            raise RoughSrmError(f"there is no option {name!r}{did_you_mean(name, NAMES)}")


def settings_for(methods: Sequence[str], options: Mapping[str, Any]) -> list[Settings]:
    """The settings of each method. An option that none of them would use is an error."""
    refuse_unknown(options)
    chosen = [Settings(method=method, **options) for method in methods]
    for name, value in options.items():
        if value != _FIELDS[name].default and not any(each.takes(name) for each in chosen):
            users = "--method " + " or ".join(_FIELDS[name].metadata["methods"])
            raise RoughSrmError(
                f"{flag(name)} has no effect here; it needs {_NEEDS.get(name, users)}"
            )
    return chosen
