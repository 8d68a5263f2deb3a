"""PLS against ikpls, which solves each eigenproblem outright, and scikit-learn's NIPALS."""

from itertools import islice
from random import Random

import numpy as np
import pytest
from ikpls.numpy import PLS as KernelPLS
from sklearn.cross_decomposition import PLSRegression
from sklearn.preprocessing import MultiLabelBinarizer

import textabs_ref as ta
from tests.peers.problems import assert_close, blobs, counts, oriented
from tests.twins import components
from textabs_ref.features.nipals import sparse_nipals


def one_hot(y):
    sets = [label if isinstance(label, frozenset) else [label] for label in y]
    return MultiLabelBinarizer().fit_transform(sets).astype(float)


def signs(weights):
    """What turns each of a peer's components to our sign. Its weights are columns."""
    return np.sign((oriented(weights.T) * weights.T).sum(axis=1))


@pytest.mark.parametrize(
    "form",
    [
        lambda X, Y: components(X.tolist(), Y.tolist()),
        lambda X, Y: sparse_nipals(ta.as_matrix(X), ta.as_matrix(Y), Random(0)),
    ],
    ids=["literal", "working"],
)
@pytest.mark.parametrize("shape", [(30, 8, 1), (30, 8, 4), (12, 25, 3), (20, 6, 9)])
def test_nipals_against_ikpls(shape, form):
    rows, terms, responses = shape
    rng = np.random.default_rng(0)
    X, Y = rng.normal(2, size=(rows, terms)), rng.normal(1, size=(rows, responses))
    theirs = KernelPLS(scale_X=False, scale_Y=False).fit(X, Y, 5)
    weights, scores, loadings, _ = map(np.transpose, zip(*islice(form(X, Y), 5)))
    flip = signs(theirs.W)
    assert_close(weights, theirs.W * flip, 1e-11)
    assert_close(scores, theirs.T * flip, 1e-11)
    assert_close(loadings, theirs.P * flip, 1e-11)


@pytest.mark.parametrize(
    ("name", "min_df", "labels", "scale_y"),
    [
        ("sample", 2, "labels", True),
        ("sample", 2, "labels", False),
        ("sample", 2, "label_sets", True),
        ("citeseer", 10, "labels", True),
    ],
)
def test_pls_on_text_against_ikpls(name, min_df, labels, scale_y):
    X = ta.Ltc().fit_transform(counts(name, min_df)[0])
    y = getattr(ta.load_corpus(name), labels)[::2]
    train, test = np.asarray(X[::2]), np.asarray(X[1::2])
    theirs = KernelPLS(scale_X=False, scale_Y=scale_y).fit(train, one_hot(y), 20)
    flip, centred = signs(theirs.W), test - train.mean(axis=0)

    ours = ta.PLS(20, scale_y=scale_y).fit(X[::2], y)
    assert_close(ours.components_, (theirs.W * flip).T, 1e-10)
    assert_close(ours.transform(X[1::2]), centred @ theirs.W * flip, 1e-10)

    ours = ta.PLS(20, projection="rotations", scale_y=scale_y).fit(X[::2], y)
    assert_close(ours.directions_, (theirs.R * flip).T, 1e-10)
    assert_close(ours.transform(X[::2]), theirs.T * flip, 1e-10)


@pytest.mark.parametrize("classes", [2, 3, 6])
def test_pls_against_scikit_learn(classes):
    """Its `tol` bounds a squared step, so the default leaves three digits. The signs are ours."""
    X, y = blobs(classes, width=10)
    Y, new = one_hot(y), blobs(classes, width=10, seed=1)[0]
    theirs = PLSRegression(6, scale=False, tol=1e-26, max_iter=100_000).fit(X, Y / Y.std(axis=0))
    ours = ta.PLS(6, projection="rotations").fit(X, y)
    assert_close(ours.components_, theirs.x_weights_.T, 1e-11)
    assert_close(ours.loadings_, theirs.x_loadings_.T, 1e-11)
    assert_close(ours.directions_, theirs.x_rotations_.T, 1e-11)
    assert_close(ours.transform(X), theirs.x_scores_, 1e-10)
    assert_close(ours.transform(new), theirs.transform(new), 1e-10)
