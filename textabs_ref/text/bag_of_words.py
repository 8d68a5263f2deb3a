"""Texts to counts: split, drop stop words, stem, and prune by document frequency (df)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any, Self

from ..base.checks import in_order, one_of, whole_number
from ..base.estimator import Transformer
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from . import porter
from .stop_words import STOP_WORDS
from .tokenizer import normalise, tokenize, without_apostrophes

Bag = Counter[str]  # how often each term occurs in one document


def vocabulary(bags: Sequence[Bag], min_df: int, max_terms: int | None) -> list[str]:
    """The terms that are in at least `min_df` documents, in alphabetical order.

    Of those, the `max_terms` in most documents stay; ties go to the alphabetically first.

    >>> vocabulary([Counter("abc"), Counter("bcd"), Counter("c")], min_df=2, max_terms=None)
    ['b', 'c']
    """
    df = Counter(chain.from_iterable(bags))
    terms = sorted(term for term in df if df[term] >= min_df)
    if not terms:
        raise ValueError(
            f"min_df={min_df} removes every term: none is in more than "
            f"{max(df.values(), default=0)} of the {len(bags)} documents"
        )
    return sorted(sorted(terms, key=df.__getitem__, reverse=True)[:max_terms])


@dataclass(eq=False, repr=False)
class BagOfWords(Transformer):
    """One column for each term of the training texts, holding its count in each text.

    `stop_words` are matched before stemming; None stops nothing. `stem` is True for Porter's
    revised stemmer, "1980" for the original, or False. A text with no known term is a zero row.

    >>> bag = BagOfWords()
    >>> bag.fit_transform(["Prices rose, and the price of oil rose.", "It was oil."]).tolist()
    [[1.0, 2.0, 2.0], [1.0, 0.0, 0.0]]
    >>> bag.get_feature_names_out()
    ['oil', 'price', 'rose']
    """

    min_df: int = 1
    max_terms: int | None = None
    stop_words: Iterable[str] | None = STOP_WORDS
    stem: bool | str = True

    def fit(self, X: Any, y: Any = None) -> Self:
        self._learn(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        return self._matrix(self._learn(X))

    def transform(self, X: Any) -> Matrix:
        return self._matrix(self._bags(_texts(X)))

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        return list(self.vocabulary_)

    def _learn(self, X: Any) -> list[Bag]:
        whole_number("min_df", self.min_df)
        if self.max_terms is not None:
            whole_number("max_terms", self.max_terms)
        texts = _texts(X)
        bags = self._bags(texts)
        if not any(bags):
            if any(map(tokenize, texts)):
                raise ValueError("stop_words removes every word of every text")
            raise ValueError(f"X has no words: its {len(texts)} texts hold no letters")
        terms = vocabulary(bags, self.min_df, self.max_terms)
        self.vocabulary_ = {term: j for j, term in enumerate(terms)}
        return bags

    def _bags(self, texts: Sequence[str]) -> list[Bag]:
        one_of("stem", self.stem, True, False, *porter.STEP_2)
        variant = self.stem if isinstance(self.stem, str) else "revised"
        stopped = _stop_set(self.stop_words)

        @cache
        def term(word: str) -> str:
            if word in stopped:
                return ""
            word = without_apostrophes(word)
            return porter.stem(word, variant) if self.stem else word

        return [Counter(filter(None, map(term, tokenize(text)))) for text in texts]

    def _matrix(self, bags: Sequence[Bag]) -> Matrix:
        column = self.vocabulary_
        rows = ({column[t]: float(n) for t, n in bag.items() if t in column} for bag in bags)
        return Matrix(map(Row.from_dict, rows), len(column))

    def __setattr__(self, name: str, value: Any) -> None:
        # A generator of stop words would be empty by the time of `transform`.
        super().__setattr__(name, tuple(value) if isinstance(value, Iterator) else value)


def _stop_set(words: Any) -> set[str]:
    if words is None:
        return set()
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise ValueError(f"stop_words must be an iterable of words or None, not {words!r:.40}")
    return {normalise(str(word).strip()) for word in words}


def _texts(X: Any) -> list[str]:
    if len(getattr(X, "shape", ())) > 1:  # a data frame would give the names of its columns
        raise ValueError(f"X must be a sequence of texts, not a table of shape {X.shape}")
    texts = in_order("X", X, "texts")
    for i, text in enumerate(texts):
        if not isinstance(text, str):
            raise ValueError(f"X must hold texts, but item {i} is {text!r:.40}")
    return texts
