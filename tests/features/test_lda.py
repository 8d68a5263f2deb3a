"""The LDA estimator and the two representations that are taken from it."""

import math
import pickle
import random

import pytest

from textabs_ref import LinearSVM, Pipeline, clone, cross_validate
from textabs_ref.features.lda import LDA, TopicDistribution, TopicWords, token_counts
from textabs_ref.numerics.matrix import Matrix
from textabs_ref.numerics.row import Row

SMALL = [[3, 1, 0, 2], [0, 2, 4, 0], [0, 0, 0, 0], [1, 0, 1, 5]]


def planted():
    """Thirty documents, each of twenty tokens from one of three blocks of four words."""
    rng, y = random.Random(0), [d % 3 for d in range(30)]
    documents = [rng.choices(range(4 * k, 4 * k + 4), k=20) for k in y]
    return [[document.count(w) for w in range(12)] for document in documents], y


def test_planted_topics_are_found_and_recognised_in_new_documents():
    X, y = planted()
    lda = LDA(3, sweeps=100, alpha=0.5).fit(X[:24])
    blocks = [sorted(topic) for topic in lda.top_words(4)]
    assert sorted(blocks) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]
    for theta, k in zip(lda.proportions_.tolist() + lda.transform(X[24:]).tolist(), y):
        assert theta[blocks.index(list(range(4 * k, 4 * k + 4)))] > 0.85
        assert sum(theta) == pytest.approx(1)
    assert lda.log_joint_[-1] > lda.log_joint_[0]


def test_one_topic_by_hand():
    lda = LDA(1, sweeps=2, beta=1).fit([[2, 1]])
    assert lda.log_joint_ == pytest.approx([math.log(1 / 2 * 2 / 3 * 1 / 4)] * 2)
    assert lda.tokens_ == 3
    assert lda.proportions_.tolist() == lda.transform([[0, 7]]).tolist() == [[1.0]]


def test_defaults_are_the_papers():
    assert LDA(4).sweeps == TopicWords(4).sweeps == 1000
    assert TopicWords(4, sweeps=1).fit(SMALL).lda_.get_params() == LDA(4, sweeps=1).get_params()
    assert LDA(4, sweeps=1).fit(SMALL).model_.prior == (4, 4, 12.5, 0.01)


def test_empty_documents_and_unknown_words_get_the_prior():
    lda = LDA(4, sweeps=5).fit([[2, 1, 0], [0, 0, 0]])
    assert lda.proportions_.tolist()[1] == [0.25] * 4
    assert lda.transform([[0, 0, 0], [0, 0, 9]]).tolist() == [[0.25] * 4] * 2
    assert lda.transform([[1, 2, 9]]) == lda.transform([[1, 2, 0]])
    assert lda.transform([]).shape == (0, 4)


def test_a_column_of_zeros_changes_nothing():
    lda, wider = LDA(3, 10).fit(SMALL), LDA(3, 10).fit([[0, *row] for row in SMALL])
    assert (lda.proportions_, lda.log_joint_) == (wider.proportions_, wider.log_joint_)


def test_a_document_is_inferred_alike_in_any_company():
    lda = LDA(3, sweeps=10).fit(SMALL)
    together = lda.transform(SMALL).tolist()
    assert lda.transform(SMALL[::-1]).tolist() == together[::-1]
    assert [lda.transform([row]).tolist()[0] for row in SMALL] == together
    assert pickle.loads(pickle.dumps(lda)).transform(SMALL).tolist() == together


def test_only_the_seed_decides():
    before, lda = random.getstate(), LDA(3, sweeps=10).fit(SMALL)
    again = clone(lda).fit(SMALL, ["a", "b", "a", "b"])
    assert (again.log_joint_, again.transform(SMALL)) == (lda.log_joint_, lda.transform(SMALL))
    assert LDA(3, sweeps=10, random_state=1).fit(SMALL).log_joint_ != lda.log_joint_
    assert random.getstate() == before


def test_top_words_break_ties_by_column_and_omit_absent_words():
    lda = LDA(1, sweeps=1).fit([[0, 0, 0, 2, 5], [2, 0, 1, 0, 0]])
    assert lda.top_words(2) == [[4, 0]]
    assert lda.top_words(9) == [[4, 0, 3, 2]]
    assert lda.topic_words(3) == [0, 3, 4]
    assert sorted(LDA(3, sweeps=1).fit([[0, 1]]).top_words(2)) == [[], [], [1]]


def test_both_representations_come_from_the_same_model():
    settings = {"sweeps": 7, "alpha": 0.3, "beta": 0.2, "random_state": 5}
    X, _ = planted()
    lda, distribution = LDA(3, **settings).fit(X), TopicDistribution(3, **settings)
    assert distribution.fit_transform(X) == lda.proportions_
    assert distribution.transform(X[:2]) == lda.transform(X[:2])
    words = TopicWords(3, words=2, **settings).fit(X)
    assert (words.selected_, words.lda_.log_joint_) == (lda.topic_words(2), lda.log_joint_)
    assert words.transform(X).tolist() == [[row[w] for w in words.selected_] for row in X]


@pytest.mark.parametrize("step", [TopicDistribution(3, 60, alpha=0.5), TopicWords(3, 60)])
def test_representations_serve_a_classifier(step):
    assert cross_validate(Pipeline(step, LinearSVM()), *planted(), folds=2) == [1.0, 1.0]


@pytest.mark.parametrize("alpha", [1e-6, 1e6])
@pytest.mark.parametrize("beta", [1e-6, 1e6])
def test_extreme_priors_still_give_distributions(alpha, beta):
    lda = LDA(30, 5, alpha, beta).fit(SMALL)
    assert all(-math.inf < value < 0 for value in lda.log_joint_)
    for theta in lda.proportions_.tolist() + lda.transform(SMALL).tolist():
        assert min(theta) > 0
        assert sum(theta) == pytest.approx(1)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([[1, 0.5]], "whole counts, but row 0, column 1 is 0.5"),
        ([[1, 1], [-1, 0]], "row 1 has -1"),
        ([[10**12, 0]], "1,000,000,000,000 tokens: the limit is 20,000,000"),
        ([[1e150, 1e150]], r"2e\+150 tokens: the limit"),
        (Matrix([Row([0], [1])] * 20_001, 2), "limit on documents times topics"),
    ],
)
def test_bad_counts_are_refused_in_training_and_after(X, message):
    with pytest.raises(ValueError, match=message):
        LDA(1000).fit(X)
    with pytest.raises(ValueError, match=message):
        LDA(1000, sweeps=1).fit([[1, 1]]).transform(X)


def test_the_limits_themselves_are_allowed():
    assert LDA(10_000, sweeps=1).fit([[1]]).proportions_.shape == (1, 10_000)
    assert token_counts([[10_000]] * 2000, 10_000).shape == (2000, 1)
    with pytest.raises(ValueError, match="X has 20,000,001 tokens"):
        token_counts([[20_000_001]], 1)


def test_twenty_words_stand_for_a_topic_unless_told_otherwise():
    words = TopicWords(1, sweeps=1).fit([[1] * 30])
    assert words.selected_ == words.lda_.topic_words() == list(range(20))
