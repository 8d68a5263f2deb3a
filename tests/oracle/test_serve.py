"""`--python`: a function that cannot be loaded is bad usage, and no fault in an answer."""

from pathlib import Path

import pytest

from textabs_ref.cli import main


@pytest.mark.parametrize(
    ("source", "name", "shown"),
    [
        ("", "absent:js", "No module named 'absent'"),
        ("", "mine:js", "has no attribute 'js'"),
        ("js = 3", "mine:js", "it is 3, which is no function"),
        ("def js(:", "mine:js", "(mine.py, line 1)"),
        ("\nimport absent", "mine:js", "mine.py, line 2)"),
        ("raise SystemExit('no GPU')", "mine:js", "no GPU"),
    ],
)
def test_a_function_that_cannot_be_loaded_is_status_2(
    source, name, shown, capsys, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    Path("mine.py").write_text(source, encoding="utf-8")
    assert main(["oracle", "check", "js", "--python", name]) == 2
    out, error = capsys.readouterr()
    assert not out and shown in error and "Traceback" not in error
