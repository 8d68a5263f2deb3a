"""Other people's implementations before the oracle: valid where they solve its problem, and
diagnosed by name where their defaults solve another. docs/oracle.md has these as a table."""

import shutil
import subprocess
import warnings
from pathlib import Path

import numpy as np
import pytest
from gensim import matutils
from gensim.models import TfidfModel
from gensim.parsing.porter import PorterStemmer as GensimPorter
from gensim.utils import tokenize as gensim_tokenize
from ikpls.numpy import PLS as IKPLS
from nltk.stem import PorterStemmer, SnowballStemmer
from scipy import linalg, stats
from scipy.cluster import hierarchy
from scipy.sparse.linalg import svds
from scipy.spatial.distance import jensenshannon
from sklearn import metrics
from sklearn.cross_decomposition import PLSSVD, PLSRegression
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.feature_selection import chi2, mutual_info_classif
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from tests.peers import vlfeat
from textabs_ref import oracle
from textabs_ref.oracle.adapters import Program
from textabs_ref.oracle.checking import run


def stems(stem):
    return lambda words, variant: {"stems": list(map(stem, words))}


def sklearn_ltc(counts, dtype=np.float64, idf_offset=0, **options):
    counts = np.array(counts, dtype)
    with np.errstate(divide="ignore"):
        model = TfidfTransformer(**options).fit(counts)
    model.idf_ = np.nan_to_num(model.idf_, posinf=0) + idf_offset
    return {"weights": model.transform(counts)}


def gensim_ltc(counts, **options):
    corpus = [[(j, n) for j, n in enumerate(row) if n] for row in counts]
    weighted = TfidfModel(corpus, **options)[corpus]
    return {"weights": matutils.corpus2csc(weighted, len(counts[0])).T}


def sklearn_mi(counts, labels, m, prepare=np.sign):
    columns = prepare(np.array(counts)).T
    scores = np.array([metrics.mutual_info_score(labels, column) for column in columns])
    return {"scores": scores, "top": np.argsort(-scores)[:m]}


def scipy_chi2(counts, labels, m, **options):
    def score(has, inside):
        table = np.bincount(2 * has + inside, minlength=4).reshape(2, 2)
        if not (table.sum(0).all() and table.sum(1).all()):
            return 0
        return stats.chi2_contingency(table, **options).statistic

    classes = [np.array(labels) == c for c in set(labels)]
    return {"scores": [max(score(x, c) for c in classes) for x in np.array(counts).T > 0]}


def scipy_js(p, q, weights):
    mixture = np.average([p, q], axis=0, weights=weights)
    return {"divergence": stats.entropy(mixture) - np.dot(weights, stats.entropy([p, q], axis=1))}


def sklearn_f1(truth, predicted):
    return {k: metrics.f1_score(truth, predicted, average=k) for k in ("micro", "macro")}


def scipy_t_test(a, b, dtype=np.float64, no_difference=None):
    t, p = stats.ttest_rel(np.array(a, dtype), np.array(b, dtype))
    t, p = no_difference if no_difference and a == b else (t, p)
    return {"statistic": t, "pvalue": p}


def vlfeat_agglomerate(counts):
    """VLFeat leaves out words that never occur, so they are merged into a real word first."""
    n = len(counts)
    real = [i for i, row in enumerate(counts) if any(row)] or [0]
    nodes, merges, costs = list(real), [], []
    for word in sorted(set(range(n)) - set(real)):
        merges.append([nodes[0], word])
        costs.append(0)
        nodes[0] = n + len(merges) - 1
    for a, b, cost in vlfeat.merges([counts[i] for i in real]) if len(real) > 1 else []:
        nodes.append(n + len(merges))
        merges.append([nodes[a], nodes[b]])
        costs.append(cost)
    return {"merges": merges, "costs": costs}


def scipy_cut(merges, costs, m, by_order=True):
    if m == len(merges) + 1:
        return {"clusters": range(m)}
    sizes = [1] * (len(merges) + 1)
    for a, b in merges:
        sizes.append(sizes[a] + sizes[b])
    heights = range(len(merges)) if by_order else costs
    Z = np.column_stack([merges, heights, sizes[len(merges) + 1 :]]).astype(float)
    return {"clusters": hierarchy.fcluster(Z, m, "maxclust")}


def lapack_svd(X, k, dtype=np.float64):
    _, values, vectors = linalg.svd(np.array(X, dtype), full_matrices=False)
    return {"values": values[:k], "vectors": vectors[:k]}


