"""The usual mistakes in the exercises of lessons 12 to 16."""

import pytest

from tests.lesson.mistakes import assert_told, mistaken


def mistakes(*rows):
    return pytest.mark.parametrize(("right", "wrong", "words"), rows)


COSINE = "dot(row, query) / (norm(row) * norm(query))"


@mistakes(
    (COSINE, "1 / (1 + math.dist(row, query))", "rank by distance"),
    (COSINE, "dot(row, query)", "rank by the dot product"),
    ("norm(row) * norm(query)", "dot(row, row) * dot(query, query)", "squared length"),
    ("-cosines[i]", "cosines[i]", "smallest cosines"),
    ("return nearest", "return sorted(nearest)", "nearest comes first"),
    ("return nearest", "return nearest[::-1]", "nearest comes first"),
    ("+= cosines[i]", "+= 1", "one vote"),
    ("+= cosines[i]", "+= cosines[i] ** 2", "squares of the cosines"),
    ("+= cosines[i]", "= cosines[i]", "add up"),
    ("max(votes, key=votes.get)", "labels[nearest[0]]", "decides alone"),
    ("max(votes, key=votes.get)", "max(votes)", "alphabet"),
    ("for i in nearest", "for i in range(len(X))", "Only the k nearest"),
    ("for i in nearest", "for i in [nearest[n] for n in range(k)]", "fewer than k rows"),
    ("return nearest, ", "return ", "list or tuple of 2"),
)
def test_neighbours_vote(right, wrong, words):
    assert_told("neighbours_vote", mistaken("neighbours_vote", right, wrong), words)


@mistakes(
    ("(stdev(d) /", "(math.sqrt(fmean((x - fmean(d)) ** 2 for x in d)) /", "divide by n - 1"),
    ("(stdev(d) / math.sqrt(len(d)))", "stdev(d)", "√n is missing"),
    ("(stdev(d) / math.sqrt(len(d)))", "stdev(d) / math.sqrt(len(d))", "brackets"),
    ("(stdev(d) /", "(stdev(d) ** 2 /", "variance"),
    ("x - y", "y - x", "b - a"),
    ("x - y", "abs(x - y)", "keep their signs"),
    ("return fmean(d)", "return abs(fmean(d))", "sign is lost"),
    ("(stdev(d) /", "(math.hypot(stdev(a), stdev(b)) /", "paired test"),
    ("if stdev(d) == 0", "if False", "do not vary"),
    (" if d[0] else 0", "", "all 0"),
    ("math.copysign(math.inf, d[0])", "math.inf", "sign is lost"),
    ("math.copysign(math.inf, d[0])", "0", "infinite"),
)
def test_t_statistic(right, wrong, words):
    assert_told("t_statistic", mistaken("t_statistic", right, wrong), words)


@mistakes(
    ("n - m]", "n - m + 1]", "one merge too many"),
    ("n - m]", "n - m - 1]", "one merge too few"),
    ("n - m]", "m]", "make m merges"),
    ("n + i if", "i if", "node n + i"),
    ("n + i if", "pair[0] if", "node n + i"),
    ("len(merges) + 1", "len(merges)", "one more"),
    ("return nodes", "return sorted(set(nodes))", "each word"),
)
def test_nodes_on_cut(right, wrong, words):
    assert_told("nodes_on_cut", mistaken("nodes_on_cut", right, wrong), words)


def test_nodes_on_cut_when_a_word_moves_only_once():
    source = """
def nodes_on_cut(merges, m):
    n = len(merges) + 1
    nodes = list(range(n))
    for i in range(n - m):
        for child in merges[i]:
            if child < n:
                nodes[child] = n + i
    return nodes
"""
    assert_told("nodes_on_cut", source, "stops at its first merge")


@mistakes(
    ("len(labels) * ", "", "factor N"),
    (" ** 2", "", "not squared"),
    ("max(scores)", "sum(scores)", "add up"),
    ("max(scores)", "fmean(scores)", "average"),
    ("    return max(scores)", "        return max(scores)", "only the first class"),
    ("max(scores)", "scores[-1]", "only the last"),
    ("A, B, C, D =", "A, B, D, C =", "changed places"),
    (" if margins else 0", "", "χ² is to be 0"),
)
def test_best_chi_square(right, wrong, words):
    assert_told("best_chi_square", mistaken("best_chi_square", right, wrong), words)


@mistakes(
    (" / total", "", "division by `total`"),
    ("/ total", "/ sum(merged)", "pair's own tokens"),
    ("S(merged) - S(a) - S(b)", "S(a) + S(b) - S(merged)", "the sign"),
    ("[x + y for x, y in zip(a, b)]", "a + b", "end to end"),
    ("table[sum(counts)] - ", "-", "s log s"),
    (
        "table[sum(counts)] - sum(table[n] for n in counts)",
        "sum(n * math.log(sum(counts) / n) for n in counts if n)",
        "logarithms of your own",
    ),
    ("table[n] for", "n * table[n] for", "already"),
)
def test_fast_merge_cost(right, wrong, words):
    assert_told("fast_merge_cost", mistaken("fast_merge_cost", right, wrong), words)
