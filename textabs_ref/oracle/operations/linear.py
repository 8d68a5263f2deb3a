"""logistic and svm. An answer is judged by its objective, against a bound from the dual problem.

A working solver is run, but only to find a point of each problem. The code here makes the dual
one feasible, and scores both by `literal`'s objectives. No dual value exceeds any primal one, so
the optimum lies between the two, whatever the solver did; if they are far apart there is no
verdict. Both are taken with X moved near the origin, which changes only the intercepts.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ...classifiers.logistic import Settings, solve_softmax
from ...classifiers.smo import solve_svm
from ...literal import logistic, svm
from ...literal.vectors import (
    Table,
    Vector,
    add_scaled,
    dot,
    entropy,
    last,
    norm,
    ratio,
    transposed,
)
from ...numerics.matrix import Matrix
from ...numerics.row import Row
from ..draws import LONGEST, MAGNITUDES, Draws, crossed, scaled, single, stretched, tiled
from ..fields import DOCUMENTS, Field, Values
from ..operation import Cases, Operation, converted, demand
from ..tolerance import Tolerance, exact, insist

MAX_STEPS = 200_000  # of the literal SMO, which rounding can keep from ending


def problems(draws: Draws, classes: int) -> Cases:
    """X, y, and a `strength` for the penalty."""

    def case(documents: int, terms: int, strength: float, classes: int = classes) -> Values:
        y = draws.labels(documents, classes)
        X = scaled(draws.documents(y, terms), 0.25)
        return {"X": X, "y": y, "strength": strength}

    def changed(values: Values, change: Callable[[list[float]], list[float]]) -> Values:
        return values | {"X": list(map(change, values["X"]))}

    yield "overlapping classes", changed(case(24, 4, 0.5), lambda row: [x + 1 for x in row])
    yield "two classes", case(16, 3, 0.25, classes=2)
    yield "points far from the origin", changed(case(16, 3, 1), lambda row: [x + 8 for x in row])
    X = [[0, 1], [1, 0], [3, 3], [4, 2]]
    yield "separable points", {"X": X, "y": [0, 0, 1, 1], "strength": 2**-6}
    X = [[1], [1], [0], [3], [1]]
    yield "one point with both labels", {"X": X, "y": [0, 1, 0, 1, 1], "strength": 1}
    yield "only empty documents", {"X": [[0, 0]] * 4, "y": [0, 1, 1, 1], "strength": 1}
    yield "constant and repeated terms", changed(case(14, 2, 1), lambda row: [*row, 0, 2, row[0]])
    yield "a strong penalty", case(20, 4, 16)
    X = [[-1], [0], [1], [2], [1024]]
    yield "a point far from the rest", {"X": X, "y": [0, 0, 1, 1, 1], "strength": 0.25}
    yield from tiled(partial(case, strength=2), documents=6, terms=3)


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


def extreme_problems(draws: Draws) -> Cases:
    """Like `problems`: one with a rare class, and then an ordinary one in other units.

    There each point has a mirror image in the other class, so that the intercept is 0. The strength
    goes as the square of X.
    """
    X, y = large_problem(draws, 599, 5, 2)
    kept = [i for i, c in enumerate(y) if c == 0 or i % 16 == 0]
    yield "a rare class", {"X": [X[i] for i in kept], "y": [y[i] for i in kept], "strength": 1}
    X, y = large_problem(draws, 12, 4, 2)
    X, y = [*X, *scaled(X, -1)], [*y, *(1 - c for c in y)]
    for size, strength in MAGNITUDES.items():
        problem = {"X": scaled(X, math.sqrt(strength)), "y": y, "strength": strength}
        yield f"{size} values and a {size} penalty", problem


def near_optimum(
    tolerance: Tolerance, got: float, lower: float, upper: float, noise: float, rule: str
) -> None:
    """The optimum lies between `lower` and `upper`. Their gap must leave no verdict in doubt."""
    allowance = tolerance.solver * upper + noise
    demand(
        upper - lower <= allowance / 2 < math.inf,
        f"the optimum is known only to lie between {lower:.10g} and {upper:.10g}, which is too "
        "loose to judge by: scale X, or penalise the weights more",
    )
    found = f"the objective is {got:.10g}, and the optimum {upper:.10g}"
    tolerance.require(got - lower, allowance, rule, "the objective", found)


def _stationary(pulls: Sequence[Vector], pushes: Sequence[Vector]) -> None:
    """Whether a loss's gradient and a penalty's cancel. This only ever names a convention."""
    left = norm([norm(add_scaled(a, 1, b)) for a, b in zip(pulls, pushes)])
    insist(left <= 0.02 * norm(list(map(norm, pushes))) + 1e-6)


def with_ridge(problems: Cases) -> Cases:
    for about, case in problems:
        yield about, {"X": case["X"], "y": case["y"], "ridge": case["strength"]}


def large_logistics(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int = 3) -> Values:
        X, y = large_problem(
            draws, documents, terms, 2 if LONGEST in (documents, terms) else classes
        )
        return {"X": X, "y": y, "ridge": draws.reals(1, 0.5, 2)[0]}

    yield from stretched(case, documents=(8, LONGEST), terms=(3, LONGEST))
    yield "a weak penalty", case(99, 5) | {"ridge": 2**-10}
    yield from with_ridge(extreme_problems(draws))
    near = case(16, 6)
    moved = [single(x + 16 for x in row) for row in near["X"]]
    yield "classes told apart by low bits", near | {"X": moved, "ridge": 2**-5}
    far = case(40, 3, 2)
    far = {"X": [*far["X"], [-2048, 0, 0], [2048, 0, 0]], "y": [*far["y"], 0, 1], "ridge": 1}
    yield "scores in the thousands", far
    yield "6 classes and 100 terms", case(599, 100, 6)
    yield "90 classes", case(299, 9, 90)
    yield "259 classes", case(299, 3, 259)
    yield from crossed(partial(case, classes=2), [(1_099, 545)])


def _loss(
    X: Matrix, y: list[int], W: Sequence[Vector], b: Vector
) -> tuple[float, list[list[float]]]:
    """-ln p(D|h), and for each class its slope along each document's score."""
    scores = transposed([[s + b_c for s in X.dot(w)] for w, b_c in zip(W, b)])
    loss = -sum(logistic.log_softmax(s)[c] for s, c in zip(scores, y))
    return loss, transposed(list(map(logistic.errors, scores, y)))


