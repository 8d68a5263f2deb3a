"""A lesson that has been run, as data.

Only `Prose`, a `Question` and an exercise's statement are Markdown. All else is plain text, which
may hold the words and labels of a user's corpus, and which a renderer must keep as text.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..report.blocks import Paragraph, Table
from .marking import Exercise


@dataclass(frozen=True)
class Prose:
    markdown: str


@dataclass(frozen=True)
class Question:
    """A prediction to make or a change to try. The answer is to be folded away."""

    question: str
    answer: str


@dataclass(frozen=True)
class Printed:
    text: str


@dataclass(frozen=True)
class Listing:
    """The source of some functions. `file` starts at the package's folder."""

    file: str
    source: str


@dataclass(frozen=True)
class Frame:
    svg: str
    caption: str


@dataclass(frozen=True)
class Figure:
    """One frame, or several for a slider. Where only one can be shown, it is `frames[telling]`."""

    name: str
    title: str
    frames: Sequence[Frame]
    telling: int = 0


Output = Paragraph | Table | Printed | Listing | Figure


@dataclass(frozen=True)
class Code:
    """A page shows the "method" code, folds the "imports", and gives only the outputs of the code
    that is for "presenting"."""

    source: str
    role: Literal["imports", "method", "presenting"]
    outputs: Sequence[Output] = ()


Cell = Prose | Code | Question | Exercise


@dataclass(frozen=True)
class Lesson:
    """`name` is the stem of its file. The first cell opens with the title, as a heading."""

    name: str
    title: str
    cells: Sequence[Cell]
