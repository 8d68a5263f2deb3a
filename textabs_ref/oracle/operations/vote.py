"""vote: what the machines for all pairs of classes make of new documents."""

import math
from collections import Counter
from functools import partial
from itertools import combinations
from operator import mul
from typing import Any

from ...literal import svm
from ...literal.vectors import Table, Vector, add_scaled, dot, norm
from ...numerics.matrix import Matrix
from ..draws import MAGNITUDES, Cases, Draws, Values, heavy_ended, scaled, single
from ..fields import NEW, Field, demand
from ..tolerance import Fault, Tolerance, converted

SUMMARY = "prediction by the votes of pairwise SVMs (both papers)"
CONTRACT = """
There is a machine for each pair of classes c < d, in the order (0, 1), (0, 2), ..., (1, 2), ...
If w·x + b > 0 it votes for d, and otherwise for c. The class with the most votes is predicted,
and on a tie the lowest.

Accepted when each prediction is that class. An output within rounding of 0 may vote either
way, unless it is exact: w, x and b are whole numbers, and Σ |wⱼ xⱼ| + |b| is under 2^24.
"""
INPUTS = {
    "classes": Field("size", (), "at least 2"),
    "weights": Field("number", ("pairs", "terms"), "each machine's w"),
    "biases": Field("number", ("pairs",), "each machine's b"),
    "new": NEW,
}
OUTPUTS = {"predictions": Field("count", ("new documents",), "a class for each")}
SIZES = "70,000 new documents, terms or pairs, and so 370 classes"


def machines(draws: Draws, new_documents: int, terms: int, classes: int = 5) -> Values:
    """Small whole numbers, so that outputs of 0 and tied votes are common."""
    pairs = classes * (classes - 1) // 2
    weights, biases = draws.table(pairs, terms, -3, 3), draws.integers(pairs, -4, 4)
    new = draws.table(new_documents, terms, -2, 2)
    return {"classes": classes, "weights": weights, "biases": biases, "new": new}


def cases(draws: Draws) -> Cases:
    yield "four classes", machines(draws, 40, 3, 4)
    yield "an output of 0", {"classes": 2, "weights": [[1]], "biases": [-2], "new": [[1], [2], [3]]}
    circle = {"classes": 3, "weights": [[1], [-1], [2]], "biases": [0] * 3}
    yield "a tied vote", circle | {"new": [[1]]}
    yield "five new documents", machines(draws, 5, 6)
    yield "one of each", machines(draws, 1, 1)
    yield from draws.tiled(partial(machines, draws), new_documents=3, terms=4)
    yield "33 classes", machines(draws, 9, 3, 33)


def large(draws: Draws) -> Cases:
    def case(new_documents: int, terms: int, classes: int = 4) -> Values:
        """The machines mostly agree, so the best class wins nearly all pairs. It is a late one."""
        own = sorted((draws.reals(terms + 1) for _ in range(classes)), key=norm)
        pairs = (add_scaled(d, -1, c) for c, d in combinations(own, 2))
        lines = [single(add_scaled(line, 0.25, draws.reals(terms + 1))) for line in pairs]
        new = heavy_ended([draws.reals(terms, -2, 2) for _ in range(new_documents)])
        biases = [line.pop() for line in lines]
        return {"classes": classes, "weights": lines, "biases": biases, "new": new}

    def on_the_edge(documents: int, terms: int) -> Values:
        """A last term cancels each output, but for its own rounding to float32."""
        plain = case(documents, terms - 1, 2)
        [w], [b] = plain["weights"], plain["biases"]
        new = [single([*x, math.fsum([b, *map(mul, w, x)])]) for x in plain["new"]]
        return plain | {"weights": [[*w, -1]], "new": new}

    yield "outputs that nearly cancel", on_the_edge(40, 4)
    yield from draws.stretched(case, new_documents=8, terms=4)
    for name, factor in MAGNITUDES.items():
        plain = case(40, 4)
        [biases] = scaled([plain["biases"]], factor)
        yield f"{name} outputs", plain | {"new": scaled(plain["new"], factor), "biases": biases}
    yield "90 classes and many ties", machines(draws, 60, 5, 90)
    yield "24 classes", case(1_099, 9, 24)
    yield "90 classes and 100 terms", case(20, 100, 90)
    yield "370 classes", case(9, 4, 370)
    yield from draws.crossed(on_the_edge, [(4_199, 9), (40, 4_199)])
    yield from draws.crossed(case, [(1_099, 545), (40, 14_999)])


def admit(classes: int, biases: Vector, **_: Any) -> None:
    demand(2 * len(biases) == classes * (classes - 1), "there must be a machine for each pair")


def judge(
    tolerance: Tolerance, answer: Values, classes: int, weights: Table, biases: Vector, new: Matrix
) -> None:
    rule = "the class that wins most pairs is predicted, and the lowest on ties"
    for i, (x, got) in enumerate(zip(new.tolist(), answer["predictions"])):
        won, doubtful = Counter[int](), 0
        for (c, d), w, b in zip(combinations(range(classes), 2), weights, biases):
            output, size = dot(w, x) + b, sum(map(abs, map(mul, w, x))) + abs(b)
            near = size and abs(output) <= tolerance.rounding(len(x), size)
            if near and not (size < 2**24 and all(map(float.is_integer, [*w, *x, b]))):
                doubtful += got in (c, d)
            else:
                won[d if output > 0 else c] += 1
        won[got] += doubtful
        if got != (best := max(range(classes), key=won.__getitem__)):
            found = f"got class {got}, with {won[got]} wins, but class {best} has {won[best]}"
            raise Fault(rule, f"predictions[{i}]", found)


def reference(classes: int, weights: Table, biases: Vector, new: Table) -> Values:
    pairs = zip(combinations(range(classes), 2), weights, biases)
    fitted = {pair: svm.Machine(w, b, []) for pair, w, b in pairs}
    return {"predictions": [svm.vote(fitted, range(classes), x) for x in new]}


CONVENTIONS = {
    "a positive output votes for c, as in libsvm": converted(
        judge, weights=partial(scaled, factor=-1), biases=lambda bs: [-b for b in bs]
    )
}
