"""Standard output and error, made so that neither can lose a command's work in silence."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from ..base.visible import visible


class _Outlet(io.RawIOBase):
    """A stream whose reader may leave, as `head` does. The command goes on to its end."""

    def __init__(self, raw: io.RawIOBase) -> None:
        self.raw = raw

    def write(self, data: Any) -> int | None:
        try:
            return self.raw.write(data)
        except BrokenPipeError:
            return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self.raw.isatty()

    def fileno(self) -> int:
        return self.raw.fileno()


@contextmanager
def dependable(stream: TextIO | None) -> Iterator[TextIO]:
    """A standard stream that writes everything or raises, and spells out what it cannot encode.

    Under PYTHONUNBUFFERED, Python's own takes no notice if a full disk accepts half of a write.
    A stream that the caller has put in the place of a standard one is left alone.
    """
    if stream is None:  # it was closed; print would then send messages into the other one
        with open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere:
            yield nowhere
        return
    if not isinstance(stream, io.TextIOWrapper) or stream not in (sys.__stdout__, sys.__stderr__):
        yield stream
        return
    stream.flush()
    raw: Any = getattr(stream.buffer, "raw", stream.buffer)
    at_once = bool(stream.line_buffering or stream.write_through)
    buffer = io.BufferedWriter(_Outlet(raw))
    with io.TextIOWrapper(
        buffer, stream.encoding, "backslashreplace", line_buffering=at_once
    ) as new:
        yield new


def say(message: str) -> None:
    """A remark on standard error, in which no character can steer the terminal."""
    print(visible(message.strip()), file=sys.stderr)
