"""Pictures that have no axes. They are on the paper of the report's charts, in the same colours."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..evaluation.confusion import ConfusionMatrix
from ..literal import c45
from ..literal.vectors import Table, dot
from ..report import heatmap, pen, svg
from ..report.blocks import Confusions
from ..report.looks import NEUTRAL, Look, look
from ..report.svg import MARGIN, SMALL_FONT, WIDTH
from ..report.typeset import pixels

TOP = 44  # below the title
LONGEST_NAME = 20


class Picture(NamedTuple):
    title: str
    svg: str


def _picture(title: str, height: float, parts: Sequence[str]) -> Picture:
    return Picture(title, svg.on_paper(title, [title], round(height), parts))


def _box(x: float, y: float, width: float, height: float, look: Look, edge: float = 0) -> str:
    return (
        f'<rect class="{look.name}" color="{look.colour}" x="{x:.1f}" y="{y:.1f}" '
        f'width="{width:.1f}" height="{height}" rx="3" fill="currentColor" '
        f'fill-opacity="{0.25 if edge else 0.85}" stroke="currentColor" stroke-width="{edge}"/>'
    )


def _text(text: str, x: float, y: float, anchor: str = "middle") -> str:
    return f'<g font-size="{SMALL_FONT}" text-anchor="{anchor}">{pen.text(text, x, y)}</g>'


def confusions(title: str, matrix: ConfusionMatrix) -> Picture:
    block = Confusions("", title, [*map(str, matrix.labels)], matrix.counts)
    return Picture(title, heatmap.render(block))


def bars(
    title: str, values: Mapping[str, float], span: tuple[float, float] | None = None
) -> Picture:
    """A bar for each name, from 0: rightwards in one colour, and leftwards in another.

    Frames that are given one `span`, from the least value to the greatest, have one scale.
    """
    low, high = span or (min([0, *values.values()]), max([0, *values.values()]))
    left, right, parts = 130, WIDTH - 60, []
    scale = (right - left) / (high - low or 1)
    zero, bottom = left - low * scale, TOP + 22 * len(values)
    for row, (name, value) in enumerate(values.items()):
        y, end = TOP + 22 * row, zero + value * scale
        short = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
        parts.append(_text(short, left - 8, y + 12, "end"))
        parts.append(_box(min(zero, end), y, abs(end - zero), 16, look(int(value < 0))))
        parts.append(_text(f"{value:z.3f}", max(zero, end) + 6, y + 12, "start"))
    axis = f'<path d="{pen.path([(zero, TOP - 4), (zero, bottom)])}" stroke="currentColor"/>'
    return _picture(title, bottom + MARGIN, [*parts, axis])


def stages(title: str, columns: Mapping[str, Sequence[str]], done: int) -> Picture:
    """Words on their way through named stages, as far as the first `done`. A word is in colour
    where a stage has changed it, and "" is one that is gone."""
    pitch, parts = (WIDTH - 2 * MARGIN) / len(columns), []
    before = next(iter(columns.values()))
    for i, (name, words) in enumerate([*columns.items()][:done]):
        x = MARGIN + pitch * i
        parts.append(_text(name, x + pitch / 2, TOP + 8))
        for row, (old, word) in enumerate(zip(before, words)):
            y = TOP + 18 + 26 * row
            if word:
                parts.append(_box(x + 6, y, pitch - 12, 22, NEUTRAL if word == old else look(0), 1))
            if word or old:
                parts.append(_text(word or "×", x + pitch / 2, y + 15))
        before = words
    return _picture(title, TOP + 18 + 26 * len(before) + MARGIN, parts)


def tokens(
    title: str,
    documents: Sequence[Sequence[str]],
    topics: Sequence[Sequence[int]],
    changed: Container[tuple[int, int]] = (),
) -> Picture:
    """A row for each document, with each token in its topic's colour, and followed by its number.

    Those at the places (document, position) in `changed` have a heavy edge.
    """
    pitch, parts = (WIDTH - 2 * MARGIN) / max(map(len, documents)), []
    for d, document in enumerate(documents):
        for i, (word, k) in enumerate(zip(document, topics[d])):
            x, y = MARGIN + pitch * i, TOP + 32 * d
            parts.append(_box(x + 2, y, pitch - 5, 24, look(k), 3 if (d, i) in changed else 0.5))
            parts.append(_text(f"{word} {k}", x + pitch / 2, y + 16))
    return _picture(title, TOP + 32 * len(documents) + MARGIN, parts)


def triangle(title: str, corners: Sequence[str], mixtures: Table) -> Picture:
    """A dot for each three shares that add up to 1: the larger a share, the nearer its corner."""
    xs, ys = [WIDTH / 2 - 140, WIDTH / 2, WIDTH / 2 + 140], [TOP + 260, TOP + 18, TOP + 260]
    edge = pen.path([*zip(xs, ys), (xs[0], ys[0])])
    parts = [f'<path d="{edge}" fill="none" stroke="currentColor" opacity=".4"/>']
    parts += map(_text, corners, xs, [ys[0] + 20, ys[1] - 10, ys[2] + 20])
    dots = [(dot(shares, xs), dot(shares, ys)) for shares in mixtures]
    return _picture(title, TOP + 292, [*parts, pen.marks(look(0), [], dots, 0.5)])


def tree(
    title: str,
    root: c45.Tree,
    cases: c45.Cases,
    attributes: Sequence[str],
    classes: Sequence[str],
    levels: int,
) -> Picture:
    """A small decision tree, with room for so many levels. A leaf has its class, and the count of
    each class among the cases that reach it."""

    def leaves(node: c45.Tree) -> int:
        return leaves(node.left) + leaves(node.right) if isinstance(node, c45.Node) else 1

    pitch = (WIDTH - 2 * MARGIN) / leaves(root)

    def middle(node: c45.Tree, before: int) -> float:
        if not isinstance(node, c45.Node):
            return MARGIN + pitch * (before + 0.5)
        return (middle(node.left, before) + middle(node.right, before + leaves(node.left))) / 2

    def drawn(node: c45.Tree, cases: c45.Cases, before: int, y: float) -> Iterator[str]:
        x, tally = middle(node, before), Counter(c for _, c in cases)
        if isinstance(node, c45.Node):
            name, colour = f"{attributes[node.attribute]} ≤ {node.threshold:g}?", NEUTRAL
            starts = before, before + leaves(node.left)
            sides = c45.sides(cases, node.attribute, node.threshold)
            for child, own, start, answer in zip(node[2:], sides, starts, ("yes", "no")):
                end = middle(child, start)
                yield f'<path d="{pen.path([(x, y + 36), (end, y + 64)])}" stroke="currentColor"/>'
                yield _text(answer, end + (-14 if end < x else 12), y + 56)
                yield from drawn(child, own, start, y + 64)
        else:
            name, colour = classes[node], look(node)
        width = max(pixels(name, SMALL_FONT), 40) + 14
        yield _box(x - width / 2, y, width, 36, colour, 1)
        yield _text(name, x, y + 15)
        yield _text(" : ".join(str(tally[c]) for c in range(len(classes))), x, y + 30)

    return _picture(title, TOP + 64 * levels - 14, list(drawn(root, cases, 0, TOP)))
