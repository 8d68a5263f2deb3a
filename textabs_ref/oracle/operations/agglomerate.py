"""agglomerate: the abstraction hierarchy of Caragea et al."""

import heapq
import math
from array import array
from functools import partial

from ...literal.caragea import Cost, agglomerate, class_context, js_divergence, merge_cost
from ...literal.vectors import Table, Vector, add_scaled
from ..draws import BLOCK_SIZES, Cases, Draws, Values, scaled
from ..fields import Field, demand
from ..tolerance import Tolerance, distinct, exact

MERGES = Field("count", ("merges", "2"), "the two nodes of each merge, first merge first")
NUMBERING = "words are nodes 0 to n - 1, merge i makes node n + i, and a node merges once"

SUMMARY = "the abstraction hierarchy (Caragea et al., Eqs. 2-4)"
CONTRACT = """
Merge the pair of nodes with the least (p(a) + p(b)) · JS_π(p(C|a), p(C|b)) until one is left.
p(a) is a's share of all tokens, π is in proportion p(a) : p(b), and merging adds the counts. A
word that never occurs merges for nothing. As in SciPy's linkage, the n words are nodes 0 to
n - 1, and merge i makes node n + i.

Accepted when each merge, replayed on your own earlier ones, is within rounding of the
cheapest. Ties may go any way, and a pair may be in either order.
"""
INPUTS = {"counts": Field("number", ("words", "classes"), "each word's tokens in each class")}
OUTPUTS = {"merges": MERGES, "costs": Field("number", ("merges",), "in nats", optional=True)}
SIZES = "1,100 words or 70,000 classes"

MAX_WORDS = 5_000  # a replay works out Eq. 4 about n² times
MAX_LITERAL = 1_000  # words; the literal code compares about n³ / 6 pairs

# The first two are each other's nearest, until the others have merged. So chains of nearest
# neighbours, which suit Ward's cost, do not suit Eq. 4.
PARTED = [[3, 0, 0, 5], [6, 0, 5, 0], [0, 6, 4, 8], [1, 5, 0, 0]]


def cases(draws: Draws) -> Cases:
    yield "eight words", {"counts": draws.table(8, 3, 1, 30)}
    yield "one word", {"counts": [[2, 1]]}
    yield "two words", {"counts": [[3, 0], [0, 3]]}
    yield "one class", {"counts": draws.table(4, 1, 1, 5)}
    yield "words with one context", {"counts": [[1, 2], [5, 1], [2, 4], [3, 6], [10, 2], [0, 1]]}
    yield "words that never occur", {"counts": [[0, 0], [4, 1], [0, 0], [1, 4], [2, 2]]}
    yield "an empty class", {"counts": [[a, 0, b] for a, b in draws.table(6, 2, 1, 9)]}
    yield "costs that fall", {"counts": [[6, 4, 2], [0, 3, 1], [2, 0, 7], [5, 9, 0]]}
    yield "many ties", {"counts": draws.table(20, 2, 0, 2)}
    skewed = [[n << draws.integer(0, 9) for n in row] for row in draws.counts(20, 4)]
    yield "rare words and common ones", {"counts": skewed}
    yield "near ties", {"counts": draws.table(12, 2, 4000, 4040)}
    yield from draws.sized("classes", lambda size: {"counts": draws.counts(6, size)}, (33, 65, 257))
    for size in (*BLOCK_SIZES[:6], 257):
        yield f"{size} words", {"counts": draws.counts(size, 2 if size > 99 else 4, most=30)}
    yield "mutually nearest words that never merge", {"counts": PARTED}
    yield "the same words, backwards", {"counts": PARTED[::-1]}


def large(draws: Draws) -> Cases:
    def case(words: int, classes: int) -> Values:
        return {"counts": draws.tallies(range(words), classes)}

    yield from draws.stretched(case, words=(5, 300), classes=6)
    yield "sums past 2^32", {"counts": draws.table(9, 299, 2**23, 2**24)}
    yield "close contexts of common words", {"counts": draws.table(40, 3, 2**20, 2**20 + 2**9)}
    yield "90 classes", case(70, 90)
    yield "299 words, most of them tied", {"counts": draws.counts(299, 3, most=3)}
    common = scaled(PARTED, 2**20)
    yield "523 words", {"counts": [*draws.table(519, 4, 0, 99), *common[::-1]]}
    yield "1,095 words", {"counts": [*common, *draws.table(1_091, 4, 0, 99)]}


