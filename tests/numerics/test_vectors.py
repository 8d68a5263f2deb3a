from hypothesis import given
from pytest import approx

from tests.strategies import inner, matrices, transpose
from textabs_ref.numerics.vectors import (
    argmax,
    combine,
    oriented,
    orthogonalised,
    unit,
)


@given(matrices(rows=(1, 10)))
def test_combine_is_a_weighted_sum_for_any_number_of_vectors(A):
    factors = [i - 2.5 for i in range(len(A))]
    expected = [1 + inner(factors, column) for column in transpose(A)]
    assert combine([1] * len(A[0]), factors, A) == approx(expected)


def test_what_is_left_after_heavy_cancellation_is_still_orthogonal():
    b = unit([1, 2, 3])
    assert abs(inner(unit(orthogonalised([1, 2, 3 + 1e-11], [b])), b)) < 1e-14


def test_unit_length_neither_overflows_nor_underflows():
    assert unit([3e200, 4e200]) == approx([0.6, 0.8]) == unit([3e-200, 4e-200])
    assert unit([0, 0]) == [0, 0]


def test_ties_go_to_the_first():
    assert argmax([1, 3, 3]) == 1 and oriented([0, 0]) == [0, 0]
    assert oriented([-1, 1 + 1e-12])[0] == 1 and oriented([-1, 1 + 1e-6])[0] == -1
