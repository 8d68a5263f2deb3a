r"""
# 2. ltc weights

The commonest word in a document is seldom its subject. What should a word weigh?

Have open: Zeng et al., section 3.1.
"""

from math import log

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import vectors, zeng

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## Three letters, three repairs

Counts mislead in three ways, and each letter of the name mends one.

- **l**, the logarithm. A word said ten times is not ten times as important. So a count $n$ becomes
  $1 + \ln n$, and 0 stays 0.
- **t**, the inverse document frequency, or **idf**. A word that is in df of the $N$ documents tells
  less as df grows. So multiply by $\ln(N / \mathrm{df})$.
- **c**, for cosine. A long document is no more about its subject than a short one. So divide the
  row by its length as a vector, $\lVert v \rVert = \sqrt{v \cdot v}$. In the code, `unit` does
  that.

$$
v_j = (1 + \ln n_j) \cdot \ln \frac{N}{\mathrm{df}_j} \qquad x = \frac{v}{\lVert v \rVert}
$$

The paper's formula stops at $v$. The "c" is only in the name that it gives; see `docs/readings.md`.
"""

show.source(zeng.idf, zeng.ltc)
terms = ["oil", "price", "said", "wheat"]
counts: list[list[float]] = [[3, 1, 4, 0], [0, 1, 1, 1], [0, 0, 5, 2], [0, 0, 1, 1]]
df = [sum(n > 0 for n in column) for column in vectors.transposed(counts)]
idfs = [zeng.idf(len(counts), df_j) for df_j in df]
show.table(
    "Four documents",
    ["", *terms],
    [
        *((f"document {i}", *row) for i, row in enumerate(counts)),
        ("df", *df),
        ("idf", *idfs),
    ],
)

r"""
Take document 0 through the three steps. You need $\ln 2 = 0.693$ and $\ln 3 = 1.099$.
"""

logs = [1 + log(n) if n else 0.0 for n in counts[0]]
v = [log_j * idf_j for log_j, idf_j in zip(logs, idfs)]
weights = [zeng.ltc(row, idfs) for row in counts]
show.steps(
    "02_letters",
    [
        (draw.bars(f"Document 0: {name}", dict(zip(terms, row)), span=(0, 4)), caption)
        for name, row, caption in [
            ("the counts", counts[0], "By its counts, the document is about “said”."),
            ("l", logs, "The logarithm shortens the long bars: 1 + ln 3 and 1 + ln 4."),
            ("l and t", v, "Times the idf. “Said” is in every document, and ln(4 / 4) is 0."),
            ("l, t and c", weights[0], f"Divided by the row's length, {vectors.norm(v):.3f}."),
        ]
    ],
    telling=2,
)

r"""
## Why length 1

The **cosine** of the angle between two rows says how alike two documents are: 1 if they have the
same words in the same proportions, and 0 if they share none. For rows of length 1 it is just the
dot product.

$$
\cos(a, b) = \frac{a \cdot b}{\lVert a \rVert \lVert b \rVert}
$$
"""

show.table(
    "The cosine with document 0",
    ["", "by counts", "by ltc"],
    [
        (
            f"document {i}",
            vectors.dot(vectors.unit(counts[0]), vectors.unit(counts[i])),
            vectors.dot(weights[0], weights[i]),
        )
        for i in (1, 2, 3)
    ],
)

r"""
By counts, document 2 is the most like document 0, and all that they share is "said". By ltc, only
document 1 is like it at all, for they share "price".
"""

show.question(
    """
    **Predict.** Document 2 has "wheat" twice and document 3 has it once. What is their cosine, by
    ltc? And does it change if you add a fifth document, `[1, 0, 0, 0]`?
    """,
    """
    It is 1. "Said" weighs nothing, so each has only "wheat", and length 1 makes both (0, 0, 0, 1).
    With the fifth document, "said" is in four of five and weighs a little, so the cosine falls to
    0.98. A document's weights depend on all the *other* documents. That is why $N$ and df must be
    taken from the training set, and kept for use on new documents.
    """,
)

r"""
## On a corpus

From here on, `lesson.parts` divides the corpus as lesson 0 did, and counts the thousand terms that
are in most training documents. Each part is a pair `(X, y)`, of counts and labels, so `fit(*train)`
passes both. From here on, too, a stem is shown as its commonest word. `ta.Ltc` learns the idfs in
`fit`, and uses them in `transform`.
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
ltc = ta.Ltc().fit(train.X)
i = max(range(len(test.y)), key=lambda i: sum(test.X[i].values))
n, x = test.X[[i]].tolist()[0], ltc.transform(test.X[[i]]).tolist()[0]
show.table(
    f"The leading terms of the longest test document, whose class is {test.y[i]}",
    ["by count", "n", "idf", "by ltc", "n", "idf", "weight"],
    [
        (train.words[a], n[a], ltc.idf_[a], train.words[b], n[b], ltc.idf_[b], x[b])
        for a, b in zip(vectors.best_columns(n, 6), vectors.best_columns(x, 6))
    ],
    places=2,
)

r"""
Does it help? Try a classifier that has nothing but cosines to go by: it gives a document the class
of the training document that is most like it (lesson 12).
"""

by_counts = ta.KNN(1).fit(*train).score(*test)
by_ltc = ta.Pipeline(ta.Ltc(), ta.KNN(1)).fit(*train).score(*test)
show.say(f"""
    It is right on {by_counts:.1%} of the {len(test.y):,} test documents by counts, and on
    {by_ltc:.1%} by ltc. One document is worth {100 / len(test.y):.2g} points.
""")

r"""
ltc is a guess about what matters, and it is made without a look at the labels. It helps where the
commonest words are noise. It can do harm where they are the very words that mark the classes, for
"t" weighs them down. The next lesson asks the labels.

## Exercise
"""

show.exercise("ltc_weights")
