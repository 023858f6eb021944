"""Growing the one rule that best accounts for what is still unexplained about a class."""

import heapq
from collections.abc import Container, Iterator, Sequence
from functools import reduce
from operator import and_, itemgetter

from attrs import frozen

from roughsrm.srm.nested.residuals import Residuals
from roughsrm.srm.nested.scales import Scale

Body = dict[Scale, int]  # the left side of a rule: the bins chosen on each scale
Step = tuple[float, Scale, int]  # a condition to add, with the merit that the rule then has

KEEP = 0.9  # a condition is worth having if the rule's merit without it is below this share
EFFORT = 200  # the fewer bins a table has, the more first conditions are tried: this over that
SETS = False
MINSTART=1


def rows_of(body: Body) -> int:
    return reduce(and_, (scale.rows(chosen) for scale, chosen in body.items()))


@frozen
class Grower:
    scales: Sequence[Scale]
    everyone: int
    members: int  # the rows of the class
    residuals: Residuals
    taken: Container[int]  # the covers of the rules that the class has
    damping: float
    max_length: int

    def merit(self, size: int, total: float) -> float:
        """G·|G| / (rows + m): about what a rule with residual sum G takes off the loss."""
        return total * abs(total) / (size + self.damping)

    def merit_of(self, rows: int) -> float:
        return 0.0 if rows in self.taken else self.merit(*self.residuals.over(rows))

    def certainty(self, rows: int) -> float:
        return (rows & self.members).bit_count() / rows.bit_count()

    def best(self, is_first: bool) -> tuple[float, Body]:
        """The best rule from several starts, with its merit less the price of its length.

        On an exclusive-or no first condition has any merit, so one start would not do.
        """
        starts = max(MINSTART, EFFORT // sum(len(scale.bins) for scale in self.scales))
        best: tuple[float, Body] = 0.0, {}
        for _, scale, chosen in heapq.nlargest(starts, self.steps({}), key=itemgetter(0)):
            body = self.shorten(self.grow({scale: chosen}))
            score = self.merit_of(rows_of(body)) * KEEP ** len(body)
            if score > best[0] and self.certainty(rows_of(body)) > 0.5:
                best = score, body
        return best

    def grow(self, body: Body) -> Body:
        """Add conditions while they pay, or while the rule is not yet right more often than wrong."""
        while True:
            rows = rows_of(body)
            merit, certainty = self.merit_of(rows), self.certainty(rows)
            for gain, scale, chosen in sorted(self.steps(body), key=itemgetter(0), reverse=True):
                if gain <= 0 or (KEEP * gain <= merit and certainty > 0.5):
                    return body
                narrower = rows & scale.rows(chosen)
                if narrower not in self.taken and (KEEP * gain > merit or self.certainty(narrower) > certainty):
                    body = body | {scale: chosen}
                    break
            else:
                return body

    def shorten(self, body: Body) -> Body:
        """Drop the conditions that later ones have made nearly needless."""
        for scale in list(body):
            rest = {other: chosen for other, chosen in body.items() if other is not scale}
            if rest and self.certainty(rows := rows_of(rest)) > 0.5:
                if self.merit_of(rows) >= KEEP * self.merit_of(rows_of(body)):
                    body = rest
        return body

    def steps(self, body: Body) -> Iterator[Step]:
        """Each condition that narrows the rule, merged with any that it has on that attribute."""
        rows = rows_of(body) if body else self.everyone
        whole = rows.bit_count()
        over, merit = self.residuals.over, self.merit
        for scale in self.scales if len(body) < self.max_length else body:
            allowed = body.get(scale, scale.everything)
            sums = [over(rows & each) for each in scale.bins]
            for chosen, size, total in (_ranges(sums) if scale.cuts else _sets(sums, self.damping)):
                if 0 < size < whole:
                    yield merit(size, total), scale, chosen & allowed
            size, total = over(rows & scale.missing)
            if 0 < size < whole:
                yield merit(size, total), scale, 0


def _ranges(sums: Sequence[tuple[int, float]]) -> Iterator[tuple[int, int, float]]:
    """The bins, size and sum on either side of each cut; across empty bins, of the middle cut."""
    filled = [i for i, (size, _) in enumerate(sums) if size]
    whole, whole_total = map(sum, zip(*sums))
    size, total = 0, 0.0
    for i, after in zip(filled, filled[1:]):
        size, total = size + sums[i][0], total + sums[i][1]
        below = (1 << (i + after + 1) // 2) - 1
        yield below, size, total
        yield ~below, whole - size, whole_total - total


def _sets(sums: Sequence[tuple[int, float]], common: float) -> Iterator[tuple[int, int, float]]:
    """The bins, size and sum of each value, of all but each, and of the best few together."""
    filled = [i for i, (size, _) in enumerate(sums) if size]
    whole, whole_total = map(sum, zip(*sums))
    for i in filled:
        yield 1 << i, *sums[i]
        if len(filled) > 2:
            yield ~(1 << i), whole - sums[i][0], whole_total - sums[i][1]
    if SETS:
        chosen, size, total = 0, 0, 0.0
        for n, i in enumerate(sorted([i for i in filled if sums[i][0]>=common*SETS], key=lambda i: -sums[i][1] / sums[i][0])):
            chosen, size, total = chosen | 1 << i, size + sums[i][0], total + sums[i][1]
            if n:
                yield chosen, size, total
