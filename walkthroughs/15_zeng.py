r"""
# 15. Zeng et al., from end to end

Do the features of PLS beat those of LSI, with every classifier, and above all on small categories?

Have open: Zeng et al., section 3, with Figures 2 and 3.
"""

from collections import Counter
from statistics import fmean
from typing import Any

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import svm, vectors, words, zeng

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## The whole method, on four texts

You have met every part: count the terms (lesson 1), weigh them (2), project them on the directions
of PLS (7), and classify (11 or 12). The paper calls the projection PLSSI. Here a document may be in
several **categories**, so $Y$ has a column for each, and each gets a yes-or-no classifier of its
own.
"""

show.source(zeng.plssi)
texts = ["Oil, oil.", "Oil ports.", "Wheat ports.", "Wheat, wheat.", "Wheat, wheat in port."]
categories = ["crude", "grain", "ship"]
Y = [[1, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]  # the fifth text is new

documents = [words.terms(text) for text in texts]
terms = words.vocabulary(documents[:4], min_df=1)
counts = words.count_table(documents, terms)
X = [zeng.ltc(row, [zeng.idf(4, 2)] * 3) for row in counts]  # each term is in 2 texts of the 4
T = zeng.plssi(X, X[:4], Y, K=2)
rescaled = [vectors.unit(row) for row in T]
machines = [svm.train(rescaled[:4], category, C=10) for category in vectors.transposed(Y)]
given = [{name for name, h in zip(categories, machines) if h(row)} for row in rescaled]
show.table(
    f"The terms are {show.listed(terms)}",
    ["text", "counts", "ltc", "PLS", "unit length", "given"],
    zip(texts, counts, X, T, rescaled, given),
    places=2,
)
mean = [fmean(column) for column in vectors.transposed(X[:4])]
axes = [vectors.add_scaled(mean, 1, axis) for axis in ([1, 0, 0], [0, 1, 0], [0, 0, 1])]
xi = vectors.transposed(zeng.plssi(axes, X[:4], Y, K=2))  # a step along each term gives ξ
show.say(f"""
    To check the PLS column, subtract the training mean {show.shown(mean, 2)} from a row of weights.
    Then take its dot products with ξ₁ = {show.shown(xi[0], 2)} and ξ₂ = {show.shown(xi[1], 2)}.
    That is Eq. 5. The first direction sets crude against grain, and the second finds ship.
""")

r"""
Three steps here are not in the paper: the centring, the scaling of $Y$, and the unit length. They
were found by trying readings until its figures came back, and `docs/results.md` says what each is
worth. The experiment is these same lines, with LSI beside PLS, and with F1 (lesson 8) at the end.
"""

show.source(zeng.experiment)

r"""
## The baseline

Both must be set against plain terms. The paper gives all its terms to two of its classifiers. For
the other two that was too slow, so they get the 500 with the highest $χ^2$ (lesson 3). It measures
how far a term and a category are from being independent. A term's score is its largest over the
categories.
"""

show.source(zeng.chi_square)
rows = []
for name, category in zip(categories, vectors.transposed(Y)):
    cells = Counter(zip(category, [row[terms.index("port")] > 0 for row in counts]))
    A, B, C, D = cells[1, True], cells[1, False], cells[0, True], cells[0, False]
    rows.append((name, A, B, C, D, A * D - B * C, zeng.chi_square([[A, B], [C, D]])))
show.table("“port”, in the four texts", ["category", *"ABCD", "AD - BC", "χ²"], rows)

r"""
## On a corpus

As in the paper, there is one training set and one test set. The paper's categories run from
thousands of stories down to one, and its main claim is about the small ones. So unless some
category here is under a tenth of the largest, we starve them: the second largest keeps about half
of its training documents, the third a quarter, and so on, down to three.
"""

corpus = lesson.corpus("sample", label_sets=True)
train, test = lesson.parts(corpus, terms=1500)
sizes = Counter(label for labels in train.y for label in sorted(labels))
if min(sizes.values()) >= max(sizes.values()) / 10:
    room = {label: max(n // 2**rank, 3) for rank, (label, n) in enumerate(sizes.most_common())}
    kept = []
    for i, labels in enumerate(train.y):
        if all(room[label] > 0 for label in labels):
            kept.append(i)
            room.update({label: room[label] - 1 for label in labels})
    train = train.take(kept)
    sizes = Counter(label for labels in train.y for label in sorted(labels))
show.say(f"""
    There are {len(train.y):,} documents to train on, and {len(test.y):,} to test on. The largest
    category has {max(sizes.values()):,} training documents, and the smallest
    {min(sizes.values()):,}.
