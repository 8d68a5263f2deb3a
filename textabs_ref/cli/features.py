"""`features PATH`: a corpus in one representation, as SVMlight or ARFF."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from ..base.labels import classes_of, is_multi_label
from ..corpora import Corpus
from ..corpora.exports import arff_lines, class_codes, svmlight_lines, svmlight_names
from ..corpora.writing import write_together
from ..evaluation.folds import copy_keys, stratified_folds
from ..experiments.fitting import fit_features
from ..experiments.methods import METHODS, Settings
from ..text.bag_of_words import BagOfWords
from . import inputs, one_method
from .running import add_settings
from .streams import say

FORMATS = ("svmlight", "arff")
USE_LABELS = [name for name, method in METHODS.items() if method.uses_labels]
HELD_OUT = 5  # one document in so many
EXAMPLES = """examples:
  textabs-ref features reviews.csv --out counts.svm
                                           writes counts.svm and counts.svm.names.json
  textabs-ref features reviews.csv --features abstraction --hold-out --out groups.svm
  textabs-ref features train.csv --test test.csv --features pls --size 10 --out pls.arff
                                           writes pls.arff and pls.test.arff
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("path", metavar="PATH", help=inputs.PATH_HELP)
    one_method.add_arguments(parser, default="words")
    add(
        "--out",
        type=Path,
        metavar="FILE",
        help="default: standard output; the test part of NAME.EXT goes into NAME.test.EXT",
    )
    add("--format", choices=FORMATS, help="default: arff if FILE ends in .arff, else svmlight")
    fitting = parser.add_mutually_exclusive_group().add_argument
    fitting("--hold-out", action="store_true", help="keep a fifth of the documents as a test part")
    fitting(
        "--fit-on-all",
        action="store_true",
        help=f"let {', '.join(USE_LABELS)} see every label; any score on the output is too good",
    )
    add_settings(parser)
    inputs.add_arguments(parser)


def encoded(lines: Iterable[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode(errors="backslashreplace")


def divided(corpus: Corpus, bag: BagOfWords, args: argparse.Namespace) -> Corpus:
    """The corpus, with a test part if one is asked for. Copies of a text stay on one side."""
    if corpus.train_size is not None:
        if args.hold_out or args.fit_on_all:
            option = "--hold-out" if args.hold_out else "--fit-on-all"
            raise ValueError(f"{option} does not apply: {corpus.name} has a test part already")
        return corpus
    if args.hold_out:
        if len(corpus.texts) < HELD_OUT:
            raise ValueError(f"--hold-out needs {HELD_OUT} documents or more")
        copies = copy_keys(corpus.documents, bag)
        train, test = stratified_folds(corpus.labels, HELD_OUT, args.seed, groups=copies)[0]
        return corpus.take(train + test, len(train))
    if args.features in USE_LABELS and not args.fit_on_all:
        raise ValueError(
            f"{args.features} learns from the labels, so any score on the documents that it was "
            "fitted to is too good, even under cross-validation: add --hold-out or --test PATH "
            "or, if you will not score the output, --fit-on-all"
        )
    return corpus


def outputs(args: argparse.Namespace, with_test: bool, with_names: bool) -> dict[str, Path]:
    """The file for each part, and for the names; none for standard output."""
    if args.out is None:
        if with_test:
            raise ValueError("a training and a test part make two files: give --out FILE")
        return {}
    possible = {
        "train": args.out,
        "test": args.out.parent / f"{args.out.stem}.test{args.out.suffix}",
        "names": args.out.parent / f"{args.out.name}.names.json",
    }
    wanted = {"train": True, "test": with_test, "names": with_names}
    paths = {role: path for role, path in possible.items() if wanted[role]}
    inputs.check_outputs(paths.values(), args)
    for role, path in possible.items():
        if not wanted[role] and path.exists():
            raise ValueError(
                f"{path} would stand beside a new {args.out} that it does not match: "
                "remove it, or choose another --out"
            )
    return paths


def run(args: argparse.Namespace) -> int:
    size = one_method.size(args)
    corpus, bag = inputs.read(args)
    corpus = divided(corpus, bag, args)
    is_arff = args.format == "arff" if args.format else str(args.out).lower().endswith(".arff")
    paths = outputs(args, with_test=corpus.train_size is not None, with_names=not is_arff)
    training = corpus if corpus.train_size is None else corpus.train
    fitted = fit_features(training, args.features, size, bag, Settings(args.seed, args.sweeps))

    classes, names = classes_of(corpus.labels), fitted.pipeline.get_feature_names_out()
    codes = class_codes(classes, is_multi_label(corpus.labels))
    parts = {"train": (fitted.features, training.labels)}
    if corpus.train_size is not None:
        parts["test"] = fitted.pipeline.transform(corpus.test.documents), corpus.test.labels

    def content(role: str) -> bytes:
        if role == "names":
            return encoded(svmlight_names(names, codes))
        X, y = parts[role]
        return encoded(arff_lines(X, y, names, classes) if is_arff else svmlight_lines(X, y, codes))

    if paths:
        write_together({path.resolve(): content(role) for role, path in paths.items()})
    else:
        sys.stdout.buffer.write(content("train"))
    one_method.introduce(corpus, fitted, args)
    for role, path in paths.items():
        rows = role in parts and f"{len(parts[role][0]):,} documents, {len(names):,} features"
        say(f"Wrote {path}: {rows or 'what the numbers of classes and features stand for'}.")
    if not paths and not is_arff:
        listed = ", ".join(f"{code} is {name!r}" for name, code in codes.items())
        say(f"Class {listed}. With --out, a second file names the features too.")
    return 0
