"""A fast and right answer to each operation, in NumPy, at the precision that `REAL` names.

Sums run from left to right, as in a plain loop in C, which rounds worse than NumPy's own order.
`test_oracle_fast` plants bugs by editing this text.
"""

import ctypes
import math
import re
import subprocess
import tempfile
import unicodedata
from collections import Counter
from functools import cache

import numpy as np
from gensim.parsing.porter import PorterStemmer
from scipy.optimize import minimize
from scipy.special import xlogy
from sklearn.svm import SVC

REAL = np.float64
PORTER = PorterStemmer()


def real(values):
    return np.array(values, REAL)


def total(a, axis=-1):
    return np.cumsum(a, axis, REAL).take(-1, axis)


def over(a, b):
    return a / np.where(b == 0, 1, b).astype(REAL)


def unit(A):
    return over(A, np.sqrt(total(A * A))[:, None])


def xlogx(x):
    return xlogy(x, x)


@cache
def kind(c):
    return c if c == "'" or unicodedata.category(c)[0] in "LM" else " "


def tokenize(text):
    text = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    return {"tokens": re.findall("[^ ']+(?:'[^ ']+)*", "".join(map(kind, text)))}


def stem(words, variant):
    known = {}
    for word in words:
        if word not in known:
            known[word] = PORTER.stem(word)
    return {"stems": [known[word] for word in words]}


def bag_of_words(texts, new, stop, min_df):
    stop, stemmed = set(stop), cache(PORTER.stem)

    def bag(text):
        words = (word for word in tokenize(text)["tokens"] if word not in stop)
        return Counter(stemmed(word.removesuffix("'s").replace("'", "")) for word in words)

    def table(bags):
        return np.array([[found[term] for term in terms] for found in bags], np.int64)

    known, unseen = list(map(bag, texts)), list(map(bag, new))
    df = Counter(term for found in known for term in found)
    terms = [term for term in df if df[term] >= min_df]
    return {"vocabulary": terms, "counts": table(known), "new_counts": table(unseen)}


def ltc_new(counts, new):
    df, new = real((real(counts) > 0).sum(0)), real(new)
    idf = (np.log(real(len(counts))) - np.log(np.maximum(df, 1))) * (df > 0)
    return {"weights": unit((new > 0) * (1 + np.log(np.maximum(new, 1))) * idf)}


def ltc(counts):
    return ltc_new(counts, counts)


def presence(counts, labels):
    has = np.zeros((max(labels) + 1, len(counts[0])), np.int64)
    np.add.at(has, labels, np.array(counts) > 0)
    return has, np.bincount(labels)[:, None], has.sum(0), len(labels)


def ranked(scores, m):
    return {"scores": scores, "top": np.argsort(-scores)[:m]}


def mi(counts, labels, m):
    has, sizes, df, N = map(real, presence(counts, labels))
    joint = total(xlogx(has) + xlogx(sizes - has), 0)
    return ranked((joint - total(xlogx(sizes), 0) - xlogx(df) - xlogx(N - df) + xlogx(N)) / N, m)


def chi2(counts, labels, m):
    has, sizes, df, N = map(real, presence(counts, labels))
    gap = has * N - sizes * df
    return ranked(over(N * gap * gap, sizes * (N - sizes) * df * (N - df)).max(0), m)


def js(p, q, weights):
    p, q, (a, b) = real(p), real(q), real(weights)
    return {"divergence": a * total(xlogx(p)) + b * total(xlogx(q)) - total(xlogx(a * p + b * q))}


def f1(truth, predicted):
    truth, predicted = np.array(truth), np.array(predicted)
    hits, marks = real((truth & predicted).sum(0)), real((truth + predicted).sum(0))
    each = over(2 * hits, marks)
    return {"micro": over(2 * total(hits), total(marks)), "macro": total(each) / len(each)}


def incomplete_beta(a, b, x):
    if x > (a + 1) / (a + b + 2):
        return 1 - incomplete_beta(b, a, 1 - x)
    if x == 0:
        return 0
    fraction = 1
    for i in range(1000, 0, -1):
        m = i // 2
        top = -(a + m) * (a + b + m) if i % 2 else m * (b - m)
        fraction = 1 + top * x / (a + i - 1) / (a + i) / fraction
    gammas = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return math.exp(gammas + a * math.log(x) + b * math.log1p(-x)) / a / fraction


def t_test(a, b):
    d, n = real(a) - real(b), len(a)
    mean = total(d) / n
    variance = total((d - mean) ** 2) / (n - 1)
    t = float(mean / np.sqrt(variance / n) if variance else mean and mean * np.inf)
    return {
        "statistic": t,
        "pvalue": real(incomplete_beta((n - 1) / 2, 0.5, 1 / (1 + t * t / (n - 1)))),
    }


def merge_costs(nodes, a, tokens):
    def spread(rows):
        return xlogx(total(rows)) - total(xlogx(rows))

    return (spread(nodes + nodes[a]) - spread(nodes) - spread(nodes[a])) / tokens


