"""The abstraction hierarchy of Caragea et al., Eqs. 2-4: merge words that predict classes alike.

The literal twin is `literal.caragea.agglomerate`, which looks at every pair for every merge. Here
few pairs are ever costed, and Eq. 4 is summed so that close contexts keep their digits.

Nodes are numbered as in SciPy's `linkage`: the n words are 0 to n - 1, and merge number i makes
node n + i. Ties are common. Of the pairs that cost the same, the one whose later node is earliest
goes first, and then the one whose earlier node is. Costs need not rise from merge to merge.
"""

import heapq
import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from numbers import Real

from ..literal.caragea import ClassCounts, Cost, Merge
from ..numerics.digits import Sieve
from ..numerics.information import jensen_shannon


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
#    node can offer its earlier partners in order of cost, and a heap holds its latest offer.
#    An offer whose partner has gone is still a lower bound, and is renewed when it reaches the top.
# 2. Most partners need no logarithm to be ruled out. KL(p ‖ q) ≥ ‖√p - √q‖², and for any point z,
#    π₁ ‖x - z‖² + π₂ ‖y - z‖² ≥ π₁ π₂ ‖x - y‖². Together they give a floor under Eq. 4:
#
#        d(a, b) ≥ ‖√p(C|a) - √p(C|b)‖² / (1 / p(a) + 1 / p(b))
#
#    A node lists only its lowest floors, and a cost is worked out when its floor reaches the top.
# 3. Most need no distance either. The roots √p(C|a) have length 1, so a floor is at most t just if
#
#        √p(C|a) · √p(C|b) + t / 2p(a)  ≥  1 - t / 2p(b)
#
#    The left side is one dot product for each a, and a `Sieve` tries them all at once.
# 4. Nodes with one context merge for nothing, so they go first, and a dictionary finds them.
#
# The costs themselves come from `merge_cost`, with an error of a few ε √d. The literal form's is a
# few ε, and the two can differ only between merges whose costs are that close.

SHORTLIST = 40  # about how many partners a node lists at first; later lists are longer
SAMPLED = 32  # one partner in this many is looked at first, to see how low a floor is low

Offer = tuple[float, int, int, bool]  # (d, b, a, whether d is their cost and not just a floor)


class Forest:
    """The nodes that are not yet merged, in order, and what it costs to merge them."""

    def __init__(self, words: Sequence[ClassCounts], cost: Cost | None = None) -> None:
        self.total, self.own_cost, self.made = sum(map(sum, words)), cost, 0
        self.counts: dict[int, ClassCounts] = {}
        self.nodes: list[int] = []
        self.roots: list[tuple[float, ...]] = []  # √p(C|a) for each of the nodes
        self.rarities: list[float] = []  # 1 / p(a)
        # The sieve has (1 / p(a), √p(C|a)), the first as a share of its largest, total / fewest.
        self.sieve = Sieve(max(map(len, words), default=0) + 1)
        self.fewest = min(filter(None, map(sum, words)), default=1)  # tokens
        for counts in words:
            self.add(counts)

    def add(self, counts: ClassCounts) -> None:
        self.counts[self.made] = counts
        self.nodes.append(self.made)
        self.roots.append(tuple(map(math.sqrt, class_context(counts))))
        self.rarities.append(self.total / sum(counts) if any(counts) else math.inf)
        self.sieve.append([self.fewest / (sum(counts) or self.fewest), *self.roots[-1]])
        self.made += 1

    def merge(self, a: int, b: int) -> None:
        self.add(merged(self.counts.pop(a), self.counts.pop(b)))
        for node in (a, b):
            place = bisect_left(self.nodes, node)
            del self.nodes[place], self.roots[place], self.rarities[place]
            self.sieve.remove(place)

    def cost(self, a: int, b: int) -> float:
        cost = (self.own_cost or merge_cost)(self.counts[a], self.counts[b], self.total)
        if not (isinstance(cost, Real) and cost == cost):
            raise ValueError(f"cost must return a number, but gave {cost!r:.40} for nodes {a}, {b}")
        return cost

    def floors(self, b: int, bar: float = math.inf, step: int = 1) -> list[tuple[float, int]]:
        """(floor, a) in ascending order, for every step-th earlier node, if not above the bar.

        A user's cost is its own floor.
        """
        place = bisect_left(self.nodes, b)
        nodes, roots, rarities = self.nodes, self.roots, self.rarities
        places: Iterable[int] = range(0, place, step)
        if self.own_cost:
            return sorted((d, nodes[i]) for i in places if (d := self.cost(nodes[i], b)) <= bar)
        root, own = roots[place], rarities[place]
        if bar < math.inf:
            query = [bar * self.total / self.fewest / 2, *root]
            places = compress(places, self.sieve.may_reach(query, 1 - bar * own / 2, place)[::step])
        return sorted(
            (floor, nodes[i])
            for i in places
            if (floor := math.dist(root, roots[i]) ** 2 / (own + rarities[i])) <= bar
        )


