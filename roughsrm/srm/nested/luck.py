"""Whether the chosen rules are more than luck. Even shuffled classes give rules that fit."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import or_

from roughsrm.srm.bound import ETA
from roughsrm.srm.nested.ballot import Voter
from roughsrm.srm.nested.growing import Body, rows_of
from roughsrm.srm.nested.stages import Growth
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
