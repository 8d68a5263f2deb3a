"""A lesson as plain text."""

import re
import textwrap

from ..base.visible import visible
from ..report import terminal
from ..report.blocks import Paragraph, Report, Table
from .content import Cell, Code, Figure, Listing, Output, Printed, Prose, Question
from .marking import Exercise

WIDTH = 100
SYMBOLS = {  # all the LaTeX that the lessons use, but for the commands that take arguments
    **{"sum": "Σ", "cdot": "·", "times": "×", "propto": "∝", "approx": "≈", "mid": "|"},
    **{"le": "≤", "ge": "≥", "gt": ">", "lt": "<", "pm": "±", "leftarrow": "←", "dots": "…"},
    **{"parallel": "‖", "top": "ᵀ", "partial": "∂", "nabla": "∇"},
    **{"ln": "ln", "log": "log", "exp": "exp", "max": "max", "cos": "cos"},
    **{"left": "", "right": "", "quad": "  ", "qquad": "    "},
}
SUBSCRIPTS = str.maketrans("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")


def plain_formula(latex: str) -> str:
    r"""A formula in ordinary characters.

    >>> plain_formula(r"t = \frac{\text{mean}(d)}{s / \sqrt{n}} + \lVert X^\top ξ_1 \rVert^2")
    't = mean(d) / (s / √n) + ‖Xᵀ ξ₁‖²'
    >>> plain_formula(r"\ln \frac{N}{n}")
    'ln(N / n)'
    """

    def bracketed(part: str) -> str:
        return f"({part})" if " " in part else part

    text = re.sub(r"\\lVert ?| ?\\rVert", "‖", " ".join(latex.split()))
    text = re.sub(r"\\([a-zA-Z]+)", lambda m: SYMBOLS.get(m[1], m[0]), text)
    text = re.sub(r"\\(?:text|mathrm)\{(.*?)\}", r"\1", text)
    text = re.sub(r"(?<=[_^])\{(.*?)\}", lambda m: bracketed(m[1]), text)
    text = re.sub(r"\\sqrt\{(.*?)\}", lambda m: "√" + bracketed(m[1]), text)
    text = re.sub(r"\b(ln|log) (\\frac\{.*?\}\{.*?\})", r"\1(\2)", text)
    text = re.sub(
        r"\\t?frac\{(.*?)\}\{(.*?)\}", lambda m: " / ".join(map(bracketed, m.groups())), text
    )
    text = re.sub(r"_([0-9ijk]+)\b", lambda m: m[1].translate(SUBSCRIPTS), text)
    return text.replace("^ᵀ", "ᵀ").replace("^2", "²").replace("1 / 2", "½")


def plain(markdown: str) -> str:
    """Prose, filled to the width. Formulas on lines of their own, and code, are indented."""
    return "\n\n".join(map(_paragraph, markdown.split("\n\n")))


def _paragraph(text: str) -> str:
    if text.startswith("$$"):
        return "    " + plain_formula(text.strip("$"))
    if text.startswith("```"):
        return _indented("\n".join(text.splitlines()[1:-1]))
    text = re.sub(r"\*\*?([\w$][^*]*)\*\*?", r"\1", text)
    text = re.sub(r"\$([^$]+)\$", lambda m: plain_formula(m[1]), text)
    if heading := re.match(r"(#+) (.*)", text):
        return f"{heading[2]}\n{('=' if heading[1] == '#' else '-') * len(heading[2])}"
    items = [" ".join(item.split()) for item in re.split(r"\n(?=- )", text)]
    indent = "  " if text.startswith("- ") else ""
    return "\n".join(
        textwrap.fill(item, WIDTH, subsequent_indent=indent, break_on_hyphens=False)
        for item in items
    )


def _indented(text: str, margin: str = "    ") -> str:
    return "\n".join((margin + visible(line)).rstrip() for line in text.split("\n"))


def render(thing: Cell | Output) -> str:
    """A figure gives its captions, and a question withholds its answer. Code comes without its
    outputs, and is left out unless it is the method's."""
    match thing:
        case Prose(markdown):
            return plain(markdown)
        case Code(source, role):
            return _indented(source, "  | ") if role == "method" else ""
        case Question(question):
            return plain(question)
        case Exercise():
            return f"{plain(thing.statement)}\n\n{_indented(thing.starter.rstrip(), '  | ')}"
        case Printed(text):
            return _indented(text)
        case Listing(file, source):
            return _indented(f"# {file}\n{source}", "  | ")
        case Figure(_, title, frames):
            mark = "- " if len(frames) > 1 else ""
            lines = [f"[Figure: {title}]", *(mark + f.caption for f in frames if f.caption)]
            return "\n".join(render(Paragraph(line)) for line in lines)
        case Paragraph() | Table():
            return terminal.render(Report("", [thing]), WIDTH).strip("\n")
