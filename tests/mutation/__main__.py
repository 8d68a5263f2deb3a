"""Measure the tests by the share of small faults that they catch. Needs git, and fork().

    python -m tests.mutation --seed 1 --count 500 > first.txt
    python -m tests.mutation --again first.txt

Mutants are drawn uniformly from the last commit, and tried on a temporary copy of it. Each survivor
is printed; whether it changes behaviour is for a reader to judge.
"""

import argparse
import gc
import re
import shutil
import subprocess
import sys
from collections import Counter
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp

from .mutants import PACKAGES, all_mutants
from .trial import batches, file_by_file, survey, try_source

ROOT = Path(__file__).parents[2]
OUTCOMES = {"failed": "killed", "hung": "hung", "passed": "survived"}


def arguments():
    parser = argparse.ArgumentParser(
        "python -m tests.mutation",
        description=__doc__,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=1, help="mutants to try at once")
    parser.add_argument("--again", type=Path, help="try only the survivors in this former output")
    return parser.parse_args()


def export_head(tree):
    """Copy the last commit to `tree`, and return its name."""
    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=ROOT, text=True)
    archive = subprocess.check_output(["git", "archive", commit.strip()], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=tree, check=True)
    return commit.strip()


def survivors_in(output, mutants):
    """The mutants that a former run printed. They are known by their text, since lines move."""
    pattern = re.compile(r"^(textabs_ref/\S+):\d+: (.*)  =>  (.*)$", re.MULTILINE)
    wanted = set(pattern.findall(output))

    def is_wanted(mutant):
        near = any(path == mutant.path and old.startswith(mutant.text) for path, old, _ in wanted)
        return near and not wanted.isdisjoint(pattern.findall(mutant.diff()))

    found = list(filter(is_wanted, mutants))
    gone = wanted.difference(*(pattern.findall(mutant.diff()) for mutant in found))
    print(f"{len(gone)} of the former survivors are no longer in the source")
    return found


def start_worker(original):
    global own_tree
    own_tree = Path(mkdtemp(dir=original.parent))
    shutil.copytree(original, own_tree, dirs_exist_ok=True)


def work(job):
    return OUTCOMES[try_source(own_tree, *job)]


def print_summary(tally):
    print(f"\n{'':12}" + "".join(f"{outcome:>10}" for outcome in OUTCOMES.values()))
    for package in [*PACKAGES, "all"]:
        print(f"{package:12}" + "".join(f"{tally[package, o]:10}" for o in OUTCOMES.values()))


def main(options, tree):
    commit = export_head(tree)
    seconds, reach = survey(tree)
    gc.freeze()  # or every fork would copy the memory that its collector walks
    with get_context("fork").Pool(options.jobs, start_worker, [tree]) as pool:
        population = all_mutants(tree)
        if options.again:
            sample = survivors_in(options.again.read_text("utf-8"), population)
        else:
            sample = Random(options.seed).sample(population, min(options.count, len(population)))
        print(f"{len(sample)} of {len(population)} mutants of {commit}; {len(seconds)} tests")

        # A test that leaned on another's having run would kill mutants falsely.
        unchanged = (population[0].path, population[0].module.code, file_by_file(seconds))
        if pool.apply(work, [unchanged]) != "survived":
            sys.exit("The unmutated code does not survive its trial.")

        tally = Counter()
        jobs = ((m.path, m.source(), batches(m, seconds, reach)) for m in sample)
        for done, (mutant, outcome) in enumerate(zip(sample, pool.imap(work, jobs)), 1):
            tally.update([(mutant.package, outcome), ("all", outcome)])
            if outcome == "survived":
                print(mutant.diff(), flush=True)
            if done % 50 == 0:
                print(f"{done} tried", file=sys.stderr)
    print_summary(tally)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(arguments(), Path(mkdtemp(dir=scratch)).resolve())
