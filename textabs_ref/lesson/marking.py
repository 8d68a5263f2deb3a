"""Marking a learner's function, in words that a learner can act on.

It is tried first on cases small enough for a pencil, and then on the oracle's. At the first wrong
answer the learner is told the input, their answer, the right one, and the likely slip: a known
wrong way of doing the exercise that gives just what they got.
"""

import inspect
import io
import math
import textwrap
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .. import oracle

Function = Callable[..., Any]
Arguments = tuple[Any, ...]
LONGEST = 400  # characters of one value
MOST_PRINTED = 30  # lines
NOISE = 1e-12  # what rounding leaves of an answer of 0


def close(yours: Any, right: Any) -> bool:
    """Whether two answers agree to about six digits. A tuple is as good as a list.

    >>> close((1, [0.1 + 0.2]), [1.0, [0.3]]), close([1], [1, 2]), close("1", 1)
    (True, False, False)
    """
    if isinstance(right, list | tuple):
        alike = isinstance(yours, list | tuple) and len(yours) == len(right)
        return alike and all(map(close, yours, right))
    if isinstance(right, int | float) and isinstance(yours, int | float):
        return math.isclose(yours, right, rel_tol=1e-6, abs_tol=1e-9)
    return type(yours) is type(right) and bool(yours == right)


@dataclass(frozen=True)
class Exercise:
    """`name` is the function to write, `statement` is Markdown, and `starter` is Python.

    The rest is for marking. `solution` calls the literal code, and `parts` names the members of
    its answer. Each of the `slips` has words for the learner, and either the wrong function or the
    error that it raises. `hint` is for any other mistake. `adapter(function, **inputs)` answers the
    oracle's `operation` by means of the function.
    """

    name: str
    statement: str
    starter: str
    solution: Function
    cases: Sequence[Arguments]
    slips: Mapping[str, Function]
    hint: str
    parts: Sequence[str] = ()
    agree: Callable[[Any, Any], bool] = close
    operation: str = ""
    adapter: Function = field(default=dict)


def scaled(function: Function, factor: float) -> Function:
    """A slip that is out by a constant factor."""
    return lambda *case: factor * function(*case)


class Marking(NamedTuple):
    text: str
    right: bool


def marked(exercise: Exercise, function: Function) -> Marking:
    """The function is called many times, so only what it prints on a failed case is passed on."""
    with redirect_stdout(io.StringIO()):
        return _marked(exercise, function)


def _marked(exercise: Exercise, function: Function) -> Marking:
    for passed, case in enumerate(_cases(exercise, function)):
        yours, right = _outcome(function, case), exercise.solution(*case)
        if isinstance(yours, NotImplementedError):
            return Marking("Not started: put your code in place of the line with `raise`.", False)
        if not _agree(exercise, yours, right):
            return Marking(_explained(exercise, function, case, passed), False)
    return Marking(f"Right. Your {exercise.name} passes every case.", True)


def _agree(exercise: Exercise, one: Any, other: Any) -> bool:
    """An error agrees with nothing, and nor does an answer too misshapen to be compared."""
    if isinstance(one, BaseException) or isinstance(other, BaseException):
        return False
    with suppress(TypeError, ValueError, LookupError, ArithmeticError):
        return exercise.agree(one, other)
    return False


def _cases(exercise: Exercise, function: Function) -> Iterator[Arguments]:
    """The exercise's own; then the calls that make up the simplest case which the oracle fails.

    So a fault counts only if it shows beside the literal code, and not in the last digits alone.
    """
    yield from exercise.cases
    if not exercise.operation:
        return
    calls: list[Arguments] = []

    def noted(*case: Any) -> Any:
        calls.append(deepcopy(case))
        return exercise.solution(*case)

    def answer(**inputs: Any) -> Any:
        return exercise.adapter(lambda *case: function(*deepcopy(case)), **inputs)

    verdict = oracle.check(exercise.operation, answer, quick=True, shrink_seconds=1)
    if not verdict and verdict.inputs:
        with suppress(ArithmeticError):  # too extreme for the literal code, and so for a learner's
            exercise.adapter(noted, **verdict.inputs)
            yield from calls


