"""Timing one runner, in a fresh process and an empty folder.

A runner takes a prepared input, makes its own preparations, and returns the work to be timed: a
call or a `Program`. A call's peak memory is its process's, with the input and the libraries.
"""

import pickle
import subprocess
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from textabs_ref.experiments.runner import process_pool

HERE = Path(__file__).resolve().parent
REPEATS, REPEAT_SECONDS = 3, 2


class Program(NamedTuple):
    """A command, timed from its start to its exit, and how to find the answer in what it prints."""

    command: list
    answer: Callable[[str], Any] = str


class Result(NamedTuple):
    answer: Any
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.3g} s, {self.megabytes:,.0f} MB"


class NotInstalled(Exception):
    """A peer's program is absent, which is no failure."""


def own_peak():
    """In megabytes. getrusage would count the parent's peak too."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def run_call(call):
    start = time.perf_counter()
    answer = call()
    return Result(answer, time.perf_counter() - start, own_peak())


def run_program(program):
    command = [sys.executable, "-S", HERE / "launch.py", *map(str, program.command)]
    done = subprocess.run(command, capture_output=True, text=True)
    log, _, cost = done.stderr.rstrip().rpartition("\n")
    if done.returncode:
        raise RuntimeError(f"exit status {done.returncode}: {done.stderr[-1000:]}")
    seconds, kilobytes = map(float, cost.split())
    return Result(program.answer(done.stdout + log), seconds, kilobytes / 1024)


def run_once(runner, path, arguments):
    """The input is read anew each time, since a matrix keeps its transpose and the like."""
    with TemporaryDirectory() as folder, chdir(folder):
        inputs = [pickle.loads(path.read_bytes())] if path else []
        work = runner(*inputs, *arguments)
        del inputs  # a peer has made its own copy
        return run_program(work) if isinstance(work, Program) else run_call(work)


def best_run(runner, path, arguments):
    """The first run's answer and peak, and the least time of a few runs if they are short."""
    warnings.simplefilter("ignore")
    first = run_once(runner, path, arguments)
    repeats = min(REPEATS, int(REPEAT_SECONDS / first.seconds))
    later = [run_once(runner, path, arguments).seconds for _ in range(repeats - 1)]
    return first._replace(seconds=min([first.seconds, *later]))


def in_fresh_process(function, *arguments):
    with process_pool(1) as pool:
        return pool.submit(function, *arguments).result()


def failure(error):
    """A table's cell for an error, whose traceback goes to standard error."""
    traceback.print_exception(error)
    return " ".join(f"FAILED: {type(error).__name__}: {error}".replace("|", "/").split())[:200]


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
