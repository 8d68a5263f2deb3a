"""Texts to words.

A word is a run of letters and combining marks, in lower case and Unicode's composed form (NFC).
Everything else, digits included, separates words. An apostrophe between two letters stays, so
that a stop list can match "don't" whole.
"""

import re
import unicodedata


class _WordCharacters(dict[int, str]):
    """A table for `str.translate` that blanks whatever cannot be in a word, filled on demand."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = character if unicodedata.category(character)[0] in "LM" else " "
        return self[code]


# Unicode counts as marks the three characters that style an emoji. They are no words.
_WORD_CHARACTERS = _WordCharacters({ord("'"): "'", 0xFE0E: " ", 0xFE0F: " ", 0x20E3: " "})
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
    return _LOOSE_APOSTROPHE.sub(" ", normalise(text).translate(_WORD_CHARACTERS)).split()


def without_apostrophes(word: str) -> str:
    """A word less its final 's and any other apostrophe.

    >>> without_apostrophes("o'clock's")
    'oclock'
    """
    return word.removesuffix("'s").replace("'", "")
