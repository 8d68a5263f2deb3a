"""The API reference is complete, its signatures are the real ones, and its examples run."""

import ast
import doctest
import inspect
import os
import re
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import textabs_ref as ta
from textabs_ref.experiments import methods
from textabs_ref.experiments.fitting import fit_features
from textabs_ref.features import selection

API = Path(__file__).parents[1] / "docs" / "api.md"
ENTRIES = dict(re.findall(r"^\| `([\w.]+)(\(.*?\))?` \|", API.read_text("utf-8"), re.MULTILINE))


def test_the_examples_run():
    outcome = doctest.testfile(str(API), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_every_public_name_has_an_entry():
    assert set(ta.__all__) - set(ENTRIES) == set()


def test_the_defaults_shown_are_the_real_ones():
    for name, arguments in ENTRIES.items():
        for keyword in ast.parse(f"f{arguments or '()'}", mode="eval").body.keywords:
            real = inspect.signature(attrgetter(name)(ta)).parameters[keyword.arg].default
            assert real == eval(ast.unparse(keyword.value), dict(vars(ta))), (name, keyword.arg)


def test_the_script_that_adds_a_method_runs(tmp_path):
    [script] = re.findall(r"(?s)```py\n(.*?)```", API.read_text("utf-8"))
    assert len(script.splitlines()) <= 20
    (tmp_path / "mine.py").write_text(script)
    path = os.environ | {"PYTHONPATH": str(API.parents[1])}
    subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, env=path, check=True)
    assert "commonest words" in (tmp_path / "report" / "report.html").read_text("utf-8")


def test_the_method_that_contributors_are_shown_works(monkeypatch):
    page = API.with_name("contributing.md").read_text("utf-8")
    names = vars(selection) | vars(methods) | {"METHODS": {}, "__name__": selection.__name__}
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)), names)
    monkeypatch.setitem(methods.METHODS, "commonest", names["METHODS"]["commonest"])
    corpus = ta.Corpus.single_label("c", ["oil oil tin", "rye oil rye"], ["a", "b"])
    fitted = fit_features(corpus, "commonest", 2, ta.BagOfWords(), methods.Settings())
    assert fitted.pipeline.get_feature_names_out() == ["oil", "rye"]
