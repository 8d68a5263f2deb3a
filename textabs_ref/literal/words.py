"""From texts to the "bag of words": split, drop stop words, stem, prune the rare, and count.

Both papers take these steps, and neither says what a word is. Here it is a run of letters and
combining marks, in lower case. Everything else, digits included, separates words. An apostrophe
between two letters stays, so that a stop list can match "don't" whole.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Sequence

from .porter import stem

Analyser = Callable[[str], list[str]]  # such as `tokenize` or `terms`
Stemmer = Callable[[str], str]


def normalise(text: str) -> str:
    """Lower case, straight apostrophes, and one spelling (NFC) for each accented letter.

    >>> normalise("L’Été")
    "l'été"
    """
    return unicodedata.normalize("NFC", text.lower()).replace("’", "'")


class Blanks(dict[int, str]):
    """A table for `str.translate`, filled as it is used: all but letters and marks become " "."""

    def __missing__(self, code: int) -> str:
        self[code] = chr(code) if unicodedata.category(chr(code))[0] in "LM" else " "
        return self[code]


# Unicode counts as marks the three characters that style an emoji. They are no words.
BLANKS = Blanks({ord("'"): "'", 0xFE0E: " ", 0xFE0F: " ", 0x20E3: " "})

# An apostrophe before a blank, another or the end; or after a blank or another; or at the start.
LOOSE_APOSTROPHE = re.compile("'(?=[ ']|$)|'(?<=[ ']')|'(?<=^')")


def tokenize(text: str) -> list[str]:
    """The words of a text: blank all but letters, marks and inner apostrophes, and split there.

    >>> tokenize("Don’t sell 'B2B' shares, at 3.5%!")
    ["don't", 'sell', 'b', 'b', 'shares', 'at']
    """
    return LOOSE_APOSTROPHE.sub(" ", normalise(text).translate(BLANKS)).split()


def without_apostrophes(word: str) -> str:
    """A word less its final 's and any other apostrophe.

    >>> without_apostrophes("o'clock's")
    'oclock'
    """
    return word.removesuffix("'s").replace("'", "")


def terms(
    text: str, stop: Container[str] = (), tokenizer: Analyser = tokenize, stemmer: Stemmer = stem
) -> list[str]:
    """The stems of the words that are not stopped. Stopping comes first, or "was" would be "wa".

    >>> terms("This was the farmer's prices", stop={"this", "was", "the"})
    ['farmer', 'price']
    """
    words = [word for word in tokenizer(text) if word not in stop]
    return [term for word in words if (term := stemmer(without_apostrophes(word)))]


def vocabulary(documents: Sequence[list[str]], min_df: int) -> list[str]:
    """The terms that are in at least `min_df` documents, in alphabetical order.

    >>> vocabulary([["oil", "gas", "gas"], ["oil", "corn"]], min_df=2)
    ['oil']
    """
    df = Counter(term for document in documents for term in set(document))
    return sorted(term for term in df if df[term] >= min_df)


def count_table(documents: Sequence[list[str]], vocabulary: Sequence[str]) -> list[list[int]]:
    """A row for each document and a column for each term: how often the one has the other.

    >>> count_table([["oil", "gas", "gas"], ["oil", "corn"]], ["gas", "oil"])
    [[2, 1], [0, 1]]
    """
    return [[bag[term] for term in vocabulary] for bag in map(Counter, documents)]
