"""cut: features from the hierarchy of Caragea et al."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from ...literal.caragea import Merge, cut
from ...literal.vectors import Vector
from ..draws import Cases, Draws, Values
from ..fields import RAGGED, Field, demand
from ..tolerance import Tolerance, exact, insist
from .agglomerate import MERGES, NUMBERING

SUMMARY = "the m-cut of a hierarchy (Caragea et al.)"
CONTRACT = """
Of the n - 1 merges of n words, do the first n - m. Nodes are numbered as for `agglomerate`.
Costs need not rise, so the cut goes by the order of the merges and never by height.

Accepted when the clusters are that partition, however they are numbered.
"""
INPUTS = {
    "merges": MERGES._replace(axes=(RAGGED, "2")),
    "costs": Field("number", (RAGGED,), "one for each merge"),
    "m": Field("size", (), "how many clusters"),
}
OUTPUTS = {
    "clusters": Field("integer", ("words",), "for each word, a number that names its cluster")
}
SIZES = "70,000 words, levels and clusters"

Pairs = Sequence[Sequence[int]]


def random_tree(draws: Draws, words: int, m: int, order: Callable[..., Any] = sorted) -> Values:
    """`order` arranges the costs."""
    nodes, merges = list(range(words)), []
    for new in range(words, 2 * words - 1):
        merges.append([nodes.pop(draws.integer(0, len(nodes) - 1)) for _ in range(2)])
        nodes.append(new)
    return {"merges": merges, "costs": [x / 512 for x in order(range(1, words))], "m": m}


def chain(words: int, m: int) -> Values:
    merges = [[0, 1]] + [[word, words + word - 2] for word in range(2, words)]
    return {"merges": merges, "costs": [0] * (words - 1), "m": m}


def cases(draws: Draws) -> Cases:
    case = partial(random_tree, draws)
    yield "seven words", case(7, 3)
    yield "the root", case(5, 1)
    yield "the leaves", case(5, 5)
    yield "one word", case(1, 1)
    falling = {"merges": [[0, 1], [2, 3], [4, 5]], "costs": [0.5, 0.25, 1], "m": 3}
    yield "a cost that falls", falling
    yield "equal costs", case(8, 4, lambda costs: [0] * len(costs))
    yield from draws.sized("words", lambda n: case(n, draws.integer(2, n - 1), draws.shuffled))
    yield "a chain of 257 words", chain(257, 2)
    yield "257 clusters", case(260, 257)


def large(draws: Draws) -> Cases:
    case = partial(random_tree, draws, order=draws.shuffled)
    yield from draws.stretched(lambda words: case(words, min(words // 3, 100)), words=12)
    yield from draws.stretched(lambda clusters: case(clusters + 3, clusters), clusters=4)
    yield from draws.stretched(lambda levels: chain(levels + 1, 3), levels=20)
    yield "half of 4,199 merges", case(4_200, 2_100)


def admit(merges: Pairs, costs: Vector, m: int) -> None:
    n = len(merges) + 1
    demand(len(costs) == len(merges), "merges and costs differ in length")
    demand(m <= n, f"m must be at most the number of words, {n}")
    made = all(max(pair) < new for new, pair in enumerate(merges, start=n))
    once = len({node for pair in merges for node in pair}) == 2 * len(merges)
    demand(made and once, f"merges is no tree: {NUMBERING}")


def smaller(merges: Pairs, costs: Vector, m: int) -> Iterator[Values]:
    """Each tree in which a merge of two words has become one word."""
    n = len(merges) + 1
    for i, (a, b) in enumerate(merges):
        if max(a, b) < n:
            kept = [node for node in range(2 * n - 1) if node not in (b, n + i)]
            number = {node: k for k, node in enumerate(kept)}
            number[n + i] = number[a]
            rest = [[number[node] for node in pair] for pair in (*merges[:i], *merges[i + 1 :])]
            yield {"merges": rest, "costs": [*costs[:i], *costs[i + 1 :]], "m": min(m, n - 1)}


def judge(_: Tolerance, answer: Values, merges: Pairs, costs: Vector, m: int) -> None:
    """Words find their node from the top down, since `literal`'s lists take n² steps on a chain."""
    rule = "Caragea et al.'s m-cut: the nodes that remain when the last m - 1 merges are undone"
    clusters, n = answer["clusters"], len(merges) + 1
    exact(len(clusters), n, rule, "the length of clusters")
    top = list(range(2 * n - m))
    for new in reversed(range(n, 2 * n - m)):
        for node in merges[new - n]:
            top[node] = top[new]
    got, right = defaultdict(list), defaultdict(list)
    for word, cluster in enumerate(clusters):
        got[cluster].append(word)
        right[top[word]].append(word)
    for group in right.values():
        exact(got[clusters[group[0]]], group, rule, f"the cluster of word {group[0]}")


def reference(merges: Pairs, costs: Vector, m: int) -> Values:
    groups = cut([Merge(a, b, 0) for a, b in merges], m)
    cluster = {word: number for number, group in enumerate(groups) for word in group}
    return {"clusters": [cluster[word] for word in sorted(cluster)]}


def _cut_by_height(_: Tolerance, answer: Values, merges: Pairs, costs: Vector, m: int) -> None:
    """The clusters are the largest subtrees in which no cost is above some height."""
    clusters, n = answer["clusters"], len(merges) + 1
    insist(len(clusters) == n)
    under, heights = list(clusters), [-math.inf] * n
    for (a, b), cost in zip(merges, costs):
        under.append(under[a] if under[a] == under[b] else None)  # None is several clusters
        heights.append(max(cost, heights[a], heights[b]))
    whole = [height for height, found in zip(heights, under) if found is not None]
    split = [height for height, found in zip(heights, under) if found is None]
    insist(len(set(clusters)) == len(split) + 1 <= m)
    insist(max(whole) < min(split, default=math.inf))


CONVENTIONS = {"a cut by height, as in SciPy's fcluster": _cut_by_height}
