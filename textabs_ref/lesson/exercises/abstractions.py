"""Exercises on the hierarchy of Caragea et al."""

from collections.abc import Callable, Sequence
from math import log, log2
from typing import Any

from ...literal import caragea
from ...literal.vectors import Vector, argmax, entropy, shares
from ..marking import Exercise, scaled


def jensen_shannon(p: Vector, q: Vector, weights: Vector) -> float:
    return caragea.js_divergence(p, q, weights)


def _mixture(p: Vector, q: Vector, weights: Vector) -> list[float]:
    return [weights[0] * a + weights[1] * b for a, b in zip(p, q)]


def _mixed_evenly(p: Vector, q: Vector, weights: Vector) -> float:
    return entropy(_mixture(p, q, [0.5, 0.5])) - weights[0] * entropy(p) - weights[1] * entropy(q)


JENSEN_SHANNON = Exercise(
    "jensen_shannon",
    "Return the weighted Jensen-Shannon divergence of two distributions, in nats. `weights` holds "
    r"$π_1$ and $π_2$. Take $0 \ln 0$ as 0.",
    """\
import math


def jensen_shannon(p, q, weights):
    # p and q are lists of probabilities, of any one length. Return a number.
    raise NotImplementedError
""",
    jensen_shannon,
    [
        ([0.5, 0.5], [0.25, 0.75], [0.5, 0.5]),
        ([0.5, 0.5], [0.25, 0.75], [0.75, 0.25]),
        ([0.2, 0.3, 0.5], [0.6, 0.3, 0.1], [0.4, 0.6]),
        ([1, 0], [0, 1], [0.5, 0.5]),
        ([1, 0, 0], [0.5, 0.5, 0], [1, 0]),
    ],
    {
        "your logarithm is to base 2. Nats need math.log.": scaled(jensen_shannon, 1 / log(2)),
        "the sign. The entropy is minus the sum of p ln p, and the mixture's entropy comes "
        "first.": scaled(jensen_shannon, -1),
        "you weigh p and q equally. Use `weights`, in the mixture and on the two "
        "entropies.": lambda p, q, _: jensen_shannon(p, q, [0.5, 0.5]),
        "the mixture is (p + q) / 2 in your code. It takes the weights too.": _mixed_evenly,
        "the weights are swapped. The first belongs to p.": lambda p, q, weights: jensen_shannon(
            q, p, weights
        ),
        "you take the logarithm of 0. Skip any term whose probability is 0.": ValueError,
        "you divide by a probability of 0. Skip any term whose weight is 0.": ZeroDivisionError,
    },
    "Write the entropy H first. Then you need it three times: for the mixture, for p and for q.",
    operation="js",
    adapter=lambda f, p, q, weights: {"divergence": f(p, q, weights)},
)


def choose_cut(fits: Vector, K: int, N: int, criterion: str) -> tuple[list[float], int]:
    f = caragea.aic if criterion == "aic" else caragea.bic
    return _walk([f(fit, caragea.parameter_count(m, K), N) for m, fit in enumerate(fits, 1)])


def _walk(scores: list[float]) -> tuple[list[float], int]:
    steps = caragea.search_cuts(len(scores), lambda m: caragea.CutScore(m, 0, scores[m - 1]))
    return scores, caragea.chosen_cut(list(steps))


def _choosing(m: Callable[[list[float], int], int]) -> Callable[..., Any]:
    """The right scores, but an m that is made from them and from the right m."""
    return lambda *case: (choose_cut(*case)[0], m(*choose_cut(*case)))


def _charging(
    M: Callable[[int, int], int] = caragea.parameter_count,
    price: Callable[[int], float] = lambda N: log(N) / 2,
) -> Callable[..., Any]:
    return lambda fits, K, N, criterion: _walk(
        [fit - M(m, K) * (1 if criterion == "aic" else price(N)) for m, fit in enumerate(fits, 1)]
    )


