"""svd and pls. Their vectors flip and rotate, so each is judged by what defines it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from ...features.nipals import USED_UP, CrossProduct, times
from ...features.pls import unit_variance
from ...numerics.lanczos import top_eigenpairs
from ...numerics.matrix import Matrix, as_matrix
from ...numerics.svd import literal_svd, sparse_svd
from ...numerics.vectors import Vector, add_scaled, dot, norm, orthogonalised, unit
from ..draws import BLOCK_SIZES, Draws, scaled
from ..fields import Field, Values
from ..operation import Cases, Operation, demand
from ..tolerance import Fault, Tolerance, exact

DOCUMENTS = Field("matrix", ("documents", "terms"), "a row for each document")
K = Field("size", (), "how many components")


def _blocks(*tables: list[list[int]]) -> list[list[int]]:
    """A block-diagonal table, which has the singular values of all its blocks."""
    width, start, rows = sum(len(table[0]) for table in tables), 0, []
    for table in tables:
        rows += [[0] * start + row + [0] * (width - start - len(row)) for row in table]
        start += len(table[0])
    return rows


def _low_rank(draws: Draws, rows: int, columns: int, rank: int) -> list[list[int]]:
    left, right = draws.table(rows, rank, -3, 3), draws.table(columns, rank, -3, 3)
    return [[sum(x * y for x, y in zip(a, b)) for b in right] for a in left]


def svd_cases(draws: Draws) -> Cases:
    yield "a tall table", {"X": draws.counts(9, 6), "k": 3}
    yield "a wide table", {"X": draws.table(4, 7, -5, 5), "k": 4}
    yield "one row", {"X": [[3, 0, -4]], "k": 1}
    yield "one column", {"X": [[1], [2], [2]], "k": 1}
    yield "an empty document and an unused term", {"X": [[1, 0, 2], [0, 0, 0], [3, 0, 1]], "k": 2}
    yield "a top vector whose entries cancel", {"X": [[3, -3], [1, 1], [-2, 2]], "k": 1}
    block = draws.table(4, 3, 1, 6)
    yield "every value twice", {"X": draws.shuffled(_blocks(block, block)), "k": 4}
    yield "a repeated value that k divides", {"X": _blocks(block, block, block), "k": 2}
    yield "close values", {"X": [[64, 64, 0], [63, -63, 0], [0, 0, 89]], "k": 2}
    yield (
        "values far apart",
        {"X": [[64, 64, 64], [64, 65, 64], [64, 64, 67], [63, 64, 64]], "k": 3},
    )
    yield "rank 2, and k = 4", {"X": _low_rank(draws, 7, 5, 2), "k": 4}
    yield "all zeros", {"X": [[0, 0], [0, 0]], "k": 1}
    for name, factor in (("tiny", 2.0**-24), ("huge", 2.0**20)):
        yield f"{name} entries", {"X": scaled(draws.table(6, 4, -5, 5), factor), "k": 2}
    for size in BLOCK_SIZES:
        yield f"{size} documents", {"X": draws.counts(size, 5), "k": 3}
        yield f"{size} terms", {"X": draws.counts(5, size), "k": 3}
    yield "33 components of 65 by 64", {"X": draws.counts(65, 64), "k": 33}


def singular_values(X: Matrix, k: int) -> list[float]:
    """The k largest, zeros included: by Jacobi if X is thin, and otherwise by Lanczos."""
    thin = X if X.width <= len(X) else X.T
    pairs = literal_svd(thin.tolist()) if thin.width <= 16 else sparse_svd(X, k, Random(0))
    return ([pair.value for pair in pairs] + [0.0] * k)[:k]


def judge_svd(tolerance: Tolerance, answer: Values, X: Matrix, k: int) -> None:
    values, vectors, right = answer["values"], answer["vectors"], singular_values(X, k)
    if len(values) > k:
        exact(len(values), k, "there are at most k components", "the length of values")
    slack = math.sqrt(tolerance.epsilon)
    noise = tolerance.rounding(max(X.shape), right[0] ** 2)  # in XᵀX, which a solver may form
    for j, sigma in enumerate(right):
        allowance = slack * sigma + math.sqrt(sigma**2 + noise) - sigma
        rule = "LSI, X = U Σ Vᵀ: the values are the k largest, in descending order"
        if j >= len(values):
            tolerance.close(0.0, sigma, allowance, rule, f"values[{j}], which is left out")
            continue
        tolerance.close(values[j], sigma, allowance, rule, f"values[{j}]")
        v, step = vectors[j], f"vectors[{j}]"
        if values[j] == 0 and not any(v):
            continue
        for i, other in enumerate(vectors[: j + 1]):
            rule = "LSI, X = U Σ Vᵀ: VᵀV = I"
            tolerance.close(dot(other, v), i == j, slack, rule, f"vectors[{i}] · {step}")
        residual = norm(add_scaled(X.T.dot(X.dot(v)), -(sigma**2), v))
        rule, found = "LSI, X = U Σ Vᵀ: Xᵀ(X v) = σ² v", "the two sides differ"
        tolerance.require(residual, slack * sigma**2 + noise, rule, step, found)


def _centred(X: Matrix) -> Matrix:
    demand(len(X) * X.width <= 10**6, "X is too large to make dense")
    means = X.column_means()
    return as_matrix([add_scaled(row, -1, means) for row in X.tolist()])


def _revalued(change: Callable[[float], float]) -> Callable[..., None]:
    return lambda tolerance, answer, X, k: judge_svd(
        tolerance, answer | {"values": list(map(change, answer["values"]))}, X, k
    )


def _ascending(tolerance: Tolerance, answer: Values, X: Matrix, k: int) -> None:
    judge_svd(tolerance, {key: rows[::-1] for key, rows in answer.items()}, X, k)


def admit_svd(X: Matrix, k: int) -> None:
    demand(k <= min(X.shape), f"k must be at most {min(X.shape)}, the shorter side of X")
    _admit_scale("X", X)


def _admit_scale(name: str, X: Matrix) -> None:
    size = X.norm()
    demand(size == 0 or 1e-50 < size < 1e50, f"the norm of {name} must be from 1e-50 to 1e50")


SVD = Operation(
    "svd",
    "the truncated singular value decomposition of LSI (Zeng et al.)",
    """
    The k largest singular values of X, in descending order, with their right vectors. Nothing is
    centred. Values that are zero may be left out, or given with zeros for a vector.

    Accepted when the values are right, the vectors are orthonormal, and each satisfies
    Xᵀ(X v) = σ² v. So signs are free, and so is the basis where a value repeats.
    """,
    {"X": DOCUMENTS, "k": K},
    {
        "values": Field("number", ("components",), "σ, largest first"),
        "vectors": Field("number", ("components", "terms"), "the rows of Vᵀ"),
    },
    svd_cases,
    judge_svd,
    {
        "ascending order, as in SciPy's svds": _ascending,
        "eigenvalues of XᵀX, not their roots": _revalued(lambda x: math.sqrt(abs(x))),
        "centred columns, as in PCA": lambda t, answer, X, k: judge_svd(t, answer, _centred(X), k),
    },
    admit_svd,
)


def pls_cases(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int, k: int) -> Values:
        labels = draws.labels(documents, classes)
        Y = [
            [int(c == label or draws.integer(0, 4) == 0) for c in range(classes)]
            for label in labels
        ]
        return {"X": draws.documents(labels, terms), "Y": Y, "k": k}

    yield "label sets", case(16, 6, 3, 3)
    one = case(10, 5, 3, 3)
    yield "one column in Y", one | {"Y": [[i % 2] for i in range(10)]}
    yield "more components than classes", case(14, 7, 2, 4)
    yield (
        "a constant column in Y",
        {"X": [[1, 0], [0, 1], [1, 1]], "Y": [[0, 1], [0, 0], [0, 1]], "k": 1},
    )
    Y = [[1, 0], [0, 0], [0, 1], [0, 0]]
    cross = [[1, 0], [-1, 0], [0, 3], [0, -3]]
    yield "an answer that Y's first column lacks", {"X": cross, "Y": Y, "k": 1}
    Y = [[1, 0], [-1, 0], [0, 1], [0, -1]]
    yield "equal covariances", {"X": [[2, 0], [-2, 0], [0, 2], [0, -2]], "Y": Y, "k": 2}
    yield "close covariances", {"X": [[8, 8], [-8, -8], [7, -7], [-7, 7]], "Y": Y, "k": 1}
    empty = case(12, 5, 3, 2)
    yield (
        "an empty document and an unused term",
        empty | {"X": [[0] * 6] + [[*row, 0] for row in empty["X"][1:]]},
    )
    for name, factor in (("tiny", 2.0**-16), ("huge", 2.0**12)):
        plain = case(12, 5, 3, 2)
        yield f"{name} entries", plain | {"X": scaled(plain["X"], factor)}
    for size in BLOCK_SIZES:
        yield f"{size} documents", case(size, 6, 3, 3)
        yield f"{size} terms", case(10, size, 3, 3)
    yield "33 classes", case(65, 12, 33, 3)
    yield "twelve components", case(64, 32, 5, 12)
    yield "rank 2, and k = 4", case(9, 5, 3, 4) | {"X": _low_rank(draws, 9, 5, 2)}


def judge_pls(
    tolerance: Tolerance,
    answer: Values,
    X: Matrix,
    Y: Matrix,
    k: int,
    centre: bool = True,
    deflate: bool = True,
) -> None:
    """C is XᵀY, deflated on the scores of the candidate's own weights so far."""
    weights = answer["weights"]
    if len(weights) > k:
        exact(len(weights), k, "there are at most k components", "the length of weights")
    scores = [unit([float(centre)] * len(X))]
    C = CrossProduct((Y.T @ X).T, X.T.dot(scores[0]), Y.T.dot(scores[0]))
    noise = tolerance.rounding(1, X.norm() * Y.norm())  # in C
    for j, xi in enumerate(weights + [[]] * (len(weights) < k)):
        tops = top_eigenpairs(partial(times, C.gram), Y.width, 1, Random(0))
        best, step = max((norm(C.times(top.vector)) for top in tops), default=0.0), f"weights[{j}]"
        floor = USED_UP * X.norm() * Y.norm()
        if not any(xi):
            rule, found = "components go on while any covariance is left", "there is no weight"
            tolerance.require(best, noise + floor, rule, step, found)
            continue
        if best <= floor / 10:
            raise Fault(RANK_RULE, step, "there is a weight, but the deflated XᵀY is zero")
        allowance = tolerance.solver * best + noise
        tolerance.close(norm(xi), 1, tolerance.solver, "Zeng et al., Eq. 3: ‖ξ‖ = 1", step)
        pull = C.transposed_times(xi := unit(xi))
        rule = "Zeng et al., Eq. 3: ξ maximises the covariance tᵀu on the deflated X and Y"
        tolerance.close(norm(pull), best, allowance, rule, f"the covariance of {step}")
        # A maximum is flat, so this sees a small tilt that the covariance does not.
        residual = norm(add_scaled(C.times(unit(pull)), -norm(pull), xi))
        rule = "Zeng et al., Eq. 4: ξ ∝ Xᵀu and ω ∝ Yᵀt"
        tolerance.require(residual, allowance + noise, rule, step, "ξ is no fixed point")
        if deflate:
            scores.append(unit(orthogonalised(X.dot(xi), scores)))
            C.subtract(X.T.dot(scores[-1]), Y.T.dot(scores[-1]))
        else:
            C.subtract(xi, pull)


