"""What a user reads after a mistake, word for word."""

import pytest

from tests.strategies import topical_counts
from textabs_ref import C45, KNN, FitWarning, LinearSVM, LogisticRegression, PerLabel

X, y = [[1, 0], [2, 0]], ["a", "b"]
WHOLE = "must be a whole number of at least 1, not"
POSITIVE = "must be a finite number above 0, not"
NO_LABELS = "y has no labels: every one of its sets is empty"


def fit(model, X=X, y=y):
    return lambda: model.fit(X, y)


REFUSALS = [
    (fit(KNN(0)), f"k {WHOLE} 0"),
    (fit(KNN(threshold=0)), f"threshold {POSITIVE} 0"),
    (fit(KNN(threshold=1.5)), "threshold is a share of the vote, at most 1, not 1.5"),
    (fit(KNN(), y=[set(), set()]), NO_LABELS),
    (fit(KNN(), y=["a", "a"]), "y has one class only, 'a': a classifier needs two or more"),
    (fit(KNN(), y=[{"a"}]), "lengths differ: X has 2 and y has 1"),
    (fit(PerLabel(LinearSVM()), y=[set(), set()]), NO_LABELS),
    (fit(PerLabel(LinearSVM)), f"classifier must be one such as LinearSVM(), not {LinearSVM}"),
    (fit(LogisticRegression(tolerance=0)), f"tolerance {POSITIVE} 0"),
    (fit(LinearSVM.smo(), [[0, 0], [1, 1e-320]]), "X: the range of column 1 is too small to scale"),
    (lambda: C45().fit(X, y).to_text(["oil"]), "1 feature names are given, but X had 2 columns"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS)
def test_a_refusal_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError) as caught:
        call()
    assert str(caught.value) == message


def test_an_unfinished_fit_says_how_far_it_got_and_what_helps():
    logistic, svm = LogisticRegression(max_iterations=1), LinearSVM(max_sweeps=1)
    with pytest.warns(FitWarning) as caught:
        logistic.fit(*topical_counts())
        svm.fit(*topical_counts())
    assert [str(warning.message) for warning in caught] == [
        "logistic regression did not converge in 1 iterations: "
        f"the gradient's norm is {logistic.gradient_norm_:.1e}; a larger ridge helps",
        "the SVM did not converge: it stalled or reached max_sweeps=1 with a "
        f"duality gap of {svm.duality_gap_:.1e}; a smaller C or scale=True helps",
    ]
