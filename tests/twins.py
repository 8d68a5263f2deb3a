"""The literal forms in the shapes of their working twins, so that one test can take both."""

from collections import Counter
from random import Random

from textabs_ref.features.nipals import Component
from textabs_ref.literal import lda, zeng
from textabs_ref.literal.vectors import dot, transposed


def components(X, Y):
    """`zeng.nipals`, with each pair's loading."""
    columns = transposed(zeng.centred(X, X))
    for pair in zeng.nipals(X, Y, Random(0)):
        loading = [dot(column, pair.t) / dot(pair.t, pair.t) for column in columns]
        yield Component(pair.xi, pair.t, loading, zeng.covariance(pair))


def token_conditional(words, topics, d, i, prior):
    """`lda.conditional` for token i of document d."""
    w, k = words[d][i], topics[d][i]
    n_wk, n_k = lda.tallies(words, topics)
    return lda.conditional(*(n - Counter([k]) for n in (Counter(topics[d]), n_wk[w], n_k)), prior)
