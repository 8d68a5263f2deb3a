"""svm: the objective, against a bound from the dual problem, as `linear` explains."""

import math
from functools import partial
from itertools import islice

from ...classifiers.smo import solve_svm
from ...literal import svm
from ...literal.vectors import Table, Vector, dot, last, ratio
from ...numerics.matrix import Matrix
from ...numerics.row import Row
from ..draws import LONGEST, Cases, Draws, Values
from ..fields import DOCUMENTS, Field, demand
from ..tolerance import Tolerance, converted
from .linear import extreme_problems, large_problem, near_optimum, problems, stationary

SUMMARY = "the binary linear support vector machine (both papers)"
CONTRACT = """
Minimise ½ ‖w‖² + C Σ max(0, 1 - yᵢ (w·xᵢ + b)). The bias is not penalised, and X is not scaled.

Accepted when the objective is within tolerance of a certified lower bound on the optimum. So
where several biases are best, any will do.
"""
INPUTS = {
    "X": DOCUMENTS,
    "y": Field("integer", ("documents",), "-1 or 1; both occur"),
    "C": Field("number", (), "above 0"),
}
OUTPUTS = {"weights": Field("number", ("terms",), "w"), "bias": Field("number", (), "b")}
SIZES = "70,000 documents or terms, and a C of 2^±30"

MAX_STEPS = 200_000  # of the literal SMO, which rounding can keep from ending


def _posed(X: Table, y: list[int], strength: float) -> Values:
    return {"X": X, "y": [2 * c - 1 for c in y], "C": 1 / strength}


cases = partial(problems, pose=_posed, classes=2)


def large(draws: Draws) -> Cases:
    def case(documents: int, terms: int) -> Values:
        """The classes of the tallest barely overlap, lest it have too many support vectors."""
        X, y = large_problem(draws, documents, terms, 2, gap=2 if documents == LONGEST else 1)
        return {"X": X, "y": [2 * c - 1 for c in y], "C": draws.reals(1, 0.5, 2)[0]}

    yield from draws.stretched(case, documents=8, terms=4)
    yield "a large C", case(99, 5) | {"C": 64}
    yield "a small C", case(1_099, 9) | {"C": 2**-10}
    yield from extreme_problems(draws, _posed)
    yield from draws.crossed(case)


def admit(X: Matrix, y: list[int], C: float) -> None:
    demand(set(y) == {-1, 1}, "y must hold both -1 and 1, and nothing else")
    demand(C > 0, "C must be above 0")


def hinge_objective(X: Matrix, y: Vector, C: float, w: Vector, b: float) -> float:
    """P. A margin within δ = 10⁻¹² of 1 counts as 1, lest a large C magnify its rounding.

    Stretching w and b by 1 / (1 - δ) would make it so, and add only about 2δ P.
    """
    margins = [sign * (s + b) for sign, s in zip(y, X.dot(w))]
    return svm.primal(w, [1.0 if margin > 1 - 1e-12 else margin for margin in margins], C)


def hinge_bound(X: Matrix, y: Vector, C: float, alpha: Vector) -> float:
    """D, once α is within [0, C] and the heavier class's share is shrunk so that Σ αᵢ yᵢ = 0."""
    alpha = [min(C, max(0.0, a)) for a in alpha]
    totals = {c: math.fsum(a for a, sign in zip(alpha, y) if sign == c) for c in (-1.0, 1.0)}
    alpha = [a * ratio(min(totals.values()), totals[sign]) for a, sign in zip(alpha, y)]
    return svm.dual(X.T.dot([a * sign for a, sign in zip(alpha, y)]), alpha)


def judge(tolerance: Tolerance, answer: Values, X: Matrix, y: Vector, C: float) -> None:
    X, offset = X.near_origin()
    w, b = answer["weights"], answer["bias"] + offset.dot(answer["weights"])
    got = hinge_objective(X, y, C, w, b)
    machine = solve_svm(X, y, C, tolerance.solver / 10, max_sweeps=100_000)
    upper = hinge_objective(X, y, C, machine.weights, machine.bias)
    lower = hinge_bound(X, y, C, [sign * machine.duals.get(i, 0.0) for i, sign in enumerate(y)])
    # The objective has a corner at each point on the margin, so rounding w and b costs at once.
    # That excuses some hinge loss, but never a longer w, which is all there is to a hard margin.
    on_margin = sum(abs(x) < C for x in machine.duals.values())
    bias = machine.bias - offset.dot(machine.weights)
    noise = min(tolerance.rounding(1, C * on_margin * (1 + abs(bias))), got - dot(w, w) / 2)
    rule = "the SVM minimises ½ ‖w‖² + C Σ max(0, 1 - yᵢ (w·xᵢ + b)), with a free bias"
    near_optimum(tolerance, got, lower, upper, noise, rule)


def reference(X: Table, y: Vector, C: float) -> Values:
    w, b, _ = last(islice(svm.smo(X, y, C, tolerance=1e-9), MAX_STEPS))
    return {"weights": w, "bias": b}


def _penalised_bias(tolerance: Tolerance, answer: Values, X: Matrix, y: Vector, C: float) -> None:
    """The bias becomes a weight. With each point's mirror image added, a free bias is 0."""
    rows = (Row([*r.columns, X.width], [s * x for x in (*r.values, 1)]) for s in (1, -1) for r in X)
    inner = {"weights": [*answer["weights"], answer["bias"]], "bias": 0.0}
    judge(tolerance, inner, Matrix(rows, X.width + 1), [*y, *(-s for s in y)], C / 2)


def _squared_hinge(
    _: Tolerance, answer: Values, X: Matrix, y: Vector, C: float, on_bias: float = 1.0
) -> None:
    w, b = answer["weights"], answer["bias"]
    slopes = [-2 * C * sign * max(0, 1 - sign * (s + b)) for sign, s in zip(y, X.dot(w))]
    stationary([[*X.T.dot(slopes), sum(slopes)]], [[*w, on_bias * b]])


def _range_scaled(tolerance: Tolerance, answer: Values, X: Matrix, y: Vector, C: float) -> None:
    weights = [w * spread for w, spread in zip(answer["weights"], X.column_ranges())]
    X = X.scale_columns([ratio(1, spread) for spread in X.column_ranges()])
    judge(tolerance, answer | {"weights": weights}, X, y, C)


def _mean_loss(tolerance: Tolerance, answer: Values, X: Matrix, y: Vector, C: float) -> None:
    judge(tolerance, answer, X, y, C / len(X))


def _svmlight_c(tolerance: Tolerance, answer: Values, X: Matrix, y: Vector, C: float) -> None:
    length = sum(row.length for row in X) / len(X) or 1.0
    judge(tolerance, answer, X, y, 1 / length / length)


CONVENTIONS = {
    "squared hinge and penalised bias, as in LIBLINEAR and LinearSVC": _squared_hinge,
    "squared hinge": partial(_squared_hinge, on_bias=0.0),
    "penalised bias": _penalised_bias,
    "attributes scaled by their range, as in WEKA's SMO": _range_scaled,
    "the mean loss, not the sum": _mean_loss,
    "C taken from the data, as in SVMlight": _svmlight_c,
    "w·x - b, as in libsvm's rho and in WEKA": converted(judge, bias=lambda b: -b),
}
