"""A lesson as a page of Markdown, with each figure's most telling frame as a picture beside it."""

import re

from ..base.visible import visible
from ..report.blocks import Paragraph, Table
from .content import Cell, Code, Figure, Lesson, Listing, Output, Printed, Prose, Question
from .marking import Exercise

ROOT = "../../"  # from docs/walkthroughs, and from walkthroughs/out
REPOSITORY_FILE = re.compile(r"`((?:textabs_ref|docs|tests|walkthroughs)/[\w./-]+)`")


def escaped(text: str) -> str:
    r"""Text that stays text.

    >>> print(escaped("# <b>p(C|a) costs $1"))
    \# \<b\>p(C\|a) costs \$1

    What would start a list is escaped, but a number is left alone:

    >>> print(*map(escaped, ["- a", "12. a", "-0.91", "0.91"]))
    \- a 12\. a -0.91 0.91
    """
    text = re.sub(r"[\\`*_<>\[\]|&$~#{]|^[-+](?!\d)", r"\\\g<0>", visible(text))
    return re.sub(r"^(\d+)([.)])(?!\S)", r"\1\\\2", text)


def fenced(text: str, language: str) -> str:
    """The fence is longer than any run of backticks in the text."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "\n".join([fence + language, *map(visible, text.rstrip().split("\n")), fence])


def folded(summary: str, markdown: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{markdown}\n\n</details>"


def render(thing: Cell | Output) -> str:
    match thing:
        case Prose(markdown):
            return markdown
        case Code(source, role, outputs):
            code = fenced(source, "python")
            forms = {"method": [code], "imports": [folded("Imports", code)], "presenting": []}
            return "\n\n".join([*forms[role], *map(render, outputs)])
        case Question(question, answer):
            return f"{question}\n\n{folded('Answer', answer)}"
        case Exercise():
            return f"{thing.statement}\n\n{fenced(thing.starter, 'python')}"
        case Paragraph(text):
            return escaped(text)
        case Printed(text):
            return fenced(text, "text")
        case Listing(file, source):
            return fenced(f"# {file}\n{source}", "python")
        case Table():
            header, *rows = ([*map(escaped, row)] for row in [thing.header, *thing.rows])
            rule = ["--:" if side == "r" else ":--" for side in thing.align]
            lines = (f"| {' | '.join(row)} |" for row in [header, rule, *rows])
            return "\n".join([f"*{escaped(thing.title)}*", "", *lines])
        case Figure(name, title, frames, telling):
            step = f"Step {telling + 1} of {len(frames)} on the slider. " * (len(frames) > 1)
            caption = escaped(step + frames[telling].caption)
            return f"![{escaped(title)}]({name}.svg)" + f"\n\n*{caption}*" * bool(caption)


def linked(cell: Cell) -> str:
    """A cell as on a page: in the prose, a file of the repository is a link."""
    text = render(cell)
    return REPOSITORY_FILE.sub(rf"[\g<0>]({ROOT}\1)", text) if isinstance(cell, Prose) else text


def files(lesson: Lesson, following: str | None = None) -> dict[str, str]:
    """The page and its pictures, by name."""
    parts = filter(None, map(linked, lesson.cells))
    links = f"[Contents]({ROOT}walkthroughs/README.md)"
    links += f" · [Next]({following}.md)" if following else ""
    footer = f"To move the sliders and do the exercise: `python -m walkthroughs.{lesson.name}`."
    outputs = [x for cell in lesson.cells if isinstance(cell, Code) for x in cell.outputs]
    pictures = {f"{x.name}.svg": x.frames[x.telling].svg for x in outputs if isinstance(x, Figure)}
    return {f"{lesson.name}.md": "\n\n".join([*parts, "---", footer, links]) + "\n", **pictures}
