"""Each method and its peer on the same input: `python -m tests.benchmarks.races [NAME...]`.

Every runner gets a fresh process, so its peak memory is its own; that peak includes the input and
the libraries. A runner does its preparation and returns the call to be timed. Where two solve the
same problem, the race says how to compare their answers, and a disagreement stops the benchmark.
"""

import argparse
import multiprocessing
import random
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import accumulate, product
from pathlib import Path

import textabs_ref as ta
from textabs_ref.features import hierarchy
from textabs_ref.features.abstraction import class_counts
from textabs_ref.features.lda import tokens


def made_up(documents, length, classes, words):
    """Zipfian texts in which each class favours its own part of the vocabulary."""
    rng = random.Random(0)
    vocabulary = ["".join(letters) for letters in product("bcdfghjkmnpqr", repeat=4)][:words]
    weights = list(accumulate(1 / (rank + 20) for rank in range(words)))
    labels = [i % classes for i in range(documents)]
    texts = []
    for c in labels:
        ranks = rng.choices(range(words), cum_weights=weights, k=length)
        texts.append(
            " ".join(vocabulary[(r + (37 * c if r % 4 == 0 else 0)) % words] for r in ranks)
        )
    return texts, labels


def labelled(name):
    if name == "long":  # 50 classes, long documents, 20,000 words
        return made_up(500, 2000, 50, 20_000)
    corpus = ta.load_corpus(name)
    corpus = corpus.train if corpus.train_size else corpus
    return corpus.texts, corpus.labels


def counts(name):
    texts, labels = labelled(name)
    if name in ("sample", "long"):
        return ta.BagOfWords().fit_transform(texts), labels
    bag = ta.BagOfWords(3 if name == "reuters" else 10, stop_words=ta.smart_stop_words())
    return bag.fit_transform(texts), labels


def weights(name):
    X, y = counts(name)
    return ta.Ltc().fit_transform(X), y


def projected(name):
    X, y = weights(name)
    return ta.Pipeline(ta.PLS(100), ta.UnitLength()).fit_transform(X, y), y


def sparse(X):
    from scipy.sparse import csr_matrix

    ends = [0, *accumulate(len(row.values) for row in X)]
    entries = [x for row in X for x in row.values], [j for row in X for j in row.columns]
    return csr_matrix((*entries, ends), X.shape)


def indicator_array(y):
    from textabs_ref.base.labels import indicators

    return sparse(indicators(y)).toarray()


def distinct_words(name):
    return sorted({w for text in labelled(name)[0] for w in ta.tokenize(text) if w.isascii()})


def our_porter(name):
    words = distinct_words(name)
    return lambda: [ta.stem(word) for word in words]


def gensim_porter(name):
    from gensim.parsing.porter import PorterStemmer

    words, stemmer = distinct_words(name), PorterStemmer()
    return lambda: [stemmer.stem(word) for word in words]


def nltk_porter(name):
    from nltk.stem import PorterStemmer

    words, stemmer = distinct_words(name), PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
    return lambda: [stemmer.stem(word) for word in words]


def our_text(name):
    texts, _ = labelled(name)
    return lambda: len(ta.BagOfWords().fit_transform(texts))


def gensim_text(name):
    from gensim.parsing.preprocessing import preprocess_string

    texts, _ = labelled(name)
    return lambda: len([preprocess_string(text) for text in texts])


def our_pls(name, k):
    X, y = weights(name)
    return lambda: ta.PLS(k).fit(X, y).components_


def dense_blocks(name):
    X, y = weights(name)
    Y = indicator_array(y)
    return sparse(X).toarray(), Y / Y.std(axis=0, ddof=1)


def sklearn_pls(name, k):
    from sklearn.cross_decomposition import PLSRegression

    X, Y = dense_blocks(name)
    return lambda: PLSRegression(k, scale=False).fit(X, Y).x_weights_.T.tolist()


def ikpls_pls(name, k):
    from ikpls.numpy import PLS

    X, Y = dense_blocks(name)
    model = PLS(scale_X=False, scale_Y=False)
    return lambda: model.fit(X, Y, k).W.T.tolist()


def our_lsi(name, k):
    X, _ = weights(name)
    return lambda: ta.LSI(k).fit(X).singular_values_


