"""The merges of `literal.caragea.agglomerate`, or of its working form, put into words."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..base.labels import Label
from ..base.transformer import LEADING_WORDS
from ..literal.caragea import Merge, class_context
from ..numerics.display import Grid, Shown
from ..numerics.vectors import Vector, argmax

Outline = dict[str, Any]


class Hierarchy(Shown, list[Merge]):
    """The merges, first to last. Their costs add up to I(W; C). `print` shows the top of the tree.

    >>> merges = [Merge(0, 2, 0.1), Merge(1, 3, 0.4)]
    >>> print(Hierarchy(merges, [[4, 0], [0, 5], [3, 1]], ["oil", "wheat", "gas"], "ab"))
    <Hierarchy: 3 words, 0.5000 nats about the class>
    commonest words  words  most tokens in
    wheat oil gas        3  a (54%)
      wheat              1  b (100%)
      oil gas            2  a (88%)
        oil              1  a (100%)
        gas              1  a (75%)
    """

    def __init__(
        self,
        merges: Iterable[Merge],
        counts: Sequence[Vector],
        words: Sequence[str],
        classes: Sequence[Label],
    ) -> None:
        super().__init__(merges)
        self.counts, self.words, self.classes = counts, words, classes

    def commonest(self, group: Iterable[int]) -> list[int]:
        """The words of a group that have the most tokens; the earlier in the group on ties."""
        return heapq.nlargest(LEADING_WORDS, group, key=lambda j: sum(self.counts[j]))

    def outline(self, leaves: int) -> Outline:
        """The top of the tree as nested dictionaries, down to a cut of this many nodes."""
        n = len(self.counts)
        members = {i: [i] for i in range(n)}
        outlines: dict[int, Outline] = {}
        for node, (left, right, _) in enumerate(self, start=n):
            members[node] = members[left] + members[right]
            if node >= 2 * n - leaves:
                children = [outlines.get(c) or self._node(members[c]) for c in (left, right)]
                outlines[node] = self._node(members[node]) | {"children": children}
            del members[left], members[right]
        return outlines.get(2 * n - 2) or self._node(range(n))

    def _node(self, group: Sequence[int]) -> Outline:
        context = class_context([sum(c) for c in zip(*(self.counts[j] for j in group))])
        return {
            "words": [self.words[j] for j in self.commonest(group)],
            "size": len(group),
            "class": str(self.classes[argmax(context)]),
            "share": max(context),
            "children": [],
        }

    def _grid(self) -> Grid:
        def rows(node: Outline, indent: str) -> Iterator[list[Any]]:
            mostly = f"{node['class']} ({node['share']:.0%})"
            yield [indent + " ".join(node["words"][:5]), node["size"], mostly]
            for child in node["children"]:
                yield from rows(child, indent + "  ")

        header = ["commonest words", "words", "most tokens in"]
        return Grid(repr(self), header, list(rows(self.outline(leaves=8), "")))

    def __repr__(self) -> str:
        information = sum(merge.cost for merge in self)
        return f"<Hierarchy: {len(self) + 1:,} words, {information:.4f} nats about the class>"
