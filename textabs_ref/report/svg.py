"""A chart as an SVG picture that works as a file, through <img>, and inlined in a page.

It paints its own paper, so it is legible on a page of any colour. Attributes give the light colours
and one style sheet, the same in every chart and confined to charts, gives the dark. It has no ids.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from . import pen, scale
from .blocks import Chart, Point, Series
from .labels import DISTANCES, Box, Pixel, Placer
from .looks import COLOURS, NEUTRAL, Look, look
from .pen import FONT, LINE_HEIGHT
from .typeset import escape, pixels, wrap_to_pixels

WIDTH, PLOT_HEIGHT, MARGIN = 460, 250, 10
TITLE_FONT, SMALL_FONT = 15, 12
SAMPLE = 40  # the length of a line in the legend

DARK = (
    "<style>@media screen and (prefers-color-scheme:dark){"
    ".textabs-chart{color:#e6edf3}.textabs-chart .paper{fill:#0d1117}"
    ".textabs-chart .halo{stroke:#0d1117}"
    + "".join(f".textabs-chart .{look(i).name}{{color:{c[1]}}}" for i, c in enumerate(COLOURS))
    + "}</style>"
)


@dataclass(frozen=True)
class _Names(scale.Scale):
    names: Sequence[str] = ()

    def labels(self) -> list[str]:
        return list(self.names)


@dataclass(frozen=True)
class _Plot:
    box: Box
    x: scale.Scale
    y: scale.Scale

    def across(self, x: float) -> float:
        return self.box.left + self.box.width * self.x.share(x)

    def down(self, y: float) -> float:
        return self.box.bottom - self.box.height * self.y.share(y)

    def pixel(self, series: Series, point: Point) -> Pixel:
        """A level's point has no x of its own, and stands at the right edge."""
        x = self.box.right if series.style == "level" else self.across(point.x)
        return x, self.down(point.y)


def render(chart: Chart) -> str:
    """The picture, without the chart's note. Names get their looks in order of first use."""
    _check(chart)
    names = dict.fromkeys(series.name for series in chart.series if series.name)
    looks = {name: look(i) for i, name in enumerate(names)} | {"": NEUTRAL}
    title = wrap_to_pixels(chart.title, (WIDTH - 2 * MARGIN) * 0.92, TITLE_FONT)  # bold is wider
    y_label = wrap_to_pixels(chart.y_label, PLOT_HEIGHT, FONT)
    plot = _plot(chart, MARGIN + LINE_HEIGHT * len(y_label), 2 * MARGIN + LINE_HEIGHT * len(title))
    box = plot.box
    x_label = wrap_to_pixels(chart.x_label, box.width, FONT)
    x_label_top = box.bottom + 24
    legend, bottom = _legend(chart, looks, x_label_top + LINE_HEIGHT * len(x_label) + 6)
    height = round(bottom + MARGIN)
    parts = [
        '<g text-anchor="middle">',
        pen.lines(x_label, box.left + box.width / 2, x_label_top),
        f'<g transform="rotate(-90)">{pen.lines(y_label, -box.top - box.height / 2, MARGIN)}</g>',
        "</g>",
        *_axes(plot),
        *(_series(series, looks[series.name], plot) for series in chart.series if series.points),
        *_point_labels(chart, plot),
        *legend,
    ]
    return on_paper(chart.title, title, height, parts)


def on_paper(title: str, heading: Sequence[str], height: int, parts: Sequence[str]) -> str:
    """A whole picture: these parts, under the lines of a heading."""
    opening = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="textabs-chart" role="img" '
        f'width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" color="#1f2328" '
        f'fill="currentColor" font-family="Helvetica,Arial,sans-serif" font-size="{FONT}">',
        f"<title>{escape(title)}</title>{DARK}",
        f'<rect class="paper" width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>',
        f'<g font-size="{TITLE_FONT}" font-weight="bold">{pen.lines(heading, MARGIN, MARGIN)}</g>',
    ]
    return "\n".join([*opening, *parts, "</svg>\n"])


