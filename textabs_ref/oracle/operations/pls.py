"""pls. Each weight is judged on C, which is XᵀY as the candidate's earlier weights deflate it.

A deflated X would be dense, so C is kept as XᵀY less a term for each of the candidate's scores. No
solver is run to show that a covariance s is the largest. It is so if s² I - CᵀC has no negative
eigenvalue, and Cholesky's elimination tells whether it has.
"""

import math
from functools import partial
from itertools import combinations, islice
from random import Random

from ...literal.vectors import Table, Vector, add_scaled, dot, norm, ratio, times, unit
from ...literal.zeng import USED_UP, nipals
from ...numerics.matrix import Matrix
from ...numerics.row import Row
from ..draws import Cases, Draws, Values, changed, faint_ended, scaled
from ..fields import COMPONENTS, DOCUMENTS, Field
from ..tolerance import Fault, Tolerance, converted, exact, insist

SUMMARY = "partial least squares weights (Zeng et al., Eqs. 1-4)"
CONTRACT = """
Centre the columns of X and Y, and scale neither (for the paper's results, the caller gives Y
unit variance first). A weight ξ is the unit vector that maximises ξᵀ XᵀY ω over unit ω. Then
deflate X and Y on t = X ξ, and repeat. Once only rounding is left of XᵀY, stop, or give zeros:
that is, when its norm is under a few times ε ‖X‖ ‖Y‖ (Frobenius norms, after centring and
before any deflation). So there are at most k rows, and may be fewer if k exceeds the rank.

Accepted when each weight reaches the largest covariance, and is a fixed point of NIPALS, on
the data as deflated by your own earlier weights. So signs are free, and so are ties.
"""
INPUTS = {
    "X": DOCUMENTS,
    "Y": Field("matrix", ("documents", "classes"), "the targets"),
    "k": COMPONENTS,
}
OUTPUTS = {"weights": Field("number", ("components", "terms"), "a row for each ξ")}
SIZES = "70,000 documents or terms, 300 classes, and k = 130"

RANK_RULE = "components stop, or are zero, once no covariance is left"


def label_sets(draws: Draws, labels: list[int]) -> list[list[int]]:
    """Each document has its own class, and a fifth of the others."""
    classes = range(max(labels) + 1)
    return [[int(c == label or draws.integer(0, 4) == 0) for c in classes] for label in labels]


def cases(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int = 3, k: int = 3) -> Values:
        Y = label_sets(draws, labels := draws.labels(documents, classes))
        return {"X": draws.documents(labels, terms), "Y": Y, "k": k}

    yield "label sets", case(16, 6, 3, 3)
    yield "one column in Y", case(10, 5, 3, 3) | {"Y": [[i % 2] for i in range(10)]}
    yield "more components than classes", case(14, 7, 2, 4)
    Y = [[0, 1], [0, 0], [0, 1]]
    yield "a constant column in Y", {"X": [[1, 0], [0, 1], [1, 1]], "Y": Y, "k": 1}
    Y = [[1, 0], [0, 0], [0, 1], [0, 0]]
    cross = [[1, 0], [-1, 0], [0, 3], [0, -3]]
    yield "an answer that Y's first column lacks", {"X": cross, "Y": Y, "k": 1}
    Y = [[1, 0], [-1, 0], [0, 1], [0, -1]]
    yield "equal covariances", {"X": [[2, 0], [-2, 0], [0, 2], [0, -2]], "Y": Y, "k": 2}
    yield "close covariances", {"X": [[8, 8], [-8, -8], [7, -7], [-7, 7]], "Y": Y, "k": 1}
    empty = changed(case(12, 5, 3, 2), X=lambda X: [[0] * 6] + [[*row, 0] for row in X[1:]])
    yield "an empty document and an unused term", empty
    for name, factor in (("tiny", 2.0**-16), ("huge", 2.0**12)):
        yield f"{name} entries", changed(case(12, 5, 3, 2), X=partial(scaled, factor=factor))
    yield from draws.tiled(case, documents=10, terms=6)
    yield "33 classes", case(65, 12, 33, 3)
    yield "twelve components", case(64, 32, 5, 12)
    yield "rank 2, and k = 4", case(9, 5, 3, 4) | {"X": draws.low_rank(9, 5, 2)}


