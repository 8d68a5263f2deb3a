"""The files of the site: nothing is missing, no link is broken, and the code is the source's."""

import ast
import inspect
import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from textabs_ref.lesson.exercises import exercise_in
from textabs_ref.literal import caragea, zeng

ROOT = Path(__file__).parents[2]
EQUATIONS = {
    caragea: {
        "Eq. 1": "mutual_information",
        "Eq. 2": "class_context",
        "Eq. 3": "abstraction_context",
        "Eq. 4": "merge_cost",
        "Eq. 5": "score_cut",
        "Algorithm 1": "good_cut",
    },
    zeng: {
        "Eqs. 1 and 2": "latent_pair",
        "Eq. 3": "covariance",
        "Eq. 4": "nipals_passes",
        "Eq. 5": "project",
    },
}


def text_of(html):
    return unescape(re.sub("<[^>]*>", "", html))


def test_every_link_leads_to_a_file_and_an_anchor_of_the_site(site):
    """Only a link that a reader follows may name another host."""
    pages = {path: path.read_text("utf-8") for path in site.rglob("*.html")}
    broken = []
    for page, html in pages.items():
        for tag, link in re.findall(r'<(\w+)\s[^<>]*?\b(?:href|src|action)="([^"]*)"', html):
            url = urlsplit(unescape(link))
            if url.scheme == "data" or (url.scheme and tag == "a"):
                continue
            file = (page.parent / unquote(url.path)).resolve() if url.path else page
            found = not url.netloc and file.is_file() and file.is_relative_to(site)
            if not found or (url.fragment and f'id="{unquote(url.fragment)}"' not in pages[file]):
                broken.append((page.name, link))
    assert len(pages) > 200 and broken == []


def test_a_broken_link_or_formula_fails_the_build(tmp_path):
    copy = tmp_path / "repository"
    unwanted = shutil.ignore_patterns(".*", "build", "__pycache__", "[0-9][0-9]_*.py")
    shutil.copytree(ROOT, copy, ignore=unwanted)
    wrong = r"[a](no-page.md) [b](api.md#no-heading) [c](../no_file.py) ![d](no.svg) $\nocommand$"
    (copy / "docs" / "new.md").write_text(f"# New\n\n{wrong}\n")
    command = [sys.executable, "-m", "docs.site", tmp_path / "site"]
    outcome = subprocess.run(command, cwd=copy, capture_output=True, encoding="utf-8")
    assert outcome.returncode == 1 and not any((tmp_path / "site").iterdir())
    for fault in "no-page", "no-heading", "no_file.py", "no.svg", "nocommand":
        assert fault in outcome.stderr
    assert "Traceback" not in outcome.stderr


@pytest.mark.parametrize("paper", EQUATIONS, ids=lambda paper: paper.__name__)
def test_each_equation_is_typeset_beside_the_code_that_the_package_has(site, paper):
    html = (site / "docs" / "site" / f"{Path(paper.__file__).stem}.html").read_text("utf-8")
    sections = {part.partition(" · ")[0]: part for part in html.split("<h3>")}
    for equation, name in EQUATIONS[paper].items():
        section = sections[equation]
        assert 'class="katex-display"' in section
        assert re.search(r'href="\.\./walkthroughs/\d\d_\w+\.html"', section)
        assert re.search(r'Working form</strong> <a href="[^"]*/source/textabs_ref/', section)
        [shown] = [
            x for x in map(text_of, re.findall("<pre>(.*?)</pre>", section)) if f"def {name}(" in x
        ]
        [real] = ast.parse(inspect.getsource(getattr(paper, name))).body
        del real.body[0]  # the docstring
        assert ast.unparse(ast.parse(shown)) == ast.unparse(real)


def test_a_page_of_source_has_the_whole_file(site):
    for file in ROOT.glob("textabs_ref/**/*.py"):
        html = (site / "source" / f"{file.relative_to(ROOT)}.html").read_text("utf-8")
        assert text_of(re.search("<pre>(.*)</pre>", html)[1]) == file.read_text("utf-8"), file


def test_each_lesson_has_its_outputs_its_editor_and_its_notebook(site):
    scripts = list(ROOT.glob("walkthroughs/[0-9][0-9]_*.py"))
    assert scripts
    for script in scripts:
        html = (site / "docs" / "walkthroughs" / f"{script.stem}.html").read_text("utf-8")
        source = script.read_text("utf-8")
        assert 'class="output"' in html and f'notebooks/{script.stem}.ipynb" download' in html
        assert ('type="range"' in html) == ("show.steps(" in source)
        assert (
            text_of(re.search("(?s)<textarea.*</textarea>", html)[0]) == exercise_in(source).starter
        )
        notebook = json.loads((site / "notebooks" / f"{script.stem}.ipynb").read_text("utf-8"))
        assert any(cell.get("outputs") for cell in notebook["cells"])
