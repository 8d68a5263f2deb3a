"""logistic: the objective, against a bound from the dual problem, as `linear` explains."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...classifiers.logistic import Settings, solve_softmax
from ...literal import logistic
from ...literal.vectors import Table, Vector, add_scaled, dot, entropy, norm, transposed
from ...numerics.matrix import Matrix
from ..draws import LONGEST, Cases, Draws, Values, changed
from ..fields import DOCUMENTS, Field, demand
from ..tolerance import Tolerance, exact, insist
from .linear import extreme_problems, large_problem, moved, near_optimum, problems, stationary

SUMMARY = "multinomial logistic regression with a ridge (Caragea et al.)"
CONTRACT = """
Minimise Σ -ln p(yᵢ | xᵢ) + ridge · Σ w², where p(c | x) = softmax(w_c·x + b_c). The intercepts
are not penalised. Every class has weights, even if there are two: a sigmoid's w, fitted with
half the ridge, becomes -w / 2 and w / 2.

Accepted when the objective is within tolerance of a certified lower bound on the optimum.
"""
INPUTS = {
    "X": DOCUMENTS,
    "y": Field("count", ("documents",), "each document's class; all of 0, 1, ... occur"),
    "ridge": Field("number", (), "above 0"),
}
OUTPUTS = {
    "weights": Field("number", ("classes", "terms"), "w for each class"),
    "intercepts": Field("number", ("classes",), "b for each class"),
}
SIZES = "70,000 documents or terms, 300 classes, scores in the thousands, and a ridge of 2^±30"


def _posed(X: Table, y: list[int], strength: float) -> Values:
    return {"X": X, "y": y, "ridge": strength}


cases = partial(problems, pose=_posed, classes=3)


def large(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int = 3) -> Values:
        classes = 2 if LONGEST in (documents, terms) else classes
        return _posed(*large_problem(draws, documents, terms, classes), draws.reals(1, 0.5, 2)[0])

    yield from draws.stretched(case, documents=8, terms=3)
    yield "a weak penalty", case(99, 5) | {"ridge": 2**-10}
    yield from extreme_problems(draws, _posed)
    near = changed(case(16, 6), X=lambda X: moved(X, 16))
    yield "classes told apart by low bits", near | {"ridge": 2**-5}
    X, y, _ = case(40, 3, 2).values()
    yield "scores in the thousands", _posed([*X, [-2048, 0, 0], [2048, 0, 0]], [*y, 0, 1], 1)
    yield "6 classes and 100 terms", case(599, 100, 6)
    yield "90 classes", case(299, 9, 90)
    yield "259 classes", case(299, 3, 259)
    yield from draws.crossed(partial(case, classes=2), [(1_099, 545)])


def admit(X: Matrix, y: list[int], ridge: float) -> None:
    demand(len(set(y)) == max(y) + 1 > 1, "y must hold each of the classes 0, 1, ...: two or more")
    demand(ridge > 0, "ridge must be above 0")


def _loss(X: Matrix, y: list[int], W: Table, b: Vector) -> tuple[float, list[list[float]]]:
    """-ln p(D|h), and for each class its slope along each document's score."""
    scores = transposed([[s + b_c for s in X.dot(w)] for w, b_c in zip(W, b)])
    loss = -sum(logistic.log_softmax(s)[c] for s, c in zip(scores, y))
    return loss, transposed(list(map(logistic.errors, scores, y)))


def softmax_bound(X: Matrix, y: list[int], ridge: float, slopes: Table) -> float:
    """Σ H(qᵢ) - ‖Xᵀ(Q - Y)‖² / (4 ridge), for probabilities Q whose columns add up as Y's do.

    The fitted probabilities nearly do. A small share δ of each is spread anew so that they do.
    """
    Y = [[float(label == c) for label in y] for c in range(len(slopes))]
    P = [add_scaled(marks, 1, slope) for marks, slope in zip(Y, slopes)]
    delta = max(0.0, *(1 - sum(marks) / math.fsum(p) for marks, p in zip(Y, P) if any(p)))
    lacks = [max(0.0, sum(marks) - (1 - delta) * math.fsum(p)) for marks, p in zip(Y, P)]
    Q = [[(1 - delta) * x + lack / len(y) for x in p] for p, lack in zip(P, lacks)]
    pull = norm([norm(X.T.dot(add_scaled(q, -1, marks))) for q, marks in zip(Q, Y)])
    return math.fsum(map(entropy, zip(*Q))) - pull * pull / (4 * ridge)


