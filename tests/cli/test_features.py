"""What `features` writes, and where. `tests/peers/test_formats.py` has other programs read it."""

import json
import os
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.corpora.server import contents
from textabs_ref.cli import main
from textabs_ref.corpora import read_corpus

TRAIN = "text,label\noats oats rye,grain\ntin,metal\nthe,metal\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.csv").write_text(TRAIN)
    Path("a.test.csv").write_text("text,label\nrye fish,it's new\n")


def test_counts_go_to_standard_output_with_no_comment(capsys):
    assert main(["features", "train.csv"]) == 0
    output = capsys.readouterr()
    assert output.out.splitlines() == ["-1 1:2 2:1 3:0", "1 3:1", "1 3:0"]
    assert output.err.startswith("train: 3 documents, 2 classes, 3 terms")
    assert "-1 is 'grain', 1 is 'metal'" in output.err


def test_the_names_go_in_a_file_beside_the_numbers():
    assert main(["features", "train.csv", "--out", "x.svm"]) == 0
    assert json.loads(Path("x.svm.names.json").read_text()) == {
        "classes": {"-1": "grain", "1": "metal"},
        "features": {"1": "oats", "2": "rye", "3": "tin"},
    }


@pytest.mark.parametrize(
    ("labels", "codes"),
    [("1 0", "1 -1"), ("1 -1", "1 -1"), ("10 9", "1 -1"), ("0 5 2", "0 5 2"), ("b c a", "2 3 1")],
)
def test_two_classes_are_minus_one_and_one(capsys, labels, codes):
    Path("mine").write_text("text,label\n" + "".join(f"oats,{y}\n" for y in labels.split()))
    assert main(["features", "mine"]) == 0
    assert capsys.readouterr().out.split()[::2] == codes.split()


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


@pytest.mark.parametrize("labels", [["it's {a}", "?", "it's {a}"], [["a", "class"], [], ["a"]]])
def test_arff_is_read_back(labels):
    rows = zip(["class class rye", "tin", "the"], labels)
    Path("mine").write_text(json.dumps([{"text": text, "label": y} for text, y in rows]))
    assert main(["features", "mine", "--out", "x.arff"]) == 0
    corpus = read_corpus("x.arff")
    assert corpus.counts == [{"class": 2, "rye": 1}, {"tin": 1}, {}]
    assert corpus.labels == read_corpus("mine").labels


def test_it_tells_of_fewer_features(capsys):
    assert main(["features", "train.csv", "--features", "abstraction", "--fit-on-all"]) == 0
    assert "Only 3 features" in capsys.readouterr().err


def test_a_held_out_part_is_not_fitted_and_shares_no_copy():
    words = ["zq" + a + b for a in "bcdfg" for b in "bcdfg"]
    rows = [
        f"{spelled},{i % 2}\n" for i, word in enumerate(words) for spelled in (word, word.upper())
    ]
    Path("mine").write_text("text,label\n" + "".join(rows))
    options = ["--features", "mi", "--size", "25", "--hold-out", "--out", "x.svm"]
    assert main(["features", "mine", *options]) == 0
    train, test = read_corpus("x.svm"), read_corpus("x.test.svm")
    assert len(train.counts) == 40 and all(train.counts) and test.counts == [{}] * 10


@pytest.mark.parametrize("out", [[], ["--out", "x\x1b.svm"], ["--out", "x.arff"], ["--test", "\a"]])
def test_no_control_character_gets_out(capsys, out):
    controls = "\x1b\a\x9b\u202e"
    Path(f"a{controls}").write_text(f"text,label\noats,a{controls}b\nrye,c\n", "utf-8")
    main(["features", f"a{controls}", *out])
    written = "".join(path.read_text("utf-8") for path in Path().glob("x*"))
    shown = written + "".join(capsys.readouterr())
    assert shown and not set(shown) & set(controls)


def test_a_stale_test_part_is_not_left_beside_a_new_file(capsys):
    assert main(["features", "train.csv", "--test", "a.test.csv", "--out", "x.svm"]) == 0
    before = Path("x.svm").read_text()
    assert main(["features", "train.csv", "--features", "ltc", "--out", "x.svm"]) == 2
    assert "x.test.svm would stand beside" in capsys.readouterr().err
    assert Path("x.svm").read_text() == before


def test_a_full_disk_leaves_every_old_file(monkeypatch):
    command = ["features", "train.csv", "--test", "a.test.csv", "--out", "new/x.svm"]
    assert main(command) == 0
    before = contents(Path("new"))
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[None, OSError("No space left")]))
    assert main([*command, "--features", "ltc"]) == 2
    assert contents(Path("new")) == before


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
        *((["--features", name], "--hold-out") for name in ("mi", "chi2", "abstraction", "pls")),
        (["--test", "a.test.csv", "--hold-out"], "has a test part already"),
        (["--hold-out", "--out", "x"], "5 documents or more"),
        (["--size", "3"], "words has no --size"),
    ],
)
def test_a_refusal_writes_nothing(capsys, options, message):
    os.symlink("train.csv", "link")
    assert main(["features", "train.csv", *options]) == 2
    assert message in capsys.readouterr().err
    assert sorted(os.listdir()) == ["a.test.csv", "link", "train.csv"]
    assert Path("train.csv").read_text() == TRAIN
