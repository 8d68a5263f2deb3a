"""What the walkthroughs print, draw and mark with. None of it is needed to understand the papers.

A lesson is a Python file. Its bare strings are prose, in Markdown with $...$ for mathematics, and
the statements between them are its code. These call:

    show        to put a sentence, a table, a figure, a question or an exercise before the reader
    draw        to make the figures
    corpus      for documents, and `parts` for their counts

`run` turns such a file into a `content.Lesson`, which `terminal`, `markdown` and `notebook` render,
the last through `html`. `mark` and `check` mark an exercise, and need no lesson to have run.
"""

from . import draw, show
from .command import main
from .documents import Part, corpus, folds, parts
from .exercises import EXERCISES, check, mark
from .running import run

__all__ = [
    "EXERCISES",
    "Part",
    "check",
    "corpus",
    "draw",
    "folds",
    "main",
    "mark",
    "parts",
    "run",
    "show",
]
