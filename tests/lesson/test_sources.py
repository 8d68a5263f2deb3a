"""What can be told of every lesson without running it. tests/peers/test_lessons.py runs them."""

import ast
import re
import sys

import textabs_ref as ta
from tests.lesson.course import ROOT, SCRIPTS, every_lesson
from textabs_ref import lesson, oracle
from textabs_ref.lesson import draw, show, terminal
from textabs_ref.lesson.exercises import exercise_in

PUBLIC = {"ta": ta, "lesson": lesson, "oracle": oracle, "draw": draw, "show": show}
ALLOWED = re.compile(r"textabs_ref(\.lesson(\.\w+)?|\.oracle|\.literal\..*)?")


def nodes(script):
    return list(ast.walk(ast.parse(script.read_text("utf-8"))))


def imported(script):
    for node in nodes(script):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (package + alias.name for alias in node.names)


def markdown_of(script):
    for node in nodes(script):
        match node:
            case ast.Expr(ast.Constant(str(text))):
                yield text.strip()
            case ast.Call(ast.Attribute(ast.Name("show"), "question")):
                yield from map(ast.literal_eval, node.args)
    yield exercise_in(script.read_text("utf-8")).statement


@every_lesson
def test_a_lesson_uses_only_the_literal_code_public_names_and_the_tools(script):
    for name in imported(script):
        assert name.split(".")[0] in sys.stdlib_module_names or ALLOWED.fullmatch(name), name
    for node in nodes(script):
        match node:
            case ast.Attribute(ast.Name(module), name) if module in PUBLIC:
                assert name in PUBLIC[module].__all__, f"{module}.{name}"
            case ast.Attribute(_, name):
                assert not re.match("_[a-z]", name), name


@every_lesson
def test_a_lesson_has_code_a_corpus_a_slider_a_question_and_an_exercise(script):
    source = script.read_text("utf-8")
    for call in ["show.source(", 'lesson.corpus("sample"', "show.steps(", "show.question("]:
        assert call in source, call
    assert source.count("show.exercise(") == 1


def test_every_exercise_is_set_by_one_lesson():
    names = [exercise_in(script.read_text("utf-8")).name for script in SCRIPTS]
    assert sorted(names) == sorted(lesson.EXERCISES)


@every_lesson
def test_the_mathematics_can_be_read_in_a_terminal(script):
    for text in markdown_of(script):
        assert text.count("$") % 2 == 0, text
        for formula in re.findall(r"\$\$?([^$]+)\$", text):
            assert not re.search(r"[\\{}\a\b\f\t\v\r]", terminal.plain_formula(formula)), formula
            assert not re.search(r"[\a\b\f\t\v\r]", formula), "a string with LaTeX must be raw"


def test_the_contents_list_each_lesson_under_its_title():
    contents = (ROOT / "walkthroughs" / "README.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\| (\d+) \| \[(.*?)\]\(.*?/(\w+)\.md\) \| `\3` \|", contents)
    assert [(f"# {number}. {title}", name) for number, title, name in listed] == [
        (next(markdown_of(script)).splitlines()[0], script.stem) for script in SCRIPTS
    ]
