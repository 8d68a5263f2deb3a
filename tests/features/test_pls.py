"""Both forms of NIPALS, and the estimator on top of the working one."""

import math
import statistics
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from pytest import approx

from tests.strategies import (
    any_counts,
    centred,
    departure_from_orthonormal,
    flat,
    inner,
    labelled,
    leads_positive,
    scaled,
    scales,
    times,
    topical_counts,
    transpose,
)
from tests.twins import components as literal
from textabs_ref import PLS, FitWarning, as_matrix
from textabs_ref.features.nipals import CrossProduct, sparse_nipals
from textabs_ref.features.pls import unit_variance
from textabs_ref.literal.zeng import svd


def working(X, Y):
    return sparse_nipals(as_matrix(X), as_matrix(Y), Random(0))


def one_hot(y):
    return [[float(c == k) for k in sorted(set(y))] for c in y]


both_forms = pytest.mark.parametrize("nipals", [literal, working])
X, y = topical_counts(documents=20, words=6, classes=4)
y[0] = y[4] = 1  # classes of uneven size, so that scaling Y matters


@both_forms
def test_a_constant_column_of_y_does_no_harm(nipals):
    first = next(nipals([[1, 0], [0, 1], [1, 1]], [[0, 1], [0, 0], [0, 1]]))
    assert first.weight == approx([2 / 5**0.5, -1 / 5**0.5])
    assert first.covariance == approx(5**0.5 / 3)


@both_forms
def test_the_answer_is_found_when_ys_first_column_lacks_it(nipals):
    first = next(nipals([[1, 0], [-1, 0], [0, 3], [0, -3]], [[1, 0], [0, 0], [0, 1], [0, 0]]))
    assert first.weight == approx([0, 1]) and first.covariance == approx(3)


@given(labelled(columns=(1, 8)), scales)
def test_each_working_component_solves_eq_3_on_the_deflated_matrices(data, scale):
    X, Y = centred(data[0]), centred(one_hot(data[1]))
    for xi, t, p, covariance in working(scaled(data[0], scale), one_hot(data[1])):
        C = [times(transpose(X), column) for column in transpose(Y)]
        reached = math.hypot(*times(C, xi))
        assert reached == approx(svd(C)[0][0], rel=1e-9, abs=1e-11)
        assert reached == approx(covariance / scale, rel=1e-9, abs=1e-11)
        t = [x / scale for x in t]
        assert t == approx(times(X, xi), abs=1e-8) and leads_positive(xi)
        assert [x * inner(t, t) for x in p] == approx(times(transpose(X), t), abs=1e-8)
        for A in (X, Y):
            slopes = [s / inner(t, t) for s in times(transpose(A), t)]
            A[:] = [[x - t_i * s for x, s in zip(row, slopes)] for row, t_i in zip(A, t)]
    assert max(abs(inner(a, b)) for a in transpose(X) for b in transpose(Y)) < 1e-10


@given(labelled(columns=(1, 8)) | labelled(any_counts, columns=(1, 8)), scales)
def test_weights_are_orthonormal_and_scores_orthogonal_and_centred(data, scale):
    X, y = data
    components = list(islice(working(scaled(X, min(scale, 1e140)), one_hot(y)), 20))
    assert len(components) <= min(len(X) - 1, len(X[0]))
    assert departure_from_orthonormal([c.weight for c in components]) < 1e-7
    scores = [[1.0] * len(X), *(c.score for c in components)]
    assert departure_from_orthonormal([[x / math.hypot(*t) for x in t] for t in scores]) < 1e-12


@pytest.mark.parametrize("scale", [1, 1e-150, 1e150])
@pytest.mark.parametrize(("documents", "words"), [(12, 5), (6, 9)])
def test_the_forms_agree(documents, words, scale):
    X, y = topical_counts(documents, words)
    pairs = list(
        zip(*(form(scaled(X, scale), one_hot(y)) for form in (literal, working)), strict=True)
    )
    assert len(pairs) == 5
    for a, b in pairs:
        assert a.weight + a.loading == approx(b.weight + b.loading, abs=1e-8)
        assert math.dist(a.score, b.score) < 1e-8 * scale
        assert a.covariance / b.covariance == approx(1)


