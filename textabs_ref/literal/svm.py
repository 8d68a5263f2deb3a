"""The linear support vector machine of both papers, by sequential minimal optimisation (SMO).

With two classes, yᵢ = ±1, a machine answers by the sign of w·x + b. Document i has the margin
yᵢ (w·xᵢ + b). Training seeks a short w that gives every document a margin of 1, and pays C for each
unit by which one falls short: that is the primal problem. SMO (Platt 1999) solves its dual, which
has a multiplier αᵢ for each document, with

    w = Σ αᵢ yᵢ xᵢ        0 ≤ αᵢ ≤ C        Σ αᵢ yᵢ = 0

The documents with αᵢ > 0 are the support vectors.
"""

from collections import namedtuple
from collections.abc import Iterator
from itertools import combinations
from math import dist, inf

from .evaluation import Hypothesis, Labels
from .vectors import Table, Vector, add_scaled, dot, last

Machine = namedtuple("Machine", "w b alpha")


def primal(w: Vector, margins: Vector, C: float) -> float:
    """Minimise   P = ½ ‖w‖² + C Σ max(0, 1 - yᵢ (w·xᵢ + b))

    >>> primal([2], margins=[3, 1, 0.5], C=10)
    7.0
    """
    return dot(w, w) / 2 + C * sum(max(0, 1 - margin) for margin in margins)


def dual(w: Vector, alpha: Vector) -> float:
    """Maximise   D = Σ αᵢ - ½ ‖w‖²

    No D is above any P, and they meet at the optimum. So P - D bounds a machine's error:

    >>> w, b, alpha = last(smo([[1], [3]], [-1, 1], C=10))
    >>> dual(w, alpha), primal(w, [-(1 * w[0] + b), 3 * w[0] + b], C=10)
    (0.5, 0.5)
    """
    return sum(alpha) - dot(w, w) / 2


def smo(X: Table, y: Vector, C: float, tolerance: float = 1e-3) -> Iterator[Machine]:
    """From α = 0, move two multipliers at a time, the fewest that can keep Σ αᵢ yᵢ = 0.

    Let Eᵢ = w·xᵢ - yᵢ. Raising αᵢ yᵢ and lowering αⱼ yⱼ by the same step raises D if Eᵢ < Eⱼ, so
    take the pair that differs most among those with room to move. Along that line D is a parabola:

        step = (Eⱼ - Eᵢ) / ‖xᵢ - xⱼ‖²,   or as much as 0 ≤ α ≤ C allows

    When no pair gains, α is optimal: these are the Karush-Kuhn-Tucker conditions. To put xᵢ on its
    margin, b would be -Eᵢ, and for xⱼ it would be -Eⱼ; it is taken midway between them.

    Here the one step is 2 / 2², and the boundary falls at x = 2:

    >>> last(smo([[1], [3]], [-1, 1], C=10))
    Machine(w=[1.0], b=-2.0, alpha=[0.5, 0.5])
    """
    alpha, w = [0.0] * len(X), [0.0] * len(X[0])
    while True:
        E = [dot(w, x) - y_i for x, y_i in zip(X, y)]
        # How far each αᵢ yᵢ can rise, and fall, before αᵢ meets 0 or C.
        room_up = [C - a if y_i > 0 else a for a, y_i in zip(alpha, y)]
        room_down = [a if y_i > 0 else C - a for a, y_i in zip(alpha, y)]
        E_i, i = min((E[i], i) for i in range(len(X)) if room_up[i] > 0)
        E_j, j = max((E[j], j) for j in range(len(X)) if room_down[j] > 0)
        yield Machine(w, -(E_i + E_j) / 2, alpha.copy())
        if E_j - E_i <= tolerance:
            return
        curvature = dist(X[i], X[j]) ** 2
        step = min((E_j - E_i) / curvature if curvature else inf, room_up[i], room_down[j])
        alpha[i] += y[i] * step
        alpha[j] -= y[j] * step
        w = add_scaled(add_scaled(w, step, X[i]), -step, X[j])


def vote(machines: dict[tuple[int, int], Machine], classes: Labels, x: Vector) -> int:
    """The class that wins most pairs (c, d); the first on ties. An output above 0 is a win for d.

    These machines part three classes at 2, 4 and 6. At x = 3 the winners are 1, 0 and 1:

    >>> at_2, at_4, at_6 = [Machine([1], b, alpha=[]) for b in (-2, -4, -6)]
    >>> vote({(0, 1): at_2, (0, 2): at_4, (1, 2): at_6}, [0, 1, 2], x=[3])
    1
    """
    winners = [d if dot(w, x) + b > 0 else c for (c, d), (w, b, _) in machines.items()]
    return max(classes, key=winners.count)


def train(X: Table, y: Labels, C: float = 1.0) -> Hypothesis:
    """A machine for each pair of classes, trained on those two alone. They vote.

    >>> h = train([[0], [4], [8]], [0, 1, 2])
    >>> h([1]), h([3]), h([7])
    (0, 1, 2)
    """
    classes, machines = sorted(set(y)), {}
    for c, d in combinations(classes, 2):
        rows = [x for x, label in zip(X, y) if label in (c, d)]
        signs = [1 if label == d else -1 for label in y if label in (c, d)]
        machines[c, d] = last(smo(rows, signs, C))
    return lambda x: vote(machines, classes, x)