CHOOSE_CUT = Exercise(
    "choose_cut",
    "Score every cut, and run Algorithm 1. `fits` holds the log-likelihoods of the cuts "
    r"$m = 1, 2, \dots$, for $K$ classes and $N$ documents. Return the list of all the scores, and "
    "the $m$ that is chosen. An equal score is no drop, and if none comes the last cut is chosen.",
    """\
import math


def choose_cut(fits, K, N, criterion):
    # criterion is "aic" or "bic". Return (scores, m).
    raise NotImplementedError
""",
    choose_cut,
    [
        ([-50, -30, -29], 3, 100, "aic"),
        ([-50, -30, -29, -10, -9], 3, 100, "aic"),
        ([-50, -30, -27, -26], 3, 100, "bic"),
        ([-20, -10, -9, -8.5], 2, 10, "aic"),
        ([-90, -60, -30], 4, 20, "bic"),
        ([-5], 2, 10, "aic"),
    ],
    {
        "m is one too large. Algorithm 1 returns the cut before the drop.": _choosing(
            lambda _, m: m + 1
        ),
        "you return a position in the list, from 0. The first cut is m = 1.": _choosing(
            lambda _, m: m - 1
        ),
        "you take the highest score of all. Algorithm 1 stops at the first drop, and never sees "
        "what lies beyond.": _choosing(lambda scores, _: argmax(scores) + 1),
        "you stop at an equal score. Only a lower one is a drop.": _choosing(
            lambda s, m: next((i for i in range(1, m) if s[i] <= s[i - 1]), m)
        ),
        "M has no intercepts, or m counts from 0. M = (K - 1)(m + 1), from m = 1.": _charging(
            lambda m, K: (K - 1) * m
        ),
        "M counts all K classes. The last needs no parameters: M = (K - 1)(m + 1).": _charging(
            lambda m, K: K * (m + 1)
        ),
        "BIC's ½ is missing.": _charging(price=log),
        "BIC's logarithm is the natural one.": _charging(price=lambda N: log2(N) / 2),
        "you run off the end of the list when no drop comes.": IndexError,
    },
    "Make all the scores first. Then walk along them for as long as the next is not lower.",
    parts=("list of scores", "m"),
)


def nodes_on_cut(merges: Sequence[Sequence[int]], m: int) -> list[int]:
    under = [[word] for word in range(len(merges) + 1)]
    for a, b in merges:
        under.append(sorted(under[a] + under[b]))
    groups = caragea.cut([caragea.Merge(a, b, 0) for a, b in merges], m)
    nodes = {word: under.index(group) for group in groups for word in group}
    return [nodes[word] for word in sorted(nodes)]


def _parents_only(merges: list[list[int]], m: int) -> list[int]:
    n = len(merges) + 1
    parent = {node: n + i for i, pair in enumerate(merges[: n - m]) for node in pair}
    return [parent.get(word, word) for word in range(n)]


def _one_word_short(merges: list[list[int]], m: int) -> list[int]:
    nodes = list(range(n := len(merges)))
    for new, pair in enumerate(merges[: n - m], start=n):
        nodes = [new if node in pair else node for node in nodes]
    return nodes


NODES_ON_CUT = Exercise(
    "nodes_on_cut",
    "Cut a hierarchy. Its $n$ words, one more than there are merges, are nodes 0 to $n - 1$, and "
    "`merges[i]` names the two nodes that make node $n + i$. For each word, return the number of "
    "the node that holds it on the $m$-cut.",
    """\
def nodes_on_cut(merges, m):
    # merges is a list of pairs. Return a list, with a node's number for each word.
    raise NotImplementedError
""",
    nodes_on_cut,
    [
        ([[0, 1], [2, 3], [4, 5], [6, 7]], 3),
        ([[0, 1], [2, 5], [3, 4], [6, 7]], 2),
        ([[1, 3], [0, 4], [2, 5]], 1),
        ([[1, 3], [0, 4], [2, 5]], 4),
        ([], 1),
    ],
    {
        "you make one merge too many. From n nodes, n - m merges leave m.": lambda merges, m: (
            nodes_on_cut(merges, m - 1)
        ),
        "you make one merge too few. From n nodes, n - m merges leave m.": lambda merges, m: (
            nodes_on_cut(merges, m + 1)
        ),
        "you make m merges. The m-cut has m nodes, which takes n - m merges.": lambda merges, m: (
            nodes_on_cut(merges, len(merges) + 1 - m)
        ),
        "you number the new nodes from 0. Merge i makes node n + i.": lambda merges, m: [
            node % (len(merges) + 1) for node in nodes_on_cut(merges, m)
        ],
        "there is one more word than there are merges: n = len(merges) + 1.": _one_word_short,
        "you list the cut's nodes. Give one for each word, so that a node may come several "
        "times.": lambda merges, m: sorted(set(nodes_on_cut(merges, m))),
        "a word stops at its first merge. When its node is merged again, the word must move "
        "too.": _parents_only,
    },
    "Start with each word in its own node, and replay the first n - m merges. Merge i moves "
    "the words of both its nodes into node n + i.",
    operation="cut",
    adapter=lambda f, merges, costs, m: {"clusters": f(merges, m)},
)


