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
from ..numerics.matrix import Matrix, Row
from ..numerics.vectors import unit
from ..text.weighting import Ltc
from .splits import Split
from .words import TOP_WORDS, abstraction_words, component_words, hierarchy_outline, named

SWEEPS = 200  # of LDA's sampler: a fifth of MALLET's default, to keep the experiments short
LABEL_SET_WORDS = 2000  # with label sets, only this many words, the best by MI, are abstracted


class Settings(NamedTuple):
    seed: int = 0
    sweeps: int = SWEEPS


@dataclass(frozen=True)
class View:
    """A split's documents in one representation.

    `size` is what was asked for. `variant` names a departure from the usual method. `words` holds,
    for each feature, the words that make it; `facts`, anything else that a report should know.
    """

    features: str
    size: int | str | None
    train: Matrix
    test: Matrix
    words: Sequence[Sequence[str]] = ()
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
    return View(features, size, train, test, [[word] for word in named(split, columns)])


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
    facts = {"hierarchy": hierarchy_outline(split, hierarchy)}
    for m in sizes:
        yield replace(cut_view(split, hierarchy, m), facts=facts)


def topic_views(split: Split, t: int, settings: Settings) -> tuple[View, View]:
    """The topic distribution and the topic words, from one model."""
    lda = LDA(t, sweeps=settings.sweeps, random_state=settings.seed).fit(split.train)
    words = [named(split, columns) for columns in lda.top_words(TOP_WORDS)]
    distribution = View("topic-distribution", t, lda.proportions_, lda.transform(split.test), words)
    chosen = selected("topic-words", t, split, (split.train, split.test), lda.topic_words())
    return distribution, replace(chosen, words=words)


def topics(split: Split, sizes: Sequence[int], settings: Settings) -> Iterator[View]:
    for t in sizes:
        yield from topic_views(split, t, settings)


def leading_at_unit_length(T: Matrix, k: int) -> Matrix:
    """The first k coordinates of each projected document, rescaled to length 1."""
    rows = (Row.from_dense(unit(row.tolist(T.width)[:k])) for row in T)
    return Matrix(rows, min(k, T.width))


def projected(
    features: str, model: LSI | PLS, split: Split, sizes: Sequence[int]
) -> Iterator[View]:
    train, test = ltc_weights(split)
    model.fit(train, split.train_labels)
    train, test = model.transform(train), model.transform(test)
    words = [component_words(split, component) for component in model.components_]
    for k in sizes:
        yield View(
            features,
            k,
            leading_at_unit_length(train, k),
            leading_at_unit_length(test, k),
            words[:k],
        )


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


def views(
    split: Split, features: Sequence[str], sizes: Sequence[int], settings: Settings
) -> Iterator[View]:
    """Each of these representations at each size. The two from LDA share their models."""
    for represent in dict.fromkeys(REPRESENTATIONS[name] for name in features):
        yield from (view for view in represent(split, sizes, settings) if view.features in features)
