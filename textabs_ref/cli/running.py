"""What `compare` and `reproduce` share: their options and their output."""

import argparse
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..base.visible import visible
from ..experiments.files import Results, to_json
from ..experiments.methods import SWEEPS
from ..experiments.runner import Runner
from ..report import terminal
from ..report.pages import make_report, write_report
from .progress import ProgressLine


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
    add(
        "--jobs",
        type=at_least(1),
        metavar="N",
        help="processes (default: one for each usable core)",
    )
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="write report.html, results.json and charts here; a run that was stopped resumes",
    )
    add("--json", action="store_true", help="print the results as JSON instead of tables")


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
    print(
        f"\nWith charts: {visible(str(page))}"
        if page
        else "\nFor a page with charts, add --out DIR."
    )
    return 0
