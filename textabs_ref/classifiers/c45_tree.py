"""Growing and pruning a C4.5 tree (Quinlan 1993, chapters 2 and 4), as in WEKA's J48.

The literal twins are `grow`, `collapse` and `prune` in `literal.c45`.

Nothing here recurses, so a tree may be as deep as its data make it. Where the book works from the
leaves up, the code keeps a stack on which every node lies above its parent.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from ..numerics.matrix import Matrix
from ..numerics.row import Row
from .c45_columns import branch_columns, sorted_columns
from .c45_splits import TIE, choose_split, may_split, threshold

CONFIDENCE = 0.25
Z = NormalDist().inv_cdf(1 - CONFIDENCE)
SLACK = 0.1 + TIE  # a simpler tree is preferred even if it expects this many more errors


class Question(NamedTuple):
    attribute: int
    threshold: float

    def side(self, row: Row) -> int:
        """0, the left, for a value at or below the threshold; else 1."""
        i = bisect_left(row.columns, self.attribute)
        is_present = i < len(row.columns) and row.columns[i] == self.attribute
        return int((row.values[i] if is_present else 0.0) > self.threshold)


@dataclass(eq=False, repr=False)
class Subtree:
    """A node of a tree in the making. A leaf has no question and no branches."""

    cases: list[int]  # the training rows that reach it
    counts: Counter[int]  # of their classes
    question: Question | None = None
    branches: Sequence[Subtree] = ()

    def make_leaf(self) -> None:
        self.question, self.branches = None, ()

    def top_down(self) -> list[Subtree]:
        """This node and all below it, level by level."""
        nodes = [self]
        for node in nodes:
            nodes += node.branches
        return nodes

    def path(self, row: Row) -> Iterator[Subtree]:
        """The nodes that a row passes, from this one to a leaf."""
        yield (node := self)
        while node.question:
            yield (node := node.branches[node.question.side(row)])


def grow(X: Matrix, y: Sequence[int]) -> Subtree:
    """Split until no node can be split."""
    classes, whole = len(set(y)), X.derived(sorted_columns)
    root = Subtree(list(range(len(y))), Counter(y))
    stack = [(root, whole)]
    while stack:
        node, columns = stack.pop()
        split = choose_split(X[node.cases], [y[i] for i in node.cases], classes, columns)
        if split is None:
            continue
        line = whole[split.attribute].with_zeros(len(y)).line
        node.question = Question(split.attribute, threshold(split, line))
        sides: tuple[list[int], list[int]] = ([], [])
        for i in node.cases:
            sides[node.question.side(X.rows[i])].append(i)
        node.branches = [Subtree(cases, Counter(y[i] for i in cases)) for cases in sides]
        for branch, others in zip(node.branches, reversed(sides)):
            needed = may_split([y[i] for i in branch.cases])
            own = branch_columns(columns, X[branch.cases], X[others]) if needed else {}
            stack.append((branch, own))
    return root


def training_errors(counts: Counter[int]) -> int:
    """The cases that a leaf gets wrong: all but its largest class."""
    return counts.total() - max(counts.values())


def collapse(root: Subtree) -> None:
    """Make a leaf of each subtree that fits the training cases no better than a leaf would."""
    errors: dict[Subtree, int] = {}
    for node in reversed(root.top_down()):
        errors[node] = training_errors(node.counts)
        if node.branches:
            as_tree = sum(errors[branch] for branch in node.branches)
            if as_tree < errors[node]:
                errors[node] = as_tree
            else:
                node.make_leaf()


def estimated_errors(cases: int, errors: int) -> float:
    """N times the upper confidence limit of the error rate, for a leaf with e errors in N cases.

    With no error, the limit p solves (1 - p)^N = 0.25. Otherwise it is Wilson's, at (e + ½) / N.

    >>> estimated_errors(1, 0), estimated_errors(2, 0), round(estimated_errors(16, 1), 3)
    (0.75, 1.0, 2.476)
    """
    if errors == 0:
        return cases * (1 - math.pow(CONFIDENCE, 1 / cases))
    if errors + 0.5 >= cases:
        return float(cases)
    rate, shift = (errors + 0.5) / cases, Z * Z / cases
    spread = math.sqrt(shift * rate * (1 - rate) + shift * shift / 4)
    return cases * (rate + shift / 2 + spread) / (1 + shift)


def leaf_estimate(counts: Counter[int]) -> float:
    return estimated_errors(counts.total(), training_errors(counts))


def arrivals(branch: Subtree, cases: Sequence[int], X: Matrix) -> dict[Subtree, list[int]]:
    """Which of some further cases would reach each node of a branch. Parents come first."""
    reached: dict[Subtree, list[int]] = {}
    for i in cases:
        for node in branch.path(X.rows[i]):
            reached.setdefault(node, []).append(i)
    return reached


def prune(root: Subtree, X: Matrix, y: Sequence[int]) -> None:
    """From the leaves up, replace a subtree by a leaf, or else by its larger branch, if that is
    expected to err no more. Of two branches of one size, the right counts as the larger.

    A raised branch takes over its sibling's cases, so the nodes that they reach are pruned again.
    """
    estimate: dict[Subtree, float] = {}
    stack = root.top_down()
    while stack:
        node = stack.pop()
        estimate[node] = as_leaf = leaf_estimate(node.counts)
        if not node.branches:
            continue
        smaller, larger = sorted(node.branches, key=lambda branch: len(branch.cases))
        as_tree = estimate[smaller] + estimate[larger]
        moved = arrivals(larger, smaller.cases, X)
        as_branch = estimate[larger] + sum(
            leaf_estimate(leaf.counts + Counter(y[i] for i in cases)) - estimate[leaf]
            for leaf, cases in moved.items()
            if not leaf.branches
        )
        if as_leaf <= min(as_tree, as_branch) + SLACK:
            node.make_leaf()
        elif as_branch <= as_tree + SLACK:
            node.question, node.branches = larger.question, larger.branches
            del moved[larger]
            for below, cases in moved.items():
                below.cases += cases
                below.counts.update(y[i] for i in cases)
            stack += [node, *moved]
        else:
            estimate[node] = as_tree
