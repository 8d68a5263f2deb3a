"""The C4.5 decision tree that Zeng et al. use, with the defaults of WEKA's J48.

The literal twin is `literal.c45`. Here X is sparse, few cuts are scored, and nothing recurses.

`c45_splits` chooses each question, and `c45_tree` grows and prunes. Every attribute is a number
and none is missing, so C4.5's rules for categories and for unknown values are left out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ..base.classifier import Classifier
from ..base.labels import Label
from ..base.listing import Listing
from ..numerics.display import Grid, Shown
from ..numerics.row import Row
from ..numerics.vectors import argmax
from .c45_tree import Question, Subtree, collapse, grow, prune


class Node(NamedTuple):
    """A node of a finished tree, which is a flat list with the root first."""

    counts: tuple[int, ...]  # the training cases of each class
    question: Question | None  # None at a leaf
    branches: tuple[int, ...]  # the positions of the left and the right branch


class Tree(list[Node]):
    def __repr__(self) -> str:
        leaves = sum(node.question is None for node in self)
        return f"<Tree: {len(self):,} nodes, {leaves:,} of them leaves>"


def flatten(root: Subtree, classes: int) -> Tree:
    """The tree without nesting, which `pickle` and `copy` could follow only by recursion."""
    position = {node: i for i, node in enumerate(root.top_down())}
    return Tree(
        Node(
            tuple(node.counts[c] for c in range(classes)),
            node.question,
            tuple(position[branch] for branch in node.branches),
        )
        for node in position
    )


def leaf_of(tree: Sequence[Node], row: Row) -> Node:
    node = tree[0]
    while node.question:
        node = tree[node.branches[node.question.side(row)]]
    return node


def describe_leaf(leaf: Node, classes: Sequence[Label]) -> str:
    """A leaf's class, its training cases and, after a slash, how many of them it gets wrong."""
    cases, errors = sum(leaf.counts), sum(leaf.counts) - max(leaf.counts)
    return f"{classes[argmax(leaf.counts)]} ({cases}{f'/{errors}' if errors else ''})"


def tree_lines(
    tree: Sequence[Node], names: Sequence[str], classes: Sequence[Label]
) -> Iterator[str]:
    """One line for each branch, indented by its depth, as J48 prints them."""
    stack = [(tree[0], 0, "")]
    while stack:
        node, depth, condition = stack.pop()
        if node.question is None:
            yield f"{condition}: {describe_leaf(node, classes)}"
            continue
        if condition:
            yield condition
        name, threshold = names[node.question.attribute], node.question.threshold
        for sign, branch in zip((">", "<="), reversed(node.branches)):
            condition = f"{'|   ' * depth}{name} {sign} {threshold:.15g}"
            stack.append((tree[branch], depth + 1, condition))


@dataclass(eq=False, repr=False)
class C45(Classifier, Shown):
    """A pruned decision tree. A leaf predicts its largest class, the first on ties.

    After `fit`, `tree_` lists the nodes; `print` shows the first, and `to_text` all. As in J48,
    values within 0.00001 are never cut apart, so scale up an attribute that is as fine as that.

    >>> X = [[0, 1], [0, 2], [0, 3], [2, 1], [3, 2], [4, 3]]
    >>> model = C45().fit(X, ["crude", "crude", "crude", "grain", "grain", "grain"])
    >>> print(model.to_text(["wheat", "price"]))
    wheat <= 0: crude (3)
    wheat > 0: grain (3)
    >>> model.tree_, model.predict([[1, 9]])
    (<Tree: 3 nodes, 2 of them leaves>, ['grain'])
    """

    def fit(self, X: Any, y: Any) -> Self:
        X, y = self._single_label_data(X, y)
        root = grow(X, y)
        collapse(root)
        prune(root, X, y)
        self.tree_ = flatten(root, len(self.classes_))
        return self

    def predict(self, X: Any) -> list[Label]:
        leaves = (leaf_of(self.tree_, row) for row in self._new_matrix(X))
        return Listing(self.classes_[argmax(leaf.counts)] for leaf in leaves)

    def predict_proba(self, X: Any) -> list[list[float]]:
        """Each class's share of the training cases in a document's leaf."""
        leaves = (leaf_of(self.tree_, row) for row in self._new_matrix(X))
        return Listing([n / sum(leaf.counts) for n in leaf.counts] for leaf in leaves)

    def to_text(self, feature_names: Sequence[str] | None = None) -> str:
        """The whole tree. Columns that have no names are called x0, x1, ..."""
        return "\n".join(tree_lines(self.tree_, self._input_names(feature_names), self.classes_))

    def _grid(self) -> Grid | None:
        if not self.__sklearn_is_fitted__():
            return None
        lines = tree_lines(self.tree_, self._input_names(), self.classes_)
        return Grid("", [""], [[line] for line in lines])
