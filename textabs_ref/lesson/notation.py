"""Numbers as a reader would write them."""

from collections.abc import Iterable, Sequence
from typing import Any


def shown(value: Any, places: int = 3) -> str:
    """A number, a vector or a set of labels.

    >>> shown([2.0, 1 / 3, -1e-17]), shown({"b", "a"}), shown(1200)
    ('(2, 0.333, 0)', 'a, b', '1,200')
    """
    if isinstance(value, float):
        whole = abs(value - round(value, 0)) < 1e-9
        return f"{value:z,.{0 if whole else places}f}"
    if isinstance(value, list | tuple):
        return f"({', '.join(shown(x, places) for x in value)})"
    if isinstance(value, set | frozenset):
        return ", ".join(sorted(value)) or "none"
    return f"{value:,}" if type(value) is int else str(value)


def column(values: Sequence[Any], places: int) -> list[str]:
    """If one number in a column needs decimals, all get them.

    >>> column([1.0, 0.25, ""], places=2), column([1.0, 2.0], places=2)
    (['1.00', '0.25', ''], ['1', '2'])
    """
    cells = [shown(x, places) for x in values]
    if any(isinstance(x, float) and "." in cell for x, cell in zip(values, cells)):
        return [f"{x:z,.{places}f}" if isinstance(x, float) else c for x, c in zip(values, cells)]
    return cells


def listed(items: Iterable[Any]) -> str:
    """Items in a sentence.

    >>> listed(["oil", "tin", "wheat"]), listed(["oil"]), listed([])
    ('oil, tin and wheat', 'oil', 'none')
    """
    *others, last = [*map(str, items)] or ["none"]
    return f"{', '.join(others)} and {last}" if others else last