def gram_svd(X, k, dtype=np.float64):
    X = np.array(X, dtype)
    values, vectors = linalg.eigh(X.T @ X)
    return {"values": np.sqrt(abs(values[::-1][:k])), "vectors": vectors.T[::-1][:k]}


def arpack_svd(X, k, step=1):
    """ARPACK needs k below the shorter side, and a matrix that is not zero."""
    if k == min(np.shape(X)) or not np.any(X):
        return lapack_svd(X, k)
    _, values, vectors = svds(np.array(X, float), k, rng=0)
    return {"values": values[::step], "vectors": vectors[::step]}


def sklearn_svd(X, k, model=TruncatedSVD):
    fitted = model(k, random_state=0).fit(np.array(X, float))
    return {"values": fitted.singular_values_, "vectors": fitted.components_}


def within_the_rank(X, Y, weights):
    """The first weights, for as long as they find any covariance."""
    X, Y, t = np.array(X, float), np.array(Y, float), np.ones(len(X))
    floor = (1e-7 if weights[0].dtype == np.float32 else 1e-12) * linalg.norm(X) * linalg.norm(Y)
    for w in weights:
        X = X - np.outer(t, t @ X) / (t @ t)
        if linalg.norm(X.T @ Y) <= floor:
            return
        yield w
        t = X @ w


def sklearn_pls(X, Y, k, attribute="x_weights_", **options):
    model = PLSRegression(k, **options).fit(X, Y)
    return {"weights": getattr(model, attribute).T}


def sklearn_pls_by_svd(X, Y, k):
    """PLSSVD's first weight, on data that are deflated here."""
    original, X, weights = X, np.array(X, float), []
    for _ in range(k):
        weights.append(PLSSVD(1, scale=False).fit(X, Y).x_weights_[:, 0])
        t = (X := X - X.mean(0)) @ weights[-1]
        X -= np.outer(t, t @ X) / (t @ t or 1)
    return {"weights": list(within_the_rank(original, Y, weights))}


def enlargement(A):
    """Some tools stop at a covariance or a curvature of ε, whatever the units."""
    return 1 / top if 0 < (top := float(np.abs(A).max())) < 2**-10 else 1


def ikpls(X, Y, k, trim=True, dtype=np.float64, **options):
    model = IKPLS(dtype=dtype, **options)
    model.fit(*(np.array(A, dtype) * enlargement(A) for A in (X, Y)), k)
    return {"weights": list(within_the_rank(X, Y, model.W.T)) if trim else model.W.T}


def sklearn_logistic(X, y, ridge, alpha=None, dtype=np.float64, **options):
    alpha = alpha or (ridge if max(y) == 1 else 2 * ridge)
    factor, centre = 1, np.zeros(len(X[0]))
    if dtype == np.float32:  # it then stops short on an X that is tiny, or far from the origin
        factor, centre = enlargement(X), np.mean(X, axis=0)
    moved = ((X - centre) * factor).astype(dtype)
    model = LogisticRegression(alpha=alpha * factor**2, **options).fit(moved, y)
    W = model.coef_ * factor
    b = model.intercept_ - W @ centre
    if len(W) == 1:
        W, b = np.vstack([-W, W]) / 2, np.hstack([-b, b]) / 2
    return {"weights": W, "intercepts": b}


def sklearn_svm(X, y, model):
    model.fit(X, y)
    return {"weights": model.coef_[0], "bias": model.intercept_[0]}


def sklearn_knn(X, labels, queries, k, dtype=np.float64, **options):
    model = KNeighborsClassifier(min(k, len(X)), **options).fit(np.array(X, dtype), labels)
    queries = np.array(queries, dtype)
    return {"neighbours": model.kneighbors(queries)[1], "predictions": model.predict(queries)}


def by_cosine(distances):
    return np.maximum(1 - distances, 1e-30)


def sklearn_tree(X, y):
    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    tree = model.tree_
    labels = model.classes_[tree.value[:, 0].argmax(1)]
    nodes = zip(tree.feature, tree.threshold, labels)
    return {"grown": [[j, threshold] if j >= 0 else [-1, c] for j, threshold, c in nodes]}


def given(function, **options):
    return lambda **inputs: function(**inputs, **options)


VALID, F32 = None, {"dtype": np.float32}
UNSCALED = {"scale_X": False, "scale_Y": False}
LTC = {"sublinear_tf": True, "smooth_idf": False}

