r"""
# 7. PLS, by NIPALS

LSI looks for the directions in which documents are largest. In which do they vary with the labels?

Have open: Zeng et al., sections 2.2 and 2.3, with Eqs. 1-5.
"""

from itertools import islice
from math import cos, radians, sin
from random import Random

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import zeng
from textabs_ref.literal.vectors import dot, times, transposed

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## The same cloud, with labels

Give lesson 6's documents a class: $y = 1$ for crude, and $y = -1$ for shipping. The paper calls a
direction $ξ$ ("xi"), and the projections on it $t = X ξ$.

**Partial least squares** (PLS) wants $t$ to be high where $y$ is high, and low where it is low. The
measure of that is their **covariance**: subtract each column's mean, and take $t \cdot y$. (The
usual division by $N - 1$ changes no direction, so we leave it out.)
"""

show.source(zeng.centred)
counts = [[1, 0], [3, 1], [5, 3], [0, 1], [1, 3], [3, 5]]
y = [1, 1, 1, -1, -1, -1]
cloud = zeng.centred(counts, training=counts)
directions = {angle: [cos(radians(angle)), sin(radians(angle))] for angle in range(45, -135, -15)}
projections = {angle: times(cloud, xi) for angle, xi in directions.items()}


def draw_direction(angle: int) -> tuple[draw.Chart, str]:
    xi, t = directions[angle], projections[angle]
    picture = draw.chart(
        "Documents 0 to 5, and their shadows",
        "count of “oil”, less its mean",
        "count of “port”, less its mean",
        draw.ray("along ξ", xi, 3.2),
        *draw.shadows(cloud, xi),
        draw.points("crude", cloud[:3], "012"),
        draw.points("shipping", cloud[3:], "345"),
        equal_units=True,
    )
    apart = min(t[:3]) > max(t[3:]) + 1e-9
    caption = f"""At {angle}°, the covariance t·y is {dot(t, y):z.2f}, and the sum of squares is
        {dot(t, t):.1f}. On the line, the classes {"lie apart" if apart else "are mixed"}."""
    return picture, caption


show.steps("07_turning", map(draw_direction, directions), telling=6)

r"""
LSI's choice, 45°, tells long documents from short ones, and puts each crude document right on top
of a shipping one. PLS chooses -45°, where the sum of squares is *least*.

There was no need to search. The covariance is $(X ξ) \cdot y = ξ \cdot (X^\top y)$, and a dot
product is largest when the two vectors point the same way. So $ξ$ is $X^\top y$, scaled to unit
length. Here $X^\top y$ is the crude documents' sum less the others': (9, 4) - (4, 9) = (5, -5).

## Several labels

In the paper a document may have several labels, or none. So $Y$ is a table too, with a column of
zeros and ones for each label.
"""

terms, labels = ["oil", "port", "said"], ["crude", "ship"]
counts = [[4, 0, 1], [5, 2, 3], [0, 2, 1], [3, 0, 3]]
marks = [[1, 0], [1, 1], [0, 1], [0, 0]]
X, Y = zeng.centred(counts, counts), zeng.centred(marks, marks)
XtY = [times(transposed(Y), column) for column in transposed(X)]
show.table(
    "The terms are oil, port and said; the labels are crude and ship",
    ["document", "counts", "labels", "X, centred", "Y, centred"],
    zip(range(4), counts, marks, X, Y),
    places=1,
)
show.table("XᵀY: each term's covariance with each label", ["", *labels], zip(terms, *zip(*XtY)))

r"""
Now the labels need a direction as well, $ω$ ("omega"), which gives each document a second number,
$u = Y ω$. The paper calls $t$ and $u$ *latent variables* (Eqs. 1 and 2). Eq. 3 asks for the two
directions whose $t$ and $u$ agree most:

$$
\text{maximise} \quad t \cdot u = ξ^\top X^\top Y ω
$$

If we knew $u$, the best $ξ$ would lie along $X^\top u$, as above. If we knew $t$, the best $ω$
would lie along $Y^\top t$. **NIPALS** lets them take turns. Start with $u$ as the column for crude:
the first $ξ$ is then the first column of $X^\top Y$, which is (3, 0, 0), scaled to length 1.
"""

show.source(zeng.latent_pair, zeng.nipals_passes)
passes = list(islice(zeng.nipals_passes(X, Y, u=transposed(Y)[0]), 8))
[(sigma, v), _] = zeng.svd(transposed(XtY))
show.table(
    "No pass lowers the covariance",
    ["pass", "ξ, over the terms", "ω, over the labels", "t·u"],
    [(n, pair.xi, pair.omega, zeng.covariance(pair)) for n, pair in enumerate(passes, 1)],
)
show.say(f"""
    Each pass multiplies ξ by YᵀX, the table of covariances on its side, and then by XᵀY. That is
    the power method of the last exercise, run on YᵀX. The first singular vector of YᵀX is
    {show.shown(v)}, with σ = {sigma:.3f}. So LSI takes the SVD of X, and PLS that of the
    covariances. “said” varies as much as “port”, but not with the labels, and it gets no weight.
""")

r"""
## Deflate, and go again

The next direction should say something new. So take from each column of $X$ the multiple of $t$
that fits it best, and keep what is left. This is **deflation**, and the multiples, $p$, are called
*loadings*. $Y$ is deflated on the same $t$. Then NIPALS starts afresh: `best_pair` runs its passes
until they settle.

