"""The conventions that every estimator keeps."""

import copy
import math
import pickle
import random

import pytest

import textabs_ref as ta
from tests.strategies import flat, topical_counts

X, y = topical_counts(documents=12, words=4)
COUNTING = [ta.Ltc(), ta.MutualInformation(2), ta.ChiSquare(2), ta.Abstraction(2)]
CLASSIFIERS = [ta.LogisticRegression(), ta.LinearSVM(), ta.LinearSVM.smo(), ta.LinearSVM.svmlight()]
SUPERVISED = [
    *COUNTING[1:],
    *CLASSIFIERS,
    ta.Abstraction("bic", ta.LogisticRegression()),
    ta.PLS(2),
    ta.PerLabel(ta.LinearSVM()),
    ta.Pipeline(ta.Ltc(), ta.PLS(2), ta.UnitLength(), ta.LinearSVM()),
]
ALL = [ta.Ltc(), ta.UnitLength(), ta.LSI(2), *SUPERVISED]


def each(models):
    return pytest.mark.parametrize("model", models, ids=repr)


def apply(model, X):
    return model.predict(X) if hasattr(model, "predict") else model.transform(X).tolist()


@each(ALL)
def test_copies_refits_and_every_form_of_x_give_the_same_answer(model):
    fitted = ta.clone(model)
    assert fitted.fit(X, y) is fitted
    expected = apply(fitted, X)
    assert apply(pickle.loads(pickle.dumps(fitted)), X) == expected
    assert apply(ta.clone(fitted).fit(ta.as_matrix(X), tuple(y)), X) == expected
    assert apply(fitted.fit(*topical_counts(20, 6, 2)).fit(X, y), X) == expected
    assert [apply(fitted, [row])[0] for row in X] == expected and apply(fitted, []) == []
    assert repr(fitted) == repr(ta.clone(fitted)) == repr(model)
    if not hasattr(model, "predict"):
        assert ta.clone(model).fit_transform(X, y).tolist() == expected


@each(ALL)
def test_arguments_and_the_global_generator_are_left_alone(model):
    state = random.getstate()
    for data in (copy.deepcopy(X), ta.as_matrix(X)):
        labels = list(y)
        apply(ta.clone(model).fit(data, labels), data)
        assert ta.as_matrix(data).tolist() == X and labels == y
    assert random.getstate() == state


@each(ALL)
def test_use_before_fit_says_so(model):
    for unfitted in (model, ta.clone(ta.clone(model).fit(X, y))):
        with pytest.raises(ta.NotFittedError, match="call fit first"):
            apply(unfitted, X)


@each(ALL)
def test_bad_matrices_are_refused_in_fit_and_after_it(model):
    fitted = ta.clone(model).fit(X, y)
    for row, cause in [([math.nan] * 4, "NaN"), ([math.inf] * 4, "infinite"), ([1], "ragged")]:
        with pytest.raises(ValueError, match=cause):
            ta.clone(model).fit([*X[1:], row], y)
        with pytest.raises(ValueError, match=cause):
            apply(fitted, [X[0], row])
    with pytest.raises(ValueError, match=r"X has 3 features, but .* is expecting 4 features"):
        apply(fitted, [[1, 2, 3]])
    with pytest.raises(ValueError, match="X is empty"):
        fitted.fit([], [])


@each(COUNTING)
def test_negative_counts_are_refused(model):
    with pytest.raises(ValueError, match=r"Negative values .* row 11 has -2"):
        ta.clone(model).fit([*X[1:], [1, -2, 0, 0]], y)
    with pytest.raises(ValueError, match=r"Negative values .* row 0"):
        ta.clone(model).fit(X, y).transform([[1, -2, 0, 0]])


@each(SUPERVISED)
def test_mismatched_lengths_are_refused_and_nothing_fitted_is_left(model):
    fitted = ta.clone(model).fit(X, y)
    with pytest.raises(ValueError, match="X has 12 and y has 11"):
        fitted.fit(X, y[1:])
    assert [name for name in vars(fitted) if name.endswith("_")] == []
    with pytest.raises(ta.NotFittedError):
        apply(fitted, X)


