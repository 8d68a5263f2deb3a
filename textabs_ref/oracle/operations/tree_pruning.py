"""Every tree that C4.5's pruning can leave, as ties and rounding go one way or the other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...classifiers.c45_splits import TIE
from ...classifiers.c45_tree import SLACK, Question, Subtree, leaf_estimate
from ...numerics.matrix import Matrix
from ..operation import demand
from ..tolerance import Tolerance

Tree = tuple[Question, "Tree", "Tree"] | None  # None is a leaf

MAX_DEPTH = 500
MAX_TREES = 10_000


class Training(NamedTuple):
    X: Matrix
    y: list[int]

    def counts(self, cases: Sequence[int]) -> Counter[int]:
        return Counter(self.y[i] for i in cases)

    def sides(self, question: Question, cases: Sequence[int]) -> tuple[list[int], list[int]]:
        sides: tuple[list[int], list[int]] = ([], [])
        for i in cases:
            sides[question.side(self.X.rows[i])].append(i)
        return sides


def frozen(node: Subtree, depth: int = 0) -> Tree:
    demand(depth <= MAX_DEPTH, f"pruning is judged on trees up to {MAX_DEPTH} levels deep")
    if node.question is None:
        return None
    return node.question, frozen(node.branches[0], depth + 1), frozen(node.branches[1], depth + 1)


def preorder(
    tree: Tree, cases: Sequence[int], training: Training
) -> Iterator[tuple[Question | None, Counter[int]]]:
    """Each node's question, and the classes of the cases that reach it."""
    stack = [(tree, cases)]
    while stack:
        tree, cases = stack.pop()
        yield tree and tree[0], training.counts(cases)
        if tree:
            left, right = training.sides(tree[0], cases)
            stack += [(tree[2], right), (tree[1], left)]


def prunings(
    tree: Tree, cases: Sequence[int], training: Training, tolerance: Tolerance, raising: bool
) -> dict[Tree, float]:
    """The possible results, with their estimated errors."""
    as_leaf = leaf_estimate(training.counts(cases))
    if tree is None:
        return {None: as_leaf}
    question, left, right = tree
    doubt = tolerance.rounding(1, len(cases)) + 2 * TIE
    sides = training.sides(question, cases)
    lefts = prunings(left, sides[0], training, tolerance, raising)
    rights = prunings(right, sides[1], training, tolerance, raising)
    demand(len(lefts) * len(rights) <= MAX_TREES, f"ties allow over {MAX_TREES:,} pruned trees")
    results: dict[Tree, float] = {}
    for left, right in product(lefts, rights):
        as_tree = lefts[left] + rights[right]
        for branch, side in zip((left, right), sides):
            if 2 * len(side) < len(cases):
                continue
            nodes = preorder(branch if raising else None, cases, training)
            as_branch = sum(leaf_estimate(counts) for asked, counts in nodes if asked is None)
            for_leaf = min(as_tree, as_branch) + SLACK - as_leaf
            for_branch = as_tree + SLACK - as_branch
            if for_leaf >= -doubt:
                results[None] = as_leaf
            if for_leaf < doubt and for_branch >= -doubt and raising:
                results |= prunings(branch, cases, training, tolerance, raising)
            if for_leaf < doubt and for_branch < doubt:
                results[question, left, right] = as_tree
    return results
