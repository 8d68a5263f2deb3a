"""lsi-new: new documents along fitted directions. pls-new is the same, about a mean."""

from functools import partial
from typing import Any

from ...literal.vectors import Table, add_scaled, norm, ratio, times, unit
from ...literal.zeng import project
from ..draws import Cases, Draws, Values, heavy_ended, scaled
from ..fields import NEW, Field
from ..tolerance import Tolerance

DIRECTIONS = Field("number", ("components", "terms"), "a row for each direction, of any length")
_PROJECTED = Field("number", ("new documents", "components"), "a row for each new document")

SUMMARY = "new documents in LSI's dimensions (Zeng et al.)"
CONTRACT = """
A new document x becomes its dot product with each of the vectors, which are given as `svd`
gives them. Nothing is centred, and nothing is divided by σ.

Accepted when every coordinate is within rounding.
"""
INPUTS = {"vectors": DIRECTIONS, "new": NEW}
OUTPUTS = {
    "projected": _PROJECTED,
    "normalised": _PROJECTED._replace(about="those rows at length 1, or zeros", optional=True),
}
SIZES = "70,000 new documents or terms, and 1,100 components"


def cases(draws: Draws) -> Cases:
    def case(new_documents: int, terms: int, components: int = 3) -> Values:
        vectors = scaled(draws.table(components, terms, -8, 8), 1 / 8)
        return {"vectors": vectors, "new": draws.counts(new_documents, terms)}

    yield "a tilted direction", {"vectors": [[0.5] * 4], "new": [[3, 0, 1, 2], [0] * 4, [1] * 4]}
    yield "five new documents", case(5, 6)
    yield "one of each", case(1, 1, 1)
    yield from draws.tiled(case, new_documents=3, terms=4)


def large(draws: Draws, **training: int) -> Cases:
    """For pls-new, `training` is the axis of X, and the vectors are called weights."""

    def case(new_documents: int, terms: int, components: int = 7, documents: int = 5) -> Values:
        vectors = [draws.reals(terms) for _ in range(components)]
        new = heavy_ended(draws.matrix(new_documents, terms, 0.75))
        if training:
            return {"X": draws.matrix(documents, terms, 0.75), "weights": vectors, "new": new}
        return {"vectors": vectors, "new": new}

    yield from draws.stretched(case, new_documents=4, terms=5, components=(2, 1_100), **training)
    yield from draws.rescaled(case(9, 12), "X", "new")
    yield from draws.rescaled(case(9, 12), "weights", "vectors")
    yield "100 components of 1,099 terms", case(299, 1_099, 100, documents=299)
    yield from draws.crossed(case)


def judge(tolerance: Tolerance, answer: Values, mean_of: str = "X", **inputs: Any) -> None:
    """The mean may be taken off before or after, so its own projection is among what cancels."""
    new, vectors = inputs["new"], inputs.get("vectors") or inputs["weights"]
    means, spread = [0.0] * new.width, [0.0] * new.width
    if X := inputs.get(mean_of):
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


def reference(new: Table, vectors: Table) -> Values:
    T = project(new, vectors)
    return {"projected": T, "normalised": list(map(unit, T))}


CONVENTIONS = {"centred on the new documents' mean": partial(judge, mean_of="new")}
