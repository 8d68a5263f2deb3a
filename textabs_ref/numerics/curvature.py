"""A cheap guess at the inverse Hessian of a linear model's loss, for `optimise`.

Let the scores be sᵢ = (xᵢ - origin)·v + b, and let the loss curve by hᵢ along sᵢ. Measured from the
h-weighted mean of the x's, the weights v are independent of the intercept b. If the columns are
also taken to be independent of each other, the Hessian is diagonal: Σ hᵢ (xᵢⱼ - meanⱼ)² for each
weight, and Σ hᵢ for the intercept.
"""

from .matrix import Matrix
from .optimise import Inverse
from .row import Row
from .vectors import Vector, dot


def squared_columns(X: Matrix) -> Matrix:
    return Matrix((Row(c.columns, [x * x for x in c.values]) for c in X.T), len(X))


def diagonal_inverse(X: Matrix, origin: Vector, h: Vector, extra: Vector, b_unit: float) -> Inverse:
    """The guess, for points (v, b / b_unit). A penalty adds the curvature `extra` to each weight.

    With one column it is exact. Here the Hessian is [[4, 2], [2, 2]]:

    >>> from textabs_ref import as_matrix
    >>> diagonal_inverse(as_matrix([[0], [2]]), [0], h=[1, 1], extra=[0], b_unit=1)([4, 2])
    [1.0, 0.0]
    """
    total = sum(h)
    means = [s / total for s in X.T.dot(h)]
    squares = X.derived(squared_columns).dot(h)
    curvatures = [s - total * mean * mean + e for s, mean, e in zip(squares, means, extra)]
    inverses = [1 / curvature if curvature > 0 else 0.0 for curvature in curvatures]
    shifts = [mean - zero for mean, zero in zip(means, origin)]

    def apply(gradient: Vector) -> list[float]:
        along_b = gradient[-1] / b_unit
        v = [(g - shift * along_b) * x for g, shift, x in zip(gradient, shifts, inverses)]
        return [*v, (along_b / total - dot(shifts, v)) / b_unit]

    return apply