def _outcome(function: Function, case: Arguments) -> Any:
    """The answer, or the error. The function gets a copy of the case, which it may spoil."""
    try:
        return function(*deepcopy(case))
    except (Exception, SystemExit) as error:
        return error


def _explained(exercise: Exercise, function: Function, case: Arguments, passed: int) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        yours, right = _outcome(function, case), exercise.solution(*case)
    names = inspect.signature(exercise.solution).parameters
    lines = [f"Not yet. It passes {passed} of the cases, and then:" if passed else "Not yet.", ""]
    lines += ["Given", *(f"    {name} = {written(x)}" for name, x in zip(names, case))]
    if isinstance(yours, BaseException):
        lines += ["your function stops with", f"    {stopped(yours)}"]
    else:
        lines += ["your function returns", f"    {written(yours, NOISE)}"]
    lines += ["and the right answer is", f"    {written(right, NOISE)}", ""]
    advice = _parts_advice(exercise, yours, right) + _advice(exercise, function, case, yours, right)
    lines.append(textwrap.fill(advice, 80, break_on_hyphens=False))
    return "\n".join(lines) + quoted("On this case, your function printed", printed)


def _parts_advice(exercise: Exercise, yours: Any, right: Any) -> str:
    if not exercise.parts or _shape(yours) != _shape(right):
        return ""
    return "".join(
        f"Your {p} is right. " for p, *pair in zip(exercise.parts, yours, right) if close(*pair)
    )


def _advice(exercise: Exercise, function: Function, case: Arguments, yours: Any, right: Any) -> str:
    """Of the slips that give this answer, the one that most often agrees with the learner.

    Whoever gets as far as the oracle has passed the exercise's own cases, and so has made no slip
    that those show up.
    """

    def fits(slip: Function, case: Arguments) -> bool:
        theirs = _outcome(function, case)
        if isinstance(slip, type):
            return isinstance(theirs, slip)
        return _agree(exercise, theirs, _outcome(slip, case))

    def possible(slip: Function) -> bool:
        passed = [] if case in exercise.cases or isinstance(slip, type) else exercise.cases
        return all(fits(slip, c) for c in [case, *passed])

    if likely := {words: slip for words, slip in exercise.slips.items() if possible(slip)}:
        words = max(likely, key=lambda words: sum(fits(likely[words], c) for c in exercise.cases))
        return f"The likely slip: {words}"
    if yours is None:
        return "The likely slip: a missing `return`."
    if not isinstance(yours, BaseException) and _shape(yours) != _shape(right):
        return (
            f"The answer should be {_shape(right)}, and yours is {_shape(yours)}. {exercise.hint}"
        )
    return f"Try this case with a pencil, and print your steps. {exercise.hint}"


def _shape(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"a list or tuple of {len(value)}"
    return "a number" if isinstance(value, int | float) else f"a {type(value).__name__}"


def written(value: Any, least: float = 0) -> str:
    """A value as Python would take it, with seven digits to a number, and 0 for one below `least`.

    >>> written([1 / 3, (2.0, "a")])
    "[0.3333333, (2, 'a')]"
    """
    if isinstance(value, list | tuple):
        inner = ", ".join(written(x, least) for x in value[:LONGEST])
        text = f"[{inner}]" if isinstance(value, list) else f"({inner})"
    elif isinstance(value, float):
        text = "0" if abs(value) < least else f"{value:z.7g}"
    else:
        text = repr(value)
    return text if len(text) <= LONGEST else text[:LONGEST] + "…"


def stopped(error: BaseException) -> str:
    """An error, and the learner's last line on the way to it. The first frame is the marker's."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame.lineno for frame in frames if frame.filename == frames[0].filename]
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg} (line {error.lineno})"
    return f"{type(error).__name__}: {error}" + "".join(f" (line {n})" for n in own[-1:])


def quoted(heading: str, printed: io.StringIO) -> str:
    """The first lines that were printed, as a last paragraph; or nothing."""
    lines = [f"    {line[:LONGEST]}" for line in printed.getvalue().splitlines()]
    more = ["    …"] * (len(lines) > MOST_PRINTED)
    return "\n".join(["", "", heading, *lines[:MOST_PRINTED], *more]) if lines else ""
