"""A learner at an exercise."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from textabs_ref.lesson import EXERCISES

LESSON = "docs/walkthroughs/04_hierarchy.html"
SOLUTIONS = (Path(__file__).parents[1] / "lesson" / "solutions.py").read_text("utf-8")
OPENING = "def jensen_shannon(p, q, weights):\n    "


def submit(page, source):
    page.locator("textarea").fill(source)
    page.get_by_role("button", name="Mark").click()


def verdict(page):
    expect(page.get_by_role("button", name="Mark")).to_be_enabled()
    return page.get_by_role("status").inner_text()


def test_a_wrong_an_endless_and_a_right_answer(visit):
    page = visit(LESSON)
    assert page.workers == []
    submit(page, OPENING + "return 0.5")
    expect(page.get_by_role("status")).to_contain_text("Loading Python")
    assert verdict(page).startswith("Not yet") and "the right answer is" in verdict(page)

    submit(page, OPENING + "while True: pass")
    page.wait_for_timeout(1000)
    expect(page.get_by_role("status")).to_have_text("Marking…")
    with page.workers[0].expect_event("close"):
        page.get_by_role("button", name="Stop").click()
    assert verdict(page).startswith("Stopped")

    submit(page, SOLUTIONS)
    assert verdict(page).startswith("Right")


def test_whatever_a_learner_prints_or_breaks_is_shown_as_text(visit):
    page, markup = visit(LESSON), "<img src=nowhere><b>é</b>"
    for body, told in {
        f"print({markup!r})": markup,
        f"raise ValueError({markup!r})": markup,
        "return (": "SyntaxError",
        "return jensen_shannon(p, q, weights)": "RecursionError",
        "return input()": "OSError",
        "import numpy": "ModuleNotFoundError",
        "raise KeyboardInterrupt": "Mark again to restart",
    }.items():
        submit(page, OPENING + body)
        assert told in verdict(page)
        expect(page.get_by_role("status").locator("*")).to_have_count(0)


def test_the_code_survives_a_reload_and_starting_again_can_be_undone(visit):
    page = visit(LESSON)
    editor, mine = page.locator("textarea"), OPENING + "return 1  # </textarea>"
    editor.fill(mine)
    page.reload()
    expect(editor).to_have_value(mine)
    page.get_by_role("button", name="Start again").click()  # Playwright says no to the question
    expect(editor).to_have_value(mine)
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Start again").click()
    expect(editor).to_have_value(EXERCISES["jensen_shannon"].starter)
    page.keyboard.press("ControlOrMeta+z")
    expect(editor).to_have_value(mine)
    page.goto("docs/walkthroughs/00_text_to_label.html")
    expect(editor).to_have_value(EXERCISES["precision_and_recall"].starter)


def test_the_editor_works_by_keyboard_and_is_no_trap(visit):
    page = visit(LESSON)
    editor, keys = page.locator("textarea"), page.keyboard
    mark, stop = (page.get_by_role("button", name=name) for name in ("Mark", "Stop"))
    editor.press("Tab")
    expect(mark).to_be_focused()

    keys.press("Shift+Tab")
    keys.press("ControlOrMeta+a")
    keys.type("while True:\npass\nx")
    keys.press("Shift+Tab")
    expect(editor).to_have_value("while True:\n    pass\nx")
    keys.press("ControlOrMeta+a")
    keys.press("Tab")
    expect(editor).to_have_value("    while True:\n        pass\n    x")
    keys.press("Shift+Tab")

    keys.press("Escape")
    keys.press("Tab")
    keys.press("Enter")
    expect(stop).to_be_focused()
    keys.press("Enter")
    expect(mark).to_be_focused()

    editor.press("Control+Enter")
    keys.press("Tab")
    expect(stop).to_be_focused()
    expect(editor).to_have_value("while True:\n    pass\nx")


@pytest.mark.parametrize(
    "file", ["marker.js", "pyodide.asm.wasm", "python_stdlib.zip", "textabs_ref.zip"]
)
def test_a_learner_is_told_when_python_does_not_arrive(visit, faults, file):
    page = visit(LESSON)
    page.context.route(f"**/{file}", lambda route: route.fulfill(status=404))
    submit(page, SOLUTIONS)
    assert "Mark again to restart" in verdict(page)
    page.close()
    assert any(file in fault for fault in faults)  # so the watch sees what a worker fetches
    faults.clear()


def test_the_oracle_faults_what_only_it_can_and_passes_every_reference_solution(visit):
    """All on one page, so that Python loads once."""
    page = visit(LESSON)
    longest = max(len(p) for p, *_ in EXERCISES["jensen_shannon"].cases)
    only_short = f"return right(p, q, weights) if len(p) <= {longest} else 7"
    submit(page, f"{SOLUTIONS}\nright = jensen_shannon\n{OPENING}{only_short}")
    assert verdict(page).startswith("Not yet. It passes")

    page.locator("textarea").fill(SOLUTIONS)
    for name in EXERCISES:
        page.locator(".exercise").evaluate("(box, name) => box.dataset.exercise = name", name)
        page.get_by_role("button", name="Mark").click()
        assert verdict(page).startswith(f"Right. Your {name} ")
