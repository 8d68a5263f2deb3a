"""The paired t test, which Caragea et al. apply to two methods' accuracies on the same folds.

The literal twin is `literal.evaluation.paired_t_test`. Here the tail is an incomplete beta.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import count, product
from statistics import NormalDist, fmean, stdev
from typing import Any, NamedTuple

from ..base.checks import finite_numbers, same_length
from ..base.labels import LabelSet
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


def chance_pvalue(truth: Sequence[LabelSet], predicted: Sequence[LabelSet]) -> float:
    """How likely these same predictions, dealt to the documents at random, were to hit as often.

    Let S(l, m) be the documents that have both labels, less n_l n_m / n. Over all the ways to deal,
    the hits have the mean Σ n_l n'_l / n and the variance Σ S(l, m) S'(l, m) / (n - 1). That is
    doubled here: under cross-validation, two alike documents each label the other.

    >>> y = [frozenset("a"), frozenset("b")] * 10
    >>> round(chance_pvalue(y, y), 3), chance_pvalue(y, y[:1] * 20)
    (0.001, 1.0)
    """
    n, hits = len(truth), sum(len(true & given) for true, given in zip(truth, predicted))
    ours, theirs = (Counter(p for s in y for p in product(s, s)) for y in (truth, predicted))
    true, given = ([a for a, b in pairs if a == b] for pairs in (ours, theirs))
    labels = set(true).intersection(given)
    expected = math.fsum(ours[a, a] * theirs[a, a] for a in labels) / n
    spread = math.fsum(
        math.prod(S[a, b] - S[a, a] * S[b, b] / n for S in (ours, theirs))
        for a, b in product(labels, labels)
    )
    if spread <= 0 or hits <= expected:
        return 1.0
    return NormalDist(0, math.sqrt(2 * spread / (n - 1))).cdf(expected - hits)
