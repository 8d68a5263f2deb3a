"""Where to write a point's label: nearby, inside the plot, and over as little as possible."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import product

Pixel = tuple[float, float]  # y grows downwards

CELL = 3  # the side, in pixels, of the squares in which crowding is counted
DISTANCES = (9, 20, 34, 52, 75)
DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))

# What it costs to cover a square that holds one of these, and to move a pixel further away.
LINE_COST, MARKER_COST, LABEL_COST, DISTANCE_COST = 1, 4, 50, 1


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def nearest(self, x: float, y: float) -> Pixel:
        """The pixel of the box that is closest to (x, y)."""
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)

    def cells(self) -> list[tuple[int, int]]:
        across = range(int(self.left // CELL), int(self.right // CELL) + 1)
        down = range(int(self.top // CELL), int(self.bottom // CELL) + 1)
        return list(product(across, down))


class Placer:
    """Is told what the plot holds, and then gives each label in turn the cheapest spot left."""

    def __init__(self, plot: Box) -> None:
        self._plot = plot
        self._costs: Counter[tuple[int, int]] = Counter()

    def avoid_marker(self, x: float, y: float) -> None:
        self._avoid(Box(x - 4, y - 4, 8, 8), MARKER_COST)

    def avoid_line(self, start: Pixel, end: Pixel) -> None:
        steps = int(math.dist(start, end) // CELL) + 1
        for step in range(steps):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end))
            self._avoid(Box(x, y, 0, 0), LINE_COST)

    def place(self, x: float, y: float, width: float, height: float) -> Box:
        """A box of this size for the label of (x, y). Ties go to the earlier of `DIRECTIONS`."""
        spots = []
        for distance, (dx, dy) in product(DISTANCES, DIRECTIONS):
            reach = distance / math.hypot(dx, dy)
            left = x + dx * (reach + width / 2) - width / 2
            top = y + dy * (reach + height / 2) - height / 2
            box = self._moved_inside(Box(left, top, width, height))
            covered = sum(self._costs.get(cell, 0) for cell in box.cells())
            spots.append((covered + DISTANCE_COST * distance, box))
        _, best = min(spots, key=lambda spot: spot[0])
        self._avoid(best, LABEL_COST)
        self.avoid_line((x, y), best.nearest(x, y))
        return best

    def _avoid(self, box: Box, cost: int) -> None:
        for cell in box.cells():
            self._costs[cell] = max(self._costs[cell], cost)

    def _moved_inside(self, box: Box) -> Box:
        plot = self._plot
        corners = Box(plot.left, plot.top, plot.width - box.width, plot.height - box.height)
        return Box(*corners.nearest(box.left, box.top), box.width, box.height)
