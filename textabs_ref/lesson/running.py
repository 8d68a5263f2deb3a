"""Running a lesson's file one cell at a time, and keeping what each cell shows."""

import ast
import io
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from ..base.checks import FitWarning
from ..report.blocks import Paragraph
from . import show
from .content import Cell, Code, Lesson, Output, Printed, Prose, Question
from .marking import Exercise

SAMPLE = 'lesson.corpus("sample"'


def run(script: str | Path, corpus: str = "sample", **reading: str) -> Lesson:
    """A lesson's content. `corpus` and `reading` are as for `lesson.corpus`."""
    return assembled(script, list(cells(script, corpus, **reading)))


def assembled(script: str | Path, found: list[Cell]) -> Lesson:
    opening = next(cell for cell in found if isinstance(cell, Prose))
    return Lesson(Path(script).stem, opening.markdown.splitlines()[0].lstrip("# "), found)


def cells(script: str | Path, corpus: str = "sample", **reading: str) -> Iterator[Cell]:
    """Each cell, as soon as it has run. Another corpus is written into the lesson's own call, so
    the code that is shown is the code that ran."""
    source = Path(script).read_text("utf-8")
    if corpus != "sample" or reading:
        options = "".join(f", {name}={value!r}" for name, value in reading.items())
        source = source.replace(SAMPLE, f"lesson.corpus({corpus!r}{options}")
    lines, names, done = source.split("\n"), {"__name__": Path(script).stem}, 0
    for role, statements in _grouped(ast.parse(source, script).body):
        start, done = done, statements[-1].end_lineno or done
        if role == "prose":
            yield Prose(ast.literal_eval(ast.unparse(statements[0])).strip())
        elif role != "launching":
            shown = _executed(compile(ast.Module(statements, []), script, "exec"), names)
            outputs = [x for x in shown if isinstance(x, Output)]
            if role != "asking":
                yield Code("\n".join(lines[start:done]).strip(), role, outputs)
            yield from (x for x in shown if isinstance(x, Question | Exercise))


def _grouped(statements: list[ast.stmt]) -> list[tuple[Any, list[ast.stmt]]]:
    """Neighbours with one role make a cell. Prose ends its cell, and so does reading a corpus."""
    groups: list[tuple[Any, list[ast.stmt]]] = []
    open_role = None
    for statement in statements:
        if (role := _role(statement)) != open_role:
            groups.append((role, []))
        groups[-1][1].append(statement)
        open_role = None if role == "prose" or "lesson.corpus(" in ast.unparse(statement) else role
    return groups


def _role(statement: ast.stmt) -> str:
    """Presenting is a call of `show`, a function named draw_…, or a choice between such calls."""
    text = ast.unparse(statement)
    match statement:
        case ast.Expr(ast.Constant(str())):
            return "prose"
        case ast.Import() | ast.ImportFrom():
            return "imports"
        case ast.If() if text.startswith("if __name__"):
            return "launching"
        case ast.If(_, body, others) if {*map(_role, body + others)} == {"presenting"}:
            return "presenting"
    if text.startswith(("show.question(", "show.exercise(")):
        return "asking"
    return "presenting" if text.startswith(("show.", "def draw_")) else "method"


def _executed(code: Any, names: dict[str, Any]) -> list[show.Shown]:
    """What the code prints, then what it shows, then what its models warn of."""
    shown: list[show.Shown] = []
    token = show.audience.set(shown.append)
    try:
        with redirect_stdout(io.StringIO()) as out, warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always", FitWarning)
            exec(code, names)
    finally:
        show.audience.reset(token)
    printed = [Printed(text)] if (text := out.getvalue().rstrip()) else []
    notes = dict.fromkeys(f"Warning: {warning.message}" for warning in warned)
    return [*printed, *shown, *map(Paragraph, notes)]
