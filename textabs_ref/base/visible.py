"""Users' text made safe to show."""

import unicodedata

_NONCHARACTERS = "\ufffe\uffff"
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def visible(text: str) -> str:
    r"""Spell out what would steer a terminal, reorder the line or be refused by XML.

    >>> print(visible("café\x1b[2J\n"))
    café\x1b[2J\n
    """
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if _is_unsafe(c) else c for c in text)


def _is_unsafe(character: str) -> bool:
    is_control = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
    return is_control or character in _NONCHARACTERS + _DIRECTION_CONTROLS
