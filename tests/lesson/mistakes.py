"""Wrong answers to the exercises, and what the marking must say of each."""

import ast
from pathlib import Path

from textabs_ref import lesson

SOLUTIONS = Path(__file__).with_name("solutions.py").read_text("utf-8")
STATEMENTS = ast.parse(SOLUTIONS).body


def solution(name):
    """The source of a right answer, with its imports."""
    imports = [s for s in STATEMENTS if isinstance(s, ast.Import | ast.ImportFrom)]
    [function] = [s for s in STATEMENTS if getattr(s, "name", None) == name]
    return "\n".join(ast.get_source_segment(SOLUTIONS, s) for s in [*imports, function]) + "\n"


def mistaken(name, right, wrong):
    """The solution, with `wrong` written wherever it has `right`."""
    assert right in solution(name), f"the solution has no {right!r}"
    return solution(name).replace(right, wrong)


def assert_told(name, source, words):
    """The learner gets their input, their answer, the right one, and advice with these words."""
    text, right = lesson.mark(name, source)
    assert not right, "the mistake is marked as right"
    case, _, rest = text.partition("\nand the right answer is\n")
    assert "\nGiven\n" in case and "\nyour function " in case, text
    advice = " ".join(rest.partition("\n\n")[2].split())
    assert words in advice, text
    assert "allowance" not in text and "Traceback" not in text, text
