"""Both forms of the SVD against LAPACK, and LSI against ARPACK and scikit-learn."""

from random import Random

import numpy as np
import pytest
from scipy.linalg import block_diag, eigh_tridiagonal
from scipy.sparse.linalg import svds
from sklearn.decomposition import TruncatedSVD

import textabs_ref as ta
from tests.peers.problems import assert_close, counts, csr, oriented
from textabs_ref.literal.zeng import svd
from textabs_ref.numerics.svd import sparse_svd
from textabs_ref.numerics.tridiagonal import TridiagonalEigen


def literal(X):
    return map(np.array, zip(*svd(X.tolist())))


def working(X):
    return map(np.array, zip(*sparse_svd(ta.as_matrix(X), min(X.shape), Random(0))))


# A vector's error is its residual over the gap to the next value, and gaps here exceed 10⁻³ σ₁.
forms = pytest.mark.parametrize(("form", "vector_error"), [(literal, 1e-12), (working, 1e-9)])


@forms
@pytest.mark.parametrize(
    ("rows", "columns", "rank"),
    [(1, 1, 1), (1, 6, 1), (6, 1, 1), (15, 15, 15), (40, 12, 12), (12, 30, 12), (25, 18, 5)],
)
def test_against_lapack(rows, columns, rank, form, vector_error):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns))
    if rank < min(X.shape):
        X = X[:, :rank] @ rng.normal(size=(rank, columns))
    values, vectors = form(X)
    _, sigma, Vt = np.linalg.svd(X)
    assert_close(values, sigma[:rank], 1e-14 * sigma[0])
    assert_close(vectors, oriented(Vt[:rank]), vector_error)


@forms
def test_repeated_values_span_lapacks_subspaces(form, vector_error):
    X = block_diag(*[np.random.default_rng(0).normal(size=(6, 4))] * 3)
    values, vectors = form(X)
    _, sigma, Vt = np.linalg.svd(X)
    assert_close(values, sigma, 1e-14 * sigma[0])
    for ours, theirs in zip(np.split(vectors, 4), np.split(Vt, 4)):
        assert_close(ours.T @ ours, theirs.T @ theirs, vector_error)


def test_tridiagonal_eigenproblem_on_wilkinsons_matrix():
    """Its two largest eigenvalues agree to 14 digits."""
    diagonal, off = abs(np.arange(-10.0, 11)), np.ones(20)
    ours = TridiagonalEigen(diagonal.tolist(), off.tolist())
    assert_close(sorted(ours.values), eigh_tridiagonal(diagonal, off)[0], 1e-13)
    V = np.array([ours.vector(j) for j in range(21)])
    T = np.diag(diagonal) + np.diag(off, 1) + np.diag(off, -1)
    assert_close(V @ T @ V.T, np.diag(ours.values), 1e-13)


@pytest.mark.parametrize(("name", "min_df"), [("sample", 2), ("citeseer", 10)])
def test_lsi_against_arpack(name, min_df):
    X = ta.Ltc().fit_transform(counts(name, min_df)[0])
    ours = ta.LSI(20).fit(X)
    _, sigma, Vt = svds(csr(X), 20, tol=0, rng=0)
    assert_close(ours.singular_values_, sigma[::-1], relative=1e-13)
    assert_close(ours.components_, oriented(Vt[::-1]), 1e-9)


def test_lsi_projects_new_documents_as_truncated_svd_does():
    """scikit-learn has the same rule for signs."""
    X = ta.Ltc().fit_transform(counts("sample", 2)[0])
    theirs = TruncatedSVD(10, algorithm="arpack", random_state=0).fit(csr(X[::2]))
    assert_close(ta.LSI(10).fit(X[::2]).transform(X[1::2]), theirs.transform(csr(X[1::2])), 1e-9)
