"""Adding up a number per row over a set of rows, at the speed of bitsets."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

_STEPS = 15  # each number is rounded to a whole step from −15 to 15, which takes five bits
_DIGITS = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(5)]


class Residuals:
    """One bitset holds the lowest bit of every row's number, one the next, and so on.

    >>> size, total = Residuals([1.0, -1.0, 0.2, 1.0]).over(0b1101)
    >>> size, round(total, 1)
    (3, 2.2)
    """

    def __init__(self, numbers: Sequence[float]) -> None:
        self.step = (max(map(abs, numbers)) or 1) / (_STEPS - 0.001)
        # Rounding the running sum carries each row's error to the next, so small numbers count.
        sums = [round(total / self.step) for total in accumulate(numbers, initial=0.0)]
        levels = bytes([after - before + _STEPS for before, after in pairwise(sums)])[::-1]
        self.planes = [int(levels.translate(digits), 2) for digits in _DIGITS]

    def over(self, rows: int) -> tuple[int, float]:
        """How many `rows` there are, and the sum of their numbers."""
        if not rows:
            return 0, 0.0
        ones, twos, fours, eights, sixteens = self.planes
        size = rows.bit_count()
        levels = (
            (rows & ones).bit_count()
            + 2 * (rows & twos).bit_count()
            + 4 * (rows & fours).bit_count()
            + 8 * (rows & eights).bit_count()
            + 16 * (rows & sixteens).bit_count()
        )
        return size, (levels - _STEPS * size) * self.step
