"""Fill the data folder. This is the only module of the package that uses the network.

A file is held in memory until it has matched its checksum, then written under another name and
renamed. So the data folder never holds part of a file, however a download ends.
"""

from collections.abc import Callable
from http.client import HTTPException
from ssl import SSLCertVerificationError
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

from .catalogue import MANIFEST, File, files_of
from .storage import data_folder
from .writing import write_atomically

Progress = Callable[[File, int], None]  # a file, and how many of its bytes have arrived
BLOCK_SIZE = 64 * 1024


class DownloadError(OSError):
    """A file could not be had whole and unaltered."""


class _OtherFile(DownloadError):
    """The address answered, but with something else."""


def fetch(name: str, progress: Progress | None = None, timeout: float = 30.0) -> list[File]:
    """Download those files of a source that are absent or damaged, and return them.

    `timeout` is the longest silence, in seconds, to wait through.
    """
    wanted = [file for file in files_of(name) if not _is_in_place(file)]
    for file in wanted:
        path = data_folder() / file.path
        try:
            content = _download(file, progress, timeout)
        except (OSError, HTTPException) as error:
            rest = len(wanted) - wanted.index(file) - 1
            raise DownloadError(
                f"cannot download {file.url} ({_cause(error)}); {_advice(error)}, or save a copy "
                f"of it as {path}"
                + f"; {rest} more of its files, listed in {MANIFEST}, were not tried"
                * bool(rest)
            ) from error
        try:
            write_atomically(path, content)
        except OSError as error:
            raise OSError(
                f"cannot write {path} ({error.strerror}); set TEXTABS_DATA to use another folder"
            ) from error
    return wanted


def _is_in_place(file: File) -> bool:
    path = data_folder() / file.path
    return path.is_file() and file.matches(path.read_bytes())


def _download(file: File, progress: Progress | None, timeout: float) -> bytes:
    content = b""
    with urlopen(file.url, timeout=timeout) as response:
        while block := response.read(BLOCK_SIZE):
            content += block
            if len(content) > file.size:
                raise _OtherFile(f"it is longer than the expected {file.size:,} bytes")
            if progress:
                progress(file, len(content))
    if len(content) < file.size:
        raise DownloadError(f"it was cut off after {len(content):,} of {file.size:,} bytes")
    if not file.matches(content):
        raise _OtherFile("its SHA-256 is not the expected one")
    return content


def _cause(error: Exception) -> str:
    """What went wrong, without the "<urlopen error …>" that a plain URLError puts round it."""
    return str(error.reason if type(error) is URLError else error).strip()


def _advice(error: Exception) -> str:
    """Trying again is advised only where it may help."""
    match error:
        case HTTPError(code=404 | 410):
            return "the file is no longer there: see whether a newer release has another address"
        case HTTPError(code=429):
            return "the server is limiting requests: wait some minutes before the next"
        case HTTPError(code=code) if code < 500 and code != 408:
            return "the server or a proxy refuses it: use another network"
        case URLError(reason=SSLCertVerificationError()):
            return (
                "the server's certificate is not trusted: check the clock and any proxy, "
                "and that Python has its certificates (SSL_CERT_FILE names others)"
            )
        case _OtherFile():
            return "the address gave another file: check for a proxy or a sign-in page"
    return "check the connection and try again"
