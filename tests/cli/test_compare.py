"""`compare` on a user's files."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from textabs_ref.cli import main
from textabs_ref.experiments import runner

LABELS = ["<b>", "=1+1", "crude, light"]
WORDS = ["oats rye barley", "tin lead zinc", "oil barrel well"]
ROWS = [(f"{WORDS[i % 3]} {'x' * (1 + i)}", LABELS[i % 3]) for i in range(15)]
QUICK = ["--features", "words,abstraction", "--sizes", "3", "--classifiers", "svm"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runner, "process_pool", lambda workers: ThreadPoolExecutor(1))
    with open("mine.csv", "w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *ROWS, ("no label", ""), ROWS[0]])


def test_it_says_what_was_read_and_what_was_found(capsys):
    assert main(["compare", "mine.csv", *QUICK, "--out", "report"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    for expected in (
        "mine: 16 documents, 3 classes",
        "left out 1 row with no label; kept 1 duplicate",
        "'<b>' 6, '=1+1' 5, 'crude, light' 5",
        "3 abstraction, SVM (SMO) 100.0",
        "not significant",
        "best of 2 rows, and for overlapping folds",
        "barley oats rye",
    ):
        assert expected in text
    page = Path("report/report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;" in page and "<b>" not in page


def test_a_test_file_is_scored_and_not_trained_on(capsys):
    Path("test.jsonl").write_text(
        '{"text": "oats", "label": "<b>"}\n{"text": "fish", "label": "new\\ud800"}'
    )
    assert (
        main(["compare", "mine.csv", "--test", "test.jsonl", *QUICK, "--json", "--out", "o"]) == 0
    )
    assert json.loads(capsys.readouterr().out)["results"][1]["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv"], "cannot read absent.csv: No such file"),
        (["mine.csv", "--stop-words", "absent"], "cannot read --stop-words absent"),
        (["sample", "--test", "mine.csv"], "sample is a known corpus"),
        (["mine.csv", "--out", "mine.csv"], "over or into the input mine.csv"),
        (["mine.csv", "--test", "results.json", "--out", "."], "the input results.json"),
        (["classes", "--out", "classes/report"], "over or into the input classes"),
        (["mine.csv", "--out", "results.json/report"], "--out cannot write"),
    ],
)
def test_refusals_come_before_any_work(monkeypatch, capsys, arguments, message):
    monkeypatch.delattr(runner.Runner, "run")
    Path("results.json").write_text('{"text": "oats", "label": "a"}')
    Path("classes/a").mkdir(parents=True)
    Path("classes/a/1").write_text("oats")
    assert main(["compare", *arguments]) == 2
    assert message in capsys.readouterr().err
