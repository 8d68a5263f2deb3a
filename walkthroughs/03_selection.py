# %%
"""Feature selection by mutual information and by chi-square."""

import math
from statistics import fmean

import textabs_ref as ta
from textabs_ref.base.labels import classes_of, indicators
from textabs_ref.experiments.splits import readable_words
from textabs_ref.features.selection import presence_counts
from textabs_ref.literal.zeng import chi_square
from textabs_ref.numerics.information import entropy
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series

page = Page(
    "3. Mutual information and chi-square",
    question="If a classifier may keep only m words, which should they be?",
    passage="""Caragea et al., "Feature Selection" and Eq. 1; Zeng et al., section 3.2, case 1; and
    `textabs_ref/features/selection.py`.""",
)

# %%
page.section("Eight documents")
terms = ["oil", "port", "export", "price"]
X = ta.as_matrix(
    [
        *([2, 0, 1, 1], [1, 0, 0, 3], [1, 0, 0, 0], [4, 0, 0, 0]),  # crude
        *([0, 0, 1, 1], [0, 0, 2, 0]),  # grain
        *([0, 1, 1, 2], [0, 1, 0, 0]),  # ship
    ]
)
y = ["crude"] * 4 + ["grain"] * 2 + ["ship"] * 2
page.table("Counts", ["class", *terms], [(c, *row) for c, row in zip(y, X.tolist())])
page.say("Both scores ask only whether a document has a word. How often makes no difference.")
classes = classes_of(y)
sizes = [y.count(c) for c in classes]
present = dict(zip(terms, presence_counts(X, indicators(y))))
page.table(
    "Documents that have each word",
    ["class", "documents", *terms],
    zip(classes, sizes, *present.values()),
)

# %%
page.section("Mutual information")
page.say("""
    Let W be 1 if a document has the word and 0 if not. Were W independent of the class C, the share
    of documents in each cell (C, W) would be p(C) p(W). Eq. 1 measures how far it is from that:

    $ I(C, W) = Σ p(C, W) ln( p(C, W) / (p(C) p(W)) )

    Here is every term of the sum for "export". The cells with W = 0 count too: absence is evidence.
    An empty cell adds 0.
""")
N, df = len(y), sum(present["export"])
cells = []
for c, size, n in zip(classes, sizes, present["export"]):
    for w, in_cell, in_all in ((1, n, df), (0, size - n, N - df)):
        joint, independent = in_cell / N, size / N * in_all / N
        term = joint * math.log(joint / independent) if joint else 0.0
        cells.append((c, w, in_cell, joint, independent, term))
page.table("Eq. 1 for “export”", ["C", "W", "documents", "p(C, W)", "p(C) p(W)", "term"], cells)
page.say(f"""
    The terms add up to {sum(cell[-1] for cell in cells):.3f} nats (a nat is the unit when the
    logarithm is natural). No word can score more than all there is to know about the class, its
    entropy H(C) = -Σ p(C) ln p(C) = {entropy([size / N for size in sizes]):.3f}.
""")

# %%
page.section("Chi-square")
page.say("""
    Chi-square takes one class at a time against the rest. A and B are the class's documents with
    and without the word; C (a count now, not the class) and D are the same for the rest.

    $ χ² = N (AD - BC)² / ((A + B)(C + D)(A + C)(B + D))
""")
tables = [[(n, size - n), (df - n, N - size - df + n)] for n, size in zip(present["export"], sizes)]
page.table(
    "χ² for “export”; the word scores the largest",
    ["class", "A", "B", "C", "D", "χ²"],
    [(c, *table[0], *table[1], chi_square(table)) for c, table in zip(classes, tables)],
)
mi = ta.MutualInformation(2).fit(X, y)
chi2 = ta.ChiSquare(2).fit(X, y)
page.table("All four words", ["word", "I(C, W)", "χ²"], zip(terms, mi.scores_, chi2.scores_))
page.say("""
    "price" is in half of every class, and scores nothing. "oil" and "port" each mark one class
    perfectly, so χ² cannot tell them apart. Mutual information prefers "oil", whose class is the
    larger. Reuters has many tiny classes, and χ² gives their words a fairer chance.
""")

# %%
corpus = page.corpus()
bag = ta.BagOfWords(min_df=5)
X, labels = bag.fit_transform(corpus.texts), corpus.labels
words = readable_words(bag, corpus.texts)
mi = ta.MutualInformation(8).fit(X, labels)
chi2 = ta.ChiSquare(8).fit(X, labels)
page.table(
    f"The best of {X.width:,} words",
    ["by I(C, W)", "score", "by χ²", "score"],
    [
        (words[a], mi.scores_[a], words[b], chi2.scores_[b])
        for a, b in zip(mi.selected_, chi2.selected_)
    ],
)
page.say("""
    To test a choice of words fairly, the ranking is made afresh from each training part. The
    classifier is the SVM of walkthrough 11.
""")
svm, ms = ta.LinearSVM.smo(), [2, 5, 10, 25, 100]
accuracy = {
    name: [fmean(ta.cross_validate(ta.Pipeline(select(m), svm), X, labels)) for m in ms]
    for name, select in (("mutual information", ta.MutualInformation), ("χ²", ta.ChiSquare))
}
all_words = fmean(ta.cross_validate(svm, X, labels))
page.chart(
    Chart(
        "03_accuracy",
        "Accuracy with the m best words",
        "words kept, m",
        "accuracy",
        [
            *(series(name, ms, found) for name, found in accuracy.items()),
            series("all words", [1], [all_words], "level"),
        ],
        log_x=True,
    )
)
chosen = ta.MutualInformation(10).fit_transform(X, labels)
page.say(f"""
    Selection has a weakness. With ten words kept, {fmean(not row.values for row in chosen):.0%} of
    the documents have none of them, and the classifier can only guess. The next method keeps every
    word, and still needs few columns.
""")

# %%
page.section("Exercise")
page.say("""
    Return Eq. 1 for one word. `has_word[i]` says whether document i has it, and `labels[i]` is that
    document's class.
""")


def information(has_word: list[bool], labels: list[int]) -> float:
    raise NotImplementedError


def answer(counts: list[list[float]], labels: list[int], m: int) -> dict[str, object]:
    return {"scores": [information([n > 0 for n in word], labels) for word in zip(*counts)]}


page.mark("mi", answer)
