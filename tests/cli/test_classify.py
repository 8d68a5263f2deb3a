"""`classify` on a user's files."""

import csv
import io
import json
from pathlib import Path

import pytest

from textabs_ref.cli import main
from textabs_ref.experiments.methods import CLASSIFIERS, METHODS

LABELS = ["grain", "=metal", "-1"]
WORDS = ["oats rye barley", "tin lead zinc", "oil barrel well"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(f"{WORDS[i % 3]} {'x' * (1 + i)}", LABELS[i % 3]) for i in range(15)]
    with open("train.csv", "w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    Path("new.csv").write_text('id,text\n1,"Oats, rye and tin"\n2,=zinc()\n3,\n4,oil\x1b well\n')


def classified(capsys, *arguments):
    assert main(["classify", *arguments]) == 0
    out, err = capsys.readouterr()
    return list(csv.DictReader(io.StringIO(out))), err


def test_every_new_text_gets_a_row_and_stays_text(capsys):
    rows, remarks = classified(capsys, "train.csv", "new.csv", "--explain")
    assert [row["document"] for row in rows] == ["line 2", "line 3", "line 4", "line 5"]
    assert [rows[i]["label"] for i in (0, 1, 3)] == ["grain", "'=metal", "-1"]
    assert [row["guess"] for row in rows] == ["no", "no", "yes", "no"]
    assert (rows[0]["for"], rows[0]["against"]) in [("oats rye", "tin"), ("rye oats", "tin")]
    assert (rows[1]["text"], rows[3]["text"]) == ("'=zinc()", "oil\\x1b well")
    assert "For 1, the label is a guess" in remarks


@pytest.mark.parametrize(
    "options",
    [
        *(["--features", name, "--classifier", "knn", "--sweeps", "30"] for name in METHODS),
        *(["--classifier", name, "--features", "words"] for name in CLASSIFIERS),
    ],
)
def test_every_method_and_classifier_labels_and_explains(capsys, options):
    rows, _ = classified(capsys, "train.csv", "new.csv", "--explain", *options)
    assert len(rows) == 4 and rows[2]["guess"] == "yes"
    assert {row["label"] for row in rows} <= {"grain", "'=metal", "-1"}


@pytest.mark.parametrize("classifier", ["svmlight", "knn"])
@pytest.mark.parametrize(
    ("b", "expected"), [("b", ["a|b", "a"]), ("b|é", ['["a", "b|é"]', '["a"]'])]
)
def test_label_sets_are_joined_and_a_file_is_written(capsys, classifier, b, expected):
    pairs = [("oats", ["a"]), ("tin", [b]), ("oats tin", ["a", b])] * 4
    Path("sets").write_text("\n".join(json.dumps({"text": t, "labels": y}) for t, y in pairs))
    Path("lines.txt").write_text("tin and oats\noats\n")
    options = "--classifier", classifier, "--out", "labels.csv"
    assert classified(capsys, "sets", "lines.txt", *options)[0] == []
    rows = csv.DictReader(Path("labels.csv").read_text("utf-8").splitlines())
    assert [row["label"] for row in rows] == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train.csv", "absent"], "cannot read absent"),
        (["train.csv", "new.csv", "--out", "new.csv"], "over or into the input new.csv"),
        (["train.csv", "new.csv", "--size", "3"], "ltc has no --size"),
    ],
)
def test_refusals(capsys, arguments, message):
    assert main(["classify", *arguments]) == 2
    assert message in capsys.readouterr().err
