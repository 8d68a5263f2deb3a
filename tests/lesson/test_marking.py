"""What holds of every exercise."""

import pytest

from tests.lesson.mistakes import assert_told, solution
from textabs_ref import lesson

every_exercise = pytest.mark.parametrize("name", lesson.EXERCISES)


@every_exercise
def test_the_solution_is_right(name):
    text, right = lesson.mark(name, solution(name))
    assert right, text


@every_exercise
def test_the_starter_is_not_started(name):
    text, right = lesson.mark(name, lesson.EXERCISES[name].starter)
    assert not right and text.startswith("Not started")


@every_exercise
@pytest.mark.parametrize("answer", ["0.0", "1", "[]", "(0.0, [])", "[[0.0]]", "'a'", "10**400"])
def test_no_constant_is_right(name, answer):
    assert_told(name, f"def {name}(*case): return {answer}", "")


@every_exercise
def test_a_missing_return_is_named(name):
    assert_told(name, f"def {name}(*case): pass", "a missing `return`")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def jensen_shannon(p, q, weights)\n    return 0", "SyntaxError: expected ':' (line 1)"),
        ("def js(p, q, weights): return 0", "no function named jensen_shannon"),
        ("def jensen_shannon(p, q, weights):\n    return log(2)", "is not defined (line 2)"),
        ("def jensen_shannon(p, q, weights):\n    print('p is', p)", "    p is [0.5, 0.5]"),
        ("def jensen_shannon(p, q, weights):\n    raise SystemExit", "SystemExit"),
        ("def jensen_shannon(p, q, weights):\n    return [0]", "should be a number"),
    ],
)
def test_a_fault_in_the_python_is_told_without_a_traceback(source, words):
    text, right = lesson.mark("jensen_shannon", source)
    assert not right and words in text and "Traceback" not in text


def test_an_answer_that_is_right_only_on_the_pencil_cases_meets_the_oracles():
    source = solution("jensen_shannon").replace("in zip(p, q)", "in zip(p[:3], q)")
    assert_told("jensen_shannon", source, "")


def test_a_function_that_spoils_its_arguments_spoils_no_case():
    lesson.mark("jensen_shannon", "def jensen_shannon(p, q, weights): p.clear()")
    assert lesson.mark("jensen_shannon", solution("jensen_shannon")).right
