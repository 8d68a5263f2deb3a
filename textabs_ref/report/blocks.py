"""What a report is made of. Blocks hold plain text and numbers; a renderer gives them a form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Table:
    """`align` has an "l" or an "r" for each column. Left-aligned cells may wrap."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str
    note: str = ""


@dataclass(frozen=True)
class Point:
    """`error` is half the height of the error bar. `label` is written beside the point."""

    x: float
    y: float
    error: float = 0.0
    label: str = ""


@dataclass(frozen=True)
class Series:
    """Points joined by a line with markers, by a plain curve, or not joined.

    A "level" is a horizontal line across the chart, at the height of its one point.
    """

    name: str
    points: Sequence[Point]
    style: Literal["line", "curve", "points", "level"] = "line"


@dataclass(frozen=True)
class Chart:
    """`name` is the stem of the chart's file.

    `y_names` stand at y = 0, 1, ... in place of numbers. With `equal_units`, a unit of x is as long
    as a unit of y, so that angles and distances are true. The axes also take in the `unseen`
    series, which are not drawn.
    """

    name: str
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    note: str = ""
    y_names: Sequence[str] = ()
    equal_units: bool = False
    unseen: Sequence[Series] = ()


@dataclass(frozen=True)
class Branch:
    label: str
    detail: str = ""
    children: Sequence[Branch] = ()


@dataclass(frozen=True)
class Tree:
    title: str
    root: Branch
    note: str = ""


@dataclass(frozen=True)
class Confusions:
    """`counts` has a row for each true class. `name` is the stem of the picture's file."""

    name: str
    title: str
    labels: Sequence[str]
    counts: Sequence[Sequence[int]]
    note: str = ""


@dataclass(frozen=True)
class Claim:
    """A sentence and its verdict, over a small `grid` of its cases. The `figures` stay folded."""

    text: str
    verdict: str
    grid: Table | None
    figures: Sequence[str]


Block = Heading | Paragraph | Table | Chart | Confusions | Tree | Claim


@dataclass(frozen=True)
class Report:
    title: str
    blocks: Sequence[Block]
