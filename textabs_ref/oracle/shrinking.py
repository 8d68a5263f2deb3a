"""Shrinking a failed case: delete what the fault does not need, then simplify the numbers."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from .fields import RAGGED, Values
from .operation import Operation

Place = tuple[Any, ...]  # an input's name, then positions


def shrink(
    operation: Operation, inputs: Values, still_fails: Callable[[Values], bool], seconds: float
) -> Values:
    """The simplest inputs that still fail, of those that can be tried in the time."""
    deadline = time.monotonic() + seconds
    while True:
        for simpler in simplifications(operation, inputs):
            if time.monotonic() >= deadline:
                return inputs
            if still_fails(simpler):
                inputs = simpler
                break
        else:
            return inputs


def simplifications(operation: Operation, inputs: Values) -> Iterator[Values]:
    """Inputs one step simpler, the boldest first. Some of them break the contract."""
    yield from operation.smaller(**inputs)
    parts = [part for name in inputs for part in _parts(inputs[name], (name,))]
    lists: dict[str | Place, list[Place]] = {}  # those on one axis lose the same positions
    for place, value in parts:
        if isinstance(value, list | str):
            axes = (*operation.inputs[place[0]].axes, RAGGED)
            axis = axes[len(place) - 1]
            lists.setdefault(place if axis == RAGGED else axis, []).append(place)
    values = dict(parts)
    spans = [(span, places) for places in lists.values() for span in _spans(len(values[places[0]]))]
    for span, places in sorted(spans, key=lambda pair: len(pair[0]) * len(pair[1]), reverse=True):
        shorter = inputs
        for place in places:
            rest = values[place][: span.start] + values[place][span.stop :]
            shorter = _replaced(shorter, place, rest)
        yield shorter
    for place, value in parts:
        if isinstance(value, int | float) and not operation.inputs[place[0]].fixed:
            for number in dict.fromkeys([0, 1, int(value / 2)]):
                if abs(number) < abs(value):
                    yield _replaced(inputs, place, number)


def _parts(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    yield place, value
    if isinstance(value, list):
        for i, item in enumerate(value):
            yield from _parts(item, (*place, i))


def _spans(length: int) -> Iterator[range]:
    """Halves, quarters and so on, down to single positions.

    >>> list(_spans(3))
    [range(0, 2), range(2, 3), range(0, 1), range(1, 2), range(2, 3)]
    """
    size = 2 if length == 1 else length
    while size > 1:
        size = (size + 1) // 2
        yield from (range(start, min(length, start + size)) for start in range(0, length, size))


def _replaced(whole: Any, place: Place, new: Any) -> Any:
    if not place:
        return new
    copy = whole.copy()
    copy[place[0]] = _replaced(whole[place[0]], place[1:], new)
    return copy
