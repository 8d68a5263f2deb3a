"""A paper's page, with each equation beside its literal function.

In the page's Markdown, a section that starts with ### ends with a comment such as

    <!-- Eq. 4: merge_cost, js_divergence -->

This names a row of the paper's table in docs/paper-map.md, and the functions to show from that
row's literal files. The row also gives the links to the lesson, the working form and the test. For
a row that has no working form, a Markdown link to one can follow the names.
"""

import ast
import re
from html import escape

from docutils.nodes import make_id

from .source import LINK, ROOT, definitions, highlighted, resolved

MAP = "docs/paper-map.md"
SECTION = re.compile(r"(?ms)^(### [^\n]*)\n(.*?)^<!-- ([^\n]*): ([\w, ]*\w)([^\n]*) -->$")
LITERAL = "textabs_ref/literal/"


def page(markdown: str) -> str:
    """The page's title is the heading of its table in the map."""
    rows = table(markdown.partition("\n")[0].removeprefix("# "))

    def laid_out(section: re.Match[str]) -> str:
        heading, mathematics, item, names, working = section.groups()
        if item not in rows:
            raise ValueError(f"{MAP} has no row “{item}”")
        code, tests, lessons = rows[item]
        literal = {
            x: file for _, file in code if file.startswith(LITERAL) for x in definitions(file)
        }
        if missing := {*names.split(", ")} - {*literal}:
            raise ValueError(f"the row “{item}” of {MAP} leads to no literal {', '.join(missing)}")
        working = links([x for x in code if not x[1].startswith(LITERAL)]) or working.strip()
        further = {"Lesson": links(lessons), "Working form": working, "Test": links(tests)}
        parts = [heading, '<div class="pair"><div class="printed">', mathematics, "</div><div>"]
        parts += [function(name, literal[name]) for name in names.split(", ")]
        parts += ['</div></div><div class="further">']
        parts += [f"**{label}** {found}" for label, found in further.items() if found]
        return "\n\n".join([*parts, "</div>"])

    opening, rest = SECTION.sub(laid_out, markdown).split("\n## ", 1)
    jumps = " ".join(
        f'<a href="#{make_id(heading)}">{heading.removeprefix("### ").partition(" · ")[0]}</a>'
        for heading, *_ in SECTION.findall(markdown)
    )
    return f'---\nhide-toc: true\n---\n{opening}\n<nav class="chips">{jumps}</nav>\n\n## {rest}'


def table(paper: str) -> dict[str, list[list[tuple[str, str]]]]:
    """For each row, the text and the file of the links to its code, its test and its lessons."""
    section = (ROOT / MAP).read_text("utf-8").partition(f"## {paper}\n")[2].partition("\n## ")[0]
    rows = [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| ")]
    return {
        item: [[(x["text"], resolved(MAP, x["path"])) for x in LINK.finditer(c)] for c in cells]
        for item, _, *cells in rows
    }


def links(found: list[tuple[str, str]]) -> str:
    """A lesson's link has no text here, so that it is given the lesson's title."""
    return " · ".join(f"[{'' if text.isdigit() else text}](../../{file})" for text, file in found)


def function(name: str, file: str) -> str:
    """The code, with its docstring folded away beneath it."""
    node, lines = definitions(file)[name], (ROOT / file).read_text("utf-8").split("\n")
    docstring = node.body[0]
    code = (
        lines[node.lineno - 1 : docstring.lineno - 1]
        + lines[docstring.end_lineno : node.end_lineno]
    )
    notes, prompt, example = (ast.get_docstring(node) or "").partition(">>> ")
    parts = [
        '<div class="function">',
        highlighted("\n".join(code), "python"),
        f"<details><summary>Docstring and example</summary>"
        f'<pre class="notes">{escape(notes.strip())}</pre>'.replace("\n", "&#10;")
        + f"{highlighted(prompt + example, 'pycon')}</details>",
        f"[`{name}`](../../{file}) in {file.removeprefix('textabs_ref/')}",
        "</div>",
    ]
    return "\n\n".join(parts)