def agglomerate(counts):
    nodes, n = real(counts), len(counts)
    tokens, names, merges = total(total(nodes)) or 1, list(range(n)), []
    D = np.array([merge_costs(nodes, a, tokens) for a in range(n)])
    np.fill_diagonal(D, np.inf)
    alive = np.ones(n, bool)
    for new in range(n, 2 * n - 1):
        a, b = divmod(D.argmin(), n)
        merges.append([names[a], names[b]])
        nodes[a] += nodes[b]
        names[a], alive[b] = new, False
        D[a] = D[:, a] = np.where(alive, merge_costs(nodes, a, tokens), np.inf)
        D[b] = D[:, b] = D[a, a] = np.inf
    return {"merges": merges}


def cut(merges, costs, m):
    n = len(merges) + 1
    parent = np.arange(2 * n)
    parent[np.array(merges[: n - m], int).reshape(-1, 2)] = np.arange(n, 2 * n - m)[:, None]
    for _ in range(n.bit_length()):
        parent = parent[parent]
    return {"clusters": parent[:n]}


def choose_cut(log_likelihoods, classes, documents, criterion):
    price = 1 if criterion == "aic" else np.log(real(documents)) / 2
    M = (classes - 1) * np.arange(2, len(log_likelihoods) + 2)
    scores = real(log_likelihoods) - price * real(M)
    drops = np.flatnonzero(scores[1:] < scores[:-1])
    return {"scores": scores, "m": drops[0] + 1 if len(drops) else len(scores)}


def svd(X, k):
    X = real(X)
    tall = len(X) >= X.shape[1]
    squares, vectors = np.linalg.eigh(X.T @ X if tall else X @ X.T)
    vectors = vectors.T[::-1][:k]
    values = np.sqrt(abs(squares[::-1][:k]))
    if not tall:  # past the rank Xᵀu is only rounding, which unit length does not make orthogonal
        vectors = np.linalg.qr((vectors @ X).T)[0].T
    return {"values": values, "vectors": vectors}


def lsi_new(vectors, new):
    projected = real(new) @ real(vectors).T
    return {"projected": projected, "normalised": unit(projected)}


def pls_new(X, weights, new):
    return lsi_new(weights, real(new) - total(real(X), 0) / len(X))


def pls(X, Y, k):
    X, Y, weights = real(X), real(Y), []
    X, Y = X - total(X, 0) / len(X), Y - total(Y, 0) / len(Y)
    floor = 2 * np.finfo(REAL).eps * np.linalg.norm(X) * np.linalg.norm(Y)
    while len(weights) < k:
        left, values, _ = np.linalg.svd(X.T @ Y, full_matrices=False)
        if values[0] <= floor:
            break
        weights.append(left[:, 0])
        [t] = unit((X @ weights[-1])[None])
        X, Y = X - np.outer(t, t @ X), Y - np.outer(t, t @ Y)
    return {"weights": weights}


def logistic(X, y, ridge):
    X, Y = real(X), real(np.eye(max(y) + 1)[y])
    mean = X.mean(0)
    X, penalties = np.c_[X - mean, real([1] * len(X))], real([ridge] * X.shape[1] + [0])

    def objective(point):
        W = real(point).reshape(Y.shape[1], -1)
        scores = X @ W.T
        scores -= scores.max(1, keepdims=True)
        logs = scores - np.log(np.exp(scores).sum(1, keepdims=True))
        slope = (np.exp(logs) - Y).T @ X + 2 * penalties * W
        return (penalties * W * W).sum(dtype=float) - (Y * logs).sum(dtype=float), slope.ravel()

    start, options = np.zeros(Y.shape[1] * X.shape[1]), {"ftol": 1e-13, "gtol": 1e-7}
    found = minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
    W = real(found.x).reshape(Y.shape[1], -1)
    return {"weights": W[:, :-1], "intercepts": W[:, -1] - W[:, :-1] @ mean}


def svm(X, y, C):
    model = SVC(C=C, kernel="linear", tol=1e-8 if REAL is np.float64 else 1e-4).fit(real(X), y)
    return {"weights": real(model.coef_[0]), "bias": real(model.intercept_[0])}


def vote(classes, weights, biases, new):
    lower, upper = np.triu_indices(classes, 1)
    winners = np.where(real(new) @ real(weights).T + real(biases) > 0, upper, lower)
    wins = np.zeros((len(new), classes), np.int64)
    np.add.at(wins, (np.arange(len(new))[:, None], winners), 1)
    return {"predictions": wins.argmax(1)}


def knn(X, labels, queries, k):
    cosines = np.maximum(unit(real(queries)) @ unit(real(X)).T, 0)
    nearest = np.argsort(-cosines, 1)[:, :k]
    rows, votes = np.arange(len(queries))[:, None], np.zeros((len(queries), max(labels) + 1), REAL)
    np.add.at(votes, (rows, np.array(labels)[nearest]), cosines[rows, nearest])
    shares = over(votes, total(votes)[:, None])
    return {"neighbours": nearest, "predictions": votes.argmax(1), "shares": shares}


