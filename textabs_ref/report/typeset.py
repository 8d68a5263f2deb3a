"""Any string made safe to show, measured, and broken into lines."""

import html
import unicodedata

from ..base.visible import visible


def escape(text: str) -> str:
    """The text as HTML or XML, fit for an element's content or a quoted attribute."""
    return html.escape(visible(text))


def columns(text: str) -> int:
    r"""How many terminal columns the text fills.

    >>> columns("abc"), columns("日本"), columns("e\u0301")
    (3, 4, 1)
    """
    return sum(map(_character_columns, text))


def _character_columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf") and character != "\N{SOFT HYPHEN}":
        return 0
    if "\u1160" <= character <= "\u11ff":  # Hangul vowels and finals join the letter before them
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def wrap(text: str, width: int) -> list[str]:
    """At least one line of visible text, broken at spaces, and inside words that are too long.

    `textwrap` counts characters, which misjudges wide ones and combining marks.

    >>> wrap("one two three", 7), wrap("日本語", 4)
    (['one two', 'three'], ['日本', '語'])
    """
    text = visible(text)
    if columns(text) <= width:
        return [text]
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and columns(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, width)
    return lines or [""]


def _pieces(word: str, width: int) -> list[str]:
    pieces, used = [""], 0
    for character in word:
        needed = _character_columns(character)
        if used and needed and used + needed > width:
            pieces.append("")
            used = 0
        pieces[-1] += character
        used += needed
    return pieces


def pixels(text: str, font_size: float) -> float:
    """About how wide the text is in Helvetica or Arial, erring on the wide side."""
    return font_size * sum(map(_character_ems, text))


def _character_ems(character: str) -> float:
    if character in " .,:;!|'()[]/-fijlrtI":
        return 0.32
    if character in "mwMW%@—…":
        return 1.0
    return 0.76 if character.isupper() else 0.57 * _character_columns(character)


def wrap_to_pixels(text: str, width: float, font_size: float) -> list[str]:
    """Like `wrap`, for a proportional font."""
    count = int(width / pixels("i", font_size))
    while True:
        lines = wrap(text, count)
        widest = max(pixels(line, font_size) for line in lines)
        if count <= 1 or widest <= width:
            return lines
        count = int(count * width / widest)
