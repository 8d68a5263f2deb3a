"""What logistic and svm share. An answer's objective is judged by a bound from the dual problem.

A working solver is run, but only to find a point of each problem. The judge makes the dual
one feasible, and scores both by `literal`'s objectives. No dual value exceeds any primal one, so
the optimum lies between the two, whatever the solver did; if they are far apart there is no
verdict. Both are taken with X moved near the origin, which changes only the intercepts.
"""

import math
from functools import partial

from ...literal.vectors import Table, add_scaled, norm
from ..draws import MAGNITUDES, Cases, Draws, Maker, Values, changed, scaled, single
from ..tolerance import Tolerance, insist


def problems(draws: Draws, pose: Maker, classes: int) -> Cases:
    """The small cases. `pose` makes their inputs from X, y, and a strength for the penalty."""

    def case(documents: int, terms: int, strength: float, classes: int = classes) -> Values:
        y = draws.labels(documents, classes)
        return pose(scaled(draws.documents(y, terms), 0.25), y, strength)

    yield "overlapping classes", changed(case(24, 4, 0.5), X=lambda X: moved(X, 1))
    yield "two classes", case(16, 3, 0.25, classes=2)
    yield "points far from the origin", changed(case(16, 3, 1), X=lambda X: moved(X, 8))
    yield "separable points", pose([[0, 1], [1, 0], [3, 3], [4, 2]], [0, 0, 1, 1], 2**-6)
    yield "one point with both labels", pose([[1], [1], [0], [3], [1]], [0, 1, 0, 1, 1], 1)
    yield "only empty documents", pose([[0, 0]] * 4, [0, 1, 1, 1], 1)
    padded = changed(case(14, 2, 1), X=lambda X: [[*row, 0, 2, row[0]] for row in X])
    yield "constant and repeated terms", padded
    yield "a strong penalty", case(20, 4, 16)
    yield "a point far from the rest", pose([[-1], [0], [1], [2], [1024]], [0, 0, 1, 1, 1], 0.25)
    yield from draws.tiled(partial(case, strength=2), documents=6, terms=3)


def moved(X: Table, offset: float) -> Table:
    return [single(x + offset for x in row) for row in X]


def large_problem(
    draws: Draws, documents: int, terms: int, classes: int, gap: float = 1.0
) -> tuple[Table, list[int]]:
    """X, with rows of about unit length, and y. The first term sets odd classes `gap` from even.

    An objective hardly misses a few ordinary documents. So the last ones look like class 0 but are
    not, and only the last term, which no other has, can tell.
    """
    odd = documents // 64 + 1
    looks = draws.labels(documents - odd, classes) + [0] * odd
    rest = draws.features(looks, terms - 2, density=min(1, max(0.05, 16 / terms)))
    rest = scaled(rest, 2.0 ** -(max(terms // 20, min(terms, 16)).bit_length() // 2))
    first = [x + gap * (c % 2 - 0.5) for x, c in zip(draws.reals(documents), looks)]
    last = [0] * (documents - odd) + [2] * odd
    X = [single([a, *row, z]) for a, row, z in zip(first, rest, last)]
    return X, looks[:-odd] + [classes - 1] * odd


def extreme_problems(draws: Draws, pose: Maker) -> Cases:
    """Like `problems`: one with a rare class, and then an ordinary one in other units.

    There each point has a mirror image in the other class, so that the intercept is 0. The strength
    goes as the square of X.
    """
    X, y = large_problem(draws, 599, 5, 2)
    kept = [i for i, c in enumerate(y) if c == 0 or i % 16 == 0]
    yield "a rare class", pose([X[i] for i in kept], [y[i] for i in kept], 1)
    X, y = large_problem(draws, 12, 4, 2)
    X, y = [*X, *scaled(X, -1)], [*y, *(1 - c for c in y)]
    for size, strength in MAGNITUDES.items():
        problem = pose(scaled(X, math.sqrt(strength)), y, strength)
        yield f"{size} values and a {size} penalty", problem


def near_optimum(
    tolerance: Tolerance, got: float, lower: float, upper: float, noise: float, rule: str
) -> None:
    """The optimum lies between `lower` and `upper`. Their gap must leave no verdict in doubt."""
    allowance = tolerance.solver * upper + noise
    if not upper - lower <= allowance / 2 < math.inf:
        raise ValueError(
            f"the optimum is known only to lie between {lower:.10g} and {upper:.10g}, which is too "
            "loose to judge by: scale X, or penalise the weights more"
        )
    found = f"the objective is {got:.10g}, and the optimum {upper:.10g}"
    tolerance.require(got - lower, allowance, rule, "the objective", found)


def stationary(pulls: Table, pushes: Table) -> None:
    """Whether a loss's gradient and a penalty's cancel. This only ever names a convention."""
    left = norm([norm(add_scaled(a, 1, b)) for a, b in zip(pulls, pushes)])
    insist(left <= 0.02 * norm(list(map(norm, pushes))) + 1e-6)
