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


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([], "at least one step"),
        ([ta.Ltc, ta.LinearSVM()], "step 0 must be an estimator"),
        ([[ta.Ltc(), ta.LinearSVM()]], "step 0 must be an estimator"),
        ([ta.LinearSVM(), ta.Ltc()], "step 0 must be an estimator that can transform"),
        ([ta.LSI(2)] * 2, "step 1 is an earlier step again"),
    ],
)
def test_bad_steps_are_named(steps, cause):
    with pytest.raises(ValueError, match=cause):
        ta.Pipeline(*steps)
