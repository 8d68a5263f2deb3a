"""Porter's stemmer (M. F. Porter, "An algorithm for suffix stripping", 1980).

Write each letter of a word as c (consonant) or v (vowel). The conditions on a stem are then:

    m     its measure: how often "vc" occurs        tree 0, trouble 1, private 2
    *v*   it has a vowel
    *d    it ends in a doubled consonant            -tt, -ss
    *o    it ends in "cvc", but not in w, x or y    -hop, -wil

Each step tries only the longest of its suffixes that the word has. If the stem fails the
condition, the step does nothing.

The "revised" variant is Porter's own later one. Its step 2 has bli → ble for abli → able and
gains logi → log, and it leaves words of one or two letters alone.
"""

from collections import defaultdict
from typing import NamedTuple

from ..base.checks import one_of


class Rules(NamedTuple):
    """A step's suffixes, longest first, and what replaces each."""

    suffixes: tuple[str, ...]
    replacements: dict[str, str]


def rules(listing: str) -> Rules:
    """Rules written as "old:new"; a suffix that stands alone is removed."""
    replacements = dict(rule.partition(":")[::2] for rule in listing.split())
    return Rules(tuple(sorted(replacements, key=len, reverse=True)), replacements)


_STEP_2_SHARED = """
    ational:ate tional:tion enci:ence anci:ance izer:ize alli:al entli:ent eli:e ousli:ous
    ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous
    aliti:al iviti:ive biliti:ble
"""
STEP_2 = {
    "1980": rules(_STEP_2_SHARED + "abli:able"),
    "revised": rules(_STEP_2_SHARED + "bli:ble logi:log"),
}
STEP_3 = rules("icate:ic ative alize:al iciti:ic ical:ic ful ness")
STEP_4 = rules("al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize")

_LETTER_KINDS = defaultdict(lambda: "c", zip(b"aeiouy", "vvvvvy"))  # for `str.translate`


def form(stem: str) -> str:
    """c or v for each letter. A y is a vowel after a consonant, and otherwise a consonant.

    >>> form("toy"), form("syzygy")
    ('cvc', 'cvcvcv')
    """
    kinds = stem.translate(_LETTER_KINDS)
    if "y" not in kinds:
        return kinds
    settled = ["v"]  # stands before the word: a first y is a consonant
    for kind in kinds:
        settled.append(kind if kind != "y" else "v" if settled[-1] == "c" else "c")
    return "".join(settled[1:])


def measure(stem: str) -> int:
    return form(stem).count("vc")


def ends_doubled(stem: str) -> bool:
    return len(stem) > 1 and stem[-1] == stem[-2] and form(stem).endswith("c")


def ends_cvc(stem: str) -> bool:
    """Porter's *o: a short syllable, as in "hop" and "fil", but not "box"."""
    return form(stem).endswith("cvc") and stem[-1] not in "wxy"


def replace_suffix(word: str, step: Rules, least_measure: int) -> str:
    """Apply the rule with the longest suffix, if the stem's measure is large enough."""
    if not word.endswith(step.suffixes):
        return word
    suffix = next(filter(word.endswith, step.suffixes))
    stem = word.removesuffix(suffix)
    return stem + step.replacements[suffix] if measure(stem) >= least_measure else word


def step_1a(word: str) -> str:
    """Plurals: caresses → caress, ponies → poni, cats → cat."""
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def step_1b(word: str) -> str:
    """-eed, -ed and -ing, and then the stem is tidied: hopping → hop, filing → file."""
    if not word.endswith(("ed", "ing")):
        return word
    if word.endswith("eed"):
        return word[:-1] if measure(word[:-3]) > 0 else word
    stem = word[:-2] if word.endswith("ed") else word[:-3]
    if "v" not in form(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if ends_doubled(stem):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if measure(stem) == 1 and ends_cvc(stem) else stem


def step_1c(word: str) -> str:
    """happy → happi, but sky stays."""
    return word[:-1] + "i" if word.endswith("y") and "v" in form(word[:-1]) else word


def step_2(word: str, variant: str = "revised") -> str:
    """Two suffixes become one: relational → relate."""
    return replace_suffix(word, STEP_2[variant], least_measure=1)


def step_3(word: str) -> str:
    """electrical → electric, goodness → good."""
    return replace_suffix(word, STEP_3, least_measure=1)


def step_4(word: str) -> str:
    """A long stem loses its last suffix: adjustment → adjust. -ion goes only after s or t."""
    if word.endswith("ion") and not word.endswith(("sion", "tion")):
        return word
    return replace_suffix(word, STEP_4, least_measure=2)


def step_5a(word: str) -> str:
    """probate → probat and cease → ceas, but rate stays."""
    if not word.endswith("e"):
        return word
    stem = word[:-1]
    m = measure(stem)
    return stem if m > 1 or (m == 1 and not ends_cvc(stem)) else word


def step_5b(word: str) -> str:
    """controll → control, but roll stays."""
    return word[:-1] if word.endswith("ll") and measure(word) > 1 else word


def stem(word: str, variant: str = "revised") -> str:
    """The stem of a lower-case word. `variant` is "revised" or "1980".

    >>> stem("generalizations"), stem("analogies"), stem("analogies", "1980")
    ('gener', 'analog', 'analogi')
    """
    if variant not in STEP_2:
        one_of("variant", variant, *STEP_2)
    if not isinstance(word, str):
        raise ValueError(f"word must be a string, not {type(word).__name__}")
    if variant == "revised" and len(word) <= 2:
        return word
    word = step_1c(step_1b(step_1a(word)))
    word = step_4(step_3(step_2(word, variant)))
    return step_5b(step_5a(word))
