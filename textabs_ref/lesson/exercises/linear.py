"""Exercises on logistic regression and the SVM."""

from collections.abc import Callable, Sequence
from itertools import chain
from math import log
from statistics import fmean
from typing import Any

from ...literal import logistic
from ...literal.vectors import Table, Vector, add_scaled, argmax, dot, times, transposed
from ..marking import Exercise


def objective(W: Table, X: Table, y: Sequence[int], ridge: float) -> tuple[float, Table]:
    theta = list(chain(*W))
    slopes = logistic.by_class(logistic.gradient(X, y, ridge, theta), len(X[0]))
    return logistic.objective(X, y, ridge, theta), [[*w, b] for w, b in slopes]


def _with_value(value: Callable[[float, float, Table, float], float]) -> Callable[..., Any]:
    """The right gradient, but a value that is made from the loss, the charge, W and the ridge."""

    def slip(W: Table, X: Table, y: Sequence[int], ridge: float) -> tuple[float, Table]:
        (loss, _), (whole, gradient) = objective(W, X, y, 0), objective(W, X, y, ridge)
        return value(loss, whole - loss, W, ridge), gradient

    return slip


def _with_gradient(of_loss: float, of_charge: float) -> Callable[..., Any]:
    """The right value, but a gradient whose two parts are multiplied by these."""

    def slip(W: Table, X: Table, y: Sequence[int], ridge: float) -> tuple[float, Table]:
        _, gradient = objective(W, X, y, ridge * of_charge / of_loss)
        return objective(W, X, y, ridge)[0], [[of_loss * g for g in row] for row in gradient]

    return slip


def _charging_intercepts(in_value: bool, in_gradient: bool) -> Callable[..., Any]:
    def slip(W: Table, X: Table, y: Sequence[int], ridge: float) -> tuple[float, Table]:
        (value, gradient), b = objective(W, X, y, ridge), [w[-1] for w in W]
        rows = [[*g[:-1], g[-1] + in_gradient * 2 * ridge * b_c] for g, b_c in zip(gradient, b)]
        return value + in_value * ridge * dot(b, b), rows

    return slip


def _averaged(W: Table, X: Table, y: Sequence[int], ridge: float) -> tuple[float, Table]:
    value, gradient = objective(W, X, y, ridge * len(X))
    return value / len(X), [[g / len(X) for g in row] for row in gradient]


def _averaged_value(W: Table, X: Table, *rest: Any) -> tuple[float, Table]:
    value, gradient = objective(W, X, *rest)
    return value / len(X), gradient


def _charging_each_document(W: Table, X: Table, y: Sequence[int], ridge: float) -> Any:
    return objective(W, X, y, ridge * len(X))


def _without_intercepts(W: Table, *rest: Any) -> tuple[float, Table]:
    return objective([[*w[:-1], 0] for w in W], *rest)


def _true_class_only(W: Table, X: Table, y: Sequence[int], ridge: float) -> tuple[float, Table]:
    own = [[x for x, label in zip(X, y) if label == c] for c in range(len(W))]
    gradient = [
        objective(W, rows, [c] * len(rows), ridge)[1][c] if rows else [0.0] * len(W[c])
        for c, rows in enumerate(own)
    ]
    return objective(W, X, y, ridge)[0], gradient


OBJECTIVE = Exercise(
    "objective",
    "Return the objective $f$, and its gradient. `W[c]` holds class $c$'s weights and, last, its "
    "intercept, on which the ridge makes no charge. The gradient has the shape of `W`. The scores "
    "will be small enough for `math.exp`.",
    """\
import math


def objective(W, X, y, ridge):
    # X is a list of rows, and y has a class's number for each. Return (value, gradient).
    raise NotImplementedError
""",
    objective,
    [
        ([[0, 0], [0, 0]], [[4], [1]], [1, 1], 1),
        ([[1, -2], [0, 0]], [[0], [1], [3], [4]], [1, 1, 0, 0], 0.1),
        ([[1, 0, 1], [0, 2, -1], [-1, 1, 0.5]], [[1, 0], [2, 1], [0, 3], [1, 1]], [0, 2, 1, 1], 3),
    ],
    {
        "the value is 0. It should add up the documents' losses, and the ridge's "
        "charge.": _with_value(lambda *_: 0),
        "the sign of the loss. It is minus ln p, and so positive.": _with_value(
            lambda loss, charge, *_: charge - loss
        ),
        "the loss needs the natural logarithm, math.log.": _with_value(
            lambda loss, charge, *_: loss / log(2) + charge
        ),
        "the value lacks the ridge's charge.": _with_value(lambda loss, *_: loss),
        "you average over the documents. The objective adds them up.": _averaged,
        "you average the losses. The objective adds them up.": _averaged_value,
        "only the true class gets an error in your code. Every class has one.": _true_class_only,
        "the errors' sign. An error is p, less 1 for the true class.": _with_gradient(-1, 1),
        "the gradient points downhill. Return the slopes themselves.": _with_gradient(-1, -1),
        "the gradient lacks the ridge's part, 2 · ridge · w.": _with_gradient(1, 0),
        "the slope of ridge · w² is 2 · ridge · w, and the 2 is missing.": _with_gradient(1, 0.5),
        "you charge for the intercepts. The last of each row goes free.": _charging_intercepts(
            True, True
        ),
        "the value charges for the intercepts, which go free.": _charging_intercepts(True, False),
        "the ridge pulls on the intercepts in your gradient, and they go "
        "free.": _charging_intercepts(False, True),
        "the ridge is counted once for each document. Add it once, outside the "
        "loop.": _charging_each_document,
        "the scores lack their intercepts.": _without_intercepts,
    },
    "Copy each document with a 1 at its end, and the intercept is one more weight. To check a "
    "slope, nudge that weight and see how your value changes.",
    parts=("value", "gradient"),
)


