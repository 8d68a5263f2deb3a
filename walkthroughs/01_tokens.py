# %%
"""Tokens, stop words and Porter's stemmer."""

from collections import Counter, defaultdict
from itertools import accumulate
from unittest.mock import patch

import textabs_ref as ta
from textabs_ref.literal import porter
from textabs_ref.literal.words import without_apostrophes
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series

page = Page(
    "1. Tokens and stems",
    question="How does a text become a row of counts?",
    passage="""Zeng et al., section 3.1, second paragraph; and Caragea et al., "Experiments and
    Results", third paragraph. The code is in `textabs_ref/text/bag_of_words.py` and
    `textabs_ref/literal/porter.py`.""",
    label_sets=True,
)

# %%
page.section("Split, stop, stem, count")
page.say("""
    Both papers spend one sentence on this, and every later number depends on it. A text is put in
    lower case and split into runs of letters, called tokens. Stop words, which say nothing of the
    subject, are dropped. Each word that is left is cut down to its stem, and is then a term.
""")
text = "Prices weren't rising: in 1987 it was wheat's price that rose."
tokens = ta.tokenize(text)
kept = [word for word in tokens if word not in ta.STOP_WORDS]
terms = {word: ta.stem(without_apostrophes(word)) for word in kept}
page.table(text, ["token", "term"], [(word, terms.get(word, "(stopped)")) for word in tokens])
page.say(f"""
    The order matters. Stemmed first, "was" would become "{ta.stem("was")}" and slip past the stop
    list. And a stemmer knows only suffixes: "rising" and "rose" stay apart.

    `BagOfWords` does all of this and counts the terms. The order of the words is gone.
""")
bag = ta.BagOfWords()
X = bag.fit_transform([text, "Oil prices are rising."])
page.table("The matrix X: a row for each text", bag.get_feature_names_out(), X.tolist())

# %%
page.section("Porter's steps")
page.say("""
    A suffix may go only if enough of a word is left. Porter measures "enough" without a dictionary:
    write each letter as c (consonant) or v (vowel), and count how often "vc" occurs. That count is
    the measure, m. It is roughly the number of syllables that end in a consonant.
""")
stems = ["tree", "hop", "trouble", "gener"]
rows = [(stem, porter.form(stem), porter.measure(stem)) for stem in stems]
page.table("The measure", ["stem", "form", "m"], rows)
page.say("""
    A word then passes through eight steps. Each has a list of suffixes, and tries only the longest
    that the word ends in. Most steps find none.
""")


def step_2(word: str) -> str:
    return porter.replace_suffix(word, porter.STEP_2["revised"], 0)


def step_3(word: str) -> str:
    return porter.replace_suffix(word, porter.STEP_3, 0)


steps = [porter.step_1a, porter.step_1b, porter.step_1c, step_2]
steps += [step_3, porter.step_4, porter.step_5a, porter.step_5b]
words = ["generalizations", "hopping", "filing", "agreed", "happy", "controlling"]
trails = [list(accumulate(steps, lambda word, step: step(word), initial=word)) for word in words]
page.table(
    "What each step makes of a word; a dot is no change",
    ["step", *words],
    [
        [step.__name__[5:], *(t[i + 1] if t[i + 1] != t[i] else "·" for t in trails)]
        for i, step in enumerate(steps)
    ],
)
page.say(f"""
    Follow the first column. Step 4 needs m > 1, and "gener" has m = {porter.measure("gener")}, so
    "-al" goes. A stem need not be a word. It need only be the same for words that belong together.
""")

# %%
corpus = page.corpus()
tokens = [word for text in corpus.texts for word in ta.tokenize(text)]
kept = [word for word in tokens if word not in ta.STOP_WORDS]
terms = {word: ta.stem(without_apostrophes(word)) for word in sorted(set(kept))}
page.table(
    "Stopping removes tokens; stemming removes columns",
    ["after", "tokens", "distinct"],
    [
        ("splitting", len(tokens), len(set(tokens))),
        ("stopping", len(kept), len(terms)),
        ("stemming", len(kept), len(set(terms.values()))),
    ],
)
families = defaultdict(list)
for word, _ in Counter(kept).most_common():
    families[terms[word]].append(word)
largest = sorted(families, key=lambda stem: -len(families[stem]))[:4]
page.table(
    "The stems that gather most words. Do they all belong together?",
    ["stem", "its commonest words"],
    [(stem, ", ".join(families[stem][:8])) for stem in largest],
)
page.say("""
    Last, rare terms are pruned. A term's document frequency, df, is the number of documents that
    have it. Zeng et al. keep terms with df ≥ 3, and Caragea et al. those with df ≥ 10.
""")
df = [len(column.columns) for column in ta.BagOfWords().fit_transform(corpus.texts).T]
left = {least: sum(n >= least for n in df) for least in range(1, 11)}
page.chart(
    Chart(
        "01_pruning",
        "Most terms are rare",
        "least df that is kept",
        "terms left",
        [series("", left, left.values())],
    )
)
page.say(f"""
    Of {left[1]:,} terms, the first rule leaves {left[3]:,} and the second {left[10]:,}. Both papers
    ask how to go much lower without losing accuracy.
""")

# %%
page.section("Exercise")
page.say("""
    Write step 1b. A word in "-eed" loses its "d" if the stem before "eed" has m > 0, and is not
    looked at again. Otherwise "-ed" or "-ing" goes if the stem has a vowel, and then the first of
    these that fits tidies the stem:

    $ it ends in "at", "bl" or "iz"     add "e"                              conflat(ed) → conflate
    $ it ends in a doubled consonant    undouble it, unless it is l, s or z  hopp(ing) → hop
    $ m = 1 and it ends in "cvc"        add "e"                              fil(ing) → file

    Use `porter.form`, `porter.measure` and `porter.ends_cvc`, which knows
    that a final w, x or y does not count.
""")


def step_1b(word: str) -> str:
    raise NotImplementedError


def answer(words: list[str], variant: str) -> dict[str, object]:
    """The package's stemmer, with your step in place of its own."""
    with patch.object(porter, "step_1b", step_1b):
        return {"stems": [ta.stem(word, variant) for word in words]}


page.mark("stem", answer)
