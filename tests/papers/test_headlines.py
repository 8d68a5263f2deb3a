"""The headline experiments at full size, through the command line. They take minutes."""

import json
import subprocess
import sys
from statistics import fmean

from tests.data import needs
from textabs_ref.experiments.results import select


def reproduce(paper):
    command = [sys.executable, "-m", "textabs_ref", "reproduce", paper, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def test_abstraction_beats_all_words_on_citeseer():
    needs("citeseer", "cora-ml", "smart")
    results = reproduce("caragea")
    assert len(results["results"]) == 2 * 7 * 2  # corpora, representations, classifiers
    [words] = select(results, corpus="citeseer", features="words", classifier="svm")
    rows = select(results, corpus="citeseer", features="abstraction", classifier="svm")
    assert [row["size"] for row in rows] == [25, 50, 100]
    abstraction = fmean(row["accuracy"] for row in rows)
    assert abstraction >= 0.705
    assert abstraction - words["accuracy"] >= 0.025
    assert all(row["converged"] for row in select(results, classifier="svm"))


def test_pls_reaches_the_papers_figure_on_reuters():
    needs("reuters", "smart")
    results = reproduce("zeng")
    [terms], [lsi], [pls] = (select(results, features=name) for name in ("ltc", "lsi", "pls"))
    assert pls["micro_f1"] >= 0.885
    assert pls["macro_f1"] >= 0.48
    assert pls["micro_f1"] > terms["micro_f1"] > lsi["micro_f1"]
    assert all(row["converged"] for row in results["results"])
