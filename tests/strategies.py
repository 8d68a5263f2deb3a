"""Inputs for property tests, and dense arithmetic that shares no code with the package."""

import math
from random import Random

from hypothesis import strategies as st

seeds = st.integers(0, 2**32)
scales = st.sampled_from([1.0, 1e-150, 1e-9, 1e9, 1e150])

# Small whole numbers bring ties, zero rows, duplicates and lost rank; tenths bring rounding.
small_counts = st.sampled_from([0, 0, 0, 1, 1, 2, 3, 7])
any_counts = small_counts | st.integers(0, 50) | st.integers(10**9 - 3, 10**9 + 3)
reals = st.sampled_from([0, 0, 1, -1, 2]) | st.integers(-50, 50).map(lambda n: n / 10)


@st.composite
def matrices(draw, entries=reals, rows=(1, 7), columns=(1, 7)):
    height, width = draw(st.integers(*rows)), draw(st.integers(*columns))
    row = st.lists(entries, min_size=width, max_size=width)
    return draw(st.lists(row, min_size=height, max_size=height))


@st.composite
def labelled(draw, entries=reals, classes=(2, 4), rows=(4, 10), columns=(1, 5)):
    """(X, y), where y holds each of 0, 1, ..., some number of classes."""
    X, k = draw(matrices(entries, rows, columns)), draw(st.integers(*classes))
    rest = draw(st.lists(st.integers(0, k - 1), min_size=len(X) - k, max_size=len(X) - k))
    return X, draw(st.permutations([*range(k), *rest]))


def topical_counts(documents=45, words=9, classes=3, seed=0):
    """(X, y), where word j is commoner in class j mod `classes`, but the classes overlap."""
    rng = Random(seed)
    y = [i % classes for i in range(documents)]
    return [[rng.randint(0, 4 if j % classes == c else 2) for j in range(words)] for c in y], y


def inner(a, b):
    return math.fsum(x * y for x, y in zip(a, b, strict=True))


def times(A, v):
    return [inner(row, v) for row in A]


def transpose(A):
    return [list(column) for column in zip(*A)]


def flat(A):
    return [x for row in A for x in row]


def scaled(A, factor, shift=0):
    return [[x * factor + shift for x in row] for row in A]


def centred(A):
    means = [math.fsum(column) / len(A) for column in zip(*A)]
    return [[x - mean for x, mean in zip(row, means)] for row in A]


def departure_from_orthonormal(vectors):
    pairs = ((a, b, i == j) for i, a in enumerate(vectors) for j, b in enumerate(vectors))
    return max((abs(inner(a, b) - same) for a, b, same in pairs), default=0)


def leads_positive(v):
    return max(v) >= -min(v) * (1 - 1e-8)
