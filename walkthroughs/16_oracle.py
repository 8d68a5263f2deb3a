r"""
# 16. Testing a fast version

You have rewritten a method for speed, and its output differs from the original's. Is it wrong?

Have open: Caragea et al., Eq. 4; and `docs/oracle.md`.
"""

import heapq
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from math import log
from typing import Any

import textabs_ref as ta
from textabs_ref import lesson, oracle
from textabs_ref.lesson import draw, show
from textabs_ref.literal import caragea, vectors

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## A fast version

The literal hierarchy of lesson 4 looks at every pair of nodes for every merge, which is about
n³ / 6 looks for n words.
"""

show.source(caragea.agglomerate)

r"""
But a merge changes no cost, except those of the two nodes that it takes. So keep the pairs in a
*heap*, a list that always has its least item ready. Skip a pair if one of its nodes is gone, and
add pairs only for the new node.

The **oracle** is the part of the package that judges such a function. It calls it with an
operation's inputs, by name, and wants a dict back. `oracle.describe("agglomerate")` gives the whole
contract.
"""


def fast(counts: vectors.Table, cost: caragea.Cost = caragea.merge_cost) -> dict[str, Any]:
    total, nodes = sum(map(sum, counts)), dict(enumerate(counts))
    merges: list[list[int]] = []
    heap = [(cost(nodes[a], nodes[b], total), a, b) for a, b in combinations(nodes, 2)]
    heapq.heapify(heap)
    while len(nodes) > 1:
        _, a, b = heapq.heappop(heap)
        if a in nodes and b in nodes:
            new = len(counts) + len(merges)
            merged = vectors.add_scaled(nodes.pop(a), 1, nodes.pop(b))
            for other in nodes:
                heapq.heappush(heap, (cost(nodes[other], merged, total), other, new))
            nodes[new] = merged
            merges.append([a, b])
    return {"merges": merges}


r"""
## Two right answers can differ

`oracle.reference` gives the literal code's answer. Compare the two, on four words. The words are
nodes 0 to 3, and the merges make nodes 4, 5 and 6.
"""

counts = [[1, 0], [0, 1], [0, 2], [2, 0]]
print("literal:", oracle.reference("agglomerate", {"counts": counts})["merges"])
print("fast:   ", fast(counts)["merges"])

r"""
They differ, so a test with `==` would fail. Yet words 0 and 3 have one context, and words 1 and 2
another. Both merges cost 0, and the paper does not say which goes first. Nor does such a tie stay
small: from then on the nodes have other numbers, and after a tie between pairs that overlap, the
trees themselves can differ.

So the oracle does not ask whether an answer is *ours*. It asks whether it is **valid**.
`oracle.judge` does that for one answer, and `oracle.check` runs a function on cases that were made
to find faults. With `quick=True` it keeps to the small ones.
"""

print("these four words:", oracle.judge("agglomerate", {"counts": counts}, fast(counts)).outcome)
print("the oracle's cases:", oracle.check("agglomerate", fast, quick=True).outcome)

r"""
## How it judges

It *replays* your merges. Before each one it costs every pair by Eq. 4, among the nodes that your
own earlier merges have left, and asks whether yours is a cheapest.

Watch it catch a usual slip: merging by the divergence alone, without Eq. 4's factor $p(a) + p(b)$.
"""


def divergence_alone(a: vectors.Vector, b: vectors.Vector, total: float) -> float:
    return caragea.merge_cost(a, b, sum(a) + sum(b))  # as if a and b were all the tokens


faulty = partial(fast, cost=divergence_alone)
counts = [[4, 0], [8, 4], [6, 12], [2, 8], [0, 2], [0, 8]]
show.table("Six words", ["", *"ABCDEF"], [["class counts", *counts]])


def draw_replay() -> Iterator[tuple[draw.Picture, str]]:
    nodes: dict[int, vectors.Vector] = dict(enumerate(counts))
    names, total = dict(enumerate("ABCDEF")), sum(map(sum, counts))
    for step, (a, b) in enumerate(faulty(counts)["merges"]):
        cost = {
            (i, j): caragea.merge_cost(nodes[i], nodes[j], total) for i, j in combinations(nodes, 2)
        }
        bars = {
            f"{'chosen: ' if (i, j) == (a, b) else ''}{names[i]} + {names[j]}": cost[i, j]
            for i, j in sorted(cost, key=cost.__getitem__)[:4]
        }
        own, least = cost[a, b], min(cost.values())
        verdict = "None is cheaper." if own == least else f"A fault: another costs {least:.3f}."
        yield (
            draw.bars(f"Merge {step + 1}: the cheapest pairs, by Eq. 4", bars, (0, 0.16)),
            f"The faulty version merges {names[a]} and {names[b]}, for {own:z.3f}. {verdict}",
        )
        nodes[len(counts) + step] = vectors.add_scaled(nodes.pop(a), 1, nodes.pop(b))
        names[len(counts) + step] = "".join(sorted(names[a] + names[b]))


show.steps("16_replay", draw_replay(), telling=2)

r"""
Four of its five merges are valid, and a glance at its tree would not show the other. The oracle
stops at the first fault. It then *shrinks* the case, looking for a simpler input that still fails,
and tries the usual mix-ups to see whether one explains your answers. So the step and the costs
below are those of the `shrunk` case, whose words are numbered from 0.
"""

print(oracle.check("agglomerate", faulty, inputs={"counts": counts}))

r"""
## Rounding is not a fault

