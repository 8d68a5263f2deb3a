"""Each lesson, run afresh, as a page with its sliders and its editor, and as a notebook."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path

from textabs_ref import lesson
from textabs_ref.lesson import html, markdown, notebook
from textabs_ref.lesson.content import Cell, Code, Listing, Output, Printed
from textabs_ref.lesson.marking import Exercise

from .source import HERE, ROOT, write


def pages(notebooks: Path) -> dict[str, str]:
    """They take the places of the pages in docs/walkthroughs, which have only still pictures."""
    scripts = sorted(ROOT.glob("walkthroughs/[0-9][0-9]_*.py"))
    with ProcessPoolExecutor() as pool:
        texts = pool.map(partial(page, notebooks=notebooks), scripts)
        return {f"docs/walkthroughs/{s.stem}.md": text for s, text in zip(scripts, texts)}


def page(script: Path, notebooks: Path) -> str:
    ran = lesson.run(script)
    write(notebooks / f"{ran.name}.ipynb", notebook.render(ran))
    title, rest = "\n\n".join(map(cell_text, ran.cells)).split("\n", 1)
    forms = (
        f'<a href="../../notebooks/{ran.name}.ipynb" download>Download as a notebook</a> '
        f"[Read as a script](../../walkthroughs/{script.name})"
    )
    return "\n\n".join([title, '<div class="chips">', forms, "</div>", rest])


def cell_text(cell: Cell) -> str:
    match cell:
        case Code():
            code = markdown.render(replace(cell, outputs=()))
            return "\n\n".join([code, *map(output_text, cell.outputs)])
        case Exercise():
            starter = escape(cell.starter).replace("\n", "&#10;")
            editor = (HERE / "exercise.html").read_text("utf-8")
            return f"{cell.statement}\n\n{editor.format(name=cell.name, starter=starter)}"
        case _:
            return markdown.linked(cell)


def output_text(output: Output) -> str:
    if isinstance(output, Listing):
        return markdown.render(output)
    text = markdown.render(output) if isinstance(output, Printed) else html.render(output)
    return f'<div class="output">\n\n{text}\n\n</div>'
