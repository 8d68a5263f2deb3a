import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textabs_ref.report import scale
from textabs_ref.report.blocks import Chart, Point, Series
from textabs_ref.report.labels import Box, Placer
from textabs_ref.report.looks import COLOURS
from textabs_ref.report.svg import render

RISING = [Point(1, 1), Point(2, 3)]


def draw(*series, log_x=False):
    return ElementTree.fromstring(render(Chart("c", "Title", "size", "score", series, log_x)))


def texts(picture):
    return [text.text for text in picture.findall(".//{*}text")]


def groups(picture):
    """The series in order, then the legend's samples."""
    return [group for group in picture.findall("{*}g") if group.get("color")]


def corners(path):
    return [(float(x), float(y)) for x, y in re.findall(r"[ML]([-\d.]+) ([-\d.]+)", path.get("d"))]


def test_points_and_error_bars_stand_at_their_ticks():
    picture = draw(Series("a", [Point(2, -20, 10), Point(20, 0), Point(2000, 20)]), log_x=True)
    x = {t.text: float(t.get("x")) for t in picture.findall(".//{*}text")}
    y = {t.text: float(t.get("y")) - 4 for t in picture.findall("{*}g[@text-anchor='end']/*")}
    bar, line, markers = map(corners, groups(picture)[0])
    assert line == markers
    assert line[1][0] == pytest.approx((2 * x["2"] + x["2,000"]) / 3, abs=0.1)
    assert line[0] == pytest.approx((x["2"], y["−20"]))
    assert line[2] == pytest.approx((x["2,000"], y["20"]))
    assert sorted({down for _, down in bar}) == pytest.approx([y["−10"], y["−30"]])
    assert {"Title", "size", "score", "a"} <= set(texts(picture))


@pytest.mark.parametrize(
    ("style", "lines", "markers"), [("line", 1, 1), ("curve", 1, 0), ("points", 0, 1)]
)
def test_styles_in_plot_and_legend(style, lines, markers):
    plotted, sample = groups(draw(Series("a", RISING, style)))
    for group in plotted, sample:
        assert len(group.findall("*[@stroke-dasharray]")) == lines
        assert len(group.findall("*[@fill]")) == markers


def test_a_level_spans_the_plot_and_its_x_is_ignored():
    picture = draw(Series("a", RISING), Series("b", [Point(0, 3)], "level"), log_x=True)
    (first, last), (left, right) = (corners(group[0]) for group in groups(picture)[:2])
    assert left[0] < first[0] < last[0] < right[0]
    assert left[1] == right[1] == last[1]


def test_eight_series_differ_without_colour():
    drawn = groups(draw(*(Series(name, RISING) for name in "abcdefgh")))[:8]
    assert len({line.get("stroke-dasharray") for line, _ in drawn}) == 8
    assert len({(markers.get("d"), markers.get("fill")) for _, markers in drawn}) == 8


def test_colours_stand_out_from_their_paper():
    def luminance(colour):  # as WCAG defines it, for channels above 0.04
        red, green, blue = (((c / 255 + 0.055) / 1.055) ** 2.4 for c in bytes.fromhex(colour[1:]))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    for light, dark in COLOURS:
        assert luminance("#ffffff") / luminance(light) >= 3
        assert luminance(dark) / luminance("#0d1117") >= 3


def test_namesakes_share_a_look_and_the_nameless_stay_out_of_the_legend():
    picture = draw(*(Series(name, RISING) for name in ["a", "", "a", "b"]))
    looks = [group.get("class") for group in groups(picture)]
    assert looks == ["series0", "neutral", "series0", "series1", "series0", "series1"]
    assert texts(picture).count("a") == 1


def test_an_empty_series_keeps_its_look_from_the_next():
    assert groups(draw(Series("a", []), Series("b", RISING)))[0].get("class") == "series1"


numbers = st.floats(-1e12, 1e12).map(lambda x: round(x, 12))
points = st.builds(Point, numbers, numbers, numbers.map(abs), st.sampled_from(["", "long " * 30]))
styles = st.sampled_from(["line", "curve", "points", "level"])


@given(st.builds(Series, st.just("a"), st.lists(points, max_size=2), styles))
def test_everything_lies_inside_the_picture(series):
    picture = draw(series)
    spots = [corner for path in picture.findall(".//{*}path") for corner in corners(path)]
    spots += [(float(t.get("x")), float(t.get("y"))) for t in picture.findall("{*}g/{*}text")]
    width, height = float(picture.get("width")), float(picture.get("height"))
    assert all(0 <= x <= width and 0 <= y <= height for x, y in spots)


@given(st.lists(numbers, max_size=3), st.booleans())
def test_ticks_are_few_distinct_and_on_the_axis(values, log):
    axis = scale.logarithmic([abs(v) for v in values if v]) if log else scale.linear(values)
    assert 2 <= len(set(axis.labels())) == len(axis.ticks) <= 11
    assert all(-1e-4 <= axis.share(float(tick)) <= 1 + 1e-4 for tick in axis.ticks)


def test_tick_labels():
    assert scale.logarithmic([1, 1e4]).labels() == ["1", "10", "100", "1,000", "10,000"]
    assert scale.logarithmic([10, 13]).labels()[:3] == ["10.0", "10.5", "11.0"]
    assert scale.linear([0, 3e-12]).labels()[:3] == ["0", "5e−13", "1e−12"]
    assert {"0.29", "0.30", "0.31"} <= set(scale.linear([0.3, 0.1 + 0.2]).labels())


@pytest.mark.parametrize("point", [(0, 0), (200, 100), (400, 250)])
def test_labels_of_one_spot_stay_inside_and_apart(point):
    placer = Placer(Box(0, 0, 400, 250))
    boxes = [placer.place(*point, 60, 12) for _ in range(4)]
    assert all(b.left >= 0 and b.top >= 0 and b.right <= 400 and b.bottom <= 250 for b in boxes)
    for a, b in combinations(boxes, 2):
        assert abs(a.left - b.left) >= 60 or abs(a.top - b.top) >= 12


def test_text_stays_text():
    text = '</text>&"\x00\uffff\udc80'
    chart = Chart(text, text, text, text, [Series(text, [Point(1, 1, label=text)])])
    picture = ElementTree.fromstring(render(chart).encode())
    assert texts(picture).count(r'</text>&"\x00\uffff\udc80') == 5


def test_a_trace_of_a_thousand_points_is_a_small_file():
    trace = Series("a", [Point(i, math.sin(i)) for i in range(1000)], "curve")
    assert len(render(Chart("c", "", "", "", [trace]))) < 16_000


@pytest.mark.parametrize(
    ("point", "cause"),
    [(Point(1, math.nan), "finite"), (Point(1, 1, math.inf), "finite"), (Point(0, 1), "log axis")],
)
def test_points_that_cannot_be_drawn_are_refused(point, cause):
    with pytest.raises(ValueError, match=f"series 'a'.*{cause}"):
        draw(Series("a", [point]), log_x=True)
