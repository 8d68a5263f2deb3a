"""choose-cut: how many features Caragea et al. take from the hierarchy."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from ...base.checks import one_of
from ...literal.caragea import CutScore, aic, bic, chosen_cut, parameter_count, search_cuts
from ...literal.vectors import Vector, argmax
from ..draws import BLOCK_SIZES, LONGEST, Cases, Draws, Values, single
from ..fields import RAGGED, Field
from ..tolerance import Fault, Tolerance, converted, exact

SUMMARY = "the size of the cut, by AIC or BIC (Caragea et al., Algorithm 1)"
CONTRACT = """
Cut m = 1, 2, ... scores its log-likelihood less M for "aic", or less ½ M ln N for "bic", with
M = (classes - 1)(m + 1). Stop at the first score that is strictly below the one before, and
choose the cut before it. With no drop, choose the last.

Accepted when the scores are within rounding, and m follows from them. Where rounding has made
two of them equal, a true drop between them may be seen or not.
"""
INPUTS = {
    "log_likelihoods": Field("number", ("cuts",), "of the cuts of size 1, 2, ..."),
    "classes": Field("size", (), "K"),
    "documents": Field("size", (), "N"),
    "criterion": Field("text", (), '"aic" or "bic"'),
}
OUTPUTS = {
    "scores": Field("number", (RAGGED,), "of the cuts 1, 2, ..., at least up to the drop"),
    "m": Field("integer", (), "the size of the chosen cut"),
}
SIZES = "70,000 cuts, 70,000 classes, and 2^24 documents"

CRITERIA = {"aic": aic, "bic": bic}
Search = Callable[[Vector], tuple[int, int]]  # the cut that it returns, and how many it scores


def cases(draws: Draws) -> Cases:
    def case(gains: Sequence[float], criterion: str, classes: int = 3) -> Values:
        values = [-4096 + sum(gains[:m]) for m in range(len(gains) + 1)]
        sizes = {"classes": classes, "documents": draws.integer(100, 1000)}
        return {"log_likelihoods": values, **sizes, "criterion": criterion}

    for name in reversed(CRITERIA):
        yield f"{name}, one peak", case([90, 40, 12, 3, 1, 0.5], name)
        yield f"{name}, a higher peak after the first", case([50, 1, 200, 90, 0], name)
        yield f"{name}, no drop", case([90, 80, 70], name)
        yield f"{name}, a drop at once", case([-1, 50], name)
        yield f"{name}, a drop at the end", case([90, 80, 0], name)
        yield f"{name}, one cut", case([], name)
    yield "aic, an equal score", case([9, 2, 2, 7, 1], "aic")
    yield "aic, a slight drop", case([9, 2 - 2**-10, 7], "aic")
    for size in BLOCK_SIZES:
        gains = draws.integers(size - 3, 11, 15) + draws.integers(2, 0, 4)
        yield f"{size} cuts", case(gains, draws.choice(list(CRITERIA)), draws.integer(2, 4))


def large(draws: Draws) -> Cases:
    def case(criterion: str, cuts: int, classes: int, drop: int | None = None) -> Values:
        """Each gain but one pays for its parameters. That one is where a tile would end."""
        gains = [gain * (classes - 1) for gain in draws.reals(cuts, 9, 12)]
        gains[2 ** ((cuts - 1).bit_length() - 1) if drop is None else drop] /= 16
        values = single(accumulate(gains[1:], initial=-12 * classes * cuts))
        sizes = {"classes": classes, "documents": draws.integer(2**23, 2**24)}
        return {"log_likelihoods": values, **sizes, "criterion": criterion}

    for name in reversed(CRITERIA):
        yield from draws.stretched(partial(case, name), cuts=12, classes=6)
    yield "4,199 cuts and no drop", case("bic", 4_199, 90, drop=0)
    yield "4,199 cuts and an early drop", case("aic", 4_199, 90, drop=20)
    slight = {"log_likelihoods": [-9, -2, -(2**-30), 7]}
    yield "a drop of 2^-30", case("aic", 4, 3) | slight
    yield "over 2^32 parameters", case("aic", LONGEST, LONGEST, drop=-1)


def admit(criterion: str, **_: Any) -> None:
    one_of("criterion", criterion, *CRITERIA)


def _scores(log_likelihoods: Vector, classes: int, documents: int, criterion: str) -> list[float]:
    cuts = enumerate(log_likelihoods, start=1)
    return [CRITERIA[criterion](fit, parameter_count(m, classes), documents) for m, fit in cuts]


def _to_drop(scores: Vector) -> tuple[int, int]:
    """The search of Algorithm 1."""
    seen = list(search_cuts(len(scores), lambda m: CutScore(m, 0, scores[m - 1])))
    return chosen_cut(seen), len(seen)


def judge(tolerance: Tolerance, answer: Values, search: Search = _to_drop, **inputs: Any) -> None:
    rule = "Caragea et al.: AIC = ln p(D|h) - M and BIC = ln p(D|h) - ½ M ln N, M = (K - 1)(m + 1)"
    scores, right = answer["scores"], _scores(**inputs)
    for m, (got, due, fit) in enumerate(zip(scores, right, inputs["log_likelihoods"]), start=1):
        allowance = tolerance.rounding(1, abs(fit) + abs(due))
        tolerance.close(got, due, allowance, rule, f"the score of cut {m}")
    # Rounding may decide a near tie, so the rule is applied to the candidate's own scores.
    rule = "Caragea et al., Algorithm 1: return the cut before the first strict drop, or the last"
    own, m = [*scores, *right[len(scores) :]], answer["m"]
    if 0 < m < len(right) and own[m] == own[m - 1] and right[m] < right[m - 1]:
        own[m] = math.nextafter(own[m], -math.inf)  # a true drop, too slight to show in them
    chosen, needed = search(own)
    exact(m, chosen, rule, "m")
    if not needed <= len(scores) <= len(right):
        raise Fault(rule, "scores", f"got {len(scores)}, expected from {needed} to {len(right)}")


def reference(**inputs: Any) -> Values:
    m, needed = _to_drop(scores := _scores(**inputs))
    return {"scores": scores[:needed], "m": m}


CONVENTIONS = {
    "-2 times the score, as in statistics texts": converted(
        judge, scores=lambda scores: [score / -2 for score in scores]
    ),
    "the best of all cuts, not the first peak": partial(
        judge, search=lambda scores: (argmax(scores) + 1, len(scores))
    ),
    "M = m + 1": converted(judge, classes=lambda K: 2),
    "M = K (m + 1)": converted(judge, classes=lambda K: K + 1),
}
