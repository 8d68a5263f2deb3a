"""Latent Dirichlet allocation, the topic model of Caragea et al., by collapsed Gibbs sampling.

The model: a document draws its shares θ of T topics from a Dirichlet(α), and a topic draws its
shares φ of V words from a Dirichlet(β). Each token then draws a topic z from θ, and a word from
that topic's φ. With θ and φ integrated out, only z is unknown, and the sampler redraws each token's
z given all the others (Griffiths and Steyvers 2004). The paper takes α = 50 / T and β = 0.01.

    n_dk    the tokens of document d that are in topic k
    n_wk    the tokens of word w that are in topic k
    n_k     all the tokens in topic k

In the code, each of these is a `Tally`, indexed by k. A document is not a row of counts, but the
list of its words' numbers. Start from random topics, and sweep; real corpora need about 1,000
sweeps. These two documents share no word, and each ends with a topic to itself:

>>> from itertools import islice
>>> from .vectors import last
>>> words, rng = [[0, 1] * 5, [2, 3] * 5], Random(0)
>>> prior = Prior(t=2, v=4, alpha=0.1, beta=0.01)
>>> start = [[rng.randrange(prior.t) for w in document] for document in words]
>>> z = last(islice(gibbs(words, start, prior, rng), 100))
>>> [[round(theta_k, 2) for theta_k in proportions(topics, prior)] for topics in z]
[[0.01, 0.99], [0.99, 0.01]]

Those are the paper's TD features. For TW, pass `tallies(words, z)`'s n_wk to `caragea.topic_words`.
"""

from collections import Counter, defaultdict, namedtuple
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from .vectors import Vector, shares

Tokens = Sequence[int]  # a number for each token of one document: its word, or its topic
Corpus = Sequence[Tokens]
Tally = Counter[int]  # tokens by topic
Topics = dict[int, Tally]  # n_wk: a tally for each word
Prior = namedtuple("Prior", "t v alpha beta")  # T, V; α for each topic, β for each word


def tallies(words: Corpus, z: Corpus) -> tuple[Topics, Tally]:
    """n_wk for each word, and n_k. A document's n_dk is just `Counter(z[d])`.

    >>> n_wk, n_k = tallies(words=[[0, 0], [1]], z=[[1, 0], [1]])
    >>> n_wk[0][1], n_k[1]
    (1, 2)
    """
    n_wk: Topics = defaultdict(Counter)
    for w, k in zip(chain(*words), chain(*z)):
        n_wk[w][k] += 1
    return n_wk, Counter(chain(*z))


def conditional(n_dk: Tally, n_wk: Tally, n_k: Tally, prior: Prior) -> list[float]:
    """p(z = k | the rest) ∝ (n_dk + α) (n_wk + β) / (n_k + Vβ),   with the token itself left out.

    That is how much the document likes the topic, times how much the topic likes the word. Here
    it is 2 · 2/3 against 1 · 1/3:

    >>> p = conditional(Counter([0]), Counter([0]), Counter([0, 1]), Prior(2, 2, alpha=1, beta=1))
    >>> [round(p_k, 9) for p_k in p]
    [0.8, 0.2]
    """
    T, V, alpha, beta = prior
    return shares([(n_dk[k] + alpha) * (n_wk[k] + beta) / (n_k[k] + V * beta) for k in range(T)])


def gibbs(words: Corpus, start: Corpus, prior: Prior, rng: Random) -> Iterator[Corpus]:
    """From any start, take each token out, draw its topic, and put it back. Yields z at each sweep.

    In the long run a state comes up as often as it is probable. Under a tiny α, a token
    that is alone in its topic joins the rest of its document:

    >>> next(gibbs([[0, 0, 0]], [[0, 1, 1]], Prior(2, 2, alpha=1e-9, beta=1e-9), Random(0)))
    [[1, 1, 1]]
    """
    z = [list(topics) for topics in start]
    n_wk, n_k = tallies(words, z)
    while True:
        for d, document in enumerate(words):
            n_dk = Counter(z[d])
            for i, w in enumerate(document):
                for n in (n_dk, n_wk[w], n_k):
                    n[z[d][i]] -= 1
                z[d][i] = rng.choices(range(prior.t), conditional(n_dk, n_wk[w], n_k, prior))[0]
                for n in (n_dk, n_wk[w], n_k):
                    n[z[d][i]] += 1
        yield [topics.copy() for topics in z]


def proportions(topics: Tokens, prior: Prior) -> list[float]:
    """θ_k = (n_dk + α) / (n_d + Tα),   for a document whose n_d tokens have these topics.

    >>> proportions([0, 0, 0], Prior(2, 9, alpha=1, beta=1))
    [0.8, 0.2]
    """
    return shares([topics.count(k) + prior.alpha for k in range(prior.t)])


def infer(new: Tokens, n_wk: Topics, n_k: Tally, prior: Prior, rng: Random) -> Iterator[Vector]:
    """The same sweeps for a new document, but the topics' n_wk and n_k stay as training left them.

    Its words must have occurred in training. Each starts in its commonest topic, and θ is yielded
    at each sweep. MALLET, which the paper uses, gives the mean of sweeps 20, 30, ..., 100.

    Under a tiny β, word 0 can draw only the topic that it had in training:

    >>> n_wk, n_k = tallies(words=[[0, 1]], z=[[0, 1]])
    >>> next(infer([0, 0, 0], n_wk, n_k, Prior(2, 2, alpha=1, beta=1e-9), Random(0)))
    [0.8, 0.2]
    """
    z = [n_wk[w].most_common(1)[0][0] for w in new]  # most_common gives [(topic, count)]
    while True:
        for i, w in enumerate(new):
            n_dk = Counter(z[:i] + z[i + 1 :])
            z[i] = rng.choices(range(prior.t), conditional(n_dk, n_wk[w], n_k, prior))[0]
        yield proportions(z, prior)
