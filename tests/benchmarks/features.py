"""Runners for selection, abstraction, LSI and PLS."""

import ctypes.util

import textabs_ref as ta
from textabs_ref.features.abstraction import class_counts
from textabs_ref.features.hierarchy import agglomerate

from .harness import NotInstalled
from .inputs import first_labels, indicator_array, sparse


def our_mi(data):
    X, y = data.X, first_labels(data.y)
    return lambda: ta.MutualInformation(100).fit(X, y).scores_


def sklearn_mi(data):
    from sklearn.feature_selection import mutual_info_classif

    X, y = sparse(data.X), first_labels(data.y)
    return lambda: mutual_info_classif(X > 0, y, discrete_features=True)


def presence(X, Y):
    """The documents of each class that have each word, and those that lack it."""
    having = X.sign().T @ Y
    return having, Y.sum(axis=0) - having


def scipy_mi(data):
    from scipy.special import rel_entr

    X, Y = sparse(data.X), indicator_array(first_labels(data.y))

    def run():
        joint = (table / len(Y) for table in presence(X, Y))
        return sum(rel_entr(p, p.sum(1, keepdims=True) * Y.mean(0)).sum(1) for p in joint)

    return run


def our_chi_square(data):
    return lambda: ta.ChiSquare(100).fit(data.X, data.y).scores_


def scipy_chi_square(data):
    """scikit-learn's `chi2` is no peer: it leaves out the documents that lack the word."""
    X, Y = sparse(data.X), indicator_array(data.y)

    def run():
        (a, b), df, n = presence(X, Y), X.getnnz(axis=0)[:, None], len(Y)
        c, d = df - a, n - df - b
        margins = (a + b) * (c + d) * (a + c) * (b + d)
        return (n * (a * d - b * c) ** 2 / margins.clip(min=1)).max(axis=1)

    return run


def our_hierarchy(data):
    table = class_counts(data.X, data.y)
    return lambda: [merge.cost for merge in agglomerate(table)]


def vlfeat_hierarchy(data):
    from tests.peers import vlfeat

    if not ctypes.util.find_library("vl"):
        raise NotInstalled("apt-get install libvlfeat-dev")
    table, library = class_counts(data.X, data.y), vlfeat.library()
    vlfeat.library = lambda: library  # finding it starts a process, which is not to be timed
    return lambda: [cost for _, _, cost in vlfeat.merges(table)]


def our_cut(data, criterion):
    model = ta.Abstraction(criterion, ta.LogisticRegression.weka())
    return lambda: f"m = {model.fit(data.X, data.y).m_}"


def our_lsi(data, k):
    return lambda: ta.LSI(k).fit(data.X).singular_values_


def arpack_lsi(data, k):
    from scipy.sparse.linalg import svds

    X = sparse(data.X)
    return lambda: sorted(svds(X, k, random_state=0)[1], reverse=True)


def our_pls(data, k):
    return lambda: ta.PLS(k).fit(data.X, data.y).components_


def dense_blocks(data):
    Y = indicator_array(data.y)
    return sparse(data.X).toarray(), Y / Y.std(axis=0, ddof=1)


def sklearn_pls(data, k):
    from sklearn.cross_decomposition import PLSRegression

    X, Y = dense_blocks(data)
    return lambda: PLSRegression(k, scale=False).fit(X, Y).x_weights_.T


def ikpls_pls(data, k):
    from ikpls.numpy import PLS

    X, Y = dense_blocks(data)
    return lambda: PLS(scale_X=False, scale_Y=False).fit(X, Y, k).W.T
