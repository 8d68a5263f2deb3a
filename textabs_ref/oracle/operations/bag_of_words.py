"""bag-of-words. There is one right answer, but for the order of the terms."""

from collections import Counter
from functools import cache, partial
from typing import Any

from ...literal.porter import stem
from ...literal.words import Stemmer, count_table, terms, vocabulary
from ..draws import BLOCK_SIZES, LONGEST, Cases, Draws, Values
from ..fields import RAGGED, Field
from ..tolerance import Fault, Tolerance, exact, shortened
from .stem import ENDINGS, ROOTS, made_up
from .tokenize import PIECES, TEXTS

SUMMARY = "from texts to counts of terms (both papers)"
CONTRACT = """
In this order: split a text into words as `tokenize` does; drop those that are in `stop`, as
they stand; take one final 's off each, and then all remaining apostrophes; and stem what is
left as `stem` does in its "revised" variant, to which letters outside a to z are consonants.
So "farmer's" counts as "farmer", and "o'clock" as "oclock".

The vocabulary is the stems that occur in at least `min_df` of `texts`. New texts add nothing
to it, and their other stems are not counted.

Accepted when the vocabulary is that set, in any order, and the counts are exact.
"""
INPUTS = {
    "texts": Field("text", ("documents",), "the training texts"),
    "new": Field("text", ("new documents",), "texts that training has not seen"),
    "stop": Field("text", (RAGGED,), "words in lower case, perhaps none"),
    "min_df": Field("size", (), "how many training texts a term needs"),
}
OUTPUTS = {
    "vocabulary": Field("text", ("terms",), "each column's term"),
    "counts": Field("matrix", ("documents", "terms"), "a row for each training text"),
    "new_counts": Field("matrix", ("new documents", "terms"), "and for each new one"),
}
SIZES = "70,000 texts, terms or tokens of one term, 1,100 stop words, and min_df = 300"


def bag(texts: list[str], new: list[str], stop: str = "", min_df: int = 1) -> Values:
    return {"texts": texts, "new": new, "stop": stop.split(), "min_df": min_df}


def cases(draws: Draws) -> Cases:
    def text() -> str:
        return " ".join(draws.choice(ROOTS) + draws.choice([*ENDINGS, "'s"]) for _ in range(9))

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


def large(draws: Draws) -> Cases:
    def case(texts: int, terms: int, new_texts: int = 3, stop_words: int = 2) -> Values:
        """Words differ only in the middle. Each is in one text, and each text has some others."""
        middles = (draws.text("bcdfghjklmnpqrtvwxz", 7) for _ in range(terms + stop_words))
        words = [f"interest{middle}ograph" for middle in middles]

        def text(own: list[str]) -> str:
            others = [draws.choice(words) for _ in range(draws.integer(0, 2 + terms // 9))]
            return " ".join(word + draws.choice(["", "", "s", "'s"]) for word in own + others)

        known = [text(words[i::texts]) for i in range(texts)]
        return bag(known, [text(["unseen"]) for _ in range(new_texts)], " ".join(words[terms:]))

    yield from draws.stretched(case, texts=4, terms=5, new_texts=3, stop_words=(2, 1_100))
    yield "1,099 texts and a min_df of 100", case(1_099, 299, 299) | {"min_df": 100}
    texts = ["tin"] + ["oil gas", "gas oil corn"] * 149 + ["oil tin", "oil corn " * 299]
    yield "a min_df of 299", bag([*texts, "rice gas"], ["corn rice gas"], min_df=299)
    yield "a term in over 2^16 texts", bag(["oil"] * 2**16 + ["oil gas"], ["gas oil"], min_df=9)
    for length in (256, 2**16, LONGEST):
        yield f"a term {length:,} times", bag(["oil " * length, "gas"], ["gas " * length + "oil"])
    root = draws.text("abeyst", 299)
    yield "long words", bag([" ".join(made_up(draws, 99, [root, f"é{root}"]))], [root + "s"])
    yield "random pieces", bag([draws.text(PIECES, 999) for _ in range(40)], ["the"], "the a")


def _terms(inputs: Values, stemmer: Stemmer) -> list[list[list[str]]]:
    """Of each training text, and of each new one."""
    stop, stemmer = set(inputs["stop"]), cache(stemmer)
    return [[terms(x, stop, stemmer=stemmer) for x in inputs[part]] for part in ("texts", "new")]


def judge(_: Tolerance, answer: Values, stemmer: Stemmer = stem, **inputs: Any) -> None:
    known, unseen = _terms(inputs, stemmer)
    given = answer["vocabulary"]
    rule = "the terms are the stems, less 's and apostrophes, that min_df training texts have"
    got, right = Counter[str](given), Counter(vocabulary(known, inputs["min_df"]))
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


def reference(**inputs: Any) -> Values:
    known, unseen = _terms(inputs, stem)
    kept = vocabulary(known, inputs["min_df"])
    counts, new_counts = count_table(known, kept), count_table(unseen, kept)
    return {"vocabulary": kept, "counts": counts, "new_counts": new_counts}


CONVENTIONS = {
    "no stemming": partial(judge, stemmer=str),
    "Porter's 1980 variant": partial(judge, stemmer=partial(stem, variant="1980")),
}
