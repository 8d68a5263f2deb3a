"""tokenize. There is one right answer."""

import re
from functools import partial
from itertools import zip_longest

from ...literal.words import tokenize
from ..draws import LENGTHS, Cases, Draws, Values
from ..fields import RAGGED, Field
from ..tolerance import Tolerance, exact

SUMMARY = "a text's words"
CONTRACT = """
Normalise to NFC, lower the case, and read ’ as '. A word is a run of letters and combining
marks (Unicode's categories L and M); an apostrophe between two of them stays. All else,
digits included, separates words.

Accepted when the tokens are exactly these.
"""
INPUTS = {"text": Field("text", (), "any Unicode")}
OUTPUTS = {"tokens": Field("text", (RAGGED,), "the words, in order")}
SIZES = "a text of 400,000 characters, and a word of 70,000"

TEXTS = {
    "a sentence": "Don't sell the B2B shares of a naïve U.S. co-op at 3.5%, or snake_case!",
    "no text": "",
    "no words": " 12 -- 3.5% \t\r\n",
    "apostrophes": "'tis the farmers' 'best' rock'n'roll, isn''t it, o'clock's 80's a' ' 'b",
    "curly apostrophes": "don’t ‘quote’ l’été",
    "combining marks": "cafe\u0301 CAFE\u0301 caf\u00e9 किताब पानी",
    "letters that NFC keeps": "ﬁnal Straße Ａb",
    "other scripts": "ЗЕРНО Σιτάρι 小麦 قمح 𐐀𐐨",
    "numbers that are not ASCII": "x²y a½b c٣d Ⅷe",
    "odd separators": 'a\u00a0b\u2014c\u200bd\x1fe🙂f\\g"h',
}
PIECES = [*"abcXYZéÉя  ''’-_.7\n", "e\u0301", "the"]


def cases(draws: Draws) -> Cases:
    yield from ((about, {"text": text}) for about, text in TEXTS.items())
    yield from draws.sized("random pieces", lambda size: {"text": draws.text(PIECES, size)})
    yield "a word of 257 letters", {"text": f"a {'z' * 257} b"}
    yield "all of ASCII", {"text": " ".join(f"x{chr(code)}x" for code in range(128))}
    yield "what else NFC joins", {"text": "\u1112\u1161\u11ab \u212b a\u0302\u0323 \u0301a \uf900"}


def large(draws: Draws) -> Cases:
    """Wherever a text is cut into chunks, some cut falls in a word, an accent or an apostrophe."""
    codes = {*range(0xA0, 0x530)} - {ord("İ"), ord("Σ")}  # libraries differ in lowering those two
    yield "Latin, Greek and Cyrillic", {"text": " ".join(f"x{chr(c)}x" for c in sorted(codes))}
    plain, joints = [*"abcXYZ  '-7\n", "the"], ["e\u0301", "a'", "É’", "𐐀", "小"] * 9 + [" "]
    for length in LENGTHS:
        yield f"{length:,} pieces of ASCII", {"text": draws.text(plain, length)}
        yield "ASCII but for its end", {"text": draws.text(plain, length) + " Cafe\u0301’s"}
        yield f"{length:,} pieces that join", {"text": draws.text(joints, length)}
        yield f"a word of {length:,} letters", {"text": f"a {draws.text('abZé', length)} b"}
    yield "over 2^16 words", {"text": draws.text([*PIECES, " a", " I"], 300_000)}
    for shift in range(3):
        yield "an apostrophe or an accent at every cut", {"text": " " * shift + "e\u0301'" * 23_000}


def judge(_: Tolerance, answer: Values, text: str, pattern: str | None = None) -> None:
    rule = "a word is a run of letters and marks, in lower case and NFC; inner apostrophes stay"
    tokens = re.findall(pattern, text.lower()) if pattern else tokenize(text)
    for i, (got, right) in enumerate(zip_longest(answer["tokens"], tokens)):
        exact(got, right, rule, f"tokens[{i}]")


def reference(text: str) -> Values:
    return {"tokens": tokenize(text)}


_PATTERNS = {
    "runs of two or more word characters, as in scikit-learn": r"\b\w\w+\b",
    "apostrophes split words and underscores do not, as in gensim": r"(?:(?!\d)\w)+",
    "digits kept in words": r"\w+",
    "ASCII letters only": "[a-z]+",
    "split at white space": r"\S+",
}
CONVENTIONS = {name: partial(judge, pattern=pattern) for name, pattern in _PATTERNS.items()}