def _w(X: Table, y: Vector, alphas: Vector) -> list[float]:
    return times(transposed(X), [alpha * y_i for alpha, y_i in zip(alphas, y)])


def _line(
    chosen: Callable[[Vector, float], list[int]],
    b: Callable[[float, float], float] = lambda y_i, wx: y_i - wx,
) -> Callable[..., Any]:
    """The right w, and the mean of the b's that are made from the chosen documents."""

    def line(X: Table, y: Vector, alphas: Vector, C: float) -> tuple[Vector, float]:
        w = _w(X, y, alphas)
        return w, fmean(b(y[i], dot(w, X[i])) for i in chosen(alphas, C))

    return line


def _on_the_edge(alphas: Vector, C: float) -> list[int]:
    return [i for i, alpha in enumerate(alphas) if 0 < alpha < C]


def _support(alphas: Vector, _: float) -> list[int]:
    return [i for i, alpha in enumerate(alphas) if alpha > 0]


def line_from_duals(X: Table, y: Vector, alphas: Vector, C: float) -> tuple[Vector, float]:
    w, i = _w(X, y, alphas), _on_the_edge(alphas, C)[0]
    return w, y[i] - dot(w, X[i])


def _unsigned(X: Table, y: Vector, alphas: Vector, C: float) -> tuple[Vector, float]:
    w, i = times(transposed(X), alphas), _on_the_edge(alphas, C)[0]
    return w, y[i] - dot(w, X[i])


def _without_the_capped(X: Table, y: Vector, alphas: Vector, C: float) -> tuple[Vector, float]:
    return line_from_duals(X, y, add_scaled(alphas, -C, [alpha == C for alpha in alphas]), C)


AT_C = "a document with α = C may fall short of its edge. Take b from one with 0 < α < C."

LINE_FROM_DUALS = Exercise(
    "line_from_duals",
    r"You are given the best $α$'s. Return $w$ and $b$. For $b$, find a document that must be "
    r"exactly on its edge of the strip; there will be one. What is $w \cdot x + b$ there?",
    """\
def line_from_duals(X, y, alphas, C):
    # X is a list of rows, each with a y of 1 or -1, and an alpha. Return (w, b).
    raise NotImplementedError
""",
    line_from_duals,
    [
        ([[2], [4]], [-1, 1], [0.5, 0.5], 10),
        ([[6, 2], [2, 3], [4, 1], [0, 2]], [1, -1, 1, -1], [0, 0.25, 0.25, 0], 1),
        (
            [[4, 1], [1, 4], [5, 0], [3, 2], [4, 2]],
            [1, 1, -1, 1, -1],
            [0.5, 0, 0.375, 0.375, 0.5],
            0.5,
        ),
        ([[0, 0, 3], [2, 0, 1], [1, 1, 1]], [-1, 1, 1], [1 / 3, 0, 1 / 3], 2),
    ],
    {
        "w lacks the y's. A document with y = -1 pulls the other way.": _unsigned,
        "w leaves out the documents with α = C. They pull hardest of all.": _without_the_capped,
        "the sign of b. From w·x + b = y comes b = y - w·x.": _line(
            _on_the_edge, lambda y_i, wx: wx - y_i
        ),
        "you take w·x + b to be 1. On the edge it is y, which may be -1.": _line(
            lambda *case: _on_the_edge(*case)[:1], lambda _, wx: 1 - wx
        ),
        "you take w·x + b to be 0, as on the border. On the edge it is y.": _line(
            lambda *case: _on_the_edge(*case)[:1], lambda _, wx: -wx
        ),
        "a document with α = 0 may lie beyond its edge. Take b from one with 0 < α < C.": _line(
            lambda alphas, C: [next(i for i, alpha in enumerate(alphas) if alpha < C)]
        ),
        AT_C: _line(lambda *case: _support(*case)[:1]),
        f"you take the last support vector, but {AT_C}": _line(lambda *case: _support(*case)[-1:]),
        f"you average over all the support vectors, but {AT_C}": _line(_support),
        f"you take the largest α, but {AT_C}": _line(lambda alphas, _: [argmax(alphas)]),
    },
    "Build w first. A margin of 1 means y (w·x + b) = 1, and y is its own inverse.",
    parts=("w", "b"),
)
