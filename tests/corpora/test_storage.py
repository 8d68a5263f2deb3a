"""The data folder, and what is said when a file is absent or damaged."""

import subprocess
import sys
from pathlib import Path

import pytest

from textabs_ref.corpora import (
    CORPORA,
    MissingData,
    data_folder,
    load_corpus,
    require,
    smart_stop_words,
)
from textabs_ref.corpora.catalogue import SOURCES, files_of

DOWNLOADED = [name for name in CORPORA if name != "sample"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTABS_DATA", str(tmp_path))
    return tmp_path


def put(folder, name, content):
    for file in files_of(name):
        (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.path).write_bytes(content)


def test_the_variable_is_read_at_each_call(folder):
    assert data_folder() == folder


@pytest.mark.parametrize(
    ("platform", "variable", "cache"),
    [
        ("linux", None, ".cache"),
        ("linux", "XDG_CACHE_HOME", "chosen"),
        ("darwin", None, "Library/Caches"),
        ("win32", None, "AppData/Local"),
        ("win32", "LOCALAPPDATA", "chosen"),
    ],
)
def test_the_default_is_the_platforms_cache(monkeypatch, platform, variable, cache):
    home = Path.home()
    for name in "TEXTABS_DATA", "XDG_CACHE_HOME", "LOCALAPPDATA":
        monkeypatch.setenv(name, str(home / "chosen") if name == variable else "")
    monkeypatch.setattr(sys, "platform", platform)
    assert data_folder() == home / cache / "textabs_ref"


@pytest.mark.parametrize("name", DOWNLOADED)
def test_a_missing_corpus_gives_the_command(folder, name):
    with pytest.raises(MissingData, match=f"python -m textabs_ref fetch {name}$"):
        load_corpus(name)


def test_a_missing_stop_list_gives_the_command(folder):
    with pytest.raises(MissingData, match=r"python -m textabs_ref fetch smart$"):
        smart_stop_words()


def test_one_command_gets_all_that_is_missing(folder):
    put(folder, "cora-ml", b"")
    with pytest.raises(MissingData, match=r"fetch citeseer smart$"):
        require("sample", "citeseer", "cora-ml", "smart", "citeseer")


def test_one_absent_file_makes_a_corpus_missing(folder):
    put(folder, "reuters", b"")
    (folder / "reuters21578/reut2-021.sgm").unlink()
    with pytest.raises(MissingData):
        load_corpus("reuters")


@pytest.mark.parametrize("name", DOWNLOADED)
def test_a_truncated_file_is_named_with_its_repair(folder, name):
    put(folder, name, b"the first few bytes")
    with pytest.raises(ValueError, match=rf"\.(txt|npz|tgz|sgm) is damaged.* fetch {name}$"):
        load_corpus(name)


def test_wrong_bytes_of_the_right_size_are_damage(folder):
    put(folder, "smart", b"a" * files_of("smart")[0].size)
    with pytest.raises(ValueError, match=r"smart\.txt is damaged"):
        smart_stop_words()


@pytest.mark.parametrize("function", [load_corpus, require])
def test_an_unknown_name_lists_the_known_ones(function):
    with pytest.raises(ValueError, match=r"'cora'.*sample, citeseer, cora-ml, cora-linqs, reuters"):
        function("cora")


def test_every_corpus_has_credit_and_every_download_has_files():
    assert set(CORPORA) <= set(SOURCES)
    assert [name for name in SOURCES if not files_of(name)] == ["sample"]


def test_importing_the_package_loads_nothing_slow():
    slow = {"urllib.request", "tarfile", "zipfile", "hashlib"}
    program = "import sys, textabs_ref.corpora; print(*sys.modules)"
    root = Path(__file__).parents[2]
    modules = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=root, text=True)
    assert not slow & set(modules.split())
