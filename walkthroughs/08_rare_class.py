# %%
"""Why PLS rescues a rare class that LSI loses."""

import math
from collections import Counter, defaultdict

from textabs_ref.experiments.representations import leading_at_unit_length

import textabs_ref as ta
from textabs_ref.base.labels import as_labels, indicators
from textabs_ref.evaluation.scores import outcomes
from textabs_ref.features.pls import unit_variance
from textabs_ref.literal.evaluation import f1
from textabs_ref.literal.vectors import times, transposed
from textabs_ref.literal.zeng import deflated
from textabs_ref.numerics.vectors import argmax, dot
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, scatter, series

page = Page(
    "8. The rare class",
    question="Why does LSI lose a small class, and why does PLS keep it?",
    passage="""Zeng et al., the abstract, and observation 3 of section 3.2; then the opening of
    `textabs_ref/features/pls.py`, and `textabs_ref/evaluation/scores.py`.""",
)

# %%
page.section("One document about cocoa")
terms = ["oil", "wheat", "said", "cocoa"]
kinds = [  # how many documents, their counts, their labels
    (2, [2, 0, 0, 0], {"crude"}),
    (2, [2, 0, 2, 0], {"crude"}),
    (1, [0, 2, 0, 0], {"grain"}),
    (1, [0, 2, 2, 0], {"grain"}),
    (1, [0, 2, 1, 0], {"grain"}),
    (1, [0, 2, 1, 1], {"grain", "cocoa"}),
]
X = [row for copies, row, _ in kinds for _ in range(copies)]
y = [frozenset(labels) for copies, _, labels in kinds for _ in range(copies)]
page.table(f"{len(X)} documents", ["copies", *terms, "labels"], [(n, *x, c) for n, x, c in kinds])
page.say("""
    The last two differ only in the word "cocoa", and in the label that goes with it. A method that
    drops that word cannot tell them apart.

    LSI goes by a term's sum of squares, which grows with the number of documents that use it. PLS
    goes by XᵀY, the term's covariance with each label.
""")
Y = indicators(y)  # its columns are cocoa, crude and grain
columns = transposed(deflated(X, [1] * len(X)))  # centred
plain = [times(Y.T.tolist(), column) for column in columns]
scaled = [times(unit_variance(Y).T.tolist(), column) for column in columns]
page.table(
    "What each method sees; the labels are in the order cocoa, crude, grain",
    ["term", "sum of squares", "row of XᵀY", "with Y at unit variance"],
    zip(terms, [dot(column, column) for column in transposed(X)], plain, scaled),
    places=2,
)
page.say(f"""
    To LSI, "said" is nearly as large as "oil", and "cocoa" is next to nothing. To PLS, "said" is
    nothing, and the label cocoa is a column of its own, which no other label can stand in for.
    Dividing Y's columns by their standard deviations (with N - 1), a step that the paper does not
    state, multiplies that column by {1 / Y.column_deviations()[0]:.2f} and the common ones by
    {1 / Y.column_deviations()[1]:.2f}. Now allow each method two directions.
""")
lsi, pls = ta.LSI(2).fit(X), ta.PLS(2).fit(X, y)
page.table(
    "The directions",
    ["term", "LSI v₁", "LSI v₂", "PLS ξ₁", "PLS ξ₂"],
    zip(terms, *lsi.components_, *pls.components_),
    places=2,
)
by_lsi, by_pls = (math.dist(*model.transform(X[-2:]).tolist()) for model in (lsi, pls))
page.say(f"""
    The last two documents were {math.dist(*X[-2:]):.0f} apart. Under LSI they are {by_lsi:.2f}
    apart, and under PLS {by_pls:.2f}.
""")

