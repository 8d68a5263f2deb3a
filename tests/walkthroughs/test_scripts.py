"""Each walkthrough runs with nothing installed, and its page in the manual is that run's."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
PAGES = ROOT / "docs" / "walkthroughs"
NAMES = sorted(path.stem for path in (ROOT / "walkthroughs").glob("[0-9]*.py"))
STALE = "is stale: on Python 3.11, run `python -m walkthroughs --out docs/walkthroughs`"


def run(name, *options, **environment):
    """-S leaves out every installed package."""
    command = [sys.executable, "-S", "-W", "error", "-m", f"walkthroughs.{name}", *options]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | environment
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", timeout=300
    )


def files(folder, name):
    return {path.name: path.read_text("utf-8") for path in folder.glob(f"{name[:3]}*")}


@pytest.mark.parametrize("name", NAMES)
def test_a_walkthrough_runs_and_its_page_is_fresh(name, tmp_path):
    done = run(name, "--out", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Have open:" in done.stdout and "written and labelled by a language" in done.stdout
    assert "The exercise is waiting for you" in done.stdout

    made, committed = files(tmp_path, name), files(PAGES, name)
    assert all(str(tmp_path / file) in done.stdout for file in made)
    assert made.keys() == committed.keys(), f"{name} {STALE}"
    if sys.version_info[:2] == (3, 11):  # later ones round sums differently
        for file in made:
            assert made[file] == committed[file], f"{file} {STALE}"


def test_the_manual_holds_no_page_of_a_walkthrough_that_is_gone():
    assert {path.name[:3] for path in PAGES.iterdir()} == {name[:3] for name in NAMES}


def test_the_readme_lists_every_walkthrough_in_order():
    readme = (ROOT / "walkthroughs" / "README.md").read_text("utf-8")
    assert re.findall(r"\(\.\./docs/walkthroughs/(\w+)\.md\)", readme) == NAMES


def test_a_corpus_that_is_not_there_is_a_message(tmp_path):
    done = run(NAMES[0], "--corpus", "citeseer", "--out", tmp_path, TEXTABS_DATA=str(tmp_path))
    assert done.returncode == 2
    assert "fetch" in done.stderr and "Traceback" not in done.stderr
