"""What a user reads after a mistake, word for word."""

import math

import pytest

from textabs_ref import BagOfWords, Ltc, as_matrix, stem, tokenize
from textabs_ref.text.bag_of_words import vocabulary

WHOLE = "must be a whole number of at least 1, not"


def bag(texts=("oil",), **options):
    return lambda: BagOfWords(**options).fit(texts)


REFUSALS = [
    (bag(["of the", "and"]), "stop_words removes every word of every text"),
    (
        bag(["oil", "oil gas"], min_df=3),
        "min_df=3 removes every term: none is in more than 2 of the 2 documents",
    ),
    (
        lambda: vocabulary([], 1, None),
        "min_df=1 removes every term: none is in more than 0 of the 0 documents",
    ),
    (bag(["123", ""]), "X has no words: its 2 texts hold no letters"),
    (bag([]), "X has no words: its 0 texts hold no letters"),
    (bag("one text"), "X must be a sequence of texts, not one str"),
    (bag({"id": "text"}), "X must be a sequence of texts, not one dict"),
    (bag({"oil", "gas"}), "X must be a sequence of texts, not one set"),
    (bag(as_matrix([[1, 2]])), "X must be a sequence of texts, not a table of shape (1, 2)"),
    (bag(["oil", math.nan]), "X must hold texts, but item 1 is nan"),
    (bag(stop_words="english"), "stop_words must be an iterable of words or None, not 'english'"),
    (bag(stop_words=True), "stop_words must be an iterable of words or None, not True"),
    (
        bag(stem="snowball"),
        "stem, if it is not a function, must be True or False or '1980' or 'revised', "
        "not 'snowball'",
    ),
    (bag(min_df=0.5), f"min_df {WHOLE} 0.5"),
    (bag(max_terms=0), f"max_terms {WHOLE} 0"),
    (lambda: stem("cats", "snowball"), "variant must be '1980' or 'revised', not 'snowball'"),
    (lambda: stem(b"cats"), "word must be a string, not bytes"),
    (lambda: tokenize(b"cats"), "text must be a string, not bytes"),
    (lambda: Ltc().fit([[1], [0.2]]), "X must hold counts, but row 1 has one below 1: 0.2"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS)
def test_a_refusal_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError) as caught:
        call()
    assert str(caught.value) == message
