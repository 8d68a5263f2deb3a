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


@pytest.mark.parametrize(
    "typeset", ["classi\ufb01cation", "classi\u00adfication", "\uff43lassifi\u2060cation\u2122"]
)
def test_typesetting_changes_no_term(typeset):
    bag = BagOfWords().fit([typeset, "classification"])
    assert bag.get_feature_names_out() == ["classif"]


def test_an_endless_run_of_marks_is_refused_and_a_long_one_is_not():
    assert BagOfWords().fit_transform(["a" + "\u0301\u0316" * 400]).shape == (1, 1)
    with pytest.raises(ValueError, match="1,000 combining marks in a row"):
        BagOfWords().fit(["a" + "\u0301\u0316" * 40_000])


def test_a_tokenizer_and_a_stemmer_of_ones_own():
    bag = BagOfWords(tokenizer=str.split, stem=lambda word: word[:3])
    assert bag.fit_transform(["The B2B B2Bs oil", "oils"]).tolist() == [[2, 1], [0, 1]]
    assert bag.get_feature_names_out() == ["B2B", "oil"]


def test_counted_documents_are_only_pruned_and_numbers_go_by_size():
    bag = BagOfWords(min_df=2)
    X = bag.fit_transform([{"10": 0.5, "9": 1, "3": 1}, {"9": 2, "10": 3}])
    assert (bag.words_, X.tolist()) == (["9", "10"], [[1, 0.5], [2, 3]])
    with pytest.raises(ValueError, match="must hold texts, but item 0"):
        bag.fit([{"text": "oil"}])


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ({"tokenizer": str.lower}, "what tokenizer gives must be a sequence of words, not one str"),
        ({"tokenizer": lambda text: [("a", "b")]}, "tokenizer must give strings"),
        ({"stem": {}.get}, "stem must give a string, but gave None for 'oil'"),
    ],
)
def test_a_function_of_ones_own_that_gives_no_words_is_named(option, cause):
    with pytest.raises(ValueError, match=cause):
        BagOfWords(**option).fit(["oil"])
