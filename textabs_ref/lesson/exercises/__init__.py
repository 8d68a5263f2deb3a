"""The exercises, each by the name of the function that it asks for."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from ..marking import Exercise, Marking, marked, quoted, stopped
from . import abstractions, baselines, directions, linear, scores, terms, topics

EXERCISES = {
    exercise.name: exercise
    for module in (scores, abstractions, terms, baselines, directions, topics, linear)
    for exercise in vars(module).values()
    if isinstance(exercise, Exercise)
}


def exercise_named(name: str) -> Exercise:
    if name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}, only {', '.join(EXERCISES)}")
    return EXERCISES[name]


def exercise_in(lesson: str) -> Exercise:
    """The one that a lesson's source sets."""
    return next(EXERCISES[name] for name in EXERCISES if f'show.exercise("{name}")' in lesson)


def mark(name: str, source: str) -> Marking:
    """Run a learner's source, and mark the function that it defines. The marking is plain text.

    The source runs as any Python does, with no guard against harm or an endless loop.

    >>> mark("jensen_shannon", "def jensen_shannon(p, q, weights): return 0.0").right
    False
    """
    exercise, names = exercise_named(name), {"__name__": "exercise"}
    with redirect_stdout(io.StringIO()) as printed:
        try:
            exec(compile(source, "<your code>", "exec"), names)
        except (Exception, SystemExit) as error:
            return Marking(f"Your code does not run.\n\n    {stopped(error)}", False)
    if not callable(function := names.get(name)):
        return Marking(f"Your code has no function named {name}. Keep the line with `def`.", False)
    text, right = marked(exercise, function)
    return Marking(text + quoted("Outside the function, your code printed", printed), right)


def check(name: str, function: Callable[..., Any]) -> None:
    """Print the marking of a function. This is for a notebook."""
    print(marked(exercise_named(name), function).text)
