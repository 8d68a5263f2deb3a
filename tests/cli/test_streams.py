"""A reader that leaves loses no file, and output that is cut short is a failure."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FEATURES = [sys.executable, "-m", "textabs_ref", "features", "sample", "--max-terms", "50"]


def test_every_file_is_written_though_the_reader_has_left(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*FEATURES, "--hold-out", "--out", tmp_path / "x.svm"]
    done = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 0
    assert sorted(os.listdir(tmp_path)) == ["x.svm", "x.svm.names.json", "x.test.svm"]


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_a_failure(tmp_path, unbuffered):
    resource = pytest.importorskip("resource")
    with (tmp_path / "out").open("wb") as out:
        done = subprocess.run(
            FEATURES,
            cwd=ROOT,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            stdout=out,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert done.returncode == 2 and done.stderr.endswith(b"File too large\n")
