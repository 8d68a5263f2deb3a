"""Accuracy, F1 and the paired t test."""

import math
from itertools import permutations
from statistics import fmean, pvariance

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from textabs_ref import accuracy, macro_f1, micro_f1, paired_t_test
from textabs_ref.evaluation.significance import chance_pvalue, two_sided_tail


def test_label_sets_by_hand():
    # (TP, FP, FN): a (2, 0, 1), b (1, 1, 0), c (0, 1, 0), d (0, 0, 1)
    truth = [{"a", "b"}, {"a"}, {"a", "d"}, set()]
    predicted = [{"a", "b"}, {"a", "b"}, set(), {"c"}]
    assert accuracy(truth, predicted) == 1 / 4
    assert micro_f1(truth, predicted) == approx(6 / 10)
    assert macro_f1(truth, predicted) == approx((4 / 5 + 2 / 3) / 4)
    assert micro_f1(truth, predicted, labels={"a", "c"}) == approx(4 / 6)
    assert macro_f1(truth, predicted, labels=["a", "c"]) == approx(2 / 5)


def test_a_listed_label_that_never_occurs_scores_zero():
    assert macro_f1(["a", "b"], ["a", "b"], labels=["a", "b", "c"]) == approx(2 / 3)
    assert micro_f1([set()], [set()]) == macro_f1([set()], [set()]) == 0


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_with_single_labels_micro_f1_is_accuracy(pairs):
    truth, predicted = zip(*pairs)
    share = sum(a == b for a, b in pairs) / len(pairs)
    assert accuracy(truth, [{c} for c in predicted]) == share == approx(micro_f1(truth, predicted))


@pytest.mark.parametrize("score", [accuracy, micro_f1, macro_f1])
def test_nothing_to_score_or_a_mismatch_is_refused(score):
    with pytest.raises(ValueError, match="truth is empty"):
        score([], [])
    with pytest.raises(ValueError, match="truth has 2 and predicted has 1"):
        score(["a", "b"], ["a"])


@pytest.mark.parametrize("scale", [1, 1e-150, 1e150])
def test_the_t_test_on_students_sleep_data(scale):
    a = [x * scale for x in (0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0)]
    b = [x * scale for x in (1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4)]
    assert paired_t_test(a, b) == approx((-4.0621277, 0.00283289))
    assert paired_t_test(b, a) == approx((4.0621277, 0.00283289))


@given(st.floats(1e-9, 1e9))
def test_tails_match_the_closed_forms_for_one_and_two_degrees(t):
    root = math.sqrt(2 + t * t)
    assert two_sided_tail(t, 1) == approx(2 / math.pi * math.atan(1 / t), rel=1e-12, abs=0)
    assert two_sided_tail(-t, 2) == approx(2 / (root * (root + t)), rel=1e-12, abs=0)


@pytest.mark.parametrize("degrees", [4, 30, 20_000])
@pytest.mark.parametrize("t", [0.5, 2, 3])
def test_tails_match_the_finite_sum_for_even_degrees(t, degrees):
    """P(|T| < t) = sin θ (1 + 1/2 cos² θ + 1·3/(2·4) cos⁴ θ + ...), where tan θ = t / √degrees."""
    terms, squared_cosine = [1.0], degrees / (degrees + t * t)
    for n in range(2, degrees, 2):
        terms.append(terms[-1] * squared_cosine * (n - 1) / n)
    inside = t / math.sqrt(degrees + t * t) * math.fsum(terms)
    assert two_sided_tail(t, degrees) == approx(1 - inside, rel=5e-10, abs=0)


def test_many_degrees_give_the_normal_tail_and_a_huge_t_gives_none():
    assert two_sided_tail(2, 100_000) == approx(math.erfc(2**0.5), rel=1e-3)
    assert two_sided_tail(1e200, 3) == 0


def test_the_tail_is_continuous_where_its_series_changes_sides():
    for degrees in range(1, 120):
        t = math.sqrt(3 * degrees / (degrees + 2))
        tails = [two_sided_tail(t + k * math.ulp(t), degrees) for k in range(-3, 4)]
        assert max(tails) - min(tails) < 1e-12


def test_differences_that_do_not_vary():
    assert paired_t_test([1, 2], [1, 2]) == (0, 1)
    assert paired_t_test([1, 2], [2, 3]) == (-math.inf, 0)
    assert paired_t_test([1, 2], [2, 1]) == (0, 1)


@pytest.mark.parametrize("score", [accuracy, micro_f1, macro_f1])
@pytest.mark.parametrize(
    ("truth", "predicted", "cause"),
    [
        (["1", "0"], [1, 0], "label 0 is a whole number, but the true labels are like '0'"),
        ([{1}, {0}], [{"1"}, {"0"}], "is a string"),
        (["a", "b"], [b"a", b"b"], "of type bytes"),
        ([1, 0], [0.9, 0.2], "is a fraction, as a score or probability is"),
        ([1, 0], [[0.1, 0.9], [0.8, 0.2]], "is a fraction"),
        ([1, 0], [[0.5, 0.5], [0.8, 0.2]], "must hold only 0s and 1s"),
        ([[1, -1], [-1, 1]], [[-1, 1], [1, -1]], "must hold only 0s and 1s"),
        ([["1", "0", "0"]], [["0", "1", "0"]], "must hold only 0s and 1s"),
        ([[1, 0], [0, 1]], [[1, 0, 0], [0, 1, 0]], "2 wide, but predicted is not"),
        ([[0, 1], [0, 1]], [[0, 1], [0]], "2 wide, but predicted is not"),
        ([[0, 1], [0]], [[0, 1], [0, 1]], "2 wide, but truth is not"),
        ([[1, 0], [0, 1]], [1, 2], "columns 0 to 1, and no label 2"),
    ],
)
def test_sides_that_only_a_misreading_could_compare_are_refused(score, truth, predicted, cause):
    with pytest.raises(ValueError, match=cause):
        score(truth, predicted)


def test_a_table_names_all_of_its_columns_even_against_sets():
    Z = [[1, 0, 0], [0, 1, 0]]
    assert macro_f1(Z, Z) == macro_f1(Z, [{0}, {1}]) == macro_f1([0, 1], Z) == approx(2 / 3)


def test_numbers_of_any_type_and_half_stars_are_labels():
    assert accuracy([1, 0], [True, 0.0]) == 1 and accuracy([4.5, 3], [3.5, 3]) == 0.5


def test_listed_labels_of_another_kind_are_refused():
    with pytest.raises(ValueError, match="the listed label '1' is a string"):
        macro_f1([1, 0], [1, 0], labels=["1", "0"])


def test_the_chance_of_the_hits_has_the_mean_and_variance_of_every_dealing():
    truth = list(map(frozenset, ["a", "ab", "", "c", "bc", "a"]))
    predicted = list(map(frozenset, ["a", "abd", "c", "c", "b", ""]))
    hits = [sum(len(a & b) for a, b in zip(truth, dealt)) for dealt in permutations(predicted)]
    z = (hits[0] - fmean(hits)) / math.sqrt(2 * pvariance(hits))
    assert chance_pvalue(truth, predicted) == approx(math.erfc(z / math.sqrt(2)) / 2)
