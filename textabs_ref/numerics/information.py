"""Entropy and divergences, in nats, with 0 ln 0 = 0.

The literal twins are `js_divergence` and `mutual_information` in `literal.caragea`, whose terms
cancel. Here both are sums of terms that are never negative.
"""

import math
from collections.abc import Sequence

from .vectors import Vector


def entropy(p: Vector) -> float:
    """H(p) = -Σ pᵢ ln pᵢ

    >>> round(entropy([0.5, 0.5]), 4)
    0.6931
    """
    return 0.0 - math.fsum(x * math.log(x) for x in p if x)


def kl_divergence(p: Vector, q: Vector) -> float:
    """KL(p ‖ q) = Σ pᵢ ln(pᵢ / qᵢ), for two distributions.

    >>> kl_divergence([0.5, 0.5], [1, 0])  # q rules out something that happens
    inf
    """
    return math.inf if any(x and not y for x, y in zip(p, q)) else _from_mixture(p, q)


def _from_mixture(p: Vector, q: Vector) -> float:
    """KL(p ‖ q), where q is a mixture that p is part of. A qᵢ of 0 means that p's part is nothing.

    Since Σ (pᵢ - qᵢ) = 0, that is also Σ [ pᵢ ln(pᵢ / qᵢ) - qᵢ (pᵢ / qᵢ - 1) ], with no negative
    term. None cancels another, so close distributions keep their digits, to a few ε √KL.
    """
    terms = [x * math.log(x / y) - y * (x / y - 1) if x else y for x, y in zip(p, q) if y]
    return max(0.0, math.fsum(terms))


def jensen_shannon(p: Vector, q: Vector, weights: Vector) -> float:
    """JS_π(p, q) = π₁ KL(p ‖ mix) + π₂ KL(q ‖ mix), where mix = π₁ p + π₂ q and π is `weights`.

    Equal distributions give exactly 0, and rounding never takes the result below it.
    """
    a, b = weights
    mixture = [x if x == y else a * x + b * y for x, y in zip(p, q)]
    return a * _from_mixture(p, mixture) + b * _from_mixture(q, mixture)


def js_divergence(p: Vector, q: Vector, weights: Vector = (0.5, 0.5)) -> float:
    """The weighted Jensen-Shannon divergence of two distributions (Lin 1991); no square root.

    >>> round(js_divergence([1, 0], [0, 1]), 4)  # ln 2
    0.6931
    """
    p, q = _distribution("p", p), _distribution("q", q)
    weights = _distribution("weights", weights)
    if len(p) != len(q):
        raise ValueError(f"p and q differ in length: {len(p)} and {len(q)}")
    if len(weights) != 2:
        raise ValueError(f"weights must be two numbers, not {len(weights)}")
    return jensen_shannon(p, q, weights)


def _distribution(name: str, p: Vector) -> list[float]:
    try:
        p = [float(x) for x in p]
    except TypeError, ValueError:
        raise ValueError(f"{name} must be a sequence of probabilities, not {p!r:.40}") from None
    if not all(math.isfinite(x) and x >= 0 for x in p):
        raise ValueError(f"{name} must hold probabilities, but has a negative, NaN or infinite one")
    total = math.fsum(p)
    if abs(total - 1) > 1e-6:
        raise ValueError(f"{name} must sum to 1, but sums to {total:g}")
    return [x / total for x in p]


def mutual_information(table: Sequence[Vector]) -> float:
    """I(A; B) = Σ p(a, b) ln( p(a, b) / (p(a) p(b)) ), from a table of joint counts.

    The terms of one row a add up to p(a) · KL( p(B|a) ‖ p(B) ).

    >>> round(mutual_information([[2, 0], [0, 2]]), 4), mutual_information([[1, 2], [2, 4]])
    (0.6931, 0.0)
    """
    sizes = [math.fsum(row) for row in table]
    total = math.fsum(sizes) or 1.0
    p_b = [math.fsum(column) / total for column in zip(*table)]
    return math.fsum(
        size / total * _from_mixture([joint / size for joint in row], p_b)
        for row, size in zip(table, sizes)
        if size
    )
