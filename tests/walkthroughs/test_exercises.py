"""Each solution, pasted over its stub, is accepted. Wrong answers are not."""

import ast
import builtins
from pathlib import Path

import pytest

from textabs_ref.report.blocks import Chart
from walkthroughs.tools import page, series

HERE = Path(__file__).parent
SCRIPTS = sorted((HERE.parent.parent / "walkthroughs").glob("[0-9]*.py"))
SOLUTIONS = [
    node
    for node in ast.parse((HERE / "solutions.py").read_text("utf-8")).body
    if isinstance(node, ast.FunctionDef)
]


def do_exercise(script, body):
    """Run the first and last cells as a notebook would, with this body in the stub."""
    _, first, *_, last = script.read_text("utf-8").split("# %%\n")
    cells = ast.parse(first + last)
    stub = next(node for node in cells.body if isinstance(node, ast.FunctionDef))
    stub.body = body
    exec(compile(cells, script.name, "exec"), {})
    return stub


@pytest.mark.parametrize(
    ("script", "solution"),
    list(zip(SCRIPTS, SOLUTIONS, strict=True)),
    ids=[s.stem for s in SCRIPTS],
)
def test_the_solution_is_accepted(script, solution, capsys):
    stub = do_exercise(script, solution.body)
    assert stub.name == solution.name
    assert "Right: the oracle accepts" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return ta.js_divergence(p, q)", "matches  equal weights"),
        ("return 1 / 0", "ZeroDivisionError"),
        ("pass", "an answer has the shape in the contract"),
    ],
)
def test_a_wrong_answer_is_explained(body, said, capsys):
    do_exercise(SCRIPTS[3], ast.parse(body).body)
    output = capsys.readouterr().out
    assert "Not yet" in output and said in output and "Right" not in output


def test_an_answer_must_pass_on_every_input(capsys):
    inputs = [{"text": "a b"}, {"text": "A b"}, {"text": "c"}]
    page.Page("", "", "").mark("tokenize", lambda text: {"tokens": text.split()}, inputs)
    assert "Not yet" in capsys.readouterr().out


def test_a_notebook_shows_a_picture_in_place(monkeypatch, tmp_path):
    shown = []
    monkeypatch.setattr(builtins, "display", lambda data, raw: shown.append(data), raising=False)
    monkeypatch.setattr(page, "OUT", tmp_path)
    page.Page("", "", "").chart(Chart("c", "Title", "x", "y", [series("a", [1, 2], [3, 4])]))
    assert shown == [{"image/svg+xml": (tmp_path / "c.svg").read_text("utf-8")}]
