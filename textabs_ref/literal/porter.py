"""Porter's stemmer ("An algorithm for suffix stripping", 1980).

Zeng et al. name it; Caragea et al. say only that they stem.

Write each letter of a word as c (consonant) or v (vowel). The conditions on a stem are then:

    m     its measure: how often "vc" occurs        tree 0, trouble 1, private 2
    *v*   it has a vowel
    *d    it ends in a doubled consonant            -tt, -ss
    *o    it ends in "cvc", but not in w, x or y    -hop, -wil

Each step tries only the longest of its suffixes that the word has. If the stem fails the
condition, the step does nothing. In the tables, "old:new" replaces a suffix, and "old" removes it.

The "revised" variant is Porter's own later one. Its step 2 has bli → ble for abli → able and
gains logi → log, and it leaves words of one or two letters alone.
"""

from collections import defaultdict

Rules = tuple[tuple[str, ...], dict[str, str]]  # the suffixes, longest first; what replaces each


def rules(listing: str) -> Rules:
    """A table, read from its listing.

    >>> rules("ful ical:ic")
    (('ical', 'ful'), {'ful': '', 'ical': 'ic'})
    """
    replacements = dict(rule.partition(":")[::2] for rule in listing.split())  # old and new
    return tuple(sorted(replacements, key=len, reverse=True)), replacements


IN_BOTH = """ational:ate tional:tion enci:ence anci:ance izer:ize alli:al entli:ent eli:e
    ousli:ous ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous
    aliti:al iviti:ive biliti:ble """
STEP_2 = {"1980": rules(IN_BOTH + "abli:able"), "revised": rules(IN_BOTH + "bli:ble logi:log")}
STEP_3 = rules("icate:ic ative alize:al iciti:ic ical:ic ful ness")
STEP_4 = rules("al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize")

KINDS = defaultdict(lambda: "c", zip(map(ord, "aeiouy"), "vvvvvy"))  # v, y, or else c


def form(stem: str) -> str:
    """c or v for each letter. A y is a vowel after a consonant, and otherwise a consonant.

    The y's are settled last: those after a consonant; then pairs, whose first must be a consonant
    and so makes the second a vowel; then the rest.

    >>> form("syzygy"), form("sayyid"), form("toy")
    ('cvcvcv', 'cvcvvc', 'cvc')
    """
    cv = stem.translate(KINDS)
    return cv.replace("cy", "cv").replace("yy", "cv").replace("y", "c") if "y" in cv else cv


def measure(stem: str) -> int:
    """m: how often a vowel is followed by a consonant.

    >>> measure("tree"), measure("trouble"), measure("private")
    (0, 1, 2)
    """
    return form(stem).count("vc")


def ends_cvc(stem: str) -> bool:
    """*o: the stem ends in a short syllable.

    >>> ends_cvc("hop"), ends_cvc("hoop"), ends_cvc("box")
    (True, False, False)
    """
    return form(stem).endswith("cvc") and stem[-1] not in "wxy"


def replace_suffix(word: str, step: Rules, above: int) -> str:
    """Apply the rule with the longest suffix, if the stem's measure is above a bound.

    Steps 2 and 3 are this, with m > 0. They shorten a double suffix, and strip a light one:

    >>> replace_suffix("relational", STEP_2["1980"], 0), replace_suffix("goodness", STEP_3, 0)
    ('relate', 'good')
    """
    suffixes, replacements = step
    if not word.endswith(suffixes):
        return word
    suffix = next(filter(word.endswith, suffixes))
    stem = word.removesuffix(suffix)
    return stem + replacements[suffix] if measure(stem) > above else word


def step_1a(word: str) -> str:
    """Plurals:   sses → ss,   ies → i,   ss → ss,   s →

    >>> step_1a("ponies"), step_1a("caress"), step_1a("cats")
    ('poni', 'caress', 'cat')
    """
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def step_1b(word: str) -> str:
    """(m > 0) eed → ee,   (*v*) ed →,   (*v*) ing →.   After those two, the stem is tidied:

        at, bl, iz gain an e;   *d loses a letter, unless it is l, s or z;   (m = 1, *o) gains an e

    >>> step_1b("agreed"), step_1b("sing"), step_1b("hopping"), step_1b("hoping")
    ('agree', 'sing', 'hop', 'hope')
    """
    if word.endswith("eed"):
        return word[:-1] if measure(word[:-3]) > 0 else word
    stem = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if stem == word or "v" not in form(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem.endswith(2 * stem[-1]) and form(stem).endswith("c"):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if measure(stem) == 1 and ends_cvc(stem) else stem


def step_1c(word: str) -> str:
    """(*v*) y → i

    >>> step_1c("happy"), step_1c("sky")
    ('happi', 'sky')
    """
    return word[:-1] + "i" if word.endswith("y") and "v" in form(word[:-1]) else word


def step_4(word: str) -> str:
    """(m > 1) the last suffix goes; but ion only after s or t.

    >>> step_4("adjustment"), step_4("cement"), step_4("adoption"), step_4("opinion")
    ('adjust', 'cement', 'adopt', 'opinion')
    """
    if word.endswith("ion") and not word.endswith(("sion", "tion")):
        return word
    return replace_suffix(word, STEP_4, 1)


def step_5a(word: str) -> str:
    """(m > 1) e →,   (m = 1, not *o) e →

    >>> step_5a("probate"), step_5a("cease"), step_5a("rate")
    ('probat', 'ceas', 'rate')
    """
    if not word.endswith("e"):
        return word
    m = measure(word[:-1])
    return word[:-1] if m > 1 or (m == 1 and not ends_cvc(word[:-1])) else word


def step_5b(word: str) -> str:
    """(m > 1) ll → l

    >>> step_5b("controll"), step_5b("roll")
    ('control', 'roll')
    """
    return word[:-1] if word.endswith("ll") and measure(word) > 1 else word


def stem(word: str, variant: str = "revised") -> str:
    """The stem of a lower-case word. `variant` is "revised" or "1980".

    generalizations → generalization (step 1a) → generalize (2) → general (3) → gener (4):

    >>> stem("generalizations"), stem("analogies"), stem("analogies", "1980")
    ('gener', 'analog', 'analogi')
    """
    if variant == "revised" and len(word) <= 2:
        return word
    word = step_1c(step_1b(step_1a(word)))
    word = replace_suffix(word, STEP_2[variant], 0)  # step 2
    word = replace_suffix(word, STEP_3, 0)  # step 3
    return step_5b(step_5a(step_4(word)))