def admit(counts: Table) -> None:
    demand(min(map(min, counts)) >= 0, "counts must not be negative")
    if len(counts) > MAX_WORDS:
        raise ValueError(f"counts has {len(counts):,} words; the limit is {MAX_WORDS:,}")


class Replay:
    """The nodes that are left, and the cheapest pair among them.

    Each node ranks the earlier nodes once, by Eq. 4 itself. A heap holds each node's best.
    """

    def __init__(self, words: Table, cost: Cost) -> None:
        self.total, self._cost = sum(map(sum, words)), cost
        self.nodes: dict[int, Vector] = {}
        self._partners: list[array[int]] = []  # the cheapest last
        self._heap: list[tuple[float, int, int]] = []
        for counts in words:
            self._add(counts)

    def cost(self, a: int, b: int) -> float:
        return self._cost(self.nodes[a], self.nodes[b], self.total)

    def share(self, a: int, b: int) -> float:
        """p(a) + p(b)"""
        return (sum(self.nodes[a]) + sum(self.nodes[b])) / (self.total or 1)

    def cheapest(self) -> tuple[float, int, int]:
        while not all(node in self.nodes for node in self._heap[0][1:]):
            self._offer(heapq.heappop(self._heap)[2])
        return self._heap[0]

    def merge(self, a: int, b: int) -> None:
        self._add(add_scaled(self.nodes.pop(a), 1, self.nodes.pop(b)))

    def _add(self, counts: Vector) -> None:
        new, earlier = len(self._partners), list(self.nodes)
        self.nodes[new] = counts
        self._partners.append(array("i", sorted(earlier, key=lambda a: -self.cost(a, new))))
        self._offer(new)

    def _offer(self, b: int) -> None:
        partners = self._partners[b]
        while partners and b in self.nodes:
            if (a := partners.pop()) in self.nodes:
                heapq.heappush(self._heap, (self.cost(a, b), a, b))
                return


def judge(tolerance: Tolerance, answer: Values, counts: Table, cost: Cost = merge_cost) -> None:
    rule = "Caragea et al., Eq. 4: merge the pair with the least (p(a) + p(b)) · JS_π"
    merges = answer["merges"]
    exact(len(merges), len(counts) - 1, "n words take n - 1 merges", "the number of merges")
    replay = Replay(counts, cost)
    # A cost may be a difference of count entropies, each of size (p(a) + p(b)) ln(tokens).
    noise = tolerance.rounding(len(counts[0]), 1 + abs(math.log(replay.total or 1)))
    for i, (a, b) in enumerate(merges):
        distinct((a, b), replay.nodes, NUMBERING, f"merges[{i}]")
        paid, (least, c, d) = replay.cost(a, b), replay.cheapest()
        own, rival = noise * replay.share(a, b), noise * replay.share(c, d)
        found = f"merging {a} and {b} costs {paid:.10g}, but {c} and {d} cost {least:.10g}"
        tolerance.require(paid - least, own + rival, rule, f"merges[{i}]", found)
        if "costs" in answer:  # which may be a fall in the whole table's I(A; C)
            tolerance.close(answer["costs"][i], paid, noise, rule, f"costs[{i}]")
        replay.merge(a, b)


def reference(counts: Table) -> Values:
    demand(len(counts) <= MAX_LITERAL, f"the literal code takes {MAX_LITERAL:,} words at most")
    merges = list(agglomerate(counts))
    return {"merges": [[a, b] for a, b, _ in merges], "costs": [merge.cost for merge in merges]}


def _even_js(a: Vector, b: Vector, total: float) -> float:
    return js_divergence(class_context(a), class_context(b), (0.5, 0.5))


def _even_cost(a: Vector, b: Vector, total: float) -> float:
    return (sum(a) + sum(b)) / (total or 1) * _even_js(a, b, total)


_OTHER_COSTS: dict[str, Cost] = {
    "costs with base-2 logarithms": lambda a, b, total: merge_cost(a, b, total) / math.log(2),
    "costs not divided by the number of tokens": lambda a, b, total: merge_cost(a, b, 1),
    "JS without the factor p(a) + p(b)": lambda a, b, total: merge_cost(a, b, sum(a) + sum(b)),
    "JS with equal weights": _even_cost,
    "JS with equal weights, and no factor p(a) + p(b)": _even_js,
}
CONVENTIONS = {name: partial(judge, cost=cost) for name, cost in _OTHER_COSTS.items()}