@pytest.mark.parametrize("scale_y", [True, False])
def test_the_estimator_is_nipals_on_the_indicators_then_eq_5(scale_y):
    Y = [[v / (statistics.stdev(c) if scale_y else 1) for v in c] for c in transpose(one_hot(y))]
    expected = list(islice(literal(X, transpose(Y)), 3))
    pls = PLS(3, scale_y=scale_y).fit(X, y)
    assert pls.components_ == [approx(c.weight, abs=1e-9) for c in expected]
    assert pls.covariances_ == approx([c.covariance for c in expected])
    assert pls.transform(X[:2]).tolist() == [
        approx(times(pls.components_, x)) for x in centred(X)[:2]
    ]


def test_rotations_give_the_deflated_scores():
    scores = PLS(6, projection="rotations", scale_y=False).fit_transform(X, y).T.tolist()
    assert scores == [approx(c.score, abs=1e-8) for c in literal(X, one_hot(y))]


@pytest.mark.parametrize("projection", ["weights", "rotations"])
def test_components_nest(projection):
    assert PLS(2, projection).fit(X, y).directions_ == PLS(5, projection).fit(X, y).directions_[:2]


@pytest.mark.parametrize("shift", [1e6, 1e9, 1e13])
def test_a_shift_changes_no_weight(shift):
    shifted = PLS(6).fit(scaled(X, 1, shift), y)
    assert flat(shifted.components_) == approx(flat(PLS(6).fit(X, y).components_), abs=1e-9)


def test_a_label_that_every_document_has_changes_nothing():
    with_constant = PLS(3).fit(X, [{c, 9} for c in y])
    assert flat(with_constant.components_) == approx(flat(PLS(3).fit(X, y).components_))


@pytest.mark.parametrize(
    ("X", "rank"),
    [([[a, b, a + b] for a, b, *_ in X], 2), ([[0.1, 7]] * 20, 0), ([[0, 0]] * 20, 0)],
)
def test_more_components_than_the_rank_gives_those_that_exist_and_says_so(X, rank):
    with pytest.warns(FitWarning, match=f"k=3, but only {rank} can be had: the rank is used up"):
        assert PLS(3).fit_transform(X, y).shape == (20, rank)


def test_the_end_is_noticed_after_the_covariance_has_fallen_and_risen_again():
    X = [[0, 0, 0], [1, 1, 0], [0, 0, 0], [0, 0, 10**9 - 2], [0, 10**9 - 1, 0]]
    components = list(islice(working(X, one_hot([0, 1, 0, 0, 0])), 9))
    assert len(components) == 3
    assert departure_from_orthonormal([c.weight for c in components]) < 1e-12


def test_the_literal_form_ends_where_rounding_keeps_omega_moving():
    B = 10**9
    X = [[0, 2, 0, 1], [B, B - 1, 0, 0], [B, 0, 0, 0], [B - 3, B - 3, 2, 1]]
    X += [[0, 0, 0, 0], [2, B - 3, 2, 2], [B - 2, 0, 0, 0], [B - 1, 0, 1, 2]]
    Y = one_hot([0, 0, 1, 0, 0, 2, 0, 1])
    covariances = [c.covariance for c in literal(X, Y)]
    assert covariances == approx([c.covariance for c in working(X, Y)], rel=1e-4)


@both_forms
@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_the_unit_of_y_changes_only_the_covariances(nipals, scale):
    Z = [[a, b, c, a + b] for a, b, c, *_ in X]
    found, expected = (list(islice(nipals(Z, scaled(one_hot(y), s)), 5)) for s in (scale, 1))
    assert [c.weight for c in found] == [approx(c.weight, abs=1e-8) for c in expected]
    assert [c.covariance / scale for c in found] == approx([c.covariance for c in expected])


@both_forms
@pytest.mark.parametrize(("X", "Y"), [([[0], [0]], [[0], [1]]), ([[0], [1]], [[0], [0]])])
def test_zeros_covary_with_nothing(nipals, X, Y):
    assert list(islice(nipals(X, Y), 1)) == []


def test_the_kept_gram_matrix_is_that_of_the_deflated_cross_product():
    C = CrossProduct(as_matrix([[9, 1], [2, 8], [0, 3]]), [1, 0, 0], [1, 1])
    C.subtract([0, 1, 1], [2, 1])
    columns = [[8, 0, -2], [0, 7, 2]]
    assert C.gram == [times(columns, column) for column in columns]


def test_scaling_y_turns_a_constant_column_to_zero():
    assert unit_variance(as_matrix([[1, 0], [1, 2], [1, 4]])).tolist() == [[0, 0], [0, 1], [0, 2]]
