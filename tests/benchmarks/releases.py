"""`compare --folds 5` here, in an earlier release and in scikit-learn, by CPU time.

    python -m tests.benchmarks.releases PATH_OF_A_CHECKOUT [INPUT_OR_CSV...]

All three read the same CSV file, each with one worker or thread. A shared machine's speed can drift
by a third, so they run at once and take turns on one core. This release gets half the turns of the
earlier one, so that the two end at about the same time; the script gets a ninth.

The releases may draw other folds, so their accuracies need only be close; if they are not, the exit
status is 1.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from statistics import fmean
from tempfile import TemporaryDirectory, TemporaryFile

from .commands import OURS, THEIRS
from .harness import HERE, print_header, print_row
from .kinds import INPUTS, of_file

CLOSE = 0.02  # the mean difference between the releases' accuracies
LTC = "ltc", None, "svmlight"  # the row that the script has too


def cpu_timed(command, folder):
    """The JSON that a command prints, and the CPU seconds of all its processes."""
    environment = os.environ | {"PYTHONPATH": str(folder), "OMP_NUM_THREADS": "1"}
    with TemporaryFile() as out, TemporaryFile() as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=out, stderr=log)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        out.seek(0)
        log.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command} failed in {folder}: {log.read().decode()[-1000:]}")
        return json.load(out), usage.ru_utime + usage.ru_stime


def race(path, release, cores):
    """The `cpu_timed` of this release, the earlier one and the script, all on one free core."""
    core = cores.get()
    pinned = ["taskset", "--cpu-list", str(core)]
    compare = [*OURS, "compare", path, "--folds", "5", "--jobs", "1", "--json"]
    commands = (
        [*pinned, "nice", "-n", "3", *compare],
        [*pinned, *compare],
        [*pinned, "nice", "-n", "10", *THEIRS, "compare", path],
    )
    try:
        with ThreadPoolExecutor(3) as threads:
            return list(threads.map(cpu_timed, commands, (HERE.parents[1], release, path.parent)))
    finally:
        cores.put(core)


def accuracies(results):
    return {(r["features"], r["size"], r["classifier"]): r["accuracy"] for r in results["results"]}


def report(name, ours, earlier, script):
    """Print one input's row, and say whether the releases agree."""
    new, old = accuracies(ours[0]), accuracies(earlier[0])
    differences = [abs(new[row] - old[row]) for row in old]
    print_row(
        name,
        f"{ours[1]:.1f} s",
        *(f"{seconds:.1f} s, {seconds / ours[1]:.2f}" for _, seconds in (earlier, script)),
        f"{fmean(differences):.1%}, {max(differences):.1%}",
        f"{new[LTC]:.1%}, {old[LTC]:.1%}, {script[0]['ltc']:.1%}",
    )
    return fmean(differences) <= CLOSE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="a checkout of the earlier release")
    about = f"any of {', '.join(INPUTS)} (default: all), or CSV files with a text and a label"
    parser.add_argument("inputs", nargs="*", help=about)
    arguments = parser.parse_args()
    if not (arguments.release / "textabs_ref").is_dir():
        parser.error(f"{arguments.release} has no folder textabs_ref")
    if unknown := {name for name in arguments.inputs if not Path(name).is_file()} - set(INPUTS):
        parser.error(f"no input is called {min(unknown)}")

    cores = SimpleQueue()
    for core in os.sched_getaffinity(0):
        cores.put(core)
    with TemporaryDirectory() as folder, ThreadPoolExecutor(cores.qsize()) as threads:
        races = {}
        for name in arguments.inputs or INPUTS:
            documents = INPUTS[name]() if name in INPUTS else of_file(name)
            path = Path(folder, f"{len(races)}.csv")
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("text", "label"), *documents])
            title = f"{name} ({len(documents):,})"
            races[title] = threads.submit(race, path, arguments.release.resolve(), cores)
        print_header(
            "input (documents)",
            "here",
            "earlier, ratio",
            "script, ratio",
            "accuracies differ from earlier: mean, most",
            "ltc: here, earlier, script",
        )
        agreed = [report(name, *runs.result()) for name, runs in races.items()]
    return 0 if all(agreed) else "the releases' accuracies differ"


if __name__ == "__main__":
    sys.exit(main())
