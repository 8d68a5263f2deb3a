"""KNN against scikit-learn's neighbours, and its thresholds against precision-recall curves."""

import numpy as np
import pytest
from sklearn.metrics import f1_score, precision_recall_curve
from sklearn.neighbors import KNeighborsClassifier

from textabs_ref.classifiers.knn import KNN

SHAPES = pytest.mark.parametrize(("width", "density"), [(5, 1), (120, 1), (400, 0.03)])


def documents(width, density):
    """500 rows without tied cosines, and four scores for each that its labels can follow."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(500, width)) * (rng.random((500, width)) < density)
    return X, X @ rng.normal(size=(width, 4))


def peer(k):
    return KNeighborsClassifier(k, metric="cosine", weights=lambda d: np.maximum(1 - d, 0))


@SHAPES
@pytest.mark.parametrize("k", [1, 10, 300])
def test_single_labels(width, density, k):
    X, scores = documents(width, density)
    y = scores.argmax(axis=1)
    ours, theirs = KNN(k).fit(X[:400], y[:400]), peer(k).fit(X[:400], y[:400])
    np.testing.assert_allclose(ours.vote_shares(X[400:]), theirs.predict_proba(X[400:]), atol=1e-10)
    assert ours.predict(X[400:]) == theirs.predict(X[400:]).tolist()


@SHAPES
def test_thresholds_reach_the_best_leave_one_out_f1(width, density):
    X, scores = documents(width, density)
    Y = (scores > np.quantile(scores, 0.8, axis=0)).astype(int)
    left_out = peer(10).fit(X, Y).predict_proba(None)  # no row is its own neighbour
    thresholds = KNN(10).fit(X, Y).thresholds_
    for truth, shares, threshold in zip(Y.T, left_out, thresholds, strict=True):
        precision, recall, _ = precision_recall_curve(truth, shares[:, 1])
        best = max(2 * p * r / (p + r) for p, r in zip(precision, recall) if r)
        assert f1_score(truth, shares[:, 1] >= threshold) == pytest.approx(best)
