"""svd. Singular vectors flip and rotate, so each is judged by its residual on X itself.

A residual shows that a value is singular, but not that it is among the largest. For that the values
are compared with `literal`'s. Only a large X goes to the working Lanczos, whose own pairs are then
checked in the same way. That it missed no larger value is taken on trust: there is no certificate.
"""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from ...base.matrices import as_matrix
from ...literal.vectors import Table, Vector, add_scaled, dot, norm
from ...literal.zeng import centred, frobenius, svd
from ...numerics.matrix import Matrix
from ...numerics.svd import sparse_svd
from ..draws import BOTH_LONG, Cases, Draws, Values, faint_ended, scaled
from ..fields import COMPONENTS, DOCUMENTS, Field, demand
from ..tolerance import Fault, Tolerance, converted, exact

SUMMARY = "the truncated singular value decomposition of LSI (Zeng et al.)"
CONTRACT = """
The k largest singular values of X, in descending order, with their right vectors. Nothing is
centred, and k never exceeds the shorter side of X. Values that are zero may be left out, or
given with zeros for a vector.

Accepted when the values are right, the vectors are orthonormal, and each satisfies
Xᵀ(X v) = σ² v. So signs are free, and so is the basis where a value repeats.
"""
INPUTS = {"X": DOCUMENTS, "k": COMPONENTS}
OUTPUTS = {
    "values": Field("number", ("components",), "σ, largest first"),
    "vectors": Field("number", ("components", "terms"), "the rows of Vᵀ"),
}
SIZES = "70,000 on the longer side, 770 on the shorter, and k = 300"

SMALLEST = 1e-200  # of a norm; far below this, the entries themselves lose digits
THIN, SMALL = 16, 500_000  # for Jacobi: the shorter side, or its square times the longer


def _blocks(*tables: Table) -> list[list[float]]:
    """A block-diagonal table, which has the singular values of all its blocks."""
    width, start, rows = sum(len(table[0]) for table in tables), 0, []
    for table in tables:
        rows += [[*[0] * start, *row, *[0] * (width - start - len(row))] for row in table]
        start += len(table[0])
    return rows


def cases(draws: Draws) -> Cases:
    def case(documents: int, terms: int, k: int = 3) -> Values:
        return {"X": draws.counts(documents, terms), "k": k}

    yield "a tall table", case(9, 6)
    yield "a wide table", {"X": draws.table(4, 7, -5, 5), "k": 4}
    yield "one row", {"X": [[3, 0, -4]], "k": 1}
    yield "one column", {"X": [[1], [2], [2]], "k": 1}
    yield "an empty document and an unused term", {"X": [[1, 0, 2], [0, 0, 0], [3, 0, 1]], "k": 2}
    yield "a top vector whose entries cancel", {"X": [[3, -3], [1, 1], [-2, 2]], "k": 1}
    block = draws.table(4, 3, 1, 6)
    yield "every value twice", {"X": draws.shuffled(_blocks(block, block)), "k": 4}
    yield "a repeated value that k divides", {"X": _blocks(block, block, block), "k": 2}
    yield "close values", {"X": [[64, 64, 0], [63, -63, 0], [0, 0, 89]], "k": 2}
    nearly_flat = [[64, 64, 64], [64, 65, 64], [64, 64, 67], [63, 64, 64]]
    yield "values far apart", {"X": nearly_flat, "k": 3}
    yield "rank 2, and k = 4", {"X": draws.low_rank(7, 5, 2), "k": 4}
    yield "all zeros", {"X": [[0, 0], [0, 0]], "k": 1}
    for name, factor in (("tiny", 2.0**-24), ("huge", 2.0**20)):
        yield f"{name} entries", {"X": scaled(draws.table(6, 4, -5, 5), factor), "k": 2}
    yield from draws.tiled(case, documents=5, terms=5)
    yield "33 components of 65 by 64", case(65, 64, 33)


def large(draws: Draws) -> Cases:
    def case(documents: int, terms: int, k: int = 3) -> Values:
        """Where both sides are long it is sparse, and its values lie close together."""
        return {"X": draws.matrix(documents, terms, min(0.75, 5 / min(documents, terms))), "k": k}

    yield from draws.stretched(case, documents=5, terms=4)
    yield from draws.rescaled(case(12, 7, 4), "X")
    yield "a faint term", {"X": faint_ended(draws.matrix(12, 3), 2**-16), "k": 3}
    for shape in (299, 33), (33, 299):
        yield "rank 5, and k = 9", {"X": draws.low_rank(*shape, 5), "k": 9}
    block = case(149, 99)["X"]
    yield "a large table with every value thrice", {"X": _blocks(block, block, block), "k": 9}
    yield "100 components", case(299, 1_099, 100)
    yield "259 components", case(399, 269, 259)
    yield from draws.crossed(partial(case, k=12), [*BOTH_LONG, (775, 769)])


