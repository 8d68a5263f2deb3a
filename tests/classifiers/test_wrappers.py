"""Votes and coupling over pairs of classes, and one classifier for each label."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.strategies import topical_counts
from textabs_ref import C45, FitWarning, LinearSVM, LogisticRegression, PerLabel
from textabs_ref.classifiers.pairwise import couple, vote

PAIRS = list(combinations(range(3), 2))


def three(values):
    return st.lists(values, min_size=3, max_size=3)


@pytest.mark.parametrize(
    ("outputs", "winner"),
    [([0, 0, 0], 0), ([1, -1, 1], 0), ([1e-9, -99, -1e-9], 1), ([-1, 1, 1], 2)],
)
def test_votes_count_wins_and_ties_go_to_the_earlier_class(outputs, winner):
    assert vote(PAIRS, outputs) == winner


@given(three(st.integers(1, 9)), three(st.integers(2, 20)))
def test_coupling_recovers_the_distribution_behind_consistent_chances(odds, sizes):
    chances = [odds[j] / (odds[i] + odds[j]) for i, j in PAIRS]
    assert couple(PAIRS, sizes, chances, 1e-12) == approx([x / sum(odds) for x in odds])


@given(three(st.floats(0.1, 0.9)), three(st.integers(2, 20)))
def test_coupling_balances_each_classs_wins_weighted_by_pair_size(chances, sizes):
    p = couple(PAIRS, sizes, chances, 1e-12)
    surplus = [n * (r - p[j] / (p[i] + p[j])) for (i, j), n, r in zip(PAIRS, sizes, chances)]
    assert surplus[0] == approx(-surplus[1], abs=1e-8) == surplus[2]


@given(three(st.sampled_from([0.0, 1.0, 5e-324, 1e-300, 0.5])), three(st.integers(2, 2000)))
def test_coupling_ends_on_certain_chances(chances, sizes):
    p = couple(PAIRS, sizes, chances)
    assert min(p) >= 0 and sum(p) == approx(1)


@pytest.mark.parametrize("classifier", [LinearSVM(), LogisticRegression()], ids=repr)
def test_each_label_is_decided_by_its_own_model(classifier):
    X, y = topical_counts(words=3)
    sets = [[{"a"}, {"a", "b"}, set()][c] for c in y]
    model = PerLabel(classifier).fit(X, sets)
    predicted = model.predict(X)
    assert not hasattr(classifier, "classes_") and model.converged_
    assert set() in predicted and {"a", "b"} in predicted
    for label in "ab":
        expected = classifier.fit(X, [label in labels for labels in sets]).predict(X)
        assert [label in labels for labels in predicted] == expected


def test_a_label_that_every_document_has_is_always_given():
    model = PerLabel(LinearSVM()).fit([[0], [4]], [{"a"}, {"a", "b"}])
    assert model.predict([[-99], [99]]) == [{"a"}, {"a", "b"}]


def test_one_unfinished_model_makes_the_whole_unfinished():
    with pytest.warns(FitWarning):
        assert not PerLabel(LinearSVM(max_sweeps=1)).fit(*topical_counts()).converged_


def test_a_classifier_that_does_not_iterate_counts_as_converged():
    assert PerLabel(C45()).fit(*topical_counts()).converged_ is True


def test_coupling_by_default_comes_within_a_few_thousandths():
    assert couple(PAIRS, [1, 1, 1], [0.5, 0.75, 0.75]) == approx([0.2, 0.2, 0.6], abs=3e-3)
