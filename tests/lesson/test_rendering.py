"""A small lesson, as cells, as a page and as a notebook."""

import json
from xml.etree import ElementTree

import pytest

from textabs_ref import lesson
from textabs_ref.lesson import html, markdown, notebook
from textabs_ref.lesson.content import Code, Prose, Question
from textabs_ref.lesson.marking import Exercise

SOURCE = '''
"""
# 9. A title

Prose, with $x^2$.
"""
from textabs_ref.lesson import draw, show

if __name__ == "__main__":
    raise SystemExit
label = "<b>$|$"
print(1 + 1)
show.say(label)
show.table(label, [label], [[label]])
show.steps("9_f", [(draw.bars(label, {label: n}), label) for n in (1, 2, 3)], telling=1)
show.question("Why?", "Because.")
show.exercise("jensen_shannon")
'''


@pytest.fixture
def made(tmp_path):
    (tmp_path / "09_small.py").write_text(SOURCE)
    return lesson.run(tmp_path / "09_small.py")


def test_a_file_is_divided_into_cells_by_their_roles(made):
    kinds = [cell.role if isinstance(cell, Code) else type(cell) for cell in made.cells]
    assert kinds == [Prose, "imports", "method", "presenting", Question, Exercise]
    assert made.title == "9. A title" and made.cells[2].outputs[0].text == "2"


def test_a_page_has_the_telling_frame_and_folds_the_answer(made):
    files = markdown.files(made)
    assert files["9_f.svg"] == made.cells[3].outputs[-1].frames[1].svg
    assert "<summary>Answer</summary>\n\nBecause." in files["09_small.md"]


def test_a_label_stays_text(made):
    outputs = made.cells[3].outputs
    for output in outputs:
        assert "<b>$" not in html.render(output) and "&lt;b&gt;$" in html.render(output)
        assert "tex2jax_ignore" in html.render(output)
        assert "<b>" not in markdown.render(output) and r"\<b\>\$\|\$" in markdown.render(output)
    for frame in outputs[-1].frames:
        assert "<b>$|$" in "".join(ElementTree.fromstring(frame.svg).itertext())


def test_a_slider_has_a_place_for_each_frame(made):
    figure = html.render(made.cells[3].outputs[-1])
    assert 'type="range" min="1" max="3"' in figure and figure.count("<img") == 3


def test_a_notebook_has_its_prose_as_markdown_and_ends_by_marking(made):
    first, *_, last = json.loads(notebook.render(made))["cells"]
    assert first["cell_type"] == "markdown" and "$x^2$" in first["source"]
    assert last["source"].endswith('check("jensen_shannon", jensen_shannon)')
