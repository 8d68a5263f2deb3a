"""Texts to words.

A word is a run of letters and combining marks, in lower case and Unicode's composed form (NFC).
Everything else, digits included, separates words. An apostrophe between two letters stays, so
that a stop list can match "don't" whole.
"""

import re
import unicodedata
from collections.abc import Callable

MAX_MARKS = 1000  # in a row; composing a run of marks takes time that grows with its square


class _Table(dict[int, str]):
    """A table for `str.translate`, filled on demand by a function of the character."""

    def __init__(self, replacement: Callable[[str], str]) -> None:
        self.replacement = replacement

    def __missing__(self, code: int) -> str:
        self[code] = self.replacement(chr(code))
        return self[code]


def _in_word(character: str) -> str:
    """Unicode counts as marks the three characters that style an emoji. They are no words."""
    is_letter = unicodedata.category(character)[0] in "LM" and character not in "\ufe0e\ufe0f\u20e3"
    return character if is_letter or character == "'" else " "


def _typed(character: str) -> str:
    """A zero-width space does part words, and a raised letter is no part of its word's spelling."""
    category = unicodedata.category(character)
    if category == "Cf" and character != "\N{ZERO WIDTH SPACE}":
        return ""
    if category[0] == "L" and not unicodedata.decomposition(character).startswith("<su"):
        return unicodedata.normalize("NFKC", character)
    return character


_WORD_CHARACTERS, _TYPED = _Table(_in_word), _Table(_typed)
_CATEGORIES = _Table(lambda character: unicodedata.category(character)[0])
_LOOSE_APOSTROPHE = re.compile("'(?:(?![^ '])|(?<![^ ']'))")  # lacks a letter after or before it


def normalise(text: str) -> str:
    """Lower case, composed form, straight apostrophes."""
    return unicodedata.normalize("NFC", text.lower()).replace("’", "'")


def tokenize(text: str) -> list[str]:
    """The words of a text, in order.

    >>> tokenize("Don’t sell 'B2B' shares, at 3.5%!")
    ["don't", 'sell', 'b', 'b', 'shares', 'at']
    """
    if not isinstance(text, str):
        raise ValueError(f"text must be a string, not {type(text).__name__}")
    if not text.isascii() and "M" * MAX_MARKS in text.translate(_CATEGORIES):
        raise ValueError(f"a text has {MAX_MARKS:,} combining marks in a row: {text!a:.40}")
    return _LOOSE_APOSTROPHE.sub(" ", normalise(text).translate(_WORD_CHARACTERS)).split()


def as_typed(text: str) -> str:
    r"""A text without what typesetting adds: ligatures, wide letters and invisible hints.

    >>> as_typed("classi\ufb01\u00adcation")
    'classification'
    """
    return text if text.isascii() else text.translate(_TYPED)


def without_apostrophes(word: str) -> str:
    """A word less its final 's and any other apostrophe.

    >>> without_apostrophes("o'clock's")
    'oclock'
    """
    return word.removesuffix("'s").replace("'", "")
