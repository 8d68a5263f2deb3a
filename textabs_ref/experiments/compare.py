"""Representations and classifiers from both papers, compared on any corpus."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..base.checks import one_of, whole_number
from ..base.labels import label_sets
from ..corpora import Corpus
from ..text.bag_of_words import BagOfWords
from .files import Results, new_results
from .limits import check_training, check_values
from .methods import CLASSIFIERS, METHODS, SWEEPS, Settings
from .results import gather
from .runner import Runner
from .splits import describe, make_splits, partition
from .trials import evaluate, job

FEATURES = ("words", "ltc", "mi", "abstraction", "lsi", "pls")
SIZES = (6, 25)
DEFAULT_CLASSIFIERS = ("svm", "svmlight")  # SMO's scaling undoes ltc, so alone it would mislead
MAX_TERMS = 3000
FOLDS = 5
LARGE = 60_000  # documents times classes, which is what the time of the SVMs grows with


def compare(
    corpus: Corpus,
    features: Sequence[str] = FEATURES,
    sizes: Sequence[int] = SIZES,
    classifiers: Sequence[str] = DEFAULT_CLASSIFIERS,
    bag: BagOfWords | None = None,
    folds: int | None = None,
    seed: int = 0,
    sweeps: int = SWEEPS,
    runner: Runner | None = None,
) -> Results:
    """Score every pairing, by cross-validation or on the corpus's fixed split.

    Everything is fitted on the training part, the vocabulary of `bag` included. Unless
    `folds` is given there are five, and a `LARGE` corpus is tested on the first of them alone.
    """
    features = _chosen("features", features, list(METHODS))
    classifiers = _chosen("classifiers", classifiers, list(CLASSIFIERS))
    sizes = sorted({whole_number("each of sizes", size) for size in sizes})
    if not sizes:
        raise ValueError("sizes is empty")
    settings = Settings(whole_number("seed", seed, least=0), whole_number("sweeps", sweeps))
    bag = bag or BagOfWords(max_terms=MAX_TERMS)

    class_sizes = Counter(name for y in label_sets(corpus.labels) for name in sorted(y))
    check_values(corpus, features)
    if corpus.train_size is not None:
        if folds is not None:
            raise ValueError(f"{corpus.name} has a test part, so --folds does not apply")
    elif max(class_sizes.values(), default=0) < 2:
        raise ValueError(
            f"no two documents of {corpus.name} share a label: choose another column with --label"
        )
    elif folds is None and len(corpus.texts) * len(class_sizes) > LARGE:
        corpus = _first_fold(corpus, seed)

    splits = make_splits(corpus, bag, partition(corpus, FOLDS if folds is None else folds, seed))
    for split in splits:
        check_training(corpus.name, split.train, split.train_labels, features, classifiers)
    jobs = [
        job(1, evaluate, split, name, sizes, classifiers, settings)
        for name in features
        for split in splits
    ]
    return new_results(
        "compare",
        settings={"seed": seed, "sweeps": sweeps, "min_df": bag.min_df, "max_terms": bag.max_terms},
        corpora=[describe(corpus, splits) | {"class_sizes": dict(class_sizes.most_common())}],
        **gather((runner or Runner()).run(jobs)),
    )


def _first_fold(corpus: Corpus, seed: int) -> Corpus:
    """The corpus with the first of its folds as a fixed split."""
    train, test = partition(corpus, FOLDS, seed)[0]
    fixed = corpus.take(train + test, len(train))
    note = f"To save time, only the first of {FOLDS} folds is tested; --folds {FOLDS} tests all."
    return replace(fixed, note=f"{note} {corpus.note}".strip())


def _chosen(argument: str, names: Sequence[str], known: list[str]) -> list[str]:
    if not names:
        raise ValueError(f"{argument} is empty")
    for name in names:
        one_of(f"each of {argument}", name, *known)
    return list(dict.fromkeys(names))
