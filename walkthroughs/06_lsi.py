r"""
# 6. The SVD and LSI

Without any labels, which few directions say most about a set of documents?

Have open: Zeng et al., the second paragraph of section 1, and case 2 of section 3.2.
"""

from itertools import accumulate, combinations
from math import cos, radians, sin

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import zeng
from textabs_ref.literal.vectors import dot, norm, times, unit

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## One number in place of two

Here are six documents, as counts of "oil" and "port". Suppose that each may keep only one number.
Selection would keep one of the columns, but we can also mix them.

A **direction** $v$ is a vector of length 1, with a weight for each term. Draw a line along it, and
let each document $x$ cast a shadow straight on to that line. The shadow falls at $x \cdot v$: that
is the document's **projection**. The list of them all is $X v$. The code takes several directions
at once, and calls each $ξ$, as the paper does. Its remark on `nipals` can wait for lesson 7.
"""

show.source(zeng.project)
cloud = [[1, 0], [3, 1], [5, 3], [0, 1], [1, 3], [3, 5]]
directions = {angle: [cos(radians(angle)), sin(radians(angle))] for angle in range(0, 180, 15)}
kept = {angle: norm(times(cloud, v)) ** 2 for angle, v in directions.items()}
whole = zeng.frobenius(cloud) ** 2


def draw_direction(angle: int) -> tuple[draw.Chart, str]:
    v = directions[angle]
    picture = draw.chart(
        "A direction, turning",
        "count of “oil”",
        "count of “port”",
        *draw.shadows(cloud, v),
        draw.where("the line along v", [-v[1], v[0]], 0, low=[-3, -2], high=[7, 6]),
        draw.points("documents", cloud),
        equal_units=True,
    )
    caption = f"""At {angle}°, v = {show.shown(v, 2)}. The squares of the projections add up to
        {kept[angle]:.1f}, and those of the grey lines to {whole - kept[angle]:.1f}."""
    return picture, caption


show.steps("06_turning", map(draw_direction, directions), telling=3)

r"""
The grey lines are what the one number fails to record. By Pythagoras, what is kept and what is lost
always add up to 90, the sum of the squares of all the counts. So the direction that keeps most also
loses least. It lies at 45°. Check it: there each projection is (oil + port) / √2, and their squares
add up to 2 · (1 + 16 + 64) / 2 = 81.

That direction is the first **singular vector**, $v_1$. The length of $X v_1$, here √81 = 9, is the
first **singular value**, $σ_1$. The second is the best direction at right angles to the first. In a
plane only 135° is left, with $σ_2 = 3$. With more terms there is a third, and so on.

## All the directions at once

Now take three terms. Documents 0 and 1 are on one subject, and have no word in common. Only
document 2 shows that their words go together.

For each singular vector, divide the projections by their length: $u = X v / σ$. So $v$ is a pattern
of terms, $u$ says which documents have it, and $σ$ is its strength.
"""

terms = ["oil", "petroleum", "wheat"]
X = [[1, 0, 0], [0, 1, 0], [2, 2, 0], [0, 0, 2]]
patterns = [(sigma, unit(times(X, v)), v) for sigma, v in zeng.svd(X)]
show.table("X", ["document", *terms], [(i, *row) for i, row in enumerate(X)])
show.table(
    "Its three patterns",
    ["k", "σ", "u, over the documents", "v, over the terms"],
    [(k, *pattern) for k, pattern in enumerate(patterns, 1)],
)

r"""
Each pattern makes a table of X's shape, whose entry for document $i$ and term $j$ is $σ u_i v_j$.
These layers add up to X exactly. With the $u$'s as the columns of $U$, the $v$'s as those of $V$,
and the $σ$'s down the diagonal of $Σ$, that is the **singular value decomposition**, or SVD:

$$
X = σ_1 u_1 v_1^\top + σ_2 u_2 v_2^\top + \dots = U Σ V^\top
$$
"""

layers = [[[sigma * u_i * v_j for v_j in v] for u_i in u] for sigma, u, v in patterns]
show.table(
    "Check that the layers add up to X",
    ["document", "layer 1", "layer 2", "layer 3", "X"],
    zip(range(4), *layers, X),
    places=1,
)

r"""
Layer 1 says "about oil, under either name", layer 2 "about wheat", and layer 3 "oil rather than
petroleum". The squares of a layer's entries add up to its $σ^2$: 9, 4 and 1, of X's 14.

