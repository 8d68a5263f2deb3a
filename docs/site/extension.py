"""What Sphinx does not do by itself: typeset at build time, and find a function by its name."""

import ast
import json
import subprocess
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger
from sphinx.writers.html5 import HTML5Translator

from . import source


def setup(app: Sphinx) -> None:
    """KaTeX runs in Node.js for as long as the build, so a reader's browser need not run it."""
    command = ["node", source.HERE / "typeset.cjs", Path(app.outdir, "_static/katex/katex.min.js")]
    pipe = subprocess.PIPE
    katex = subprocess.Popen([*map(str, command)], stdin=pipe, stdout=pipe, encoding="utf-8")

    def typeset(writer: HTML5Translator, node: nodes.Element) -> None:
        assert katex.stdin and katex.stdout
        displayed = isinstance(node, nodes.math_block)
        print(json.dumps([node.astext(), displayed]), file=katex.stdin, flush=True)
        answer = json.loads(katex.stdout.readline())
        if "error" in answer:
            getLogger(__name__).warning(answer["error"], location=node)
        writer.body.append(answer.get("html", ""))
        raise nodes.SkipNode

    app.add_html_math_renderer("katex", (typeset, None), (typeset, None))
    app.connect("build-finished", lambda *_: katex.communicate())
    app.connect("doctree-read", note_definitions)


def note_definitions(app: Sphinx, _: nodes.document) -> None:
    """The search leaves out the text of the source, but knows the package's public names."""
    file = app.env.docname.removeprefix("source/")
    if file.startswith("textabs_ref/") and file.endswith(".py"):
        module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name, node in source.definitions(file).items():
            if node.col_offset == 0 and not name.startswith("_"):
                kind = "class" if isinstance(node, ast.ClassDef) else "function"
                app.env.domains.python_domain.note_object(f"{module}.{name}", kind, name)
