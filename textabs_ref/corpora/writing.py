"""The one way in which the package writes data: downloads, jobs, reports and features."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Whatever interrupts this, the file holds its old content or the new, and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
