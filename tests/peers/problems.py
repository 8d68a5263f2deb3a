"""Inputs that several cross-checks share. Each is built once."""

from functools import cache

import numpy as np
from scipy import sparse

import textabs_ref as ta
from tests.data import needs


def blobs(classes, size=120, width=5, seed=0):
    """Overlapping Gaussian classes of uneven size, with columns of unlike scale and offset."""
    rng = np.random.default_rng(seed)
    shares = np.arange(2, classes + 2)
    y = rng.choice(classes, size, p=shares / shares.sum())
    X = rng.normal(size=(classes, width))[y] * 0.7 + rng.normal(size=(size, width))
    return X * rng.uniform(0.3, 3, width) + rng.uniform(-3, 3, width), y


@cache
def counts(name, min_df):
    """A corpus's bag of words, and its labels."""
    if name != "sample":
        needs(name)
    corpus = ta.load_corpus(name)
    return ta.BagOfWords(min_df=min_df).fit_transform(corpus.texts), corpus.labels


def csr(X):
    """A Matrix as SciPy's, without a dense copy."""
    values = [x for row in X for x in row.values]
    columns = np.array([j for row in X for j in row.columns], dtype=np.int32)
    ends = np.cumsum([0, *(len(row.values) for row in X)], dtype=np.int32)
    return sparse.csr_array((values, columns, ends), shape=X.shape)


def oriented(vectors):
    """The rows, each with the sign that makes its largest entry positive."""
    vectors = np.asarray(vectors)
    return vectors * np.sign([row[np.argmax(abs(row))] for row in vectors])[:, None]


def assert_close(ours, theirs, absolute=0.0, relative=0.0):
    """Equal shapes, and entries within a tolerance; none is granted by default."""
    ours, theirs = np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float)
    np.testing.assert_allclose(ours, theirs, relative, absolute, equal_nan=False, strict=True)
