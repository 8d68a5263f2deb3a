"""`features PATH`: a corpus in one representation, as SVMlight or ARFF."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from ..base.visible import visible
from ..corpora.arff import arff_lines
from ..corpora.svmlight import svmlight_lines
from ..corpora.writing import write_atomically
from ..experiments.export import USE_LABELS, feature_names, represent
from ..experiments.representations import REPRESENTATIONS, Settings
from . import inputs
from .running import add_settings, at_least

FORMATS = {"svmlight": svmlight_lines, "arff": arff_lines}
SIZE = 25
EXAMPLES = """examples:
  textabs-ref features reviews.csv > counts.svm
  textabs-ref features train.csv --test test.csv --features pls --size 10 --out pls.arff
                                           writes pls.arff and pls.test.arff
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("path", metavar="PATH", help=inputs.PATH_HELP)
    add(
        "--features",
        type=str.lower,
        choices=REPRESENTATIONS,
        default="words",
        metavar="NAME",
        help=f"one of {', '.join(REPRESENTATIONS)} (default: words)",
    )
    add("--size", type=at_least(1), metavar="N", help=f"features or topics (default: {SIZE})")
    add(
        "--out",
        type=Path,
        metavar="FILE",
        help="default: standard output; the test part of NAME.EXT goes into NAME.test.EXT",
    )
    add("--format", choices=FORMATS, help="default: arff if FILE ends in .arff, else svmlight")
    add_settings(parser)
    inputs.add_arguments(parser)


def encoded(lines: Iterable[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode(errors="backslashreplace")


def say(message: str) -> None:
    print(visible(message.strip()), file=sys.stderr)


def outputs(args: argparse.Namespace, with_test: bool) -> list[Path]:
    """The file for each part; none for standard output."""
    if args.out is None:
        if with_test:
            raise ValueError("a training and a test part make two files: give --out FILE")
        return []
    test = args.out.parent / f"{args.out.stem}.test{args.out.suffix}"
    paths = [args.out, test] if with_test else [args.out]
    inputs.check_outputs(paths, args)
    return paths


def run(args: argparse.Namespace) -> int:
    if args.size and args.features in ("words", "ltc"):
        raise ValueError(f"--features {args.features} has no --size; use --max-terms, or another")
    corpus, bag = inputs.read(args)
    paths = outputs(args, with_test=corpus.train_size is not None)
    size, settings = args.size or SIZE, Settings(args.seed, args.sweeps)
    split, view = represent(corpus, args.features, size, bag, settings)

    is_arff = args.out and args.out.suffix.lower() == ".arff"
    lines = FORMATS[args.format or ("arff" if is_arff else "svmlight")]
    names, parts = feature_names(split, view), [(view.train, split.train_labels)]
    if corpus.train_size is not None:
        parts.append((view.test, split.test_labels))
    contents = [encoded(lines(X, y, names, split.classes)) for X, y in parts]

    say(
        f"{corpus.name}: {len(corpus.texts):,} documents, {len(split.classes):,} classes, "
        f"{split.train.width:,} terms (--max-terms is {args.max_terms:,}). {corpus.note}"
    )
    if not paths:
        sys.stdout.buffer.write(contents[0])
    for path, content, (X, _) in zip(paths, contents, parts):
        write_atomically(path.resolve(), content)
        say(f"Wrote {path}: {len(X):,} documents, {X.width:,} features.")
    if args.features not in ("words", "ltc", "topic-words") and len(names) < size:
        say(f"Only {len(names):,} features can be had from these documents.")
    if args.features in USE_LABELS and len(parts) == 1:
        say("These features were fitted to these labels: to score them fairly, add --test.")
    return 0
