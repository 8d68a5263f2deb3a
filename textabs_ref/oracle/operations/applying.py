"""lsi-new, pls-new and vote: what fitted directions and machines make of new documents."""

import math
from collections import Counter
from functools import partial
from itertools import combinations
from operator import mul

from ...literal import svm
from ...literal.vectors import Table, Vector, add_scaled, dot, norm, ratio, times, unit
from ...literal.zeng import centred, project
from ...numerics.matrix import Matrix
from ..draws import (
    LONGEST,
    MAGNITUDES,
    Draws,
    crossed,
    heavy_ended,
    rescaled,
    scaled,
    single,
    stretched,
    tiled,
)
from ..fields import DOCUMENTS, NEW, Field, Values
from ..operation import Cases, Operation, converted, demand
from ..tolerance import Fault, Tolerance


def lsi_cases(draws: Draws) -> Cases:
    def case(new_documents: int, terms: int, components: int = 3) -> Values:
        vectors = scaled(draws.table(components, terms, -8, 8), 1 / 8)
        return {"vectors": vectors, "new": draws.counts(new_documents, terms)}

    yield "a tilted direction", {"vectors": [[0.5] * 4], "new": [[3, 0, 1, 2], [0] * 4, [1] * 4]}
    yield "five new documents", case(5, 6)
    yield "one of each", case(1, 1, 1)
    yield from tiled(case, new_documents=3, terms=4)


def pls_cases(draws: Draws) -> Cases:
    for about, case in lsi_cases(draws):
        X = draws.counts(7, len(case["new"][0]))
        yield about, {"X": X, "weights": case["vectors"], "new": case["new"]}
    yield "a document at the mean", {"X": [[1, 0], [3, 2]], "weights": [[0, 1]], "new": [[2, 1]]}


def large_projections(draws: Draws, centring: bool) -> Cases:
    def case(new_documents: int, terms: int, components: int = 7, documents: int = 5) -> Values:
        vectors = [draws.reals(terms) for _ in range(components)]
        new = heavy_ended(draws.matrix(new_documents, terms, 0.75))
        if centring:
            return {"X": draws.matrix(documents, terms, 0.75), "weights": vectors, "new": new}
        return {"vectors": vectors, "new": new}

    axes = {"new_documents": (4, LONGEST), "terms": (5, LONGEST), "components": (2, 1_100)}
    yield from stretched(case, **axes, documents=(5, LONGEST if centring else 0))
    yield from rescaled(case(9, 12), "X", "new")
    yield from rescaled(case(9, 12), "weights", "vectors")
    yield "100 components of 1,099 terms", case(299, 1_099, 100, documents=299)
    yield from crossed(case)


def judge_projection(
    tolerance: Tolerance, answer: Values, vectors: Table, new: Matrix, X: Matrix | None = None
) -> None:
    """The mean may be taken off before or after, so its own projection is among what cancels."""
    means, spread = [0.0] * new.width, [0.0] * new.width
    if X:
        means = X.column_means()
        spread = [sum(map(abs, column.values)) / len(X) for column in X.T]
    sizes, rule = [list(map(abs, v)) for v in vectors], "Zeng et al., Eq. 5: T = X Ξ"
    of_means = [tolerance.rounding(new.width + len(X or ()), s) for s in times(sizes, spread)]
    for i, (x, got) in enumerate(zip(new.tolist(), answer["projected"])):
        right = times(vectors, add_scaled(x, -1, means))
        noise = add_scaled(of_means, tolerance.rounding(len(x)), times(sizes, list(map(abs, x))))
        for j, (found, due, allowance) in enumerate(zip(got, right, noise)):
            tolerance.close(found, due, allowance, rule, f"projected[{i}][{j}]")
        if "normalised" in answer and (norm(right) > norm(noise) or not any(noise)):
            allowance = 2 * ratio(norm(noise), norm(right)) + tolerance.rounding(len(right))
            found, unit_rule = answer["normalised"][i], "a projected document gets unit length"
            tolerance.all_close(found, unit(right), allowance, unit_rule, f"normalised[{i}]")


def _projected(new: Table, vectors: Table) -> Values:
    T = project(new, vectors)
    return {"projected": T, "normalised": list(map(unit, T))}


_DIRECTIONS = Field("number", ("components", "terms"), "a row for each direction, of any length")
_PROJECTED = Field("number", ("new documents", "components"), "a row for each new document")
_OUTPUTS = {
    "projected": _PROJECTED,
    "normalised": _PROJECTED._replace(about="those rows at length 1, or zeros", optional=True),
}

LSI_NEW = Operation(
    "lsi-new",
    "new documents in LSI's dimensions (Zeng et al.)",
    """
    A new document x becomes its dot product with each of the vectors, which are given as `svd`
    gives them. Nothing is centred, and nothing is divided by σ.

    Accepted when every coordinate is within rounding.
    """,
    inputs={"vectors": _DIRECTIONS, "new": NEW},
    outputs=_OUTPUTS,
    sizes="70,000 new documents or terms, and 1,100 components",
    cases=lsi_cases,
    large=partial(large_projections, centring=False),
    judge=judge_projection,
    reference=_projected,
    conventions={
        "centred on the new documents' mean": lambda t, answer, vectors, new: judge_projection(
            t, answer, vectors, new, new
        )
    },
)