def c45(X, y):
    X, y, classes = real(X), np.array(y), len(set(y))

    def bits(counts):
        return (xlogx(total(counts)) - total(xlogx(counts))) / REAL(math.log(2))

    def offer(cases, j):
        n, order = len(cases), cases[np.argsort(X[cases, j])]
        x, left = X[order, j], real(np.eye(y.max() + 1, dtype=np.int64)[y[order]].cumsum(0))
        sizes, least = np.arange(1, n), min(25, max(2, n / classes / 10))
        [cuts] = np.nonzero((x[:-1] + 1e-5 < x[1:]) & (np.minimum(sizes, n - sizes) >= least))
        if not len(cuts):
            return 0, 0, j, 0
        gains = (bits(left[-1]) - bits(left[cuts]) - bits(left[-1] - left[cuts])) / n
        at, gain = cuts[gains.argmax()], gains.max() - math.log2(len(cuts)) / n
        threshold = X[X[:, j] <= (x[at] + x[at + 1]) / 2, j].max()
        return gain, gain * n / bits(real([at + 1, n - at - 1])), j, threshold

    def grow(cases, depth):
        varied = np.flatnonzero(np.ptp(X[cases], axis=0)) if np.ptp(y[cases]) else []
        offers = [found for j in varied if (found := offer(cases, j))[0] >= 1e-6]
        if not offers:
            return [[-1, np.bincount(y[cases]).argmax()]]
        mean = np.mean([found[0] for found in offers])
        *_, j, threshold = max((o for o in offers if o[0] >= mean - 1e-3), key=lambda o: o[1])
        goes_left = X[cases, j] <= threshold
        return [
            [j, threshold],
            *grow(cases[goes_left], depth + 1),
            *grow(cases[~goes_left], depth + 1),
        ]

    return {"grown": grow(np.arange(len(y)), 0)}


def gibbs(documents, words, topics, t, v, alpha, beta, asked, chains, sweeps, seed, counts=None):
    """With `counts`, only n_dk follows the tokens. The chains run in C."""
    n_dk, n_wk = np.zeros((documents[-1] + 1, t), np.int64), np.zeros((v, t), np.int64)
    learning = int(counts is None)
    np.add.at(n_dk, (documents, topics), 1)
    np.add.at(n_wk, (words, topics), learning)
    n_wk += counts or 0
    n_k = n_wk.sum(0)

    def conditional(i):
        own = np.arange(t) == topics[i]
        a, b, c = n_dk[documents[i]] - own, n_wk[words[i]] - learning * own, n_k - learning * own
        p = (real(a) + alpha) * (real(b) + beta) / (real(c) + v * beta)
        return p / total(p)

    samples, rng = np.tile(topics, (chains, 1)), np.random.default_rng(seed)
    ds, ws, run = np.array(documents), np.array(words), compiled(SWEEPS)
    for z in samples:
        u, priors = rng.random(sweeps * len(z)), np.array([alpha, beta, v * beta], float)
        arrays = ds, ws, z, n_dk.copy(), n_wk.copy(), n_k.copy(), u, priors
        run(len(z), t, sweeps, learning, *(ctypes.c_void_p(a.ctypes.data) for a in arrays))
    proportions = (real(n_dk) + alpha) / (real(n_dk.sum(1, keepdims=True)) + t * alpha)
    conditionals = list(map(conditional, asked))
    return {"conditionals": conditionals, "samples": samples, "proportions": proportions}


SWEEPS = """
void run(int n, int t, int sweeps, int learning, long *ds, long *ws, long *z,
         long *n_dk, long *n_wk, long *n_k, double *u, double *priors) {
    float alpha = priors[0], beta = priors[1], v_beta = priors[2], sums[t];
    for (int sweep = 0; sweep < sweeps; sweep++)
        for (int i = 0; i < n; i++) {
            long *d = n_dk + ds[i] * t, *w = n_wk + ws[i] * t, k, old = z[i];
            d[old]--, w[old] -= learning, n_k[old] -= learning;
            float sum = 0;
            for (k = 0; k < t; k++)
                sums[k] = sum += (d[k] + alpha) * (w[k] + beta) / (n_k[k] + v_beta);
            float point = *u++ * sum;
            for (k = 0; k < t - 1 && sums[k] <= point; k++);
            d[k]++, w[k] += learning, n_k[k] += learning, z[i] = k;
        }
}
"""


@cache
def compiled(source):
    with tempfile.TemporaryDirectory() as folder:
        command = ["cc", "-O2", "-shared", "-fPIC", "-xc", "-", "-o", f"{folder}/run.so"]
        subprocess.run(command, input=source, text=True, check=True)
        return ctypes.CDLL(f"{folder}/run.so").run


def lda(**inputs):
    return gibbs(**inputs)


def lda_new(counts, **inputs):
    return gibbs(counts=counts, t=len(counts[0]), v=len(counts), **inputs)
