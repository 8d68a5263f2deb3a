"""Beyond Caragea et al.: what a leak gains, what tuning reaches, and what a misreading loses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from ...base.estimator import clone
from ...base.matrices import as_matrix
from ...classifiers.svm import LinearSVM
from ...corpora import Corpus
from ...features.abstraction import Abstraction
from ...literal.vectors import best_columns
from ...numerics.matrix import Matrix
from ...text.bag_of_words import BagOfWords
from ..methods import Settings
from ..splits import Split, make_splits, partition
from ..trials import Trial, View, run_trial, run_trials, views


def leaked_trials(split: Split, sizes: Sequence[int]) -> list[Trial]:
    """A mistake, made in order to measure it: the hierarchy sees the test labels too."""
    everything = Matrix([*split.train, *split.test], split.train.width)
    tree = Abstraction(1).fit(everything, split.train_labels + split.test_labels)
    leaked = (View(split.seen_by(tree.smaller(m)), "abstraction", m, variant="leak") for m in sizes)
    return run_trials(leaked, ["svm"])


def tuned_trials(corpus: Corpus, fold: int, bag: BagOfWords, settings: Settings) -> list[Trial]:
    """PLS and an SVM, with the vocabulary, at most 25 dimensions and C chosen inside one fold.

    Three inner folds choose, and the first choice wins ties. It meets the test part once.
    """
    parts = partition(corpus, seed=settings.seed)
    training = corpus.take(parts[fold].train)
    bags = {min_df: clone(bag).set_params(min_df=min_df) for min_df in (2, bag.min_df)}

    def trial(view: View, C: float) -> Trial:
        return run_trial(view, "svmlight", LinearSVM(C, tolerance=1e-3))

    totals: dict[tuple[int, Any, float], float] = defaultdict(float)
    for min_df in bags:
        for inner in make_splits(training, bags[min_df], partition(training, 3, settings.seed)):
            for view, C in product(views(inner, "pls", (6, 12, 25), settings), (0.25, 1, 4)):
                totals[min_df, view.size, C] += trial(view, C)["accuracy"]
    min_df, size, C = max(totals, key=totals.__getitem__)

    [view] = views(make_splits(corpus, bags[min_df], parts)[fold], "pls", [size], settings)
    facts = view.facts | {"chosen": {"min_df": min_df, "size": size, "C": C}}
    return [trial(replace(view, size=None, facts=facts, variant="tuned"), C)]


def sorted_topic_trials(proportions: Split, t: int) -> list[Trial]:
    """Two misreadings of a file that lists each document's topics from the heaviest down.

    MALLET's `writeInferredDistributions` wrote such files. Read by position, a column is then no
    one topic. This shows how the topic distribution can come out very poor, and is no evidence of
    what the paper's authors did.
    """
    readings: dict[str, Callable[[list[float]], list[float]]] = {
        "proportions in falling order": lambda row: sorted(row, reverse=True),
        "topic numbers in that order": lambda row: [*best_columns(row, t)],
    }
    misread = []
    for variant, read in readings.items():
        train, test = (
            as_matrix(map(read, X.tolist())) for X in (proportions.train, proportions.test)
        )
        split = replace(proportions, train=train, test=test)
        misread.append(View(split, "topic-distribution", t, variant=variant))
    return run_trials(misread, ["svm"])
