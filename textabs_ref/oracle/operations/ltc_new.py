"""ltc-new: new documents, weighted by the training documents' idf."""

from functools import partial

from ...numerics.matrix import Matrix
from ..draws import Cases, Draws, Values
from ..fields import COUNTS, NEW
from ..tolerance import Tolerance
from . import ltc

LIKE = ltc
SUMMARY = "ltc weights of new documents (Zeng et al., section 3.1)"
CONTRACT = """
A term that occurs n > 0 times in a new document weighs (1 + ln n) · ln(N / df), where df of the
N training documents have it; and 0 if none has. The new documents change neither N nor df. Then
each row gets length 1; a row of zeros stays zero.

Accepted when every weight is within rounding.
"""
INPUTS = {"counts": COUNTS._replace(about="of the training documents"), "new": NEW}
OUTPUTS = {"weights": NEW}
SIZES = "70,000 documents, new documents or terms"


def cases(draws: Draws) -> Cases:
    for about, case in ltc.cases(draws):
        width = len(case["counts"][0])
        yield about, case | {"new": [*draws.counts(2, width), [0] * width, case["counts"][-1]]}


large = partial(ltc.large, with_new=True)


def _fitted_anew(tolerance: Tolerance, answer: Values, counts: Matrix, new: Matrix) -> None:
    ltc.judge(tolerance, answer, counts=new)


CONVENTIONS = {"idf fitted anew on the new documents": _fitted_anew, **ltc.CONVENTIONS}
