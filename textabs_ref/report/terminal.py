"""A report as plain text. Charts, trees and the figures under a claim are left out."""

from collections.abc import Sequence
from itertools import zip_longest

from ..base.visible import visible
from .blocks import Block, Claim, Heading, Paragraph, Report, Table
from .typeset import columns, wrap

GAP = "  "
NARROWEST = 16  # no column is squeezed below this


def render(report: Report, width: int = 100) -> str:
    """Lines of at most `width` columns, each ending in a newline.

    Right-aligned cells never wrap, so a table with too many numbers is wider.

    >>> table = Table("Accuracy", ["method", "%"], [["MI", "9.5"], ["LDA", "70.1"]], "lr")
    >>> print(render(Report("Results", [table])), end="")
    Results
    =======
    <BLANKLINE>
    Accuracy
    method     %
    ------  ----
    MI       9.5
    LDA     70.1
    """
    if width < 1:
        raise ValueError(f"width must be at least 1, not {width}")
    parts = [_underlined(report.title, "=", width), *(_block(b, width) for b in report.blocks)]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _block(block: Block, width: int) -> list[str]:
    match block:
        case Heading():
            return _underlined(block.text, "-", width)
        case Paragraph():
            return _prose(block.text, width)
        case Table():
            return _prose(block.title, width) + _grid(block, width) + _prose(block.note, width)
        case Claim():
            grid = _grid(block.grid, width) if block.grid else _prose(block.figures[0], width)
            return [*_prose(block.text, width), *_prose(f"Verdict: {block.verdict}.", width), *grid]
        case _:
            return []


def _prose(text: str, width: int) -> list[str]:
    return wrap(text, width) if text else []


def _underlined(text: str, rule: str, width: int) -> list[str]:
    lines = wrap(text, width)
    return [*lines, rule * max(map(columns, lines))]


def _grid(table: Table, width: int) -> list[str]:
    widths = _column_widths(table, width)
    rows = [_row(cells, widths, table.align) for cells in table.rows]
    if any(len(lines) > 1 for lines in rows):  # blank lines show where wrapped rows end
        rows[:-1] = [[*lines, ""] for lines in rows[:-1]]
    return [
        *_row(table.header, widths, table.align),
        GAP.join("-" * w for w in widths),
        *(line for lines in rows for line in lines),
    ]


def _column_widths(table: Table, width: int) -> list[int]:
    """Start from what each column needs, and narrow the widest one that may wrap until all fit."""
    widths, floors = [], []
    for side, header, *cells in zip(table.align, table.header, *table.rows, strict=True):
        content = max((columns(visible(cell)) for cell in cells), default=0)
        longest_word = max(map(columns, visible(header).split(" ")))
        widths.append(max(content, columns(visible(header))))
        floors.append(NARROWEST if side == "l" else max(content, longest_word))
    for _ in range(sum(widths) + len(GAP) * (len(widths) - 1) - width):
        loose = [i for i, floor in enumerate(floors) if widths[i] > floor]
        if not loose:
            break
        widths[max(loose, key=widths.__getitem__)] -= 1
    return widths


def _row(cells: Sequence[str], widths: Sequence[int], align: str) -> list[str]:
    lines = zip_longest(*map(wrap, cells, widths), fillvalue="")
    return [GAP.join(map(_pad, line, widths, align)).rstrip(" ") for line in lines]


def _pad(text: str, width: int, side: str) -> str:
    padding = " " * (width - columns(text))
    return text + padding if side == "l" else padding + text
