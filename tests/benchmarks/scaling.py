"""How `compare` with no options scales: the CPU seconds of one of its five folds. It has no peer.

Each representation, with its SVMs, has a fresh process. Two run at a time, as in `compare`.
"""

from concurrent.futures import ThreadPoolExecutor
from time import process_time

import textabs_ref as ta
from textabs_ref.evaluation.folds import Fold
from textabs_ref.experiments.compare import DEFAULT_CLASSIFIERS, FEATURES, MAX_TERMS, SIZES
from textabs_ref.experiments.methods import Settings
from textabs_ref.experiments.splits import make_splits
from textabs_ref.experiments.trials import evaluate

from .harness import Result, in_fresh_process, own_peak, print_header, print_row
from .inputs import load

CORPORA = ("news", "onefold", "tenfold")


def cpu_timed(function, *arguments):
    start, answer = process_time(), function(*arguments)
    return Result(answer, process_time() - start, own_peak())


def one_fold(corpus):
    """Counts with every fifth document held out."""
    positions = range(len(corpus.texts))
    fold = Fold([i for i in positions if i % 5], list(positions[::5]))
    return make_splits(corpus, ta.BagOfWords(max_terms=MAX_TERMS), [fold])[0]


def stages(corpus):
    """The results of counting, and then of each of `FEATURES`."""
    counting = in_fresh_process(cpu_timed, one_fold, corpus)

    def stage(features):
        arguments = counting.answer, features, SIZES, DEFAULT_CLASSIFIERS, Settings()
        return in_fresh_process(cpu_timed, evaluate, *arguments)

    with ThreadPoolExecutor(2) as threads:
        return [counting, *threads.map(stage, FEATURES)]


def print_table():
    print_header("CPU seconds", "counting", *FEATURES, "all", "largest process, MB")
    for name in CORPORA:
        _, seconds, megabytes = zip(*stages(load(name)))
        print_row(name, *(f"{s:.1f}" for s in (*seconds, sum(seconds))), f"{max(megabytes):.0f}")