def _bracket(X: Matrix, y: list[int], ridge: float, W: Table, b: Vector) -> tuple[float, float]:
    """The optimum lies between the dual bound from any point, and the objective at that point."""
    loss, slopes = _loss(X, y, W, b)
    return softmax_bound(X, y, ridge, slopes), loss + ridge * sum(dot(w, w) for w in W)


def judge(tolerance: Tolerance, answer: Values, X: Matrix, y: list[int], ridge: float) -> None:
    """The answer's own bound, or a rough solver's, may pass it. Only the tightest may fail it."""
    W, b = answer["weights"], answer["intercepts"]
    exact(len(W), max(y) + 1, "every class has its own w and b", "the length of weights")
    X, offset = X.near_origin()
    lower, upper = _bracket(X, y, ridge, W, [b_c + offset.dot(w) for w, b_c in zip(W, b)])
    got = upper
    for gradient_left in (1e-5, 1e-9):
        surely_allowed = tolerance.solver * lower
        if got - lower <= surely_allowed and upper - lower <= surely_allowed / 100:
            break  # it passes, and the share of its allowance that it uses is known to 1%
        W, b, _ = solve_softmax(X, y, Settings(ridge, False, False, gradient_left, 5000))
        lower, upper = _bracket(X, y, ridge, W, b)
    rule = "logistic regression minimises Σ -ln p(yᵢ | xᵢ) + ridge · Σ w², with free intercepts"
    # Far from the origin an intercept is large, and rounding it costs the square of the error.
    blur = tolerance.rounding(1, max(abs(offset.dot(w)) for w in W))
    noise = tolerance.rounding(len(X)) + len(X) * blur * blur
    near_optimum(tolerance, got, lower, upper, noise, rule)


def reference(X: Table, y: list[int], ridge: float) -> Values:
    lines = logistic.by_class(logistic.fit(X, y, ridge), len(X[0]))
    return {"weights": [w for w, _ in lines], "intercepts": [b for _, b in lines]}


class _Other(NamedTuple):
    """The judge of an objective with another penalty."""

    factor: Callable[[list[int]], float] = lambda y: 1.0  # of the ridge
    on_bias: float = 0.0
    standardised: bool = False
    reference_class: bool = False

    def __call__(self, _: Tolerance, answer: Values, X: Matrix, y: list[int], ridge: float) -> None:
        W, b = answer["weights"], answer["intercepts"]
        insist(len(W) == max(y) + 1)
        slopes, push = _loss(X, y, W, b)[1], 2 * ridge * self.factor(y)
        if self.reference_class:
            slopes.pop()
        units = [*(X.column_deviations() if self.standardised else [1.0] * X.width), self.on_bias]
        pushes = [[push * u * u * x for u, x in zip(units, [*w, b_c])] for w, b_c in zip(W, b)]
        stationary([[*X.T.dot(slope), sum(slope)] for slope in slopes], pushes)


CONVENTIONS = {
    "half the ridge: ½ ridge · Σ w², as in scikit-learn with alpha = ridge": _Other(
        factor=lambda y: 0.5 if max(y) > 1 else 1.0
    ),
    "one sigmoid for two classes, which doubles the ridge, as in scikit-learn": _Other(
        factor=lambda y: 1.0 if max(y) > 1 else 2.0
    ),
    "the mean loss, not the sum": _Other(factor=len),
    "penalised bias": _Other(on_bias=1.0),
    "the last class fixed at 0": _Other(reference_class=True),
    "standardised attributes and the last class fixed at 0, as in WEKA": _Other(
        standardised=True, reference_class=True
    ),
}
