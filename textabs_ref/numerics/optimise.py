"""Minimising a smooth, convex, positive function, by L-BFGS (Nocedal 1980).

The literal twin is `literal.logistic.newton`, which pays many gradients for each step.

Newton's method steps along -H⁻¹ g. L-BFGS never forms the Hessian H: it estimates H⁻¹ g from
the last few steps s and the changes y that they made in the gradient, since y ≈ H s. It starts
from a guess at H⁻¹, and a good guess saves most of the iterations.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .vectors import Vector, add_scaled, dot, norm, unit

Objective = Callable[[Vector], tuple[float, list[float]]]  # a point's value and gradient
Inverse = Callable[[Vector], list[float]]  # multiplies a vector by a guess at H⁻¹

MEMORY = 25
GUESS_LASTS = 12  # iterations


class Minimum(NamedTuple):
    point: list[float]
    value: float
    gradient_norm: float
    iterations: int
    converged: bool


class Curvature(NamedTuple):
    """One step s, the change y in the gradient, and s·y."""

    s: list[float]
    y: list[float]
    sy: float


def newton_direction(gradient: Vector, history: Sequence[Curvature], guess: Inverse) -> list[float]:
    """-H⁻¹ g, for the guess as the history corrects it. With no history, a step of length 1."""
    direction = [-g for g in gradient]
    if not history:
        return unit(guess(direction))
    shares = []
    for s, y, sy in reversed(history):
        shares.append(dot(s, direction) / sy)
        direction = add_scaled(direction, -shares[-1], y)
    _, y, sy = history[-1]
    scale = sy / norm(y) / dot(unit(y), guess(y))
    direction = [scale * x for x in guess(direction)]
    for (s, y, sy), share in zip(history, reversed(shares)):
        direction = add_scaled(direction, share - dot(y, direction) / sy, s)
    return direction


def distance_left(gradient: Vector, history: Sequence[Curvature]) -> float:
    """How far off the minimum could be, were the surface as flat as on any recent step."""
    return norm(gradient) * max((dot(s, s) / sy for s, _, sy in history), default=0.0)


def minimise(
    objective: Objective,
    start: Vector,
    tolerance: float,
    max_iterations: int,
    guess_at: Callable[[Vector], Inverse] = lambda point: list,
) -> Minimum:
    """Descend until ‖gradient‖ ≤ tolerance · √max(1, value), or the iterations run out.

    Where the curvature is near 1, what is left to gain is then about tolerance² of the value.
    But a small gradient is no proof of arrival on a nearly flat surface. So a stop does not
    count as converged if the way left could be long, or could lose a tenth of the value.

    >>> found = minimise(lambda x: ((x[0] - 3) ** 2 + 1, [2 * (x[0] - 3)]), [0], 1e-9, 50)
    >>> [round(x, 9) for x in found.point], found.converged
    ([3.0], True)
    """
    point = list(start)
    value, gradient = objective(point)
    history: deque[Curvature] = deque(maxlen=MEMORY)
    iterations = 0
    while norm(gradient) > tolerance * max(1, value) ** 0.5 and iterations < max_iterations:
        if iterations % GUESS_LASTS == 0:
            guess = guess_at(point)
        iterations += 1
        direction = newton_direction(gradient, history, guess)
        slope = dot(gradient, direction)
        for halvings in range(60):
            length = 0.5**halvings
            new_point = add_scaled(point, length, direction)
            new_value, new_gradient = objective(new_point)
            # Still going downhill proves a descent even when rounding hides it in the values.
            if new_value <= value + 1e-4 * length * slope or dot(new_gradient, direction) <= 0:
                break
        else:
            break  # rounding leaves no way down
        s, y = add_scaled(new_point, -1, point), add_scaled(new_gradient, -1, gradient)
        if (sy := dot(s, y)) > 0:
            history.append(Curvature(s, y, sy))
        point, value, gradient = new_point, new_value, new_gradient
    stationary = norm(gradient) <= tolerance * max(1, value) ** 0.5
    distance = distance_left(gradient, history)
    near = distance <= max(1, norm(point)) / 2 and distance * norm(gradient) <= value / 10
    return Minimum(point, value, norm(gradient), iterations, stationary and near)
