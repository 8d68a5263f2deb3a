"""Each method and its peers on the same input: `python -m tests.benchmarks.races [NAME...]`.

It needs Linux, the real corpora and the peers. A ratio is the peer's time over ours, and is shown
only if the answers agree. A crash or a disagreement is reported in its row, and makes the exit
status 1 at the end; a missed target or a peer's program that is not installed does not.

The name `scaling` adds a table of how `compare` grows with its corpus.
"""

import argparse
import os
import pickle
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from textabs_ref.corpora import data_folder

from .harness import (
    HERE,
    NotInstalled,
    best_run,
    failure,
    in_fresh_process,
    print_header,
    print_row,
)


def judged(text, met):
    return f"{text}: {'met' if met else 'MISSED'}"


def targets(heat, peer, ours, theirs=None):
    return [judged(t.text, t.met(ours, theirs)) for t in heat.targets if t.peer == peer]


class Meeting:
    """Runs races and prints their rows. Prepared inputs are kept in `folder`."""

    def __init__(self, folder):
        self.folder, self.failures = folder, 0

    def failed(self, error):
        self.failures += 1
        return failure(error)

    def measure(self, runner, heat):
        path = heat.form and self.folder / f"{heat.corpus} {heat.form.__name__}"
        if path and not path.exists():
            path.write_bytes(pickle.dumps(heat.form(heat.corpus)))
        return in_fresh_process(best_run, runner, path, heat.arguments)

    def against(self, peer, heat, ours):
        """The cells for the peer, the ratio and the answers; and the verdicts on its targets."""
        cell = peer.name
        try:
            theirs = self.measure(peer.runner, heat)
            cell += f" {theirs}"
            finding = peer.compare(ours.answer, theirs.answer)
        except NotInstalled as advice:
            return [cell, "", f"skipped, as it is not installed: {advice}"], []
        except Exception as error:
            return [cell, "", self.failed(error)], []
        finding = "; ".join(filter(None, [finding, peer.difference]))
        ratio = f"{theirs.seconds / ours.seconds:.3g}"
        return [cell, ratio, finding], targets(heat, peer.name, ours, theirs)

    def run_heat(self, name, race, heat):
        """Our result, or None if there is none."""
        work = " ".join([name, *map(str, heat.arguments)])
        source = f"{heat.corpus}, {heat.form.__name__}".replace("_", " ") if heat.form else ""
        try:
            ours = self.measure(race.ours, heat)
        except Exception as error:
            return print_row(work, source, "", "", "", self.failed(error), "")
        own = targets(heat, None, ours)
        if not race.peers:
            print_row(
                work, source, str(ours), "", "", f"{ours.answer}; {race.note}", "; ".join(own)
            )
        for peer in race.peers:
            if peer.name != heat.without:
                cells, verdicts = self.against(peer, heat, ours)
                print_row(work, source, str(ours), *cells, "; ".join(verdicts + own))
                own = []
        return ours

    def run(self, name, race):
        results = [self.run_heat(name, race, heat) for heat in race.heats]
        if race.total_seconds and all(results):
            total = sum(result.seconds for result in results)
            verdict = judged(f"{race.total_seconds} s", total <= race.total_seconds)
            print_row(name, "together", f"{total:.3g} s", "", "", "", verdict)


def main():
    # Each fresh process imports this module, and must not be charged for NumPy.
    from . import scaling
    from .table import RACES

    known = [*RACES, "scaling"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", help=f"any of {', '.join(known)} (default: all but scaling)"
    )
    names = parser.parse_args().names or list(RACES)
    if unknown := set(names) - set(known):
        parser.error(f"no race is called {min(unknown)}; there are {', '.join(known)}")

    # The runners work in other folders.
    os.environ.update(PYTHONPATH=str(HERE.parents[1]), TEXTABS_DATA=str(data_folder().resolve()))
    with TemporaryDirectory() as folder:
        meeting = Meeting(Path(folder))
        if races := [name for name in names if name in RACES]:
            print_header("work", "input", "ours", "peer", "ratio", "answers", "target")
        for name in races:
            meeting.run(name, RACES[name])
    if "scaling" in names:
        try:
            scaling.print_table()
        except Exception as error:
            print_row("scaling", meeting.failed(error))
    return f"{meeting.failures} of the rows FAILED" if meeting.failures else 0


if __name__ == "__main__":
    sys.exit(main())
