"""Collapsed Gibbs sampling for latent Dirichlet allocation, the topic model in Caragea et al.

The literal twin is `literal.lda`, which has the model and its symbols, and weighs every topic for
every token. Here a draw looks only at the topics that the token's word has. The probabilities are
the same, but a seed gives other draws. α is for each topic, where MALLET's `--alpha` is the sum Tα.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from math import fsum, lgamma
from random import Random

from ..literal.lda import Prior
from ..numerics.vectors import Vector

# From the literal form to the working form.
#
# 1. The counts are whole numbers held as floats, which is exact and spares Python a conversion in
#    every product.
# 2. With c_k = (n_dk + α) / (n_k + Vβ), topic k weighs  n_wk c_k + β c_k.  A word is in few topics,
#    so the first terms are few. The second terms are small, and their sum can be kept up to date,
#    because a token that moves changes only two c_k (after Yao, Mimno and McCallum, 2009).
# 3. Leaving a token out alters the weight of its present topic alone, and most tokens stay where
#    they are. So that weight is worked out apart, and no count is touched unless the token moves.
#    If it stays, and the next token has the same word and topic, that has the same weights too.
#
# One uniform draw then falls in one of three buckets, and only that bucket is searched:
#
#        |      stay      |  Σ n_wk c_k, the word's other topics  |  β Σ c_k, all other topics  |
#
# Nothing is approximated. Σ c_k is summed afresh for each document, and each move adds a rounding
# error of a few ε times its size.


class Document:
    """The words of a document's tokens, their present topics, and the counts n_dk."""

    def __init__(self, words: Sequence[int], topics: Sequence[int], t: int) -> None:
        self.words, self.topics = words, list(topics)
        self.n_dk = [0.0] * t
        for k in topics:
            self.n_dk[k] += 1.0


class Model:
    """The topics, as counts over the training documents. `n_wk[w]` holds no zeros."""

    def __init__(self, documents: Iterable[Document], prior: Prior) -> None:
        self.prior = prior
        self.n_wk: dict[int, dict[int, float]] = {}
        self.n_k = [0.0] * prior.t
        for document in documents:
            for w, k in zip(document.words, document.topics):
                n_wk = self.n_wk.setdefault(w, {})
                n_wk[k] = n_wk.get(k, 0.0) + 1.0
                self.n_k[k] += 1.0


def resample(document: Document, model: Model, rng: Random, training: bool) -> None:
    """Draw the topic of each token of one document from its conditional.

    A training document's tokens are among the model's counts, which follow their moves. A new
    document's are not, and the model stays as it is.
    """
    _, v, alpha, beta = model.prior
    v_beta, own = v * beta, float(training)  # own: the token's part in n_wk and n_k
    topics, n_dk, n_k, by_word = document.topics, document.n_dk, model.n_k, model.n_wk
    c = [(in_document + alpha) / (size + v_beta) for in_document, size in zip(n_dk, n_k)]
    sum_c, random = sum(c), rng.random
    weighed, old = None, 0  # the word and topic for which the weights below hold
    for i, w in enumerate(document.words):
        if w != weighed or topics[i] != old:
            weighed, old, n_wk = w, topics[i], by_word[w]
            c_without = (n_dk[old] - 1.0 + alpha) / (n_k[old] - own + v_beta)
            stay = (n_wk.get(old, 0.0) - own + beta) * c_without
            in_word = 0.0
            for k in n_wk:
                if k != old:
                    in_word += n_wk[k] * c[k]
            total = stay + in_word + beta * (sum_c - c[old])
        u = random() * total - stay
        if u < 0.0:
            continue

        # Should rounding carry u past a bucket's end, the bucket's last topic is taken.
        if u < in_word:
            for new in n_wk:
                if new != old and (u := u - n_wk[new] * c[new]) < 0.0:
                    break
        else:
            u = (u - in_word) / beta
            for new, c_new in enumerate(c):
                if new != old and (u := u - c_new) < 0.0:
                    break

        topics[i], weighed = new, None
        n_dk[old] -= 1.0
        n_dk[new] += 1.0
        if training:
            n_k[old] -= 1.0
            n_k[new] += 1.0
            n_wk[new] = n_wk.get(new, 0.0) + 1.0
            n_wk[old] -= 1.0
            if not n_wk[old]:
                del n_wk[old]
        sum_c += c_without - c[old]
        c[old] = c_without
        c_with = (n_dk[new] + alpha) / (n_k[new] + v_beta)
        sum_c += c_with - c[new]
        c[new] = c_with


