"""Every tree that C4.5's pruning can leave, as ties and rounding go one way or the other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from ...literal.c45 import SLACK, TIE, estimated_errors
from ...numerics.matrix import Matrix
from ..fields import demand
from ..tolerance import Tolerance

MAX_DEPTH = 500
MAX_TREES = 10_000


class Question(NamedTuple):
    attribute: int
    threshold: float


Tree = tuple[Question, "Tree", "Tree"] | None  # None is a leaf
Node = tuple[Question | None, Counter[int]]  # with its classes. In a list, its branches follow it.


class Rules(NamedTuple):
    """What the conventions vary. The defaults are J48's."""

    midpoints: bool = False
    by_ratio: bool = True
    charged: bool = True
    raising: bool = True


class Training:
    """The data that a tree is judged on, by which rules, and how strictly."""

    def __init__(self, X: Matrix, y: list[int], rules: Rules, tolerance: Tolerance) -> None:
        self.X, self.y, self.rules, self.tolerance = X, y, rules, tolerance
        self.column = cache(lambda attribute: X.T.rows[attribute].tolist(len(y)))

    def counts(self, cases: Sequence[int]) -> Counter[int]:
        return Counter(self.y[i] for i in cases)

    def sides(self, question: Question, cases: Sequence[int]) -> tuple[list[int], list[int]]:
        x, threshold = self.column(question.attribute), question.threshold
        return [i for i in cases if x[i] <= threshold], [i for i in cases if x[i] > threshold]


def training_errors(counts: Counter[int]) -> int:
    return counts.total() - max(counts.values())


def leaf_estimate(counts: Counter[int]) -> float:
    return estimated_errors(counts.total(), training_errors(counts))


def collapsed(nodes: list[Node]) -> Tree:
    """The tree, with a leaf for each subtree that corrects no training error."""
    stack: list[tuple[Tree, int, int]] = []  # subtrees, with their errors and their depths
    for question, counts in reversed(nodes):
        subtree: tuple[Tree, int, int] = None, training_errors(counts), 0
        if question:
            left, left_errors, left_depth = stack.pop()
            right, right_errors, right_depth = stack.pop()
            if (errors := left_errors + right_errors) < training_errors(counts):
                subtree = (question, left, right), errors, 1 + max(left_depth, right_depth)
        stack.append(subtree)
    [(tree, _, depth)] = stack
    demand(depth <= MAX_DEPTH, f"pruning is judged on trees up to {MAX_DEPTH} levels deep")
    return tree


def preorder(tree: Tree, cases: Sequence[int], training: Training) -> Iterator[Node]:
    """Each node's question, and the classes of the cases that reach it."""
    stack = [(tree, cases)]
    while stack:
        tree, cases = stack.pop()
        yield tree and tree[0], training.counts(cases)
        if tree:
            left, right = training.sides(tree[0], cases)
            stack += [(tree[2], right), (tree[1], left)]


def prunings(tree: Tree, cases: Sequence[int], training: Training) -> dict[Tree, float]:
    """The possible results, with their estimated errors."""
    as_leaf = leaf_estimate(training.counts(cases))
    if tree is None:
        return {None: as_leaf}
    question, left, right = tree
    doubt, raising = training.tolerance.rounding(1, len(cases)) + 2 * TIE, training.rules.raising
    sides = training.sides(question, cases)
    lefts = prunings(left, sides[0], training)
    rights = prunings(right, sides[1], training)
    demand(len(lefts) * len(rights) <= MAX_TREES, f"ties allow over {MAX_TREES:,} pruned trees")
    results: dict[Tree, float] = {}
    for left, right in product(lefts, rights):
        as_tree = lefts[left] + rights[right]
        for branch, side in zip((left, right), sides):
            if 2 * len(side) < len(cases):
                continue
            nodes = preorder(branch if raising else None, cases, training)
            as_branch = sum(leaf_estimate(counts) for asked, counts in nodes if asked is None)
            for_leaf = min(as_tree, as_branch) + SLACK + TIE - as_leaf
            for_branch = as_tree + SLACK + TIE - as_branch
            if for_leaf >= -doubt:
                results[None] = as_leaf
            if for_leaf < doubt and for_branch >= -doubt and raising:
                results |= prunings(branch, cases, training)
            if for_leaf < doubt and for_branch < doubt:
                results[question, left, right] = as_tree
    return results