def _check(chart: Chart) -> None:
    for series in chart.series:
        for point in series.points:
            where = f"chart {chart.name!r}, series {series.name!r}: {point}"
            if not all(map(math.isfinite, (point.x, point.y, point.error))):
                raise ValueError(f"{where} is not finite")
            if chart.log_x and series.style != "level" and point.x <= 0:
                raise ValueError(f"{where} needs x > 0 on a log axis")


def _plot(chart: Chart, left: float, top: float) -> _Plot:
    """Scales that take in every point and error bar, in the room that the ticks' labels leave."""
    every = [*chart.series, *chart.unseen]
    xs = [p.x for series in every if series.style != "level" for p in series.points]
    ys = [y for s in every for p in s.points for y in (p.y - p.error, p.y + p.error)]
    x, y = (scale.logarithmic if chart.log_x else scale.linear)(xs), scale.linear(ys)
    if names := chart.y_names:
        y = _Names(-0.7, len(names) - 0.3, [*map(Decimal, range(len(names)))], names=names)
    left += 10 + max(pixels(label, SMALL_FONT) for label in y.labels())
    right = WIDTH - max(2 * MARGIN, pixels(x.labels()[-1], SMALL_FONT) / 2)
    if chart.equal_units:
        per_pixel = max((x.high - x.low) / (right - left), (y.high - y.low) / PLOT_HEIGHT)
        x, y = _widened(x, per_pixel * (right - left)), _widened(y, per_pixel * PLOT_HEIGHT)
    return _Plot(Box(left, top, right - left, PLOT_HEIGHT), x, y)


def _widened(axis: scale.Scale, span: float) -> scale.Scale:
    """A linear scale with the same middle, and this distance between its ends."""
    middle, reach = (axis.low + axis.high) / 2, span / 2 / (1 + 2 * scale.MARGIN)
    return scale.linear([middle - reach, middle + reach])


def _axes(plot: _Plot) -> Iterator[str]:
    box = plot.box
    xs = [plot.across(float(tick)) for tick in plot.x.ticks]
    ys = [plot.down(float(tick)) for tick in plot.y.ticks]
    grid = [pen.path([(x, box.top), (x, box.bottom)]) for x in xs]
    if not isinstance(plot.y, _Names):
        grid += [pen.path([(box.left, y), (box.right, y)]) for y in ys]
    frame = pen.path([(box.left, box.top), (box.left, box.bottom), (box.right, box.bottom)])
    yield f'<path d="{"".join(grid)}" stroke="currentColor" opacity=".12"/>'
    yield f'<path d="{frame}" fill="none" stroke="currentColor" opacity=".6"/>'
    x_labels = [pen.text(text, x, box.bottom + 17) for text, x in _uncrowded(plot.x.labels(), xs)]
    y_labels = [pen.text(text, box.left - 6, y + 4) for text, y in zip(plot.y.labels(), ys)]
    yield f'<g font-size="{SMALL_FONT}" text-anchor="middle">{"".join(x_labels)}</g>'
    yield f'<g font-size="{SMALL_FONT}" text-anchor="end">{"".join(y_labels)}</g>'


def _uncrowded(labels: Sequence[str], xs: Sequence[float]) -> list[tuple[str, float]]:
    """All the labels, or every second, third, ... so that none touches the next."""
    ticks, stride = list(zip(labels, xs)), 1
    while any(
        pixels(a + b, SMALL_FONT) / 2 > xb - xa for (a, xa), (b, xb) in pairwise(ticks[::stride])
    ):
        stride += 1
    return ticks[::stride]


def _series(series: Series, look: Look, plot: _Plot) -> str:
    """The error bars, then the line, then the markers. A level's error is a band."""
    count = len(series.points)
    size = 0.8 if count <= 30 else 0.6 if count <= 150 else 0.4
    bars, errors = _error_bars(series, plot), ""
    if bars and series.style == "level":
        (top, bottom), left = bars[0], plot.box.left
        band = pen.path([top, bottom, (left, bottom[1]), (left, top[1])])
        errors = f'<path d="{band}" fill="currentColor" stroke="none" opacity=".12"/>'
    elif bars:
        capped = "".join(f"{pen.path([a])}m-3 0h6{pen.path([a, b])}m-3 0h6" for a, b in bars)
        errors = f'<path d="{capped}" stroke-width="1" opacity=".75"/>'
    return pen.marks(look, _line(series, plot), _markers(series, plot), size, errors)


