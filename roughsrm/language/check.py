"""Finding the faults of a rule file: whatever cannot be what its author meant."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from attrs import evolve

from roughsrm.conditions import Condition, Interval, landmarks
from roughsrm.declarations import Attribute, in_force
from roughsrm.errors import RoughSrmError, RuleError
from roughsrm.language.parser import Document
from roughsrm.language.statements import Otherwise
from roughsrm.model import Model
from roughsrm.phrases import cite, did_you_mean, listing
from roughsrm.rules import Rule
from roughsrm.table import Table, Value, show_value

Region = dict[str, int]  # for each attribute that a rule tests, the sample values that pass


def find_faults(document: Document, table: Table | None = None) -> list[RuleError]:
    """Every fault, line by line. A `table` stands in for declarations that are lacking."""
    model = document.readable_model()
    rules = document.find(Rule)
    faults = [*_unknown_words(document, model, table), *_idle_rules(rules, model)]
    located = (RuleError(reason, document.source, line) for line, reason in dict.fromkeys(faults))
    return sorted([*document.errors, *located], key=lambda fault: fault.line)


def _unknown_words(
    document: Document, model: Model, table: Table | None
) -> Iterator[tuple[int, str]]:
    known = {attribute.name: attribute for attribute in model.attributes}
    classes = model.classes
    names = list(table.names if table else known)
    if table and model.column_for(model.decision, table) and not classes:
        classes = tuple(sorted(set(filter(None, model.real_classes(table)))))

    absent: dict[str, str] = {}  # what is wrong with each attribute that cannot be used
    for name, conditions in model.conditions().items():
        if table and model.column_for(name, table):
            alone = evolve(model, rules=[Rule(conditions, model.decision, "")])
            try:
                seen = set(alone.read(table)[name])
            except RoughSrmError as error:
                absent[name] = f"{cite(name)} is compared as a number, but {error}"
                continue
            if name not in known and not any(isinstance(value, float) for value in seen):
                known[name] = Attribute(name, tuple(sorted(map(str, seen - {None}))))
        elif table:
            absent[name] = f"the table has no column {cite(name)}{did_you_mean(name, names)}"
        elif known and name not in known:
            absent[name] = f"unknown attribute {cite(name)}{did_you_mean(name, names)}"

    for line, rule in document.find(Rule):
        for condition in rule.conditions:
            name = condition.attribute
            if name in absent:
                yield line, absent[name]
            elif name in known and (values := known[name].values) is not None:
                for value in landmarks(condition):
                    if value not in values:
                        hint = _hint(show_value(value), values)
                        yield line, f"unknown value {cite(show_value(value))} of {cite(name)}{hint}"
    conclusions = [(line, each.label) for line, each in document.find(Rule)]
    conclusions += [(line, each.label) for line, each in document.find(Otherwise)]
    for line, label in conclusions:
        if classes and label not in classes:
            yield line, f"unknown class {cite(label)}{_hint(label, classes)}"


def _hint(word: str, choices: Sequence[str]) -> str:
    return did_you_mean(word, choices) or f"; there are {listing(map(cite, choices))}"


def _idle_rules(rules: Sequence[tuple[int, Rule]], model: Model) -> Iterator[tuple[int, str]]:
    """Rules that can never hold, that repeat another, or that another always forestalls."""
    attributes = in_force(model.attributes, model.rules)
    passing: dict[Condition, int] = {}
    for name, conditions in model.conditions().items():
        samples = _samples(attributes.get(name), conditions)
        for condition in set(conditions):
            passing[condition] = sum(condition.holds(v) << i for i, v in enumerate(samples))

    seen: dict[tuple[str, frozenset[tuple[str, int]]], int] = {}
    deciding: list[tuple[int, Region]] = []  # the rules so far that decide outright
    for line, rule in rules:
        region: Region = {}
        for condition in rule.conditions:
            region[condition.attribute] = region.get(condition.attribute, -1) & passing[condition]
        if empty := [name for name, values in region.items() if not values]:
            clash = " and ".join(str(c) for c in rule.conditions if c.attribute == empty[0])
            yield line, f"this can never hold: {clash}"
        elif (first := seen.setdefault((rule.label, frozenset(region.items())), line)) != line:
            yield line, f"this rule is a duplicate of the one on line {first}"
        elif earlier := _covering(region, deciding):
            yield line, f"this rule never decides: the one on line {earlier} always pre-empts it"
        elif model.policy == "first match" or rule.weight is None:
            deciding.append((line, region))


def _covering(region: Region, others: Iterable[tuple[int, Region]]) -> int | None:
    """The line of the first rule that matches every row which `region` does."""
    for line, other in others:
        for name, values in other.items():
            if region.get(name, -1) & ~values:
                break
        else:
            return line
    return None


def _samples(attribute: Attribute | None, conditions: Sequence[Condition]) -> list[Value]:
    """A value of every kind that these conditions can tell apart."""
    named = {value for condition in conditions for value in landmarks(condition)}
    if attribute and attribute.values is not None:
        return [None, *named.union(attribute.values)]
    numbers = sorted(value for value in named if not isinstance(value, str))
    between = [low / 2 + high / 2 for low, high in pairwise(numbers)]
    beyond = [
        math.nextafter(n, side)
        for n in numbers[:1] + numbers[-1:]
        for side in (-math.inf, math.inf)
    ]
    is_ordered = any(isinstance(condition, Interval) for condition in conditions)
    return [None, *named, *between, *beyond, *([] if is_ordered else ["\0any other"])]
