"""Partial least squares by NIPALS: Eqs. 1-4 of Zeng et al.

The literal twin is `literal.zeng.nipals`, which rewrites a dense X for every component. Here X
is sparse and unchanged, and Lanczos replaces the alternation, which close covariances can stall.

    paper    here
    X        N documents by M terms; its columns are centred here
    Y        N documents by L classes; its columns are centred here too
    ξ        `weight`: a unit vector over the terms
    ω        a unit vector over the classes
    t, u     the documents' scores X ξ and Y ω; t is `score`
    p        `loading`, the regression of X on t: Xᵀt / tᵀt (not named in the paper)
    Cov      `covariance`: tᵀu as in Eq. 3, with no division by N - 1

Eq. 3 asks for the ξ and ω that maximise tᵀu = ξᵀ XᵀY ω: the top singular vectors of XᵀY. Then what
t explains is taken out of X and Y, and the next pair comes from what is left. There are
components until no covariance is left. In each ξ the largest entry in size is positive.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from ..numerics.lanczos import top_eigenpairs
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from ..numerics.vectors import (
    Vector,
    add_scaled,
    combine,
    dot,
    identity,
    norm,
    oriented,
    orthogonalised,
    unit,
)

USED_UP = 1e-13  # a covariance below USED_UP · ‖X‖ ‖Y‖ is rounding error


class Component(NamedTuple):
    weight: list[float]
    score: list[float]
    loading: list[float]
    covariance: float  # tᵀu, the maximum of Eq. 3


def times(A: Sequence[Vector], v: Vector) -> list[float]:
    return [dot(row, v) for row in A]


# From the literal form to the working form.
#
# 1. Deflating projects every column off t, and the t's are orthogonal. So the deflated X need not
#    exist: its product with ξ is X ξ projected off all earlier scores, the constant one included.
# 2. For the same reason the deflated XᵀY is C = XᵀY - Σ pⱼ cⱼᵀ, with pⱼ = Xᵀtⱼ and cⱼ = Yᵀtⱼ for
#    the earlier scores. X and XᵀY stay sparse and unchanged. These scores are kept at unit length,
#    so p is the loading of t / ‖t‖, and a component's own `loading` is p / ‖t‖.
# 3. ω is the top eigenvector of the small L by L matrix G = CᵀC, and ξ ∝ C ω. Lanczos finds it in
#    far fewer steps than the alternation, which is the power method on G.
# 4. One more term p cᵀ changes G by -(b cᵀ + c bᵀ), with b = Cᵀp - ½ (pᵀp) c. The subtraction keeps
#    the rounding errors of the larger G, so G is formed afresh whenever C has shrunk a hundredfold.
#
# Each ξ reaches the largest covariance to within about 10⁻¹⁰ of it, plus ε ‖X‖ ‖Y‖.


class CrossProduct:
    """C = XᵀY - Σ pⱼ cⱼᵀ, kept as its terms, and G = CᵀC."""

    def __init__(self, XtY: Matrix, p: Vector, c: Vector) -> None:
        self.XtY, self.ps, self.cs = XtY, [p], [c]
        self.form_gram()

    def times(self, omega: Vector) -> list[float]:
        return combine(self.XtY.dot(omega), [-dot(c, omega) for c in self.cs], self.ps)

    def transposed_times(self, xi: Vector) -> list[float]:
        return combine(self.XtY.T.dot(xi), [-dot(p, xi) for p in self.ps], self.cs)

    def size(self) -> float:
        """‖C‖, the root of G's trace."""
        return math.sqrt(max(0.0, sum(row[i] for i, row in enumerate(self.gram))))

    def form_gram(self) -> None:
        columns = [self.times(axis) for axis in identity(self.XtY.width)]
        self.gram = [times(columns, column) for column in columns]
        self.peak_size = self.size()

    def subtract(self, p: Vector, c: Vector) -> None:
        b = add_scaled(self.transposed_times(p), -dot(p, p) / 2, c)
        self.gram = [combine(row, [-b_i, -c_i], [c, b]) for row, b_i, c_i in zip(self.gram, b, c)]
        self.ps.append(p)
        self.cs.append(c)
        self.peak_size = max(self.peak_size, self.size())  # deflation can also make C grow
        if self.size() < self.peak_size / 100:
            self.form_gram()


def sparse_nipals(X: Matrix, Y: Matrix, rng: Random) -> Iterator[Component]:
    """The literal form's components, without a dense or a deflated X."""
    X, _ = X.near_origin()
    scale = X.norm() or 1.0  # C is that of X / ‖X‖, so that G cannot overflow
    floor = USED_UP * Y.norm()

    def shrunk(v: Vector) -> list[float]:
        return [x / scale for x in v]

    scores = [unit([1.0] * len(X))]  # the constant score, which centres
    weights: list[Vector] = []
    XtY = Matrix((Row(row.columns, shrunk(row.values)) for row in Y.T @ X), X.width).T
    C = CrossProduct(XtY, shrunk(X.T.dot(scores[0])), Y.T.dot(scores[0]))
    faintest = math.inf
    while C.size() > floor:
        [(_, omega)] = top_eigenpairs(partial(times, C.gram), Y.width, 1, rng)
        xi = C.times(omega)
        covariance = norm(xi)
        faintest = min(faintest, covariance)
        if faintest < 1e8 * floor:  # from here on, rounding tilts ξ towards the earlier weights
            xi = orthogonalised(xi, weights)
        weights.append(xi := oriented(unit(xi)))
        t = orthogonalised(X.dot(xi), scores)
        scores.append(unit(t))
        length, p = norm(t), X.T.dot(scores[-1])
        yield Component(xi, t, [x / length for x in p], covariance * scale)
        C.subtract(shrunk(p), Y.T.dot(scores[-1]))
