"""The `oracle` command, with candidates in processes of their own."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.oracle import candidates
from textabs_ref import oracle
from textabs_ref.cli import main
from textabs_ref.cli import oracle as oracle_command
from textabs_ref.oracle import checking


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `oracle ...` in an empty folder; gives the exit status and all that was printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setattr(checking, "SHRINK_SECONDS", 0)

    def run(*words):
        status = main(["oracle", *words])
        return status, "".join(capsys.readouterr())

    return run


def program(source):
    Path("program.py").write_text(f"import json, os, sys, time\n{source}", encoding="utf-8")
    return shlex.join([sys.executable, "-S", "program.py"])


def test_list_and_describe(command):
    status, output = command("list", "--json")
    names = [row["name"] for row in json.loads(output)]
    assert status == 0 and names == list(oracle.OPERATIONS) and len(names) == 24
    assert [line.split()[0] for line in command("list")[1].splitlines()] == names
    for name in names:
        status, output = command("describe", name)
        adapter = output.split("adapter.py:\n\n    ")[1].split("\n\n")[0]
        exec(adapter, scope := {})
        answer = scope[name.replace("-", "_")](**oracle.cases(name, quick=True)[0].inputs)
        assert status == 0 and answer and set(answer) <= set(oracle.OPERATIONS[name].outputs)


def test_a_python_function_in_the_current_folder_passes_though_it_prints(command):
    Path("mine.py").write_text(
        "from textabs_ref import stem\n"
        "def stems(words, variant):\n"
        "    print('working')\n"
        "    return {'stems': [stem(word, '1980') for word in words]}\n"
    )
    status, output = command(
        *["check", "stem", "--python", "mine:stems", "--variant", "1980", "--quick"]
    )
    assert status == 0 and output.startswith("PASS stem")


def test_a_failure_replays_from_its_own_command(command, monkeypatch):
    monkeypatch.setattr(checking, "SHRINK_SECONDS", 60)
    wrong = program(
        "for line in sys.stdin:\n"
        "    print(json.dumps({'tokens': json.loads(line)['inputs']['text'].lower().split()}))\n"
        "    sys.stdout.flush()"
    )
    status, output = command("check", "tokenize", "--cmd", wrong)
    assert status == 1 and "split at white space" in output and "shrunk" in output
    assert command(*shlex.split(output.split("replay")[1])[2:]) == (1, output)
    Path("own.json").write_text('{"text": "Two words"}')
    status, output = command("check", "tokenize", "--cmd", wrong, "--inputs", "own.json", "--json")
    assert status == 0 and json.loads(output)["passed"]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("sys.exit('out of memory')", "out of memory"),
        ("pass", "ended with status 0"),
        ("input(); print('Loading...', flush=True); input()", "'Loading...'"),
        ("input(); os.write(1, b'\\xff\\n')", "one line of JSON"),
        ("input(); print('{\"divergence\": NaN}')", "not nan"),
        ("input(); print('{\"divergence\": [1]}')", "must be a finite number"),
        ("input(); print('[]')", "expected a dict"),
        ('input(); print(\'{"error": "no kernel"}\')', "no kernel"),
        ("input(); sys.exit('x' * 10**6 + 'last words')", "last words"),
    ],
)
def test_a_broken_program_fails_with_its_own_error(command, source, shown):
    status, output = command("check", "js", "--cmd", program(source))
    assert status == 1 and shown in output and len(output) < 10_000


def test_a_program_that_hangs_is_stopped(command):
    status, output = command("check", "js", "--cmd", program("time.sleep(99)"), "--timeout", "0.2")
    assert status == 1 and "no answer in 0.2 s" in output and "flush" in output


def test_a_function_that_is_missing_or_raises_shows_why(command):
    Path("mine.py").write_text("def js(**inputs):\n    return 1 / 0\n")
    status, output = command("check", "js", "--python", "mine:js")
    assert status == 1 and 'mine.py", line 2' in output and "ZeroDivisionError" in output
    status, output = command("check", "js", "--python", "absent:js")
    assert status == 2 and "No module named 'absent'" in output


def test_export_and_verify(command):
    assert command("export", "t-test", "--out", "cases", "--seed", "3", "--quick")[0] == 0
    lines = Path("cases").read_text().splitlines()
    answers = [json.dumps(candidates.t_test(**json.loads(line)["inputs"])) for line in lines]
    answers = [answer.replace("-Infinity", '"-inf"') for answer in answers]

    def verify(cases, answers):
        Path("c").write_text("\n".join(cases))
        Path("a").write_text("\r\n".join(answers))
        return command("verify", "c", "a")

    assert verify(lines, answers)[0] == 0
    for wrong in (answers[:-1], answers * 2, answers[::-1], []):
        assert verify(lines, wrong)[0] == 1
    assert verify([], []) == (1, "FAIL c (float64): no case was run\n")
    for cases, complaint in [
        (lines[:-1], "were exported"),
        (lines[1:], "line 1: this case is out of place"),
        ([lines[0], "{"], "c, line 2"),
        (answers, "no exported case"),
        ([lines[0].replace('"format": 1', '"format": 2')], "this release reads 1"),
    ]:
        status, output = verify(cases, answers)
        assert status == 2 and complaint in output


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("describe nope", "no operation is called"),
        ("check ltc --python mine.py", "MODULE:FUNCTION"),
        ("check ltc --cmd ./absent", "absent"),
        ("check ltc --cmd ./absent --case 99", "at most"),
        ("export ltc --variant 1980", "no variants"),
        ("export stem --variant 1979", "variant must be"),
        ("export ltc --out old", "old"),
    ],
)
def test_bad_usage_is_status_2(command, words, complaint):
    Path("old").write_text("kept")
    status, output = command(*words.split())
    assert status == 2 and complaint in output and Path("old").read_text() == "kept"


def test_the_references_answers_to_an_export_are_verified(command):
    assert command("export", "t-test", "--out", "cases.jsonl", "--quick")[0] == 0
    status, answers = command("reference", "t-test")
    assert status == 0 and '"statistic": "-inf"' in answers
    Path("answers.jsonl").write_text(answers, encoding="utf-8")
    assert command("verify", "cases.jsonl", "answers.jsonl")[0] == 0


def test_the_reference_answers_inputs_of_your_own(command):
    Path("inputs.json").write_text('{"X": [[3, 0], [0, -4]], "k": 1}', encoding="utf-8")
    answer = '{"values": [4.0], "vectors": [[0.0, 1.0]]}\n'
    assert command("reference", "svd", "--inputs", "inputs.json") == (0, answer)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_answers_in_utf_16_are_bad_usage_and_no_fault(command, encoding):
    command("export", "js", "--out", "cases.jsonl", "--quick")
    Path("answers.jsonl").write_text("\ufeff" + command("reference", "js")[1], encoding=encoding)
    status, output = command("verify", "cases.jsonl", "answers.jsonl")
    assert status == 2 and "answers.jsonl is in UTF-16" in output


def test_on_windows_the_command_goes_whole_and_the_replay_has_double_quotes(command, monkeypatch):
    """The stand-in splits the line at its double quotes, as a program on Windows does."""
    start, line = subprocess.Popen, f'"{Path(sys.executable).as_posix()}" "my adapter.py"'
    monkeypatch.setattr(oracle_command, "WINDOWS", True)
    monkeypatch.setattr(subprocess, "Popen", lambda text, **how: start(shlex.split(text), **how))
    Path("my adapter.py").write_text("input(); print('{\"divergence\": 0}')", encoding="utf-8")
    assert command("check", "js", "--cmd", line, "--case", "3")[0] == 0
    status, output = command("check", "js", "--cmd", line, "--case", "2")
    assert status == 1 and r'\" \"my adapter.py\"" --precision' in output


def test_check_all_gives_one_summary_and_the_worst_status(command):
    source = "from tests.oracle.candidates import js, t_test\n"
    Path("right.py").write_text(source)
    status, output = command("check-all", "right", "--quick", "--seeds", "2")
    assert status == 0 and "PASS right: 2 of 2 operations pass" in output

    source += "__all__ = ['js']\nexact = js\n"
    source += "def js(p, **rest):\n    if len(p) > 999:\n        raise MemoryError\n"
    source += "    return exact(p, **rest)\n"
    Path("hungry.py").write_text(source)
    status, output = command("check-all", "hungry", "--json")
    assert status == 3 and "t-test" in json.loads(output)["undefined"]

    Path("wrong.py").write_text(source + "__all__ += ['t_test']\nt_test = lambda a, b: {}\n")
    status, output = command("check-all", "wrong")
    assert status == 1 and "INCOMPLETE js\n" in output and "--python wrong:t_test" in output


@pytest.mark.parametrize(
    ("module", "complaint"),
    [("absent", "No module named"), ("math", "has no function"), ("a/b.py", "a name to import")],
)
def test_check_all_of_nothing_is_status_2(command, module, complaint):
    status, output = command("check-all", module)
    assert status == 2 and complaint in output
