"""The paired t test, which Caragea et al. apply to two methods' accuracies on the same folds.

The literal twin is `literal.evaluation.paired_t_test`. Here the tail is an incomplete beta.
"""

import math
from itertools import count
from statistics import fmean, stdev
from typing import Any, NamedTuple

from ..base.checks import finite_numbers, same_length
from ..numerics.vectors import EPSILON


class TTest(NamedTuple):
    statistic: float
    pvalue: float


def incomplete_beta(x: float, rest: float, a: float, b: float) -> float:
    """The regularised Iₓ(a, b). The caller gives rest = 1 - x too, having more of its digits.

    Iₓ(a, b) = xᵃ (1 - x)ᵇ / (a B(a, b)) · Σ sₙ,   s₀ = 1,   sₙ₊₁ = sₙ x (a + b + n) / (a + 1 + n)

    The terms fall quickly unless x is large, and there Iₓ(a, b) = 1 - I₁₋ₓ(b, a) serves.
    """
    if not x or not rest:
        return x
    if x * (b + 1) > rest * (a + 1):  # x > (a + 1) / (a + b + 2), and never true of both sides
        return 1 - incomplete_beta(rest, x, b, a)
    series = term = 1.0
    for n in count():
        term *= x * (a + b + n) / (a + 1 + n)
        series += term
        if term < EPSILON * rest * series:
            break
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log(rest) - log_beta) / a * series


def two_sided_tail(t: float, degrees: int) -> float:
    """P(|T| ≥ |t|) under Student's distribution.

    >>> round(two_sided_tail(1, degrees=1), 9), round(two_sided_tail(2.776, degrees=4), 3)
    (0.5, 0.05)
    """
    total = degrees + t * t
    if math.isinf(total):
        return 0.0
    return incomplete_beta(degrees / total, t * t / total, degrees / 2, 1 / 2)


def paired_t_test(a: Any, b: Any) -> TTest:
    """t = mean(d) / (sd(d) / √n) for the differences d = a - b, and its two-sided p-value.

    Differences that do not vary give t = 0 and p = 1 if they are zero, else t = ±∞ and p = 0.

    >>> round(paired_t_test([3, 5, 7], [2, 3, 4]).statistic ** 2, 9)  # 2² / (1² / 3)
    12.0
    """
    a, b = finite_numbers("a", a), finite_numbers("b", b)
    same_length(a=a, b=b)
    if len(a) < 2:
        raise ValueError(f"a and b must hold at least two pairs, not {len(a)}")
    differences = [x - y for x, y in zip(a, b)]
    mean, error = fmean(differences), stdev(differences) / math.sqrt(len(a))
    t = mean / error if error else math.copysign(math.inf, mean) if mean else 0.0
    return TTest(t, two_sided_tail(t, len(a) - 1))
