"""The corpora of the races, and the forms in which a method takes them. Each is built once."""

import random
from collections import defaultdict
from functools import cache, partial
from itertools import accumulate, product
from typing import Any, NamedTuple

import textabs_ref as ta
from textabs_ref.base.labels import indicators, label_sets

QUERIES = 600
MIN_DF = {"reuters": 3, "citeseer": 10, "cora-ml": 10, "tenfold": 100}


class Data(NamedTuple):
    """Training documents, their labels, and documents to be classified."""

    X: Any
    y: list
    queries: Any


def made_up(classes, documents=500, length=2000, words=20_000):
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
    return ta.Corpus.single_label("made up", texts, labels)


def redrawn(corpus, positions):
    """These documents, each with half of its words redrawn from those of its class."""
    rng, words = random.Random(0), defaultdict(list)
    for text, label in zip(corpus.texts, corpus.labels):
        words[label] += text.split()
    labels = [corpus.labels[i] for i in positions]
    texts = [
        " ".join(rng.choice([word, rng.choice(words[label])]) for word in corpus.texts[i].split())
        for i, label in zip(positions, labels)
    ]
    return ta.Corpus.single_label(corpus.name, texts, labels)


def citeseer(times):
    corpus = ta.load_corpus("citeseer")
    return redrawn(corpus, [*range(len(corpus.texts))] * times)


def news():
    reuters = ta.load_corpus("reuters")
    stories = [(text, *own) for text, own in zip(reuters.texts, reuters.labels) if len(own) == 1]
    return ta.Corpus.single_label("news", *map(list, zip(*stories[:5000])))


MADE = {
    "long": partial(made_up, classes=50),
    "wide": partial(made_up, classes=6),
    "onefold": partial(citeseer, 1),
    "tenfold": partial(citeseer, 10),
    "news": news,
}


@cache
def load(name):
    return MADE[name]() if name in MADE else ta.load_corpus(name)


@cache
def texts(name):
    """The queries are the test part or, if there is none, a fifth of the documents redrawn."""
    corpus = load(name)
    if corpus.train_size:
        return Data(corpus.train.texts, corpus.train.labels, corpus.test.texts)
    size = len(corpus.texts)
    positions = random.Random(0).sample(range(size), min(size // 5, QUERIES))
    return Data(corpus.texts, corpus.labels, redrawn(corpus, positions).texts)


def distinct_words(name):
    return sorted({w for text in texts(name).X for w in ta.tokenize(text) if w.isascii()})


def through(step, data):
    return Data(step.fit_transform(data.X, data.y), data.y, step.transform(data.queries))


@cache
def counts(name):
    """A real corpus is pruned as in its paper; the sample and the made-up ones keep every word."""
    if name not in MIN_DF:
        return through(ta.BagOfWords(), texts(name))
    return through(ta.BagOfWords(MIN_DF[name], stop_words=ta.smart_stop_words()), texts(name))


@cache
def commonest_2000(name):
    return through(ta.BagOfWords(max_terms=2000), texts(name))


@cache
def ltc(name):
    return through(ta.Ltc(), counts(name))


def abstractions_25(name):
    return through(ta.Abstraction(25), counts(name))


def pls_25(name):
    return through(ta.Pipeline(ta.PLS(25), ta.UnitLength()), ltc(name))


def pls_100(name):
    return through(ta.Pipeline(ta.PLS(100), ta.UnitLength()), ltc(name))


def topics_20(name):
    """A fifth of the training documents, a model of them, and the queries."""
    X, _, queries = counts(name)
    return X[::5], ta.LDA(20, sweeps=30).fit(X[::5]), queries


def first_labels(y):
    """For a method that takes no label sets."""
    return [min(labels) for labels in label_sets(y)]


def sparse(X):
    from scipy.sparse import csr_matrix

    ends = [0, *accumulate(len(row.values) for row in X)]
    entries = [x for row in X for x in row.values], [j for row in X for j in row.columns]
    return csr_matrix((*entries, ends), X.shape)


def for_numpy(X):
    """An array if most entries are filled, as a user of scikit-learn would have it; else CSR."""
    X = sparse(X)
    return X.toarray() if 2 * X.nnz > X.shape[0] * X.shape[1] else X


def indicator_array(y):
    return sparse(indicators(y)).toarray()