def fast_merge_cost(a: Sequence[int], b: Sequence[int], total: int, table: Vector) -> float:
    """Eq. 4, in the unit of the table's logarithm."""
    return caragea.merge_cost(a, b, total) * table[2] / (2 * log(2))


def _table(size: int, logarithm: Callable[[float], float] = log) -> list[float]:
    return [n * logarithm(n or 1) for n in range(size + 1)]


def _with_s(S: Callable[[list[int], Vector], float]) -> Callable[..., float]:
    return lambda a, b, total, table: (
        (S([x + y for x, y in zip(a, b)], table) - S(a, table) - S(b, table)) / total
    )


FAST_MERGE_COST = Exercise(
    "fast_merge_cost",
    r"""Write Eq. 4 with no probabilities, and no call to `log`. For class counts $n$ with sum $s$,

$$
S(n) = s \log s - \sum_c n_c \log n_c
$$

is $s$ times the entropy of their context. Put that into the formula for JS, and write $d(a, b)$
with $S(a)$, $S(b)$, $S(a + b)$ and the `total` of all tokens; $a + b$ is added class by class.
Counts are whole, so look $n \log n$ up in `table[n]`. The table's base may be any, and sets the
unit of your answer.""",
    """\
def fast_merge_cost(a, b, total, table):
    # a and b are lists of class counts, and table[n] is n log n. Return a number.
    raise NotImplementedError
""",
    fast_merge_cost,
    [
        ([2, 0], [0, 2], 8, _table(4)),
        ([2, 1], [1, 3], 10, _table(7)),
        ([1, 1], [3, 3], 8, _table(8)),
        ([2, 0], [0, 2], 4, _table(4, log2)),
        ([1, 0, 2], [0, 4, 1], 20, _table(8, log2)),
        ([0, 0], [1, 2], 3, _table(3)),
    ],
    {
        "you compute logarithms of your own. This table is to base 2: take every n log n from "
        "it.": lambda a, b, total, _: caragea.merge_cost(a, b, total),
        "the division by `total` is missing.": lambda a, b, _, table: fast_merge_cost(
            a, b, 1, table
        ),
        "you divide by the pair's own tokens, which gives JS. Eq. 4 divides by all the "
        "tokens.": lambda a, b, _, table: fast_merge_cost(a, b, sum(a + b), table),
        "the sign. S of the merged counts is the largest, and comes first.": scaled(
            fast_merge_cost, -1
        ),
        "S lacks its first term, s log s, which is table[sum(counts)].": _with_s(
            lambda counts, table: -sum(table[n] for n in counts)
        ),
        "table[n] is n log n already. Do not multiply it by n again.": _with_s(
            lambda counts, table: table[sum(counts)] - sum(n * table[n] for n in counts)
        ),
        "a + b joins two lists end to end. Add them class by class.": lambda a, b, total, table: (
            sum(a + b) / total * entropy(shares([sum(a), sum(b)]))
        ),
    },
    "Multiply JS through by the pair's tokens: each weighted entropy becomes an S.",
)
