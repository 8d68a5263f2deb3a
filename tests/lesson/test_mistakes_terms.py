"""The usual mistakes in the exercises of lessons 0 to 5, each made in a right answer."""

import pytest

from tests.lesson.mistakes import assert_told, mistaken

MISTAKES = {
    "precision_and_recall": [
        ("given, true =", "true, given =", "swapped"),
        (
            "list(zip(truth, predicted)).count((label, label))",
            "sum(a == b for a, b in zip(truth, predicted))",
            "every right answer",
        ),
        (" if given else 0", "", "0 / 0 is to be 0"),
        (" if true else 0", "", "0 / 0 is to be 0"),
        ("hits / true if", "hits / len(truth) if", "Your precision is right"),
    ],
    "step_1b": [
        ("stem == word or ", "True or ", "is still there"),
        ('word.endswith("eed")', "False", "a rule of its own"),
        (" if porter.measure(word[:-3]) > 0 else word", "", "has m > 0"),
        ("porter.measure(word[:-3])", "porter.measure(word)", "has m > 0"),
        ('endswith("eed"):', 'endswith("eed") and porter.measure(word[:-3]):', "must not go on"),
        (' or "v" not in porter.form(stem)', "", "has a vowel"),
        ('"v" not in porter.form(stem)', 'not set(stem) & set("aeiou")', "a y after a consonant"),
        ("stem == word or ", "", "lost no suffix"),
        ('("at", "bl", "iz")', '("at", "iz")', '"bl"'),
        ('stem if stem[-1] in "lsz" else stem[:-1]', "stem[:-1]", "l, s or z stays"),
        (' and porter.form(stem).endswith("c")', "", "this is a vowel"),
        ("porter.measure(stem) == 1 and ", "", "both m = 1 and"),
        ("porter.ends_cvc(stem)", 'porter.form(stem).endswith("cvc")', "w, x or y"),
        ('removesuffix("ing")', 'rstrip("ing")', "rstrip"),
        ('removesuffix("ing")', 'replace("ing", "")', "replace"),
    ],
    "ltc_weights": [
        ("x / length", "x", 'the "c" is missing'),
        ("math.hypot(*lt)", "sum(lt)", "by its sum"),
        ("math.hypot(*lt)", "sum(x**2 for x in lt)", "Take its root"),
        ("(1 + math.log(n))", "n", 'the "l" is missing'),
        ("(1 + math.log(n))", "math.log(1 + n)", "you take ln(1 + n)"),
        ("(1 + math.log(n))", "math.log(n)", "a count of 1 weighs nothing"),
        ("math.log(", "math.log2(", "base 2"),
        ("math.log(", "math.log10(", "base 10"),
        (" * math.log(N / d)", "", 'the "t" is missing'),
        ("sum(n > 0 for n in column)", "sum(column)", "adds up a term's counts"),
        ("len(counts),", "len(counts[0]),", "number of columns"),
        (" if n else 0", "", "a count of 0"),
        (" or 1", "", "A row of zeros"),
    ],
    "information": [
        ("math.log(", "math.log2(", "base 2"),
        ("joint / (p_c * p_w)", "p_c * p_w / joint", "upside down"),
        ("total += joint *", "if w: total += joint *", "W = 0 count too"),
        ("+= joint * math", "+= math", "bare logarithms"),
        ("+= joint * math", "+= n * math", "by its count"),
        (
            "Counter(zip(labels, has_word)).items()",
            "[((c, w), [*zip(labels, has_word)].count((c, w))) for c in {*labels} for w in (0, 1)]",
            "An empty cell adds nothing",
        ),
        ("total += joint *", "if c in (0, 1): total += joint *", "any number of classes"),
    ],
    "jensen_shannon": [
        ("math.log(", "math.log2(", "base 2"),
        ("-sum(", "sum(", "the sign"),
        ("a, b = weights", "a = b = 0.5", "equally"),
        ("a, b = weights", "b, a = weights", "swapped"),
        ("a * x + b * y", "(x + y) / 2", "takes the weights too"),
        (" if x)", ")", "logarithm of 0"),
    ],
    "choose_cut": [
        ("scores, m\n", "scores, m + 1\n", "one too large"),
        ("scores, m\n", "scores, m - 1\n", "a position in the list"),
        ("scores, m\n", "scores, scores.index(max(scores)) + 1\n", "first drop"),
        ("scores, m\n", "m\n", "a list or tuple of 2"),
        (">= scores", "> scores", "equal score"),
        ("enumerate(fits, 1)", "enumerate(fits)", "m counts from 0"),
        ("(K - 1)", "K", "all K classes"),
        ("math.log(N) / 2", "math.log(N)", "½ is missing"),
        ("math.log(", "math.log2(", "natural"),
        ("m < len(scores) and ", "", "off the end"),
    ],
}


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [(name, *mistake) for name, mistakes in MISTAKES.items() for mistake in mistakes],
)
def test_a_usual_mistake_is_named(name, right, wrong, words):
    assert_told(name, mistaken(name, right, wrong), words)
