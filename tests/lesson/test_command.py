"""The two commands, on the quickest of the lessons."""

import json
import runpy
import shutil
import sys

import pytest

from tests.lesson.course import PAGES, ROOT
from tests.lesson.mistakes import mistaken, solution
from textabs_ref.lesson.command import course

SCRIPT = ROOT / "walkthroughs" / "02_ltc.py"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Gives the exit status and all that was printed. `whole` is `python -m walkthroughs`."""
    shutil.copy(SCRIPT, tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(*arguments, whole=False):
        monkeypatch.setattr(sys, "argv", ["lesson", *arguments])
        with pytest.raises(SystemExit) as end:
            course(tmp_path) if whole else runpy.run_path(SCRIPT.name, run_name="__main__")
        return end.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def own(tmp_path):
    words = [
        "oil",
        "gas",
        "tin",
        "rye",
        "corn",
        "rice",
        "gold",
        "zinc",
        "lead",
        "salt",
        "silk",
        "wool",
    ]
    rows = [f"{'ab'[i % 2]},{' '.join(words[i:] + words[:i:2])}" for i in range(12)]
    (tmp_path / "own.csv").write_text("\n".join(["kind,body", *rows]))
    return ["--corpus", "own.csv", "--text", "body", "--label", "kind"]


def test_an_exercise_is_set_marked_and_never_overwritten(command, tmp_path):
    answer = tmp_path / "out" / "02_ltc_exercise.py"
    status, text = command()
    assert status == 0 and "02_ltc_exercise.py" in text and "02_letters.html" in text
    for source, status, words in [
        (answer.read_text(), 1, "Not started"),
        (mistaken("ltc_weights", "x / length", "x"), 1, "The likely slip"),
        (solution("ltc_weights"), 0, "Right."),
    ]:
        answer.write_text(source)
        found, text = command("--mark")
        assert found == status and words in text
    assert command()[0] == 0 and answer.read_text() == solution("ltc_weights")


def test_filling_in_an_exercise_changes_nothing_that_a_test_reads(command, tmp_path):
    """The answer is in a folder that git ignores, and neither the lesson nor its page moves."""
    command("--mark")
    (tmp_path / "out" / "02_ltc_exercise.py").write_text("raise RuntimeError")
    assert command()[0] == 0
    assert "walkthroughs/out/" in (ROOT / ".gitignore").read_text().splitlines()
    assert (tmp_path / SCRIPT.name).read_bytes() == SCRIPT.read_bytes()
    page, stored = (folder / "02_ltc.md" for folder in (tmp_path / "out", PAGES))
    assert stored.read_text("utf-8").startswith(page.read_text("utf-8").rstrip())


def test_an_answer_is_printed_only_when_asked_for(command, own):
    assert "It is 1." not in command(*own)[1]
    assert "It is 1." in command(*own, "--answers")[1]


def test_a_notebook_holds_the_corpus_and_is_never_replaced(command, own, tmp_path):
    assert command("--notebooks", "books", *own, whole=True)[0] == 0
    book = tmp_path / "books" / "02_ltc.ipynb"
    sources = [cell["source"] for cell in json.loads(book.read_text())["cells"]]
    call = f"lesson.corpus({str(tmp_path / 'own.csv')!r}, text='body', label='kind')"
    assert f"corpus = {call}" in sources
    book.write_text("my work")
    status, text = command("--notebooks", "books", whole=True)
    assert status == 2 and "may hold your work" in text and book.read_text() == "my work"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "bad.csv"),
        ("text,label\n" + "oil and gas,a\nrye and corn,b\n" * 2, "classes of 5 documents"),
        ("text,label\n" + "".join(f"oil {i},a\nrye {i},b\n" for i in range(5)), "bad"),
        ("1 1:0.5 2:1\n2 1:1 3:0.25\n" * 5, "whole counts"),
    ],
)
def test_a_corpus_that_will_not_do_is_refused_in_a_line(command, tmp_path, content, words):
    if content:
        (tmp_path / "bad.csv").write_text(content)
    status, text = command("--corpus", "bad.csv")
    assert status == 2 and words in text.splitlines()[-1]
