"""Running a list of independent jobs on an executor, and keeping what is finished."""

import hashlib
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, ProcessPoolExecutor, wait
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ..corpora.writing import write_atomically


class Job(NamedTuple):
    """A call whose result depends on its arguments alone. `cost` is a guess at its seconds."""

    call: partial[Any]
    cost: float


@dataclass
class Status:
    """The jobs so far, and the guessed cost of those computed in this run and of those to come."""

    jobs: int = 0
    finished: int = 0
    reused: int = 0
    cost_done: float = 0.0
    cost_left: float = 0.0


@dataclass
class Runner:
    """Runs jobs on `executor`, or else on `workers` processes of its own (default: `usable_cores`).

    With a `folder`, each result is saved there and is reused by any later run of the same call on
    the same code. `progress` is called about once a second.
    """

    workers: int | None = None
    executor: Executor | None = None
    folder: Path | None = None
    progress: Callable[[Status], None] = lambda status: None
    status: Status = field(default_factory=Status, init=False)

    def run(self, jobs: Sequence[Job], cost_after: float = 0.0) -> list[Any]:
        """The jobs' results, in order. `cost_after` is that of any jobs that will follow these."""
        paths = self._paths(jobs)
        results: dict[int, Any] = {}
        for i, path in enumerate(paths):
            with suppress(Exception):  # absent or damaged, and a damaged pickle can raise anything
                results[i] = pickle.loads(path.read_bytes())
        todo = sorted(set(range(len(jobs))) - set(results), key=lambda i: (-jobs[i].cost, i))
        status = self.status
        status.jobs += len(jobs)
        status.finished += len(results)
        status.reused += len(results)
        status.cost_left = sum(jobs[i].cost for i in todo) + cost_after

        workers = self.workers and min(self.workers, len(todo) or 1)
        with nullcontext(self.executor) if self.executor else process_pool(workers) as pool:
            for i, result in self._as_finished(pool, {i: jobs[i] for i in todo}):
                results[i] = result
                if paths:
                    write_atomically(paths[i], pickle.dumps(result))
                status.finished += 1
                status.cost_done += jobs[i].cost
                status.cost_left -= jobs[i].cost
        self.progress(status)
        return [results[i] for i in range(len(jobs))]

    def _paths(self, jobs: Sequence[Job]) -> list[Path]:
        """Where each job is saved, if any is. An unusable folder fails here, before any work."""
        if not self.folder:
            return []
        self.folder.mkdir(parents=True, exist_ok=True)
        return [self.folder / f"{fingerprint(job.call)}.pickle" for job in jobs]

    def _as_finished(self, pool: Executor, jobs: dict[int, Job]) -> Iterator[tuple[int, Any]]:
        futures = {pool.submit(job.call): i for i, job in jobs.items()}
        try:
            while futures:
                self.progress(self.status)
                for future in wait(futures, timeout=1, return_when=FIRST_COMPLETED).done:
                    yield futures.pop(future), future.result()
        finally:
            if self.executor:  # a pool of our own is ended whole
                for future in futures:
                    future.cancel()


def usable_cores() -> int | None:
    """How many cores this process may run on. None leaves the count to `ProcessPoolExecutor`."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None


@contextmanager
def process_pool(workers: int | None) -> Iterator[Executor]:
    """Processes that end at once when this block is left, or when this process is killed."""
    workers = usable_cores() if workers is None else workers
    context = multiprocessing.get_context("spawn")  # the same on every system
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, initializer=_watch, initargs=(lifeline,))
    try:
        yield pool
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _watch(lifeline: Any) -> None:
    """In a worker: leave Ctrl-C to the parent, and exit when its end of the pipe closes."""

    def exit_on_close() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_on_close, daemon=True).start()


class _CanonicalPickler(pickle.Pickler):
    def persistent_id(self, value: Any) -> Any:
        """A set's order changes from run to run, so it is written sorted."""
        return sorted(map(repr, value)) if isinstance(value, set | frozenset) else None


def fingerprint(call: Any) -> str:
    """A digest of the code, and of a partial's function and arguments: all data and settings."""
    pickler = _CanonicalPickler(stream := io.BytesIO())
    pickler.fast = True  # no back-references: equal values give equal bytes, shared or not
    pickler.dump((code_digest(), call.func, call.args, call.keywords))
    return hashlib.sha256(stream.getbuffer()).hexdigest()


@cache
def code_digest() -> str:
    """A digest of the package's source and of Python's version, which can change a rounding."""
    digest = hashlib.sha256(sys.version.encode())
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
