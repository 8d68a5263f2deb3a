"""Exercises on terms: stemming them, weighing them and choosing among them."""

from collections.abc import Callable, Sequence
from math import log, log2, log10
from typing import Any

from ...literal import caragea, porter, zeng
from ...literal.vectors import Table, Vector, shares, transposed, unit
from ..marking import Exercise, scaled


def _bare(word: str) -> str:
    return word[:-2] if word.endswith("ed") else word.removesuffix("ing")


def _on(words: str, slip: Callable[[str], str]) -> Callable[[str], str]:
    """A step 1b that goes wrong on these words, which one rule decides, and on no others."""
    return lambda word: slip(word) if word in words.split() else porter.step_1b(word)


STEP_1B = Exercise(
    "step_1b",
    r"""Write Porter's step 1b. A word in "-eed" loses its "d" if the stem before "eed" has
$m \gt 0$, and in either case is then done. From any other word, "-ed" or "-ing" goes if the stem
before it has a vowel. If one went, the first of these rules that fits tidies the stem:

- It ends in "at", "bl" or "iz": add "e". So "conflated" becomes "conflate".
- It ends in a doubled consonant: drop one, unless it is l, s or z. So "hopping" becomes "hop".
- It has $m = 1$, and ends in a short syllable: add "e". So "filing" becomes "file".""",
    """\
from textabs_ref.literal.porter import ends_cvc, form, measure


def step_1b(word):
    # form("hop") is "cvc", measure("hop") is 1, and ends_cvc("hop") is True. Return a string.
    raise NotImplementedError
""",
    porter.step_1b,
    [
        (word,)
        for words in [
            "walked walking agreed feed sing bled crying conflated troubled sized",
            "hopping tanned falling hissing fizzed seeing filing hoped failing snowing opening",
            "cat hop add ring ed seeded dinging",
        ]
        for word in words.split()
    ],
    {
        'the "-ed" or "-ing" is still there. Take it off first.': _on("walked walking", str),
        'a word in "-eed" has a rule of its own. Test for it before "-ed".': _on(
            "agreed feed", _bare
        ),
        '"-eed" loses its "d" only if the stem before "eed" has m > 0.': _on(
            "feed", lambda word: word[:-1]
        ),
        'a word in "-eed" is done even if its m is 0. It must not go on to the rule for '
        '"-ed".': _on("feed", _bare),
        "the suffix goes only if the stem before it has a vowel.": _on("sing bled ring", _bare),
        'a y after a consonant is a vowel. Look for "v" in form(stem).': _on("crying", str),
        'a stem in "at", "bl" or "iz" gains an "e".': _on("conflated troubled sized", _bare),
        "a doubled consonant loses a letter.": _on("hopping tanned", _bare),
        "a doubled l, s or z stays.": _on("falling hissing fizzed", lambda word: _bare(word)[:-1]),
        "only a doubled consonant loses a letter, and this is a vowel.": _on(
            "seeing", lambda word: _bare(word)[:-1]
        ),
        'a stem with m = 1 that ends in a short syllable gains an "e".': _on("filing hoped", _bare),
        "the last rule needs both m = 1 and ends_cvc(stem), which knows that a final w, x or y "
        "does not count.": _on("walked failing snowing opening", lambda word: _bare(word) + "e"),
        "you tidy a word that lost no suffix. Return it as it is.": _on(
            "cat hop add", lambda word: porter.step_1b(word + "ed")
        ),
        "you index a stem that is too short. Use endswith, or a slice.": IndexError,
    },
    "Cut the suffix off by its length: rstrip and replace take more than the suffix.",
)


def ltc_weights(counts: Table) -> list[list[float]]:
    return [zeng.ltc(row, [zeng.idf(len(counts), df) for df in _dfs(counts)]) for row in counts]


def _dfs(counts: Table) -> list[int]:
    return [sum(n > 0 for n in column) for column in transposed(counts)]


def _weighing(
    tf: Callable[[float], float] = lambda n: 1 + log(n),
    idf: Callable[[int, Any], float] = zeng.idf,
    dfs: Callable[[Table], Vector] = _dfs,
    scale: Callable[[Vector], Vector] = unit,
) -> Callable[[Table], Table]:
    return lambda counts: [
        scale([tf(n) * idf(len(counts), df) if n else 0.0 for n, df in zip(row, dfs(counts))])
        for row in counts
    ]


