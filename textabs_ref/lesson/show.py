"""What a lesson puts before its reader: at once in a notebook, or into the `run` that is on."""

import builtins
import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from ..report import svg
from ..report.blocks import Chart, Paragraph, Table
from . import notebook, terminal
from .content import Figure, Frame, Listing, Output, Question
from .draw import Picture, on_common_axes
from .exercises import exercise_named
from .marking import Exercise
from .notation import column, listed, shown

__all__ = ["exercise", "figure", "listed", "question", "say", "shown", "source", "steps", "table"]

Shown = Output | Question | Exercise


def _at_once(thing: Shown) -> None:
    if display := getattr(builtins, "display", None):  # which IPython provides
        display(notebook.bundle(thing), raw=True)
    else:
        print(terminal.render(thing), end="\n\n")


audience: ContextVar[Callable[[Shown], None]] = ContextVar("audience", default=_at_once)


def say(text: str) -> None:
    """Sentences that speak of results. They are plain text; a blank line parts paragraphs."""
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        audience.get()(Paragraph(" ".join(paragraph.split())))


def table(
    title: str, header: Sequence[Any], rows: Iterable[Sequence[Any]], places: int = 3
) -> None:
    """Columns of numbers stand to the right."""
    columns = list(zip(*rows))
    numeric = [any(isinstance(x, int | float) for x in values) for values in columns]
    align = "".join("r" if right else "l" for right in numeric) or "l" * len(header)
    cells = zip(*(column(values, places) for values in columns))
    audience.get()(Table(title, [*map(str, header)], [*cells], align))


def source(*functions: Callable[..., Any]) -> None:
    """Functions of one module, as its file now has them."""
    file = functions[0].__module__.replace(".", "/") + ".py"
    audience.get()(Listing(file, "\n\n".join(map(inspect.getsource, functions)).rstrip()))


def figure(name: str, picture: Chart | Picture, caption: str = "") -> None:
    steps(name, [(picture, caption)])


def steps(name: str, frames: Iterable[tuple[Chart | Picture, str]], telling: int = -1) -> None:
    """Pictures with their captions, under a slider. Charts share their axes, so only data moves."""
    pictures, captions = zip(*frames)
    drawn = [
        Frame(svg.render(replace(p, name=name)) if isinstance(p, Chart) else p.svg, caption)
        for p, caption in zip(on_common_axes(pictures), (" ".join(c.split()) for c in captions))
    ]
    audience.get()(Figure(name, pictures[telling].title, drawn, telling % len(drawn)))


def question(question: str, answer: str) -> None:
    """Both are Markdown, and so must hold nothing from the corpus."""
    audience.get()(Question(inspect.cleandoc(question), inspect.cleandoc(answer)))


def exercise(name: str) -> None:
    audience.get()(exercise_named(name))
