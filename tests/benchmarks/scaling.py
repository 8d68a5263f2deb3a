"""How `compare` with no options scales, in CPU seconds and megabytes for one of its five folds.

    python -m tests.benchmarks.scaling news      5,000 single-label Reuters stories
    python -m tests.benchmarks.scaling growth    CiteSeer, and ten times its documents

Each method has a fresh process, whose peak memory is no less than its parent's.
"""

import random
import resource
import sys
from collections import defaultdict
from dataclasses import replace
from time import process_time

import textabs_ref as ta
from textabs_ref.experiments.compare import DEFAULT_CLASSIFIERS, FEATURES, MAX_TERMS, SIZES
from textabs_ref.experiments.representations import Settings, views
from textabs_ref.experiments.runner import process_pool
from textabs_ref.experiments.splits import make_splits
from textabs_ref.experiments.trials import run_trial


def news():
    reuters = ta.load_corpus("reuters")
    stories = [(text, *own) for text, own in zip(reuters.texts, reuters.labels) if len(own) == 1]
    return ta.Corpus.single_label("news", *map(list, zip(*stories[:5000])))


def citeseer(times):
    """Each document `times` over, with half of its words redrawn from those of its class."""
    corpus, rng, words = ta.load_corpus("citeseer"), random.Random(0), defaultdict(list)
    for text, label in zip(corpus.texts, corpus.labels):
        words[label] += text.split()
    texts = [
        " ".join(rng.choice([word, rng.choice(words[label])]) for word in text.split())
        for text, label in zip(corpus.texts * times, corpus.labels * times)
    ]
    return ta.Corpus.single_label(f"citeseer × {times}", texts, corpus.labels * times)


def timed(name, function, *arguments):
    start, result = process_time(), function(*arguments)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # as Linux counts it
    print(f"  {name:28}{process_time() - start:7.1f} s {megabytes:6.0f} MB", flush=True)
    return result


def one_fold(corpus):
    """Counts with every fifth document held out."""
    order = sorted(range(len(corpus.texts)), key=lambda i: i % 5 == 0)
    texts, labels = ([items[i] for i in order] for items in (corpus.texts, corpus.labels))
    corpus = replace(corpus, texts=texts, labels=labels, train_size=len(order) * 4 // 5)
    return timed("counting", make_splits, corpus, ta.BagOfWords(max_terms=MAX_TERMS))[0]


def method(split, features):
    for view in timed(features, lambda: list(views(split, [features], SIZES, Settings()))):
        for classifier in DEFAULT_CLASSIFIERS:
            timed(f"{features} {view.size or ''} {classifier}", run_trial, split, view, classifier)


def in_fresh_process(function, *arguments):
    with process_pool(1) as pool:
        return pool.submit(function, *arguments).result()


if __name__ == "__main__":
    for corpus in [news()] if sys.argv[1:] == ["news"] else map(citeseer, (1, 10)):
        print(corpus, flush=True)
        split = in_fresh_process(one_fold, corpus)
        for features in FEATURES:
            in_fresh_process(method, split, features)
