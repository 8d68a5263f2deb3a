"""Every notebook runs in a real kernel, outside the clone, against an installed package.

These tests need an environment of their own:

    pip install --group notebooks '.[test]'
"""

import subprocess
import sys

import pytest

from tests.lesson.course import ROOT, every_lesson
from tests.lesson.mistakes import solution
from textabs_ref.lesson.exercises import exercise_in

nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
WHERE = "import textabs_ref; print(textabs_ref.__file__)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    found = subprocess.run([sys.executable, "-I", "-c", WHERE], capture_output=True, text=True)
    if "site-packages" not in found.stdout:
        pytest.skip("the package is not installed, or only as a link to the clone")
    folder = tmp_path_factory.mktemp("notebooks")
    command = [sys.executable, "-m", "walkthroughs", "--notebooks", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


def displayed(book):
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    forms = [output.data for output in outputs if output.output_type == "display_data"]
    return [form for form in forms if not form["text/plain"].startswith("Warning: ")]


@every_lesson
def test_a_notebook_runs_shows_what_it_came_with_and_marks(script, folder, monkeypatch):
    book = nbformat.read(folder / f"{script.stem}.ipynb", as_version=4)
    nbformat.validate(book)
    prose = [cell.source for cell in book.cells if cell.cell_type == "markdown"]
    assert prose[0].startswith("# ") and any("$" in text for text in prose)

    name, stored = exercise_in(script.read_text("utf-8")).name, displayed(book)
    [unfinished] = [cell for cell in book.cells if f'check("{name}"' in cell.source]
    finished = nbformat.v4.new_code_cell(solution(name) + unfinished.source.splitlines()[-1])
    where = nbformat.v4.new_code_cell(WHERE)
    book.cells += [finished, where]
    monkeypatch.delenv("PYTHONPATH", raising=False)
    nbclient.execute(book, cwd=folder)

    assert "site-packages" in where.outputs[0].text
    assert displayed(book) == stored
    assert unfinished.outputs[0].text.startswith("Not started")
    assert finished.outputs[0].text.startswith("Right.")
