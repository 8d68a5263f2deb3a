"""stem. Each variant has one right answer."""

from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase
from typing import Any

from ...base.checks import one_of
from ...literal.porter import STEP_2, STEP_3, STEP_4, stem
from ..draws import LENGTHS, Cases, Draws, Values
from ..fields import Field, demand
from ..tolerance import Tolerance, converted, exact, insist

SUMMARY = "Porter's stemmer"
CONTRACT = """
"1980" is the algorithm as published. "revised" is Porter's later one: bli -> ble replaces
abli -> able, logi -> log is added, and words of one or two letters are left alone. Each step
tries only its longest matching suffix. The cases are "revised" unless --variant says otherwise.

Accepted when the stems are exactly those of the named variant.
"""
INPUTS = {
    "words": Field("text", ("words",), "in lower case"),
    "variant": Field("text", (), '"revised" or "1980"'),
}
OUTPUTS = {"stems": Field("text", ("words",), "one for each word")}
SIZES = "70,000 words, and a word of 70,000 letters"

# Words by which a related stemmer gives itself away.
NLTK = {"skies": "sky", "dying": "die", "dies": "die", "news": "news", "fairly": "fairli"}
SNOWBALL = NLTK | {"fairly": "fair", "generously": "generous"}

WORDS = """
    analogies possibly as is caresses ponies caress cats feed agreed plastered bled motoring sing
    conflated troubled sized hopping tanned falling hissing fizzed failing filing happy sky enjoy
    adoption opinion replacement cement agreement probate rate cease controlling roll snowing boxed
    toying syzygy yearly crying seeing eing ied aing ion ies sses eed s y e a
"""
_ROOTS = "b tr y ay by oat hop fil fix sow fall nat rel gener form adopt sens control yy troubl eat"
ROOTS = _ROOTS.split()
ENDINGS = ["", "s", "ed", "ing", "e", "y", "ly", "ies", "eed", "ness"]
SUFFIXES = sorted({suffix for step, _ in (*STEP_2.values(), STEP_3, STEP_4) for suffix in step})


def to_stem(words: list[str]) -> Values:
    return {"words": words, "variant": "revised"}


def made_up(draws: Draws, words: int, roots: Sequence[str] = ROOTS) -> list[str]:
    parts = (roots, "aeiouybcdlstwxz", ["", *SUFFIXES], ENDINGS)
    return ["".join(map(draws.choice, parts)) for _ in range(words)]


def cases(draws: Draws) -> Cases:
    yield "words for every step", to_stem([*WORDS.split(), *SNOWBALL])
    yield "the empty word", to_stem([""])
    yield "every ending on every root", to_stem([root + end for root in ROOTS for end in ENDINGS])
    yield "every suffix on every root", to_stem([root + end for root in ROOTS for end in SUFFIXES])
    yield from draws.sized("made-up words", lambda size: to_stem(made_up(draws, size)))
    yield "long words", to_stem(["ab" * (size // 2) + "ational" for size in (32, 64, 256)])


def large(draws: Draws) -> Cases:
    def case(words: int) -> Values:
        """Many share their first letters or their last, or come twice, as in a cache's way."""
        roots = [draws.text(ascii_lowercase + "aeiouy", 1 + i % 12) for i in range(words // 9)]
        return to_stem(made_up(draws, words, [*roots, *ROOTS]))

    def long_words(letters: int) -> list[str]:
        """In most, what decides the measure is far from the suffix."""
        rest = "t" * (letters - 20)
        roots = [f"a{rest}", f"aba{rest}", f"{rest}ab", rest, draws.text("abeyst", len(rest))]
        return [root + end for root in roots for end in ("ing", "ement", "ational", "e", "y")]

    yield from draws.stretched(case, words=40)
    yield "words of every length", to_stem([w for n in range(21, 160) for w in long_words(n)])
    roots = [part * n for part in ("ab", "y", "ay") for n in (127, 128, 129, 255, 256, 257)]
    yield "measures near 2^7 and 2^8", to_stem(made_up(draws, 1_099, roots))
    for letters in LENGTHS:
        yield f"words of {letters:,} letters", to_stem(long_words(letters)[:: 1 + letters // 9_999])


def admit(words: list[str], variant: str) -> None:
    one_of("variant", variant, *STEP_2)
    demand(all(word == word.lower() for word in words), "words must be in lower case")


def judge(_: Tolerance, answer: Values, words: list[str], variant: str) -> None:
    rule = f"Porter's algorithm, {variant} variant"
    for word, got in zip(words, answer["stems"]):
        exact(got, stem(word, variant), rule, f"the stem of {word!r}")


def reference(words: list[str], variant: str) -> Values:
    return {"stems": [stem(word, variant) for word in words]}


def _telltales(stems: dict[str, str], _: Tolerance, answer: Values, **inputs: Any) -> None:
    insist(stems.items() <= dict(zip(inputs["words"], answer["stems"])).items())


CONVENTIONS = {
    "Porter's 1980 variant": converted(judge, variant=lambda _: "1980"),
    "Porter's revised variant": converted(judge, variant=lambda _: "revised"),
    "NLTK's extended Porter": partial(_telltales, NLTK),
    "Snowball's English stemmer (Porter2)": partial(_telltales, SNOWBALL),
}
