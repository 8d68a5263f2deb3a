"""Runners for the command line, and for the scikit-learn script that does the like."""

import compileall
import csv
import json
import sys
from itertools import cycle, islice
from pathlib import Path

from textabs_ref.experiments.results import select

from .harness import HERE, Program
from .inputs import first_labels

OURS = [sys.executable, "-m", "textabs_ref"]
THEIRS = [sys.executable, "-P", HERE / "sklearn_script.py"]


def as_csv(data):
    with open("corpus.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *zip(data.X, first_labels(data.y))])
    return file.name


def results(output):
    """The JSON at the start of the output; lines of progress may follow it."""
    return json.JSONDecoder().raw_decode(output)[0]


def rows_written(output):
    lines = Path("out.svm").read_text("utf-8").splitlines()
    return sum(not line.startswith("#") for line in lines)


def our_import():
    """With its bytecode in place, as after an installation, and as the peer has it."""
    compileall.compile_dir(HERE.parents[1] / "textabs_ref", quiet=1)
    return Program([sys.executable, "-c", "import textabs_ref"])


def sklearn_import():
    return Program([*THEIRS, "import"])


def our_compare(data):
    def ltc_accuracy(output):
        [row] = select(results(output), features="ltc", classifier="svmlight")
        return row["accuracy"]

    return Program([*OURS, "compare", as_csv(data), "--json"], ltc_accuracy)


def sklearn_compare(data):
    return Program([*THEIRS, "compare", as_csv(data)], lambda output: results(output)["ltc"])


def our_features(data):
    options = ["--features", "ltc", "--out", "out.svm"]
    return Program([*OURS, "features", as_csv(data), *options], rows_written)


def sklearn_features(data):
    return Program([*THEIRS, "features", as_csv(data), "out.svm"], rows_written)


def classifying(program, data, documents, options):
    """The new documents are the training ones again, each with its words turned round."""
    new = (" ".join(reversed(text.split())) for text in islice(cycle(data.X), documents))
    with open("new.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["text"], *([text] for text in new)])

    def labels(_):
        with open("out.csv", encoding="utf-8", newline="") as file:
            return [row["label"] for row in csv.DictReader(file)]

    command = [*program, "classify", as_csv(data), "new.csv", "--out", "out.csv", *options]
    return Program(command, labels)


def our_classify(data, documents, *options):
    return classifying(OURS, data, documents, options)


def sklearn_classify(data, documents, *options):
    return classifying(THEIRS, data, documents, options)


def our_reproduction(paper):
    """Without --out, no job is saved or reused."""
    return Program(
        [*OURS, "reproduce", paper, "--json"],
        lambda output: f"{len(results(output)['results'])} rows of results",
    )
