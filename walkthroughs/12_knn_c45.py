r"""
# 12. kNN and C4.5

How can documents be classified without a line: by example, or by asking questions?

Have open: Zeng et al., section 3.2. The paper uses these two beside the SVM, to show that its
features do not suit just one kind of classifier.
"""

from math import log2

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import c45, knn, vectors

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## The neighbours vote

The method of the **$k$ nearest neighbours** (kNN) learns nothing. It keeps the training documents,
and gives a new one the class of those that are most like it. Likeness is the **cosine** of the
angle between two rows, so a text is just like itself written out twice:

$$
\cos(a, b) = \frac{a \cdot b}{\lVert a \rVert \lVert b \rVert}
$$

Each of the $k$ neighbours votes for its class, and its cosine is the weight of its vote. (The paper
says only that votes are weighted by distance.)
"""

show.source(knn.cosine, knn.neighbours, knn.vote_shares)
terms, classes, names = ["oil", "wheat"], ["crude", "grain"], "ABCDEFG"
X = [[8, 6], [12, 5], [6, 0], [3, 4], [5, 12], [0, 5], [0, 9]]
y = [0, 0, 0, 1, 1, 1, 1]
new = [4, 3]
show.table(
    f"Seven documents, against a new one with the counts {show.shown(new)} and so the length 5",
    ["", "class", *terms, "x · new", "‖x‖", "cosine"],
    [
        (name, classes[c], *x, vectors.dot(x, new), vectors.norm(x), knn.cosine(x, new))
        for name, c, x in zip(names, y, X)
    ],
)


def draw_vote(k: int) -> tuple[draw.Chart, str]:
    near = knn.neighbours(X, new, k)
    marks = [draw.points(classes[c], [x], [name]) for name, c, x in zip(names, y, X)]
    marks.append(draw.points("the new document", [new]))
    rays = [draw.path(classes[c], [[0, 0], X[i]] if i in near else []) for i, c in enumerate(y)]
    chart = draw.chart("The neighbours, by angle", "oil", "wheat", *marks, *rays, equal_units=True)
    votes = [" + ".join(f"{near[i]:.2f}" for i in near if y[i] == c) or "0" for c in (0, 1)]
    shares = knn.vote_shares(near, y)
    tie = " Two tie for the last place, and both vote." * (len(near) > k)
    return (
        chart,
        f"""k = {k}.{tie} Crude gets {votes[0]}, and grain {votes[1]}. So
        {classes[vectors.argmax(shares)]} wins, with {max(shares):.0%}.""",
    )


show.steps("12_votes", map(draw_vote, range(1, 7)), telling=3)

r"""
A line joins each voter to the origin. D lies closest to the new document, but A and B point more
nearly its way. At $k = 4$ each class has two voters, and the weights decide. At $k = 6$ all seven
vote, since F and G tie, and grain wins only because it is the larger class. So a small $k$ trusts
single documents, and a large one drowns small classes.

If a document may have several labels, there is no one winner. `ta.KNN` then gives each label whose
share passes a threshold. The paper names none, so we let each training document be voted on by the
others, and take the threshold with the best F1.

## One question