def admit(X: Matrix, k: int) -> None:
    demand(k <= min(X.shape), f"k must be at most {min(X.shape)}, the shorter side of X")
    demand(not 0 < X.norm() < SMALLEST, f"X is too small: its norm is below {SMALLEST:g}")


def jacobi(X: Table) -> list[tuple[float, Vector]]:
    """The literal SVD, taken at a size where its squares neither overflow nor vanish."""
    shift = math.frexp(frobenius(X))[1]
    pairs = svd([[math.ldexp(x, -shift) for x in row] for row in X])
    return [(math.ldexp(value, shift), vector) for value, vector in pairs]


def _answer(pairs: Sequence[tuple[float, Vector]]) -> Values:
    return {"values": [value for value, _ in pairs], "vectors": [vector for _, vector in pairs]}


def singular_values(X: Matrix, k: int) -> list[float]:
    """The k largest, zeros included: by Jacobi if X is small or thin, and otherwise by Lanczos.

    Lanczos gives 0 for a σ below 10⁻⁷ σ₁. That is within the allowance, which is for σ².
    """
    shorter, longer = sorted(X.shape)
    if shorter <= THIN or shorter * shorter * longer <= SMALL:
        found = _answer(jacobi((X if len(X) == shorter else X.T).tolist()))
    else:
        found = _answer(sparse_svd(X, k, Random(0)))
        try:
            judge_pairs(Tolerance.of("float64"), found, X, found["values"] or [0.0])
        except Fault as fault:
            raise ValueError(f"no verdict: Lanczos's own {fault.step} is wrong") from None
    return [*found["values"], *[0.0] * k][:k]


def judge(tolerance: Tolerance, answer: Values, X: Matrix, k: int) -> None:
    judge_pairs(tolerance, answer, X, singular_values(X, k))


def judge_pairs(tolerance: Tolerance, answer: Values, X: Matrix, right: Vector) -> None:
    """Whatever is squared is taken in units of σ₁², so that it neither overflows nor vanishes."""
    values, vectors, k = answer["values"], answer["vectors"], len(right)
    if len(values) > k:
        exact(len(values), k, "there are at most k components", "the length of values")
    slack, top = math.sqrt(tolerance.epsilon), right[0] or 1.0
    noise = tolerance.rounding(max(X.shape), right[0] / top)  # in XᵀX, which a solver may form
    for j, sigma in enumerate(right):
        given = j < len(values)
        got, step = (values[j], f"values[{j}]") if given else (0, f"values[{j}], which is left out")
        # An error e in σ² is an error e / (got + σ) in σ.
        allowance = tolerance.eigensolver * sigma + noise * top * (top / (abs(got) + sigma or top))
        rule = "LSI, X = U Σ Vᵀ: the values are the k largest, in descending order"
        tolerance.close(got, sigma, allowance, rule, step)
        if not given or (got == 0 and not any(vectors[j])):
            continue
        v, step, square = vectors[j], f"vectors[{j}]", (sigma / top) ** 2
        for i, other in enumerate(vectors[: j + 1]):
            rule = "LSI, X = U Σ Vᵀ: VᵀV = I"
            tolerance.close(dot(other, v), i == j, slack, rule, f"vectors[{i}] · {step}")
        image = [x / top for x in X.T.dot([x / top for x in X.dot(v)])]
        rule, found = "LSI, X = U Σ Vᵀ: Xᵀ(X v) = σ² v", "the two sides differ, in units of σ₁²"
        residual = norm(add_scaled(image, -square, v))
        tolerance.require(residual, tolerance.eigensolver * square + noise, rule, step, found)


def reference(X: Table, k: int) -> Values:
    return _answer(jacobi(X)[:k])


def _centred(X: Matrix) -> Matrix:
    demand(len(X) * X.width <= 10**6, "X is too large to make dense")
    return as_matrix(centred(X.tolist(), X.tolist()))


def _back(rows: Table) -> Table:
    return rows[::-1]


def _roots(squares: Vector) -> Vector:
    return [math.sqrt(abs(x)) for x in squares]


CONVENTIONS = {
    "ascending order, as in SciPy's svds": converted(judge, values=_back, vectors=_back),
    "eigenvalues of XᵀX, not their roots": converted(judge, values=_roots),
    "centred columns, as in PCA": converted(judge, X=_centred),
}
