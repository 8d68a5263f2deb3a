import copy
import inspect
import math
import pickle
import sys
from collections import Counter
from random import Random
from statistics import NormalDist

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from textabs_ref import PerLabel, as_matrix
from textabs_ref.classifiers.c45 import C45
from textabs_ref.classifiers.c45_columns import (
    branch_columns,
    open_cut_above,
    open_cut_below,
    sorted_columns,
)
from textabs_ref.classifiers.c45_splits import choose_split, first_best, may_split
from textabs_ref.classifiers.c45_tree import collapse, estimated_errors, grow, prune
from textabs_ref.literal import c45

VALUES = [-2, -1, -7e-6, 0, 0, 0, 7e-6, 14e-6, 0.5, 1, 2, 3, 4]


def table(seed, cases, classes=3):
    """Random cases. The classes that turn up are numbered without a gap, as `C45.fit` has them."""
    rng = Random(seed)
    X = [rng.choices(VALUES, k=3) for _ in range(cases)]
    y = [int(a + b * c) % classes if rng.random() < 0.8 else 0 for a, b, c in X]
    return as_matrix(X), list(map(sorted(set(y)).index, y))


def assert_the_split_is_the_literal_one(X, y):
    """Rounding settles the literal form's ties, so the split need only be as good as its best."""
    cases, split = list(zip(X.tolist(), y)), choose_split(X, y, len(set(y)))
    offers = {j: found for j in range(X.width) if (found := c45.offer(cases, j, cases))}
    root = c45.grow(cases, cases)
    assert isinstance(root, c45.Node) == (split is not None)
    if split:
        assert split.gain == pytest.approx(offers[split.attribute][0])
        assert split.gain_ratio == pytest.approx(offers[root.attribute][1])


@given(st.integers(0, 10**6), st.integers(1, 120), st.integers(2, 4))
def test_the_split_is_the_best_of_all_cuts(seed, cases, classes):
    X, y = table(seed, cases, classes)
    assert_the_split_is_the_literal_one(X, y)


@given(st.integers(0, 10**6), st.integers(1, 8))
def test_striking_cases_out_equals_sorting_the_rest(seed, gone):
    X, _ = table(seed, 40)
    assert branch_columns(sorted_columns(X), X[gone:], X[:gone]) == sorted_columns(X[gone:])


def test_of_two_attributes_that_tie_the_first_wins():
    assert (
        choose_split(as_matrix([[0, 0, 5]] * 2 + [[0, 1, 2]] * 2), [0, 0, 1, 1], 2).attribute == 1
    )


def nested(node):
    """A working tree as a literal one."""
    if node.question:
        return c45.Node(*node.question, *map(nested, node.branches))
    return max(sorted(node.counts), key=node.counts.get)


def test_collapsing_and_pruning_agree_with_the_literal_recursion():
    raised = 0
    for seed in range(25):
        X, y = table(seed, 150)
        root, cases = grow(X, y), list(zip(X.tolist(), y))
        collapsed = c45.collapse(nested(root), cases)
        collapse(root)
        assert nested(root) == collapsed
        questions = {node: node.question for node in root.top_down()}
        prune(root, X, y)
        assert nested(root) == c45.prune(collapsed, cases)
        raised += sum(node.question not in (None, questions[node]) for node in root.top_down())
        for node in root.top_down():
            assert sorted(node.cases) == [i for i in range(150) if node in root.path(X[i])]
            assert node.counts == Counter(y[i] for i in node.cases)
    assert raised > 5


def test_the_error_rates_in_quinlans_book():
    rates = [estimated_errors(cases, 0) / cases for cases in (6, 9, 1)]
    assert rates == pytest.approx([0.206, 0.143, 0.750], abs=5e-4)


def test_the_printed_tree():
    X = [[0, 0]] * 6 + [[0, 5]] * 4 + [[3, 0]] * 12
    model = C45().fit(X, ["a"] * 5 + ["b"] * 5 + ["c"] * 12)
    assert model.to_text(["oil", "corn"]).splitlines() == [
        "oil <= 0",
        "|   corn <= 0: a (6/1)",
        "|   corn > 0: b (4)",
        "oil > 0: c (12)",
    ]
    assert str(model).startswith("x0 <= 0\n") and str(C45()) == "C45()"
    assert model.predict([[0, 0], [-1, 1], [0.1, 0]]) == ["a", "b", "c"]
    with pytest.raises(ValueError, match="1 feature names are given"):
        model.to_text(["oil"])


