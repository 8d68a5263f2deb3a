import math
import statistics
from operator import add, sub
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.strategies import flat, inner, labelled, scaled, seeds, topical_counts, transpose
from textabs_ref import FitWarning, LogisticRegression, as_matrix
from textabs_ref.classifiers.logistic import Settings, SoftmaxProblem, softmax
from textabs_ref.numerics.optimise import minimise

X, y = topical_counts(words=3)


@given(labelled(), st.sampled_from([0, 0.3]), st.booleans(), st.booleans(), seeds)
def test_the_gradient_matches_finite_differences(data, ridge, standardise, reference, seed):
    settings, rng = Settings(ridge, standardise, reference, 1e-8, 1), Random(seed)
    problem = SoftmaxProblem(as_matrix(data[0]), data[1], settings)
    point = [rng.gauss() for _ in range(problem.size)]

    def value(j, step):
        return problem([x + step * (i == j) for i, x in enumerate(point)])[0]

    differences = [(value(j, 1e-5) - value(j, -1e-5)) / 2e-5 for j in range(problem.size)]
    assert problem(point)[1] == approx(differences, abs=1e-7)


@given(labelled(), st.sampled_from([0.05, 1, 30]), st.booleans(), st.booleans())
def test_the_fit_is_a_stationary_point_of_the_stated_objective(data, ridge, standardise, reference):
    X, y = data
    model = LogisticRegression(ridge, standardise, reference, tolerance=1e-10).fit(X, y)
    P, columns = model.predict_proba(X), transpose(X)
    ridges = [ridge * (statistics.variance(x) if standardise else 1) for x in columns]
    penalty = sum(r * w_j**2 for w in model.coef_ for r, w_j in zip(ridges, w))
    assert model.converged_ and model.objective_ == approx(penalty - model.log_likelihood(X, y))
    for c, w in enumerate(model.coef_[: -1 if reference else None]):
        errors = [(label == c) - p[c] for p, label in zip(P, y)]
        assert sum(errors) == approx(0, abs=1e-7)
        pulls = [2 * r * w_j for r, w_j in zip(ridges, w)]
        assert [inner(errors, x) for x in columns] == approx(pulls, abs=1e-6)
    assert not reference or not any([*model.coef_[-1], model.intercept_[-1]])


def test_wekas_preset_gives_the_log_odds_against_the_last_class():
    model = LogisticRegression.weka().fit([[0, 5]] * 4 + [[1, 5]] * 3, list("aaababb"))
    assert model.coef_ == [[approx(-math.log(6), abs=1e-3), 0], [0, 0]]
    assert model.intercept_ == [approx(math.log(3), abs=1e-3), 0]
    assert model.predict([[0, 5], [1, 5]]) == ["a", "b"]
    assert list(model.get_params().values()) == [1e-8, True, True, 3e-5, 300]


@pytest.mark.parametrize("shift", [1e6, 1e9, -1e9])
def test_a_shift_moves_only_the_intercepts(shift):
    near, far = (LogisticRegression().fit(scaled(X, 1, s), y) for s in (0, shift))
    assert far.converged_ and flat(far.coef_) == approx(flat(near.coef_), abs=1e-7)
    assert flat(far.predict_proba(scaled(X, 1, shift))) == approx(
        flat(near.predict_proba(X)), abs=1e-5
    )


@pytest.mark.parametrize("scale", [1e-150, 1e9, 1e150])
def test_scale_is_undone_by_standardising_or_by_the_matching_ridge(scale):
    Z = scaled(X, scale)
    for ridge, standardise in [(1, True), (scale**2, False)]:
        model = LogisticRegression(ridge, standardise).fit(Z, y)
        expected = LogisticRegression(1, standardise).fit(X, y)
        assert flat(model.predict_proba(Z)) == approx(flat(expected.predict_proba(X)))


@pytest.mark.parametrize("row", [[0, 0], [3, 0.1]])
def test_identical_documents_get_the_class_shares(row):
    model = LogisticRegression().fit([row] * 4, list("abbb"))
    assert model.predict_proba([[9, 9]]) == [approx([0.25, 0.75])]
    assert LogisticRegression().fit([row] * 2, ["b", "a"]).predict([row]) == ["a"]


