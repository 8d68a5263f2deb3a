"""The hierarchy against VLFeat's agglomerative information bottleneck, and as a SciPy linkage.

VLFeat reports the information left after each merge, in nats, so a cost is a difference of two
sums over the whole table. It breaks ties in its own way.
"""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, to_tree

import textabs_ref as ta
from tests.peers import vlfeat
from tests.peers.problems import assert_close, counts
from textabs_ref.features.hierarchy import agglomerate
from textabs_ref.literal import caragea
from textabs_ref.literal.caragea import cut

ROUNDING = 1e-14


def information_left(table, merges):
    """I(A; C) before each merge and after the last, given that nothing is left at the root."""
    assert len(merges) == len(table) - 1
    return np.cumsum([0, *(cost for _, _, cost in reversed(merges))])[::-1]


@pytest.mark.parametrize("form", [caragea.agglomerate, agglomerate])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("words", "classes"), [(2, 2), (12, 2), (30, 3), (40, 7)])
def test_same_tree_where_no_costs_tie(words, classes, seed, form):
    rng = np.random.default_rng(seed)
    table = rng.gamma(0.5, size=(words, classes)) * rng.lognormal(size=(words, 1))
    table[:, 2:] *= rng.random((words, classes - 2)) > 0.4
    ours, theirs = list(form(table.tolist())), vlfeat.merges(table)
    assert [merge[:2] for merge in ours] == [merge[:2] for merge in theirs]
    assert_close([m[2] for m in ours], [m[2] for m in theirs], ROUNDING)
    assert_close(information_left(table, ours), vlfeat.aib(table)[1], ROUNDING)


@pytest.mark.parametrize("form", [caragea.agglomerate, agglomerate])
def test_words_with_equal_contexts_merge_first_and_leave_the_same_tree(form):
    rng = np.random.default_rng(0)
    contexts = rng.integers(1, 1000, size=(8, 4))
    table = (contexts[np.arange(30) % 8] * rng.integers(1, 9, size=(30, 1))).tolist()
    ours, theirs = list(form(table)), vlfeat.merges(table)
    assert_close([m[2] for m in ours], [m[2] for m in theirs], ROUNDING)
    assert [cut(ours, m) for m in range(1, 9)] == [cut(theirs, m) for m in range(1, 9)]


def test_citeseer():
    """Real counts tie, and a tie can change the rest of the tree. A nudge removes the ties."""
    X, y = counts("citeseer", 10)
    fitted = ta.Abstraction(50).fit(X, y)
    table = np.array(fitted.class_counts_)
    nudged = table * np.random.default_rng(0).uniform(0.99, 1.01, table.shape) + 0.01
    ours, theirs = list(agglomerate(nudged.tolist())), vlfeat.merges(nudged)
    assert len(ours) > 1500
    assert [merge[:2] for merge in ours] == [merge[:2] for merge in theirs]
    assert_close([m[2] for m in ours], [m[2] for m in theirs], ROUNDING)

    left, their_left = information_left(table, fitted.merges_), np.array(vlfeat.aib(table)[1])
    assert_close(left[0], their_left[0], ROUNDING)
    assert_close(left, their_left, ROUNDING)


def test_merges_are_numbered_as_a_scipy_linkage():
    X, y = counts("sample", 4)
    fitted = ta.Abstraction(6).fit(X, y)
    sizes, linkage = [1] * X.width, []
    for step, (left, right, _) in enumerate(fitted.merges_):
        sizes.append(sizes[left] + sizes[right])
        linkage.append([left, right, step, sizes[-1]])  # costs need not rise, so they are no height
    linkage = np.array(linkage, dtype=float)
    assert is_valid_linkage(linkage, throw=True)
    assert sorted(to_tree(linkage).pre_order()) == list(range(X.width))
    for m in (1, 2, 6, 50, X.width - 1):
        cluster = fcluster(linkage, m, criterion="maxclust")
        theirs = sorted(np.flatnonzero(cluster == c).tolist() for c in set(cluster))
        assert fitted.groups(m) == theirs
