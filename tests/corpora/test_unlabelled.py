"""New documents are all kept, in order and with their places, and need no labels."""

import csv
import io
from functools import partial

import pytest

from textabs_ref.corpora import read_unlabelled

TEXTS = ["wheat rose, they said", "", "crude fell again today"]


@pytest.fixture
def new(read):
    return partial(read, reader=read_unlabelled)


@pytest.mark.parametrize(
    ("content", "first_line"),
    [
        ("{}\n{}\n{}\n\n", 1),
        ("text\n{}\n{}\n{}\n", 2),
        ('Review\n"{}"\n"{}"\n{}\n', 2),
        ('id,text\n1,"{}"\n2,{}\n3,{}\n', 2),
        ('text,label\n"{}",\n{},\n{},\n', 2),
        ("key\tstory\na1\t{}\nb2\t{}\nc3\t{}\n", 2),
        (f"{'9f' * 40}\t{{}}\n{'8e' * 40}\t{{}}\n{'7d' * 40}\t{{}}\n", 1),
        ('1,"{}"\n2,{}\n3,{}\n', 1),
        ('{{"text": "{}"}}\n{{"id": 2, "text": "{}"}}\n{{"text": "{}"}}', 1),
    ],
)
def test_every_document_keeps_its_place(new, content, first_line):
    documents = new(content.format(*TEXTS))
    assert documents.texts == TEXTS
    assert documents.places == [f"line {first_line + i}" for i in range(3)]


@pytest.mark.parametrize(
    "texts",
    [
        ["Well, wheat rose", "Sadly, crude fell"],
        ['"it opens', "between", 'it closes"'],
        ["no comma", "a fine crop, review", "none here"],
        ["The crop is late", "This well is dry"] * 5,
        ["[urgent] one line alone"],
        ["Exports were 1,200 tonnes, up from 900"],
        ["Today, wheat rose", "Today, crude fell", "Later, tin held", "Later, it slid"],
        ['"It is up," he said', 'She said "down," and left'],
        ["Superb", "the crop is late this year", "crude fell again this week"],
    ],
)
def test_prose_is_not_taken_for_a_table(new, texts):
    assert new("\n".join(texts)).texts == texts


@pytest.mark.parametrize("header", [[], ["text"], ["0"], ["Customer feedback"]])
def test_one_column_of_csv(new, header):
    texts = ['wheat is "up", they said', "crude fell\nagain this week", "tin is as it was"] * 4
    csv.writer(output := io.StringIO()).writerows(zip(header + texts))
    assert new(output.getvalue()).texts == texts


def test_a_short_first_text_is_no_header(new):
    assert len(new('Superb\n"wheat rose, they all said"\n').texts) == 2


def test_a_json_string_on_each_line(new):
    assert new('"oats"\n"the \\"rye\\" is\\nlate again"\n').texts[1] == 'the "rye" is\nlate again'


def test_a_json_list_of_strings(new):
    assert new('["oats", null, "tin"]').texts == ["oats", "", "tin"]


@pytest.mark.parametrize(("text", "label"), [("head,story", "kind"), ("2,3", "1")])
def test_the_training_columns_less_the_label(read, new, text, label):
    training = read("kind,head,story,by\na,Oats,grow,me\n", text=text, label=label)
    documents = new("head,story,by\nTin,shines,you\n", text=text, label=label, like=training)
    assert documents.texts == ["Tin\nshines"]


def test_a_name_that_is_given_marks_the_header(new):
    assert new("story\noats\n", text="story", label="kind").texts == ["oats"]


def test_the_training_labels_are_known_in_a_short_file(read, new):
    training = read("text,label\noats,grain\ncrude,fuel\n")
    assert new("oil is dear, fuel\n", like=training).texts == ["oil is dear"]


def test_a_first_word_is_a_label_only_if_it_was_in_training(read, new):
    by_columns, label_first = "text,label\noats,grain\noil,fuel\n", "grain a\nfuel b\n" * 4
    assert new("fuel is dear\n", like=read(by_columns)).texts == ["fuel is dear"]
    assert new("fuel is dear\n", like=read(label_first)).texts == ["is dear"]


@pytest.mark.parametrize("content", ["id,label\n1,grain\n2,fuel\n", "1,0\n2,1\n", ""])
def test_ids_and_labels_are_no_texts(new, content):
    with pytest.raises(ValueError, match=r"--text|is empty"):
        new(content)


def test_a_flat_folder(tmp_path):
    for name, text in zip("abc", TEXTS):
        (tmp_path / f"{name}.txt").write_text(text)
    documents = read_unlabelled(tmp_path, text="story")
    assert (documents.texts, documents.places) == (TEXTS, ["a.txt", "b.txt", "c.txt"])


def test_numbers(read, new):
    assert new("1:2\n0 3:1\n").documents == [{"1": 2}, {"3": 1}]
    arff = "@relation r\n@attribute class real\n@attribute y {a,b}\n@data\n2,?\n"
    assert new(arff).documents == [{"class": 2}]
    with pytest.raises(ValueError, match="both hold texts, or both numbers"):
        new("oats\n", like=read("1 1:2\n"))
