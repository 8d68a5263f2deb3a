"""A stand-in for a reader who judges whether a list of words hangs together."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

from ...numerics.matrix import Matrix


def coherence(test: Matrix, word_lists: Iterable[Sequence[str]]) -> float:
    """How much the ten leading words of each list occur together in the test documents.

    This is the mean over pairs, and then over lists, of ln(p(a, b) / (p(a) p(b))) / -ln p(a, b):
    -1 for words that never meet, 0 for independent ones, and 1 for inseparable ones.
    """
    documents = {word: set(column.columns) for word, column in zip(test.names or (), test.T)}
    n = len(test)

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
