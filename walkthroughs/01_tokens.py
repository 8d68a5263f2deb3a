r"""
# 1. Tokens and stems

How does a text become a row of counts?

Have open: Zeng et al., section 3.1, or Caragea et al., "Experiments and Results". Each spends about
a sentence on this, and every later number depends on it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import porter, words

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## Split, stop, stem

A text is put in lower case and split into runs of letters, called **tokens**: a word that is said
twice is two tokens. **Stop words**, which say nothing of the subject, are dropped. Each word that
is left loses its apostrophes and is cut down to its **stem**. It is then a *term*. In the code,
`normalise` lowers the case, and the two names in capitals put spaces where the text is to split.
"""

show.source(words.tokenize, words.terms)
text = "Prices weren't rising in 1987: it was wheat's price that rose."
tokens = [" ".join(words.tokenize(piece)) for piece in text.split()]
kept = ["" if token in ta.STOP_WORDS else token for token in tokens]
stems = [porter.stem(words.without_apostrophes(word)) for word in kept]
print(words.terms(text, stop=ta.STOP_WORDS))


def draw_stage(done: int, caption: str) -> tuple[draw.Picture, str]:
    stages = {"text": text.split(), "split": tokens, "stopped": kept, "stemmed": stems}
    return draw.stages("A sentence, on its way to terms", stages, done), caption


show.steps(
    "01_sentence",
    [
        draw_stage(1, "The text, as it was typed."),
        draw_stage(2, "Capitals, punctuation and the number are gone. Inner apostrophes stay."),
        draw_stage(3, "The stop words are gone, and with them the sentence's only “not”."),
        draw_stage(4, "“Prices” and “price” are now one term. “Rising” and “rose” are still two."),
    ],
)
show.question(
    """
    **Predict.** "This" and "was" are stop words. What terms would "This was oil" give, if the words
    were stemmed first and stopped afterwards?
    """,
    """
    `['thi', 'wa', 'oil']`. The stemmer takes each final s for a plural's, and no stop list holds
    "thi" or "wa". Try `porter.stem("was")`. Neither paper says which comes first, and the order
    changes the vocabulary.
    """,
)

r"""
## Porter's stemmer

A stemmer has no dictionary. It knows only suffixes, and a suffix may go only if enough of a word is
left: "hopping" has an "-ing" to lose, and "sing" has not. To measure "enough", Porter writes each
letter as c (consonant) or v (vowel), and counts how often "vc" occurs. (A y is a vowel after a
consonant, as in "cry".) That count is the **measure** $m$. It is roughly the number of syllables
that end in a consonant.
"""

show.source(porter.measure, porter.ends_cvc)
show.table(
    "The measure",
    ["stem", "form", "m", "ends in a short syllable"],
    [
        (stem, porter.form(stem), porter.measure(stem), "yes" if porter.ends_cvc(stem) else "no")
        for stem in ["tree", "hop", "hoop", "trouble", "gener"]
    ],
)

r"""
A word passes through eight steps. Each has a list of suffixes, and tries only the longest that the
word ends in. Most steps find none. Porter revised a few of his rules of 1980, and we use the
revised ones.
"""

show.source(porter.stem, porter.step_1a, porter.replace_suffix)
steps: dict[str, Callable[[str], str]] = {
    "1a": porter.step_1a,
    "1b": porter.step_1b,
    "1c": porter.step_1c,
    "2": partial(porter.replace_suffix, step=porter.STEP_2["revised"], above=0),
    "3": partial(porter.replace_suffix, step=porter.STEP_3, above=0),
    "4": porter.step_4,
    "5a": porter.step_5a,
    "5b": porter.step_5b,
}
examples = ["generalizations", "hopping", "filing", "agreed", "happy", "controlling"]
before, rows = examples, []
for name, step in steps.items():
    after = [step(word) for word in before]
    rows.append([name, *(new if new != old else "·" for old, new in zip(before, after))])
    before = after
show.table("What each step makes of a word. A dot is no change", ["step", *examples], rows)

r"""
Follow the first word. Step 4 needs $m \gt 1$, and "gener" has $m = 2$, so "-al" goes. A stem need
not be a word. It need only be the same for words that belong together. The stemmer errs both ways:
"general" and "generous" share a stem, while "rise" and "rose" do not.

## On a corpus

`ta.BagOfWords` takes all these steps, and counts. Switch them on one at a time, and give each table
of counts to the classifier of lesson 0.
"""

corpus = lesson.corpus("sample", needs_texts=True)
fold = ta.stratified_folds(corpus.labels, folds=3, groups=corpus.texts)[0]
train, test = corpus.take(fold.train), corpus.take(fold.test)

bags = {
    "split": ta.BagOfWords(stop_words=None, stem=False),
    "split and stopped": ta.BagOfWords(stem=False),
    "split, stopped and stemmed": ta.BagOfWords(),
}
results = []
for name, bag in bags.items():
    X = bag.fit_transform(train.texts)
    model = ta.Pipeline(ta.Ltc(), ta.LinearSVM()).fit(X, train.labels)
    accuracy = model.score(bag.transform(test.texts), test.labels)
    results.append((name, sum(sum(row.values) for row in X), X.width, accuracy))
show.table(
    "Stopping is meant to remove tokens, and stemming to remove columns",
    ["the training texts", "tokens", "columns", "test accuracy"],
    results,
)

r"""
Which words did the stemmer bring together? Judge for yourself whether they belong.
"""

families = defaultdict(list)
for word, _ in Counter(w for text in train.texts for w in words.tokenize(text)).most_common():
    for term in words.terms(word, stop=ta.STOP_WORDS):
        families[term].append(word)
show.table(
    "The stems that gather most words",
    ["stem", "its commonest words"],
    [
        (stem, ", ".join(families[stem][:7]))
        for stem in sorted(families, key=lambda stem: -len(families[stem]))[:4]
    ],
)

r"""
## Prune

A term's **document frequency**, df, is the number of documents that have it. A term that is in one
or two can hardly teach a classifier anything. Zeng et al. keep the terms with
$\mathrm{df} \ge 3$, and Caragea et al. those with $\mathrm{df} \ge 10$: that is `min_df`.
"""

show.source(words.vocabulary)
documents = [words.terms(text, stop=ta.STOP_WORDS) for text in train.texts]
left = {min_df: len(words.vocabulary(documents, min_df)) for min_df in range(1, 11)}
show.figure(
    "01_pruning",
    draw.chart(
        "What pruning leaves", "min_df", "terms", draw.line("", left), unseen=[draw.level("", 0)]
    ),
    f"Of {left[1]:,} terms, Zeng's rule leaves {left[3]:,} and Caragea's {left[10]:,}.",
)

r"""
Both papers ask how to go much lower than that, without losing accuracy.

## Exercise
"""

show.exercise("step_1b")