Two right programs also differ in their last digits, since they add in different orders. So a number
is judged within an **allowance**, which follows from the precision that you claim. Here is the
divergence of lesson 4, with any function in place of its entropy $H$.
"""


def js_with(H: Callable[[vectors.Vector], float]) -> Callable[..., dict[str, float]]:
    def js(p: vectors.Vector, q: vectors.Vector, weights: vectors.Vector) -> dict[str, float]:
        a, b = weights
        return {"divergence": H([a * x + b * y for x, y in zip(p, q)]) - a * H(p) - b * H(q)}

    return js


versions = {
    "as it should be": js_with(vectors.entropy),
    "summed backwards": js_with(lambda p: vectors.entropy(p[::-1])),
    "rounded to single precision": js_with(lambda p: array("f", [vectors.entropy(p)])[0]),
    "in bits": js_with(lambda p: vectors.entropy(p) / log(2)),
    "of the first 32 entries only": js_with(lambda p: vectors.entropy(p[:32])),
}
pencil = {"p": [0.5, 0.5], "q": [0.25, 0.75], "weights": [0.5, 0.5]}


def outcome(js: Callable[..., dict[str, float]], precision: str) -> str:
    return oracle.check("js", js, precision=precision, quick=True, shrink_seconds=0).outcome


show.table(
    "Five entropies",
    ["H", "on a pencil case", "claiming float64", "claiming float32"],
    [
        (name, js(**pencil)["divergence"], outcome(js, "float64"), outcome(js, "float32"))
        for name, js in versions.items()
    ],
    places=10,
)

r"""
Single precision is a fault only if you promised double. The last version forgets all but 32
entries, as a program for a graphics card might. No pencil case can show that, and other faults need
longer inputs still. So use `quick=True` while you work, and leave it out before you trust the
result.
"""

show.question(
    """
    **Try it.** In `fast`, change `if a in nodes and b in nodes` to `if a in nodes`, and check it
    again. Then undo that, and double every cost. Which of the two does the oracle catch?
    """,
    """
    The first stops with a `KeyError` as soon as a pair comes up whose second node is gone, and the
    oracle reports the error with a small input that causes it.

    The second passes. Doubling changes no choice of merge, and merges are all that `fast` returns.
    An oracle can judge only what it is shown. Return the `"costs"` too, and it judges those.
    """,
)

r"""
## On a corpus

`ta.Abstraction` is itself a fast version, which never costs most pairs; `docs/derivations.md` says
how. Put all three on trial, on the class counts of a corpus's commonest words.
"""

corpus = lesson.corpus("sample")
train, _ = lesson.parts(corpus, terms=120)
tree = ta.Abstraction(1).fit(*train)
inputs = {"counts": tree.class_counts_}
literal = oracle.reference("agglomerate", inputs)["merges"]
answers = {
    "ta.Abstraction": {"merges": [[a, b] for a, b, _ in tree.merges_]},
    "fast": fast(tree.class_counts_),
    "faulty": faulty(tree.class_counts_),
}
show.table(
    f"{len(literal)} merges of {train.X.width} words",
    ["version", "merges that are the literal code's", "verdict"],
    [
        (
            name,
            sum(sorted(own) == sorted(its) for own, its in zip(answer["merges"], literal)),
            oracle.judge("agglomerate", inputs, answer).outcome,
        )
        for name, answer in answers.items()
    ],
)

r"""
In a test suite, `oracle.assert_valid("agglomerate", fast)` raises an error with the verdict. A
program in any other language reads cases and writes answers as lines of JSON. The other methods of
this course have operations too:

```sh
python -m textabs_ref oracle list
python -m textabs_ref oracle check agglomerate --cmd ./my_program
```

## Exercise

The heap saved looks. What is left is the time spent on each cost.
"""

show.exercise("fast_merge_cost")