def free_merges(forest: Forest) -> Iterator[Merge]:
    """The merges that cost nothing: of equal contexts, or of a word that never occurs."""
    passed: dict[tuple[float, ...], int] = {}  # the earlier nodes that are left, by context
    b = 0
    while b < forest.made:
        context, first = tuple(class_context(forest.counts[b])), next(iter(passed), None)
        if first is not None and not (any(context) and any(first)):
            context = first
        if (a := passed.pop(context, None)) is None:
            passed[context] = b
        else:
            forest.merge(a, b)
            yield Merge(a, b, 0.0)
        b += 1


def by_floor(forest: Forest, b: int) -> Iterator[tuple[float, int]]:
    """(floor, a) for b's earlier nodes, in ascending order, from as few scans as it takes."""
    length, last = SHORTLIST, (-math.inf, -1)
    while True:
        rank = length // SAMPLED
        [(bar, _)] = forest.floors(b, step=SAMPLED)[rank : rank + 1] or [(math.inf, -1)]
        listed = forest.floors(b, bar)[: 2 * length]
        yield from (entry for entry in listed if entry > last)
        if bar == math.inf and len(listed) < 2 * length:
            return
        length, last = 4 * length, max([last, *listed])


def offers(forest: Forest, b: int) -> Iterator[Offer]:
    """Node b's costs in ascending order, each after all the floors that are below it."""
    costed: list[Offer] = []
    for floor, a in by_floor(forest, b):
        while costed and costed[0] < (floor, b, a):
            yield heapq.heappop(costed)
        yield floor, b, a, False
        if a in forest.counts:
            heapq.heappush(costed, (forest.cost(a, b), b, a, True))
    yield from sorted(costed)


def agglomerate(words: Sequence[ClassCounts], cost: Cost | None = None) -> Iterator[Merge]:
    """The literal form's merges, in about O(n²) time. `cost(a, b, total)` replaces Eq. 4.

    Merging the rarest nodes first, as Huffman's code does:

    >>> list(agglomerate([[5], [1], [2]], cost=lambda a, b, total: sum(a) + sum(b)))
    [Merge(left=1, right=2, cost=3), Merge(left=0, right=3, cost=8)]
    """
    forest = Forest(words, cost)
    if cost is None:
        yield from free_merges(forest)
    streams = {b: offers(forest, b) for b in forest.counts}
    heap: list[Offer] = []

    def renew(b: int) -> None:
        if offer := next((offer for offer in streams[b] if offer[2] in streams), None):
            heapq.heappush(heap, offer)

    for b in streams:
        renew(b)
    while len(streams) > 1:
        d, b, a, is_cost = heapq.heappop(heap)
        if is_cost and a in streams and b in streams:
            del streams[a], streams[b]
            new = forest.made
            forest.merge(a, b)
            streams[new] = offers(forest, new)
            renew(new)
            yield Merge(a, b, d)
        elif b in streams:
            renew(b)
