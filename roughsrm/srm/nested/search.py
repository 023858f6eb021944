"""Adding rules one at a time, and choosing how many to keep."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve, field, frozen

from roughsrm.model import Model
from roughsrm.phrases import count
from roughsrm.progress import Progress, silent
from roughsrm.rules import Rule
from roughsrm.srm.bound import ETA
from roughsrm.srm.nested.ballot import Ballot, Voter
from roughsrm.srm.nested.exact import exact_model
from roughsrm.srm.nested.growing import Body, Grower, rows_of
from roughsrm.srm.nested.residuals import Residuals
from roughsrm.srm.nested.scales import scales
from roughsrm.table import Table, show_value
from roughsrm.theory.bitsets import group, to_rows
from roughsrm.theory.cuts import entropy
from roughsrm.theory.discretization import Cuts
from roughsrm.theory.induction import Derivation, commonest_class, declared_model, left_by

MAX_LENGTH = 6
PATIENCE = 8  # rules to try past the best so far
REWEIGHED = 30  # earlier rules whose weights are adjusted after each new one, in turn
RIDGE=6
DAMP=30
NC=2


@frozen
class Stage:
    """The candidate from S_h."""

    voters: tuple[tuple[Voter, float], ...]  # each with its weight at this stage
    added: str  # the latest rule
    loss: float
    errors: int
    price: float  # of one rule

    @property
    def size(self) -> int:
        return len(self.voters)

    @property
    def risk(self) -> float:
        """The structural risk."""
        return self.loss + self.price * self.size


class Growth:
    """The rules of one table, in the order in which they are found."""

    def __init__(self, table: Table, cuts: Cuts, max_length: int | None) -> None:
        self.table, self.max_length = table, max_length or MAX_LENGTH
        self.classes = group([show_value(label) for label in table.decisions])
        self.labels, self.members = list(self.classes), list(self.classes.values())
        self.scales = scales(table, cuts)

    def stages(self) -> Iterator[Stage]:
        """S_0, S_1, S_2 and on, for as long as some rule explains something."""
        rows = len(self.table)
        trust = min(1, rows / 100)  # caution shrinks with a table that has little else to go on
        ballot = Ballot(self.members, rows, ridge=RIDGE * trust / math.sqrt(len(self.labels)))
        added, turn = "", 0
        while True:
            voters = tuple((v, round(v.weight, 1)) for v in ballot.voters if round(v.weight, 1))
            stock = ballot.take_stock(self.labels.index(self._otherwise(voters)))
            yield Stage(voters, added, stock.loss, stock.errors, price(stock.errors, rows))

            voter = self._next_rule(ballot, stock.neediest, damping=DAMP * trust)
            if voter is None:
                return
            ballot.voters.append(voter)
            for _ in range(3):
                ballot.adjust(voter)
            for _ in range(min(REWEIGHED, len(ballot.voters))):
                ballot.adjust(ballot.voters[turn % len(ballot.voters)])
                turn += 1
            added = self._rule(voter, voter.weight).text

    def _next_rule(self, ballot: Ballot, neediest: Sequence[int], damping: float) -> Voter | None:
        """The best rule for one of the two neediest classes, or else for any."""
        best, found = 0.0, None
        for tried, label in enumerate(neediest):
            if found and tried >= NC:
                break
            members, residuals = self.members[label], Residuals(ballot.residuals(label))
            taken = {voter.cover for voter in ballot.voters if voter.label == label}
            everyone = (1 << len(self.table)) - 1
            grower = Grower(self.scales, everyone, members, residuals, taken, damping, self.max_length)
            score, body = grower.best(is_first=not ballot.voters)
            if score > best:
                best, cover = score, rows_of(body)
                found = Voter(body, label, cover, to_rows(cover), (cover & members).bit_count())
        return found

    def beats_chance(self, body: Body, label: int) -> bool:
        """Whether a rule tells more about its class than the best of so many would by luck.

        The test is that of the bound for N functions: the gain in log-likelihood must pass ln(N/η),
        where N is the number of rules of this length.
        """
        members, everyone = self.members[label], (1 << len(self.table)) - 1

        def surprise(rows: int) -> float:
            size, inside = rows.bit_count(), (rows & members).bit_count()
            return size * entropy([inside, size - inside]) * math.log(2) if size else 0.0

        cover = rows_of(body)
        gain = surprise(everyone) - surprise(cover) - surprise(everyone & ~cover)
        conditions = sum(len(scale.bins) + bool(scale.missing) for scale in self.scales)
        return gain > math.log(math.comb(conditions, len(body)) / ETA)

    def model(self, stage: Stage) -> Model:
        """The rules that carry the most votes for their own class come first."""
        ranked = sorted(stage.voters, key=lambda each: -each[0].right * each[1])
        rules = [self._rule(voter, weight) for voter, weight in ranked]
        return declared_model(self.table, rules, self._otherwise(stage.voters), "vote")

    def _otherwise(self, voters: Sequence[tuple[Voter, float]]) -> str:
        return commonest_class(self.classes, left_by(voter.cover for voter, _ in voters))

    def _rule(self, voter: Voter, weight: float) -> Rule:
        conditions = [scale.condition(chosen) for scale, chosen in voter.body.items()]
        decision, label = str(self.table.decision), self.labels[voter.label]
        return Rule(conditions, decision, label, weight, len(voter.rows), voter.right)


def price(errors: int, rows: int) -> float:
    """What a rule must take off the loss to be worth keeping.

    Chance moves a count of errors by about its square root, so the noisier the table, the more a
    rule can gain by luck. The two constants are tuned; this is not a bound.
    """
    return math.sqrt(errors + math.sqrt(rows)) / 2
