"""The pieces of SVG that a chart is drawn with. Coordinates are rounded to a tenth of a pixel."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from .labels import Pixel
from .looks import Look
from .typeset import escape

FONT, LINE_HEIGHT = 13, 17


def marks(
    look: Look, line: Sequence[Pixel], markers: Sequence[Pixel], size: float, under: str = ""
) -> str:
    """A line and markers in one look, over any elements in `under`, which take its colour."""
    parts = [under]
    if len(line) > 1:
        parts.append(f'<path d="{path(line)}" stroke-dasharray="{look.dash}"/>')
    if markers:
        shapes = "".join(path([centre]) + look.marker(size) for centre in markers)
        fill = 'class="paper" fill="#fff"' if look.hollow else 'fill="currentColor"'
        parts.append(f'<path d="{shapes}" {fill} stroke-width="{1.8 * size:g}"/>')
    return (
        f'<g class="{look.name}" color="{look.colour}" fill="none" stroke="currentColor" '
        f'stroke-width="1.6" stroke-linejoin="round">{"".join(parts)}</g>'
    )


def lines(texts: Sequence[str], x: float, top: float) -> str:
    return "".join(text(line, x, top + FONT + LINE_HEIGHT * i) for i, line in enumerate(texts))


def text(content: str, x: float, baseline: float) -> str:
    return f'<text x="{_rounded(x)}" y="{_rounded(baseline)}">{escape(content)}</text>'


def path(corners: Iterable[Pixel]) -> str:
    """Straight lines from corner to corner, leaving out corners that round to the one before."""
    rounded = (f"{_rounded(x)} {_rounded(y)}" for x, y in corners)
    return "M" + "L".join(corner for corner, _ in groupby(rounded))


def _rounded(coordinate: float) -> str:
    return f"{round(coordinate, 1):g}"
