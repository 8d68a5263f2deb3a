"""js: a single number, within rounding of its formula."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from ...literal.caragea import js_divergence
from ...literal.vectors import Vector, shares
from ..draws import BLOCK_SIZES, Cases, Draws, Values, scaled, single
from ..fields import Field, demand
from ..tolerance import Tolerance, converted

SUMMARY = "weighted Jensen-Shannon divergence (Caragea et al., Eq. 4)"
CONTRACT = """
π₁ KL(p ‖ m) + π₂ KL(q ‖ m), with m = π₁ p + π₂ q. In nats, with 0 ln 0 = 0 and no square root.

Accepted when it is within rounding.
"""
INPUTS = {
    "p": Field("number", ("outcomes",), "probabilities that sum to 1"),
    "q": Field("number", ("outcomes",), "likewise"),
    "weights": Field("number", ("2",), "π₁ and π₂, which sum to 1"),
}
OUTPUTS = {"divergence": Field("number", (), "in nats")}
SIZES = "70,000 outcomes, and probabilities of 2^-100"

Form = Callable[[float], float]  # in which a convention gives the divergence


def cases(draws: Draws) -> Cases:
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


def large(draws: Draws) -> Cases:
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

    yield from draws.stretched(case, outcomes=9)
    for size in (9, 4_199):
        plain = case(size)
        p, q = plain["p"], plain["q"]
        yield "a tiny weight", plain | {"weights": [2**-24, 1 - 2**-24]}
        yield "nearly equal distributions", plain | {"q": [p[-1], *p[1:-1], p[0]]}
        p, q = scaled([[2**-99, 2**-99, 1, *p], [0, 1, 2**-99, *q]], 0.5)
        yield "probabilities of 2^-100", plain | {"p": p, "q": q}
    halves = [2.0**-bits for bits in (*range(1, 61), 60)]
    yield "probabilities of every size", case(61) | {"p": halves, "q": halves[::-1]}


def admit(**distributions: Vector) -> None:
    for name, p in distributions.items():
        demand(min(p) >= 0, f"{name} must hold probabilities, but has a negative one")
        demand(abs(sum(p) - 1) <= 1e-6, f"{name} must sum to 1, but sums to {sum(p):g}")


def reference(p: Vector, q: Vector, weights: Vector) -> Values:
    """Inputs may be a little off a sum of 1, and rounding may take the result below 0."""
    return {"divergence": max(0.0, js_divergence(shares(p), shares(q), shares(weights)))}


def judge(tolerance: Tolerance, answer: Values, form: Form = float, **inputs: Vector) -> None:
    n, right = len(inputs["p"]), form(reference(**inputs)["divergence"])
    rule = "the JS of Caragea et al., Eq. 4: π₁ KL(p ‖ m) + π₂ KL(q ‖ m), with m = π₁ p + π₂ q"
    scale = 1 + math.log(n)  # of the entropies that cancel
    unnormalised = sum(abs(math.fsum(x) - 1) for x in inputs.values())
    allowance = tolerance.rounding(n, scale) + 2 * unnormalised * scale
    tolerance.close(answer["divergence"], right, allowance, rule, "divergence")


_even = converted(judge, weights=lambda _: (0.5, 0.5))
CONVENTIONS = {
    "base-2 logarithms": partial(judge, form=lambda nats: nats / math.log(2)),
    "the square root": partial(judge, form=math.sqrt),
    "equal weights": _even,
    "the square root, with equal weights, as in SciPy": partial(_even, form=math.sqrt),
}
