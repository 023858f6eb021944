"""Exact rules for a textbook table, which is too small to tell a pattern from chance."""

from attrs import evolve

from roughsrm.model import Model
from roughsrm.table import Table
from roughsrm.theory.coded import CodedTable
from roughsrm.theory.discretization import Cuts, find_cuts
from roughsrm.theory.induction import Derivation, minimal_rules, voting_model


def exact_model(table: Table, cuts: Cuts) -> tuple[Model, list[Derivation]]:
    """LEM2 on the blocks in which a class has more than half of the rows, and its working.

    Every consistent row is then reproduced, and no two rules disagree on a training row.
    """
    coded = CodedTable(table, find_cuts(table, cuts=cuts))
    working: list[Derivation] = []
    model = voting_model(coded, minimal_rules(coded, table.attributes, ["over half"], working))
    rules = [evolve(rule, certain=None) for rule in model.rules]
    return evolve(model, rules=rules, policy="vote"), working
