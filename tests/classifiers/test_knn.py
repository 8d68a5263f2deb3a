import math
import pickle
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textabs_ref import as_matrix
from textabs_ref.classifiers.knn import KNN, best_threshold, vote_shares
from textabs_ref.literal.knn import cosine
from textabs_ref.numerics.nearest import CosineSearch, InvertedIndex, PackedColumns

ROW = st.lists(st.integers(-2, 3), min_size=3, max_size=3)
ROWS = st.lists(ROW, min_size=2, max_size=12)


def nearest_by_sorting(rows, query, k, skip=None):
    """`literal.knn.neighbours`, but with cosines that differ only by rounding tied."""
    cosines = {i: cosine(row, query) for i, row in enumerate(rows) if i != skip}
    kth = sorted(cosines.values(), reverse=True)[:k][-1]
    return {i: c for i, c in cosines.items() if c >= kth - 1e-12 and c > 1e-12}


def test_votes_are_weighted_by_cosine():
    model = KNN(3).fit([[1, 0], [3, 4], [7, 24], [0, 1]], ["a", "b", "b", "a"])
    assert model.vote_shares([[2, 0]]) == [pytest.approx([1 / 1.88, 0.88 / 1.88])]
    assert model.predict([[2, 0]]) == ["a"]


def test_all_ties_at_the_kth_place_vote():
    model = KNN(1).fit([[1, 1, 0], [3, 0, 3], [7, 0, 7]], ["a", "b", "b"])
    assert model.vote_shares([[1, 0, 0]]) == [pytest.approx([1 / 3, 2 / 3])]


def test_a_zero_row_outranks_no_real_neighbour():
    model = KNN(1).fit([[0, 0], [0, 0], [1, 50]], ["a", "a", "b"])
    assert model.predict([[1, 0]]) == ["b"]


def test_a_document_without_neighbours_gets_the_commonest_class_or_no_label():
    X, queries = [[1, 0], [2, 0], [3, 0]], [[0, 0], [0, 1], [-1, 0]]
    assert KNN().fit(X, ["a", "b", "b"]).predict(queries) == ["b"] * 3
    assert KNN().fit(X, [{"a"}, {"b"}, {"b"}]).predict(queries) == [set()] * 3


def test_the_length_of_a_row_does_not_matter():
    model = KNN(1).fit([[1e150, 1e149], [1e-300, 1e-299]], ["a", "b"])
    assert model.predict([[1e-200, 0], [0, 1e150]]) == ["a", "b"]


@given(ROWS, ROW, st.integers(1, 14), st.sampled_from([0, 70]))
def test_the_search_agrees_with_sorting(rows, query, k, padding):
    rows, query = [row + [0] * padding for row in rows], query + [0] * padding
    search = CosineSearch(as_matrix(rows))
    found = search.nearest(as_matrix([query])[0], k)
    assert found == pytest.approx(nearest_by_sorting(rows, query, k))
    assert search.nearest_others(0, k) == pytest.approx(nearest_by_sorting(rows, rows[0], k, 0))


@pytest.mark.parametrize("spread", [1e-3, 0.05, 10])
@pytest.mark.parametrize("width", [2, 60])
def test_rounding_loses_no_neighbour_in_a_crowd(width, spread):
    rng = Random(0)
    rows = [[rng.gauss(1, spread) for _ in range(width)] for _ in range(60)]
    search = CosineSearch(as_matrix(rows))
    for i in range(8):
        assert search.nearest_others(i, 5) == pytest.approx(nearest_by_sorting(rows, rows[i], 5, i))


@pytest.mark.parametrize("index", [InvertedIndex, PackedColumns])
@pytest.mark.parametrize("width", [1, 2, 9, 111, 1000])
def test_estimates_keep_their_bound_at_the_extremes(index, width):
    flat, axis = [width**-0.5] * width, [1.0] + [0.0] * (width - 1)
    rows = [flat, [-x for x in flat], axis, [-x for x in axis]]
    for query in rows:
        scores, zero, one, error = index(as_matrix(rows)).estimates(query)
        truth = [cosine(row, query) for row in rows]
        assert [(score - zero) / one for score in scores] == pytest.approx(truth, abs=error)


