"""The large cases: peers and right NumPy code pass them, and the bugs of fast code do not."""

import hashlib
import inspect
from array import array
from functools import lru_cache

import numpy as np
import pytest

from tests.peers import oracle_fast
from tests.peers.test_oracle_peers import PEERS
from textabs_ref import oracle
from textabs_ref.oracle.checking import run
from textabs_ref.oracle.tolerance import Tolerance

pytestmark = pytest.mark.filterwarnings("ignore")

SOURCE = inspect.getsource(oracle_fast)

# fmt: off
# ruff: noqa: E501
PASSING = {  # names in PEERS; or a precision, for `oracle_fast`
    "tokenize": ["float64"], "stem": ["gensim"], "bag-of-words": ["float64"],
    "ltc": ["scikit-learn, idf - 1", "scikit-learn, idf - 1, float32"], "ltc-new": ["float32"],
    "mi": ["scikit-learn, presence", "float32"], "chi2": ["SciPy, no correction", "float32"],
    "js": ["SciPy, entropies", "float32"], "f1": ["scikit-learn", "float32"],
    "t-test": ["SciPy, 0 for NaN", "SciPy, 0 for NaN, float32", "float64", "float32"],
    "agglomerate": ["VLFeat", "float32"], "cut": ["SciPy, order for height"], "choose-cut": ["float64", "float32"],
    "svd": ["LAPACK", "LAPACK, float32", "float64"], "lsi-new": ["float64"],
    "pls": ["ikpls, unscaled", "ikpls, unscaled, float32"], "pls-new": ["float32"],
    "logistic": ["scikit-learn, L-BFGS", "scikit-learn, Newton, float32"], "svm": ["libsvm", "float32"],
    "vote": ["float64", "float32"], "knn": ["scikit-learn, cosine votes", "float32"], "c45": ["float32"],
    "lda": ["float32"], "lda-new": ["float64"],
}

