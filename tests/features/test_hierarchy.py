import math
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from pytest import approx

from tests.strategies import any_counts, matrices, scaled, scales, small_counts
from textabs_ref import Abstraction
from textabs_ref.features import hierarchy
from textabs_ref.features.hierarchy import Forest, agglomerate, merge_cost
from textabs_ref.literal import caragea
from textabs_ref.literal.caragea import cut
from textabs_ref.numerics.information import mutual_information

tables = matrices(small_counts, (1, 10), (1, 4)) | matrices(any_counts, (1, 10), (1, 4))
both_forms = pytest.mark.parametrize("form", [caragea.agglomerate, agglomerate])


def summed(words, groups):
    return [[sum(column) for column in zip(*(words[w] for w in group))] for group in groups]


@both_forms
def test_by_hand(form):
    # Words 0 and 2 together are (7, 1), and the two classes have 7 and 5 of the 12 tokens.
    first = (8 * math.log(8) - 7 * math.log(7) - 4 * math.log(4) + 3 * math.log(3)) / 12
    second = mutual_information([[7, 1], [0, 4]])
    assert list(form([[4, 0], [0, 4], [3, 1]])) == [(0, 2, approx(first)), (1, 3, approx(second))]


@both_forms
def test_ties_go_to_the_earliest_later_node_and_then_the_earliest_earlier_one(form):
    merges = list(form([[1, 0], [0, 1], [0, 2], [3, 0], [0, 0], [2, 0]]))
    assert merges[:4] == [(1, 2, 0), (0, 3, 0), (4, 5, 0), (7, 8, 0)]


@both_forms
@given(tables, scales)
def test_each_cut_keeps_the_information_that_later_merges_lose(form, words, scale):
    """At the cut of all n words, this says that the costs sum to I(W; C)."""
    merges, n = list(form(scaled(words, scale))), len(words)
    assert len(merges) == n - 1 and all(a < b for a, b, _ in merges)
    assert all(merge.cost >= (0 if form is agglomerate else -1e-15) for merge in merges)
    for m in range(1, n + 1):
        lost_later = math.fsum(merge.cost for merge in merges[n - m :])
        assert mutual_information(summed(words, cut(merges, m))) == approx(lost_later, abs=1e-14)


@given(tables)
def test_each_working_merge_is_a_literal_minimum(words):
    nodes, total = dict(enumerate(words)), sum(map(sum, words))
    for new, (a, b, cost) in enumerate(agglomerate(words), start=len(words)):
        least = min(merge_cost(u, v, total) for u, v in combinations(nodes.values(), 2))
        assert cost == merge_cost(nodes[a], nodes[b], total) <= least + 1e-15
        assert cost == approx(caragea.merge_cost(nodes[a], nodes[b], total), abs=1e-15)
        nodes[new] = [x + y for x, y in zip(nodes.pop(a), nodes.pop(b))]


@pytest.mark.parametrize(("largest", "form"), [(2, merge_cost), (1000, caragea.merge_cost)])
def test_the_forms_give_the_same_tree_on_a_larger_table(largest, form):
    """Small counts tie, and ties go the same way only if the costs round the same way."""
    rng = Random(largest)
    words = [[rng.randint(0, largest) for _ in range(3)] for _ in range(40)]
    literal = caragea.agglomerate(words, form)
    assert list(agglomerate(words)) == [approx(merge, abs=1e-15) for merge in literal]


@given(matrices(any_counts, (2, 2)).filter(lambda pair: any(map(any, pair))), scales)
def test_the_floor_is_never_above_the_cost(pair, scale):
    pair = scaled(pair, scale)
    forest = Forest(pair)
    assert forest.floors(1)[0][0] <= forest.cost(0, 1) + 1e-16


@pytest.mark.parametrize("largest", [1, 3, 1000])
def test_the_length_of_the_shortlists_changes_no_merge(largest, monkeypatch):
    rng = Random(largest)
    words = [[rng.randint(0, largest) for _ in range(5)] for _ in range(60)]
    every_pair_costed = list(agglomerate(words, cost=merge_cost))
    monkeypatch.setattr(hierarchy, "SHORTLIST", 1)
    assert list(agglomerate(words)) == every_pair_costed


OWN_COSTS = {
    "rarest first": lambda a, b, total: (sum(a) + sum(b)) / (total or 1),
    "farthest first": lambda a, b, total: -math.dist(a, b),
    "all tied": lambda a, b, total: 0,
    "one-sided": lambda a, b, total: a[0] - 2 * b[0] if a[0] else math.inf,
}


@pytest.mark.parametrize("cost", OWN_COSTS.values(), ids=OWN_COSTS)
def test_a_users_cost_is_followed_exactly_in_quadratic_calls(cost):
    rng, calls, n = Random(0), [], 70
    words = [[rng.randint(0, 4) for _ in range(3)] for _ in range(n)]
    merges = list(agglomerate(words, lambda *a: calls.append(a) or cost(*a)))
    assert len(merges) == n - 1 and len(calls) < 3 * n**2
    nodes, total = dict(enumerate(words)), sum(map(sum, words))
    for new, (a, b, d) in enumerate(merges, start=n):
        pairs = combinations(nodes, 2)
        assert (d, b, a) == min((cost(nodes[u], nodes[v], total), v, u) for u, v in pairs)
        nodes[new] = [x + y for x, y in zip(nodes.pop(a), nodes.pop(b))]


@pytest.mark.parametrize("answer", [math.nan, None, "1"])
def test_a_cost_that_is_no_number_is_refused(answer):
    with pytest.raises(ValueError, match="cost must return a number, but gave"):
        list(agglomerate([[1], [2]], lambda a, b, total: answer))


def test_the_floor_spares_most_costs(monkeypatch):
    rng, calls = Random(0), []
    words = [[rng.randint(0, 50) for _ in range(4)] for _ in range(150)]
    monkeypatch.setattr(hierarchy, "merge_cost", lambda *a: calls.append(a) or merge_cost(*a))
    assert len(list(agglomerate(words))) == 149 and len(calls) < 150**2 / 5


@given(tables)
def test_each_cut_is_a_partition_that_splits_one_group_of_the_last(words):
    merges, coarser = list(agglomerate(words)), []
    for m in range(1, len(words) + 1):
        groups = cut(merges, m)
        assert len(groups) == m and groups == sorted(map(sorted, groups))
        assert sorted(w for group in groups for w in group) == list(range(len(words)))
        assert sum(group not in groups for group in coarser) == (m > 1)
        coarser = groups


def test_a_cut_outside_the_tree_is_refused():
    with pytest.raises(ValueError, match="between 1 and the number of words, 2"):
        Abstraction(1).fit([[1, 2]], ["a"]).groups(3)