# operation, peer, the adapter, part of the diagnosis; "float32" in a name sets the precision
# ruff: noqa: E501
# fmt: off
PEERS = [
    ("tokenize", "scikit-learn", lambda text: {"tokens": CountVectorizer().build_analyzer()(text)}, "scikit-learn"),
    ("tokenize", "gensim", lambda text: {"tokens": list(gensim_tokenize(text, lowercase=True))}, "gensim"),
    ("stem", "NLTK, Martin's", stems(PorterStemmer("MARTIN_EXTENSIONS").stem), VALID),
    ("stem", "NLTK, 1980", stems(PorterStemmer("ORIGINAL_ALGORITHM").stem), VALID),
    ("stem", "NLTK, default", stems(PorterStemmer().stem), "NLTK's extended Porter"),
    ("stem", "NLTK, Snowball", stems(SnowballStemmer("english").stem), "Snowball"),
    ("stem", "gensim", stems(GensimPorter().stem), VALID),
    ("ltc", "scikit-learn, idf - 1", given(sklearn_ltc, idf_offset=-1, **LTC), VALID),
    ("ltc", "scikit-learn, idf - 1, float32", given(sklearn_ltc, idf_offset=-1, **LTC, **F32), VALID),
    ("ltc", "scikit-learn, sublinear", given(sklearn_ltc, **LTC), "idf + 1, as in scikit-learn"),
    ("ltc", "scikit-learn, default", sklearn_ltc, "scikit-learn's defaults"),
    ("ltc", "gensim, own tf", given(gensim_ltc, wlocal=lambda n: 1 + np.log(n)), VALID),
    ("ltc", "gensim, default", gensim_ltc, "gensim's defaults"),
    ("ltc", "gensim, lfc", given(gensim_ltc, smartirs="lfc"), "base-2 logarithms"),
    ("ltc", "gensim, ltc", given(gensim_ltc, smartirs="ltc"), "gensim's ltc"),
    ("mi", "scikit-learn, presence", sklearn_mi, VALID),
    ("mi", "scikit-learn, counts", lambda counts, labels, m: {"scores": mutual_info_classif(counts, labels, discrete_features=True)}, "scikit-learn on counts"),
    ("chi2", "SciPy, no correction", given(scipy_chi2, correction=False), VALID),
    ("chi2", "SciPy, default", scipy_chi2, "Yates"),
    ("chi2", "scikit-learn, counts", lambda counts, labels, m: {"scores": np.nan_to_num(chi2(counts, labels)[0])}, "token counts"),
    ("chi2", "scikit-learn, presence", lambda counts, labels, m: {"scores": np.nan_to_num(chi2(np.sign(counts), labels)[0])}, "scikit-learn on presence"),
    ("js", "SciPy, entropies", scipy_js, VALID),
    ("js", "SciPy, jensenshannon", lambda p, q, weights: {"divergence": jensenshannon(p, q)}, "as in SciPy"),
    ("f1", "scikit-learn", sklearn_f1, VALID),
    ("t-test", "SciPy, 0 for NaN", given(scipy_t_test, no_difference=(0, 1)), VALID),
    ("t-test", "SciPy, 0 for NaN, float32", given(scipy_t_test, no_difference=(0, 1), **F32), VALID),
    ("t-test", "SciPy, default", scipy_t_test, "NaN where there is no difference"),
    ("agglomerate", "VLFeat", vlfeat_agglomerate, VALID),
    ("cut", "SciPy, order for height", scipy_cut, VALID),
    ("cut", "SciPy, costs for height", given(scipy_cut, by_order=False), "by height"),
    ("svd", "LAPACK", lapack_svd, VALID),
    ("svd", "LAPACK, float32", given(lapack_svd, **F32), VALID),
    ("svd", "LAPACK on the Gram matrix", gram_svd, VALID),
    ("svd", "LAPACK on the Gram matrix, float32", given(gram_svd, **F32), VALID),
    ("svd", "ARPACK, reversed", given(arpack_svd, step=-1), VALID),
    ("svd", "ARPACK, default", arpack_svd, "ascending order"),
    ("svd", "scikit-learn, PCA", given(sklearn_svd, model=PCA), "PCA"),
    ("pls", "ikpls, unscaled", given(ikpls, **UNSCALED), VALID),
    ("pls", "ikpls, unscaled, algorithm 2", given(ikpls, algorithm=2, **UNSCALED), VALID),
    ("pls", "ikpls, unscaled, float32", given(ikpls, **UNSCALED, **F32), VALID),
    ("pls", "ikpls, default", given(ikpls, trim=False), "X and Y scaled"),
    ("pls", "scikit-learn, PLSSVD deflated", sklearn_pls_by_svd, VALID),
    ("pls", "scikit-learn, PLSSVD", lambda X, Y, k: {"weights": PLSSVD(k, scale=False).fit(X, Y).x_weights_.T}, "no deflation"),
    ("pls", "scikit-learn, default", sklearn_pls, "X and Y scaled"),
    ("pls", "scikit-learn, unscaled", given(sklearn_pls, scale=False), "stops early"),
    ("pls", "scikit-learn, rotations", given(sklearn_pls, attribute="x_rotations_", scale=False), "rotations, not weights"),
    ("logistic", "scikit-learn, L-BFGS", given(sklearn_logistic, tol=1e-8, max_iter=2000), VALID),
    ("logistic", "scikit-learn, Newton, float32", given(sklearn_logistic, solver="newton-cg", **F32), VALID),
    ("logistic", "scikit-learn, alpha = ridge", lambda X, y, ridge: sklearn_logistic(X, y, ridge, ridge), "half the ridge"),
    ("logistic", "scikit-learn, alpha = 2 ridge", lambda X, y, ridge: sklearn_logistic(X, y, ridge, 2 * ridge, tol=1e-8), "one sigmoid"),
    ("svm", "libsvm", lambda X, y, C: sklearn_svm(X, y, SVC(C=C, kernel="linear", tol=1e-8)), VALID),
    ("svm", "libsvm, default", lambda X, y, C: sklearn_svm(X, y, SVC(C=C, kernel="linear")), "stops early"),
    ("svm", "LIBLINEAR, default", lambda X, y, C: sklearn_svm(X, y, LinearSVC(C=C)), "squared hinge and penalised bias"),
    ("svm", "LIBLINEAR, hinge", lambda X, y, C: sklearn_svm(X, y, LinearSVC(C=C, loss="hinge", max_iter=10**5, random_state=0)), "penalised bias"),
    ("knn", "scikit-learn, cosine votes", given(sklearn_knn, metric="cosine", weights=by_cosine), VALID),
    ("knn", "scikit-learn, cosine", given(sklearn_knn, metric="cosine"), "unweighted votes"),
    ("knn", "scikit-learn, default", sklearn_knn, "Euclidean"),
    ("c45", "scikit-learn", sklearn_tree, "CART"),
]
# fmt: on


