"""tokenize and stem. Each has one right answer."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import zip_longest

from ...base.checks import one_of
from ...literal.porter import STEP_2, STEP_3, STEP_4, stem
from ...literal.words import tokenize
from ..draws import BLOCK_SIZES, Draws
from ..fields import RAGGED, Field, Values
from ..operation import Cases, Operation, demand
from ..tolerance import Tolerance, exact, insist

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


def tokenize_cases(draws: Draws) -> Cases:
    yield from ((about, {"text": text}) for about, text in TEXTS.items())
    pieces = [*"abcXYZéÉя  ''’-_.7\n", "e\u0301", "the"]
    for size in BLOCK_SIZES:
        yield f"{size} random pieces", {"text": "".join(draws.choice(pieces) for _ in range(size))}
    yield "a word of 257 letters", {"text": f"a {'z' * 257} b"}


def judge_tokens(
    _: Tolerance, answer: Values, text: str, split: Callable[[str], list[str]] = tokenize
) -> None:
    rule = "a word is a run of letters and marks, in lower case and NFC; inner apostrophes stay"
    for i, (got, right) in enumerate(zip_longest(answer["tokens"], split(text))):
        exact(got, right, rule, f"tokens[{i}]")


def _matches(pattern: str) -> Callable[..., None]:
    return partial(judge_tokens, split=lambda text: re.findall(pattern, text.lower()))


TOKENIZE = Operation(
    "tokenize",
    "a text's words",
    """
    Normalise to NFC, lower the case, and read ’ as '. A word is a run of letters and combining
    marks (Unicode's categories L and M); an apostrophe between two of them stays. All else,
    digits included, separates words.

    Accepted when the tokens are exactly these.
    """,
    inputs={"text": Field("text", (), "any Unicode")},
    outputs={"tokens": Field("text", (RAGGED,), "the words, in order")},
    cases=tokenize_cases,
    judge=judge_tokens,
    reference=lambda text: {"tokens": tokenize(text)},
    conventions={
        "runs of two or more word characters, as in scikit-learn": _matches(r"\b\w\w+\b"),
        "apostrophes split words and underscores do not, as in gensim": _matches(r"(?:(?!\d)\w)+"),
        "digits kept in words": _matches(r"\w+"),
        "ASCII letters only": _matches("[a-z]+"),
        "split at white space": _matches(r"\S+"),
    },
)

# Words by which a related stemmer gives itself away.
NLTK = {"skies": "sky", "dying": "die", "dies": "die", "news": "news", "fairly": "fairli"}
SNOWBALL = NLTK | {"fairly": "fair", "generously": "generous"}

WORDS = """
    analogies possibly as is caresses ponies caress cats feed agreed plastered bled motoring sing
    conflated troubled sized hopping tanned falling hissing fizzed failing filing happy sky enjoy
    adoption opinion replacement cement agreement probate rate cease controlling roll snowing boxed
    toying syzygy yearly crying seeing eing ied aing ion ies sses eed s y e a
"""
ROOTS = "b tr y ay by oat hop fil fix sow fall nat rel gener form adopt sens control yy troubl eat"
ENDINGS = ["", "s", "ed", "ing", "e", "y", "ly", "ies", "eed", "ness"]


def stem_cases(draws: Draws) -> Cases:
    def case(words: list[str]) -> Values:
        return {"words": words, "variant": "revised"}

    roots = ROOTS.split()
    yield "words for every step", case([*WORDS.split(), *SNOWBALL])
    yield "the empty word", case([""])
    steps = (*STEP_2.values(), STEP_3, STEP_4)
    suffixes = sorted({suffix for step, _ in steps for suffix in step})
    yield "every ending on every root", case([root + end for root in roots for end in ENDINGS])
    yield "every suffix on every root", case([root + end for root in roots for end in suffixes])
    for size in BLOCK_SIZES:
        parts = (roots, "aeiouybcdlstwxz", ["", *suffixes], ENDINGS)
        yield (
            f"{size} made-up words",
            case(["".join(map(draws.choice, parts)) for _ in range(size)]),
        )
    yield "long words", case(["ab" * (size // 2) + "ational" for size in (32, 64, 256)])


def judge_stems(_: Tolerance, answer: Values, words: list[str], variant: str) -> None:
    rule = f"Porter's algorithm, {variant} variant"
    for word, got in zip(words, answer["stems"]):
        exact(got, stem(word, variant), rule, f"the stem of {word!r}")


def _variant(name: str) -> Callable[..., None]:
    return lambda tolerance, answer, words, variant: judge_stems(tolerance, answer, words, name)


def _telltales(
    stems: Mapping[str, str], _: Tolerance, answer: Values, words: list[str], variant: str
) -> None:
    given = dict(zip(words, answer["stems"]))
    insist(stems.items() <= given.items())


def admit_stem(words: list[str], variant: str) -> None:
    one_of("variant", variant, *STEP_2)
    demand(all(word == word.lower() for word in words), "words must be in lower case")


STEM = Operation(
    "stem",
    "Porter's stemmer",
    """
    "1980" is the algorithm as published. "revised" is Porter's later one: bli -> ble replaces
    abli -> able, logi -> log is added, and words of one or two letters are left alone. Each step
    tries only its longest matching suffix. The cases are "revised" unless --variant says otherwise.

    Accepted when the stems are exactly those of the named variant.
    """,
    inputs={
        "words": Field("text", ("words",), "in lower case"),
        "variant": Field("text", (), '"revised" or "1980"'),
    },
    outputs={"stems": Field("text", ("words",), "one for each word")},
    cases=stem_cases,
    judge=judge_stems,
    reference=lambda words, variant: {"stems": [stem(word, variant) for word in words]},
    conventions={
        "Porter's 1980 variant": _variant("1980"),
        "Porter's revised variant": _variant("revised"),
        "NLTK's extended Porter": partial(_telltales, NLTK),
        "Snowball's English stemmer (Porter2)": partial(_telltales, SNOWBALL),
    },
    admit=admit_stem,
)
