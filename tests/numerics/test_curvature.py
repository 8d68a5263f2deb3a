import pytest

from textabs_ref import as_matrix
from textabs_ref.numerics.curvature import diagonal_inverse
from textabs_ref.numerics.vectors import dot, identity


def test_the_guess_is_exact_for_columns_that_are_uncorrelated_under_the_weights():
    X, h = [[0, 1], [0, 4], [2, 1], [2, 4]], [1, 3, 2, 6]
    origin, extra, b_unit = [0.5, -1], [0.25, 7], 0.1
    rows = [[x - origin[0], y - origin[1], b_unit] for x, y in X]
    hessian = [[dot(h, [row[i] * row[j] for row in rows]) for j in range(3)] for i in range(3)]
    hessian[0][0] += extra[0]
    hessian[1][1] += extra[1]
    guess = diagonal_inverse(as_matrix(X), origin, h, extra, b_unit)
    for column, axis in zip(hessian, identity(3)):
        assert guess(column) == pytest.approx(axis, abs=1e-12)


def test_a_column_of_zeros_gets_no_step():
    assert diagonal_inverse(as_matrix([[0], [0]]), [0], [1, 1], [0], 1)([5, 4]) == [0, 2]