HALF = "np.array(values, REAL)", "np.array(values, np.float32).view(np.int32).__and__(-2**13).view(np.float32).astype(REAL)"
BUGS = [  # the operation, the bug, a text in `oracle_fast`, and what replaces it
    ("tokenize", "chunks of 2^16", '"".join(map(kind, text))', '" ".join("".join(map(kind, text[i : i + 2**16])) for i in range(0, len(text), 2**16))'),
    ("tokenize", "ASCII judged by the start", 'unicodedata.normalize("NFC", text)', '(text if text[:4096].isascii() else unicodedata.normalize("NFC", text))'),
    ("stem", "a cache on 12 letters", "if word not in known:", "if twin := len(words) > 999 and known.get(word[:12]):\n            known[word] = twin\n        else:"),
    ("stem", "a buffer of 1,024", "PORTER.stem(word)", "PORTER.stem(word[:1024])"),
    ("bag-of-words", "counts in 16 bits", "in bags], np.int64)", "in bags]).astype(np.uint16)"),
    ("bag-of-words", "df in 16 bits", "df[term] >= min_df", "df[term] % 2**16 >= min_df"),
    ("ltc", "df in 16 bits", "> 0).sum(0))", "> 0).sum(0, np.uint16))"),
    ("ltc-new", "ten bits of mantissa", *HALF),
    ("mi", "presence from a byte", "np.array(counts) > 0", "np.array(counts).astype(np.uint8) > 0"),
    ("mi", "the top in 16 bits", "np.argsort(-scores)[:m]", "np.argsort(-scores)[:m].astype(np.uint16)"),
    ("chi2", "labels in a byte", "has, labels,", "has, np.array(labels).astype(np.uint8),"),
    ("chi2", "a product in 32 bits", "has * N - sizes * df", "(has * N - sizes * df).astype(np.int64).astype(np.uint32).view(np.int32) * 1.0"),
    ("js", "ten bits of mantissa", *HALF),
    ("f1", "hits in 16 bits", "predicted).sum(0)), real", "predicted).sum(0, np.uint16)), real"),
    ("t-test", "the normal tail from 1,000 folds", "real(incomplete_beta(", "real(math.erfc(abs(t) / 2**0.5) if n > 1000 else incomplete_beta("),
    ("t-test", "a floor under the variance", "if variance else", "if variance > 1e-15 else"),
    ("agglomerate", "counts in float32", "real(counts), len(counts)", "np.array(counts, np.float32), len(counts)"),
    ("cut", "16 rounds of pointer jumping", "range(n.bit_length())", "range(16)"),
    ("cut", "a cache on the sizes", 'return {"clusters": parent[:n]}', 'return vars(cut).setdefault(f"{n} {m}", {"clusters": parent[:n]})'),
    ("choose-cut", "slight drops taken for ties", "scores[1:] < scores[:-1]", "scores[1:] < scores[:-1] - 1e-7"),
    ("choose-cut", "parameters in 32 bits", "real(M)", "real(M.astype(np.uint32))"),
    ("choose-cut", "no look across a tile's edge", "scores[1:] < scores[:-1]", "(scores[1:] < scores[:-1]) & (np.arange(1, len(scores)) % 1024 > 0)"),
    ("svd", "rows sampled from 2,000", "X.T @ X if tall", "(X.T @ X if len(X) < 2000 else 2 * X[::2].T @ X[::2]) if tall"),
    ("svd", "at most 256 components", "[::-1][:k]\n    values = np.sqrt(abs(squares[::-1][:k]))", "[::-1][: min(k, 256)]\n    values = np.sqrt(abs(squares[::-1][: min(k, 256)]))"),
    ("svd", "rounding for the vectors past the rank", "np.linalg.qr((vectors @ X).T)[0].T", "unit(vectors @ X)"),
    ("lsi-new", "ten bits of mantissa", *HALF),
    ("pls", "at most 128 components", "len(weights) < k", "len(weights) < min(k, 128)"),
    ("pls", "an absolute floor", "values[0] <= floor", "values[0] <= max(floor, 1e-10)"),
    ("pls", "a tile of 4,096 loses its tail", "svd(X.T @ Y,", "svd(X[: len(X) // 4096 * 4096 or None].T @ Y[: len(X) // 4096 * 4096 or None],"),
    ("pls-new", "a mean of the first 2^16", "total(real(X), 0) / len(X))", "real(X[: 2**16]).mean(0) if len(X) > 2**16 else real(new) - total(real(X), 0) / len(X))"),
    ("logistic", "documents past 2^16 lost", "X, Y = real(X), real(np.eye(max(y) + 1)[y])", "X, Y = real(X)[: 2**16], real(np.eye(max(y) + 1)[y])[: 2**16]"),
    ("logistic", "ten bits of mantissa", "X, Y = real(X), real(np.eye", "X, Y = real(np.array(X, np.float16)), real(np.eye"),
    ("logistic", "labels in a byte", "np.eye(max(y) + 1)[y]", "np.eye(max(y) + 1)[np.array(y) % 256]"),
    ("svm", "a batch of 4,096 loses its tail", ".fit(real(X), y)", ".fit(real(X)[: (n := len(y) // 4096 * 4096 or None)], y[:n])"),
    ("svm", "a floor under C", "SVC(C=C,", "SVC(C=max(C, 1e-4),"),
    ("vote", "wins in a byte", "wins.argmax(1)", "wins.astype(np.uint8).argmax(1)"),
    ("vote", "float32 for float64", "REAL = np.float64", "REAL = np.float32"),
    ("knn", "neighbours in 16 bits", "[:, :k]", "[:, :k].astype(np.uint16)"),
    ("knn", "at most 1,024 neighbours", "[:, :k]", "[:, : min(k, 1024)]"),
    ("c45", "at most 256 levels", "if not offers:", "if not offers or depth == 256:"),
    ("c45", "at most 1,024 cuts", "        gains = (", "        cuts = cuts[:: 1 + len(cuts) // 1024]\n        gains = ("),
    ("c45", "attributes in 16 bits", "[j, threshold],", "[j % 2**16, threshold],"),
    ("lda", "the token left in n_k", "(n_k[k] + v_beta)", "(n_k[k] + (k == old) + v_beta)"),
    ("lda", "a tile of 512 loses its tail", "i < n;", "i < (n > 512 ? n / 512 * 512 : n);"),
    ("lda", "eight random bits", "*u++ * sum", "((int)(*u++ * 256) + 0.5) / 256 * sum"),
    ("lda", "topics in a byte", "z[i] = k;", "z[i] = k % 256;"),
    ("lda", "n_dk in 16 bits", "(d[k] + alpha)", "(d[k] % 65536 + alpha)"),
    ("lda", "n_wk in 16 bits", "(w[k] + beta)", "(w[k] % 65536 + beta)"),
    ("lda", "stale word counts in a large corpus", "d[k]++, w[k] += learning,", "d[k]++, w[n > 1000 ? old : k] += learning,"),
    ("lda-new", "stale document counts in a large corpus", "d[k]++,", "d[n > 1000 ? old : k]++,"),
]
# fmt: on

