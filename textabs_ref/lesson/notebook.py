"""A lesson as a Jupyter notebook (format 4.5), with the outputs of the run that it came from."""

import json
from collections.abc import Iterator
from typing import Any

from ..report.blocks import Paragraph, Table
from . import html, markdown, terminal
from .content import Cell, Code, Figure, Lesson, Output, Printed, Question
from .marking import Exercise

Json = dict[str, Any]
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def bundle(thing: Output | Question | Exercise) -> dict[str, str]:
    """A thing in the forms from which a notebook chooses."""
    plain = {"text/plain": terminal.render(thing)}
    if isinstance(thing, Paragraph | Table | Figure):
        return plain | {"text/html": html.render(thing)}
    return plain | {"text/markdown": markdown.render(thing)}


def render(lesson: Lesson) -> str:
    cells = [made for cell in lesson.cells for made in _cells(cell)]
    whole = {
        "cells": [{"id": f"cell-{i}", **cell} for i, cell in enumerate(cells)],
        "metadata": {"kernelspec": KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(whole, indent=1) + "\n"


def _cells(cell: Cell) -> Iterator[Json]:
    """Code that only presents is collapsed, so that a notebook reads as a page does."""
    match cell:
        case Code(source, role, outputs):
            hidden = {"jupyter": {"source_hidden": True}} if role == "presenting" else {}
            yield _code(source, [*map(_output, outputs)], hidden)
        case Exercise():
            yield _markdown(f"{cell.statement}\n\nWrite the body, and run the cell to be marked.")
            check = f'from textabs_ref.lesson import check\n\ncheck("{cell.name}", {cell.name})'
            yield _code(f"{cell.starter}\n\n{check}", [], {})
        case _:
            yield _markdown(markdown.render(cell))


def _markdown(source: str) -> Json:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, outputs: list[Json], metadata: Json) -> Json:
    cell = {"cell_type": "code", "execution_count": None, "metadata": metadata}
    return cell | {"source": source, "outputs": outputs}


def _output(output: Output) -> Json:
    if isinstance(output, Printed):
        return {"output_type": "stream", "name": "stdout", "text": output.text + "\n"}
    return {"output_type": "display_data", "metadata": {}, "data": bundle(output)}