def arpack_lsi(name, k):
    from scipy.sparse.linalg import svds

    X = sparse(weights(name)[0])
    return lambda: sorted(svds(X, k, random_state=0)[1].tolist(), reverse=True)


def our_hierarchy(name):
    table = class_counts(*counts(name))
    return lambda: [sum(merge.cost for merge in hierarchy.agglomerate(table))]


def vlfeat_hierarchy(name):
    from tests.peers import vlfeat

    table = class_counts(*counts(name))
    vlfeat.library()
    return lambda: [sum(cost for _, _, cost in vlfeat.merges(table))]


SWEEPS = 20


def our_gibbs(name, t):
    X, _ = counts(name)
    return lambda: ta.LDA(t, sweeps=SWEEPS).fit(X).tokens_


def dense_gibbs(name, t):
    X, _ = counts(name)
    rng, alpha, beta, v_beta = random.Random(0), 50 / t, 0.01, 0.01 * X.width

    def run():
        n_w, n_k = [[0] * t for _ in range(X.width)], [0] * t
        documents = [(tokens(row), {}, [0] * t) for row in X]
        for _ in range(SWEEPS):
            for words, topics, n_d in documents:
                for i, w in enumerate(words):
                    if (k := topics.get(i)) is not None:
                        n_d[k], n_w[w][k], n_k[k] = n_d[k] - 1, n_w[w][k] - 1, n_k[k] - 1
                    p = [
                        (a + alpha) * (b + beta) / (n + v_beta) for a, b, n in zip(n_d, n_w[w], n_k)
                    ]
                    topics[i] = k = rng.choices(range(t), p)[0]
                    n_d[k], n_w[w][k], n_k[k] = n_d[k] + 1, n_w[w][k] + 1, n_k[k] + 1
        return sum(n_k)

    return run


def abstractions(name):
    X, y = counts(name)
    return ta.Abstraction(25).fit_transform(X, y), y


def our_pairwise(name):
    X, y = abstractions(name)
    return lambda: [ta.LinearSVM.smo().fit(X, y).score(X, y)]


def weka_pairwise(name):
    from tests.peers import weka

    X, y = abstractions(name)
    folder = tempfile.TemporaryDirectory()
    weka.write_arff(Path(folder.name, "train.arff"), X, y)

    def run():
        path = Path(folder.name, "train.arff")  # the folder lasts as long as this function does
        output = weka.run("weka.classifiers.functions.SMO", "-t", path, "-no-cv", "-o")
        return [float(output.split("Correctly Classified Instances")[1].split()[1]) / 100]

    return run


def our_per_label(name):
    X, y = projected(name)
    return lambda: len(ta.PerLabel(ta.LinearSVM.svmlight()).fit(X, y).models_)


def liblinear_per_label(name):
    from sklearn.svm import LinearSVC

    X, y = projected(name)
    X, Y = sparse(X).toarray(), indicator_array(y)
    return lambda: len([LinearSVC(loss="hinge").fit(X, column) for column in Y.T])


def first_labels(name):
    X, y = projected(name)
    return X, [min(labels) for labels in y]


def our_knn(name):
    X, y = first_labels(name)
    return lambda: [ta.KNN(10).fit(X, y).score(X[:3019], y[:3019])]


def sklearn_knn(name):
    from sklearn.neighbors import KNeighborsClassifier

    X, y = first_labels(name)
    X, model = (
        sparse(X).toarray(),
        KNeighborsClassifier(10, weights=lambda d: 1 - d, metric="cosine"),
    )
    return lambda: [model.fit(X, y).score(X[:3019], y[:3019])]


def our_logistic(name):
    X, y = weights(name)
    return lambda: [
        p for row in ta.LogisticRegression().fit(X, y).predict_proba(X[:50]) for p in row
    ]


def sklearn_logistic(name):
    from sklearn.linear_model import LogisticRegression

    X, y = weights(name)
    X, model = sparse(X), LogisticRegression(C=0.5, tol=1e-9, max_iter=1000)
    return lambda: model.fit(X, y).predict_proba(X[:50]).ravel().tolist()


def command(*arguments):
    return lambda: (
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True).returncode
    )


