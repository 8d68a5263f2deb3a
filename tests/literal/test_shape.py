"""What makes the folder a text to hand out: its size, its examples, and that it stands alone."""

import ast
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from textabs_ref import literal
from textabs_ref.literal import caragea

FOLDER = Path(literal.__file__).parent
FILES = sorted(FOLDER.glob("*.py"))
CONTENTS = re.findall(r"(?m)^ {8}([a-z0-9]+) {2,}", literal.__doc__)
every_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)


def parsed(path):
    return ast.parse(path.read_text("utf-8"))


def code_lines(path):
    """The numbers of the lines that are not blank, a comment or part of a docstring."""
    lines = enumerate(path.read_text("utf-8").splitlines(), start=1)
    code = {number for number, line in lines if line.strip() and line.strip()[0] != "#"}
    for node in ast.walk(parsed(path)):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            code -= set(range(node.body[0].lineno, node.body[0].end_lineno + 1))
    return code


def test_both_papers_take_at_most_600_lines():
    assert sum(len(code_lines(path)) for path in FILES) <= 600


@every_file
def test_each_function_has_at_most_25_lines_and_an_example(path):
    code = code_lines(path)
    for node in ast.walk(tree := parsed(path)):
        if isinstance(node, ast.FunctionDef):
            assert len(code & set(range(node.lineno, node.end_lineno + 1))) <= 25, node.name
            assert node not in tree.body or ">>>" in ast.get_docstring(node), node.name


def test_the_contents_list_every_file_after_those_that_it_uses():
    assert sorted(CONTENTS) == [path.stem for path in FILES if not path.stem.startswith("__")]
    for place, name in enumerate(CONTENTS):
        for node in ast.walk(parsed(FOLDER / f"{name}.py")):
            if isinstance(node, ast.ImportFrom) and node.level:
                used = [node.module] if node.module else [alias.name for alias in node.names]
                assert node.level == 1 and set(used) <= set(CONTENTS[:place]), name


def test_copied_alone_it_says_what_it_needs_and_then_runs_both_experiments(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "papers")

    def run(*arguments):  # -E and -S keep the package out of reach
        command = [sys.executable, "-E", "-S", "-m", "papers", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert (refusal := run()).returncode == 1 and "subjects<TAB>text" in refusal.stderr
    rows = ["fuel\tOil\toil wells", "fuel,grain\tGas\tgas and corn", "grain\tRice\trice crops"] * 20
    (tmp_path / "own.tsv").write_text("\n".join(["subjects\ttitle\ttext", *rows]), "utf-8")
    output = run("own.tsv").stdout
    assert "FA: accuracy 100.0%" in output and "PLSSI: micro-F1 1.000, macro-F1 1.000" in output


def test_the_readme_shows_the_real_equation_4():
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    heading, _, body = inspect.getsource(caragea.merge_cost).split('"""')
    assert heading.rstrip() + body in readme