""")
show.question(
    """
    **Predict.** LSI and PLS each get only a few directions. Which categories will LSI spend its
    directions on? So will the gap between the two be wider in micro-F1, or in macro-F1?
    """,
    """
    LSI takes the directions in which the documents vary most, and a small category adds little to
    that. It may get no direction at all. PLS scales each column of $Y$ to the same variance, so a
    small category has its say. Macro-F1 counts every category alike, while micro-F1 counts the
    decisions, of which most are about large categories. So expect the wider gap in macro-F1.
    """,
)

r"""
The paper tries four classifiers, lest its finding be a quirk of one. SVMlight and SMO are both the
SVM of lesson 11, with different defaults. The first $k$ directions of a larger fit are those of a
smaller, so each method is fitted once.
"""

classifiers: dict[str, Any] = {
    "SVMlight": ta.PerLabel(ta.LinearSVM.svmlight()),
    "SMO": ta.PerLabel(ta.LinearSVM.smo()),
    "kNN": ta.KNN(10),
    "C4.5": ta.PerLabel(ta.C45()),
}
baselines = {
    "SVMlight": classifiers["SVMlight"],
    "SMO": ta.Pipeline(ta.ChiSquare(min(500, train.X.width)), classifiers["SMO"]),
    "kNN": ta.KNN(100 if len(train.y) > 1000 else 10),  # the paper's 100 would drown a small set
    "C4.5": ta.Pipeline(ta.ChiSquare(min(500, train.X.width)), classifiers["C4.5"]),
}
ltc = ta.Ltc().fit(train.X)
seen, unseen = ltc.transform(train.X), ltc.transform(test.X)
plain = {name: model.fit(seen, train.y).predict(unseen) for name, model in baselines.items()}

ks = [10, 25, 50, 100] if len(sizes) > 25 else [2, 4, 6, 10, 25]
ks = [k for k in ks if k < min(seen.shape)] or [1]
predicted = {}
for method, fitted in ("PLS", ta.PLS(ks[-1])), ("LSI", ta.LSI(ks[-1])):
    fitted.fit(seen, train.y)
    for k in ks:
        reducer = fitted.smaller(k)
        T_seen, T_unseen = (
            ta.UnitLength().fit_transform(reducer.transform(A)) for A in (seen, unseen)
        )
        for name, classifier in classifiers.items():
            predicted[name, method, k] = classifier.fit(T_seen, train.y).predict(T_unseen)


def draw_curves(name: str, measure: str) -> tuple[draw.Chart, str]:
    number, f1 = (2, ta.micro_f1) if measure == "micro-F1" else (3, ta.macro_f1)
    pls, lsi = ({k: f1(test.y, predicted[name, m, k]) for k in ks} for m in ("PLS", "LSI"))
    terms = f1(test.y, plain[name])
    series = draw.line("PLS", pls), draw.line("LSI", lsi), draw.level("the baseline", terms)
    return (
        draw.chart(f"After Figure {number}: {name}", "dimensions", measure, *series),
        f"""In {measure} with {name}, PLS is ahead of LSI at {sum(pls[k] > lsi[k] for k in ks)} of
        the {len(ks)} points. At best PLS has {max(pls.values()):.2f} and LSI
        {max(lsi.values()):.2f}. The baseline has {terms:.2f}.""",
    )


show.steps(
    "15_figures",
    [draw_curves(name, measure) for measure in ("micro-F1", "macro-F1") for name in classifiers],
    telling=4,
)

r"""
## Where the gain comes from

A mean hides which categories gained. So take each category's own F1, and set it against the number
of its training documents.
"""

middle = ks[len(ks) // 2]


def f1_by_size(given: list[Any]) -> dict[int, float]:
    """Categories of one size share a point."""
    each = {label: ta.macro_f1(test.y, given, labels=[label]) for label in sizes}
    return {n: fmean(each[c] for c in sizes if sizes[c] == n) for n in sorted(sizes.values())}


def draw_sizes(name: str) -> tuple[draw.Chart, str]:
    pls, lsi = (f1_by_size(predicted[name, method, middle]) for method in ("PLS", "LSI"))
    chart = draw.chart(
        f"F1 by a category's size: {name}, {middle} dimensions",
        "training documents in the category",
        "F1",
        draw.line("PLS", pls),
        draw.line("LSI", lsi),
        log_x=True,
    )
    small, large = min(pls), max(pls)
    return (
        chart,
        f"""With {name}, at size {small:,}, F1 is {pls[small]:.2f} by PLS and {lsi[small]:.2f} by
        LSI. At size {large:,}, it is {pls[large]:.2f} and {lsi[large]:.2f}.""",
    )


show.steps("15_sizes", map(draw_sizes, classifiers), telling=0)

r"""
An F1 of 0 means that no document of the category was found. With an SVM, that is partly the doing
of a small C (lesson 8). And this is one split: a category with three training documents could fare
quite differently with another three.

## The paper's own figures

The paper prints three. With SVMlight, the best micro-F1 is 0.8627 on all the terms, 0.8808 with LSI
and 0.8904 with PLS. These commands set ours beside them, and draw both of its figures in full.
`docs/results.md` says which of its claims hold.

```sh
python -m textabs_ref fetch
python -m textabs_ref reproduce zeng --full
```

## Exercise
"""

show.exercise("best_chi_square")
