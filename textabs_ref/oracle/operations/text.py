"""tokenize and stem. Each has one right answer."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import zip_longest
from string import ascii_lowercase

from ...base.checks import one_of
from ...literal.porter import STEP_2, STEP_3, STEP_4, stem
from ...literal.words import Stemmer, count_table, terms, tokenize, vocabulary
from ..draws import BLOCK_SIZES, LENGTHS, LONGEST, Draws, stretched
from ..fields import RAGGED, Field, Values
from ..operation import Cases, Operation, converted, demand
from ..tolerance import Fault, Tolerance, exact, insist, shortened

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


def text_of(draws: Draws, pieces: Sequence[str], length: int) -> str:
    return "".join(draws.choice(pieces) for _ in range(length))


def tokenize_cases(draws: Draws) -> Cases:
    yield from ((about, {"text": text}) for about, text in TEXTS.items())
    for size in BLOCK_SIZES:
        yield f"{size} random pieces", {"text": text_of(draws, PIECES, size)}
    yield "a word of 257 letters", {"text": f"a {'z' * 257} b"}
    yield "all of ASCII", {"text": " ".join(f"x{chr(code)}x" for code in range(128))}
    yield "what else NFC joins", {"text": "\u1112\u1161\u11ab \u212b a\u0302\u0323 \u0301a \uf900"}


def large_texts(draws: Draws) -> Cases:
    """Wherever a text is cut into chunks, some cut falls in a word, an accent or an apostrophe."""
    codes = {*range(0xA0, 0x530)} - {ord("İ"), ord("Σ")}  # libraries differ in lowering those two
    yield "Latin, Greek and Cyrillic", {"text": " ".join(f"x{chr(c)}x" for c in sorted(codes))}
    plain, joints = [*"abcXYZ  '-7\n", "the"], ["e\u0301", "a'", "É’", "𐐀", "小"] * 9 + [" "]
    for length in LENGTHS:
        yield f"{length:,} pieces of ASCII", {"text": text_of(draws, plain, length)}
        yield "ASCII but for its end", {"text": text_of(draws, plain, length) + " Cafe\u0301’s"}
        yield f"{length:,} pieces that join", {"text": text_of(draws, joints, length)}
        yield f"a word of {length:,} letters", {"text": f"a {text_of(draws, 'abZé', length)} b"}
    yield "over 2^16 words", {"text": text_of(draws, [*PIECES, " a", " I"], 300_000)}
    for shift in range(3):
        yield "an apostrophe or an accent at every cut", {"text": " " * shift + "e\u0301'" * 23_000}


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
    sizes="a text of 400,000 characters, and a word of 70,000",
    cases=tokenize_cases,
    large=large_texts,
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
_ROOTS = "b tr y ay by oat hop fil fix sow fall nat rel gener form adopt sens control yy troubl eat"
ROOTS = _ROOTS.split()
ENDINGS = ["", "s", "ed", "ing", "e", "y", "ly", "ies", "eed", "ness"]
SUFFIXES = sorted({suffix for step, _ in (*STEP_2.values(), STEP_3, STEP_4) for suffix in step})


def to_stem(words: list[str]) -> Values:
    return {"words": words, "variant": "revised"}


def made_up(draws: Draws, words: int, roots: Sequence[str] = ROOTS) -> list[str]:
    parts = (roots, "aeiouybcdlstwxz", ["", *SUFFIXES], ENDINGS)
    return ["".join(map(draws.choice, parts)) for _ in range(words)]


def stem_cases(draws: Draws) -> Cases:
    yield "words for every step", to_stem([*WORDS.split(), *SNOWBALL])
    yield "the empty word", to_stem([""])
    yield "every ending on every root", to_stem([root + end for root in ROOTS for end in ENDINGS])
    yield "every suffix on every root", to_stem([root + end for root in ROOTS for end in SUFFIXES])
    for size in BLOCK_SIZES:
        yield f"{size} made-up words", to_stem(made_up(draws, size))
    yield "long words", to_stem(["ab" * (size // 2) + "ational" for size in (32, 64, 256)])


def large_stems(draws: Draws) -> Cases:
    def case(words: int) -> Values:
        """Many share their first letters or their last, or come twice, as in a cache's way."""
        roots = [text_of(draws, ascii_lowercase + "aeiouy", 1 + i % 12) for i in range(words // 9)]
        return to_stem(made_up(draws, words, [*roots, *ROOTS]))

    def long_words(letters: int) -> list[str]:
        """In most, what decides the measure is far from the suffix."""
        rest = "t" * (letters - 20)
        roots = [f"a{rest}", f"aba{rest}", f"{rest}ab", rest, text_of(draws, "abeyst", len(rest))]
        return [root + end for root in roots for end in ("ing", "ement", "ational", "e", "y")]

    yield from stretched(case, words=(40, LONGEST))
    yield "words of every length", to_stem([w for n in range(21, 160) for w in long_words(n)])
    roots = [part * n for part in ("ab", "y", "ay") for n in (127, 128, 129, 255, 256, 257)]
    yield "measures near 2^7 and 2^8", to_stem(made_up(draws, 1_099, roots))
    for letters in LENGTHS:
        yield f"words of {letters:,} letters", to_stem(long_words(letters)[:: 1 + letters // 9_999])


def judge_stems(_: Tolerance, answer: Values, words: list[str], variant: str) -> None:
    rule = f"Porter's algorithm, {variant} variant"
    for word, got in zip(words, answer["stems"]):
        exact(got, stem(word, variant), rule, f"the stem of {word!r}")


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
    sizes="70,000 words, and a word of 70,000 letters",
    cases=stem_cases,
    large=large_stems,
    judge=judge_stems,
    reference=lambda words, variant: {"stems": [stem(word, variant) for word in words]},
    conventions={
        "Porter's 1980 variant": converted(judge_stems, variant=lambda _: "1980"),
        "Porter's revised variant": converted(judge_stems, variant=lambda _: "revised"),
        "NLTK's extended Porter": partial(_telltales, NLTK),
        "Snowball's English stemmer (Porter2)": partial(_telltales, SNOWBALL),
    },
    admit=admit_stem,
)


def bag(texts: list[str], new: list[str], stop: str = "", min_df: int = 1) -> Values:
    return {"texts": texts, "new": new, "stop": stop.split(), "min_df": min_df}


def bag_cases(draws: Draws) -> Cases:
    def text() -> str:
        words = (draws.choice(ROOTS) + draws.choice([*ENDINGS, "'s"]) for _ in range(9))
        return " ".join(words)

    texts = ["This was the farmer's price.", "Farmers' prices: don't they fall? The boss's do."]
    yield "two texts", bag(texts, ["The farmer’s oil was priced", ""], "this was the don't")
    texts = ["o'clock's rock'n'roll it's its James's analogies", "x's's l’été 'tis he'd isn't"]
    yield "apostrophes", bag(texts, ["oclock it's It isnt"], "it he isn't")
    yield "stop words that are stems", bag(["run running runs being be"], ["be being"], "run being")
    texts = ["oil oil oil gas", "corn gases gas", "", "corns tin"]
    yield "documents count, and not tokens", bag(texts, ["oil tin corn", "tin"], min_df=2)
    yield "other scripts", bag(list(TEXTS.values()), ["cafe\u0301 ЗЕРНО зерно"])
    for size in BLOCK_SIZES[2::3]:
        yield f"{size} texts", bag([text() for _ in range(size)], [text(), text()], "by y", 3)


def large_bags(draws: Draws) -> Cases:
    def case(texts: int, terms: int, new_texts: int = 3, stop_words: int = 2) -> Values:
        """Words differ only in the middle. Each is in one text, and each text has some others."""
        middles = (text_of(draws, "bcdfghjklmnpqrtvwxz", 7) for _ in range(terms + stop_words))
        words = [f"interest{middle}ograph" for middle in middles]

        def text(own: list[str]) -> str:
            others = [draws.choice(words) for _ in range(draws.integer(0, 2 + terms // 9))]
            return " ".join(word + draws.choice(["", "", "s", "'s"]) for word in own + others)

        known = [text(words[i::texts]) for i in range(texts)]
        return bag(known, [text(["unseen"]) for _ in range(new_texts)], " ".join(words[terms:]))

    axes = {"texts": (4, LONGEST), "terms": (5, LONGEST), "new_texts": (3, LONGEST)}
    yield from stretched(case, **axes, stop_words=(2, 1_100))
    yield "1,099 texts and a min_df of 100", case(1_099, 299, 299) | {"min_df": 100}
    texts = ["tin"] + ["oil gas", "gas oil corn"] * 149 + ["oil tin", "oil corn " * 299]
    yield "a min_df of 299", bag([*texts, "rice gas"], ["corn rice gas"], min_df=299)
    yield "a term in over 2^16 texts", bag(["oil"] * 2**16 + ["oil gas"], ["gas oil"], min_df=9)
    for length in (256, 2**16, LONGEST):
        yield f"a term {length:,} times", bag(["oil " * length, "gas"], ["gas " * length + "oil"])
    root = text_of(draws, "abeyst", 299)
    yield "long words", bag([" ".join(made_up(draws, 99, [root, f"é{root}"]))], [root + "s"])
    yield "random pieces", bag([text_of(draws, PIECES, 999) for _ in range(40)], ["the"], "the a")


def judge_bag(
    _: Tolerance,
    answer: Values,
    texts: list[str],
    new: list[str],
    stop: list[str],
    min_df: int,
    stemmer: Stemmer = stem,
) -> None:
    stopped, stemmer, given = set(stop), cache(stemmer), answer["vocabulary"]
    known, unseen = ([terms(x, stopped, stemmer=stemmer) for x in part] for part in (texts, new))
    rule = "the terms are the stems, less 's and apostrophes, that min_df training texts have"
    got, right = Counter[str](given), Counter(vocabulary(known, min_df))
    for fault, odd in ("lacks", right - got), ("has, once too often,", got - right):
        if odd:
            raise Fault(rule, "vocabulary", f"it {fault} {shortened(ascii(min(odd)))}")
    rule, column = "a count is how often a text has a term", {x: j for j, x in enumerate(given)}
    for name, documents in ("counts", known), ("new_counts", unseen):
        for i, (row, document) in enumerate(zip(answer[name], documents)):
            found = dict(row.items())
            due = dict(Counter(column[x] for x in document if x in column))
            for j in sorted(found.keys() | due.keys()) if found != due else ():
                step = f"{name}[{i}][{j}], for {given[j]!r:.40}"
                exact(found.get(j, 0), due.get(j, 0), rule, step)


def bag_reference(texts: list[str], new: list[str], stop: list[str], min_df: int) -> Values:
    known, unseen = ([terms(text, stop) for text in part] for part in (texts, new))
    kept = vocabulary(known, min_df)
    counts, new_counts = count_table(known, kept), count_table(unseen, kept)
    return {"vocabulary": kept, "counts": counts, "new_counts": new_counts}


BAG_OF_WORDS = Operation(
    "bag-of-words",
    "from texts to counts of terms (both papers)",
    """
    In this order: split a text into words as `tokenize` does; drop those that are in `stop`, as
    they stand; take one final 's off each, and then all remaining apostrophes; and stem what is
    left as `stem` does in its "revised" variant, to which letters outside a to z are consonants.
    So "farmer's" counts as "farmer", and "o'clock" as "oclock".

    The vocabulary is the stems that occur in at least `min_df` of `texts`. New texts add nothing
    to it, and their other stems are not counted.

    Accepted when the vocabulary is that set, in any order, and the counts are exact.
    """,
    inputs={
        "texts": Field("text", ("documents",), "the training texts"),
        "new": Field("text", ("new documents",), "texts that training has not seen"),
        "stop": Field("text", (RAGGED,), "words in lower case, perhaps none"),
        "min_df": Field("size", (), "how many training texts a term needs"),
    },
    outputs={
        "vocabulary": Field("text", ("terms",), "each column's term"),
        "counts": Field("matrix", ("documents", "terms"), "a row for each training text"),
        "new_counts": Field("matrix", ("new documents", "terms"), "and for each new one"),
    },
    sizes="70,000 texts, terms or tokens of one term, 1,100 stop words, and min_df = 300",
    cases=bag_cases,
    large=large_bags,
    judge=judge_bag,
    reference=bag_reference,
    conventions={
        "no stemming": partial(judge_bag, stemmer=str),
        "Porter's 1980 variant": partial(judge_bag, stemmer=partial(stem, variant="1980")),
    },
)