def large(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int = 3, k: int = 3) -> Values:
        Y = label_sets(draws, labels := draws.labels(max(documents, classes), classes))
        return {"X": draws.features(labels, terms, min(0.75, max(0.1, 9 / terms))), "Y": Y, "k": k}

    yield from draws.stretched(case, documents=8, terms=5, classes=(3, 300))
    for part in "XY":
        yield from draws.rescaled(case(12, 5), part)
    faint = changed(case(16, 3), X=lambda X: faint_ended(X, 2**-22), Y=lambda Y: scaled(Y, 2**-14))
    yield "a faint term", faint
    yield "real targets", case(299, 20, k=9) | {"Y": draws.matrix(299, 6)}
    yield "one target", case(1_099, 299) | {"Y": draws.matrix(1_099, 1)}
    for shape in (299, 40), (40, 299):
        yield "rank 5, and k = 9", case(*shape, k=9) | {"X": draws.low_rank(*shape, 5)}
    yield "90 classes and 100 components", case(299, 199, 90, 100)
    yield "130 components", case(259, 299, 33, 130)
    yield from draws.crossed(partial(case, classes=6, k=8))


def well_placed(X: Matrix, centre: bool) -> tuple[Matrix, float]:
    """X with the same weights, but near the origin and safe to square; and ‖X‖ over its new norm.

    Both changes are exact. The second, by a power of two, is made only at extreme sizes.
    """
    near = X.near_origin()[0] if centre else X
    size = near.norm()
    if not size:
        return near, 1.0
    shift = 0 if 1e-50 < size < 1e50 else -math.frexp(size)[1]
    rows = (Row(row.columns, [math.ldexp(x, shift) for x in row.values]) for row in near)
    return Matrix(rows, X.width) if shift else near, X.norm() / size


def orthogonalised(a: Vector, basis: Table) -> Vector:
    """What an orthonormal basis leaves of a. If much cancels, a second pass clears the rounding."""
    for _ in range(2):
        length = norm(a)
        for b in basis:
            a = add_scaled(a, -dot(a, b), b)
        if norm(a) > length / 2:
            break
    return a


def is_above(bound: float, G: Table) -> bool:
    """Whether a bound is above every eigenvalue of a symmetric G: bound · I - G is then L Lᵀ.

    >>> is_above(3.1, [[2, 1], [1, 2]]), is_above(2.9, [[2, 1], [1, 2]])
    (True, False)
    """
    L: list[Vector] = []
    for i, row in enumerate(G):
        own: list[float] = []
        for j, earlier in enumerate(L):
            own.append((-row[j] - dot(own, earlier)) / earlier[j])
        if not (pivot := bound - row[i] - dot(own, own)) > 0:
            return False
        L.append([*own, math.sqrt(pivot)])
    return True


class Covariances:
    """C = XᵀY - Σ p cᵀ, for the terms (p, c) so far, and the small matrix G = CᵀC."""

    gram: Table
    _peak: float  # the largest trace that G has had since it was formed

    def __init__(self, X: Matrix, Y: Matrix, t: Vector) -> None:
        self.YtX = Y.T @ X
        self.terms: list[tuple[Vector, Vector]] = [(X.T.dot(t), Y.T.dot(t))]
        self._form_gram()

    def times(self, omega: Vector) -> Vector:
        product = self.YtX.T.dot(omega)
        for p, c in self.terms:
            product = add_scaled(product, -dot(c, omega), p)
        return product

    def transposed_times(self, xi: Vector) -> Vector:
        product = self.YtX.dot(xi)
        for p, c in self.terms:
            product = add_scaled(product, -dot(p, xi), c)
        return product

    def columns(self) -> list[Vector]:
        classes = range(len(self.YtX))
        return [self.times([float(i == j) for i in classes]) for j in classes]

    def subtract(self, p: Vector, c: Vector) -> None:
        """G loses (Cᵀp) cᵀ and c (Cᵀp - (pᵀp) c)ᵀ. Once it is small, it is formed afresh."""
        before = self.transposed_times(p)
        after = add_scaled(before, -dot(p, p), c)
        rows = zip(self.gram, before, c)
        self.gram = [add_scaled(add_scaled(row, -b, c), -c_i, after) for row, b, c_i in rows]
        self.terms.append((p, c))
        self._peak = max(self._peak, self._trace())
        if self._trace() < self._peak / 10_000:
            self._form_gram()

    def largest(self, reached: float, share: float) -> float:
        """The largest covariance, less at most a share, by bisection from one that is reached."""
        low, high = reached, math.sqrt(max(0.0, self._trace()))
        trial = reached * (1 + share) or high / 2
        while low < trial < high and high - low > share * low:
            low, high = (low, trial) if is_above(trial * trial, self.gram) else (trial, high)
            trial = (low + high) / 2
        return low

    def _trace(self) -> float:
        return sum(row[i] for i, row in enumerate(self.gram))

    def _form_gram(self) -> None:
        columns = self.columns()
        lower = [times(columns[: i + 1], column) for i, column in enumerate(columns)]
        self.gram = [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]
        self._peak = self._trace()


def only_rounding(C: Covariances, X: Matrix, Y: Matrix) -> bool:
    """Whether each entry of C is nothing beside its own two columns, however small those are."""
    x_sizes, y_sizes = ([norm(column.values) for column in A.T] for A in (X, Y))
    return all(
        abs(entry) <= USED_UP * x_size * y_size
        for column, y_size in zip(C.columns(), y_sizes)
        for entry, x_size in zip(column, x_sizes)
    )


