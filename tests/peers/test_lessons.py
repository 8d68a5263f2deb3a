"""Every lesson, run to its end: on the sample, and on corpora such as a reader might bring."""

import csv
import re
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

from tests.lesson.course import PAGES, SCRIPTS, every_lesson
from textabs_ref import lesson
from textabs_ref.lesson import html, markdown, notebook, terminal
from textabs_ref.lesson.content import Code, Figure, Listing, Printed

WORDS = ["".join(letters) for letters in product("bdgkmp", "aiou", "lnrt", "ao")]
LABELS = {  # of each document
    "tiny": ["yes", "no"] * 5,
    "lopsided": ["ham"] * 55 + ["spam"] * 5 + ["alone"],
    "many classes": [f"class {i % 25}" for i in range(125)],
    "label sets": ["oil", "oil|tin", "tin", "rye", "rye|oil"] * 8 + ["zinc|tin"],
    "markup": ["<b>bold</b>", "$x$ & `y`", "a very long name, " * 5 + "日本語"] * 8,
}


@every_lesson
def test_the_stored_page_is_what_the_lesson_writes(script):
    """If this fails, run: python -m walkthroughs --out docs/walkthroughs"""
    following = next((other.stem for other in SCRIPTS if other > script), None)
    files = markdown.files(lesson.run(script), following)
    assert {path.name for path in PAGES.glob(f"{script.name[:3]}*")} == set(files)
    for name, text in files.items():
        assert (PAGES / name).read_text("utf-8") == text, name


def write_corpus(path, labels):
    """Half of a document's words are its label's own, and half are anyone's."""
    rng = Random(0)
    own = {label: rng.sample(WORDS, 6) for label in sorted(set(labels))}
    texts = [" ".join(rng.choices(own[c], k=6) + rng.choices(WORDS, k=6)) for c in labels]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *zip(texts, labels)])


@every_lesson
@pytest.mark.parametrize("kind", LABELS)
def test_a_lesson_runs_on_a_csv_of_ones_own(script, kind, tmp_path):
    write_corpus(tmp_path / "own.csv", LABELS[kind])
    made = lesson.run(script, str(tmp_path / "own.csv"))
    outputs = [output for cell in made.cells if isinstance(cell, Code) for output in cell.outputs]
    results = "\n".join(terminal.render(x) for x in outputs if not isinstance(x, Listing))
    assert "The corpus “own" in results and not re.search(r"\bnan\b", results)
    assert notebook.render(made) and markdown.files(made)
    for output in outputs:
        if not isinstance(output, Listing | Printed):
            assert "<b>bold" not in html.render(output) + markdown.render(output)
        for frame in output.frames if isinstance(output, Figure) else ():
            assert not ElementTree.fromstring(frame.svg).findall(".//{*}b")
