"""How series are told apart: by colour, and without it by marker and by dash."""

from dataclasses import dataclass

# For light paper and for dark. The hues follow Okabe and Ito's palette for colour-blind readers,
# with lightness moved so that each stands out from its paper.
COLOURS = (
    ("#0072b2", "#56b4e9"),
    ("#d55e00", "#ff8a47"),
    ("#008a64", "#2fc79b"),
    ("#b8548e", "#e69cc6"),
    ("#24292f", "#f0f3f6"),
    ("#b07d00", "#f0e442"),
    ("#3a9ad0", "#4f86e8"),
    ("#6b3e26", "#c4a484"),
)
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "14 4", "4 4", "8 2 2 2 2 2", "2 2 2 7")

# SVG paths that start from the marker's centre; the numbers in braces grow with its size.
CIRCLE = "m-{4} 0a{4} {4} 0 1 0 {8} 0a{4} {4} 0 1 0 -{8} 0z"
SQUARE = "m-{4} -{4}h{8}v{8}h-{8}z"
TRIANGLE = "m0 -{6}l{5} {9}h-{10}z"
DIAMOND = "m0 -{5}l{5} {5}l-{5} {5}l-{5} -{5}z"
WEDGE = "m0 {6}l{5} -{9}h-{10}z"
CROSS = "m-{4} -{4}l{8} {8}m0 -{8}l-{8} {8}"
MARKERS = (  # (shape, whether it is hollow)
    (CIRCLE, False),
    (SQUARE, True),
    (TRIANGLE, False),
    (DIAMOND, True),
    (CROSS, False),
    (WEDGE, True),
    (SQUARE, False),
    (CIRCLE, True),
)


@dataclass(frozen=True)
class Look:
    """`name` is the CSS class by which the colour changes on dark paper."""

    name: str
    colour: str
    dash: str
    shape: str
    hollow: bool

    def marker(self, size: float) -> str:
        """The marker's path. At size 1 it is about eight pixels across."""
        return self.shape.format(*(f"{i * size:g}" for i in range(11)))


NEUTRAL = Look("neutral", "#768390", "none", CIRCLE, False)


def look(index: int) -> Look:
    """The look of a chart's index-th name. After eight, the colours recur with other markers."""
    lap, i = divmod(index, len(COLOURS))
    return Look(f"series{i}", COLOURS[i][0], DASHES[i], *MARKERS[(i + lap) % len(MARKERS)])
