r"""
# 8. The rare class

Why does LSI lose a small class, and PLS keep it? And how much of that is the classifier's doing?

Have open: Zeng et al., the abstract, and observation 3 of section 3.2.
"""

from collections import Counter
from math import dist
from typing import Any

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import evaluation, zeng
from textabs_ref.literal.vectors import dot, times, transposed

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## One document about cocoa

Of these eight documents, the last two differ only in the word "cocoa", and in the label that goes
with it. A method that drops that word cannot tell them apart.
"""

terms, labels = ["oil", "wheat", "said", "cocoa"], ["crude", "grain", "cocoa"]
X = [[2, 0, 0, 0], [2, 0, 0, 0], [2, 0, 2, 0], [2, 0, 2, 0]]
X += [[0, 2, 0, 0], [0, 2, 2, 0], [0, 2, 1, 0], [0, 2, 1, 1]]
Y = [[1, 0, 0]] * 4 + [[0, 1, 0]] * 3 + [[0, 1, 1]]
show.table(
    "Eight documents",
    ["document", *terms, "labels"],
    [(i, *X[i], ", ".join(c for c, has in zip(labels, Y[i]) if has)) for i in range(8)],
)

r"""
LSI goes by sums of squares, and a term's sum grows with the number of documents that use it. PLS
goes by $X^\top Y$, each term's covariance with each label. A rare label's covariances are small
too, so `plssi` first divides each column of $Y$ by its standard deviation. The paper does not state
this step, but its results need it.
"""

show.source(zeng.unit_variance)
columns = transposed(zeng.centred(X, X))
plain = [times(transposed(Y), column) for column in columns]
scaled = [times(transposed(zeng.unit_variance(Y)), column) for column in columns]
show.table(
    "What each method sees. The labels are in the order crude, grain, cocoa",
    ["term", "sum of squares", "row of XᵀY", "with Y at unit variance"],
    zip(terms, [dot(column, column) for column in transposed(X)], plain, scaled),
    places=2,
)

r"""
To LSI, "said" is nearly as large as "oil", and "cocoa" is next to nothing. To PLS, "said" is
nothing. And once the first direction has told crude from grain, the label cocoa is all that is left
to explain, however small it is. Allow each method two directions.
"""

by_lsi, by_pls = zeng.lsi(X, X, K=2), zeng.plssi(X, X, Y, K=2)
show.table(
    "The documents in two dimensions",
    ["document", "counts", "under LSI", "under PLS"],
    zip(range(8), X, by_lsi, by_pls),
    places=2,
)
show.say(f"""
    Documents 6 and 7 were {dist(*X[6:]):g} apart. Under LSI they are {dist(*by_lsi[6:]):.2f} apart,
    and under PLS {dist(*by_pls[6:]):.2f}.
""")

r"""
## A score that notices

Suppose that a classifier gets crude and grain right, and never says cocoa. Each label has its own
F1 (lesson 0), and there are two ways to make one number of them. **Micro-F1** adds up the labels'
outcomes first, so every decision counts alike. **Macro-F1** is the mean of the labels' F1, so every
label counts alike.
"""

show.source(evaluation.f1, evaluation.micro_and_macro_f1)
predicted = [[crude, grain, 0] for crude, grain, _ in Y]
outcomes = list(map(evaluation.outcomes, transposed(Y), transposed(predicted)))
micro, macro = evaluation.micro_and_macro_f1(Y, predicted)
show.table(
    "Each label's outcomes",
    ["label", "TP", "FP", "FN", "F1"],
    [(label, *row, evaluation.f1(*row)) for label, row in zip(labels, outcomes)],
)
show.say(f"""
    Micro-F1 is 16 / 17 = {micro:.3f}, and hardly notices. Macro-F1 is {macro:.3f}. That is why the
    paper's case for PLS rests on macro-F1.
""")
show.question(
    """
    **Predict.** Another classifier finds the cocoa document, but wrongly says cocoa of two others
    as well. Does each of the two scores rise or fall?
    """,
    """
    Micro-F1 falls, to 18 / 20 = 0.9: there are two mistakes now, where there was one. Macro-F1
    rises, to (1 + 1 + 0.5) / 3 = 0.833. So the two can disagree on which classifier is better, and
    it matters which of them a paper reports.
    """,
)

r"""
## On a corpus

Take the smallest class, and make it truly rare: train on only $n$ of its documents, beside all
those of the other classes. Project on ten directions, and give each document the length 1. Then ask
an SVM to say yes or no to that class, for each test document.

The SVM has one setting, $C$: what it pays for a training document that it gets wrong (lesson 11).
The paper runs a program called SVMlight, whose default on rows of length 1 is $C = 1$.
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
rare, size = Counter(train.y).most_common()[-1]
truth = [label == rare for label in test.y]


