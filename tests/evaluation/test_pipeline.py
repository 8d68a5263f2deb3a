import pytest

import textabs_ref as ta
from tests.strategies import topical_counts

X, y = topical_counts(documents=30, words=5)
new, new_y = topical_counts(documents=9, words=5, seed=1)


def test_a_pipeline_is_its_steps_in_order():
    ltc, pls, last = ta.Ltc(), ta.PLS(2), ta.LogisticRegression()
    training = pls.fit_transform(ltc.fit_transform(X), y)
    features = pls.transform(ltc.transform(new))
    last.fit(training, y)

    front = ta.Pipeline(ta.Ltc(), ta.PLS(2))
    assert front.fit_transform(X, y) == training and front.transform(new) == features
    model = ta.Pipeline(ta.clone(front), ta.LogisticRegression()).fit(X, y)
    assert model.predict(new) == last.predict(features) and model.classes_ == [0, 1, 2]
    assert model.predict_proba(new) == last.predict_proba(features)
    assert model.score(new, new_y) == last.score(features, new_y)
    assert model.log_likelihood(new, new_y) == last.log_likelihood(features, new_y)


def test_steps_go_by_their_class_names():
    model = ta.Pipeline(ta.LSI(4), ta.LSI(3), ta.LinearSVM())
    model.set_params(**{"lsi-2__k": 2, "linearsvm__C": 5, "lsi": ta.LSI(5)})
    assert repr(model) == "Pipeline(LSI(k=5), LSI(k=2), LinearSVM(C=5))"
    assert ta.Pipeline(**model.get_params(deep=False)).steps == model.steps
    with pytest.raises(ValueError, match="step 0 must be an estimator that can transform"):
        model.set_params(lsi=ta.LinearSVM())


def test_a_failed_refit_does_not_put_a_new_first_step_before_an_old_last_one():
    model = ta.Pipeline(ta.Pipeline(ta.LSI(3), ta.PLS(2), ta.LinearSVM())).fit(X, y)
    assert model.__sklearn_is_fitted__()
    with pytest.raises(ValueError, match="lengths differ"):
        model.fit(new, y)
    assert not model.__sklearn_is_fitted__()
    assert not hasattr(model[0][0], "components_") and not hasattr(model, "classes_")


def test_a_longer_pipeline_of_transformers_ends_with_its_last_step():
    model = ta.Pipeline(ta.Ltc(), ta.LSI(4), ta.PLS(3), ta.LSI(2))
    assert model.fit_transform(X, y) == model.transform(X) and model.transform(new).shape == (9, 2)


def test_the_last_step_speaks_for_a_pipeline():
    steps = ta.Ltc(), ta.LSI(3), ta.LogisticRegression()
    model, features = ta.Pipeline(*steps), ta.Pipeline(*steps[:2]).fit(X).transform(new)
    assert not model.__sklearn_is_fitted__() and model.fit(X, y).__sklearn_is_fitted__()
    assert model.classes_ == [0, 1, 2]
    assert model.predict_proba(new) == steps[2].predict_proba(features)
    assert model.score(new, new_y) == steps[2].score(features, new_y)
    assert model.log_likelihood(new, new_y) == steps[2].log_likelihood(features, new_y)


def test_all_the_steps_can_be_replaced_and_repeats_are_numbered_in_order():
    model = ta.Pipeline(ta.KNN()).set_params(steps=[ta.LSI(4), ta.LSI(3), ta.LSI(2)])
    assert [model.get_params()[f"{name}__k"] for name in ("lsi", "lsi-2", "lsi-3")] == [4, 3, 2]


def test_iterators_serve_every_step():
    model = ta.Pipeline(ta.Ltc(), ta.PLS(2), ta.LinearSVM())
    assert ta.clone(model).fit(iter(X), iter(y)).predict(new) == model.fit(X, y).predict(new)
