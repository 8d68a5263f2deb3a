"""Any corpus, brought to the one shape that the lessons work on."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..corpora import CORPORA, Corpus, load_corpus, read_corpus
from ..evaluation.folds import stratified_folds
from ..experiments.splits import make_splits, partition
from ..numerics.matrix import Matrix
from ..text.bag_of_words import BagOfWords
from . import show

FEWEST_IN_A_CLASS = 5
FEWEST_TERMS = 10
MOST_CLASSES = 200  # an SVM trains a machine for each pair


class Part(NamedTuple):
    """Documents as counts, and their labels: so `model.fit(*train).score(*test)`."""

    X: Matrix
    y: list[Any]

    @property
    def words(self) -> list[str]:
        return list(self.X.names or ())

    def take(self, rows: list[int]) -> Part:
        return Part(self.X[rows], [self.y[i] for i in rows])

    def first(self, n: int) -> Part:
        """The first n documents of each class: a harder task."""
        seen: Counter[Any] = Counter()
        rows = []
        for i, label in enumerate(self.y):
            seen[label] += 1
            rows += [i] * (seen[label] <= n)
        return self.take(rows)


def is_named(path: str) -> bool:
    """As for `compare`, a file comes before the known corpus of the same name."""
    return path in CORPORA and not Path(path).is_file()


def read(path: str, **reading: Any) -> Corpus:
    if is_named(path) and reading:
        raise ValueError(f"{path} is a known corpus, and takes no options on how to read it")
    return load_corpus(path) if is_named(path) else read_corpus(path, **reading)


def corpus(
    path: str, *, needs_texts: bool = False, label_sets: bool = False, **reading: Any
) -> Corpus:
    """A named corpus, or whatever `corpora.read_corpus` reads with these options. It says what it
    found, and what it left out.

    With `label_sets`, a document keeps all its labels, and a fixed split stays. Otherwise it has
    one class, and every class is large enough to be divided among five folds.
    """
    found = read(path, **reading)
    if found.counts and needs_texts:
        raise ValueError(f"this lesson needs texts, and {found.name} holds only counts")
    if any(n < 0 or n % 1 for counts in found.counts or () for n in counts.values()):
        raise ValueError(f"the lessons need texts or whole counts, and {found.name} has weights")
    remarks = [found.note]
    if label_sets:
        kept = replace(found, labels=found.label_sets)
    else:
        kept = _with_one_class_each(found)
        if isinstance(found.labels[0], frozenset):
            remarks.append("A document with several labels is taken to have only its rarest.")
        if lost := len(found.texts) - len(kept.texts):
            remarks.append(f"Left out: {lost:,} with no label that {FEWEST_IN_A_CLASS} share.")
    sizes = Counter(label for labels in kept.label_sets for label in labels)
    if sum(n >= FEWEST_IN_A_CLASS for n in sizes.values()) < 2 or len(sizes) > MOST_CLASSES:
        raise ValueError(
            f"the lessons need from 2 to {MOST_CLASSES} classes of {FEWEST_IN_A_CLASS} documents "
            f"or more, which {found.name} lacks: is --label the right column?"
        )
    size = f"{len(kept.texts):,} documents in {len(sizes)} classes"
    show.say(" ".join([f"The corpus “{found.name}” gives {size}.", *remarks]))
    return kept


def _with_one_class_each(found: Corpus) -> Corpus:
    own = [label if isinstance(label, frozenset) else {label} for label in found.labels]
    sizes = Counter(label for labels in own for label in labels)
    usable = [[(sizes[c], c) for c in labels if sizes[c] >= FEWEST_IN_A_CLASS] for labels in own]
    chosen = {i: min(labels)[1] for i, labels in enumerate(usable) if labels}
    sizes = Counter(chosen.values())
    labels = {i: label for i, label in chosen.items() if sizes[label] >= FEWEST_IN_A_CLASS}
    sets = [frozenset([label]) for label in labels.values()]
    return replace(found.take(list(labels)), labels=list(labels.values()), label_sets=sets)


def folds(corpus: Corpus, k: int = 5, terms: int = 1000) -> list[tuple[Part, Part]]:
    """The training and the test part of each of k folds, as counts of the commonest `terms` of
    the training part. Copies of a text stay in one fold."""
    return _counted(corpus, stratified_folds(corpus.labels, k, groups=corpus.texts), terms)


def parts(corpus: Corpus, terms: int = 1000) -> tuple[Part, Part]:
    """Two thirds to train on and one to test on, or else the corpus's fixed split."""
    return _counted(corpus, partition(corpus, 3, groups=corpus.texts)[:1], terms)[0]


def _counted(corpus: Corpus, divisions: Any, terms: int) -> list[tuple[Part, Part]]:
    splits = make_splits(corpus, BagOfWords(max_terms=terms), divisions)
    if min(split.train.width for split in splits) < FEWEST_TERMS:
        raise ValueError(f"the lessons need {FEWEST_TERMS} terms, and {corpus.name} has fewer")
    return [(Part(s.train, s.train_labels), Part(s.test, s.test_labels)) for s in splits]
