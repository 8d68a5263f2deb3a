"""What the fetch command downloads and prints."""

import argparse
import sys

import pytest

from tests.corpora.server import FILES, contents, server_fixture  # noqa: F401
from textabs_ref.cli import fetch
from textabs_ref.corpora import data_folder
from textabs_ref.corpora.catalogue import SOURCES


def run(*names):
    parser = argparse.ArgumentParser()
    fetch.add_arguments(parser)
    return fetch.run(parser.parse_args(names))


def test_no_names_means_everything(server):
    assert run() == 0
    assert contents(data_folder()) == FILES


def test_names_choose_what_is_fetched(server):
    assert run("smart", "smart", "sample") == 0
    assert server.requests == ["smart/smart.txt"]


def test_credit_and_terms_come_before_the_download(server, capsys):
    server.faults["porter/1980/voc.txt"] = "not found"
    with pytest.raises(OSError, match="404"):
        run("porter")
    output = capsys.readouterr().out
    assert SOURCES["porter"].credit in output
    assert SOURCES["porter"].terms in output


def test_a_failure_does_not_stop_the_other_sources(server):
    server.faults["smart/smart.txt"] = "not found"
    with pytest.raises(OSError, match=r"1 of 2 failed.\nsmart: .*404.*save a copy.*smart\.txt"):
        run("smart", "porter")
    assert sorted(contents(data_folder())) == ["porter/1980/output.txt", "porter/1980/voc.txt"]


def test_each_failure_has_its_cause(server):
    server.faults |= {"smart/smart.txt": 404, "porter/1980/voc.txt": 429}
    with pytest.raises(OSError, match=r"smart: .*404.*\nporter: .*429.*1 more of its files"):
        run("smart", "porter")


def test_a_log_gets_one_line_of_progress_for_a_file(server, capsys):
    run("smart")
    assert capsys.readouterr().err == "  smart/smart.txt: 140,000 of 140,000 bytes\n"


def test_a_terminal_sees_the_count_rise(server, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run("smart")
    assert "65,536 of 140,000 bytes\r" in capsys.readouterr().err


def test_a_second_run_has_nothing_to_do(server, capsys):
    run("smart")
    assert run("smart") == 0
    assert capsys.readouterr().out.endswith("Already in place.\n")


def test_a_misspelt_name_stops_everything(server):
    with pytest.raises(ValueError, match=r"'rueters'.*reuters"):
        run("smart", "rueters")
    assert server.requests == []
