"""The abstraction hierarchy of Caragea et al., Eqs. 2-4: merge words that predict classes alike.

The literal twin is `literal.caragea.agglomerate`, which looks at every pair for every merge. Here
each node remembers its best partner, and Eq. 4 is summed so that close contexts keep their digits.

Nodes are numbered as in SciPy's `linkage`: the n words are 0 to n - 1, and merge number i makes
node n + i. Ties are common. Of the pairs that cost the same, the one whose later node is earliest
goes first, and then the one whose earlier node is. Costs need not rise from merge to merge.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..literal.caragea import Merge
from ..numerics.information import jensen_shannon
from ..numerics.vectors import Vector

ClassCounts = Vector


def class_context(a: ClassCounts) -> list[float]:
    """Eq. 2:   p(C|w) = #[w, c] / Σ_c #[w, c].   All zeros for a word that never occurs.

    >>> class_context([1, 3])
    [0.25, 0.75]
    """
    size = sum(a) or 1
    return [count / size for count in a]


def merged(a: ClassCounts, b: ClassCounts) -> list[float]:
    """Eq. 3 averages the contexts of an abstraction's words, each weighted by its tokens.

    Those weights cancel the denominators of Eq. 2, so it is enough to add the counts.
    """
    return [x + y for x, y in zip(a, b)]


def merge_cost(a: ClassCounts, b: ClassCounts, total: float) -> float:
    """Eq. 4:   d(a, b) = (p(a) + p(b)) · JS_π(p(C|a), p(C|b)),   with π in proportion p(a) : p(b)

    This is how much I(A; C) falls when a and b can no longer be told apart. Words with the same
    context merge for nothing; half of a corpus that tells two classes apart costs ½ ln 2:

    >>> merge_cost([1, 2], [2, 4], total=9), round(merge_cost([2, 0], [0, 2], total=8), 4)
    (0.0, 0.3466)
    """
    tokens_a, tokens_b = sum(a), sum(b)
    if not (tokens_a and tokens_b):
        return 0.0
    tokens = tokens_a + tokens_b
    pi = (tokens_a / tokens, tokens_b / tokens)
    return tokens / total * jensen_shannon(class_context(a), class_context(b), pi)


# From the literal form to the working form.
#
# 1. A merge changes no cost between the other nodes, and no node gains an *earlier* one. So each
#    node's cheapest earlier partner is found once and kept in a heap. If that partner has been
#    merged away, the entry is still a lower bound, and is repaired when it reaches the top.
# 2. Most partners need no logarithm to be ruled out. KL(p ‖ q) ≥ ‖√p - √q‖², and for any point z,
#    π₁ ‖x - z‖² + π₂ ‖y - z‖² ≥ π₁ π₂ ‖x - y‖². Together they give a floor under Eq. 4:
#
#        d(a, b) ≥ ‖√p(C|a) - √p(C|b)‖² / (1 / p(a) + 1 / p(b))
#
# The costs themselves come from `merge_cost`, with an error of a few ε √d. The literal form's is a
# few ε, and the two can differ only between merges whose costs are that close.


class Node(NamedTuple):
    counts: ClassCounts
    root_context: tuple[float, ...]  # √p(C|a)
    rarity: float  # 1 / p(a)


def make_node(counts: ClassCounts, total: float) -> Node:
    rarity = total / sum(counts) if any(counts) else math.inf
    return Node(counts, tuple(map(math.sqrt, class_context(counts))), rarity)


def cheapest_earlier(b: int, nodes: dict[int, Node], total: float) -> tuple[float, int, int]:
    """(cost, b, a) for b's best partner a among the earlier nodes; an infinite cost if none."""
    counts, root_context, rarity = nodes[b]
    earlier = list(nodes)
    del earlier[earlier.index(b) :]
    floors = [
        (gap := math.dist(root_context, other_root)) * gap / (rarity + other_rarity)
        for _, (_, other_root, other_rarity) in zip(earlier, nodes.values())
    ]
    best = (math.inf, b, b)
    for i in sorted(range(len(earlier)), key=floors.__getitem__):
        a = earlier[i]
        if (floors[i], b, a) > best:
            break
        best = min(best, (merge_cost(nodes[a].counts, counts, total), b, a))
    return best


def agglomerate(words: Sequence[ClassCounts]) -> Iterator[Merge]:
    """The literal form's merges, in about O(n²) time and O(n) memory."""
    total = sum(map(sum, words))
    nodes = {i: make_node(counts, total) for i, counts in enumerate(words)}
    heap = sorted(cheapest_earlier(b, nodes, total) for b in nodes)
    new = len(words)
    while len(nodes) > 1:
        cost, b, a = heapq.heappop(heap)
        if a in nodes and b in nodes:
            nodes[new] = make_node(merged(nodes.pop(a).counts, nodes.pop(b).counts), total)
            heapq.heappush(heap, cheapest_earlier(new, nodes, total))
            new += 1
            yield Merge(a, b, cost)
        elif b in nodes:
            heapq.heappush(heap, cheapest_earlier(b, nodes, total))
