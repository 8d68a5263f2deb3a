# %%
"""Partial least squares, by NIPALS."""

from random import Random

from textabs_ref.experiments.words import component_words

import textabs_ref as ta
from textabs_ref import oracle
from textabs_ref.experiments.splits import make_splits
from textabs_ref.features.pls import rotations
from textabs_ref.literal.vectors import times, transposed
from textabs_ref.literal.zeng import covariance, deflated, nipals
from textabs_ref.numerics.vectors import dot, unit
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, scatter, shown

page = Page(
    "7. PLS, by NIPALS",
    question="LSI looks for directions in which documents vary. Which ones vary with the labels?",
    passage="""Zeng et al., sections 2.2 and 2.3, Eqs. 1-5; and `textabs_ref/literal/zeng.py`.""",
)

# %%
page.section("Two matrices")
page.say("""
    X has a column for each term, and Y a column of zeros and ones for each label. A document may
    have several labels, or none. The paper speaks of covariance, so each column first has its mean
    subtracted. (Deflating on a column of ones does that. Deflation is explained below.)
""")
terms, labels = ["oil", "port", "said"], ["crude", "ship"]
counts = [[4, 0, 1], [5, 2, 3], [0, 2, 1], [3, 0, 3]]
marks = [[1, 0], [1, 1], [0, 1], [0, 0]]
X, Y = deflated(counts, [1] * 4), deflated(marks, [1] * 4)
page.table(
    "The terms are oil, port and said; the labels are crude and ship",
    ["document", "counts", "labels", "X, centred", "Y, centred"],
    zip(range(4), counts, marks, X, Y),
    places=1,
)
page.say("""
    A unit vector ξ over the terms gives each document a score, t = X ξ (Eq. 1). A unit vector ω
    over the labels gives it another, u = Y ω (Eq. 2). Eq. 3 asks for the pair whose scores agree
    most:

    $ maximise  tᵀu = ξᵀ (XᵀY) ω

    So all that matters is XᵀY, which says how each term varies with each label. The paper calls tᵀu
    a covariance, and so do we, though it is not divided by N - 1.
""")
XtY = [times(transposed(Y), column) for column in transposed(X)]
page.table("XᵀY", ["", *labels], [(term, *row) for term, row in zip(terms, XtY)])

# %%
page.section("The first pair")
page.say("""
    The paper writes down the Lagrangian, Eq. 4, and leaves the rest to a reference. Its derivatives
    are zero where ξ is in proportion to Xᵀu, and ω to Yᵀt. Each is the best reply to the other, so
    NIPALS (nonlinear iterative partial least squares) lets them take turns. Start with ω on "crude"
    alone: the first ξ is then the first column of XᵀY, at length 1.
""")
omega, rounds = [1.0, 0.0], []
for turn in range(1, 7):
    u = times(Y, omega)
    xi = unit(times(transposed(X), u))
    t = times(X, xi)
    rounds.append((turn, omega, xi, dot(t, u)))
    omega = unit(times(transposed(Y), t))
page.table("No round lowers tᵀu", ["round", "ω", "ξ", "tᵀu"], rounds)
components = nipals(counts, marks, Random(0))
first = next(components)
p1 = [dot(column, first.t) / dot(first.t, first.t) for column in transposed(X)]
page.say(f"""
    Run to the end, it gives ξ₁ = {shown(first.xi)} and tᵀu = {covariance(first):.3f}. This is
    the power method of the last exercise, and ξ₁ is the first singular vector of XᵀY. LSI takes the
    SVD of X, and PLS that of XᵀY. "said" varies as much as "port", but not with the labels, and it
    gets no weight.
""")

# %%
page.section("Deflate, and go again")
page.say(f"""
    The next pair should say something new. So each column of X is regressed on t, and only what t
    fails to explain is kept. The slopes, p = Xᵀt / tᵀt, are called loadings; here they are
    {shown(p1)}. Y is deflated too, on the same t.
""")
X2 = deflated(X, first.t)
second = next(components)
p2 = [dot(column, second.t) / dot(second.t, second.t) for column in transposed(X2)]
page.table(
    "Deflation, and the second score",
    ["document", "t₁ = X ξ₁", "X₂ = X - t₁ pᵀ", "t₂ = X₂ ξ₂", "X ξ₂"],
    zip(range(4), first.t, X2, second.t, times(X, second.xi)),
)
_, r2 = rotations([first.xi, second.xi], [p1, p2])
page.say(f"""
    The second weight is ξ₂ = {shown(second.xi)}. It is at right angles to ξ₁. NIPALS goes on
    in this way until it has K components, or no covariance is left.

    The last two columns differ, and the paper passes over that. Section 2.2 computes t₂ from the
    deflated matrix, so t₁·t₂ = {shown(dot(first.t, second.t))}. Eq. 5, read as T = X Ξ
    since its transposes do not fit, applies ξ₂ to X itself, and then the product is
    {dot(first.t, times(X, second.xi)):.3f}. `ta.PLS` follows Eq. 5. With
    `projection="rotations"` it uses {shown(r2)} in place of ξ₂, which gives t₂ straight from X, as
    scikit-learn does.
""")

# %%
corpus = page.corpus()
page.say("""
    The ltc weights and the documents set aside are those of the last walkthrough. `ta.PLS` takes
    one step more than we did above: it scales Y's columns to unit variance. Walkthrough 8 says why.
""")
split = make_splits(corpus, ta.BagOfWords(min_df=3), folds=3)[0]
ltc = ta.Ltc().fit(split.train)
train, test = ltc.transform(split.train), ltc.transform(split.test)
pls = ta.PLS(8).fit(train, split.train_labels)
page.table(
    "The heaviest words of each ξ; a minus marks a negative weight",
    ["component", "tᵀu", "words"],
    [
        (i, covariance, " ".join(component_words(split, xi)[:7]))
        for i, (covariance, xi) in enumerate(zip(pls.covariances_, pls.components_), start=1)
    ],
    places=1,
)
page.of_sample(f"""
    With one label a document, {len(split.classes)} classes have {len(split.classes) - 1}
    independent contrasts. See how tᵀu drops once that many components have been taken.
""")
seen, unseen = ([row[:2] for row in pls.transform(part).tolist()] for part in (train, test))
axes = "component 1", "component 2"
page.chart(
    Chart("07_seen", "Training documents under PLS", *axes, scatter(seen, split.train_labels))
)
page.chart(
    Chart("07_unseen", "Unseen documents under PLS", *axes, scatter(unseen, split.test_labels))
)
page.say("""
    The first picture flatters PLS, which chose its directions with those very labels in view. The
    second is the one to set beside LSI's. Two dimensions are too few for this many classes, under
    either method; the next walkthrough shows where they really part.
""")

# %%
page.section("Exercise")
page.say("""
    With a single label, ω can only be ±1, and nothing has to take turns: ξ is Xᵀy at length 1.
    Return the first k weights for one column y. Centre X, find ξ and t, deflate X on t, and repeat.
    Try it without `deflated`. Does it matter whether you centre and deflate y too?
""")


def pls_weights(X: list[list[float]], y: list[float], k: int) -> list[list[float]]:
    raise NotImplementedError


def answer(X: list[list[float]], Y: list[list[float]], k: int) -> dict[str, object]:
    return {"weights": pls_weights(X, [row[0] for row in Y], k)}


tables = [case.inputs for case in oracle.cases("pls")[:3]]
page.mark("pls", answer, [c | {"Y": [row[:1] for row in c["Y"]], "k": 3} for c in tables])
