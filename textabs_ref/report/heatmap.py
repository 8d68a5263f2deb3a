"""A confusion matrix as an SVG picture. A cell is shaded by its share of its row."""

from . import pen, svg
from .blocks import Confusions
from .looks import look
from .typeset import pixels

LONGEST_NAME = 18


def render(block: Confusions) -> str:
    names = [n if len(n) <= LONGEST_NAME else n[: LONGEST_NAME - 1] + "…" for n in block.labels]
    room = max(pixels(name, svg.SMALL_FONT) for name in names) + 8
    left, top = 2 * svg.MARGIN + pen.LINE_HEIGHT + room, 3 * svg.MARGIN + 2 * pen.LINE_HEIGHT + room
    cell = min(44.0, (svg.WIDTH - left - svg.MARGIN) / len(names))
    side, middles = cell * len(names), [cell * (i + 0.5) for i in range(len(names))]
    font = min(svg.SMALL_FONT, 1.6 * cell / len(str(max(map(max, block.counts)))), cell * 0.6)
    shades, numbers = "", ""
    for y, row in zip(middles, block.counts):
        for x, count in zip(middles, row):
            shades += (
                f'<rect x="{left + x - cell / 2:.1f}" y="{top + y - cell / 2:.1f}" '
                f'width="{cell - 1:.1f}" height="{cell - 1:.1f}" '
                f'opacity="{0.04 + 0.5 * (count / (sum(row) or 1)) ** 0.5:.2f}"/>'
            )
            numbers += pen.text(str(count), left + x, top + y + font / 3) if count else ""
    true = "".join(pen.text(name, left - 6, top + y + 4) for name, y in zip(names, middles))
    given = "".join(pen.text(name, 6 - top, left + x + 4) for name, x in zip(names, middles))
    parts = [
        f'<g class="{look(0).name}" color="{look(0).colour}" fill="currentColor">{shades}</g>',
        f'<g font-size="{font:.1f}" text-anchor="middle">{numbers}</g>',
        f'<g font-size="{svg.SMALL_FONT}"><g text-anchor="end">{true}</g>',
        f'<g transform="rotate(-90)">{given}</g></g>',
        f'<g text-anchor="middle">{pen.text("predicted", left + side / 2, top - room - 8)}',
        f'<g transform="rotate(-90)">{pen.text("true", -top - side / 2, left - room - 8)}</g></g>',
    ]
    return svg.on_paper(block.title, [block.title], round(top + side + svg.MARGIN), parts)
