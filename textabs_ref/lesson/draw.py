"""The lessons' figures. Most are the report's charts; `diagrams` has those that are not."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, Literal

from ..literal.caragea import Merge
from ..literal.vectors import Vector, dot
from ..report.blocks import Chart, Point, Series
from .diagrams import Picture, bars, confusions, stages, tokens, tree, triangle

__all__ = [
    "Chart",
    "Picture",
    "bars",
    "chart",
    "confusions",
    "dendrogram",
    "level",
    "line",
    "path",
    "points",
    "ray",
    "scatter",
    "shadows",
    "stages",
    "tokens",
    "tree",
    "triangle",
    "where",
]

MOST_POINTS = 600
MOST_CLASSES = 7  # and "others" takes the last colour


def chart(title: str, x_label: str, y_label: str, *series: Series, **options: Any) -> Chart:
    """The options are those of `Chart`. Series of one name share a colour; a nameless is grey."""
    return Chart("", title, x_label, y_label, series, **options)


def line(name: str, heights: Mapping[Any, float]) -> Series:
    """A line with markers, through each (x, heights[x])."""
    return _series(name, heights.items(), "line")


def path(name: str, corners: Iterable[Vector]) -> Series:
    return _series(name, corners, "curve")


def level(name: str, height: float) -> Series:
    return _series(name, [(1, height)], "level")


def points(name: str, places: Iterable[Vector], labels: Iterable[Any] = ()) -> Series:
    words = iter(labels)
    return Series(name, [Point(x, y, label=str(next(words, ""))) for x, y in places], "points")


def ray(name: str, direction: Vector, length: float) -> Series:
    """A line through the origin, which reaches this far each way along a unit vector."""
    return path(name, [[end * x for x in direction] for end in (-length, length)])


def shadows(places: Sequence[Vector], direction: Vector) -> list[Series]:
    """A grey line from each point to its shadow on the line along a unit vector, and a dot there.

    >>> [(p.x, p.y) for p in shadows([[3, 4]], [1, 0])[0].points]
    [(3, 4), (3.0, 0.0)]
    """
    feet = [[dot(place, direction) * x for x in direction] for place in places]
    return [*(path("", ends) for ends in zip(places, feet)), points("", feet)]


def _series(name: str, places: Iterable[Any], style: Literal["line", "curve", "level"]) -> Series:
    return Series(name, [Point(x, y) for x, y in places], style)


def where(name: str, w: Vector, value: float, low: Vector, high: Vector) -> Series:
    """The part of the line w·x = value that lies in the box from corner `low` to corner `high`.

    >>> [(p.x, p.y) for p in where("", [1, 1], 3, low=[0, 0], high=[2, 2]).points]
    [(1.0, 2), (2, 1.0)]
    """
    ends = [(x, (value - w[0] * x) / w[1]) for x in (low[0], high[0]) if w[1]]
    ends += [((value - w[1] * y) / w[0], y) for y in (low[1], high[1]) if w[0]]
    inside = [
        end for end in ends if all(a - 1e-9 <= x <= b + 1e-9 for a, x, b in zip(low, end, high))
    ]
    return path(name, [min(inside), max(inside)] if len(inside) > 1 else [])


def scatter(places: Sequence[Vector], labels: Sequence[Any]) -> list[Series]:
    """A series for each of the largest classes. A large one is thinned, lest it hide the rest.

    >>> [series.name for series in scatter([[0, 0]] * 401, ["oil"] * 400 + ["tin"])]
    ['oil (1 in 2 drawn)', 'tin']
    """
    largest = sorted(label for label, _ in Counter(labels).most_common(MOST_CLASSES))
    groups: dict[str, list[Vector]] = {str(label): [] for label in largest}
    for place, label in zip(places, labels):
        groups.setdefault(str(label) if label in largest else "(others)", []).append(place)
    strides = {name: 1 + len(own) * len(groups) // MOST_POINTS for name, own in groups.items()}
    return [
        points(name if n == 1 else f"{name} (1 in {n} drawn)", groups[name][::n])
        for name, n in strides.items()
    ]


def dendrogram(title: str, merges: Sequence[Merge], leaves: Mapping[int, str], m: int) -> Chart:
    """The top of a hierarchy, from the named nodes `leaves` up, with the m-cut marked.

    A merge stands at the sum of the costs so far, which never falls, as a single cost may.
    """
    n, first = len(merges) + 1, len(merges) + 1 - len(leaves)
    lost = list(accumulate((merge.cost for merge in merges), initial=0.0))
    under = {leaf: [leaf] for leaf in leaves}
    for new, (left, right, _) in enumerate(merges[first:], start=n + first):
        under[new] = under[right] + under[left]
    order, margin = under[2 * n - 2], (lost[-1] - lost[first]) / 20
    at = {leaf: (lost[first] - margin, float(row)) for row, leaf in enumerate(order)}
    forks = []
    for done, (left, right, _) in enumerate(merges[first:], start=first):
        a, b, x = at[left], at[right], lost[done + 1]
        forks.append(path("merged" if done < n - m else "", [a, (x, a[1]), (x, b[1]), b]))
        at[n + done] = x, (a[1] + b[1]) / 2
    edges = [lost[first] - margin, *lost[first + 1 :], lost[-1] + margin]
    x = (edges[n - m - first] + edges[n - m - first + 1]) / 2
    knife = path(f"the {m}-cut", [(x, -0.5), (x, len(order) - 0.5)])
    series = [path("merged", []), *forks, knife]
    names = [leaves[leaf] for leaf in order]
    return chart(title, "information lost so far (nats)", "", *series, y_names=names)


def on_common_axes(frames: Sequence[Chart | Picture]) -> list[Chart | Picture]:
    """Each chart's axes take in the points of all the others."""
    charts = [frame for frame in frames if isinstance(frame, Chart)]
    every = [series for chart in charts for series in [*chart.series, *chart.unseen]]
    return [replace(frame, unseen=every) if isinstance(frame, Chart) else frame for frame in frames]
