"""`compare [PATH]`: representations and classifiers on a corpus."""

import argparse

from ..experiments.compare import DEFAULT_CLASSIFIERS, FEATURES, SIZES, compare
from ..experiments.methods import CLASSIFIERS, METHODS
from . import inputs, running
from .running import at_least

EXAMPLES = """examples:
  textabs-ref compare                      on the bundled sample
  textabs-ref compare reviews.csv --text title,body --label stars
  textabs-ref compare train.jsonl --test test.jsonl --out report
  textabs-ref compare citeseer --features words,abstraction --sizes 10,50 --classifiers logistic
"""


def names(text: str) -> list[str]:
    return [name.strip().lower() for name in text.split(",") if name.strip()]


def sizes(text: str) -> list[int]:
    return [at_least(1)(size) for size in names(text)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("path", nargs="?", metavar="PATH", help=f"{inputs.PATH_HELP} (default: sample)")
    add(
        "--features",
        type=names,
        default=FEATURES,
        metavar="LIST",
        help=f"any of {', '.join(METHODS)} (default: {','.join(FEATURES)})",
    )
    add(
        "--sizes",
        type=sizes,
        default=SIZES,
        metavar="LIST",
        help=f"numbers of features or topics (default: {','.join(map(str, SIZES))})",
    )
    add(
        "--classifiers",
        type=names,
        default=DEFAULT_CLASSIFIERS,
        metavar="LIST",
        help=f"any of {', '.join(CLASSIFIERS)} (default: {','.join(DEFAULT_CLASSIFIERS)})",
    )
    add(
        "--folds",
        type=at_least(2),
        metavar="N",
        help="for cross-validation (default: 5)",
    )
    running.add_arguments(parser)
    inputs.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    corpus, bag = inputs.read(args)
    if args.out:
        charts = (f"{name}.svg" for name in (*CLASSIFIERS, "confusion"))
        written = ["results.json", "report.html", *charts, "jobs/any.pickle"]
        inputs.check_outputs([args.out / name for name in written], args)
    choices = (args.features, args.sizes, args.classifiers, bag, args.folds, args.seed, args.sweeps)
    return running.run_experiment(lambda runner: compare(corpus, *choices, runner), args)