def test_a_far_document_gives_no_overflow():
    model = LogisticRegression().fit([[0], [1]], ["a", "b"])
    assert model.predict_proba([[1e150], [-1e150]]) == [[0, 1], [1, 0]]
    assert softmax([math.inf, 0]) == [1, 0]
    assert model.log_likelihood([[1e150]], ["a"]) == approx(-744.44, abs=0.01)
    with pytest.raises(ValueError, match="label that the training data lacks: 'c'"):
        model.log_likelihood([[0]], ["c"])


def test_an_unfinished_fit_says_so():
    with pytest.warns(FitWarning, match="did not converge in 2 iterations"):
        assert not LogisticRegression(max_iterations=2).fit(X, y).converged_


def test_preconditioning_keeps_the_iterations_few_on_badly_scaled_columns():
    Z = [[a * 1e4, b + 5, c * 1e-3] for a, b, c in X]
    assert LogisticRegression.weka().fit(Z, y).n_iter_ <= 20


def test_a_minimum_that_is_flat_or_missing_is_not_called_converged():
    with pytest.warns(FitWarning, match="a larger ridge helps"):
        model = LogisticRegression(ridge=0).fit([[0], [1], [3], [4]], list("aabb"))
    assert not model.converged_ and model.predict([[1.9], [2.1]]) == ["a", "b"]


@pytest.mark.parametrize("ridge", [0, 3])
def test_the_guess_inverts_the_hessian_of_one_class_with_one_column(ridge):
    """Apart from the floor under p (1 - p). Two classes that move apart take twice that step."""
    Z = as_matrix([[0], [1], [3], [7]])
    problem = SoftmaxProblem(Z, [0, 1, 0, 1], Settings(ridge, False, True, 1e-8, 1))
    point, step = [0.8, -1.5], [2e-6, 1e-6]
    change = map(sub, problem([*map(add, point, step)])[1], problem(point)[1])
    assert problem.inverse_hessian(point)([*change]) == approx([2 * x for x in step], rel=2e-3)


def test_without_a_reference_class_the_weights_and_the_intercepts_sum_to_zero():
    model = LogisticRegression().fit(X, y)
    assert [*map(sum, [*transpose(model.coef_), model.intercept_])] == approx([0] * 4, abs=1e-9)


@pytest.mark.parametrize("standardise", [False, True])
def test_a_column_that_is_constant_or_nearly_zero_keeps_a_weight_of_zero(standardise):
    Z = [[a, 0.1, b * 1e-305] for a, b, _ in X]
    assert [w[1:] for w in LogisticRegression(1, standardise).fit(Z, y).coef_] == [[0, 0]] * 3


def test_the_guess_still_points_downhill_where_every_document_is_fitted_perfectly():
    problem = SoftmaxProblem(as_matrix([[0], [1]]), [0, 1], Settings(0, False, True, 1e-8, 1))
    guess = problem.inverse_hessian([-1e4, 0])
    assert guess([1, 0])[0] > 0 and guess([0, 1])[1] > 0


def test_the_guess_treats_the_free_classes_alike():
    problem = SoftmaxProblem(
        as_matrix([[0], [1], [3]]), [0, 1, 2], Settings(1, False, True, 1e-8, 1)
    )
    step = problem.inverse_hessian([1, 2, 3, -1])([4, 5, 6, 7])
    assert problem.inverse_hessian([3, -1, 1, 2])([6, 7, 4, 5]) == approx(step[2:] + step[:2])


def test_the_defaults_are_the_textbook_softmax():
    assert list(LogisticRegression().get_params().values()) == [1, False, False, 1e-8, 2000]


def test_columns_far_too_small_for_the_ridge_leave_the_class_shares():
    model = LogisticRegression().fit(scaled(X, 1e-200), y)
    assert model.converged_ and model.predict_proba(X[:1]) == [approx([1 / 3] * 3)]


def test_the_guess_saves_iterations():
    Z, labels = topical_counts(documents=60, words=12, classes=6)
    settings = Settings(1, False, True, 1e-8, 999)
    problem = SoftmaxProblem(as_matrix(Z), labels, settings)
    unaided = minimise(problem, [0.0] * problem.size, 1e-8, 999)
    model = LogisticRegression(*settings).fit(Z, labels)
    assert model.objective_ == approx(unaided.value) and model.n_iter_ < 0.9 * unaided.iterations
