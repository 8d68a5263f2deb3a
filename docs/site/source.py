"""A page for each file of the package and for any other that is linked to, and links to them.

Here a file's name is its path from the top of the repository.
"""

import ast
import posixpath
import re
import shutil
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import find_lexer_class_for_filename, get_lexer_by_name

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CONTENTS = "source/index.md"
LINK = re.compile(r"\[(?P<text>[^\[\]]*)\]\((?P<path>[^()\s#:]+)(?P<anchor>#[^()\s]*)?\)")
IMAGE = re.compile(r'<img [^>]*src="([^":]+)"')
AS_THEY_ARE = (".svg", ".png", ".gif", ".json", ".tsv")  # shown as pictures, or downloaded

Definition = ast.FunctionDef | ast.ClassDef


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def matching(pattern: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern))


@cache
def definitions(file: str) -> dict[str, Definition]:
    """Of two with one name, the outer or the earlier."""
    found: dict[str, Definition] = {}
    if file.endswith(".py"):
        for node in ast.walk(ast.parse((ROOT / file).read_text("utf-8"))):
            if isinstance(node, Definition):
                found.setdefault(node.name, node)
    return found


def highlighted(code: str, language: str, anchors: dict[int, str] | None = None) -> str:
    """HTML with an element for each line. It has no line break, so Markdown leaves it whole."""
    lexer = get_lexer_by_name(language, stripnl=False)
    lines = pygments.highlight(code, lexer, HtmlFormatter(nowrap=True)).split("\n")[:-1]
    ids = {number: f' id="{name}"' for number, name in (anchors or {}).items()}
    body = (f'<span class="line"{ids.get(i, "")}>{x}&#10;</span>' for i, x in enumerate(lines, 1))
    return f'<div class="highlight"><pre>{"".join(body)}</pre></div>'


def with_files(pages: dict[str, str], stage: Path) -> dict[str, str]:
    """The pages, with their links led to the pages of files; and those pages, with their contents.

    Pictures and data are copied to the stage.
    """
    linked = {
        resolved(page, path)
        for page, text in pages.items()
        for path in [*(link["path"] for link in LINK.finditer(text)), *IMAGE.findall(text)]
    }
    linked = {
        file for file in linked if not file.startswith(("../", "/")) and (ROOT / file).is_file()
    }
    copied = {file for file in linked if file.endswith(AS_THEY_ARE)}
    for file in copied:
        (stage / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / file, stage / file)
    package = {*matching("textabs_ref/**/*.py")}
    files = package | {file for file in linked - copied if not file.endswith(".md")}
    pages = pages | {CONTENTS: contents(files)}
    pages = {page: with_links_led(page, text, files) for page, text in pages.items()}
    return pages | {f"{page_of(file)}.md": listing(file) for file in files}


def resolved(page: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path))


def page_of(file: str) -> str:
    """Some hosts hide a folder whose name starts with a dot."""
    return f"source/{file.lstrip('.')}"


def with_links_led(page: str, text: str, files: set[str]) -> str:
    """A link whose text is a `name` leads to its definition. A broken one is left to Sphinx."""

    def led(link: re.Match[str]) -> str:
        file, name = resolved(page, link["path"]), link["text"].strip("`")
        if file == "README.md":
            return f"[{link['text']}](/index.md{link['anchor'] or ''})"
        if file not in files:
            return link[0]
        address = "../" * page.count("/") + page_of(file) + ".html"
        anchor = f"#{name}" if name in definitions(file) else ""
        return f'<a href="{escape(address + anchor)}">{link["text"]}</a>'

    return LINK.sub(led, text)


def listing(file: str) -> str:
    lexer = find_lexer_class_for_filename(file)
    anchors = {node.lineno: name for name, node in definitions(file).items()}
    code = highlighted(
        (ROOT / file).read_text("utf-8"), lexer.aliases[0] if lexer else "text", anchors
    )
    return (
        f"---\norphan: true\nhide-toc: true\n---\n# `{file}`\n\n[All the source](/{CONTENTS})\n\n"
        f"```{{raw}} html\n:class: listing no-search\n{code}\n```\n"
    )


def contents(files: set[str]) -> str:
    parts = ["# The source", "The package, and each other file that a page links to."]
    paths = sorted(map(Path, files), key=lambda p: (p.parts[0] != "textabs_ref", p.parent, p.name))
    for folder, members in groupby(paths, lambda path: path.parent):
        links = (f"[`{path.name}`](../{path.as_posix()})" for path in members)
        parts += [f"## `{folder.as_posix()}/`", " ".join(links)]
    return "\n\n".join(parts)