def softmax_bound(X: Matrix, y: list[int], ridge: float, slopes: Sequence[Vector]) -> float:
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


def judge_logistic(
    tolerance: Tolerance, answer: Values, X: Matrix, y: list[int], ridge: float
) -> None:
    W, b = answer["weights"], answer["intercepts"]
    exact(len(W), max(y) + 1, "every class has its own w and b", "the length of weights")
    X, offset = X.near_origin()
    b = [b_c + offset.dot(w) for w, b_c in zip(W, b)]
    got = _loss(X, y, W, b)[0] + ridge * sum(dot(w, w) for w in W)
    fit = solve_softmax(X, y, Settings(ridge, False, False, tolerance=1e-9, max_iterations=5000))
    loss, slopes = _loss(X, y, fit.weights, fit.intercepts)
    upper = loss + ridge * sum(dot(w, w) for w in fit.weights)
    rule = "logistic regression minimises Σ -ln p(yᵢ | xᵢ) + ridge · Σ w², with free intercepts"
    lower = softmax_bound(X, y, ridge, slopes)
    # Far from the origin an intercept is large, and rounding it costs the square of the error.
    blur = tolerance.rounding(1, max(abs(offset.dot(w)) for w in fit.weights))
    noise = tolerance.rounding(len(X)) + len(X) * blur * blur
    near_optimum(tolerance, got, lower, upper, noise, rule)


def logistic_reference(X: Table, y: list[int], ridge: float) -> Values:
    lines = logistic.by_class(logistic.fit(X, y, ridge), len(X[0]))
    return {"weights": [w for w, _ in lines], "intercepts": [b for _, b in lines]}


