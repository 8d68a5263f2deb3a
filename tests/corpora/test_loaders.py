"""Each corpus loads with the documents and labels that it is known to have."""

import hashlib
import io
import json
import pickle
import re
from collections import Counter

import pytest

from tests.data import needs
from textabs_ref.corpora import Corpus, load_corpus, smart_stop_words
from textabs_ref.corpora.cora import Inert, InertUnpickler, made_up_word
from textabs_ref.corpora.reuters import Story, corpus_of, mod_apte_stories


def test_the_sample_has_main_and_second_subjects():
    sample = load_corpus("sample")
    assert len(sample.texts) == len(sample.labels) == len(sample.label_sets) >= 240
    assert set(sample.labels) == set().union(*sample.label_sets)
    assert len(set(sample.labels)) == 6
    assert all(main in labels for main, labels in zip(sample.labels, sample.label_sets))
    assert {len(labels) for labels in sample.label_sets} == {1, 2}
    assert "language model" in sample.note


@pytest.mark.parametrize("part", ["train", "test"])
def test_a_corpus_without_a_split_has_no_parts(part):
    with pytest.raises(ValueError, match="'pets' has no fixed split"):
        getattr(Corpus.single_label("pets", ["purr"], ["cat"]), part)


def test_citeseer():
    needs("citeseer")
    corpus = load_corpus("citeseer")
    sizes = {"DB": 685, "IR": 641, "ML": 569, "Agents": 562, "HCI": 490, "AI": 239}
    assert Counter(corpus.labels) == sizes
    assert repr(corpus) == "<Corpus 'citeseer': 3,186 documents, 6 labels>"


def test_cora_ml_equals_an_independent_reading():
    needs("cora-ml")
    corpus = load_corpus("cora-ml")
    assert repr(corpus) == "<Corpus 'cora-ml': 2,995 documents, 7 labels>"
    documents = json.dumps(list(zip(corpus.labels, corpus.texts)))
    digest = hashlib.sha256(documents.encode()).hexdigest()
    assert digest == "6dba4b58d8ba7092962124e8d61925bbfcc03bc43be42b00cde793a3feb956df"


def test_the_unpickler_calls_nothing_that_a_pickle_names(capsys):
    class Greeting:
        def __reduce__(self):
            return print, ("hello",)

    result = InertUnpickler(io.BytesIO(pickle.dumps(Greeting()))).load()
    assert isinstance(result, Inert)
    assert result.arguments == ("hello",)
    assert capsys.readouterr().out == ""


def test_cora_linqs():
    needs("cora-linqs")
    corpus = load_corpus("cora-linqs")
    assert sorted(Counter(corpus.labels).values()) == [180, 217, 298, 351, 418, 426, 818]
    assert sum(len(text.split()) for text in corpus.texts) == 49_216


def test_made_up_words_are_distinct_and_give_a_stemmer_nothing_to_remove():
    words = {made_up_word(column) for column in range(1433)}
    assert len(words) == 1433
    assert all(re.fullmatch("zq[a-z]+", word) and not set(word) & set("aeiouys") for word in words)


def test_smart_stop_words():
    needs("smart")
    words = smart_stop_words()
    assert len(words) == 570
    assert {"a", "don't", "would", "zero"} <= words


def test_reuters_is_mod_apte_with_90_categories():
    needs("reuters")
    corpus = load_corpus("reuters")
    assert repr(corpus.train) == "<Corpus 'reuters': 7,770 documents, 90 labels>"
    assert repr(corpus.test) == "<Corpus 'reuters': 3,019 documents, 90 labels>"
    assert corpus.labels == corpus.label_sets
    assert sum("earn" in labels for labels in corpus.train.labels) == 2877
    assert sum("earn" in labels for labels in corpus.test.labels) == 1087
    assert all(text and "&#" not in text and "&lt;" not in text for text in corpus.texts)


def story(text, attributes='TOPICS="YES" LEWISSPLIT="TRAIN"'):
    return (
        f'<REUTERS {attributes} NEWID="1">\n<TOPICS><D>corn</D><D>oat</D><D>corn</D></TOPICS>\n'
        f"<PLACES><D>usa</D></PLACES>\n{text}\n</REUTERS>\n"
    )


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<TEXT>&#2;<TITLE>A&amp;B &lt;AB></TITLE>"
            "<DATELINE>OSLO</DATELINE><BODY>Up.&#3;</BODY></TEXT>",
            "A&B <AB>\nUp.",
        ),
        ('<TEXT TYPE="BRIEF">&#2;***<TITLE>OATS UP\n</TITLE>Blah blah blah.</TEXT>', "OATS UP"),
        ('<TEXT TYPE="UNPROC">&#2;\nOats rose.\n&#3;</TEXT>', "Oats rose."),
    ],
)
def test_the_three_forms_of_a_reuters_story(markup, text):
    assert list(mod_apte_stories(story(markup))) == [("TRAIN", {"corn", "oat"}, text)]


@pytest.mark.parametrize(
    "attributes", ['TOPICS="NO" LEWISSPLIT="TRAIN"', 'TOPICS="YES" LEWISSPLIT="NOT-USED"']
)
def test_stories_outside_mod_apte_are_passed_over(attributes):
    assert list(mod_apte_stories(story("<TEXT>Oats.</TEXT>", attributes))) == []


def test_only_categories_in_both_parts_are_kept():
    corpus = corpus_of(
        [
            Story("TEST", frozenset({"corn", "tin"}), "first"),
            Story("TRAIN", frozenset({"oat"}), "second"),
            Story("TRAIN", frozenset({"corn", "oat"}), "third"),
        ]
    )
    assert (corpus.train.texts, corpus.train.labels) == (["third"], [{"corn"}])
    assert (corpus.test.texts, corpus.test.labels) == (["first"], [{"corn"}])
