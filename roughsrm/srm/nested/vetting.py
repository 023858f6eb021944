"""Two second thoughts about the chosen rules: are they more than luck, and is each one needed?"""

import math
from collections.abc import Sequence
from functools import reduce
from operator import or_

from roughsrm.srm.bound import ETA
from roughsrm.srm.nested.ballot import Voter
from roughsrm.srm.nested.growing import Body, rows_of
from roughsrm.srm.nested.stages import Growth
from roughsrm.theory.bitsets import to_rows
from roughsrm.theory.cuts import entropy


def beat_chance(growth: Growth, voters: Sequence[Voter]) -> bool:
    """Whether some condition, some rule, or all the rules of some class say more than luck would.

    The test is that of the bound for N functions: the gain in log-likelihood must pass ln(N/η),
    where N is the number of ways to choose so many conditions.
    """
    everyone = (1 << len(growth.table)) - 1
    on_offer = sum(len(scale.bins) + bool(scale.missing) for scale in growth.scales)

    def passes(bodies: Sequence[Body], members: int) -> bool:
        def surprise(rows: int) -> float:
            size, inside = rows.bit_count(), (rows & members).bit_count()
            return size * entropy([inside, size - inside]) * math.log(2) if size else 0.0

        cover = reduce(or_, map(rows_of, bodies))
        gain = surprise(everyone) - surprise(cover) - surprise(everyone & ~cover)
        log_choices = sum(math.log(math.comb(on_offer, len(body))) for body in bodies)
        return gain > log_choices - math.log(ETA)

    for label, members in enumerate(growth.members):
        bodies = [voter.body for voter in voters if voter.label == label]
        conditions = [{scale: chosen} for body in bodies for scale, chosen in body.items()]
        if any(passes([body], members) for body in (*bodies, *conditions)):
            return True
        if bodies and passes(bodies, members):
            return True
    return False


def needed(growth: Growth, voters: Sequence[Voter]) -> list[Voter]:
    """Drop, least important first, each rule without which no training row would go wrong."""
    otherwise = growth.otherwise(voters)
    votes = [[0] * len(growth.labels) for _ in range(len(growth.table))]  # in tenths, so exact

    def cast(voter: Voter, sign: int) -> None:
        tenths = sign * round(10 * voter.weight)
        for row in voter.rows:
            votes[row][voter.label] += tenths

    def is_lost_without(voter: Voter, row: int) -> bool:
        own = votes[row][voter.label]
        rival = max(vote for label, vote in enumerate(votes[row]) if label != voter.label)
        rest = own - round(10 * voter.weight)
        return rest <= rival <= own and not (rival == 0 and voter.label == otherwise)

    for voter in voters:
        cast(voter, +1)
    kept = []
    for voter in sorted(voters, key=lambda voter: voter.importance):
        own_rows = to_rows(voter.cover & growth.members[voter.label])
        if any(is_lost_without(voter, row) for row in own_rows):
            kept.append(voter)
        else:
            cast(voter, -1)
    return kept