RANK_RULE = "components stop, or are zero, once no covariance is left"


def _past_the_rank(tolerance: Tolerance, answer: Values, X: Matrix, Y: Matrix, k: int) -> None:
    try:
        judge_pls(tolerance, answer, X, Y, k)
    except Fault as fault:
        if fault.rule != RANK_RULE:
            raise


def _rotations(tolerance: Tolerance, answer: Values, X: Matrix, Y: Matrix, k: int) -> None:
    """A rotation is its weight plus some of the earlier ones."""
    weights: list[Vector] = []
    for rotation in answer["weights"]:
        weights.append(orthogonalised(rotation, weights))
    judge_pls(tolerance, {"weights": weights}, X, Y, k)


def _rescaled(blocks: Sequence[str]) -> Callable[..., None]:
    return lambda tolerance, answer, X, Y, k: judge_pls(
        tolerance, answer, unit_variance(X) if "X" in blocks else X, unit_variance(Y), k
    )


def admit_pls(X: Matrix, Y: Matrix, k: int) -> None:
    _admit_scale("X", X)
    _admit_scale("Y", Y)


PLS = Operation(
    "pls",
    "partial least squares weights (Zeng et al., Eqs. 1-4)",
    """
    Centre the columns of X and Y, and scale neither (for the paper's results, the caller gives Y
    unit variance first). A weight ξ is the unit vector that maximises ξᵀ XᵀY ω over unit ω. Then
    deflate X and Y on t = X ξ, and repeat. Once no covariance is left, stop, or give zeros.

    Accepted when each weight reaches the largest covariance, and is a fixed point of NIPALS, on
    the data as deflated by your own earlier weights. So signs are free, and so are ties.
    """,
    {"X": DOCUMENTS, "Y": Field("matrix", ("documents", "classes"), "the targets"), "k": K},
    {"weights": Field("number", ("components", "terms"), "a row for each ξ")},
    pls_cases,
    judge_pls,
    {
        "weights past the rank, as in scikit-learn and ikpls": _past_the_rank,
        "rotations, not weights": _rotations,
        "X and Y scaled to unit variance, as in scikit-learn and ikpls": _rescaled("XY"),
        "Y scaled to unit variance": _rescaled("Y"),
        "no centring": partial(judge_pls, centre=False),
        "no deflation, as in scikit-learn's PLSSVD": partial(judge_pls, deflate=False),
    },
    admit_pls,
)
