import json
import os
from pathlib import Path

import pytest

from textabs_ref.corpora.writing import write_atomically
from textabs_ref.experiments.files import load_results
from textabs_ref.report.pages import write_report

STORED = Path(__file__).parents[2] / "docs" / "results"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space left")

    write_atomically(path := tmp_path / "new" / "results.json", b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        write_atomically(path, b"new")
    assert [p.read_bytes() for p in path.parent.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{", "not JSON"), ("[]", "format_version None"), ('{"format_version": 2}', "later release")],
)
def test_what_is_not_a_results_file_is_named(tmp_path, content, cause):
    (path := tmp_path / "results.json").write_text(content)
    with pytest.raises(ValueError, match=cause):
        load_results(path)


@pytest.mark.parametrize("paper", ["caragea", "zeng"])
def test_stored_results_open_and_the_manuals_charts_are_theirs(tmp_path, paper):
    write_report(load_results(STORED / f"{paper}.json"), tmp_path)
    charts = list(STORED.glob(f"{paper}-*.svg"))
    assert charts
    for chart in charts:
        assert chart.read_bytes() == (tmp_path / chart.name).read_bytes()


def test_format_1_opens_whole(tmp_path):
    """The file is as release 0.1.0 wrote it, and is never to be written again."""
    path = Path(__file__).with_name("format_1.json")
    results = load_results(path)
    assert results == json.loads(path.read_bytes())
    assert "40.1 ± 2.8" in write_report(results, tmp_path).read_text(encoding="utf-8")


def test_claims_as_0_1_wrote_them_are_shown_whole(tmp_path):
    claim = {"paper": "zeng", "claim": "It wins.", "verdict": "holds", "evidence": "knn: +1.5."}
    results = load_results(STORED / "zeng.json") | {"claims": [claim]}
    page = write_report(results, tmp_path).read_text(encoding="utf-8")
    assert all(claim[key] in page for key in ("claim", "verdict", "evidence"))