@pytest.mark.parametrize("values", [(0, 0), (1, 1), (0, 1e-6)])
def test_without_a_cut_the_tree_is_a_leaf_and_ties_go_to_the_first_class(values):
    X = [[x] for x in values] * 4
    assert str(C45().fit(X, ["b", "a"] * 4)) == ": a (8/4)"


@pytest.mark.parametrize("values", [(-1e150, 1e150), (0, 1.1e-5), (2**53 + 2, 2**53 + 4)])
def test_the_threshold_separates_extreme_values(values):
    X, y = [[x] for x in values] * 3, ["a", "b"] * 3
    assert C45().fit(X, y).predict(X) == y


def test_a_tree_deeper_than_the_recursion_limit():
    X, y = [[i // 25] for i in range(2500)], [i // 25 % 2 for i in range(2500)]
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 60)
    try:
        model = copy.deepcopy(pickle.loads(pickle.dumps(C45().fit(X, y))))
        text, predicted = model.to_text(), model.predict(X[::25])
    finally:
        sys.setrecursionlimit(limit)
    assert "|   " * 95 in text and predicted == y[::25]


def test_models_that_share_a_matrix_do_not_disturb_each_other():
    X, y = table(0, 200)
    shared = PerLabel(C45()).fit(X, y).models_
    alone = [C45().fit(X.tolist(), [c == label for c in y]) for label in range(3)]
    assert [model.tree_ for model in shared] == [model.tree_ for model in alone]


@given(st.lists(st.tuples(st.integers(-3, 9), st.integers(0, 1)), min_size=4, max_size=14))
def test_the_first_and_last_admissible_cuts_are_tried(cases):
    X, y = as_matrix([[x] for x, _ in cases]), [c for _, c in cases]
    assert_the_split_is_the_literal_one(X, y)


@pytest.mark.parametrize(("cases", "least"), [(4, 2), (12, 2), (60, 3), (61, 4), (600, 25)])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_cut_comes_as_near_to_either_end_as_it_may(cases, least, sign):
    X, few = as_matrix([[sign * i] for i in range(cases)]), max(least - 1, 2)
    split = choose_split(X, [1] * few + [0] * (cases - few), 2)
    assert {abs(split.below), abs(split.above)} == {least - 1, least}


@given(st.integers(2, 200), st.data())
def test_an_error_estimate_is_the_upper_end_of_wilsons_interval(cases, data):
    errors = data.draw(st.integers(1, cases - 1))
    p = estimated_errors(cases, errors) / cases
    z = (p - (errors + 0.5) / cases) / math.sqrt(p * (1 - p) / cases)
    assert NormalDist().cdf(z) == pytest.approx(0.75)
    assert estimated_errors(cases, cases) == cases


def test_collapsing_leaves_only_subtrees_that_lower_the_training_errors():
    def errors(node):
        return sum(map(errors, node.branches)) if node.branches else as_leaf(node)

    def as_leaf(node):
        return len(node.cases) - max(node.counts.values())

    removed = 0
    for seed in range(10):
        root = grow(*table(seed, 100))
        size, before = len(root.top_down()), errors(root)
        collapse(root)
        assert errors(root) == before
        assert all(errors(node) < as_leaf(node) for node in root.top_down() if node.branches)
        removed += size - len(root.top_down())
    assert removed


@given(st.lists(st.sampled_from([*VALUES, 1e-5, 2e-5]), min_size=1, max_size=9))
@example([-1e-5, 0, 1e-5, 2e-5])
@example([-5e-6, 0, 5e-6])
def test_a_cut_is_open_if_its_two_values_differ_by_more_than_a_hundred_thousandth(values):
    line = [-math.inf, *sorted(values), math.inf]
    cuts = [c for c in range(len(values) + 1) if line[c] + 1e-5 < line[c + 1]]
    column = sorted_columns(as_matrix([[x] for x in [*values, 9]]))[0].without([9])
    assert column.with_zeros(len(values)).open_cuts == len(cuts)
    for x in values:
        assert open_cut_below(line, x) == max(c for c in cuts if line[c] < x)
        assert open_cut_above(line, x) == min(c for c in cuts if line[c + 1] > x)


def test_a_node_may_split_with_four_cases_and_two_classes():
    assert [may_split(y) for y in ([0, 0, 1, 1], [0, 0, 1], [0, 0, 0, 0])] == [True, False, False]


def test_a_score_that_is_just_within_the_tie_counts_as_best():
    assert first_best([1, 2, 3], tie=1) == 1