@pytest.mark.parametrize("peer", PEERS, ids=lambda peer: f"{peer[0]}: {peer[1]}")
def test_a_peer_passes_or_is_diagnosed(peer):
    operation, name, adapter, diagnosis = peer
    precision = "float32" if "float32" in name else "float64"
    variant = "1980" if "1980" in name else None
    with warnings.catch_warnings(action="ignore"):
        verdict = oracle.check(
            operation, adapter, precision=precision, variant=variant, shrink_seconds=0, quick=True
        )
    if diagnosis is VALID:
        assert verdict, str(verdict)
    else:
        assert not verdict and diagnosis in (verdict.diagnosis or ""), str(verdict)


def test_scikit_learns_nipals_with_a_tight_tolerance_fails_only_by_its_start():
    def weights(X, Y, k):
        found = sklearn_pls(X, Y, k, scale=False, tol=1e-18, max_iter=10**4)["weights"]
        return {"weights": list(within_the_rank(X, Y, found))}

    with warnings.catch_warnings(action="ignore"):
        cases = oracle.cases("pls", quick=True)
        failed = [c.about for c in cases if not oracle.judge("pls", c.inputs, weights(**c.inputs))]
    assert failed == ["an answer that Y's first column lacks"]


def test_the_c_adapter_passes_in_float32_and_only_there(tmp_path):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    source, program = Path(__file__).parents[2] / "docs" / "oracle_ltc.c", tmp_path / "ltc"
    subprocess.run(["cc", "-O2", "-Wall", "-Werror", "-o", program, source, "-lm"], check=True)
    with Program([program], timeout=30) as candidate:
        for seed in range(5):
            assert (
                verdict := run(
                    "ltc", oracle.cases("ltc", seed, quick=seed > 0), candidate, "float32"
                )
            ), str(verdict)
        assert not run("ltc", oracle.cases("ltc"), candidate, "float64")
