"""Features put into words, for people to read."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

from ..base.labels import classes_of
from ..features.abstraction import Abstraction
from ..features.hierarchy import class_context
from ..numerics.vectors import Vector, argmax
from .splits import Split

TOP_WORDS = 15
OUTLINE_LEAVES = 50


def named(split: Split, columns: Iterable[int]) -> list[str]:
    return [split.words[j] for j in columns]


def abstraction_words(
    split: Split, hierarchy: Abstraction, groups: Iterable[Sequence[int]]
) -> list[list[str]]:
    """The commonest words of each abstraction."""
    tokens = [sum(counts) for counts in hierarchy.class_counts_]
    return [named(split, sorted(g, key=lambda j: -tokens[j])[:TOP_WORDS]) for g in groups]


def component_words(split: Split, component: Vector) -> list[str]:
    """The words that weigh most in a direction; a minus marks those that count against it."""
    heaviest = sorted(range(len(component)), key=lambda j: -abs(component[j]))[:TOP_WORDS]
    return [("-" if component[j] < 0 else "") + split.words[j] for j in heaviest if component[j]]


def hierarchy_outline(split: Split, hierarchy: Abstraction) -> dict[str, Any]:
    """The top of the hierarchy as nested dictionaries, down to a cut of `OUTLINE_LEAVES` nodes."""
    n, classes = split.train.width, classes_of(split.train_labels)
    members = {i: [i] for i in range(n)}
    outlines: dict[int, dict[str, Any]] = {}

    def outline(node: int) -> dict[str, Any]:
        counts = [sum(c) for c in zip(*(hierarchy.class_counts_[j] for j in members[node]))]
        context = class_context(counts)
        return {
            "words": abstraction_words(split, hierarchy, [members[node]])[0],
            "size": len(members[node]),
            "class": str(classes[argmax(context)]),
            "share": max(context),
            "children": [],
        }

    for node, (left, right, _) in enumerate(hierarchy.merges_, start=n):
        members[node] = members[left] + members[right]
        if node >= 2 * n - OUTLINE_LEAVES:
            children = [outlines.get(child) or outline(child) for child in (left, right)]
            outlines[node] = outline(node) | {"children": children}
        del members[left], members[right]
    return outlines.get(2 * n - 2) or outline(0)


def coherence(split: Split, word_lists: Iterable[Sequence[str]]) -> float:
    """How much the ten leading words of each list occur together in the test documents.

    This is the mean over pairs, and then over lists, of ln(p(a, b) / (p(a) p(b))) / -ln p(a, b):
    -1 for words that never meet, 0 for independent ones, and 1 for inseparable ones.
    """
    documents = {word: set(column.columns) for word, column in zip(split.words, split.test.T)}
    n = len(split.test)

    def npmi(a: set[int], b: set[int]) -> float:
        both = len(a & b)
        if both in (0, n):
            return 1.0 if both else -1.0
        return math.log(both * n / (len(a) * len(b))) / -math.log(both / n)

    lists = [[documents[word] for word in words[:10]] for words in word_lists]
    means = [
        fmean(npmi(*pair) for pair in combinations(sets, 2)) for sets in lists if len(sets) > 1
    ]
    return fmean(means) if means else 0.0
