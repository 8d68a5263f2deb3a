"""Representations and classifiers from both papers, compared on any corpus."""

from collections.abc import Sequence

from ..base.checks import one_of, whole_number
from ..base.labels import classes_of
from ..corpora import Corpus
from ..text.bag_of_words import BagOfWords
from .files import Results, new_results
from .representations import REPRESENTATIONS, Settings
from .rows import gather
from .runner import Runner
from .splits import describe, make_splits
from .trials import CLASSIFIERS, evaluate, job

FEATURES = ("words", "ltc", "mi", "abstraction", "lsi", "pls")
SIZES = (6, 25)
DEFAULT_CLASSIFIERS = ("svm", "svmlight")  # SMO's scaling undoes ltc, so alone it would mislead
MAX_TERMS = 3000


def compare(
    corpus: Corpus,
    features: Sequence[str] = FEATURES,
    sizes: Sequence[int] = SIZES,
    classifiers: Sequence[str] = DEFAULT_CLASSIFIERS,
    bag: BagOfWords | None = None,
    folds: int = 5,
    seed: int = 0,
    sweeps: int = 200,
    runner: Runner | None = None,
) -> Results:
    """Score every pairing, by cross-validation or on the corpus's fixed split.

    Everything is fitted on the training part, the vocabulary of `bag` included.
    """
    features = _chosen("features", features, list(REPRESENTATIONS))
    classifiers = _chosen("classifiers", classifiers, list(CLASSIFIERS))
    sizes = sorted({whole_number("each of sizes", size) for size in sizes})
    if not sizes:
        raise ValueError("sizes is empty")
    if len(classes := classes_of(corpus.labels)) < 2:
        raise ValueError(f"{corpus.name} needs two classes or more, but has only {classes}")
    settings = Settings(whole_number("seed", seed, least=0), whole_number("sweeps", sweeps))
    bag = bag or BagOfWords(max_terms=MAX_TERMS)

    splits = make_splits(corpus, bag, folds, seed)
    fits = {REPRESENTATIONS[name]: name for name in features}
    jobs = [
        job(1, evaluate, split, names, sizes, classifiers, settings)
        for names in ([n for n in features if REPRESENTATIONS[n] is fit] for fit in fits)
        for split in splits
    ]
    return new_results(
        "compare",
        settings=settings._asdict() | {"min_df": bag.min_df, "max_terms": bag.max_terms},
        corpora=[describe(corpus, splits)],
        **gather((runner or Runner()).run(jobs)),
    )


def _chosen(argument: str, names: Sequence[str], known: list[str]) -> list[str]:
    if not names:
        raise ValueError(f"{argument} is empty")
    for name in names:
        one_of(f"each of {argument}", name, *known)
    return list(dict.fromkeys(names))
