"""Abstract features, and the choice of their number by Algorithm 1."""

import math
from itertools import pairwise

import pytest
from pytest import approx

from tests.strategies import topical_counts
from textabs_ref import Abstraction, FitWarning, LinearSVM, LogisticRegression, clone
from textabs_ref.literal import caragea as literal
from textabs_ref.literal.caragea import CutScore, chosen_cut, search_cuts

X, y = topical_counts(documents=90)


def test_words_of_one_topic_are_summed():
    model = Abstraction(3).fit(X, y)
    assert model.groups_ == [[0, 3, 6], [1, 4, 7], [2, 5, 8]] and model.m_ == 3
    assert model.transform([list(range(9))]).tolist() == [[9, 12, 15]]
    assert model.groups(5) == Abstraction(5).fit(X, y).groups_


def test_a_document_counts_once_for_each_of_its_labels():
    model = Abstraction(1).fit([[2, 1], [0, 3], [9, 9]], [{"a", "b"}, {"b"}, set()])
    assert model.class_counts_ == [[2, 2], [1, 4]]


def test_a_word_that_training_never_saw_counts_for_nothing():
    model = Abstraction(2).fit([[3, 0, 0], [0, 0, 2]], ["a", "b"])
    assert model.transform([[1, 100, 2]]).tolist() == [[1, 2]]
    assert Abstraction(1).fit([[0, 0], [0, 0]], ["a", "b"]).transform([[1, 2]]).tolist() == [[0]]


def test_with_one_class_every_merge_is_free():
    assert Abstraction(1).fit([[1, 2, 3]], ["a"]).merges_ == [(0, 1, 0), (2, 3, 0)]


def test_more_features_than_words_gives_the_words_and_a_warning():
    with pytest.warns(FitWarning, match="m=10, but only 9"):
        assert Abstraction(10).fit_transform(X, y).tolist() == X


@pytest.mark.parametrize(
    ("f", "tried", "chosen"),
    [([1], 1, 1), ([2, 1, 9], 2, 1), ([1, 2, 3], 3, 3), ([1, 1, 1], 3, 3), ([1, 3, 2], 3, 2)],
)
def test_the_search_stops_at_the_first_strict_drop(f, tried, chosen):
    scores = list(search_cuts(len(f), lambda m: CutScore(m, 0, f[m - 1])))
    assert (len(scores), chosen_cut(scores)) == (tried, chosen)


@pytest.mark.parametrize("classifier", [LogisticRegression.weka(), LinearSVM.smo()], ids=repr)
@pytest.mark.parametrize(("criterion", "price"), [("aic", 1), ("bic", math.log(90) / 2)])
def test_algorithm_1_scores_each_cut_and_finds_the_three_topics(classifier, criterion, price):
    model = Abstraction(criterion, classifier=classifier).fit(X, y)
    for m, log_likelihood, score in model.cut_scores_:
        features = Abstraction(m).fit_transform(X, y)
        probabilities = clone(classifier).fit(features, y).predict_proba(features)
        assert log_likelihood == approx(sum(math.log(p[c]) for p, c in zip(probabilities, y)))
        assert score == approx(log_likelihood - price * 2 * (m + 1))
    drops = [b.score < a.score for a, b in pairwise(model.cut_scores_)]
    assert drops == [False] * (model.m_ - 1) + [True]
    assert model.m_ == 3 and model.groups_ == model.groups(3)
    assert not hasattr(classifier, "classes_")


def test_the_caller_can_count_parameters_another_way():
    model = Abstraction("aic", LogisticRegression(), parameters=lambda m, classes: 1000 * m)
    assert model.fit(X, y).m_ == 1


def test_a_cost_of_ones_own_gives_the_literal_merges_by_that_cost():
    def unweighted(a, b, total):
        return literal.js_divergence(literal.class_context(a), literal.class_context(b), [0.5, 0.5])

    X, y = topical_counts(documents=30, words=20)
    own, usual = (Abstraction(3, cost=cost).fit(X, y) for cost in (unweighted, None))
    assert own.merges_ == list(literal.agglomerate(own.class_counts_, unweighted))
    assert [merge[:2] for merge in own.merges_] != [merge[:2] for merge in usual.merges_]
