"""How an object shows itself: as a small table, in text for `print` and in HTML for a notebook."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

MOST_ROWS = 30


def _cell(value: Any) -> str:
    text = f"{value:.4g}" if isinstance(value, float) else str(value)
    return text if text.isprintable() else repr(text)


class Grid(NamedTuple):
    """Numbers are set to the right of their column, and all else to the left.

    >>> print(Grid("Prices", ["", "cents"], [["oil", 1.5], ["wheat", 20]]).text())
    Prices
           cents
    oil      1.5
    wheat     20
    """

    title: str
    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]

    def cells(self) -> tuple[list[list[str]], list[bool], str]:
        """The header and the first rows as strings; which columns hold numbers; a last remark."""
        shown, more = self.rows[:MOST_ROWS], len(self.rows) - MOST_ROWS
        lines = [list(map(_cell, row)) for row in (self.header, *shown)]
        numeric = [isinstance(x, int | float) for x in (shown[0] if shown else self.header)]
        return lines, numeric, f"… and {more:,} more" * (more > 0)

    def text(self) -> str:
        lines, numeric, remark = self.cells()
        widths = [max(map(len, column)) for column in zip(*lines)]
        layout = "  ".join(f"{{:{'>' if right else '<'}{w}}}" for right, w in zip(numeric, widths))
        table = [layout.format(*line).rstrip() for line in lines]
        return "\n".join([self.title, *table, remark]).strip("\n")

    def html(self) -> str:
        lines, numeric, remark = self.cells()
        styles = [f"white-space:pre;text-align:{'right' if n else 'left'}" for n in numeric]
        rows = [
            "".join(f'<{tag} style="{s}">{escape(cell)}</{tag}>' for cell, s in zip(line, styles))
            for tag, line in zip(["th"] + ["td"] * len(lines), lines)
        ]
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table><caption>{escape(self.title)}</caption>{body}</table>{remark}"


class Shown:
    """For a class that can lay itself out as a `Grid`. Without one it falls back on its repr."""

    def _grid(self) -> Grid | None:
        raise NotImplementedError

    def __str__(self) -> str:
        return grid.text() if (grid := self._grid()) else repr(self)

    def _repr_html_(self) -> str | None:
        return grid.html() if (grid := self._grid()) else None
