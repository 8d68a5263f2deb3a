import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from textabs_ref import as_matrix
from textabs_ref.numerics.products import products, repeated_terms


def rows_of(entries, most):
    return st.lists(st.lists(entries, min_size=4, max_size=4), min_size=1, max_size=most)


@given(rows_of(st.sampled_from([0, 0, 1, 2, -0.3]), 8), rows_of(st.floats(-9, 9), 5))
def test_a_table_of_terms_gives_the_plain_products(rows, vectors):
    X = as_matrix(rows * 3)
    assert repeated_terms(X)
    expected = [[math.sumprod(row, v) for row in rows * 3] for v in vectors]
    assert products(X, vectors) == [approx(column, abs=1e-14) for column in expected]


def test_a_matrix_of_many_values_gets_no_table():
    X = as_matrix([[i, 1] for i in range(300)] * 3)
    assert repeated_terms(X) is None
    assert products(X, [[1, 0], [0, 1]]) == [list(range(300)) * 3, [1] * 900]
