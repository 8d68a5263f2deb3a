"""What `compare` and `reproduce` share: their options, their progress line and their output."""

import argparse
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic

from ..experiments.files import Results, to_json
from ..experiments.representations import SWEEPS
from ..experiments.runner import Runner, Status
from ..report import terminal
from ..report.pages import make_report, write_report

LOG_INTERVAL = 30  # seconds between progress lines, where standard error is not a terminal


def at_least(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.strip().isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(
                f"needs a whole number of at least {least}, not {text!r}"
            )
        return int(text)

    return parse


def add_settings(parser: argparse.ArgumentParser) -> None:
    """The options that make a `Settings`."""
    add = partial(parser.add_argument, metavar="N")
    add("--sweeps", type=at_least(1), default=SWEEPS, help=f"of LDA's sampler (default: {SWEEPS})")
    add("--seed", type=at_least(0), default=0, help="for folds, sampler and solvers (default: 0)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    add = parser.add_argument
    add("--jobs", type=at_least(1), metavar="N", help="processes (default: one for each core)")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="write report.html, results.json and charts here; a run that was stopped resumes",
    )
    add("--json", action="store_true", help="print the results as JSON instead of tables")


def clock(seconds: float) -> str:
    """
    >>> clock(3725)
    '62:05'
    """
    return "{}:{:02}".format(*divmod(round(seconds), 60))


class ProgressLine:
    """On a terminal, one line that is rewritten. In a log, a plain line now and then."""

    def __init__(self) -> None:
        self.start = self.last_logged = self.last_finish = monotonic()
        self.cost_done = 0.0
        self.shown = ""

    def __call__(self, status: Status) -> None:
        now = monotonic()
        if status.cost_done > self.cost_done:
            self.cost_done, self.last_finish = status.cost_done, now
        line = f"{status.finished} of {status.jobs} jobs done, {clock(now - self.start)} so far"
        if self.cost_done:
            pace = (self.last_finish - self.start) / self.cost_done
            if (left := pace * status.cost_left - (now - self.last_finish)) > 0:
                line += f", about {clock(left)} left"
        if status.reused:
            line += f" ({status.reused} from an earlier run)"
        if sys.stderr.isatty():
            self.show(line)
        elif now - self.last_logged >= LOG_INTERVAL:
            self.last_logged = now
            print(line, file=sys.stderr, flush=True)

    def show(self, line: str) -> None:
        if line != self.shown:
            print(line.ljust(len(self.shown)), end="\r", file=sys.stderr, flush=True)
        self.shown = line


def run_experiment(experiment: Callable[[Runner], Results], args: argparse.Namespace) -> int:
    """Run it with the options of `add_arguments`; save the results, and then print them."""
    folder = args.out and args.out / "jobs"
    progress = ProgressLine()
    try:
        results = experiment(Runner(args.jobs, folder=folder, progress=progress))
    finally:
        progress.show("")
    page = args.out and write_report(results, args.out)
    if args.json:
        sys.stdout.write(to_json(results))
        return 0
    width = shutil.get_terminal_size((100, 24)).columns
    print(terminal.render(make_report(results), width).rstrip())
    print(f"\nWith charts: {page}" if page else "\nFor a page with charts, add --out DIR.")
    return 0