def judge_pls_new(
    tolerance: Tolerance, answer: Values, X: Matrix, weights: Table, new: Matrix, on: str = "X"
) -> None:
    judge_projection(tolerance, answer, weights, new, {"X": X, "new": new}.get(on))


PLS_NEW = Operation(
    "pls-new",
    "new documents in PLS's dimensions (Zeng et al., Eq. 5)",
    """
    Take the column means of the training documents X off a new document. It becomes its dot product
    with each of the weights ξ, which are given as `pls` gives them. It is not deflated in between.

    Accepted when every coordinate is within rounding.
    """,
    inputs={"X": DOCUMENTS, "weights": _DIRECTIONS, "new": NEW},
    outputs=_OUTPUTS,
    sizes="70,000 documents, new documents or terms, and 1,100 components",
    cases=pls_cases,
    large=partial(large_projections, centring=True),
    judge=judge_pls_new,
    reference=lambda X, weights, new: _projected(centred(new, X), weights),
    conventions={
        "no centring": partial(judge_pls_new, on="nothing"),
        "centred on the new documents' mean": partial(judge_pls_new, on="new"),
    },
)


def machines(draws: Draws, new_documents: int, terms: int, classes: int = 5) -> Values:
    """Small whole numbers, so that outputs of 0 and tied votes are common."""
    pairs = classes * (classes - 1) // 2
    weights, biases = draws.table(pairs, terms, -3, 3), draws.integers(pairs, -4, 4)
    new = draws.table(new_documents, terms, -2, 2)
    return {"classes": classes, "weights": weights, "biases": biases, "new": new}


def vote_cases(draws: Draws) -> Cases:
    yield "four classes", machines(draws, 40, 3, 4)
    yield "an output of 0", {"classes": 2, "weights": [[1]], "biases": [-2], "new": [[1], [2], [3]]}
    circle = {"classes": 3, "weights": [[1], [-1], [2]], "biases": [0] * 3}
    yield "a tied vote", circle | {"new": [[1]]}
    yield "five new documents", machines(draws, 5, 6)
    yield "one of each", machines(draws, 1, 1)
    yield from tiled(partial(machines, draws), new_documents=3, terms=4)
    yield "33 classes", machines(draws, 9, 3, 33)


def large_votes(draws: Draws) -> Cases:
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
    yield from stretched(case, new_documents=(8, LONGEST), terms=(4, LONGEST))
    for name, factor in MAGNITUDES.items():
        plain = case(40, 4)
        [biases] = scaled([plain["biases"]], factor)
        yield f"{name} outputs", plain | {"new": scaled(plain["new"], factor), "biases": biases}
    yield "90 classes and many ties", machines(draws, 60, 5, 90)
    yield "24 classes", case(1_099, 9, 24)
    yield "90 classes and 100 terms", case(20, 100, 90)
    yield "370 classes", case(9, 4, 370)
    yield from crossed(on_the_edge, [(4_199, 9), (40, 4_199)])
    yield from crossed(case, [(1_099, 545), (40, 14_999)])


def judge_vote(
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


def vote_reference(classes: int, weights: Table, biases: Vector, new: Table) -> Values:
    pairs = zip(combinations(range(classes), 2), weights, biases)
    fitted = {pair: svm.Machine(w, b, []) for pair, w, b in pairs}
    return {"predictions": [svm.vote(fitted, range(classes), x) for x in new]}


VOTE = Operation(
    "vote",
    "prediction by the votes of pairwise SVMs (both papers)",
    """
    There is a machine for each pair of classes c < d, in the order (0, 1), (0, 2), ..., (1, 2), ...
    If w·x + b > 0 it votes for d, and otherwise for c. The class with the most votes is predicted,
    and on a tie the lowest.

    Accepted when each prediction is that class. An output within rounding of 0 may vote either
    way, unless it is exact: w, x and b are whole numbers, and Σ |wⱼ xⱼ| + |b| is under 2^24.
    """,
    inputs={
        "classes": Field("size", (), "at least 2"),
        "weights": Field("number", ("pairs", "terms"), "each machine's w"),
        "biases": Field("number", ("pairs",), "each machine's b"),
        "new": NEW,
    },
    outputs={"predictions": Field("count", ("new documents",), "a class for each")},
    sizes="70,000 new documents, terms or pairs, and so 370 classes",
    cases=vote_cases,
    large=large_votes,
    judge=judge_vote,
    reference=vote_reference,
    conventions={
        "a positive output votes for c, as in libsvm": converted(
            judge_vote, weights=partial(scaled, factor=-1), biases=lambda bs: [-b for b in bs]
        )
    },
    admit=lambda classes, biases, **_: demand(
        2 * len(biases) == classes * (classes - 1), "there must be a machine for each pair"
    ),
)