def sweep(documents: Iterable[Document], model: Model, rng: Random) -> None:
    """Draw every token's topic, each in time proportional to the topics that its word has."""
    for document in documents:
        resample(document, model, rng, training=True)


def log_rising(x: float, counts: Iterable[float]) -> float:
    """Σ ln( Γ(x + n) / Γ(x) ) over the counts n. Each term is ln x (x + 1) ... (x + n - 1).

    A term's error is a few ε · ln Γ(x + n), and its time does not grow with n.

    >>> from math import exp
    >>> round(exp(log_rising(2, [3, 0, 1])))  # 2·3·4 · 1 · 2
    48
    """
    times = Counter(filter(None, counts))
    return fsum(times[n] * (lgamma(x + n) - lgamma(x)) for n in times)


def log_joint(documents: Sequence[Document], model: Model) -> float:
    """ln p(w, z) = ln p(z) + ln p(w | z). Divided by the tokens, this is MALLET's "LL/token".

        p(z)     = Π_d  Γ(Tα) / Γ(Tα + n_d)  Π_k Γ(α + n_dk) / Γ(α)
        p(w | z) = Π_k  Γ(Vβ) / Γ(Vβ + n_k)  Π_w Γ(β + n_wk) / Γ(β)

    A lone token is any of 2 topics and any of 5 words alike:

    >>> from math import exp
    >>> documents = [Document([4], [1], t=2)]
    >>> round(exp(log_joint(documents, Model(documents, Prior(2, 5, alpha=3, beta=0.1)))), 9)
    0.1
    """
    t, v, alpha, beta = model.prior
    n_d = (len(document.words) for document in documents)
    n_dk = chain.from_iterable(document.n_dk for document in documents)
    n_wk = chain.from_iterable(word.values() for word in model.n_wk.values())
    of_topics = log_rising(alpha, n_dk) - log_rising(t * alpha, n_d)
    of_words = log_rising(beta, n_wk) - log_rising(v * beta, model.n_k)
    return of_topics + of_words


def proportions(n_dk: Vector, alpha: float) -> list[float]:
    """θ_k = (n_dk + α) / (n_d + Tα).   An empty document gets the prior's mean, 1 / T.

    >>> proportions([3, 0], alpha=1)
    [0.8, 0.2]
    """
    total = sum(n_dk) + len(n_dk) * alpha
    return [(n + alpha) / total for n in n_dk]


KEPT_SWEEPS = range(20, 101, 10)  # MALLET's: of 100 sweeps, every tenth after a burn-in of 10


def infer(words: Sequence[int], model: Model, rng: Random) -> list[float]:
    """A new document's proportions θ, with the topics held fixed, as MALLET infers them.

    The words are ones that the model has seen. Each token starts in its word's commonest topic,
    the highest-numbered on ties, and θ is averaged over `KEPT_SWEEPS`.
    """
    start = [max((n, k) for k, n in model.n_wk[w].items())[1] for w in words]
    document, samples = Document(words, start, model.prior.t), []
    for done in range(1, KEPT_SWEEPS[-1] + 1):
        resample(document, model, rng, training=False)
        if done in KEPT_SWEEPS:
            samples.append(document.n_dk.copy())
    return proportions([sum(n) / len(samples) for n in zip(*samples)], model.prior.alpha)
