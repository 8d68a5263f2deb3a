"""The two topic-model representations of Caragea et al. ("Topic Models"), and the LDA behind both.

The literal twins are `literal.lda` and `literal.caragea.topic_words`. Here they are estimators on
counts, with the paper's priors and MALLET's schedule.

    paper                         here
    T, or m                       `t`
    α = 50 / T, β = 0.01          the defaults of `alpha` and `beta`
    topic distribution (TD)       `TopicDistribution`
    topic words (TW)              `TopicWords`

The sampler is in `gibbs`. As in MALLET, which the paper uses, the vocabulary is the words that
occur in training: a column of zeros changes nothing. The labels play no part.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from ..base.checks import counts, positive_number, whole_number
from ..base.estimator import seeded
from ..base.transformer import LEADING_WORDS, Reducer
from ..literal.lda import Prior
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from .gibbs import Document, Model, infer, log_joint, proportions, sweep

MAX_TOPICS = 10_000
MAX_TOKENS = 20_000_000  # CiteSeer has about a quarter of a million
MAX_PROPORTIONS = 20_000_000  # documents times topics
PRIOR_RANGE = (1e-6, 1e6)  # for α and β; far outside it, rounding swamps the prior or the counts


def token_counts(X: Any, t: int) -> Matrix:
    """X as a matrix of whole counts that is within the limits for t topics."""
    matrix = counts(X)
    if len(matrix) * t > MAX_PROPORTIONS:
        raise ValueError(
            f"X has {len(matrix):,} rows and t={t:,}: "
            f"the limit on documents times topics is {MAX_PROPORTIONS:,}"
        )
    for i, row in enumerate(matrix):
        for j, n in row.items():
            if not n.is_integer():
                raise ValueError(f"X must hold whole counts, but row {i}, column {j} is {n}")
    if (total := sum(sum(row.values) for row in matrix)) > MAX_TOKENS:
        raise ValueError(f"X has {total:,.15g} tokens: the limit is {MAX_TOKENS:,}")
    return matrix


def concentration(name: str, value: Any) -> float:
    """α or β, checked."""
    number, (least, most) = positive_number(name, value), PRIOR_RANGE
    if not least <= number <= most:
        raise ValueError(f"{name} must be between {least:g} and {most:g}, not {value!r}")
    return number


def tokens(row: Row) -> list[int]:
    """Each word as many times as it is counted. LDA takes no notice of their order.

    >>> tokens(Row([0, 3], [2, 1]))
    [0, 0, 3]
    """
    return [w for w, n in row.items() for _ in range(int(n))]


@dataclass(eq=False, repr=False)
class LDA(Reducer):
    """Latent Dirichlet allocation with t topics, sampled from a uniformly random start.

    `alpha` is the prior count of each topic in a document, 50 / t unless given, and `beta` that of
    each word in a topic. `proportions_` holds the training documents' θ in the last state.
    `log_joint_` holds ln p(w, z) after each sweep: over `tokens_`, it is MALLET's "LL/token".

    Two documents with no word in common get a topic each, and θ = (9 + ½) / (9 + 1):

    >>> lda = LDA(2, sweeps=50, alpha=0.5).fit([[5, 4, 0, 0], [0, 0, 3, 6]])
    >>> sorted(lda.top_words(2)), sorted(lda.proportions_.tolist())
    ([[0, 1], [3, 2]], [[0.05, 0.95], [0.95, 0.05]])
    """

    t: int
    sweeps: int = 1000
    alpha: float | None = None
    beta: float = 0.01
    random_state: int = 0

    takes, part = "counts", "topic"

    def fit(self, X: Any, y: Any = None) -> Self:
        t, sweeps = whole_number("t", self.t), whole_number("sweeps", self.sweeps)
        if t > MAX_TOPICS:
            raise ValueError(f"t must be at most {MAX_TOPICS:,}, not {t:,}")
        alpha = concentration("alpha", 50 / t if self.alpha is None else self.alpha)
        beta, rng = concentration("beta", self.beta), seeded(self.random_state)
        X = self._training_matrix(token_counts(X, t))
        vocabulary = {w for row in X for w in row.columns}
        if not vocabulary:
            raise ValueError("X holds only zeros: there are no tokens to learn topics from")

        documents = [Document(w, rng.choices(range(t), k=len(w)), t) for w in map(tokens, X)]
        model = Model(documents, Prior(t, len(vocabulary), alpha, beta))
        history = []
        for _ in range(sweeps):
            sweep(documents, model, rng)
            history.append(log_joint(documents, model))

        self.model_, self.log_joint_, self.tokens_ = model, history, int(sum(model.n_k))
        thetas = (proportions(document.n_dk, alpha) for document in documents)
        self.proportions_ = Matrix(map(Row.from_dense, thetas), t, self.get_feature_names_out())
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        """`proportions_`, which the paper trains its classifiers on.

        `transform` would give other values: it takes each document as new, and samples it afresh.
        """
        return self.fit(X).proportions_

    def _features(self, X: Matrix) -> Matrix:
        """Each document's inferred θ, from those of its words that occurred in training.

        A document's draws are seeded by its own words, so no other row has any effect on it.
        """
        model, rows = self.model_, []
        for row in token_counts(X, model.prior.t):
            known = [w for w in tokens(row) if w in model.n_wk]
            rng = Random(f"{self.random_state} {known}")
            rows.append(Row.from_dense(infer(known, model, rng)))
        return Matrix(rows, model.prior.t)

    def top_words(self, n: int) -> list[list[int]]:
        """For each topic, the n columns with the most tokens in it: best first, earlier on ties.

        A word with no token in the topic is never listed, so a list may be short or empty.
        """
        n = whole_number("n", n)
        ranks: list[list[tuple[float, int]]] = [[] for _ in self.model_.n_k]
        for w, n_wk in self.model_.n_wk.items():
            for k, count in n_wk.items():
                ranks[k].append((-count, w))
        return [[w for _, w in sorted(topic)[:n]] for topic in ranks]

    def _leading(self, names: Sequence[str]) -> list[list[str]]:
        return [[names[w] for w in topic] for topic in self.top_words(LEADING_WORDS)]

    def topic_words(self, n: int = 20) -> list[int]:
        """The union of `top_words`, in ascending order."""
        return sorted({w for topic in self.top_words(n) for w in topic})


class TopicDistribution(LDA):
    """The paper's TD: a document becomes its t topic proportions, which is what `LDA` gives.

    >>> TopicDistribution(4, sweeps=5).fit([[1, 2], [3, 0]]).transform([[0, 0]]).tolist()
    [[0.25, 0.25, 0.25, 0.25]]
    """


@dataclass(eq=False, repr=False)
class TopicWords(Reducer):
    """The paper's TW: the counts of the columns `selected_`, the top `words` of each topic.

    The topics are those of `lda_`. They share words, so there are at most t · `words` columns.

    >>> TopicWords(1, sweeps=1, words=2).fit_transform([[5, 1, 0], [0, 1, 7]]).tolist()
    [[5.0, 0.0], [0.0, 7.0]]
    """

    t: int
    sweeps: int = LDA.sweeps
    words: int = 20
    alpha: float | None = LDA.alpha
    beta: float = LDA.beta
    random_state: int = 0

    takes = "counts"

    def fit(self, X: Any, y: Any = None) -> Self:
        words = whole_number("words", self.words)
        lda = LDA(self.t, self.sweeps, self.alpha, self.beta, self.random_state)
        self.lda_ = lda.fit(self._training_matrix(X))
        self.selected_ = lda.topic_words(words)
        return self

    def _features(self, X: Matrix) -> Matrix:
        return counts(X).keep_columns(self.selected_)

    def _leading(self, names: Sequence[str]) -> list[list[str]]:
        return [[names[j]] for j in self.selected_]