LTC_WEIGHTS = Exercise(
    "ltc_weights",
    "Return the ltc weights of a whole table of counts, with $N$ and df taken from that table. A "
    "count of 0 weighs 0, and a row whose weights are all 0 stays so.",
    """\
import math


def ltc_weights(counts):
    # counts has a row for each document; zip(*counts) gives its columns. Return a list of rows.
    raise NotImplementedError
""",
    ltc_weights,
    [
        ([[3, 1], [0, 2], [0, 0], [1, 1]],),
        ([[2, 1, 1], [0, 1, 1], [0, 0, 1]],),
        ([[1, 0, 4], [0, 0, 0], [2, 0, 0]],),
        ([[5]],),
    ],
    {
        'the "c" is missing. Divide each row by its length.': _weighing(scale=list),
        "you divide a row by its sum. Its length is the root of the sum of its squares.": _weighing(
            scale=shares
        ),
        "you divide by the sum of the squares. Take its root.": _weighing(
            scale=lambda row: [x / (sum(y * y for y in row) or 1) for x in row]
        ),
        'the "l" is missing. A count n becomes 1 + ln n.': _weighing(tf=float),
        "you take ln(1 + n). It is 1 + ln n.": _weighing(tf=lambda n: log(1 + n)),
        "you take ln n, so a count of 1 weighs nothing. It is 1 + ln n.": _weighing(tf=log),
        "your logarithm is to base 2. Use math.log.": _weighing(tf=lambda n: 1 + log2(n)),
        "your logarithm is to base 10. Use math.log.": _weighing(tf=lambda n: 1 + log10(n)),
        'the "t" is missing. Multiply by ln(N / df).': _weighing(idf=lambda N, df: 1),
        "your df adds up a term's counts. It is the number of documents that have the "
        "term.": _weighing(dfs=lambda counts: [*map(sum, transposed(counts))]),
        "your N is the number of columns. It is the number of documents.": lambda counts: _weighing(
            idf=lambda _, df: log(len(counts[0]) / df)
        )(counts),
        "you take the logarithm of a count of 0. Its weight is just 0.": ValueError,
        "you divide by 0. A row of zeros has no length, and stays as it is; a term that is in no "
        "document has a df of 0, and is never needed.": ZeroDivisionError,
    },
    "Count each column's df first. Then make a row's l · t, and last divide it by its length.",
    operation="ltc",
    adapter=lambda f, counts: {"weights": f(counts)},
)


def information(has_word: Sequence[bool], labels: Sequence[int]) -> float:
    return caragea.mutual_information(caragea.presence_table(has_word, labels))


def _summing(term: Callable[..., float], W: Sequence[int] = (0, 1)) -> Callable[..., Any]:
    """Eq. 1, with another term of p(C, W) and p(C) p(W), or over fewer values of W."""

    def slip(has_word: list[bool], labels: list[int]) -> float:
        N, table = len(labels), caragea.presence_table(has_word, labels)
        return sum(
            term(row[w] / N, sum(row) * has_word.count(bool(w)) / N**2)
            for row in table
            for w in W
            if row[w]
        )

    return slip


INFORMATION = Exercise(
    "information",
    "Return Eq. 1 for one word, in nats, straight from the documents. `has_word[i]` says whether "
    "document `i` has the word, and `labels[i]` is the number of its class. The numbers may "
    "have gaps.",
    """\
import math


def information(has_word, labels):
    # A list of True and False, and a list of whole numbers. Return a number.
    raise NotImplementedError
""",
    information,
    [
        ([True, True, False, True, False], [0, 0, 0, 1, 1]),
        ([True, True, False, False], [0, 0, 1, 1]),
        ([True, False, False, False, True, True, True, False], [0, 0, 0, 0, 1, 1, 2, 2]),
        ([True, True, True], [0, 1, 1]),
    ],
    {
        "your logarithm is to base 2. Nats need math.log.": scaled(information, 1 / log(2)),
        "the ratio is upside down, or the sum has a minus. p(C, W) goes on top.": scaled(
            information, -1
        ),
        "you sum only over the documents that have the word. The cells with W = 0 count "
        "too.": _summing(lambda p, by_chance: p * log(p / by_chance), W=[1]),
        "you add up bare logarithms. Weigh each by its cell's p(C, W).": _summing(
            lambda p, by_chance: log(p / by_chance)
        ),
        "you weigh each cell by its count. Divide by the number of documents.": lambda has, y: (
            information(has, y) * len(y)
        ),
        "you take the logarithm of 0. An empty cell adds nothing: skip it.": ValueError,
        "you divide by a p(W) of 0. An empty cell adds nothing: skip it.": ZeroDivisionError,
    },
    "Count the documents in each cell (class, has the word), for any number of classes. Every p is "
    "a count over the number of documents.",
    operation="mi",
    adapter=lambda f, counts, labels, m: {
        "scores": [f([n > 0 for n in word], labels) for word in transposed(counts)]
    },
)
