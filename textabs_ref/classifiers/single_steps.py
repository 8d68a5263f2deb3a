"""The SVM's dual, raised one β at a time: a quick way to come near the optimum.

The literal twin is `literal.svm.smo`, and the symbols are those of `smo`, which judges the result.

SMO moves pairs because Σ βᵢ must stay 0. Here that sum, s, may stray for a while, at a price. For
a guess b at the bias, each step raises

    D - b s - ½ ρ s²,   whose slope along βᵢ is  eᵢ - b - ρ s,  and whose curvature is  ‖xᵢ‖² + ρ

and after each sweep b becomes b + ρ s. This is the method of multipliers (Hestenes 1969), around
the coordinate steps of Hsieh et al. (2008). At the end s is handed back.
"""

import math
from random import Random

from ..numerics.vectors import Vector
from .dual import Dual

OVERSHOOT = 1.3  # times the best step; anything below 2 still gains
ROUGH = 1e-6  # slopes are only estimated where this error in each would not hide the target


def single_steps(dual: Dual, e: Vector, b: float, target: float, max_sweeps: int) -> int:
    """Change β and its w until P - D seems to be down to `target`; count the sweeps.

    Each βᵢ is pulled towards one of its bounds, and P - D is the sum of slope times way to go.
    Slopes below an eighth of the last sweep's worst are not worth a step. A document that is held
    at its bound by a slope larger than that worst is set aside.
    """
    y, beta, low, high, combination = dual.y, dual.beta, dual.low, dual.high, dual.combination
    squares, rng = [length * length for length in combination.lengths], Random(0)
    rho = 2 * sum(squares) / len(y) ** 1.5 or 1.0  # 2 mean(‖x‖²) / √N, but never 0
    rough = target > ROUGH * (sum(high) - sum(low))
    s, products = 0.0, combination.estimates if rough else combination.products
    held = [beta[i] == (high if e_i > b else low)[i] for i, e_i in enumerate(e)]
    worst = max((abs(e_i - b) for e_i, is_held in zip(e, held) if not is_held), default=0.0)
    active = [i for i in dual.copies if not held[i] or abs(e[i] - b) < worst]
    sweeps, gap = 0, math.inf
    while gap > target and sweeps < max_sweeps:
        order = dealt(active, rng)
        last, worst, gap, active = worst, 0.0, 0.0, []
        for i, product in zip(order, products(order)):
            slope = y[i] - product - b - rho * s
            size, bound = (slope, high[i]) if slope > 0 else (-slope, low[i])
            if way := bound - beta[i]:
                gap += slope * way
                if size > worst:
                    worst = size
                if 8 * size > last:
                    change = OVERSHOOT * slope / (squares[i] + rho)
                    if change / way < 1:
                        beta[i] += change
                    else:
                        beta[i], change = bound, way
                    combination.add(i, change)
                    s += change
            if way or size < last:
                active.append(i)
        b, sweeps = b + rho * s, sweeps + 1
    dual.move(handed_back(beta, low, high))
    return sweeps


def dealt(documents: list[int], rng: Random) -> list[int]:
    """A quick shuffle: deal the documents into a few piles, and pick those up in any order."""
    piles = range(rng.randrange(5, 12))
    return [i for pile in rng.sample(piles, len(piles)) for i in documents[pile :: len(piles)]]


def handed_back(beta: Vector, low: Vector, high: Vector) -> dict[int, float]:
    """Changes that make Σ βᵢ = 0: all go the same share of the way to their bounds.

    The β's that are at a bound stay there, if the others have room enough.

    >>> handed_back([0.75, 0.75, -1], low=[0, 0, -1], high=[1, 1, 0])
    {0: -0.25, 1: -0.25}
    """
    if not (s := math.fsum(beta)):
        return {}
    ways = {i: bound - beta[i] for i, bound in enumerate(low if s > 0 else high)}
    free = {i: way for i, way in ways.items() if low[i] < beta[i] < high[i]}
    if abs(sum(free.values())) >= abs(s):
        ways = free
    share = -s / math.fsum(ways.values())
    return {i: share * way for i, way in ways.items() if way}