def _other_softmax(
    _: Tolerance,
    answer: Values,
    X: Matrix,
    y: list[int],
    ridge: float,
    factor: Callable[[list[int]], float] = lambda y: 1.0,
    on_bias: float = 0.0,
    standardised: bool = False,
    reference_class: bool = False,
) -> None:
    W, b = answer["weights"], answer["intercepts"]
    insist(len(W) == max(y) + 1)
    slopes = _loss(X, y, W, b)[1]
    if reference_class:
        slopes.pop()
    units = [*(X.column_deviations() if standardised else [1.0] * X.width), on_bias]
    pushes = [
        [2 * ridge * factor(y) * u * u * x for u, x in zip(units, [*w, b_c])]
        for w, b_c in zip(W, b)
    ]
    _stationary([[*X.T.dot(slope), sum(slope)] for slope in slopes], pushes)


def admit_logistic(X: Matrix, y: list[int], ridge: float) -> None:
    demand(len(set(y)) == max(y) + 1 > 1, "y must hold each of the classes 0, 1, ...: two or more")
    demand(ridge > 0, "ridge must be above 0")


LOGISTIC = Operation(
    "logistic",
    "multinomial logistic regression with a ridge (Caragea et al.)",
    """
    Minimise Σ -ln p(yᵢ | xᵢ) + ridge · Σ w², where p(c | x) = softmax(w_c·x + b_c). The intercepts
    are not penalised. Every class has weights, even if there are two: a sigmoid's w, fitted with
    half the ridge, becomes -w / 2 and w / 2.

    Accepted when the objective is within tolerance of a certified lower bound on the optimum.
    """,
    inputs={
        "X": DOCUMENTS,
        "y": Field("count", ("documents",), "each document's class; all of 0, 1, ... occur"),
        "ridge": Field("number", (), "above 0"),
    },
    outputs={
        "weights": Field("number", ("classes", "terms"), "w for each class"),
        "intercepts": Field("number", ("classes",), "b for each class"),
    },
    sizes="70,000 documents or terms, 300 classes, scores in the thousands, and a ridge of 2^±30",
    cases=lambda draws: with_ridge(problems(draws, classes=3)),
    large=large_logistics,
    judge=judge_logistic,
    reference=logistic_reference,
    conventions={
        "half the ridge: ½ ridge · Σ w², as in scikit-learn with C = 1 / ridge": partial(
            _other_softmax, factor=lambda y: 0.5 if max(y) > 1 else 1.0
        ),
        "one sigmoid for two classes, which doubles the ridge, as in scikit-learn": partial(
            _other_softmax, factor=lambda y: 1.0 if max(y) > 1 else 2.0
        ),
        "the mean loss, not the sum": partial(_other_softmax, factor=len),
        "penalised bias": partial(_other_softmax, on_bias=1.0),
        "the last class fixed at 0": partial(_other_softmax, reference_class=True),
        "standardised attributes and the last class fixed at 0, as in WEKA": partial(
            _other_softmax, standardised=True, reference_class=True
        ),
    },
    admit=admit_logistic,
)


def with_c(problems: Cases) -> Cases:
    for about, case in problems:
        signs = [2 * c - 1 for c in case["y"]]
        yield about, {"X": case["X"], "y": signs, "C": 1 / case["strength"]}


def large_svms(draws: Draws) -> Cases:
    def case(documents: int, terms: int) -> Values:
        """The classes of the tallest barely overlap, lest it have too many support vectors."""
        X, y = large_problem(draws, documents, terms, 2, gap=2 if documents == LONGEST else 1)
        return {"X": X, "y": [2 * c - 1 for c in y], "C": draws.reals(1, 0.5, 2)[0]}

    yield from stretched(case, documents=(8, LONGEST), terms=(4, LONGEST))
    yield "a large C", case(99, 5) | {"C": 64}
    yield "a small C", case(1_099, 9) | {"C": 2**-10}
    yield from with_c(extreme_problems(draws))
    yield from crossed(case)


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