def outputs(method: type[ta.LSI | ta.PLS], n: int) -> dict[float, Any]:
    """For each C, the SVM's output on each test document. Above 0 is a yes."""
    dropped = [i for i, label in enumerate(train.y) if label == rare][n:]
    X, y = train.take([i for i in range(len(train.y)) if i not in dropped])
    features = ta.Pipeline(ta.Ltc(), method(min(10, len(y) // 2)), ta.UnitLength())
    seen, unseen = features.fit_transform(X, y), features.transform(test.X)
    machines = {C: ta.LinearSVM(C, tolerance=1e-8) for C in (0.1, 0.3, 1, 3, 10, 30, 100, 300)}
    is_rare = [label == rare for label in y]
    return {C: svm.fit(seen, is_rare).decision_function(unseen) for C, svm in machines.items()}


def f1(values: list[float]) -> float:
    return evaluation.f1(*evaluation.outcomes(truth, [value > 0 for value in values]))


ns = [*(n for n in (1, 2, 4, 6, 10, 16) if n < size), size]
lsi, pls = ({n: outputs(method, n) for n in ns} for method in (ta.LSI, ta.PLS))
few = ns[:4][-1]
show.figure(
    "08_f1",
    draw.chart(
        f"Finding “{rare}”, with C = 1",
        "training documents of the class, n",
        "F1 of the class",
        draw.line("PLS", {n: f1(pls[n][1]) for n in ns}),
        draw.line("LSI", {n: f1(lsi[n][1]) for n in ns}),
        log_x=True,
    ),
    f"At n = {few}, F1 is {f1(pls[few][1]):.2f} with PLS and {f1(lsi[few][1]):.2f} with LSI.",
)

r"""
## Is it LSI's fault?

An F1 of 0 says that the SVM found none of the class. It does not say that LSI lost the class. An
SVM weighs the cost of its mistakes against the size of its weights. To give up on $n$ documents
costs it at most $2 n C$. If they stand only a little apart from the rest, it needs large weights to
catch them, and with a small $n$ and a small $C$ it is cheaper always to say no.

So look at the outputs themselves, and raise $C$. The features stay just as they are.
"""


def draw_outputs(C: float) -> tuple[draw.Chart, str]:
    rows = [lsi[few][C], pls[few][C]]
    places: dict[bool, set[tuple[float, float]]] = {True: set(), False: set()}
    for row, values in enumerate(rows):
        for i, x in enumerate(values):
            places[truth[i]].add((round(max(x, -3), 2), row + (i % 15 - 7) / 20))
    picture = draw.chart(
        f"Test documents, after training on {few} of the class",
        "the SVM's output (any below -3 is drawn at -3)",
        "",
        draw.points("the others", sorted(places[False])),
        draw.points("the rare class", sorted(places[True])),
        draw.path("yes, to the right of this", [(0, -0.6), (0, 1.6)]),
        y_names=["LSI", "PLS"],
    )
    return picture, f"C = {C}. F1 is {f1(rows[1]):.2f} with PLS and {f1(rows[0]):.2f} with LSI."


show.steps("08_outputs", map(draw_outputs, [0.1, 0.3, 1, 3, 10, 30]), telling=2)

r"""
Where the rare documents lie to the right of the others, but short of the line, the features have
kept the class and the SVM has thrown it away. Here is the whole picture, for each size.
"""


def draw_size(n: int) -> tuple[draw.Chart, str]:
    by_pls, by_lsi = ({C: f1(values) for C, values in own[n].items()} for own in (pls, lsi))
    series = draw.line("PLS", by_pls), draw.line("LSI", by_lsi)
    title = f"Finding “{rare}” from {n:,} of its documents"
    caption = f"""n = {n:,}. At C = 1, F1 is {by_pls[1]:.2f} with PLS and {by_lsi[1]:.2f} with LSI.
        At the best C for each, it is {max(by_pls.values()):.2f} and {max(by_lsi.values()):.2f}."""
    return draw.chart(title, "C", "F1 of the class", *series, log_x=True), caption


show.steps("08_sizes", map(draw_size, ns), telling=ns.index(few))
show.table(
    "PLS's F1, less LSI's, before either is rounded",
    ["n", "at C = 1", "at the best C for each"],
    [
        (
            n,
            f1(pls[n][1]) - f1(lsi[n][1]),
            max(map(f1, pls[n].values())) - max(map(f1, lsi[n].values())),
        )
        for n in ns
    ],
    places=2,
)

r"""
A gap that closes in the last column was the doing of SVMlight's small $C$. One that stays belongs
to the features. The paper's comparison, at the default $C$, measures the two together. That is fair
to a user who will not tune $C$, but it can overstate what LSI loses.

Take the figures as rough. They rest on one class and one split, and the best $C$ was picked by
looking at the test documents, which flatters both methods (lesson 13). Nor is PLS sure to win: if
a class shares most of its words with others, a few documents may be too few for either method.

## Exercise
"""

show.exercise("micro_and_macro")
