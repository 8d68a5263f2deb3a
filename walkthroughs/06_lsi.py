# %%
"""The singular value decomposition, and latent semantic indexing."""

import math  # noqa: F401  (for the exercise)

from textabs_ref.experiments.words import component_words

import textabs_ref as ta
from textabs_ref import oracle
from textabs_ref.experiments.splits import make_splits
from textabs_ref.literal.zeng import svd, turned
from textabs_ref.numerics.vectors import dot, norm, unit
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, scatter, series, shown

page = Page(
    "6. The SVD and LSI",
    question="Without any labels, which few directions say most about a set of documents?",
    passage="""Zeng et al., section 1, second paragraph, and section 3.2, case 2; then
    `textabs_ref/features/lsi.py` and `textabs_ref/literal/zeng.py`.""",
)

# %%
page.section("Four documents, three terms")
terms = ["oil", "petroleum", "wheat"]
X = [[1, 0, 0], [0, 1, 0], [2, 2, 0], [0, 0, 2]]
page.table("X", ["document", *terms], [(i, *row) for i, row in enumerate(X)])
page.say("""
    Documents 0 and 1 are on one subject, and have no word in common. Only document 2 shows that
    their words go together.

    A direction v is a unit vector over the terms, and X v holds each document's coordinate along
    it. The first singular vector is the v that makes X v longest; that length is the singular value
    σ. The second is the best v at right angles to the first, and so on. Each satisfies

    $ XᵀX v = σ² v
""")
columns = list(zip(*X))
gram = [[dot(a, b) for b in columns] for a in columns]
page.table("XᵀX: how much two terms occur together", ["", *terms], zip(terms, *gram))
pairs = svd(X)
page.table(
    "Check that the last column is σ² times v",
    ["σ", "v", "XᵀX v"],
    [(sigma, v, [dot(row, v) for row in gram]) for sigma, v in pairs],
)
page.say("""
    How were they found? Jacobi's method turns pairs of columns until all are at right angles.
    Here only the first two columns are not, and one turn does it.
""")
a, b = turned(columns[0], columns[1])
page.say(f"""
    Turned by 45°, they become {shown(a)} and {shown(b)}. Their lengths,
    {shown(norm(a))} and {shown(norm(b))}, are two of the singular values, and the same turn takes
    the terms' axes to the two v's. `docs/derivations.md` goes on to the faster method.
""")

# %%
page.section("LSI keeps the first k")
lsi = ta.LSI(2).fit(X)
T = lsi.transform(X).tolist()
page.table("The documents under LSI, k = 2", ["document", "X v₁", "X v₂"], zip(range(4), *zip(*T)))
page.say(f"""
    The cosine of documents 0 and 1 was {shown(dot(X[0], X[1]))}, and is now
    {shown(dot(unit(T[0]), unit(T[1])))}. The direction that was dropped, "oil rather than
    petroleum", was all that told them apart.

    The squares of X's entries add up to {shown(sum(dot(row, row) for row in X))}, and so do the
    squares of the σ's. These two directions keep
    {shown(dot(lsi.singular_values_, lsi.singular_values_))} of that, and no other two keep more.
""")

# %%
corpus = page.corpus()
page.say("As in the paper, LSI works on ltc weights. A third of the documents are set aside.")
split = make_splits(corpus, ta.BagOfWords(min_df=3), folds=3)[0]
ltc = ta.Ltc().fit(split.train)
train, test = ltc.transform(split.train), ltc.transform(split.test)
lsi = ta.LSI(20).fit(train)
page.table(
    "The heaviest words of the first directions; a minus marks a negative weight",
    ["direction", "σ", "words"],
    [
        (i + 1, lsi.singular_values_[i], " ".join(component_words(split, lsi.components_[i])[:7]))
        for i in range(4)
    ],
    places=2,
)
page.chart(
    Chart(
        "06_values",
        "One large singular value, and a long slow tail",
        "direction",
        "singular value, σ",
        [series("", range(1, 21), lsi.singular_values_), series("", [1], [0], "level")],
    )
)
page.say(f"""
    No mean is subtracted and no ltc weight is negative, so the first direction points at the
    average document. The contrasts come after it. All twenty keep only
    {(norm(lsi.singular_values_) / train.norm()) ** 2:.0%} of the sum of squares: text has no few
    directions that say nearly everything.
""")
points = [row[1:3] for row in lsi.transform(test).tolist()]
page.chart(
    Chart(
        "06_documents",
        "Unseen documents under LSI",
        "direction 2",
        "direction 3",
        scatter(points, split.test_labels),
    )
)
page.say("""
    LSI never saw the classes. Where they separate, it is because a class is also a large pattern of
    words that occur together. A small class is not, as walkthrough 8 shows.
""")

# %%
page.section("Exercise")
page.say("""
    Find the first σ and v by the power method. Start from any v with no special pattern, and
    replace it a few hundred times by XᵀX v, scaled to length 1. Each round multiplies v's part
    along a singular vector by that vector's σ², so the largest takes over. σ is then the length of
    X v. `dot`, `norm` and `unit` are imported.
""")


def first_singular_pair(X: list[list[float]]) -> tuple[float, list[float]]:
    raise NotImplementedError


def answer(X: list[list[float]], k: int) -> dict[str, object]:
    sigma, v = first_singular_pair(X)
    return {"values": [sigma], "vectors": [v]}


page.mark("svd", answer, [case.inputs | {"k": 1} for case in oracle.cases("svd")[:6]])
