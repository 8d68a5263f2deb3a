"""The tokenizer, the stop list and the bag of words."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textabs_ref import STOP_WORDS, BagOfWords, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("किताब पानी", ["किताब", "पानी"]),
        ("CAFE\u0301 café", ["café", "café"]),
        ("J\u030c \u01f0", ["\u01f0", "\u01f0"]),  # composes only in lower case
        ("x2y snake_case 3.5 ½ e-mail", ["x", "y", "snake", "case", "e", "mail"]),
        ("'tis dogs' rock’n’roll a''b ' 5's", ["tis", "dogs", "rock'n'roll", "a", "b", "s"]),
        ("love\u2764\ufe0fyou \u2764\ufe0e 1\ufe0f\u20e3", ["love", "you"]),
        ("", []),
    ],
)
def test_tokens(text, words):
    assert tokenize(text) == words


@given(st.text() | st.text("aB'’ 1\u0301"))
def test_tokenizing_again_or_decomposing_first_changes_nothing(text):
    words = tokenize(text)
    assert tokenize(" ".join(words)) == words == tokenize(unicodedata.normalize("NFD", text))


def test_every_stop_word_is_something_that_the_tokenizer_can_give():
    assert [word for word in STOP_WORDS if tokenize(word) != [word]] == []


@pytest.mark.parametrize(
    ("text", "options", "terms"),
    [
        ("this was wheat", {"stop_words": ["this", "was"]}, ["wheat"]),
        ("don't sell", {"stop_words": ["don't"]}, ["sell"]),
        ("don’t sell", {"stop_words": ["don't"]}, ["sell"]),
        ("don't sell", {"stop_words": ["Don’t\n"]}, ["sell"]),
        ("the bank's o'clock", {}, ["bank", "oclock"]),
        ("the analogies", {"stop_words": None}, ["analog", "the"]),
        ("the analogies", {"stem": "1980"}, ["analogi"]),
        ("the analogies", {"stem": False}, ["analogies"]),
    ],
)
def test_words_are_stopped_and_then_stemmed(text, options, terms):
    assert BagOfWords(**options).fit([text]).get_feature_names_out() == terms


def test_a_text_with_no_known_term_is_a_zero_row_in_its_place():
    bag = BagOfWords()
    assert bag.fit_transform(["oil oils", "of the", "gas"]).tolist() == [[0, 2], [0, 0], [1, 0]]
    assert bag.transform(["wheat", "", "gas wheat"]).tolist() == [[0, 0], [0, 0], [1, 0]]
    assert bag.transform([]).shape == (0, 2)


def test_pruning_counts_documents_and_breaks_ties_alphabetically():
    texts = ["zinc oil gas tin tin tin tin", "zinc oil gas", "zinc"]
    assert BagOfWords(min_df=2, stem=False).fit(texts).vocabulary_ == {
        "gas": 0,
        "oil": 1,
        "zinc": 2,
    }
    assert BagOfWords(max_terms=2, stem=False).fit(texts).vocabulary_ == {"gas": 0, "zinc": 1}


def test_generators_serve_as_stop_words_and_as_texts():
    bag = BagOfWords(stop_words=iter(["oils"])).fit(iter(["oil oils"]))
    assert bag.transform(iter(["oil oils"])).tolist() == [[1]]


def test_an_array_of_texts_is_no_table():
    class Series(list):
        shape = (2,)

    assert BagOfWords().fit_transform(Series(["oil", "gas"])).tolist() == [[0, 1], [1, 0]]
