"""`reproduce caragea|zeng [--full]`: a paper's experiments, on the real corpora."""

import argparse
from pathlib import Path

from ..experiments import caragea, zeng
from ..experiments.files import Results
from ..experiments.runner import Runner
from . import running

EXAMPLES = """examples:
  textabs-ref fetch                        the corpora, once
  textabs-ref reproduce caragea            the headline figures, in a few minutes
  textabs-ref reproduce zeng --full        everything, in under an hour on two cores
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("paper", type=str.lower, choices=["caragea", "zeng"])
    parser.add_argument(
        "--full",
        action="store_true",
        help="every table and figure, and a verdict on each claim; --out is then results/PAPER "
        "unless given",
    )
    running.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.full and not args.out:  # a long run should never be lost
        args.out = Path("results", args.paper)

    def experiment(runner: Runner) -> Results:
        if args.paper == "zeng":
            return zeng.reproduce(args.full, args.seed, runner)
        return caragea.reproduce(args.full, args.seed, args.sweeps, runner)

    return running.run_experiment(experiment, args)