def equal(ours, theirs):
    assert ours == theirs
    return "equal"


def within(tolerance, ours, theirs):
    worst = max(abs(a - b) for a, b in zip(ours, theirs, strict=True))
    assert worst <= tolerance, worst
    return f"within {worst:.0e}"


def parallel(converged, ours, theirs):
    """A converged peer must agree on every direction; for the other, count those that do."""
    close = sum(
        abs(sum(x * y for x, y in zip(a, b))) > 0.99 for a, b in zip(ours, theirs, strict=True)
    )
    assert close == len(ours) if converged else close > 0
    return f"{close} of {len(ours)} weights agree"


def differ(how, ours, theirs):
    assert ours == theirs  # the amount of work, at least
    return how


PLS_PEERS = {
    "scikit-learn": (sklearn_pls, partial(parallel, False)),
    "ikpls": (ikpls_pls, partial(parallel, True)),
}
# name: (our runner, {peer: (its runner, how to compare)}, the arguments of each race)
RACES = {
    "porter": (
        our_porter,
        {"gensim": (gensim_porter, equal), "NLTK": (nltk_porter, equal)},
        [("reuters",)],
    ),
    "text": (
        our_text,
        {"gensim": (gensim_text, partial(differ, "other stop list; stems, not counts"))},
        [("sample",), ("reuters",), ("long",)],
    ),
    "pls": (our_pls, PLS_PEERS, [("sample", 25), ("long", 25), ("reuters", 100)]),
    "lsi": (
        our_lsi,
        {"ARPACK": (arpack_lsi, partial(within, 1e-9))},
        [("sample", 25), ("long", 25), ("reuters", 100)],
    ),
    "hierarchy": (
        our_hierarchy,
        {"VLFeat": (vlfeat_hierarchy, partial(within, 1e-9))},
        [("sample",), ("citeseer",)],
    ),
    "gibbs": (
        our_gibbs,
        {"dense Python": (dense_gibbs, partial(differ, "another random path"))},
        [("citeseer", 100)],
    ),
    "pairwise-svm": (
        our_pairwise,
        {"WEKA's process": (weka_pairwise, partial(within, 0.01))},
        [("citeseer",)],
    ),
    "per-label-svm": (
        our_per_label,
        {"LIBLINEAR": (liblinear_per_label, partial(differ, "it penalises the bias"))},
        [("reuters",)],
    ),
    "knn": (our_knn, {"scikit-learn": (sklearn_knn, partial(within, 0.005))}, [("reuters",)]),
    "logistic": (
        our_logistic,
        {"scikit-learn": (sklearn_logistic, partial(within, 1e-4))},
        [("citeseer",)],
    ),
    "python": (command, {}, [("-c", "import textabs_ref"), ("-m", "textabs_ref", "compare")]),
}


def timed(runner, arguments):
    """The answer, the least of up to three times that fit in two seconds, and the peak in MB."""
    warnings.simplefilter("ignore")
    call, times = runner(*arguments), []
    while len(times) < 3 and sum(times) < 2:
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    status = Path("/proc/self/status").read_text()  # getrusage would count the parent's peak too
    return answer, min(times), int(status.split("VmHWM:")[1].split()[0]) // 1024


def in_fresh_process(runner, arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(timed, runner, arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(RACES)} (default: all)")
    print("| work | ours | peer | its time over ours | answers |\n| --- | --- | --- | --- | --- |")
    for name in parser.parse_args().names or RACES:
        ours, peers, inputs = RACES[name]
        for arguments in inputs:
            answer, seconds, peak = in_fresh_process(ours, arguments)
            left = f"| {name} {' '.join(map(str, arguments))} | {seconds:.3g} s, {peak} MB"
            if not peers:
                print(f"{left} | | | |", flush=True)
            for peer, (runner, compare) in peers.items():
                theirs, their_seconds, their_peak = in_fresh_process(runner, arguments)
                right = (
                    f"{peer} {their_seconds:.3g} s, {their_peak} MB | {their_seconds / seconds:.2g}"
                )
                print(f"{left} | {right} | {compare(answer, theirs)} |", flush=True)


if __name__ == "__main__":
    main()
