"""The data folder: where it is, what it lacks, and the only way to read from it.

No reader sees a byte until the whole file has matched its checksum. So damage is always an
error, never a smaller corpus, and a reader need handle only the file that it was written for.
"""

import os
import sys
from pathlib import Path

from .catalogue import File, files_of

FETCH_COMMAND = "python -m textabs_ref fetch"


class MissingData(ValueError):
    """Data has not been downloaded. The message ends with the command that gets it."""


def data_folder() -> Path:
    """The folder that TEXTABS_DATA names, or else `textabs_ref` in the user's cache folder."""
    if chosen := os.environ.get("TEXTABS_DATA"):
        return Path(chosen).expanduser()
    return _cache_folder() / "textabs_ref"


def _cache_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def require(*names: str) -> None:
    """Raise one MissingData, with one command, for all the named sources that lack a file."""
    folder = data_folder()
    missing = [
        name
        for name in dict.fromkeys(names)
        if not all((folder / file.path).is_file() for file in files_of(name))
    ]
    if missing:
        raise MissingData(
            f"{', '.join(missing)} not found in {folder}; "
            f"to download, run: {FETCH_COMMAND} {' '.join(missing)}"
        )


def read_verified(file: File) -> bytes:
    """The content of a downloaded file, which has the size and checksum that it should."""
    require(file.source)
    path = data_folder() / file.path
    content = path.read_bytes()
    if not file.matches(content):
        raise ValueError(
            f"{path} is damaged (its size or SHA-256 is wrong); "
            f"to replace it, run: {FETCH_COMMAND} {file.source}"
        )
    return content
