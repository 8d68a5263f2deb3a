"""The one way in which the package writes data: downloads, jobs, reports and features."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Whatever interrupts this, the file holds its old content or the new, and never a part."""
    write_together({path: content})


def write_together(contents: dict[Path, bytes]) -> None:
    """Whatever interrupts this, no new file stands beside an old one, and none is cut short.

    A failure to write leaves the old files as they were. The first file is the last to appear.
    """
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.part") for path in contents}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
        if len(drafts) > 1:
            for path in drafts:
                path.unlink(missing_ok=True)
        for path, draft in reversed(drafts.items()):
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
