"""What pipelines, searches and caches rely on in every estimator."""

import pytest

import textabs_ref as ta
from tests.strategies import topical_counts

X, y = topical_counts(documents=12, words=4)
TOPIC_MODELS = [ta.LDA(2, 1), ta.TopicDistribution(2, 1), ta.TopicWords(2, 1)]
OF_MATRICES = [
    *(ta.Ltc(), ta.UnitLength(), ta.ChiSquare(2), ta.MutualInformation(2), ta.Abstraction(2)),
    *(ta.PLS(2), ta.LSI(2), *TOPIC_MODELS, ta.KNN(), ta.C45(), ta.LinearSVM()),
    *(ta.LogisticRegression(), ta.PerLabel(ta.C45())),
]


@pytest.mark.parametrize("model", [*OF_MATRICES, ta.BagOfWords(), ta.Pipeline(ta.Ltc())], ids=repr)
def test_an_estimator_equals_only_itself_and_can_be_a_key(model):
    """Two with the same parameters may have learned different things."""
    assert len({model, model, ta.clone(model)}) == 2 and model != ta.clone(model)


@pytest.mark.parametrize(
    "text",
    [
        *("Ltc()", "UnitLength()", "ChiSquare(m=2)", "Abstraction(m=2)", "PLS(k=2)", "LSI(k=2)"),
        *("LDA(t=2)", "TopicWords(t=2)", "KNN()", "C45()", "LinearSVM()", "LogisticRegression()"),
        *("BagOfWords()", "PerLabel(classifier=KNN(k=3))", "Pipeline(Ltc(), KNN())"),
    ],
)
def test_a_repr_is_the_shortest_call_that_makes_the_estimator(text):
    assert repr(eval(text, dict(vars(ta)))) == text


@pytest.mark.parametrize("model", OF_MATRICES, ids=repr)
def test_new_documents_must_follow_a_fit_and_have_its_width(model):
    model = ta.clone(model)
    apply = model.predict if hasattr(model, "predict") else model.transform
    with pytest.raises(ta.NotFittedError):
        apply(X)
    model.fit(X, y)
    with pytest.raises(ValueError, match=r"X has 2 features, but .* is expecting 4 features"):
        apply([[1, 1]])