A **decision tree** asks, "Is this feature at most so much?" A question's **gain** is the mutual
information between its answer and the class (lesson 3), here in *bits*, with logarithms to base 2:
the entropy (`info`) of the classes before it is asked, less their mean entropy after. C4.5 calls a
document a *case*, and a feature an *attribute*.
"""

show.source(c45.gain)
crude = [[1, 1], [1, 3], [4, 2], [5, 0], [5, 1], [5, 2], [5, 4], [6, 1]]
grain = [[0, 1], [0, 4], [1, 2], [2, 1], [2, 2], [2, 3], [2, 4], [4, 3], [5, 3], [6, 3]]
cases = [(x, 0) for x in crude] + [(x, 1) for x in grain]


def tally(some: c45.Cases) -> list[int]:
    """How many are crude, and how many grain."""
    return [sum(c == label for _, c in some) for label in (0, 1)]


cuts = [(0, 0), (0, 1), (0, 2), (0, 4), (0, 5), (1, 1), (1, 2), (1, 3)]  # (attribute, at most)
sides = {cut: [tally(side) for side in c45.sides(cases, *cut)] for cut in cuts}


def draw_cut(cut: tuple[int, int]) -> tuple[draw.Chart, str]:
    (j, most), (yes, no) = cut, sides[cut]
    knife = draw.where("the question", [1 - j, j], most + 0.5, [-0.5, -0.5], [6.5, 4.5])
    marks = draw.points("crude", crude), draw.points("grain", grain)
    return (
        draw.chart(f"Is {terms[j]} at most {most}?", "oil", "wheat", *marks, knife),
        f"""Yes for {yes[0]} crude and {yes[1]} grain; no for {no[0]} and {no[1]}.
        The gain is {c45.info(tally(cases)):.3f} - {sum(yes)}/{len(cases)} · {c45.info(yes):.3f} -
        {sum(no)}/{len(cases)} · {c45.info(no):.3f} = {c45.gain(yes, no):.3f}.""",
    )


show.steps("12_questions", map(draw_cut, cuts), telling=2)

r"""
Those are all the cuts that leave at least two cases on each side. C4.5 does not just take the best.
The best of many looks good by luck alone, so an attribute is charged for the cuts that it tried.
What is left is divided by the entropy of the answer itself, which is 1 bit for an even cut and less
for a lopsided one. That is the **gain ratio**.
"""

show.source(c45.offer)
offers = [c45.offer(cases, j, cases) for j in (0, 1)]
rows = []
for j, offer in enumerate(offers):
    gains = [c45.gain(*sides[cut]) for cut in cuts if cut[0] == j]
    charge = log2(len(gains)) / len(cases)
    ratio = offer[1] if offer else "no offer"
    rows.append((terms[j], len(gains), max(gains), charge, max(gains) - charge, ratio))
show.table(
    f"What each attribute offers. The charge is log₂(cuts) / {len(cases)}",
    ["attribute", "cuts", "best gain", "charge", "left", "gain ratio"],
    rows,
)

r"""
The best cut of "oil" has nine cases on each side, so its gain is divided by 1. Of the offers with
at least average gain, the highest ratio wins.

## The tree grows, and is pruned

Ask that question, and then treat each side in the same way, until no attribute has an offer. In the
figure, each node shows its cases as crude : grain.

Such a tree fits accidents too. So each leaf bears a second kind of charge, a pessimist's number of
errors: the most that its record could plausibly hide. A leaf that gets two cases out of two right
is still charged 1, since two cases prove little. To **prune** is to put one leaf in place of a
subtree, wherever that leaf is charged no more, give or take 0.1. Before that, `collapse` drops any
subtree that saves no training error.
"""

show.source(c45.grow, c45.estimated_errors)
grown = c45.grow(cases, cases)
pruned = c45.prune(c45.collapse(grown, cases), cases)


def top(tree: c45.Tree, cases: c45.Cases, levels: int) -> c45.Tree:
    """The tree as it stood after so many levels of questions."""
    if not levels or not isinstance(tree, c45.Node):
        return c45.leaf(cases)
    yes, no = c45.sides(cases, tree.attribute, tree.threshold)
    left, right = top(tree.left, yes, levels - 1), top(tree.right, no, levels - 1)
    return c45.Node(tree.attribute, tree.threshold, left, right)


stages = {f"Grown to depth {levels}": top(grown, cases, levels) for levels in range(4)}
stages["Pruned"] = pruned
show.steps(
    "12_tree",
    [
        (
            draw.tree(stage, tree, cases, terms, classes, 4),
            f"""{stage}, it gets {c45.errors(tree, cases)} of the {len(cases)} cases wrong, and is
            charged {c45.errors(tree, cases, c45.estimated_errors):.2f}.""",
        )
        for stage, tree in stages.items()
    ],
    telling=3,
)
charges = [c45.estimated_errors(N, E) for N, E in [(2, 0), (3, 1), (4, 0)]]  # cases, errors
show.say(f"""
    Check the pruning. On the left of the root, three leaves are charged
    {" + ".join(f"{charge:.2f}" for charge in charges)} = {sum(charges):.2f}. One leaf, with 2 of
    its 9 cases wrong, is charged {c45.estimated_errors(9, 2):.2f}. So two questions go, though they
    saved an error.
