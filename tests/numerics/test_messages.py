"""What a user reads after a mistake, word for word."""

import math
from types import SimpleNamespace

import pytest

from textabs_ref import as_matrix, js_divergence

FINITE = "X must hold finite numbers, but"
FLAT = "X must be two-dimensional: a sequence of rows. Reshape your data"
IMPROBABLE = "must hold probabilities, but has a negative, NaN or infinite one"

REFUSALS = [
    (lambda: as_matrix([[1, 2], [3, math.nan]]), f"{FINITE} row 1, column 1 is NaN"),
    (lambda: as_matrix([[1, -math.inf]]), f"{FINITE} row 0, column 1 is infinite"),
    (
        lambda: as_matrix([[9e153, -1e154]]),
        f"{FINITE} row 0, column 1 is -1e+154, beyond the limit of 1e+154",
    ),
    (lambda: as_matrix([[10**400]]), f"{FINITE} row 0, column 0 is {10**39}"),
    (lambda: as_matrix([[None]]), f"{FINITE} row 0, column 0 is missing or masked"),
    (lambda: as_matrix([["1"]]), f"{FINITE} row 0, column 0 is '1'"),
    (lambda: as_matrix([[1j]]), f"{FINITE} row 0, column 0 is 1j. Complex data not supported"),
    (lambda: as_matrix([[1, 2], [3]]), "X is ragged: row 0 has 2 entries and row 1 has 1"),
    (lambda: as_matrix([1, 2]), FLAT),
    (lambda: as_matrix(None), FLAT),
    (
        lambda: as_matrix(["a text"]),
        "X holds texts where numbers are needed: apply BagOfWords first",
    ),
    (lambda: as_matrix([{0: 1}]), "X: row 0 is a dict, not a sequence of numbers"),
    (
        lambda: as_matrix(SimpleNamespace(tocsr=None, shape=(3,))),
        "X must be two-dimensional, but its shape is (3,)",
    ),
    (lambda: js_divergence([1], [0.5, 0.5]), "p and q differ in length: 1 and 2"),
    (lambda: js_divergence([1, 1], [1, 0]), "p must sum to 1, but sums to 2"),
    (lambda: js_divergence([1], [0.99999]), "q must sum to 1, but sums to 0.99999"),
    (lambda: js_divergence([1, 0], [2, -1]), f"q {IMPROBABLE}"),
    (lambda: js_divergence([math.inf, 1], [1, 0]), f"p {IMPROBABLE}"),
    (lambda: js_divergence([math.nan, 1], [1, 0]), f"p {IMPROBABLE}"),
    (lambda: js_divergence(None, [1]), "p must be a sequence of probabilities, not None"),
    (lambda: js_divergence([1], [1], [1]), "weights must be two numbers, not 1"),
    (lambda: js_divergence([1], [1], [1, 1]), "weights must sum to 1, but sums to 2"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS)
def test_a_refusal_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError) as caught:
        call()
    assert str(caught.value) == message
