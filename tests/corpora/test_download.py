"""A download ends with the whole, right file in place, or with nothing."""

from pathlib import Path
from ssl import SSLCertVerificationError
from unittest.mock import Mock
from urllib.error import URLError

import pytest

from tests.corpora.server import FILES, contents, server_fixture  # noqa: F401
from textabs_ref.corpora import data_folder, smart_stop_words
from textabs_ref.corpora.download import DownloadError, fetch

SMART = "smart/smart.txt"


def test_a_fetched_file_is_whole_and_loads(server):
    assert [file.path for file in fetch("smart")] == [SMART]
    assert contents(data_folder()) == {SMART: FILES[SMART]}
    assert smart_stop_words() == {"a", "about", "above"}


def test_progress_counts_up_to_the_size(server):
    counts = []
    fetch("smart", lambda file, received: counts.append(received))
    assert len(counts) > 1
    assert counts == sorted(set(counts))
    assert counts[-1] == len(FILES[SMART])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut off", "cut off after 139,997 of 140,000 bytes"),
        ("wrong bytes", "SHA-256"),
        ("oversized", "longer than the expected 140,000 bytes"),
        ("not found", "404"),
        ("not http", "hello"),
    ],
)
def test_a_bad_download_names_its_cause_and_leaves_nothing(server, fault, cause):
    server.faults[SMART] = fault
    with pytest.raises(DownloadError, match=rf"^cannot download http://\S+/{SMART} .*{cause}.*$"):
        fetch("smart")
    assert contents(data_folder()) == {}


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (404, "no longer there"),
        (429, "wait some minutes"),
        (403, "refuses it"),
        ("wrong bytes", "another file"),
        (503, "try again"),
        ("cut off", "try again"),
    ],
)
def test_trying_again_is_advised_only_where_it_may_help(server, fault, advice):
    server.faults[SMART] = fault
    with pytest.raises(DownloadError, match=advice) as caught:
        fetch("smart")
    assert ("try again" in str(caught.value)) == (advice == "try again")


def test_a_bad_certificate_is_named(server, monkeypatch):
    refusal = Mock(side_effect=URLError(SSLCertVerificationError(1, "certificate has expired")))
    monkeypatch.setattr("textabs_ref.corpora.download.urlopen", refusal)
    with pytest.raises(DownloadError, match=r"has expired.*not trusted.*save a copy"):
        fetch("smart")


def test_a_silent_server_times_out(server):
    server.faults[SMART] = "silent"
    with pytest.raises(DownloadError, match="timed out"):
        fetch("smart", timeout=0.05)


def test_files_that_are_right_need_no_request_and_no_write(server, monkeypatch):
    fetch("porter")
    server.requests.clear()
    monkeypatch.delattr(Path, "write_bytes")
    assert fetch("porter") == []
    assert server.requests == []


def test_only_the_damaged_file_is_replaced(server):
    fetch("porter")
    whole = contents(data_folder())
    (data_folder() / "porter/1980/voc.txt").write_bytes(b"CARESSES\n")
    assert [file.path for file in fetch("porter")] == ["porter/1980/voc.txt"]
    assert contents(data_folder()) == whole


def test_a_second_try_resumes_at_the_file_that_failed(server):
    server.faults["porter/1980/output.txt"] = "cut off"
    with pytest.raises(DownloadError):
        fetch("porter")
    server.faults.clear()
    assert [file.path for file in fetch("porter")] == ["porter/1980/output.txt"]


def test_a_failed_write_leaves_no_partial_file(server):
    (data_folder() / SMART).mkdir(parents=True)
    with pytest.raises(OSError, match=r"cannot write .*smart\.txt.*TEXTABS_DATA"):
        fetch("smart")
    assert contents(data_folder()) == {}
