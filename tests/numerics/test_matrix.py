import math
import pickle
import statistics
import sys
from copy import deepcopy
from types import SimpleNamespace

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
    with pytest.raises(IndexError, match="mask has 2 entries for an axis of 3"):
        X[[True, False]]


class Array(list):
    """As much of a NumPy array as a matrix uses. The tests against peers use the real one."""

    def __init__(self, items, dtype=None, shape=None):
        super().__init__(items)
        self.dtype, self.shape = dtype, shape

    def tolist(self):
        return list(self)

    def reshape(self, shape):
        return Array(self, self.dtype, shape)


class Sparse:
    """Likewise of SciPy's: [[0, 3, 0], [0, 0, 0], [x, 0, 5], [0, 0, 0]], with 3 held as 1 + 2."""

    shape = (4, 3)

    def __init__(self, x):
        self.indptr, self.indices = Array([0, 2, 2, 4, 4]), Array([1, 1, 0, 2])
        self.data = Array([1, 2, x, 5])

    def tocsr(self, copy=False):
        return deepcopy(self) if copy else self

    def sum_duplicates(self):
        self.indptr[1:] = [end - 1 for end in self.indptr[1:]]
        self.indices[:2], self.data[:2] = [1], [3]


def test_a_scipy_matrix_is_read_checked_and_left_alone():
    given = Sparse(4)
    assert as_matrix(given) == as_matrix([[0, 3, 0], [0, 0, 0], [4, 0, 5], [0, 0, 0]])
    assert vars(given) == vars(Sparse(4))
    with pytest.raises(ValueError, match="row 2, column 0 is NaN"):
        as_matrix(Sparse(math.nan))


def test_arrays_and_frames_are_read_through_their_own_conversions():
    table = SimpleNamespace(tolist=lambda: [SimpleNamespace(tolist=lambda: [1, 2])])
    assert as_matrix(SimpleNamespace(__array__=lambda: table)).tolist() == [[1, 2]]
    assert as_matrix(Array([], shape=(0, 3))).shape == (0, 3) and as_matrix([]).shape == (0, 0)
    assert as_matrix(Array([], shape=(0,))).shape == (0, 0)


def test_numpy_gets_the_entries_the_shape_and_the_type_it_asks_for(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", SimpleNamespace(array=Array))
    array = as_matrix([[1, 0]]).__array__("float32")
    assert (array, array.dtype, array.shape) == ([[1, 0]], "float32", (1, 2))


def test_every_operation_keeps_the_shape_that_it_should():
    X = as_matrix([[1001, 0, 0], [1002, 3, 0]])
    same = [X.scale_columns([1, 1, 1]), X.near_origin()[0], X[:], X[[True, True]], X[[0, 1]], X.T.T]
    assert {A.shape for A in same} == {(2, 3)} and (X.T @ X).shape == (3, 3)
    assert Matrix.from_columns([], 2).tolist() == [[], []]
    assert X.keep_columns([0, 1]) != X and X.tolist() != X
    assert as_matrix([[1, 0]]) != as_matrix([[0, 1]]) != as_matrix([[0, 2]])


@pytest.mark.parametrize(
    ("other", "moved"), [(3.5, 0), (3.7, 4), (4.3, 4), (4.5, 0), (-4, 0), (0, 0)]
)
def test_a_column_moves_if_it_is_within_a_tenth_of_its_first_entry(other, moved):
    assert as_matrix([[4], [other]]).near_origin()[1].tolist(1) == [moved]


def test_groundwork_is_done_once_for_each_function():
    X = as_matrix([[1, 2]])
    assert X.derived(Matrix.tolist) is X.derived(Matrix.tolist) and X.derived(len) == 1


def test_two_indices_pick_entries_lines_and_blocks():
    X = as_matrix([[1, 0, 4], [0, 2, 0]]).named(["a", "b", "c"])
    assert (X[0, 2], X[-1, -1], X[1, :], X[:, 1]) == (4, 0, [0, 2, 0], [0, 2])
    assert X[:, [2, 0, 2]].tolist() == [[4, 1, 4], [0, 0, 0]]
    assert X[:1, [True, False, True]].names == ["a", "c"]
    for key in (0, 3), (2, 0), (0, 0, 0):
        with pytest.raises(IndexError):
            X[key]