# %%
page.section("A score that notices")
page.say("""
    Suppose that a classifier gets crude and grain right, and never says cocoa. For each label,
    count the true positives, false positives and false negatives:

    $ F1 = 2 TP / (2 TP + FP + FN)
""")
predicted = [labels - {"cocoa"} for labels in y]
page.table(
    "Each label's outcomes",
    ["label", "TP", "FP", "FN", "F1"],
    [(label, *row, f1(*row)) for label, row in outcomes(y, predicted).items()],
)
page.say(f"""
    Micro-F1 adds up the columns first, and hardly notices: {ta.micro_f1(y, predicted):.3f}.
    Macro-F1 is the mean of the last column: {ta.macro_f1(y, predicted):.3f}. That is why the
    paper's case for PLS rests on macro-F1.
""")

# %%
corpus = page.corpus()
labels, keep, ks = as_labels(corpus.labels), 6, [2, 4, 6, 10, 20]
rare, _ = Counter(labels).most_common()[-1]
page.say(f"""
    Make the smallest class, "{rare}", truly rare: in each of three folds, train on only {keep} of
    its documents. Then ask an SVM to find the class among the unseen documents.
""")
counts = ta.BagOfWords(min_df=3).fit_transform(corpus.texts)
truth: list[bool] = []
found: dict[tuple[str, int], list[bool]] = defaultdict(list)
projected = {}
for train, test in ta.stratified_folds(labels, 3):
    dropped = [i for i in train if labels[i] == rare][keep:]
    train = [i for i in train if i not in dropped]
    is_rare = [labels[i] == rare for i in train]
    truth += [labels[i] == rare for i in test]
    for name, method in (("PLS", ta.PLS(20)), ("LSI", ta.LSI(20))):
        features = ta.Pipeline(ta.Ltc(), method)
        seen = features.fit_transform(counts[train], [labels[i] for i in train])
        unseen = features.transform(counts[test])
        projected[name] = seen, unseen
        for k in ks:
            svm = ta.LinearSVM.svmlight().fit(leading_at_unit_length(seen, k), is_rare)
            found[name, k] += svm.predict(leading_at_unit_length(unseen, k))
score = {key: f1(*outcomes(truth, said, [True])[True]) for key, said in found.items()}
page.chart(
    Chart(
        "08_f1",
        f"Finding “{rare}” from {keep} examples",
        "dimensions, k",
        "F1 of the rare class",
        [series(name, ks, [score[name, k] for k in ks]) for name in projected],
    )
)
page.say(f"""
    At k = 10, F1 is {score["PLS", 10]:.2f} with PLS and {score["LSI", 10]:.2f} with LSI. An F1 of
    0 means that the SVM found none: it says yes to so small a class only if that class stands well
    apart. To see whether it does, take the last fold. Of each method's first ten directions, draw
    upwards the one on which the rare training documents lie furthest from the rest.
""")


def best_view(name: str) -> Chart:
    seen, unseen = projected[name]
    contrast = [1 / keep if mark else -1 / (len(is_rare) - keep) for mark in is_rare]
    gaps = [abs(gap) for gap in seen.T.dot(contrast)[:10]]
    best = argmax(gaps)
    other = 0 if best else 1
    points = [(row[other], row[best]) for row in unseen.tolist()]
    names = [f"the class “{rare}”" if labels[i] == rare else "all others" for i in test]
    axes = f"direction {other + 1}", f"direction {best + 1}"
    return Chart(f"08_{name.lower()}", f"Unseen documents, {name}", *axes, scatter(points, names))


page.chart(best_view("LSI"))
page.chart(best_view("PLS"))
page.of_sample("""
    Here PLS gives the class a direction to itself, while under LSI it hides among the others. It
    was thinned on purpose, but Reuters has many classes that are this small.
""")
page.say("PLS is no magic: it can rescue only a class that has some words of its own.")

# %%
page.section("Exercise")
page.say("""
    Return micro-F1 and macro-F1. Both tables have a row for each document and a column for each
    label, with 1 where the document has it. Take 0 / 0 as 0.
""")


def micro_and_macro(truth: list[list[int]], predicted: list[list[int]]) -> tuple[float, float]:
    raise NotImplementedError


page.mark("f1", lambda **tables: dict(zip(["micro", "macro"], micro_and_macro(**tables))))
