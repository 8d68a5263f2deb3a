"""`compare [PATH]`: representations and classifiers on a corpus."""

import argparse
from pathlib import Path

from ..corpora import CORPORA, load_corpus, read_csv
from ..experiments.compare import DEFAULT_CLASSIFIERS, FEATURES, MAX_TERMS, SIZES, compare
from ..experiments.representations import REPRESENTATIONS
from ..experiments.trials import CLASSIFIERS
from ..text.bag_of_words import BagOfWords
from ..text.stop_words import STOP_WORDS
from . import running
from .running import at_least

EXAMPLES = """examples:
  textabs-ref compare                      on the bundled sample
  textabs-ref compare reviews.csv --text title,body --label stars
  textabs-ref compare citeseer --features words,abstraction --sizes 10,50 --classifiers logistic
"""


def names(text: str) -> list[str]:
    return [name.strip().lower() for name in text.split(",") if name.strip()]


def sizes(text: str) -> list[int]:
    return [at_least(1)(size) for size in names(text)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add(
        "path",
        nargs="?",
        metavar="PATH",
        help=f"a CSV file, or one of {', '.join(CORPORA)} (default: sample)",
    )
    add("--text", metavar="COLUMNS", help="the text's columns, by name or by number from 1")
    add("--label", metavar="COLUMN", help="the label's column, likewise")
    add("--encoding", default="utf-8", help="of the file (default: utf-8)")
    add(
        "--min-df",
        type=at_least(1),
        default=1,
        metavar="N",
        help="keep terms in N documents or more (default: 1)",
    )
    add(
        "--max-terms",
        type=at_least(1),
        default=MAX_TERMS,
        metavar="N",
        help=f"keep the N commonest terms (default: {MAX_TERMS})",
    )
    add(
        "--stop-words",
        metavar="FILE|none",
        help="a file of words to leave out (default: English function words)",
    )
    add("--no-stem", action="store_true", help="count words, not Porter's stems")
    add(
        "--features",
        type=names,
        default=FEATURES,
        metavar="LIST",
        help=f"any of {', '.join(REPRESENTATIONS)} (default: {','.join(FEATURES)})",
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
        default=5,
        metavar="N",
        help="for cross-validation (default: 5)",
    )
    running.add_arguments(parser)


def stop_words(args: argparse.Namespace) -> frozenset[str]:
    if args.stop_words is None:
        return STOP_WORDS
    if args.stop_words.lower() == "none":
        return frozenset()
    try:
        return frozenset(Path(args.stop_words).read_text("utf-8-sig").split())
    except UnicodeDecodeError as error:
        raise ValueError(f"{args.stop_words} is not UTF-8: {error}") from None


def run(args: argparse.Namespace) -> int:
    if args.path is None or (args.path in CORPORA and not Path(args.path).is_file()):
        corpus = load_corpus(args.path or "sample")
    else:
        corpus = read_csv(args.path, args.text, args.label, args.encoding)
    bag = BagOfWords(args.min_df, args.max_terms, stop_words(args), not args.no_stem)
    choices = (args.features, args.sizes, args.classifiers, bag, args.folds, args.seed, args.sweeps)
    return running.run_experiment(lambda runner: compare(corpus, *choices, runner), args)