@each([ta.PLS(2), ta.Abstraction(2), ta.LSI(2), ta.PerLabel(ta.LinearSVM())])
def test_an_interrupted_fit_leaves_nothing_fitted(model):
    def interrupted():
        yield X[0]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        model.fit(X, y).fit(interrupted(), y)
    assert vars(model) == model.get_params(deep=False)


def test_a_failed_fit_forgets_the_earlier_vocabulary():
    bag = ta.BagOfWords().fit(["oil"])
    with pytest.raises(ValueError, match="stop_words"):
        bag.fit_transform(["the"])
    with pytest.raises(ta.NotFittedError):
        bag.transform(["oil"])


@each(CLASSIFIERS)
def test_a_classifier_needs_two_classes_and_single_labels(model):
    model = ta.clone(model)
    with pytest.raises(ValueError, match="one class only, 'a'"):
        model.fit(X, ["a"] * len(X))
    assert not hasattr(model, "classes_")
    with pytest.raises(ValueError, match="PerLabel"):
        model.fit(X, [{c} for c in y])
    assert model.fit([[0], [1], [8], [9]], list("bbaa")).classes_ == ["a", "b"]
    assert model.score([[0], [1], [8], [9]], list("baaa")) == 0.75


@each(ALL)
def test_a_zero_row_brings_no_nan(model):
    Z = [[0] * 4, *X[1:]]
    fitted = ta.clone(model).fit(Z, y)
    if hasattr(model, "predict_proba"):
        assert all(map(math.isfinite, flat(fitted.predict_proba(Z))))
    else:
        assert all(map(math.isfinite, flat(apply(fitted, Z))))


@pytest.mark.parametrize(
    ("model", "name", "values"),
    [
        (ta.LSI(1), "k", [0, 1.5, "2", True, None]),
        (ta.PLS(1), "k", [0, 1.5]),
        (ta.PLS(1), "projection", ["scores"]),
        (ta.PLS(1), "random_state", [None, -1]),
        (ta.ChiSquare(1), "m", [0, 1.5]),
        (ta.Abstraction(1), "m", [0, 1.5]),
        (ta.LinearSVM(), "C", [0, -1, math.inf, math.nan, "weka", True]),
        (ta.LinearSVM(), "tolerance", [0]),
        (ta.LinearSVM(), "max_sweeps", [0]),
        (ta.LogisticRegression(), "ridge", [-1, math.nan]),
        (ta.LogisticRegression(), "max_iterations", [0]),
    ],
)
def test_a_bad_parameter_is_named(model, name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} must be .*, not {value!r}"):
            model.set_params(**{name: value}).fit(X, y)


def test_parameters_reach_into_a_held_estimator():
    model = ta.PerLabel(ta.LogisticRegression())
    assert model.set_params(classifier__C=5, classifier=ta.LinearSVM()) is model
    assert model.get_params()["classifier__C"] == 5
    assert model.get_params(deep=False) == {"classifier": model.classifier}
    ta.clone(model).set_params(classifier__C=7)
    assert repr(model) == "PerLabel(classifier=LinearSVM(C=5))"
    with pytest.raises(ValueError, match="no parameter 'classifier__ridge'"):
        model.set_params(classifier__ridge=1)
    assert ta.PerLabel(ta.LinearSVM).get_params() == {"classifier": ta.LinearSVM}


def test_repr_shows_what_differs_from_the_defaults():
    assert repr(copy.deepcopy(ta.BagOfWords())) == "BagOfWords()"
    assert (
        repr(ta.BagOfWords(2, stop_words=list("abcdef")))
        == "BagOfWords(min_df=2, stop_words=<6 items>)"
    )


@each([ta.LSI(9), ta.Pipeline(ta.Ltc(), ta.PLS(9)), ta.PerLabel(ta.LinearSVM(max_sweeps=1))])
def test_a_warning_points_at_the_callers_line(model):
    with pytest.warns(ta.FitWarning) as caught:
        model.fit(X, y)
    assert {warning.filename for warning in caught} == {__file__}
