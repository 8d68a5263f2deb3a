"""The walkthroughs' pictures tell the truth, and their pages keep code and output in order."""

import doctest
import math
import re
from xml.etree import ElementTree

import pytest

from textabs_ref.literal.caragea import Merge
from textabs_ref.report import svg
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import dendrogram, markdown, page, series


@pytest.mark.parametrize("module", [markdown, page])
def test_doctests(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize(("wide", "high"), [(1, 1), (40, 3), (0.2, 7)])
def test_equal_units_keep_a_shape(wide, high):
    corner = series("a", [0, wide, wide], [0, 0, high], "curve")
    picture = svg.render(Chart("c", "Title", "x", "y", [corner], equal_units=True))
    path = re.search(r'd="([^"]*)" stroke-dasharray', picture)[1]
    a, b, c = (tuple(map(float, xy.split())) for xy in path[1:].split("L"))
    assert math.dist(a, b) / math.dist(b, c) == pytest.approx(wide / high, rel=0.02)


def test_a_dendrogram_joins_neighbours_at_the_information_lost_so_far():
    merges = [Merge(0, 2, 0.5), Merge(1, 3, 0.25)]
    chart = dendrogram("c", "Title", merges, {0: "<a>", 1: "b", 2: "c"}, m=2)
    first, second, knife = ([(p.x, p.y) for p in s.points] for s in chart.series)
    assert chart.y_names == ["c", "<a>", "b"]
    assert first == [(0, 1), (0.5, 1), (0.5, 0), (0, 0)]
    assert second == [(0, 2), (0.75, 2), (0.75, 0.5), (0.5, 0.5)]
    assert 0.5 < knife[0][0] < 0.75

    texts = ElementTree.fromstring(svg.render(chart)).findall("{*}g[@text-anchor='end']/*")
    assert [t.text for t in sorted(texts, key=lambda t: -float(t.get("y")))] == chart.y_names


def test_a_page_shows_the_code_and_puts_output_in_place_of_its_call(tmp_path):
    script = tmp_path / "01_a.py"
    lines = ['"""A."""', "import math", "page = Page()", "# %%", "x = 1", "page.say(", "    x)"]
    script.write_text("\n".join([*lines, "for _ in 'ab':", "    page.say(2)"]))
    said = [(3, "# Title"), (6, "one"), (9, "two"), (9, "again")]
    text = markdown.page(script, [markdown.Output(*output) for output in said])
    order = ["# Title", "import math", "```python\nx = 1\n```", "one", "two", "again"]
    assert sorted(order, key=text.index) == order
    assert "Page()" not in text and "%%" not in text
