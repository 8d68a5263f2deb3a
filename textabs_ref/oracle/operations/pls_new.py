"""pls-new: new documents along fitted directions, about the training documents' mean."""

from functools import partial

from ...literal.vectors import Table
from ...literal.zeng import centred
from ..draws import Cases, Draws, Values
from ..fields import DOCUMENTS, NEW
from . import lsi_new

LIKE = lsi_new
SUMMARY = "new documents in PLS's dimensions (Zeng et al., Eq. 5)"
CONTRACT = """
Take the column means of the training documents X off a new document. It becomes its dot product
with each of the weights ξ, which are given as `pls` gives them. It is not deflated in between.

Accepted when every coordinate is within rounding.
"""
INPUTS = {"X": DOCUMENTS, "weights": lsi_new.DIRECTIONS, "new": NEW}
SIZES = "70,000 documents, new documents or terms, and 1,100 components"


def cases(draws: Draws) -> Cases:
    for about, case in lsi_new.cases(draws):
        X = draws.counts(7, len(case["new"][0]))
        yield about, {"X": X, "weights": case["vectors"], "new": case["new"]}
    yield "a document at the mean", {"X": [[1, 0], [3, 2]], "weights": [[0, 1]], "new": [[2, 1]]}


large = partial(lsi_new.large, documents=5)


def reference(X: Table, weights: Table, new: Table) -> Values:
    return lsi_new.reference(centred(new, X), weights)


CONVENTIONS = {"no centring": partial(lsi_new.judge, mean_of="nothing"), **lsi_new.CONVENTIONS}
