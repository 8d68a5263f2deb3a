"""Shrinking a failed case: delete what the fault does not need, then simplify the numbers."""

import heapq
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, repeat
from typing import Any

from .draws import Values
from .fields import RAGGED
from .operation import Operation
from .tolerance import Fault, Tolerance

Place = tuple[Any, ...]  # an input's name, then positions
Failure = tuple[Values, Any, Fault]  # inputs, the answer to them, and what is wrong with it
Ask = Callable[[Values], Any]  # the candidate's answer to some inputs


def shrink(
    operation: Operation, failure: Failure, ask: Ask, allowed: Tolerance, seconds: float
) -> Failure:
    """The simplest failure of the same rule, among the inputs that can be tried in the time."""
    first, _, broken = failure
    deadline, simpler = time.monotonic() + seconds, simplifications(operation, first)
    while (inputs := next(simpler, None)) and time.monotonic() < deadline:
        with suppress(ValueError):  # these inputs break the contract, or get no verdict
            operation.read_inputs(inputs)
            fault = operation.fault(inputs, answer := ask(inputs), allowed)
            if fault and fault.rule == broken.rule:
                failure, simpler = (inputs, answer, fault), simplifications(operation, inputs)
    return failure


def simplifications(operation: Operation, inputs: Values) -> Iterator[Values]:
    """Inputs one step simpler, the boldest first. Some of them break the contract."""
    yield from operation.smaller(**inputs)
    lists: dict[str | Place, list[Place]] = {}  # those on one axis lose the same positions
    lengths: dict[str | Place, int] = {}
    for place, value in _parts(inputs, (), (list, str)):
        axis = (*operation.inputs[place[0]].axes, RAGGED)[len(place) - 1]
        group = place if axis == RAGGED else axis
        lengths[group] = len(value)
        lists.setdefault(group, []).append(place)
    spans = [zip(_spans(length), repeat(lists[group])) for group, length in lengths.items()]
    for span, places in heapq.merge(*spans, key=lambda pair: -len(pair[0]) * len(pair[1])):
        yield _changed(inputs, places, lambda x, span=span: x[: span.start] + x[span.stop :])
    for place, value in _parts(inputs, (), (int, float)):
        if not operation.inputs[place[0]].fixed:
            for number in dict.fromkeys([0, 1, int(value / 2)]):
                if abs(number) < abs(value):
                    yield _changed(inputs, [place], lambda _, number=number: number)


def _parts(whole: Any, place: Place, kinds: tuple[type, ...]) -> Iterator[tuple[Place, Any]]:
    for key, part in enumerate(whole) if place else whole.items():
        if isinstance(part, kinds):
            yield (*place, key), part
        if isinstance(part, list):
            yield from _parts(part, (*place, key), kinds)


def _spans(length: int) -> Iterator[range]:
    """Halves, quarters and so on, down to single positions.

    >>> list(_spans(3))
    [range(0, 2), range(2, 3), range(0, 1), range(1, 2), range(2, 3)]
    """
    size = 2 if length == 1 else length
    while size > 1:
        size = (size + 1) // 2
        yield from (range(start, min(length, start + size)) for start in range(0, length, size))


def _changed(whole: Any, places: Sequence[Place], change: Callable[..., Any]) -> Any:
    """A copy with a change at each of some places, which are in order."""
    if not places[0]:
        return change(whole)
    copy = whole.copy()
    for key, below in groupby(places, lambda place: place[0]):
        copy[key] = _changed(whole[key], [place[1:] for place in below], change)
    return copy
