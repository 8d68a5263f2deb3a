import math
import pickle
import statistics

import pytest
from hypothesis import given
from pytest import approx

from tests.strategies import flat, inner, matrices, scaled, scales, times, transpose
from textabs_ref import Matrix, as_matrix


@given(matrices())
def test_a_matrix_holds_its_non_zeros_and_survives_pickling(A):
    X = as_matrix(A)
    assert X.tolist() == A and X.T.tolist() == transpose(A) and X.shape == (len(A), len(A[0]))
    assert [dict(row.items()) for row in X] == [{j: x for j, x in enumerate(r) if x} for r in A]
    assert pickle.loads(pickle.dumps(X)) == X == Matrix.from_columns(transpose(A), len(A))
    assert as_matrix(scaled(A, 1, shift=1)) != X


@given(matrices())
def test_products_and_distances_match_dense_arithmetic(A):
    X, v = as_matrix(A), [j - 1.5 for j in range(len(A[0]))]
    assert X.dot(v) == approx(times(A, v))
    assert flat((X @ X.T).tolist()) == approx([inner(a, b) for a in A for b in A])
    assert [a.distance(b) for a in X for b in X] == approx([math.dist(a, b) for a in A for b in A])
    assert X.scale_columns(v).tolist() == [[x * f for x, f in zip(row, v)] for row in A]


@given(matrices(rows=(2, 7)), scales)
def test_column_statistics_hold_at_any_scale(A, scale):
    X, columns = as_matrix(scaled(A, scale)), transpose(A)
    assert X.norm() / scale == approx(math.hypot(*flat(A)))
    assert [x / scale for x in X.column_means()] == approx([*map(statistics.fmean, columns)])
    assert [x / scale for x in X.column_deviations()] == approx([*map(statistics.stdev, columns)])
    assert [x / scale for x in X.column_ranges()] == approx([max(c) - min(c) for c in columns])


def test_a_constant_column_deviates_by_exactly_zero():
    assert as_matrix([[0.1, 0]] * 3).column_deviations() == [0, 0]
    assert as_matrix([[5]]).column_deviations() == [0]


@given(matrices())
def test_moving_near_the_origin_is_exact_and_fills_in_nothing(A):
    for B in (A, scaled(A, 1, shift=1e9)):
        X, offset = as_matrix(B).near_origin()
        assert [[x + o for x, o in zip(row, offset.tolist(X.width))] for row in X.tolist()] == B
        assert all(b or not x for b, x in zip(flat(B), flat(X.tolist())))
        assert max(map(abs, flat(X.tolist()))) < 11


def test_rows_and_columns_are_picked_in_the_order_asked():
    X = as_matrix([[1, 0, 4], [0, 2, 0], [3, 0, -3]])
    assert X[[2, 0, 2]].tolist() == [[3, 0, -3], [1, 0, 4], [3, 0, -3]]
    assert X[[False, True, True]] == X[1:] == X[[1, 2], ...] == X[[1, 2], :]
    assert X[[]].shape == (0, 3) and X[-1].tolist(3) == [3, 0, -3]
    assert X.keep_columns([2, 0]).tolist() == [[4, 1], [0, 0], [-3, 3]]
    assert X.sum_columns([[0, 2], []]) == as_matrix([[5, 0], [0, 0], [0, 0]])
    with pytest.raises(IndexError, match="mask has 2 entries for 3 rows"):
        X[[True, False]]
    with pytest.raises(IndexError, match="rows alone"):
        X[0, 1]


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[1, 2], [3, math.nan]], "row 1, column 1 is NaN"),
        ([[1, -math.inf]], "row 0, column 1 is infinite"),
        ([[1e200]], r"1e\+200, beyond the limit"),
        ([[10**400]], "row 0, column 0 is 1000"),
        ([[None]], "is None"),
        ([["1"]], "is '1'"),
        ([[1j]], "is 1j"),
        ([[1, 2], [3]], "ragged: row 0 has 2 entries and row 1 has 1"),
        ([1, 2], "two-dimensional"),
        (None, "two-dimensional"),
        (["a text"], "BagOfWords"),
        ([{0: 1}], "row 0 is a dict"),
    ],
)
def test_what_is_no_matrix_is_refused_with_the_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        as_matrix(X)
