from collections import Counter

import pytest
from hypothesis import given
from pytest import approx

from tests.strategies import any_counts, labelled, transpose
from textabs_ref import ChiSquare, FitWarning, MutualInformation
from textabs_ref.literal import caragea, zeng


def information(column, y):
    return caragea.mutual_information(caragea.presence_table(column, y))


def pearson(column, y):
    """Σ (O - E)² / E over the cells, which `chi_square` has in closed form."""
    present = [n > 0 for n in column]
    joint, words, classes = Counter(zip(present, y)), Counter(present), Counter(y)
    cells = [(joint[w, c], words[w] * classes[c] / len(y)) for w in words for c in classes]
    return sum((o - e) ** 2 / e for o, e in cells)


@given(labelled(any_counts))
def test_scores_match_the_textbook_sums_over_cells(data):
    X, y = data
    assert MutualInformation(1).fit(X, y).scores_ == approx(
        [information(x, y) for x in transpose(X)]
    )
    best = [max(pearson(x, [c == k for c in y]) for k in y) for x in transpose(X)]
    assert ChiSquare(1).fit(X, y).scores_ == approx(best)
    Y = [[int(c == k) for k in set(y)] for c in y]
    assert [zeng.term_chi_square(x, Y) for x in transpose(X)] == approx(best)


@pytest.mark.parametrize(
    ("kind", "score"), [(MutualInformation, information), (ChiSquare, pearson)]
)
@given(labelled(any_counts))
def test_with_label_sets_a_word_scores_its_best_label(kind, score, data):
    X, y = data[0], [[{"a"}, {"a", "b"}, set(), {"c"}][c] for c in data[1]]
    best = [max(score(x, [k in labels for labels in y]) for k in "abc") for x in transpose(X)]
    assert kind(1).fit(X, y).scores_ == approx(best)


def test_chi_square_by_hand():
    X = [[1, 1, 0], [1, 1, 0], [0, 1, 0], [0, 1, 0]]
    assert ChiSquare(1).fit(X, ["a", "a", "b", "b"]).scores_ == [4, 0, 0]


@pytest.mark.parametrize("kind", [MutualInformation, ChiSquare])
class TestEitherScore:
    def test_one_class_scores_exactly_zero(self, kind):
        assert kind(1).fit([[1, 0, 2], [0, 0, 1], [3, 0, 1]], ["a"] * 3).scores_ == [0, 0, 0]

    def test_no_label_at_all_scores_zero(self, kind):
        assert kind(1).fit([[1], [0]], [set(), set()]).scores_ == [0]

    def test_the_best_columns_keep_their_counts_and_the_earlier_wins_ties(self, kind):
        X = [[1, 1, 0, 5], [1, 0, 0, 5], [1, 0, 2, 0], [1, 0, 2, 0]]
        selector = kind(3).fit(X, ["a", "a", "b", "b"])
        assert selector.transform([[10, 11, 12, 13]]).tolist() == [[12, 13, 11]]

    def test_asking_for_too_many_warns(self, kind):
        with pytest.warns(FitWarning, match="m=3, but only 2"):
            assert kind(3).fit([[1, 1], [1, 0]], ["a", "b"]).selected_ == [1, 0]
