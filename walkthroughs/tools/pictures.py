"""Series for the report's charts."""

from collections.abc import Iterable, Sequence
from typing import Literal

from textabs_ref.base.labels import Label, classes_of
from textabs_ref.classifiers.smo import Machine
from textabs_ref.literal.caragea import Merge
from textabs_ref.numerics.vectors import Vector
from textabs_ref.report.blocks import Chart, Point, Series

MOST_POINTS = 600


def series(
    name: str,
    xs: Iterable[float],
    ys: Iterable[float],
    style: Literal["line", "curve", "points", "level"] = "line",
) -> Series:
    return Series(name, [Point(x, y) for x, y in zip(xs, ys)], style)


def scatter(points: Sequence[Vector], labels: Sequence[Label]) -> list[Series]:
    """A series for each class. A large class is thinned, lest it hide the others."""
    classes, found = classes_of(labels), []
    for name in classes:
        own = [Point(x, y) for (x, y), label in zip(points, labels) if label == name]
        stride = 1 + len(own) * len(classes) // MOST_POINTS
        found.append(Series(str(name), own[::stride], "points"))
    return found


def dendrogram(
    name: str, title: str, merges: Sequence[Merge], leaves: dict[int, str], m: int
) -> Chart:
    """The last merges of a hierarchy, from the named nodes `leaves` up, with the m-cut marked.

    A merge stands at the sum of the costs so far, which never falls, as a single cost may.
    """
    n, first = len(merges) + 1, len(merges) + 1 - len(leaves)
    lost = [sum(merge.cost for merge in merges[:done]) for done in range(n)]
    under = {leaf: [leaf] for leaf in leaves}
    for new, (left, right, _) in enumerate(merges[first:], start=n + first):
        under[new] = under[right] + under[left]
    order = under[2 * n - 2]
    at = {leaf: Point(lost[first], row) for row, leaf in enumerate(order)}
    forks = []
    for done, (left, right, _) in enumerate(merges[first:], start=first):
        a, b, x = at[left], at[right], lost[done + 1]
        forks.append(Series("merges", [a, Point(x, a.y), Point(x, b.y), b], "curve"))
        at[n + done] = Point(x, (a.y + b.y) / 2)
    x = (lost[n - m] + lost[n - m + 1]) / 2
    knife = series(f"the {m}-cut", [x, x], [-0.5, len(order) - 0.5], "curve")
    names = [leaves[leaf] for leaf in order]
    return Chart(name, title, "information lost so far (nats)", "", [*forks, knife], y_names=names)


def margin(name: str, title: str, points: Sequence[Vector], y: Vector, machine: Machine) -> Chart:
    """Documents by their counts of "oil" and "wheat", with an SVM's line and its margin."""
    (oil, wheat), heights = machine.weights, [height for _, height in points]
    ends = [min(heights) - 0.5, max(heights) + 0.5]

    def where_output_is(level: float, called: str) -> Series:
        return series(
            called, [(level - machine.bias - wheat * h) / oil for h in ends], ends, "curve"
        )

    marked = [Point(a, b, label=str(i) * (i in machine.duals)) for i, (a, b) in enumerate(points)]
    classes = [
        Series(called, [point for point, own in zip(marked, y) if own == sign], "points")
        for called, sign in (("crude", 1), ("grain", -1))
    ]
    edges = [where_output_is(level, "margin") for level in (-1, 1)]
    drawn = [*classes, *edges, where_output_is(0, "")]
    return Chart(name, title, "oil", "wheat", drawn, equal_units=True)
