"""Texts to words. The tokenizer is `literal.words`.

Here its argument is checked, and `as_typed` clears a text of typesetting beforehand.
"""

import unicodedata
from collections.abc import Callable

from ..literal import words

MAX_MARKS = 1000  # in a row; composing a run of marks takes time that grows with its square


class _Table(dict[int, str]):
    """A table for `str.translate`, filled on demand by a function of the character."""

    def __init__(self, replacement: Callable[[str], str]) -> None:
        self.replacement = replacement

    def __missing__(self, code: int) -> str:
        self[code] = self.replacement(chr(code))
        return self[code]


def _typed(character: str) -> str:
    """A zero-width space does part words, and a raised letter is no part of its word's spelling."""
    category = unicodedata.category(character)
    if category == "Cf" and character != "\N{ZERO WIDTH SPACE}":
        return ""
    if category[0] == "L" and not unicodedata.decomposition(character).startswith("<su"):
        return unicodedata.normalize("NFKC", character)
    return character


_TYPED = _Table(_typed)
_CATEGORIES = _Table(lambda character: unicodedata.category(character)[0])


def tokenize(text: str) -> list[str]:
    """The words of a text, in order.

    >>> tokenize("Don’t sell 'B2B' shares, at 3.5%!")
    ["don't", 'sell', 'b', 'b', 'shares', 'at']
    """
    if not isinstance(text, str):
        raise ValueError(f"text must be a string, not {type(text).__name__}")
    if not text.isascii() and "M" * MAX_MARKS in text.translate(_CATEGORIES):
        raise ValueError(f"a text has {MAX_MARKS:,} combining marks in a row: {text!a:.40}")
    return words.tokenize(text)


def as_typed(text: str) -> str:
    r"""A text without what typesetting adds: ligatures, wide letters and invisible hints.

    >>> as_typed("classi\ufb01\u00adcation")
    'classification'
    """
    return text if text.isascii() else text.translate(_TYPED)