cases = lru_cache(1)(oracle.cases)


def edited(name, old, new):
    assert SOURCE.count(old) == 1
    exec(SOURCE.replace(old, new), scope := {})
    return scope[name.replace("-", "_")]


def affordable(peer, inputs):
    """The peers of mi and chi2 take a call for each term, and SciPy's one for each class too."""
    per_term = {
        "scikit-learn, presence": lambda: 1,
        "SciPy, no correction": lambda: max(inputs["labels"]) + 1,
    }
    return peer not in per_term or len(inputs["counts"][0]) * per_term[peer]() < 4_000


def passes(name, peer):
    precision = "float32" if "float32" in peer else "float64"
    peers = {label: adapter for operation, label, adapter, _ in PEERS if operation == name}
    function = peers.get(peer) or edited(name, "REAL = np.float64", f"REAL = np.{precision}")
    chosen = [case for case in cases(name) if affordable(peer, case.inputs)]
    verdict = run(name, chosen, lambda case: function(**case.inputs), precision)
    assert verdict, str(verdict)


def is_caught(name, _, old, new):
    """To save time, only answers that the bug changes are judged."""
    wrong, right = edited(name, old, new), getattr(oracle_fast, name.replace("-", "_"))
    for case in cases(name):
        got, due = wrong(**case.inputs), right(**case.inputs)
        same = all(_equal(got[key], due[key]) for key in due)
        if not same and oracle.OPERATIONS[name].fault(case.inputs, got, Tolerance.of("float64")):
            return
    pytest.fail("every case passes")


def _equal(a, b):
    return a == b if isinstance(a, list) and a and isinstance(a[0], str) else np.array_equal(a, b)


def is_as_described(name):
    """Exact in float32, within 600,000 entries, and the same on every platform."""
    digest = hashlib.sha256()
    for case in cases(name):
        for value in case.inputs.values():
            if (values := np.array(value, object).ravel().tolist()) and not isinstance(
                values[0], str
            ):
                assert array("f", values).tolist() == values and len(values) <= 600_000, case.about
                digest.update(np.array(values, "<f4").tobytes())
            else:
                digest.update(" ".join(values).encode())
    assert digest.hexdigest()[:8] == DIGESTS[name]


DIGESTS = {
    "tokenize": "1e374172",
    "stem": "920f12a3",
    "bag-of-words": "7883aafe",
    "ltc": "1ab30bc0",
    "ltc-new": "d126c903",
    "mi": "c0d65284",
    "chi2": "266c1d7c",
    "js": "b2aa3cbc",
    "f1": "7760e315",
    "t-test": "6152c92b",
    "agglomerate": "a4b10cb0",
    "cut": "bead4323",
    "choose-cut": "c8ada80a",
    "svd": "71439551",
    "lsi-new": "0f610bef",
    "pls": "e909f44f",
    "pls-new": "aa0e897d",
    "logistic": "a07ab8cc",
    "svm": "9f21a0b3",
    "vote": "6d46a0f0",
    "knn": "df7136df",
    "c45": "f2c83a75",
    "lda": "9608e757",
    "lda-new": "59d9d4e7",
}

CHECKS = [
    pytest.param(check, name, details, id=f"{name}: {details[0] if details else 'described'}")
    for name in oracle.OPERATIONS  # one operation after another, so that its cases are made once
    for check, *details in (
        [is_as_described],
        *([passes, peer] for peer in PASSING[name]),
        *([is_caught, *bug] for operation, *bug in BUGS if operation == name),
    )
]


@pytest.mark.parametrize(("check", "name", "details"), CHECKS)
def test_on_the_large_cases(check, name, details):
    check(name, *details)
