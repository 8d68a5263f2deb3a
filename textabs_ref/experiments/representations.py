"""Each way of representing documents, as the papers use it, fitted on a split's training part.

Caragea et al. work on raw counts. Zeng et al. work on ltc weights, and give each projected
document unit length. Every method but LDA is fitted once and then read at several sizes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..features.abstraction import Abstraction
from ..features.lda import LDA
from ..features.lsi import LSI
from ..features.pls import PLS
from ..features.selection import ChiSquare, MutualInformation
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from ..numerics.vectors import unit
from ..text.weighting import Ltc
from .splits import Split
from .words import TOP_WORDS, abstraction_words, component_words, hierarchy_outline, named

SWEEPS = 200  # of LDA's sampler: a fifth of MALLET's default, to keep the experiments short
LABEL_SET_WORDS = 2000  # with label sets, only this many words, the best by MI, are abstracted
FROM_TOPICS = ("topic-distribution", "topic-words")


class Settings(NamedTuple):
    seed: int = 0
    sweeps: int = SWEEPS


@dataclass(frozen=True)
class View:
    """A split's documents in one representation.

    `size` is what was asked for, and `words` holds the leading words of each of those features or
    topics. `kept` lists the split's columns that remain, if the method selects some. `variant`
    names a departure from the usual method; `facts` is anything else that a report should know.
    """

    features: str
    size: int | str | None
    train: Matrix
    test: Matrix
    words: Sequence[Sequence[str]] = ()
    kept: Sequence[int] = ()
    variant: str = ""
    facts: dict[str, Any] = field(default_factory=dict)


Representation = Callable[[Split, Sequence[int], Settings], Iterator[View]]


def ltc_weights(split: Split) -> tuple[Matrix, Matrix]:
    ltc = Ltc().fit(split.train)
    return ltc.transform(split.train), ltc.transform(split.test)


def all_words(split: Split, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    yield View("words", None, split.train, split.test)


def ltc(split: Split, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    yield View("ltc", None, *ltc_weights(split))


def selected(
    features: str, size: int, split: Split, parts: Sequence[Matrix], columns: Sequence[int]
) -> View:
    train, test = (X.keep_columns(columns) for X in parts)
    return View(features, size, train, test, [[word] for word in named(split, columns)], columns)


def mutual_information(split: Split, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    ranking = MutualInformation(max(sizes)).fit(split.train, split.train_labels).selected_
    return (selected("mi", m, split, (split.train, split.test), ranking[:m]) for m in sizes)


def chi_square(split: Split, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    ranking = ChiSquare(max(sizes)).fit(split.train, split.train_labels).selected_
    weights = ltc_weights(split)
    return (selected("chi2", m, split, weights, ranking[:m]) for m in sizes)


def cut_view(split: Split, hierarchy: Abstraction, m: int) -> View:
    groups = hierarchy.groups(min(m, split.train.width))
    train, test = split.train.sum_columns(groups), split.test.sum_columns(groups)
    return View("abstraction", m, train, test, abstraction_words(split, hierarchy, groups))


def abstraction(split: Split, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    if split.multi_label:
        best = MutualInformation(LABEL_SET_WORDS).fit(split.train, split.train_labels)
        train, test = best.transform(split.train), best.transform(split.test)
        split = replace(split, train=train, test=test, words=named(split, best.selected_))
    hierarchy = Abstraction(1).fit(split.train, split.train_labels)
    facts = {"hierarchy": hierarchy_outline(split, hierarchy)} if split.is_first else {}
    for m in sizes:
        yield replace(cut_view(split, hierarchy, m), facts=facts)


def topics(
    split: Split, sizes: Sequence[int], settings: Settings, features: Sequence[str] = FROM_TOPICS
) -> Iterator[View]:
    """The topic distribution, the topic words or both, from one model of each size."""
    for t in sizes:
        lda = LDA(t, sweeps=settings.sweeps, random_state=settings.seed).fit(split.train)
        words = [named(split, columns) for columns in lda.top_words(TOP_WORDS)]
        if "topic-distribution" in features:
            yield View("topic-distribution", t, lda.proportions_, lda.transform(split.test), words)
        if "topic-words" in features:
            view = selected("topic-words", t, split, (split.train, split.test), lda.topic_words())
            yield replace(view, words=words)


def leading_at_unit_length(T: Matrix, k: int) -> Matrix:
    """The first k coordinates of each projected document, rescaled to length 1."""
    rows = (Row.from_dense(unit(row.tolist(T.width)[:k])) for row in T)
    return Matrix(rows, min(k, T.width))


def projected(
    features: str, model: LSI | PLS, split: Split, sizes: Sequence[int]
) -> Iterator[View]:
    train, test = ltc_weights(split)
    model.fit(train, split.train_labels)
    if not model.components_:
        raise ValueError(f"{features} finds no feature in {split.corpus}: its documents are alike")
    train, test = model.transform(train), model.transform(test)
    words = [component_words(split, component) for component in model.components_]
    for k in sizes:
        train_k, test_k = (leading_at_unit_length(T, k) for T in (train, test))
        yield View(features, k, train_k, test_k, words[:k])


def lsi(split: Split, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    return projected("lsi", LSI(max(sizes), random_state=settings.seed), split, sizes)


def pls(split: Split, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    return projected("pls", PLS(max(sizes), random_state=settings.seed), split, sizes)


REPRESENTATIONS: dict[str, Representation] = {
    "words": all_words,
    "ltc": ltc,
    "mi": mutual_information,
    "chi2": chi_square,
    "abstraction": abstraction,
    "topic-distribution": topics,
    "topic-words": topics,
    "lsi": lsi,
    "pls": pls,
}


def by_fit(features: Sequence[str]) -> dict[Representation, list[str]]:
    """The names in groups that one fit serves.

    >>> list(by_fit(["topic-words", "mi", "topic-distribution"]).values())
    [['topic-words', 'topic-distribution'], ['mi']]
    """
    groups: dict[Representation, list[str]] = {}
    for name in features:
        groups.setdefault(REPRESENTATIONS[name], []).append(name)
    return groups


def views(
    split: Split, features: Sequence[str], sizes: Sequence[int], settings: Settings
) -> Iterator[View]:
    """Each of these representations at each size."""
    for represent, names in by_fit(features).items():
        if represent is topics:
            yield from topics(split, sizes, settings, names)
        else:
            yield from represent(split, sizes, settings)
