"""What a user reads after a mistake, word for word."""

import math
from random import Random

import pytest

import textabs_ref as ta
from textabs_ref.literal import zeng
from textabs_ref.numerics.row import Row

X, y = [[1, 0], [0, 2], [3, 1]], ["a", "b", "a"]
WHOLE = "must be a whole number of at least 1, not"
NO_LIKELIHOOD = (
    "m='bic' needs a classifier with a log_likelihood method, such as "
    "LogisticRegression() or LinearSVM(), not"
)


def fit(model, X=X, y=y):
    return lambda: model.fit(X, y)


REFUSALS = [
    (fit(ta.Abstraction("mdl")), "m, if it is not a number, must be 'aic' or 'bic', not 'mdl'"),
    (fit(ta.Abstraction("bic")), f"{NO_LIKELIHOOD} None"),
    (fit(ta.Abstraction("bic", ta.KNN())), f"{NO_LIKELIHOOD} KNN()"),
    (fit(ta.Abstraction("bic", ta.LinearSVM)), f"{NO_LIKELIHOOD} {ta.LinearSVM}"),
    (
        fit(ta.Abstraction("bic", ta.LinearSVM()), y=[{c} for c in y]),
        "y holds label sets, and m='bic' needs one label a document",
    ),
    (
        fit(ta.Abstraction("bic", ta.LinearSVM()), y=[0, 0, 0]),
        "y has one class only, 0: a classifier needs two or more",
    ),
    (
        fit(ta.Abstraction(2), ta.Matrix([Row([0], [1])], 50_001), ["a"]),
        "X has 50,001 words, and a hierarchy takes at most 50,000: "
        "prune them with min_df or max_terms",
    ),
    (fit(ta.Abstraction(0), ta.Matrix([Row([0], [1])], 50_000), ["a"]), f"m {WHOLE} 0"),
    (lambda: ta.Abstraction(1).fit(X, y).groups(1.5), f"m {WHOLE} 1.5"),
    (fit(ta.PLS(1), y=["a"] * 3), "y has one class only, so nothing in X can covary with it"),
    (fit(ta.PLS(1, "scores")), "projection must be 'weights' or 'rotations', not 'scores'"),
    (fit(ta.LDA(0)), f"t {WHOLE} 0"),
    (fit(ta.LDA(2.5)), f"t {WHOLE} 2.5"),
    (fit(ta.LDA(10_001)), "t must be at most 10,000, not 10,001"),
    (fit(ta.LDA(2, sweeps=0)), f"sweeps {WHOLE} 0"),
    (fit(ta.LDA(2, alpha=0)), "alpha must be a finite number above 0, not 0"),
    (fit(ta.LDA(2, alpha=9e-7)), "alpha must be between 1e-06 and 1e+06, not 9e-07"),
    (fit(ta.LDA(2, beta=math.nan)), "beta must be a finite number above 0, not nan"),
    (fit(ta.LDA(2, beta=1_000_001)), "beta must be between 1e-06 and 1e+06, not 1000001"),
    (
        fit(ta.LDA(2, random_state=None)),
        "random_state must be a whole number of at least 0, not None",
    ),
    (fit(ta.LDA(2), [[0, 0]]), "X holds only zeros: there are no tokens to learn topics from"),
    (
        fit(ta.LDA(10_000), [[0]] * 2001),
        "X has 2,001 rows and t=10,000: the limit on documents times topics is 20,000,000",
    ),
    (lambda: ta.LDA(2, sweeps=1).fit(X).top_words(0), f"n {WHOLE} 0"),
    (fit(ta.TopicWords(2, words=0)), f"words {WHOLE} 0"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS)
def test_a_refusal_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError) as caught:
        call()
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (ta.Abstraction(3), "m=3, but only 2 can be had: X has no more words"),
        (ta.ChiSquare(3), "m=3, but only 2 can be had: X has no more"),
        (ta.PLS(3), "k=3, but only 2 can be had: the rank is used up, and no covariance is left"),
        (ta.LSI(3), "k=3, but only 2 can be had: that is the rank of X"),
    ],
)
def test_a_shortfall_of_features_is_explained(model, message):
    with pytest.warns(ta.FitWarning) as caught:
        model.fit(X, y)
    assert [str(warning.message) for warning in caught] == [message]


def test_literal_nipals_gives_up_on_nearly_equal_covariances(monkeypatch):
    monkeypatch.setattr(zeng, "MAX_PASSES", 100)
    A = [[1, 0], [-1, 0], [0, 1.001], [0, -1.001]]
    with pytest.raises(ArithmeticError) as caught:
        next(zeng.nipals(A, A, Random(0)))
    assert (
        str(caught.value) == "NIPALS did not converge: the two largest covariances are nearly equal"
    )
