"""What `features` writes, and where. `tests/peers/test_formats.py` has other programs read it."""

import os
from pathlib import Path

import pytest

from textabs_ref.cli import main
from textabs_ref.corpora import read_corpus

TRAIN = "text,label\noats oats rye,grain\ntin,metal\nthe,metal\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.csv").write_text(TRAIN)
    Path("a.test.csv").write_text("text,label\nrye fish,it's new\n")


def test_counts_go_to_standard_output_with_their_names(capsys):
    assert main(["features", "train.csv"]) == 0
    output = capsys.readouterr()
    assert output.out.splitlines() == [
        *('# class -1: "grain"', '# class 1: "metal"'),
        *('# feature 1: "oats"', '# feature 2: "rye"', '# feature 3: "tin"'),
        *("-1 1:2 2:1 3:0", "1 3:1", "1 3:0"),
    ]
    assert output.err.startswith("train: 3 documents, 2 classes, 3 terms")


def test_both_parts_share_the_header_of_the_training_fit():
    assert main(["features", "train.csv", "--test", "a.test.csv", "--out", "new/x.arff"]) == 0
    train, test = (Path(f"new/x{p}.arff").read_text().split("@data\n") for p in ("", ".test"))
    assert train[0] == test[0] and "fish" not in train[0]
    assert test[1] == "{1 1,3 'it\\'s new'}\n"
    assert sorted(os.listdir("new")) == ["x.arff", "x.test.arff"]


def test_label_sets_and_empty_rows_are_read_back():
    Path("sets").write_text("1,2 7:2 9:1\n 7:0\n2 9:4\n")
    assert main(["features", "sets", "--out", "again"]) == 0
    corpus = read_corpus("again")
    assert (corpus.texts, corpus.labels) == (["1:2 2:1", "", "2:4"], [{"1", "2"}, set(), {"2"}])


def test_it_tells_of_fewer_features_and_of_a_fit_to_every_label(capsys):
    assert main(["features", "train.csv", "--features", "abstraction"]) == 0
    message = capsys.readouterr().err
    assert "Only 3 features" in message and "add --test" in message


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "train.csv"], "the input train.csv"),
        (["--out", "link"], "the input train.csv"),
        (["--out", "absent/../train.csv"], "the input train.csv"),
        (["--test", "a.test.csv", "--out", "a.csv"], "the input a.test.csv"),
        (["--stop-words", "a.test.csv", "--out", "a.test.csv"], "the input a.test.csv"),
        (["--out", "."], "not an ordinary file"),
        (["--test", "a.test.csv"], "give --out"),
        (["--size", "3"], "words has no --size"),
    ],
)
def test_a_refusal_writes_nothing(capsys, options, message):
    os.symlink("train.csv", "link")
    assert main(["features", "train.csv", *options]) == 2
    assert message in capsys.readouterr().err
    assert sorted(os.listdir()) == ["a.test.csv", "link", "train.csv"]
    assert Path("train.csv").read_text() == TRAIN
