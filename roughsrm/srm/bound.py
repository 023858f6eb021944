"""Equation 1: how far the true risk can lie above the empirical risk.

It holds for a family of functions that is fixed before the data is seen. The conditions of our
rules come from the data, so here it is a teaching curve and never a guarantee.
"""

import math

ETA = 0.05  # the bound may fail with this probability


def finite_xi(log_functions: float, rows: int, eta: float = ETA) -> float:
    """ξ = 2 (ln N − ln η) / n, for a family of N functions. Give ln N.

    >>> round(finite_xi(math.log(1000), 500), 4)
    0.0396
    """
    return 2 * (log_functions - math.log(eta)) / rows


def vc_xi(dimension: int, rows: int, eta: float = ETA) -> float:
    """ξ = 4 (h (ln(2n/h) + 1) − ln(η/4)) / n, for a family of VC dimension h.

    The bracket stands where Vapnik has it; the paper misprints it. From h = 2n on, the family can
    label the rows in every way, so a larger h adds nothing.

    >>> round(vc_xi(10, 1000), 4)
    0.2695
    """
    dimension = min(dimension, 2 * rows)
    growth = dimension * (math.log(2 * rows / dimension) + 1) if dimension else 0
    return 4 * (growth - math.log(eta / 4)) / rows


def confidence_term(risk: float, xi: float, loss: float = 1.0) -> float:
    """(Lξ/2) (1 + √(1 + 4 R_emp / (Lξ))), for a loss between 0 and L.

    >>> confidence_term(0.2, 0.1)
    0.2
    """
    return loss * xi / 2 * (1 + math.sqrt(1 + 4 * risk / (loss * xi)))


def risk_bound(risk: float, rules: int, classes: int, rows: int, eta: float = ETA) -> float:
    """R_emp plus the confidence term, with N = classes^rules. Above 1 it promises nothing.

    >>> round(risk_bound(0.1, rules=10, classes=2, rows=500), 3)
    0.186
    """
    return risk + confidence_term(risk, finite_xi(rules * math.log(classes), rows, eta))