def _line(series: Series, plot: _Plot) -> list[Pixel]:
    line = [plot.pixel(series, point) for point in series.points if series.style != "points"]
    return [(plot.box.left, line[0][1]), line[0]] if line and series.style == "level" else line


def _markers(series: Series, plot: _Plot) -> list[Pixel]:
    return [plot.pixel(series, point) for point in series.points] if _is_marked(series) else []


def _is_marked(series: Series) -> bool:
    """A curve of one point would be invisible without a marker."""
    return len(series.points) == 1 if series.style == "curve" else series.style != "level"


def _error_bars(series: Series, plot: _Plot) -> list[tuple[Pixel, Pixel]]:
    points = [(plot.pixel(series, p)[0], p) for p in series.points if p.error]
    return [((x, plot.down(p.y + p.error)), (x, plot.down(p.y - p.error))) for x, p in points]


def _point_labels(chart: Chart, plot: _Plot) -> Iterator[str]:
    """A label too long for the plot is cut short. A line ties a distant one to its point."""
    labelled = [(p.label, plot.pixel(s, p)) for s in chart.series for p in s.points if p.label]
    if not labelled:
        return
    placer = Placer(plot.box)
    for series in chart.series:
        for start, end in [*pairwise(_line(series, plot)), *_error_bars(series, plot)]:
            placer.avoid_line(start, end)
        for centre in _markers(series, plot):
            placer.avoid_marker(*centre)
    leaders, texts = "", ""
    for label, point in labelled:
        first, *rest = wrap_to_pixels(label, plot.box.width - SMALL_FONT, SMALL_FONT)
        text = first + "…" if rest else first
        box = placer.place(*point, pixels(text, SMALL_FONT), SMALL_FONT)
        texts += pen.text(text, box.left + box.width / 2, box.bottom - 2)
        if math.dist(point, box.nearest(*point)) > DISTANCES[0] + 1:
            leaders += pen.path([point, box.nearest(*point)])
    yield f'<path d="{leaders}" stroke="currentColor" stroke-width=".7" opacity=".6"/>'
    yield (
        f'<g class="halo" font-size="{SMALL_FONT}" text-anchor="middle" stroke="#fff" '
        f'stroke-width="3" stroke-linejoin="round" paint-order="stroke">{texts}</g>'
    )


def _legend(chart: Chart, looks: dict[str, Look], top: float) -> tuple[list[str], float]:
    """An entry for each name, in columns of equal width, and the y at which the last row ends."""
    room = WIDTH - 2 * MARGIN
    entries = [(name, wrap_to_pixels(name, room - SAMPLE - 20, FONT)) for name in looks if name]
    widest = max((pixels(line, FONT) for _, lines in entries for line in lines), default=0)
    pitch = SAMPLE + 20 + widest
    per_row = max(1, min(len(entries), int(room // pitch)))
    left, parts = (WIDTH - per_row * pitch + 14) / 2, []
    for first in range(0, len(entries), per_row):
        row = entries[first : first + per_row]
        for column, (name, lines) in enumerate(row):
            x, y = left + column * pitch, top + LINE_HEIGHT / 2
            namesakes = [series for series in chart.series if series.name == name]
            line = [(x, y), (x + SAMPLE, y)] if any(s.style != "points" for s in namesakes) else []
            marker = [(x + SAMPLE / 2, y)] if any(map(_is_marked, namesakes)) else []
            parts.append(pen.marks(looks[name], line, marker, 0.8))
            parts.append(pen.lines(lines, x + SAMPLE + 6, top))
        top += LINE_HEIGHT * max(len(lines) for _, lines in row) + 2
    return parts, top