""")
show.question(
    """
    **Predict.** Multiply every count of "oil" by ten, in the training documents and the new ones.
    Can that change what the tree says? What kNN says? And what if you turn all the points by 45°
    about the origin instead?
    """,
    """
    Stretching one axis leaves the tree's answers as they were: it sees only the order of each
    attribute's values. But it changes the angles, and kNN would now listen to little but "oil".
    That is why kNN needs weights such as ltc.

    Turning keeps every angle, so kNN does not notice. But the tree can cut only along the axes, and
    would need a staircase of questions where one had served. So it matters to a tree *which*
    directions LSI or PLS chooses, and to kNN only what space they span.
    """,
)

r"""
## On a corpus

`ta.C45` grows and prunes the same tree, faster. Here are its first levels, on counts of words. A
leaf shows its class, its training documents and, after a slash, how many of those it gets wrong.
Where a line has neither a leaf nor more lines under it, the tree goes on out of sight.
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
lines = ta.C45().fit(*train).to_text().splitlines()
print("\n".join([line for line in lines if line.count("|") < 4][:16]))
typical = sorted(sum(n > 0 for n in row) for row in train.X.tolist())[len(train.y) // 2]
show.say(f"""
    The whole tree takes {len(lines):,} lines. A typical document has {typical:,} of the
    {train.X.width:,} terms.
""")

r"""
A document lacks most words, so a question about one word tends to peel off a few documents and
leave the rest. kNN has a like trouble: two short texts on one subject may share no word. Every
document has a value along each direction of PLS (lesson 7). See what that does for the two.
"""

K = min(len(set(train.y)), 10)
features: dict[str, list[object]] = {
    "ltc terms": [ta.Ltc()],
    f"PLS, {K} dimensions": [ta.Ltc(), ta.PLS(K), ta.UnitLength()],
}
ks = [k for k in (1, 3, 10, 30, 100, 300) if k < len(train.y)]
by_knn, by_tree = {}, {}
for name, steps in features.items():
    reducer = ta.Pipeline(*steps).fit(*train)
    seen, unseen = reducer.transform(train.X), reducer.transform(test.X)
    by_knn[name] = {k: ta.KNN(k).fit(seen, train.y).score(unseen, test.y) for k in ks}
    by_tree[name] = ta.C45().fit(seen, train.y).score(unseen, test.y)
show.figure(
    "12_neighbours",
    draw.chart(
        "kNN and C4.5, on terms and on PLS",
        "neighbours, k",
        "accuracy",
        *(draw.line(f"kNN on {name}", found) for name, found in by_knn.items()),
        *(draw.level(f"C4.5 on {name}", found) for name, found in by_tree.items()),
        log_x=True,
    ),
    " ".join(
        f"""On {name}, kNN scores from {min(found.values()):.1%} to {max(found.values()):.1%}, and
        C4.5 {by_tree[name]:.1%}."""
        for name, found in by_knn.items()
    ),
)

r"""
The paper takes $k = 100$ on terms, and $k = 10$ on LSI and PLS. It is tempting to read the best $k$
off a figure like this one, and report its accuracy. The next lesson says why not.

## Exercise
"""

show.exercise("neighbours_vote")