def judge(
    tolerance: Tolerance, answer: Values, X: Matrix, Y: Matrix, k: int, method: str = "NIPALS"
) -> None:
    """The conventions' methods are "SIMPLS", "undeflated", and NIPALS but "uncentred"."""
    weights, centre = answer["weights"], method != "uncentred"
    if len(weights) > k:
        exact(len(weights), k, "there are at most k components", "the length of weights")
    if len(weights) < k:  # stopping is giving zeros
        weights = [*weights, [0.0] * X.width]
    (X, far_x), (Y, far_y) = well_placed(X, centre), well_placed(Y, centre)
    size = X.norm() * Y.norm()
    rounded = size * max(far_x, far_y)  # a candidate may round X or Y where it lay
    noise = tolerance.rounding(1, rounded)
    scores = [unit([1.0 if centre else 0.0] * len(X))]  # deflating on a constant is centring
    C, loadings = Covariances(X, Y, scores[0]), list[Vector]()
    for j, xi in enumerate(weights):
        pull, step = C.transposed_times(unit(xi)), f"weights[{j}]"
        best = C.largest(norm(pull), tolerance.solver / 100)
        if not any(xi):
            rule, found = "components go on while any covariance is left", "there is no weight"
            tolerance.require(best, noise + USED_UP * rounded, rule, step, found)
            continue
        if best <= USED_UP * size / 10 and only_rounding(C, X, Y):
            raise Fault(RANK_RULE, step, "there is a weight, but the deflated XᵀY is zero")
        allowance = tolerance.solver * best + noise
        tolerance.close(norm(xi), 1, tolerance.solver, "Zeng et al., Eq. 3: ‖ξ‖ = 1", step)
        xi = unit(xi)
        rule = "Zeng et al., Eq. 3: ξ maximises the covariance tᵀu on the deflated X and Y"
        tolerance.close(norm(pull), best, allowance, rule, f"the covariance of {step}")
        # A maximum is flat, so this sees a small tilt that the covariance does not.
        residual = norm(add_scaled(C.times(unit(pull)), -norm(pull), xi))
        rule = "Zeng et al., Eq. 4: ξ ∝ Xᵀu and ω ∝ Yᵀt"
        tolerance.require(residual, allowance + noise, rule, step, "ξ is no fixed point")
        scores.append(unit(orthogonalised(X.dot(xi), scores)))
        if method in ("NIPALS", "uncentred"):
            C.subtract(X.T.dot(scores[-1]), Y.T.dot(scores[-1]))
        else:
            along = X.T.dot(scores[-1]) if method == "SIMPLS" else xi
            loadings.append(unit(orthogonalised(along, loadings)))
            C.subtract(loadings[-1], C.transposed_times(loadings[-1]))


def reference(X: Table, Y: Table, k: int) -> Values:
    return {"weights": [pair.xi for pair in islice(nipals(X, Y, Random(0)), min(k, len(X)))]}


def _past_the_rank(tolerance: Tolerance, answer: Values, X: Matrix, Y: Matrix, k: int) -> None:
    try:
        judge(tolerance, answer, X, Y, k)
    except Fault as fault:
        if fault.rule != RANK_RULE:
            raise


def _rotations(tolerance: Tolerance, answer: Values, X: Matrix, Y: Matrix, k: int) -> None:
    """A rotation is its weight plus as much of the earlier ones as makes the scores orthogonal."""
    weights: list[Vector] = []
    scores = [unit(orthogonalised(X.dot(r), [unit([1.0] * len(X))])) for r in answer["weights"]]
    insist(all(abs(dot(s, t)) <= tolerance.solver for s, t in combinations(scores, 2)))
    for rotation in answer["weights"]:
        weights.append(orthogonalised(rotation, list(map(unit, weights))))
    judge(tolerance, {"weights": weights}, X, Y, k)


def unit_variance(A: Matrix) -> Matrix:
    return A.scale_columns([ratio(1, deviation) for deviation in A.column_deviations()])


CONVENTIONS = {
    "weights past the rank, as in scikit-learn and ikpls": _past_the_rank,
    "rotations, not weights": _rotations,
    "SIMPLS, which deflates XᵀY on the loadings": converted(
        partial(judge, method="SIMPLS"), weights=lambda rows: list(map(unit, rows))
    ),
    "X and Y scaled to unit variance, as in scikit-learn and ikpls": converted(
        judge, X=unit_variance, Y=unit_variance
    ),
    "Y scaled to unit variance": converted(judge, Y=unit_variance),
    "no centring": partial(judge, method="uncentred"),
    "no deflation, as in scikit-learn's PLSSVD": partial(judge, method="undeflated"),
}