## LSI keeps the first few

**Latent semantic indexing** drops the weak layers. A document becomes its projections on the first
$K$ singular vectors. No other $K$ directions keep more of the sum of squares.
"""

show.source(zeng.lsi)
T = zeng.lsi(X, training=X, K=2)
show.table("Under LSI, with K = 2", ["document", "x·v₁", "x·v₂"], zip(range(4), *zip(*T)))
show.say(f"""
    The cosine of documents 0 and 1 was {dot(X[0], X[1]):g}, and is now
    {dot(unit(T[0]), unit(T[1])):g}. Layer 3 was all that told them apart. LSI has found a pair of
    synonyms, and nobody told it anything about words.
""")
show.question(
    """
    **Predict.** Make document 3 longer: `[0, 0, 4]`. What is $v_1$ now? And what does LSI with
    $K = 1$ make of the three documents on oil?
    """,
    """
    The wheat layer now has $σ = 4$, which beats 3, so $v_1$ = (0, 0, 1). All three documents on oil
    project to 0. LSI follows sheer size, and one long document can outweigh three short ones. That
    is a reason to give every document the length 1 first, as ltc does.
    """,
)

r"""
## How the directions are found

You can take this section on trust. To try every direction is hopeless among a thousand terms. But
mix two rows of X by a rotation, and every direction keeps just what it kept before. And once all
the rows are at right angles, they *are* the singular vectors, with the $σ$'s as their lengths. So
Jacobi's method turns each pair of rows until it is at right angles. A *sweep* does that once for
every pair. Three terms leave room for only three rows at right angles, so one of our four must
shrink to nothing.
"""

show.source(zeng.turned, zeng.jacobi_sweeps, zeng.svd)
sweeps = list(zeng.jacobi_sweeps(X, rounding=1e-9))
show.table(
    "The lengths of X's rows become its singular values",
    ["sweeps", "lengths of the rows", "largest dot product of two, in size"],
    [
        (n, [*map(norm, rows)], max(abs(dot(a, b)) for a, b in combinations(rows, 2)))
        for n, rows in enumerate(sweeps[:3])
    ],
)

r"""
## On a corpus

`ta.LSI` finds only the first few directions, which is far quicker. As in the paper, it works on ltc
weights. Here are the heaviest words of each; a minus marks a negative weight.
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
ltc = ta.Ltc().fit(train.X)
weights = ltc.transform(train.X)
lsi = ta.LSI(min(20, *weights.shape)).fit(weights)
print(lsi.smaller(min(5, len(lsi.components_))))

r"""
No ltc weight is negative, and no mean is subtracted, so the first direction needs no minus: it
points into the thick of the documents. The contrasts come after it.
"""

squares = [sigma**2 for sigma in lsi.singular_values_]
shares = dict(enumerate(accumulate(s / weights.norm() ** 2 for s in squares), 1))
show.figure(
    "06_values",
    draw.chart(
        "The singular values",
        "direction, k",
        "σ",
        draw.line("", dict(enumerate(lsi.singular_values_, 1))),
        unseen=[draw.level("", 0)],
    ),
    f"""The first direction keeps {shares[1]:.0%} of the sum of squares, and the first
    {len(shares)} together keep {shares[len(shares)]:.0%}.""",
)

r"""
A classifier can do without most of the sum of squares, if what is kept tells the classes apart. So
project the test documents, and colour them by their classes, which LSI never saw.
"""

projected = lsi.transform(ltc.transform(test.X)).tolist()
ks = range(1, min(9, len(squares)))


def draw_pair(k: int) -> tuple[draw.Chart, str]:
    series = draw.scatter([row[k - 1 : k + 1] for row in projected], test.y)
    picture = draw.chart(
        "Test documents under LSI", f"direction {k}", f"direction {k + 1}", *series
    )
    across, up = (" ".join(words[:4]) for words in lsi.leading_words()[k - 1 : k + 1])
    return picture, f"Direction {k}: {across}. Direction {k + 1}: {up}."


show.steps("06_documents", map(draw_pair, ks), telling=len(ks) // 4)

r"""
Where a class stands apart, that is because it is also a large pattern of words that occur together.
A small class need not be one, and a large pattern need not be a class. Lesson 7 lets the labels
choose the directions.

## Exercise
"""

show.exercise("power_method")
