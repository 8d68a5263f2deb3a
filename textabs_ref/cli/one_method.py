"""What `features` and `classify` share: the choice of one method, and an account of its fit."""

import argparse

from ..base.labels import classes_of
from ..corpora import Corpus
from ..experiments.fitting import Fitted
from ..experiments.methods import METHODS
from .running import at_least
from .streams import say

SIZE = 25


def add_arguments(parser: argparse.ArgumentParser, default: str) -> None:
    add = parser.add_argument
    about = f"one of {', '.join(METHODS)} (default: {default})"
    add("--features", type=str.lower, choices=METHODS, default=default, metavar="NAME", help=about)
    add("--size", type=at_least(1), metavar="N", help=f"features or topics (default: {SIZE})")


def size(args: argparse.Namespace) -> int:
    if args.size and METHODS[args.features].reducer is None:
        raise ValueError(f"--features {args.features} has no --size; use --max-terms, or another")
    return args.size or SIZE


def introduce(corpus: Corpus, fitted: Fitted, args: argparse.Namespace) -> None:
    say(
        f"{corpus.name}: {len(corpus.texts):,} documents, {len(classes_of(corpus.labels)):,} "
        f"classes, {fitted.counts.width:,} terms (--max-terms is {args.max_terms:,}). {corpus.note}"
    )
    if empty := sum(not row.values for row in fitted.counts):
        say(f"{empty:,} of {len(fitted.counts):,} training texts are left with no terms.")
    if METHODS[args.features].reducer is not None and fitted.features.width < size(args):
        say(f"Only {fitted.features.width:,} features can be had from these documents.")