def judge_svm(tolerance: Tolerance, answer: Values, X: Matrix, y: Vector, C: float) -> None:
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


def svm_reference(X: Table, y: Vector, C: float) -> Values:
    w, b, _ = last(islice(svm.smo(X, y, C, tolerance=1e-9), MAX_STEPS))
    return {"weights": w, "bias": b}


def _with_ones(X: Matrix, sign: float = 1.0) -> list[Row]:
    return [Row([*r.columns, X.width], [sign * x for x in (*r.values, 1)]) for r in X]


def _penalised_bias(tolerance: Tolerance, answer: Values, X: Matrix, y: Vector, C: float) -> None:
    """The bias becomes a weight. With each point's mirror image added, a free bias is 0."""
    mirrored = Matrix(_with_ones(X) + _with_ones(X, -1), X.width + 1)
    inner = {"weights": [*answer["weights"], answer["bias"]], "bias": 0.0}
    judge_svm(tolerance, inner, mirrored, [*y, *(-s for s in y)], C / 2)


def _squared_hinge(
    on_bias: float, _: Tolerance, answer: Values, X: Matrix, y: Vector, C: float
) -> None:
    w, b = answer["weights"], answer["bias"]
    slopes = [-2 * C * sign * max(0, 1 - sign * (s + b)) for sign, s in zip(y, X.dot(w))]
    _stationary([[*X.T.dot(slopes), sum(slopes)]], [[*w, on_bias * b]])


def _range_scaled(tolerance: Tolerance, answer: Values, X: Matrix, **inputs: Any) -> None:
    weights = [w * spread for w, spread in zip(answer["weights"], X.column_ranges())]
    X = X.scale_columns([ratio(1, spread) for spread in X.column_ranges()])
    judge_svm(tolerance, answer | {"weights": weights}, X, **inputs)


def _svmlight_c(X: Matrix, C: float) -> float:
    length = sum(norm(row.values) for row in X) / len(X) or 1.0
    return 1 / length / length


def _other_c(other: Callable[[Matrix, float], float]) -> Callable[..., None]:
    return lambda t, answer, X, y, C: judge_svm(t, answer, X, y, other(X, C))


def admit_svm(X: Matrix, y: list[int], C: float) -> None:
    demand(set(y) == {-1, 1}, "y must hold both -1 and 1, and nothing else")
    demand(C > 0, "C must be above 0")


SVM = Operation(
    "svm",
    "the binary linear support vector machine (both papers)",
    """
    Minimise ½ ‖w‖² + C Σ max(0, 1 - yᵢ (w·xᵢ + b)). The bias is not penalised, and X is not scaled.

    Accepted when the objective is within tolerance of a certified lower bound on the optimum. So
    where several biases are best, any will do.
    """,
    inputs={
        "X": DOCUMENTS,
        "y": Field("integer", ("documents",), "-1 or 1; both occur"),
        "C": Field("number", (), "above 0"),
    },
    outputs={"weights": Field("number", ("terms",), "w"), "bias": Field("number", (), "b")},
    sizes="70,000 documents or terms, and a C of 2^±30",
    cases=lambda draws: with_c(problems(draws, classes=2)),
    large=large_svms,
    judge=judge_svm,
    reference=svm_reference,
    conventions={
        "squared hinge and penalised bias, as in LIBLINEAR and LinearSVC": partial(
            _squared_hinge, 1
        ),
        "squared hinge": partial(_squared_hinge, 0),
        "penalised bias": _penalised_bias,
        "attributes scaled by their range, as in WEKA's SMO": _range_scaled,
        "the mean loss, not the sum": _other_c(lambda X, C: C / len(X)),
        "C taken from the data, as in SVMlight": _other_c(_svmlight_c),
        "w·x - b, as in libsvm's rho and in WEKA": converted(judge_svm, bias=lambda b: -b),
    },
    admit=admit_svm,
)
