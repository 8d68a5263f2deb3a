"""Texts to counts: split, drop stop words, stem, and prune by document frequency (df).

The literal twin is `literal.words`. Here each word is stemmed once, and the table is sparse.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from ..base.checks import in_order, one_of, reusable, whole_number
from ..base.estimator import Estimator
from ..base.matrices import LARGEST
from ..literal import porter
from ..literal.words import normalise, without_apostrophes
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from .stop_words import STOP_WORDS
from .tokenizer import as_typed, tokenize

Bag = Mapping[str, float]  # how often each term occurs in one document


def vocabulary(bags: Sequence[Bag], min_df: int, max_terms: int | None) -> list[str]:
    """The terms that are in at least `min_df` documents: words by alphabet, numbers by size.

    Of those, the `max_terms` in most documents stay; ties go to the earlier.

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
    terms.sort(key=lambda term: len(term) if term.isdecimal() else 0)
    kept = set(sorted(terms, key=df.__getitem__, reverse=True)[:max_terms])
    return [term for term in terms if term in kept]


def require_terms(bags: Sequence[Bag], spellings: Mapping[str, str]) -> None:
    """Refuse a result of `BagOfWords.count` that has no term at all, and say what took them."""
    if not any(bags):
        if spellings:
            raise ValueError("stop_words removes every word of every text")
        raise ValueError(f"X has no words: its {len(bags)} texts hold no letters")


class Terms(dict[str, str]):
    """The term of each word, worked out when it is first asked for; "" for a stop word."""

    def __init__(self, stop_words: Any, stem: Any) -> None:
        if isinstance(stop_words, str) or not isinstance(stop_words, Iterable | None):
            raise ValueError(
                f"stop_words must be an iterable of words or None, not {stop_words!r:.40}"
            )
        if not callable(stem):
            one_of("stem, if it is not a function,", stem, True, False, *porter.STEP_2)
        words = () if stop_words is None else stop_words
        self.stopped = {normalise(as_typed(str(word)).strip()) for word in words}
        self.stem = stem if callable(stem) or isinstance(stem, str) or not stem else "revised"

    def __missing__(self, word: str) -> str:
        if not isinstance(word, str):
            raise ValueError(f"tokenizer must give strings, but gave {word!r:.40}")
        term = "" if word.lower() in self.stopped else without_apostrophes(word)
        if term and self.stem:
            term = self.stem(term) if callable(self.stem) else porter.stem(term, self.stem)
        if not isinstance(term, str):
            raise ValueError(f"stem must give a string, but gave {term!r:.40} for {word!r:.40}")
        self[word] = term
        return term


@dataclass(eq=False, repr=False)
class BagOfWords(Estimator):
    """One column for each term of the training texts, holding its count in each text.

    `tokenizer(text)` gives a text's words. `stop_words` are matched before stemming; None stops
    nothing. `stem` is True for Porter's revised stemmer, "1980" for the original, False, or a
    function of a word. A text with no known term is a zero row. A document that is counted
    already, as a dict from terms to numbers, is only pruned.

    `words_` spells each column's term as the commonest word that it counts.

    >>> bag = BagOfWords()
    >>> bag.fit_transform(["Queries rose, and queries of oil rose.", "It was oil."]).tolist()
    [[1.0, 2.0, 2.0], [1.0, 0.0, 0.0]]
    >>> bag.get_feature_names_out(), bag.words_
    (['oil', 'queri', 'rose'], ['oil', 'queries', 'rose'])
    """

    min_df: int = 1
    max_terms: int | None = None
    stop_words: Iterable[str] | None = STOP_WORDS
    stem: bool | str | Callable[[str], str] = True
    tokenizer: Callable[[str], Iterable[str]] = tokenize

    takes = "texts"

    def fit(self, X: Any, y: Any = None) -> Self:
        self._learn(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        return self._matrix(self._learn(X))

    def transform(self, X: Any) -> Matrix:
        return self._matrix(self.count(X)[0])

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        """The terms, which are stems. `words_` and a `Pipeline` give words to read."""
        return list(self.vocabulary_)

    def count(self, X: Any) -> tuple[list[Bag], dict[str, str]]:
        """Each document's terms, none pruned; and each term's commonest word, the first on ties.

        Nothing here is fitted, so one count serves every fold.
        """
        if not callable(self.tokenizer):
            raise ValueError(f"tokenizer must be a function of a text, not {self.tokenizer!r:.40}")
        terms, frequency = Terms(self.stop_words, self.stem), Counter[str]()
        bags: list[Bag] = []
        for document in _documents(X):
            if isinstance(document, str):
                words = in_order(
                    "what tokenizer gives", self.tokenizer(as_typed(document)), "words"
                )
                frequency.update(words)
                document = Counter(filter(None, map(terms.__getitem__, words)))
            bags.append(document)
        best_first = sorted(sorted(frequency), key=frequency.__getitem__, reverse=True)
        return bags, {terms[word]: word for word in reversed(best_first)}

    def _learn(self, X: Any) -> list[Bag]:
        whole_number("min_df", self.min_df)
        if self.max_terms is not None:
            whole_number("max_terms", self.max_terms)
        bags, spellings = self.count(X)
        require_terms(bags, spellings)
        terms = vocabulary(bags, self.min_df, self.max_terms)
        self.vocabulary_ = {term: j for j, term in enumerate(terms)}
        self.words_ = [spellings.get(term, term) for term in terms]
        return bags

    def _matrix(self, bags: Sequence[Bag]) -> Matrix:
        column, terms, rows = self.vocabulary_, list(self.vocabulary_), []
        for bag in bags:
            columns = sorted([column[term] for term in bag if term in column])
            rows.append(Row(columns, [bag[terms[j]] for j in columns]))
        return Matrix(rows, len(column), self.words_)

    def __setattr__(self, name: str, value: Any) -> None:
        # A generator of stop words would be empty by the time of `transform`.
        super().__setattr__(name, reusable(value))


def _documents(X: Any) -> list[str | Bag]:
    if len(getattr(X, "shape", ())) > 1:
        raise ValueError(f"X must be a sequence of texts, not a table of shape {X.shape}")
    documents = in_order("X", X, "texts")
    for i, document in enumerate(documents):
        if not (isinstance(document, str) or _is_bag(document)):
            raise ValueError(f"X must hold texts, but item {i} is {document!r:.40}")
    return documents


def _is_bag(document: Any) -> bool:
    try:
        return set(map(type, document.keys())) <= {str} and math.hypot(*document.values()) < LARGEST
    except AttributeError, TypeError:
        return False