@given(ROWS, ROWS, st.integers(1, 4), st.integers(0, 99))
def test_the_order_of_the_rows_does_not_matter(rows, queries, k, seed):
    rng = Random(seed)
    order = rng.sample(range(len(rows)), len(rows))
    single = ["a", "b", *rng.choices("abc", k=len(rows) - 2)]
    for y in single, [{label, rng.choice("abc")} for label in single]:
        one = KNN(k).fit(rows, y)
        other = KNN(k).fit([rows[i] for i in order], [y[i] for i in order])
        assert one.vote_shares(queries) == other.vote_shares(queries)
        assert one.predict(queries) == other.predict(queries)


SHARES = st.lists(st.integers(0, 8).map(lambda n: n / 8), min_size=1, max_size=8)


@given(SHARES, SHARES)
def test_no_threshold_has_a_better_f1(true, false):
    def f1(threshold):
        tp, fp = (sum(share >= threshold for share in shares) for shares in (true, false))
        return 2 * tp / (tp + fp + len(true))

    assert f1(best_threshold(true, false)) == max(f1(n / 8) for n in range(1, 9))


def test_a_document_does_not_vote_on_itself():
    # Each of the three gives the other two half of their vote. Nobody else votes for "once".
    X, y = [[1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 0, 1]], [{"all", "two"}, {"all", "two"}, {"all"}]
    y[0].add("once")
    model = KNN(2).fit(X, y)
    assert dict(zip(model.classes_, model.thresholds_)) == {"all": 0.5, "once": 0.5, "two": 0.25}
    assert pickle.loads(pickle.dumps(model)).predict([[1, 0, 0, 0]]) == [{"all", "two"}]
    assert KNN(2, threshold=0.9).fit(X, y).predict([[1, 0, 0, 0]]) == [{"all"}]


def test_a_share_that_equals_the_threshold_reaches_it():
    model = KNN(2, threshold=1).fit([[1, 0], [0, 1]], [{"a"}, {"a", "b"}])
    assert model.predict([[1, 1]]) == [{"a"}] and model.thresholds_ == [1, 1]


def test_votes_that_differ_only_by_rounding_tie():
    shares = vote_shares({0: 0.1, 1: 0.2, 2: 0.3}, [{"a"}, {"a"}, {"b"}])
    assert shares == {"a": 0.5, "b": 0.5}
    assert vote_shares({0: 1, 1: 2}, [{"a"}, {"b"}])["a"] == 0.333333333333


@pytest.mark.parametrize("padding", [0, 70])
@pytest.mark.parametrize(("gap", "found"), [(5e-13, {0, 1}), (2e-12, {0})])
def test_cosines_within_a_part_in_a_trillion_tie(gap, found, padding):
    rows = [[c, math.sqrt(1 - c * c)] + [0] * padding for c in (0.5, 0.5 - gap)]
    assert set(CosineSearch(as_matrix(rows)).nearest(as_matrix([[1]])[0], 1)) == found


@pytest.mark.parametrize("size", range(1, 9))
def test_every_ranking_of_a_few_documents_is_cut_at_its_first_best_f1(size):
    shares = [(size - i) / size for i in range(size)]
    for marks in filter(any, product([False, True], repeat=size)):
        f1 = [2 * sum(marks[:n]) / (n + sum(marks)) for n in range(size + 1)]
        true, false = (
            [s for s, mark in zip(shares, marks) if mark is side] for side in (True, False)
        )
        assert sum(s >= best_threshold(true, false) for s in shares) == f1.index(max(f1))


@pytest.mark.parametrize("width", [2, 30])
def test_estimates_for_dense_rows_are_close_enough_to_spare_most_cosines(width):
    rng = Random(0)
    rows = [[rng.gauss() for _ in range(width)] for _ in range(20)]
    search = CosineSearch(as_matrix(rows))
    assert search.index.estimates(search.units[0].tolist(width)).error < 0.03
