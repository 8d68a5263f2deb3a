"""What every command shares."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import textabs_ref
from textabs_ref.cli import COMMANDS, main
from textabs_ref.cli.progress import ProgressLine
from textabs_ref.experiments.runner import Status

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-m", "textabs_ref"]
QUICK = ["compare", "--features", "mi,pls", "--sizes", "4", "--classifiers", "svm", "--folds", "2"]


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"textabs-ref {textabs_ref.__version__}\n"


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_help_has_examples(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    assert "examples:" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [[], ["reproduce"], ["reproduce", "zeng", "--jobs", "0"]])
def test_bad_usage_is_status_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


@pytest.mark.parametrize(
    ("paper", "names"), [("zeng", "reuters smart"), ("caragea", "citeseer cora-ml smart")]
)
def test_missing_data_gives_the_command_that_fetches_it(
    tmp_path, monkeypatch, capsys, paper, names
):
    monkeypatch.setenv("TEXTABS_DATA", str(tmp_path))
    assert main(["reproduce", paper]) == 2
    assert f"python -m textabs_ref fetch {names}" in capsys.readouterr().err


def test_the_numbers_are_the_same_for_any_jobs_and_when_resumed(tmp_path):
    def run(*options):
        command = [*PROGRAM, *QUICK, "--json", *options]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
        assert not done.stderr
        return json.loads(done.stdout)

    first = run("--jobs", "1", "--out", str(tmp_path))
    assert first == run("--jobs", "3")
    next((tmp_path / "jobs").iterdir()).unlink()
    assert first == run("--out", str(tmp_path))
    assert first == json.loads((tmp_path / "results.json").read_text())
    assert first["results"] != run("--seed", "1", "--out", str(tmp_path))["results"]


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *QUICK], cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_rewrites_a_terminals_line_and_spares_a_log(monkeypatch, capsys, terminal):
    times = iter([0, 10, 20, 40])
    monkeypatch.setattr("textabs_ref.cli.progress.monotonic", lambda: next(times))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    progress = ProgressLine()
    progress(Status(jobs=4, cost_left=8))
    progress(Status(jobs=4, finished=1, cost_done=2, cost_left=6))
    progress(Status(jobs=4, finished=1, cost_done=2, cost_left=6))
    lines = [
        "0 of 4 jobs done, 0:10 so far",
        "1 of 4 jobs done, 0:20 so far, about 1:00 left",
        "1 of 4 jobs done, 0:40 so far, about 0:40 left",
    ]
    assert capsys.readouterr().err == ("\r".join(lines) + "\r" if terminal else lines[-1] + "\n")
