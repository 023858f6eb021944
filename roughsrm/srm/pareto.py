"""Comparing solutions that have several costs, all to be made small (the paper's figure 3)."""

from collections.abc import Sequence
from typing import TypeVar

Costs = TypeVar("Costs", bound=Sequence[float])


def dominates(a: Sequence[float], b: Sequence[float]) -> bool:
    """Whether `a` is nowhere worse than `b`, and somewhere better."""
    return all(x <= y for x, y in zip(a, b, strict=True)) and tuple(a) != tuple(b)


def dominance_ranks(points: Sequence[Sequence[float]]) -> list[int]:
    """For each point, the number of points that dominate it (Fonseca and Fleming 1993).

    >>> dominance_ranks([(1, 4), (2, 2), (3, 3), (4, 4)])
    [0, 0, 1, 3]
    """
    return [sum(dominates(other, point) for other in points) for point in points]


def pareto_front(points: Sequence[Costs]) -> list[Costs]:
    """The points that no other dominates, in the order given.

    >>> pareto_front([(1, 4), (2, 2), (3, 3), (4, 4)])
    [(1, 4), (2, 2)]
    """
    return [point for point in points if not any(dominates(other, point) for other in points)]
