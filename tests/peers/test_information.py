"""Entropy, Jensen-Shannon, mutual information and chi-square against SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.stats import chi2_contingency, entropy
from sklearn.feature_selection import mutual_info_classif
from sklearn.metrics import mutual_info_score
from sklearn.preprocessing import MultiLabelBinarizer

import textabs_ref as ta
from tests.peers.problems import assert_close, counts
from textabs_ref.numerics import information

ROUNDING = 1e-14  # both sides add a few terms of size 1 or so


def distributions():
    """Pairs in which about a third of the entries are zero."""
    rng = np.random.default_rng(0)
    for size in [2, 3, 6, 40] * 25:
        pair = rng.random((2, size)) * (rng.random((2, size)) > 0.3)
        if pair.any(axis=1).all():
            yield pair / pair.sum(axis=1, keepdims=True)


def test_entropy():
    for p, _ in distributions():
        assert_close(information.entropy(p), entropy(p), ROUNDING)


def test_js_divergence_is_the_square_of_scipys_distance():
    for p, q in distributions():
        assert_close(ta.js_divergence(p, q), jensenshannon(p, q) ** 2, ROUNDING)


@pytest.mark.parametrize("a", [0, 0.01, 0.3, 1])
def test_weighted_js_divergence_is_the_entropy_gained_by_mixing(a):
    for p, q in distributions():
        gain = entropy(a * p + (1 - a) * q) - a * entropy(p) - (1 - a) * entropy(q)
        assert_close(ta.js_divergence(p, q, weights=(a, 1 - a)), gain, ROUNDING)


def test_mutual_information_of_presence():
    X, y = counts("sample", 4)
    theirs = mutual_info_classif(np.asarray(X) > 0, y, discrete_features=True)
    ours = ta.MutualInformation(20).fit(X, y)
    assert_close(ours.scores_, theirs, ROUNDING)
    assert_close(theirs[ours.selected_], np.sort(theirs)[::-1][:20], ROUNDING)


def pearson(table):
    """scikit-learn's `chi2` is no peer: it leaves out the documents that lack the word."""
    return chi2_contingency(table, correction=False).statistic


def shannon(table):
    return mutual_info_score(None, None, contingency=table)


@pytest.mark.parametrize(
    ("selector", "score", "labels"),
    [
        (ta.ChiSquare, pearson, "labels"),
        (ta.ChiSquare, pearson, "label_sets"),
        (ta.MutualInformation, shannon, "label_sets"),
    ],
)
def test_best_score_against_one_label_at_a_time(selector, score, labels):
    X = np.asarray(counts("sample", 4)[0])[:, ::5]
    y = getattr(ta.load_corpus("sample"), labels)
    Y = MultiLabelBinarizer().fit_transform([[c] for c in y] if labels == "labels" else y)
    theirs = [
        max(score(np.bincount(2 * word + label, minlength=4).reshape(2, 2)) for label in Y.T)
        for word in X.T > 0
    ]
    assert_close(selector(1).fit(X, y).scores_, theirs, ROUNDING, ROUNDING)