$$
p = \frac{X^\top t}{t \cdot t} \qquad X \leftarrow X - t p^\top
$$
"""

show.source(zeng.deflated, zeng.nipals)
first, second = islice(zeng.nipals(counts, marks, Random(0)), 2)
X2 = zeng.deflated(X, first.t)
by_eq_5 = times(X, second.xi)
show.table(
    f"The second direction is ξ₂ = {show.shown(second.xi)}",
    ["document", "t₁ = X ξ₁", "X₂, the deflated X", "t₂ = X₂ ξ₂", "X ξ₂"],
    zip(range(4), first.t, X2, second.t, by_eq_5),
)
show.say(f"""
    The last two columns differ, and the paper passes over that. Section 2.2 takes t₂ from the
    deflated table, so it repeats nothing of t₁: their dot product is
    {show.shown(dot(first.t, second.t))}. Eq. 5 makes the features by applying ξ₂ to X itself, and
    then the product is {dot(first.t, by_eq_5):.3f}.
""")

r"""
We follow Eq. 5. (`ta.PLS(k, projection="rotations")` gives the $t$'s, as scikit-learn does.) Here
is the paper's whole method, which it calls PLSSI. Lesson 8 explains `unit_variance`.
"""

show.source(zeng.plssi)
show.question(
    """
    **Predict.** Multiply the counts of "said" by 100. What happens to LSI's first direction, and
    to PLS's? What if you multiply those of "port" instead?
    """,
    """
    LSI's swings round to almost pure "said". PLS's does not move: that word's covariance with each
    label is 0, and 100 times 0 is 0. But "port" does vary with a label, so at 100 times the size it
    takes over both. PLS weighs a term by its size *and* its bearing on the labels, which is why the
    weighting of lesson 2 still matters.
    """,
)

r"""
## On a corpus

`ta.PLS` does the same on sparse rows. The weights and the test documents are those of lesson 6.
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
ltc = ta.Ltc().fit(train.X)
seen, unseen = ltc.transform(train.X), ltc.transform(test.X)
K = min(12, len(seen) // 2, seen.width)
pls, lsi = ta.PLS(K).fit(seen, train.y), ta.LSI(K).fit(seen)
show.table(
    "The heaviest words of each ξ; a minus marks a negative weight",
    ["k", "t·u", "words"],
    zip(range(1, 9), pls.covariances_, (" ".join(words[:7]) for words in pls.leading_words())),
    places=1,
)
show.say(f"""
    With one label a document, each row of Y adds up to 1, and its last column follows from the
    others. So for {len(set(train.y))} classes, XᵀY has at most {len(set(train.y)) - 1} σ above 0.
    Any directions beyond that many come only from what deflation leaves over: see what becomes of
    t·u there.
""")

r"""
Now the test. Give each projected document the length 1, train an SVM on the first $k$ directions,
and score it on the test documents.
"""


def accuracy(method: ta.PLS | ta.LSI, k: int) -> float:
    few = method.smaller(k)
    model = ta.Pipeline(ta.UnitLength(), ta.LinearSVM(tolerance=1e-3))
    model.fit(few.transform(seen), train.y)
    return float(model.score(few.transform(unseen), test.y))


ks = [k for k in (1, 2, 3, 4, 5, 6, 8, 12) if k <= min(len(pls.components_), len(lsi.components_))]
by_pls, by_lsi = ({k: accuracy(method, k) for k in ks} for method in (pls, lsi))
show.figure(
    "07_accuracy",
    draw.chart(
        "How many directions are needed?",
        "directions, k",
        "accuracy on the test documents",
        draw.line("PLS", by_pls),
        draw.line("LSI", by_lsi),
    ),
    " ".join(
        f"At k = {k}, PLS gets {by_pls[k]:.0%} right, and LSI {by_lsi[k]:.0%}."
        for k in sorted({ks[:4][-1], ks[-1]})
    ),
)

r"""
## A warning

PLS has seen the labels, so a picture of its *training* documents flatters it. To see how much, give
up to 60 documents labels that mean nothing: "heads" for a random half, and "tails" for the rest. Do
the same with test documents.
"""


def tossed(part: lesson.Part) -> lesson.Part:
    rows = Random(0).sample(range(len(part.y)), min(60, len(part.y)))
    return lesson.Part(part.X[rows], [["heads", "tails"][i % 2] for i in range(len(rows))])


coins = {"training": tossed(train), "test": tossed(test)}
fooled = ta.Pipeline(ta.Ltc(), ta.PLS(2)).fit(*coins["training"])
places = {name: fooled.transform(part.X).tolist() for name, part in coins.items()}
judge = ta.LinearSVM(C=100).fit(places["training"], coins["training"].y)


def draw_coins(name: str) -> tuple[draw.Chart, str]:
    series = {key: draw.scatter([[*x, 0][:2] for x in places[key]], coins[key].y) for key in coins}
    picture = draw.chart(
        f"Random labels under PLS: {name} documents",
        "direction 1",
        "direction 2",
        *series[name],
        unseen=series["training"] + series["test"],
    )
    right = judge.score(places[name], coins[name].y)
    return picture, f"An SVM, fitted to the training documents, gets {right:.0%} of these right."


show.figure("07_seen", *draw_coins("training"))
show.figure("07_unseen", *draw_coins("test"))

r"""
With more terms than documents, there is nearly always a direction that parts any two groups. Only
new documents can show whether it means anything. So PLS must be fitted on the training set alone,
a point to which lesson 13 returns.

## Exercise
"""

show.exercise("pls_weights")
