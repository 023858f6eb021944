"""Two second thoughts about the chosen rules: are they more than luck, and is each one needed?"""

import math
from collections.abc import Sequence
from functools import reduce
from operator import or_

from attrs import evolve

from roughsrm.srm.bound import ETA
from roughsrm.srm.nested.ballot import Voter
from roughsrm.srm.nested.growing import Body, rows_of
from roughsrm.srm.nested.stages import Growth
from roughsrm.table import show_value
from roughsrm.theory.cuts import entropy


def beat_chance(growth: Growth, voters: Sequence[Voter]) -> bool:
    """Whether some condition, some rule, or all the rules of some class say more than luck would.

    The test is that of the bound for N functions: the gain in log-likelihood must pass ln(N/η),
    where N is the number of ways to choose the class and so many conditions.
    """
    everyone = (1 << len(growth.table)) - 1
    on_offer = sum(scale.choices for scale in growth.scales)

    def passes(bodies: Sequence[Body], members: int) -> bool:
        def surprise(rows: int) -> float:
            size, inside = rows.bit_count(), (rows & members).bit_count()
            return size * entropy([inside, size - inside]) * math.log(2) if size else 0.0

        cover = reduce(or_, map(rows_of, bodies))
        gain = surprise(everyone) - surprise(cover) - surprise(everyone & ~cover)
        lengths = (sum(scale.length(chosen) for scale, chosen in b.items()) for b in bodies)
        choices = math.prod(len(growth.labels) * math.comb(on_offer, k) for k in lengths)
        return gain > math.log(choices) - math.log(ETA)

    for label, members in enumerate(growth.members):
        bodies = [voter.body for voter in voters if voter.label == label]
        conditions = [{scale: chosen} for body in bodies for scale, chosen in body.items()]
        if any(passes([body], members) for body in (*bodies, *conditions)):
            return True
        if bodies and passes(bodies, members):
            return True
    return False


def needed(growth: Growth, voters: Sequence[Voter]) -> list[Voter]:
    """Drop, least important first, each rule that can go without any right row going wrong.

    A rule that only adds weight to part of a broader rule may leave its weight to that one.
    """
    otherwise, kept = growth.otherwise(voters), [evolve(voter) for voter in voters]
    truth = [growth.labels.index(show_value(label)) for label in growth.table.decisions]
    votes = [[0] * len(growth.labels) for _ in truth]  # in tenths, so that sums are exact

    def cast(voter: Voter, weight: float) -> None:
        tenths = round(10 * weight)
        for row in voter.rows:
            votes[row][voter.label] += tenths

    def standing(row: int) -> int:
        """2 if the row gets its class, 1 if that is left to a tie, and else 0."""
        most = max(votes[row])
        if most == 0:
            return 2 * (truth[row] == otherwise)
        return (votes[row][truth[row]] == most) * (1 + (votes[row].count(most) == 1))

    def can_go(voter: Voter, heirs: Sequence[Voter]) -> bool:
        """Try it, and take it back if it does harm."""
        shifts = [(voter, -voter.weight), *((heir, voter.weight) for heir in heirs)]
        rows = {row for each, _ in shifts for row in each.rows}
        before = [standing(row) for row in rows]
        for each, weight in shifts:
            cast(each, weight)
        is_harmless = all(standing(row) >= old for row, old in zip(rows, before, strict=True))
        for each, weight in shifts:
            if is_harmless:
                each.weight = round(each.weight + weight, 1)
            else:
                cast(each, -weight)
        return is_harmless

    for voter in kept:
        cast(voter, voter.weight)
    for voter in sorted(kept, key=lambda voter: voter.importance):
        rest = [other for other in kept if other is not voter]
        broader = [o for o in rest if o.label == voter.label and not voter.cover & ~o.cover]
        if can_go(voter, []) or any(can_go(voter, [heir]) for heir in broader):
            kept = rest
    return kept
