r"""
# 3. Choosing words

If a classifier may keep only $m$ words, which should they be?

Have open: Caragea et al., "Feature Selection", with Eq. 1; and Zeng et al., section 3.2.
"""

from math import log
from statistics import fmean

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import caragea, vectors, zeng

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## How much is there to know?

Before you read a document, you are unsure of its class $C$. The **entropy** says how unsure:

$$
H(C) = -\sum_c p(c) \ln p(c)
$$

It is 0 if one class is certain, and $\ln K$ if $K$ classes are equally likely. With the natural
logarithm its unit is the *nat*: the toss of a coin is worth $\ln 2 = 0.693$ nats. Take $0 \ln 0$
as 0.
"""

show.source(vectors.entropy)
y = [0, 0, 0, 0, 1, 1, 2, 2]
classes = ["crude", "grain", "ship"]
counts = {
    "oil": [2, 1, 1, 4, 0, 0, 0, 0],
    "port": [0, 0, 0, 0, 0, 0, 1, 1],
    "export": [1, 0, 0, 0, 1, 2, 1, 0],
    "price": [1, 3, 0, 0, 1, 0, 2, 0],
}
H = vectors.entropy([4 / 8, 2 / 8, 2 / 8])
show.table(
    f"Eight documents. H(C) = ½ ln 2 + ¼ ln 4 + ¼ ln 4 = {H:.3f}",
    ["class", *counts],
    zip([classes[c] for c in y], *counts.values()),
)

r"""
## Mutual information

Let $W$ be 1 if a document has some word, and 0 if not; how often makes no difference. If the word
had nothing to do with the class, the share of the documents in each cell $(C, W)$ would be
$p(C) p(W)$. Eq. 1 measures how far the true shares are from that:

$$
I(C, W) = \sum_C \sum_W p(C, W) \ln \frac{p(C, W)}{p(C) p(W)}
$$
"""

show.source(caragea.presence_table, caragea.mutual_information)


def cells(table: list[list[int]]) -> dict[str, tuple[int, float, float, float]]:
    """For each cell: its documents, p(C, W), p(C) p(W), and what it adds to Eq. 1."""
    N, found = sum(map(sum, table)), {}
    for name, row in zip(classes, table):
        for w, has in enumerate(["without", "with"]):
            p, by_chance = row[w] / N, sum(row) / N * sum(other[w] for other in table) / N
            found[f"{name}, {has}"] = row[w], p, by_chance, p * log(p / by_chance) if p else 0.0
    return found


export = caragea.presence_table(counts["export"], y)
show.table(
    "Eq. 1 for “export”",
    ["cell", "documents", "p(C, W)", "p(C) p(W)", "adds"],
    [(name, *numbers) for name, numbers in cells(export).items()],
)
show.say(f"""
    The cells add up to {caragea.mutual_information(export):.3f} nats. The cells without the word
    count too: its absence is evidence.
""")

r"""
The sum has a second meaning. Once you know $W$, you are less unsure of the class, and $I(C, W)$ is
by how much the entropy falls, on average. So it lies between 0 and $H(C)$. Watch it go from the one
to the other, with eight documents in each of two classes.
"""


def draw_word(k: int) -> tuple[draw.Picture, str]:
    table = [[8 - k, k], [k, 8 - k]]
    information = caragea.mutual_information(table)
    terms = {name: numbers[-1] for name, numbers in cells(table).items()}
    picture = draw.bars(
        "What each cell adds to Eq. 1",
        terms | {"their sum, I(C, W)": information},
        span=(-0.1, 0.7),
    )
    return (
        picture,
        f"""The word is in {k} of the crude documents and {8 - k} of the grain ones. Knowing W takes
        the entropy from 0.693 to {vectors.entropy([k / 8, 1 - k / 8]):.3f}.""",
    )


show.steps("03_word", map(draw_word, range(4, 9)), telling=3)

r"""
## Chi-square

Zeng et al. rank words by $χ^2$. It takes one class at a time against the rest. $A$ and $B$ are the
class's documents with and without the word, and $C$ (a count now) and $D$ are the same for the
rest. Without any link between the word and the class, $AD$ would equal $BC$.

$$
χ^2 = \frac{N (AD - BC)^2}{(A + B) (C + D) (A + C) (B + D)}
$$

A word's score is its highest for any class. To swap the table's rows, or its columns, changes
nothing, so `presence_table` will serve.
"""

show.source(zeng.chi_square)
chi_squares = {}
for word, column in counts.items():
    tables = [caragea.presence_table(column, [label == c for label in y]) for c in range(3)]
    chi_squares[word] = [zeng.chi_square(table) for table in tables]
show.table(
    "All four words",
    ["word", "I(C, W)", *(f"χ² for {name}" for name in classes)],
    [
        (word, caragea.mutual_information(caragea.presence_table(column, y)), *chi_squares[word])
        for word, column in counts.items()
    ],
)

r"""
"Price" is in half of every class, and scores nothing. "Oil" and "port" each mark one class
perfectly, so both have $χ^2 = N$. Mutual information prefers "oil", whose class is the larger.
Where many classes are tiny, $χ^2$ gives their words a better chance.
"""

show.question(
    """
    **Predict.** Add a fifth word, "barrel", which is in just the documents that have "oil". Which
    two words does mutual information choose? Are they the best pair?
    """,
    """
    "Oil" and "barrel", with 0.693 each; and together they say no more than either does alone. They
    cannot tell grain from ship, while "oil" and "port" get every document right. Selection scores
    each word alone, and is blind to what it has chosen already.
    """,
)

r"""
## On a corpus
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
selectors = {"mutual information": ta.MutualInformation, "χ²": ta.ChiSquare}
mi, chi = (select(8).fit(*train) for select in selectors.values())
show.table(
    f"The best of {train.X.width:,} words",
    ["by I(C, W)", "score", "by χ²", "score"],
    [
        (train.words[a], mi.scores_[a], train.words[b], chi.scores_[b])
        for a, b in zip(mi.selected_, chi.selected_)
    ],
)

r"""
Now keep the $m$ best, and train the classifier of lesson 0 on those alone. The ranking uses the
labels, so it too must be made from the training set only. A `Pipeline` sees to that.
"""

ms = [m for m in (1, 2, 5, 10, 25, 50, 100, 250) if m < train.X.width]
classifier = [ta.Ltc(), ta.LinearSVM()]
accuracy = {
    name: {m: ta.Pipeline(select(m), *classifier).fit(*train).score(*test) for m in ms}
    for name, select in selectors.items()
}
with_all = ta.Pipeline(*classifier).fit(*train).score(*test)
five = ta.MutualInformation(5).fit(*train).transform(test.X)
show.figure(
    "03_accuracy",
    draw.chart(
        "Accuracy with the m best words",
        "words kept, m",
        "test accuracy",
        *(draw.line(name, found) for name, found in accuracy.items()),
        draw.level("all words", with_all),
        log_x=True,
    ),
    f"""Five words, chosen by mutual information, get {accuracy["mutual information"][5]:.0%} right,
    and all {train.X.width:,} get {with_all:.0%}. Of the test documents,
    {fmean(not row.values for row in five):.0%} have none of the five.""",
)

r"""
That is selection's weakness. Documents that have none of the chosen words all look alike, and the
classifier can only guess. The next method keeps every word, and still needs few columns.

## Exercise
"""

show.exercise("information")
