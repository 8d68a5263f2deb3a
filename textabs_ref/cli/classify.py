"""`classify TRAIN NEW`: fit on one corpus, and label the texts of another."""

import argparse
import csv
import io
import json
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..base.checks import FitWarning
from ..base.labels import is_multi_label
from ..base.visible import visible
from ..corpora import read_unlabelled
from ..corpora.writing import write_atomically
from ..evaluation.explanation import explanations
from ..evaluation.pipeline import Pipeline
from ..experiments.fitting import fit_features
from ..experiments.limits import check_values
from ..experiments.methods import CLASSIFIERS, METHODS, Settings, make_classifier
from . import inputs, one_method
from .running import add_settings
from .streams import say

BATCH = 1000  # texts at a time
EXPLAINED_WORDS = 5
EXAMPLES = """examples:
  textabs-ref classify labelled.csv new.csv > labels.csv
  textabs-ref classify sample abstracts.txt --explain
  textabs-ref classify mail/ inbox/ --features pls --size 10 --classifier knn --out labels.csv
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("path", metavar="TRAIN", help=inputs.PATH_HELP)
    add("test", metavar="NEW", help="the same without labels, a text on each line, or a folder")
    one_method.add_arguments(parser, default="ltc")
    about = f"one of {', '.join(CLASSIFIERS)} (default: svmlight)"
    add(
        "--classifier",
        type=str.lower,
        choices=CLASSIFIERS,
        default="svmlight",
        metavar="NAME",
        help=about,
    )
    add("--explain", action="store_true", help="add the words for and against each label")
    add("--out", type=Path, metavar="FILE", help="the CSV file (default: standard output)")
    add_settings(parser)
    inputs.add_arguments(parser, with_test=False)


def as_text(cell: str) -> str:
    """A cell on one line, with an apostrophe first if a spreadsheet would run it as a formula.

    >>> [as_text(cell) for cell in ("=1+1", "-1", " @oil\\nwell")]
    ["'=1+1", '-1', "'@oil well"]
    """
    cell = visible(" ".join(cell.split()))
    return f"'{cell}" if re.match(r"[=@]|[-+](?![0-9]+(\.[0-9]+)?$)", cell) else cell


def labelled(model: Pipeline, documents: Sequence[Any]) -> Iterator[list[str]]:
    """Each document's label, and whether that is a guess, as it can be only with no features."""
    front, classifier = model[:-1], model[-1]
    nothing = front.transform([""])
    has_bars = any("|" in name for name in classifier.classes_)
    for start in range(0, len(documents), BATCH):
        X = front.transform(documents[start : start + BATCH])
        for i, label in enumerate(classifier.predict(X)):
            if isinstance(label, frozenset):
                names = sorted(label)
                label = json.dumps(names, ensure_ascii=False) if has_bars else "|".join(names)
            guess = X[[i]] == nothing and model.explain(documents[start + i]).guess
            yield [label, "yes" if guess else "no"]


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode()


def run(args: argparse.Namespace) -> int:
    size = one_method.size(args)
    corpus, bag = inputs.read(args, with_test=False)
    new = read_unlabelled(args.test, args.text, args.label, args.encoding, like=corpus)
    check_values(new, [args.features])
    inputs.check_outputs([args.out] if args.out else [], args)

    settings, sets = Settings(args.seed, args.sweeps), is_multi_label(corpus.labels)
    fitted = fit_features(corpus, args.features, size, bag, settings, [args.classifier])
    one_method.introduce(corpus, fitted, args)
    classifier = make_classifier(args.classifier, METHODS[args.features].reducer is None, sets)
    with warnings.catch_warnings(action="ignore", category=FitWarning):
        model = Pipeline(*fitted.pipeline.steps, classifier.fit(fitted.features, corpus.labels))
    if not getattr(classifier, "converged_", True):
        say(f"The solver of {args.classifier} did not converge; svmlight's usually does.")

    rows = list(labelled(model, new.documents))
    guesses = sum(guess == "yes" for _, guess in rows)
    if args.explain:
        for row, why in zip(rows, explanations(model.steps, new.documents)):
            row += map(" ".join, why.strongest(EXPLAINED_WORDS))
    header = ["document", "label", "guess", *["for", "against"] * args.explain, "text"]
    content = as_csv([header, *([p, *row, t] for p, row, t in zip(new.places, rows, new.texts))])
    if args.out:
        write_atomically(args.out.resolve(), content)
    else:
        sys.stdout.buffer.write(content)
    say(f"{new.name}: {len(rows):,} labelled. {new.note}")
    if guesses:
        say(f"For {guesses:,}, the label is a guess: the text has no word that the model uses.")
    return 0
