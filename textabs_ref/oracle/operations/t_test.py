"""t-test: t is judged on the scores, and the p-value on the candidate's own t."""

import math
from collections.abc import Callable
from functools import partial
from statistics import fmean, stdev

from ...literal.evaluation import paired_t_test, two_sided_tail
from ...literal.vectors import Vector
from ..draws import MAGNITUDES, Cases, Draws, Values, scaled, single
from ..fields import Field, demand
from ..tolerance import Tolerance, exact, insist

SUMMARY = "the two-sided paired t test (Caragea et al.)"
CONTRACT = """
With d = a - b, t = mean(d) / (sd(d) / √n), where sd divides by n - 1. Differences that do not
vary give t = 0 and p = 1 if they are zero, and otherwise t = ±∞ and p = 0. In JSON an infinity
is "inf" or "-inf".

Accepted when t is within rounding, and p is within rounding of the tails beyond that t.
"""
INPUTS = {
    "a": Field("number", ("folds",), "one method's scores; at least two"),
    "b": Field("number", ("folds",), "the other's, on the same folds"),
}
OUTPUTS = {
    "statistic": Field("extended", (), "t"),
    "pvalue": Field("extended", (), "the chance of a |t| as large"),
}
SIZES = "70,000 folds"

Tail = Callable[[float, int], float]  # the p-value of a t, given the degrees of freedom


def cases(draws: Draws) -> Cases:
    def case(folds: int, lead: int) -> Values:
        b = draws.integers(folds, 150, 200)
        a = [x + lead + draws.integer(-8, 8) for x in b]
        return {"a": [x / 256 for x in a], "b": [x / 256 for x in b]}

    yield "five folds", {"a": [0.75, 0.875, 0.625, 0.75, 1], "b": [0.5, 0.75, 0.625, 0.5, 0.625]}
    yield "b ahead", case(10, -6)
    yield "two folds", {"a": [3, 7], "b": [2, 4]}
    yield "differences that cancel", {"a": [1, 2, 3], "b": [3, 2, 1]}
    yield "a tiny p-value", case(10, 50)
    yield "a large difference that varies little", {"a": [4097, 4099, 4098.5], "b": [1, 2, 0]}
    yield from draws.sized("folds", lambda size: case(size, draws.integer(-1, 1)))
    yield "a constant difference", {"a": [1, 2, 3, 5], "b": [2, 3, 4, 6]}
    yield "no difference", {"a": [0.5, 0.75, 0.25], "b": [0.5, 0.75, 0.25]}


def large(draws: Draws) -> Cases:
    def case(folds: int, t: float, offset: float = 0.0, factor: float = 1.0) -> Values:
        b, noise = draws.reals(folds, offset, offset + 1), draws.reals(folds)
        lead = t / math.sqrt(3 * folds) - fmean(noise)
        a, b = scaled([single(x + offset + lead + e for x, e in zip(b, noise)), b], factor)
        return {"a": a, "b": b}

    yield from draws.stretched(partial(case, t=1.25), folds=10)
    yield from draws.stretched(partial(case, t=-3), folds=(5, 4_200))
    for folds in (10, 1_099):
        yield f"{folds:,} folds and a tiny p-value", case(folds, 7)
        yield f"{folds:,} folds and a tiny t", case(folds, 2**-10)
        yield f"{folds:,} differences that vary little", case(folds, 0, offset=2**12)
        for name, factor in MAGNITUDES.items():
            yield f"{folds:,} {name} scores", case(folds, 2.5, factor=factor)


def admit(a: Vector, b: Vector) -> None:
    demand(len(a) > 1, f"a and b must hold at least two pairs, not {len(a)}")


def judge(
    tolerance: Tolerance, answer: Values, a: Vector, b: Vector, tail: Tail = two_sided_tail
) -> None:
    n, t, right = len(a), answer["statistic"], paired_t_test(a, b)[0]
    differences = [x - y for x, y in zip(a, b)]
    rule = "Caragea et al.'s paired t test: t = mean(d) / (sd(d) / √n), with n - 1 in sd"
    mean, sd = fmean(differences), stdev(differences)
    noise = tolerance.rounding(n, max(map(abs, [*a, *b])))  # in the mean, and in sd
    if not any(differences):
        exact(t, 0.0, "no difference at all gives t = 0 and p = 1", "statistic")
    elif sd > 2 * noise:
        allowance = (math.sqrt(n) + abs(right)) * noise / (sd - noise)
        tolerance.close(t, right, allowance, rule, "statistic")
    else:  # sd is lost in rounding, so t has a least size but no greatest
        least = math.sqrt(n) * (abs(mean) - noise) / (sd + noise)
        if math.isnan(t) or (least > 0 and t * math.copysign(1, mean) < least):
            exact(t, right, rule, "statistic")
    t = min(abs(t), 1e100)
    p = tail(t, n - 1)
    # The tail is a function of 1 + t² / (n - 1), which rounds, and of log-gammas that cancel.
    blurred = tail(math.sqrt(t * t + tolerance.rounding(1, n) * (t > 0)), n - 1)
    allowance = tolerance.rounding(1, 1 + max(n, math.lgamma(n / 2)) * p) + abs(p - blurred)
    rule = "p is both tails of Student's distribution with n - 1 degrees of freedom"
    tolerance.close(answer["pvalue"], p, allowance, rule, "pvalue")


def reference(a: Vector, b: Vector) -> Values:
    return dict(zip(OUTPUTS, paired_t_test(a, b)))


def _nan_for_no_difference(tolerance: Tolerance, answer: Values, a: Vector, b: Vector) -> None:
    if a != b or not math.isnan(answer["statistic"]):
        judge(tolerance, answer, a, b)


def _unpaired(tolerance: Tolerance, answer: Values, a: Vector, b: Vector) -> None:
    error = math.hypot(stdev(a), stdev(b)) / math.sqrt(len(a))
    gap = fmean(a) - fmean(b)
    insist(abs(answer["statistic"] * error - gap) <= tolerance.solver * abs(gap))


CONVENTIONS = {
    "a one-sided p-value": partial(judge, tail=lambda t, df: two_sided_tail(t, df) / 2),
    "n degrees of freedom": partial(judge, tail=lambda t, df: two_sided_tail(t, df + 1)),
    "the normal distribution for Student's": partial(
        judge, tail=lambda t, _: math.erfc(t / math.sqrt(2))
    ),
    "an unpaired test": _unpaired,
    "NaN where there is no difference, as in SciPy": _nan_for_no_difference,
}
