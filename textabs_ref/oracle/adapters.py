"""Ways to reach a candidate. Each turns a case into an answer, or the `Fault` in its place."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, Queue
from typing import IO, Any

from ..base.checks import positive_number
from .exchange import Case, parse_answer
from .tolerance import Fault

Candidate = Callable[[Case], Any]

LONGEST_ANSWER = 2**28  # bytes
ANSWERS_IN_TIME = "the candidate answers in time"
NO_ROOM = re.compile(
    "MemoryError|RecursionError|out ?of ?memory|bad_alloc|memory allocation|allocate memory"
    "|ended with status -9,",  # which is how the system ends a process that takes too much
    re.IGNORECASE,
)


def ran_out(fault: Fault) -> bool:
    """Whether it was time or memory that kept a candidate from answering."""
    stopped = fault.step == "the call"
    return fault.rule == ANSWERS_IN_TIME or (stopped and bool(NO_ROOM.search(fault.found)))


class Clock:
    """How long to wait for an answer: `timeout` seconds, if that is given.

    Otherwise 30 s, or 100 times the slowest small case after the first, which pays for starting up.
    So a right but cubic program has time for a case that is four times as large as the last.
    """

    def __init__(self, timeout: float | None) -> None:
        self.seconds = 30.0 if timeout is None else positive_number("timeout", timeout)
        self.seconds = min(self.seconds, 1e6)  # timers overflow somewhere above
        self._adapts, self._warm = timeout is None, False

    def answered(self, started: float, large: bool = False) -> None:
        if self._adapts and self._warm and not large:
            self.seconds = max(self.seconds, 100 * (time.monotonic() - started))
        self._warm = True

    def too_slow(self) -> Fault:
        return Fault(ANSWERS_IN_TIME, "the call", f"no answer in {self.seconds:.4g} s")


def own_error(error: BaseException) -> str:
    """The last frames of a traceback, without the oracle's frame that caught it."""
    inner = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, inner, limit=-4)).strip()


class _Late(BaseException):
    """Not an Exception, lest the candidate catch it."""


@contextlib.contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Interrupt Python code that runs too long, if the timer exists here and no one else has it."""
    exists = hasattr(signal, "setitimer") and sys.platform != "emscripten"
    possible = exists and threading.current_thread() is threading.main_thread()
    if not possible or signal.getitimer(signal.ITIMER_REAL)[0]:
        yield
        return

    def ring(*_: object) -> None:
        raise _Late

    previous = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_copied, value) if value and isinstance(value[0], list) else value)
    return value


def calling(function: Callable[..., Any], timeout: float | None = None) -> Candidate:
    """A function in this process. It gets a copy of the inputs, and is free to change it."""
    clock = Clock(timeout)

    def candidate(case: Case) -> Any:
        inputs, started = _copied(case.inputs), time.monotonic()
        try:
            with _alarm(clock.seconds):
                answer = function(**inputs)
        except _Late:
            return clock.too_slow()
        except (Exception, SystemExit) as error:
            return Fault("the candidate answers every case", "the call", own_error(error))
        clock.answered(started, case.large)
        return answer

    return candidate


class Program(contextlib.AbstractContextManager["Program"]):
    """A long-lived process that reads a case on each line and writes an answer on each line.

    After a crash, a hang or a line that is no answer, the next case gets a new process.
    """

    def __init__(self, command: Sequence[str], timeout: float | None = None) -> None:
        self.command, self._clock = command, Clock(timeout)
        self._run: _Run | None = None

    def __exit__(self, *_: object) -> None:
        if self._run:
            self._run.stop(patience=1)

    def __call__(self, case: Case) -> Any:
        run = self._run = self._run or _Run(self.command)
        run.requests.put(case.line().encode() + b"\n")
        started = time.monotonic()
        try:
            line = run.answers.get(timeout=self._clock.seconds)
        except Empty:
            fault = self._clock.too_slow()
            fault.found += "" if case.large else "; a program must flush its output after each line"
            run.stop(patience=0)
        else:
            if line and not isinstance(answer := parse_answer(line), Fault):
                self._clock.answered(started, case.large)
                return answer
            status = run.stop(patience=1)
            ended = f"the program ended with status {status}, and no answer"
            fault = answer if line else Fault("the program keeps running", "the call", ended)
        self._run = None
        if errors := b"".join(run.errors).decode(errors="replace").strip():
            fault.found += f"\nits standard error ends:\n{errors}"
        return fault


class _Run:
    """One process, with a thread at each pipe so that no full or silent pipe blocks the oracle."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self.requests: Queue[bytes] = Queue()  # b"" is the end
        self.answers: Queue[bytes] = Queue()
        self.errors: deque[bytes] = deque(maxlen=15)
        self._threads = [
            _in_background(self._converse, self.process.stdin, self.process.stdout),
            _in_background(self._keep_errors, self.process.stderr),
        ]

    def _converse(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with stdout, contextlib.suppress(OSError), stdin:
            for request in iter(self.requests.get, b""):
                _in_background(_send, stdin, request)
                while (line := stdout.readline(LONGEST_ANSWER)).isspace():
                    pass
                self.answers.put(line)

    def _keep_errors(self, stderr: IO[bytes]) -> None:
        with stderr:
            self.errors.extend(iter(lambda: stderr.readline(500), b""))

    def stop(self, patience: float) -> int:
        """End the input, wait a little, and kill what is left, children too. Returns the status."""
        self.requests.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(patience)
        with contextlib.suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        for thread in self._threads:
            thread.join(1)
        return self.process.wait()


def _in_background(task: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=task, args=arguments, daemon=True)
    thread.start()
    return thread


def _send(pipe: IO[bytes], request: bytes) -> None:
    with contextlib.suppress(OSError, ValueError):  # the reader will find that the program ended
        pipe.write(request)
        pipe.flush()
