import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.strategies import any_counts, flat, matrices, transpose
from textabs_ref import js_divergence
from textabs_ref.literal import caragea
from textabs_ref.literal.vectors import shares
from textabs_ref.numerics.information import entropy, kl_divergence, mutual_information


def test_worked_examples():
    assert js_divergence([1, 0], [0, 1]) == approx(math.log(2), abs=1e-15)
    assert js_divergence([1, 0], [0, 1], (0.25, 0.75)) == approx(0.5623351446)
    assert kl_divergence([0.5, 0.5], [0.25, 0.75]) == approx(math.log(4 / 3) / 2)
    assert entropy([0.5, 0, 0.25, 0.25]) == approx(1.5 * math.log(2))
    assert mutual_information([[0, 0], [0, 0]]) == 0


@given(matrices(any_counts, rows=(2, 2)).filter(lambda A: all(map(any, A))), st.integers(0, 10))
def test_jensen_shannon_is_the_entropy_that_mixing_adds(counts, tenths):
    (p, q), a, b = map(shares, counts), tenths / 10, 1 - tenths / 10
    added = caragea.js_divergence(p, q, (a, b))
    assert 0 <= js_divergence(p, q, (a, b)) == approx(added, abs=1e-14)
    assert js_divergence(p, p, (a, b)) == 0


@given(matrices(any_counts).filter(lambda A: any(flat(A))))
def test_mutual_information_is_the_overlap_of_two_entropies(table):
    rows, columns = ([*map(sum, A)] for A in (table, transpose(table)))
    overlap = entropy(shares(rows)) + entropy(shares(columns)) - entropy(shares(flat(table)))
    assert 0 <= mutual_information(table) == approx(overlap, abs=1e-14)
    assert caragea.mutual_information(table) == approx(overlap, abs=1e-14)


def test_kl_is_infinite_where_q_rules_out_what_p_allows_but_js_never_is():
    assert kl_divergence([0.5, 0.5], [1, 0]) == math.inf
    assert kl_divergence([1, 0], [0.5, 0.5]) == approx(math.log(2))
    assert js_divergence([0.5, 0.5], [1, 0], (0, 1)) == 0


def test_a_sum_that_is_nearly_one_is_made_one():
    assert js_divergence([1 + 9e-7, 0], [0, 1 - 9e-7]) == approx(math.log(2), abs=1e-15)
    assert js_divergence([1 + 9e-7, 0], [1, 0]) == 0
