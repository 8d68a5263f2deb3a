"""js, f1 and t-test: single numbers, each within rounding of its formula."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean, stdev

from ...literal.caragea import js_divergence
from ...literal.evaluation import f1, micro_and_macro_f1, outcomes, paired_t_test, two_sided_tail
from ...literal.vectors import Vector, add_scaled, shares, transposed
from ..draws import BLOCK_SIZES, LONGEST, MAGNITUDES, Draws, crossed, scaled, single, stretched
from ..fields import Field, Values
from ..operation import Cases, Operation, demand
from ..tolerance import Tolerance, exact, insist

Marks = list[list[int]]
Outcomes = tuple[int, int, int]  # TP, FP, FN

EVEN = (0.5, 0.5)


def js_cases(draws: Draws) -> Cases:
    def distribution(size: int) -> list[float]:
        cuts = sorted(draws.integers(size - 1, 0, 1024))
        return [(high - low) / 1024 for low, high in pairwise([0, *cuts, 1024])]

    def case(p: Vector, q: Vector, first: float) -> Values:
        return {"p": p, "q": q, "weights": [first, 1 - first]}

    yield "unequal weights", case([0.5, 0.375, 0.125], [0.125, 0.25, 0.625], 0.25)
    yield "nothing in common", case([1, 0], [0, 1], 0.5)
    yield "equal distributions", case(same := distribution(4), same, 0.125)
    yield "an outcome that neither has", case([0.5, 0, 0.5], [0.25, 0, 0.75], 0.5)
    yield "a weight of zero", case([0.5, 0.5, 0], [0, 0.25, 0.75], 0)
    yield "one outcome", case([1], [1], 0.75)
    yield "a tiny probability", case([2**-20, 1 - 2**-20], [0, 1], 0.5)
    for size in BLOCK_SIZES:
        first = draws.integer(1, 15) / 16
        yield f"{size} outcomes", case(distribution(size), distribution(size), first)


def large_divergences(draws: Draws) -> Cases:
    def distribution(size: int, zeros: int = 0) -> list[float]:
        """Parts are split in two, the larger rounded and the other exact, so the sum stays 1."""
        parts = deque([1.0])
        for share in draws.reals(size - zeros - 1, 0.5, 0.75):
            [larger] = single([share * (whole := parts.popleft())])
            parts += larger, whole - larger
        return draws.shuffled([*parts, *[0.0] * zeros])

    def case(outcomes: int) -> Values:
        p, q = distribution(outcomes, outcomes // 4), distribution(outcomes, outcomes // 8)
        return {"p": p, "q": q, "weights": distribution(2)}

    yield from stretched(case, outcomes=(9, LONGEST))
    for size in (9, 4_199):
        plain = case(size)
        p, q = plain["p"], plain["q"]
        yield "a tiny weight", plain | {"weights": [2**-24, 1 - 2**-24]}
        yield "nearly equal distributions", plain | {"q": [p[-1], *p[1:-1], p[0]]}
        p, q = scaled([[2**-99, 2**-99, 1, *p], [0, 1, 2**-99, *q]], 0.5)
        yield "probabilities of 2^-100", plain | {"p": p, "q": q}
    halves = [2.0**-bits for bits in (*range(1, 61), 60)]
    yield "probabilities of every size", case(61) | {"p": halves, "q": halves[::-1]}


def divergence_of(p: Vector, q: Vector, weights: Vector) -> float:
    """Inputs may be a little off a sum of 1, and rounding may take the result below 0."""
    return max(0.0, js_divergence(shares(p), shares(q), shares(weights)))


def admit_js(**distributions: Vector) -> None:
    for name, p in distributions.items():
        demand(min(p) >= 0, f"{name} must hold probabilities, but has a negative one")
        demand(abs(sum(p) - 1) <= 1e-6, f"{name} must sum to 1, but sums to {sum(p):g}")


def judge_js(
    tolerance: Tolerance,
    answer: Values,
    p: Vector,
    q: Vector,
    weights: Vector,
    divergence: Callable[[Vector, Vector, Vector], float] = divergence_of,
) -> None:
    rule = "the JS of Caragea et al., Eq. 4: π₁ KL(p ‖ m) + π₂ KL(q ‖ m), with m = π₁ p + π₂ q"
    scale = 1 + math.log(len(p))  # of the entropies that cancel
    unnormalised = sum(abs(math.fsum(x) - 1) for x in (p, q, weights))
    allowance = tolerance.rounding(len(p), scale) + 2 * unnormalised * scale
    tolerance.close(answer["divergence"], divergence(p, q, weights), allowance, rule, "divergence")


JS = Operation(
    "js",
    "weighted Jensen-Shannon divergence (Caragea et al., Eq. 4)",
    """
    π₁ KL(p ‖ m) + π₂ KL(q ‖ m), with m = π₁ p + π₂ q. In nats, with 0 ln 0 = 0 and no square root.

    Accepted when it is within rounding.
    """,
    inputs={
        "p": Field("number", ("outcomes",), "probabilities that sum to 1"),
        "q": Field("number", ("outcomes",), "likewise"),
        "weights": Field("number", ("2",), "π₁ and π₂, which sum to 1"),
    },
    outputs={"divergence": Field("number", (), "in nats")},
    sizes="70,000 outcomes, and probabilities of 2^-100",
    cases=js_cases,
    large=large_divergences,
    judge=judge_js,
    reference=lambda p, q, weights: {"divergence": divergence_of(p, q, weights)},
    conventions={
        name: partial(judge_js, divergence=divergence)
        for name, divergence in {
            "base-2 logarithms": lambda p, q, pi: divergence_of(p, q, pi) / math.log(2),
            "the square root": lambda p, q, pi: divergence_of(p, q, pi) ** 0.5,
            "equal weights": lambda p, q, pi: divergence_of(p, q, EVEN),
            "the square root, with equal weights, as in SciPy": lambda p, q, pi: (
                divergence_of(p, q, EVEN) ** 0.5
            ),
        }.items()
    },
    admit=admit_js,
)


def f1_cases(draws: Draws) -> Cases:
    def case(documents: int, labels: int) -> Values:
        truth = draws.counts(documents, labels, most=1)
        predicted = [[mark ^ (draws.integer(0, 3) == 0) for mark in row] for row in truth]
        return {"truth": truth, "predicted": predicted}

    yield "label sets", {name: [[*row, 0] for row in rows] for name, rows in case(15, 4).items()}
    perfect = [[1, 0, 0], [0, 1, 0]]
    yield "a label that is never true or predicted", {"truth": perfect, "predicted": perfect}
    yield "a label that is only predicted", {"truth": perfect, "predicted": [[1, 0, 1], [0, 1, 0]]}
    yield "nothing predicted", {"truth": perfect, "predicted": [[0, 0, 0]] * 2}
    yield "no labels at all", {"truth": [[0, 0]] * 2, "predicted": [[0, 0]] * 2}
    for size in BLOCK_SIZES:
        yield f"{size} labels", case(6, size)
        yield f"{size} documents", case(size, 3)
    yield "300 true positives", {"truth": [[1, 1]] * 301, "predicted": [[1, 0]] * 300 + [[0, 1]]}


def large_f1s(draws: Draws) -> Cases:
    def case(documents: int, labels: int) -> Values:
        """Labels run from common to absent, and later documents get more mistakes."""
        rates = [0.97, *draws.reals(labels - 1, -0.1, 0.6)]
        truth, predicted = [], []
        for i in range(documents):
            chances = draws.reals(labels, 0)
            truth.append([int(u < p) for u, p in zip(chances, rates)])
            blurred = add_scaled(chances, 0.1 + i / documents / 4, draws.reals(labels))
            predicted.append([int(abs(u) < p) for u, p in zip(blurred, rates)])
        return {"truth": truth, "predicted": predicted}

    yield from stretched(case, documents=(8, 4_200), labels=(4, LONGEST))
    yield from crossed(case, [(3_019, 90), (299, 1_099), (2 * LONGEST, 2)])
    truth = [[1, 0, 1]] * (2**16 + 9)
    yield "each outcome over 2^16 times", {"truth": truth, "predicted": [[1, 1, 0]] * len(truth)}


def _mean_f1(table: Sequence[Outcomes]) -> float:
    return fmean(f1(*row) for row in table) if table else 0.0


def judge_f1(
    tolerance: Tolerance,
    answer: Values,
    truth: Marks,
    predicted: Marks,
    macro: Callable[[list[Outcomes]], float] = _mean_f1,
) -> None:
    table = list(map(outcomes, transposed(truth), transposed(predicted)))
    allowance = tolerance.rounding(len(table))
    rule = "Zeng et al., section 3.1: F1 = 2 TP / (2 TP + FP + FN), "
    micro = f1(*map(sum, zip(*table)))
    tolerance.close(answer["micro"], micro, allowance, rule + "summed over the labels", "micro")
    tolerance.close(answer["macro"], macro(table), allowance, rule + "mean of all labels", "macro")


def _f1_of_means(table: Sequence[Outcomes]) -> float:
    precision = fmean(tp / (tp + fp or 1) for tp, fp, _ in table)
    recall = fmean(tp / (tp + fn or 1) for tp, _, fn in table)
    return 2 * precision * recall / (precision + recall or 1)


def _weighted_f1(table: Sequence[Outcomes]) -> float:
    support = [tp + fn for tp, _, fn in table]
    return sum(n * f1(*row) for n, row in zip(support, table)) / (sum(support) or 1)


def admit_f1(truth: Marks, predicted: Marks) -> None:
    demand(max(map(max, truth + predicted)) <= 1, "truth and predicted must hold 0s and 1s")


F1 = Operation(
    "f1",
    "micro- and macro-averaged F1 (Zeng et al., section 3.1)",
    """
    F1 = 2 TP / (2 TP + FP + FN), and 0 for 0 / 0. Micro sums the outcomes over the labels first.
    Macro is the mean of the labels' F1, over every column.

    Accepted when both are within rounding.
    """,
    inputs={
        "truth": Field("count", ("documents", "labels"), "1 where a document has a label, else 0"),
        "predicted": Field("count", ("documents", "labels"), "likewise"),
    },
    outputs={
        "micro": Field("number", (), "from 0 to 1"),
        "macro": Field("number", (), "from 0 to 1"),
    },
    sizes="140,000 documents or 70,000 labels",
    cases=f1_cases,
    large=large_f1s,
    judge=judge_f1,
    reference=lambda **marks: dict(zip(("micro", "macro"), micro_and_macro_f1(**marks))),
    conventions={
        name: partial(judge_f1, macro=macro)
        for name, macro in {
            "F1 of the mean precision and the mean recall": _f1_of_means,
            "labels weighted by their documents": _weighted_f1,
            "labels that never occur left out of the mean": lambda t: _mean_f1([*filter(any, t)]),
            "0 / 0 counted as 1": lambda t: fmean(f1(*row) if any(row) else 1 for row in t),
        }.items()
    },
    admit=admit_f1,
)


def t_test_cases(draws: Draws) -> Cases:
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
    for size in BLOCK_SIZES:
        yield f"{size} folds", case(size, draws.integer(-1, 1))
    yield "a constant difference", {"a": [1, 2, 3, 5], "b": [2, 3, 4, 6]}
    yield "no difference", {"a": [0.5, 0.75, 0.25], "b": [0.5, 0.75, 0.25]}


def large_t_tests(draws: Draws) -> Cases:
    def case(folds: int, t: float, offset: float = 0.0, factor: float = 1.0) -> Values:
        b, noise = draws.reals(folds, offset, offset + 1), draws.reals(folds)
        lead = t / math.sqrt(3 * folds) - fmean(noise)
        a, b = scaled([single(x + offset + lead + e for x, e in zip(b, noise)), b], factor)
        return {"a": a, "b": b}

    yield from stretched(partial(case, t=1.25), folds=(10, LONGEST))
    yield from stretched(partial(case, t=-3), folds=(5, 4_200))
    for folds in (10, 1_099):
        yield f"{folds:,} folds and a tiny p-value", case(folds, 7)
        yield f"{folds:,} folds and a tiny t", case(folds, 2**-10)
        yield f"{folds:,} differences that vary little", case(folds, 0, offset=2**12)
        for name, factor in MAGNITUDES.items():
            yield f"{folds:,} {name} scores", case(folds, 2.5, factor=factor)


def judge_t_test(
    tolerance: Tolerance,
    answer: Values,
    a: Vector,
    b: Vector,
    tail: Callable[[float, int], float] = two_sided_tail,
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


def _nan_for_no_difference(tolerance: Tolerance, answer: Values, a: Vector, b: Vector) -> None:
    if a != b or not math.isnan(answer["statistic"]):
        judge_t_test(tolerance, answer, a, b)


def _unpaired(tolerance: Tolerance, answer: Values, a: Vector, b: Vector) -> None:
    error = math.hypot(stdev(a), stdev(b)) / math.sqrt(len(a))
    gap = fmean(a) - fmean(b)
    insist(abs(answer["statistic"] * error - gap) <= tolerance.solver * abs(gap))


T_TEST = Operation(
    "t-test",
    "the two-sided paired t test (Caragea et al.)",
    """
    With d = a - b, t = mean(d) / (sd(d) / √n), where sd divides by n - 1. Differences that do not
    vary give t = 0 and p = 1 if they are zero, and otherwise t = ±∞ and p = 0. In JSON an infinity
    is "inf" or "-inf".

    Accepted when t is within rounding, and p is within rounding of the tails beyond that t.
    """,
    inputs={
        "a": Field("number", ("folds",), "one method's scores; at least two"),
        "b": Field("number", ("folds",), "the other's, on the same folds"),
    },
    outputs={
        "statistic": Field("extended", (), "t"),
        "pvalue": Field("extended", (), "the chance of a |t| as large"),
    },
    sizes="70,000 folds",
    cases=t_test_cases,
    large=large_t_tests,
    judge=judge_t_test,
    reference=lambda a, b: dict(zip(("statistic", "pvalue"), paired_t_test(a, b))),
    conventions={
        "a one-sided p-value": partial(judge_t_test, tail=lambda t, df: two_sided_tail(t, df) / 2),
        "n degrees of freedom": partial(judge_t_test, tail=lambda t, df: two_sided_tail(t, df + 1)),
        "the normal distribution for Student's": partial(
            judge_t_test, tail=lambda t, df: math.erfc(t / math.sqrt(2))
        ),
        "an unpaired test": _unpaired,
        "NaN where there is no difference, as in SciPy": _nan_for_no_difference,
    },
    admit=lambda a, b: demand(len(a) > 1, f"a and b must hold at least two pairs, not {len(a)}"),
)
