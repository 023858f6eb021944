"""Growing the one rule that best accounts for what is still unexplained about a class."""

import heapq
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import and_, itemgetter

from attrs import frozen

from roughsrm.srm.nested.residuals import Residuals
from roughsrm.srm.nested.scales import Scale

Body = dict[Scale, int]  # the left side of a rule: the bins chosen on each scale
Step = tuple[float, Scale, int]  # a condition to add, with the merit that the rule then has
Sums = Sequence[tuple[int, float]]  # for each bin, its rows and the sum of their residuals

KEEP = 0.9  # a condition is worth having if the rule's merit without it is below this share


def rows_of(body: Body) -> int:
    return reduce(and_, (scale.rows(chosen) for scale, chosen in body.items()))


@frozen
class Grower:
    scales: Sequence[Scale]
    everyone: int
    members: int  # the rows of the class
    residuals: Residuals
    taken: Container[int]  # the covers of the rules that the class has
    damping: float  # m: so many rows of no merit are added to every rule, to favour broad ones
    max_length: int

    def merit(self, size: int, total: float) -> float:
        """G·|G| / (rows + m): about what a rule with residual sum G takes off the loss."""
        return total * abs(total) / (size + self.damping)

    def merit_of(self, rows: int) -> float:
        return 0.0 if rows in self.taken else self.merit(*self.residuals.over(rows))

    def certainty(self, rows: int) -> float:
        return (rows & self.members).bit_count() / rows.bit_count()

    def score(self, body: Body) -> float:
        """The merit, less the price of length; nothing unless it is right more often than wrong."""
        rows = rows_of(body)
        return self.merit_of(rows) * KEEP ** len(body) if self.certainty(rows) > 0.5 else 0.0

    def best(self, starts: int) -> Body:
        """The best rule that starts with the best condition of one of the best few attributes.

        On an exclusive-or no first condition has any merit, so one start would not do.
        """
        firsts = [step for scale in self.scales for step in self.best_step({}, scale)]
        firsts = heapq.nlargest(starts, firsts, key=itemgetter(0))
        bodies = (self.revise(self.grow({scale: chosen})) for _, scale, chosen in firsts)
        return max(bodies, key=self.score, default={})

    def grow(self, body: Body) -> Body:
        """Add conditions while they pay, or until the rule is right more often than wrong."""
        while True:
            rows = rows_of(body)
            merit, certainty = self.merit_of(rows), self.certainty(rows)
            steps = self.steps(body, self.scales if len(body) < self.max_length else body)
            for gain, scale, chosen in sorted(steps, key=itemgetter(0), reverse=True):
                pays = KEEP * gain > merit
                if gain <= 0 or (certainty > 0.5 and not pays):
                    return body
                narrower = rows & scale.rows(chosen)
                if narrower not in self.taken and (pays or self.certainty(narrower) > certainty):
                    body = body | {scale: chosen}
                    break
            else:
                return body

    def revise(self, body: Body) -> Body:
        """Look again at each condition, now that the others are known: drop, keep or move it."""
        for scale in list(body):
            rest = {other: chosen for other, chosen in body.items() if other is not scale}
            if rest:
                moved = [body | {scale: chosen} for _, _, chosen in self.best_step(rest, scale)]
                body = max(rest, body, *moved, key=self.score)
        return body

    def best_step(self, body: Body, scale: Scale) -> list[Step]:
        return heapq.nlargest(1, self.steps(body, [scale]), key=itemgetter(0))

    def steps(self, body: Body, scales: Iterable[Scale]) -> Iterator[Step]:
        """Each condition that narrows the rule, merged with any that it has on that attribute."""
        rows = rows_of(body) if body else self.everyone
        whole = rows.bit_count()
        over, merit = self.residuals.over, self.merit
        for scale in scales:
            allowed = body.get(scale, scale.everything)
            sums = [over(rows & each) for each in scale.bins]
            for chosen, size, total in _ranges(sums) if scale.cuts else _sets(sums, self.damping):
                if 0 < size < whole:
                    yield merit(size, total), scale, chosen & allowed
            size, total = over(rows & scale.missing)
            if 0 < size < whole:
                yield merit(size, total), scale, 0


def _ranges(sums: Sums) -> Iterator[tuple[int, int, float]]:
    """The bins, size and sum on either side of each cut; across empty bins, of the middle cut."""
    filled = [i for i, (size, _) in enumerate(sums) if size]
    whole, whole_total = map(sum, zip(*sums, strict=True))
    size, total = 0, 0.0
    for i, after in pairwise(filled):
        size, total = size + sums[i][0], total + sums[i][1]
        below = (1 << (i + after + 1) // 2) - 1
        yield below, size, total
        yield ~below, whole - size, whole_total - total


def _sets(sums: Sums, common: float) -> Iterator[tuple[int, int, float]]:
    """The bins, size and sum of each value, of all but each, and of the best few together.

    Only `common` values are pooled: a set of rare ones would be fitted to their noise.
    """
    filled = [i for i, (size, _) in enumerate(sums) if size]
    whole, whole_total = map(sum, zip(*sums, strict=True))
    for i in filled:
        yield 1 << i, *sums[i]
        if len(filled) > 2:
            yield ~(1 << i), whole - sums[i][0], whole_total - sums[i][1]
    pooled = [i for i in filled if sums[i][0] >= common]
    chosen, size, total = 0, 0, 0.0
    for i in sorted(pooled, key=lambda i: -sums[i][1] / sums[i][0]):
        chosen, size, total = chosen | 1 << i, size + sums[i][0], total + sums[i][1]
        if chosen != 1 << i:
            yield chosen, size, total
