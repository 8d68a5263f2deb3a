r"""
# 4. The abstraction hierarchy

Which words can share a column, so that a classifier hardly notices?

Have open: Caragea et al., "Feature Abstraction", with Eqs. 2-4 and Figure 2.
"""

from itertools import combinations

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import caragea, vectors

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## What a word says about the class

Selection throws most words away. Abstraction keeps them all, but adds up the columns of words that
*say the same thing about the class*. So first we need what a word says.

Count its tokens, that is its occurrences, in the documents of each class. Divided by their sum,
these counts are the word's **class context** $p(C \mid w)$: your best guess at the class, after one
sight of the word. (Eq. 1 counted documents. Eqs. 2-4 count tokens.) The paper writes `#[w, c]` for
the tokens of word $w$ in class $c$.
"""

show.source(caragea.class_context)
counts = {"oil": [7, 1], "barrel": [4, 0], "price": [4, 4], "tonne": [1, 3], "wheat": [0, 8]}
total = sum(map(sum, counts.values()))
contexts = {word: caragea.class_context(n) for word, n in counts.items()}
show.table(
    f"Five words, and {total} tokens",
    ["word", "in crude", "in grain", "share of the tokens, p(w)", "context, p(C|w)"],
    [(word, *n, sum(n) / total, contexts[word]) for word, n in counts.items()],
)

r"""
## The cost of one merge

To merge two words is to stop telling them apart. Their counts add up, so the new context is a
mixture of theirs, weighted by $π_1$ and $π_2$, their shares of the pair's tokens (Eq. 3). A mixture
is vaguer than its parts. The **Jensen-Shannon divergence** is by how much, in entropy (lesson 3):

$$
\mathrm{JS}(p, q) = H(π_1 p + π_2 q) - π_1 H(p) - π_2 H(q)
$$

That much is lost on each token of the two words. Eq. 4 multiplies it by their share of all tokens:

$$
d(a, b) = (p(a) + p(b)) \cdot \mathrm{JS}(p(C \mid a), p(C \mid b))
$$

Here are Eqs. 3 and 4. `js_divergence` is left for you to write in the exercise.
"""

show.source(caragea.abstraction_context, caragea.merge_cost)
costs = {
    (a, b): caragea.merge_cost(counts[a], counts[b], total) for a, b in combinations(counts, 2)
}
show.table(
    "Eq. 4 for every pair",
    ["", *list(counts)[1:]],
    [(a, *(costs.get((a, b), "") for b in list(counts)[1:])) for a in list(counts)[:-1]],
    places=4,
)
show.say(f"""
    Check the first. “oil” and “barrel” together have the counts (11, 1), and π = (8/12, 4/12). The
    entropies are {vectors.entropy([11 / 12, 1 / 12]):.4f} for the mixture,
    {vectors.entropy(contexts["oil"]):.4f} for “oil” and 0 for “barrel”. So JS =
    {caragea.js_divergence(contexts["oil"], contexts["barrel"], [8 / 12, 4 / 12]):.4f}, and
    12/{total} of that is {costs["oil", "barrel"]:.4f}.
""")

r"""
## Merge by merge

Merge the cheapest pair, and treat it as one word from then on. Repeat until one is left. The record
of the merges is a tree, the **hierarchy**, whose *nodes* are the words and the groups made of them.
Stop when $m$ nodes are left, and you have its **$m$-cut**, $γ$: $m$ groups of words, called
*abstractions*.
"""

show.source(caragea.agglomerate, caragea.cut)
merges = list(caragea.agglomerate(list(counts.values())))


def information(groups: list[list[int]], class_counts: list[list[float]]) -> float:
    """I(A; C): what a token's group says about its class."""
    by_class = vectors.transposed(class_counts)
    return caragea.mutual_information(caragea.abstract_features(by_class, groups))


table = [list(map(float, n)) for n in counts.values()]
left = {m: information(caragea.cut(merges, m), table) for m in (5, 4, 3, 2, 1)}


def draw_cut(m: int) -> tuple[draw.Chart, str]:
    names = dict(enumerate(counts))
    groups = " | ".join(" + ".join(names[w] for w in group) for group in caragea.cut(merges, m))
    cost = f"This merge cost {merges[4 - m].cost:.4f}, and leaves" if m < 5 else "The words hold"
    picture = draw.dendrogram("Five words, merge by merge", merges, names, m)
    return picture, f"The {m}-cut: {groups}. {cost} I(A; C) = {left[m]:z.4f}."


show.steps("04_five_words", map(draw_cut, left), telling=2)

r"""
Step through it, and watch $I(A; C)$, the mutual information between a token's group and its class.
It was worked out afresh at each step, and *it falls by exactly the cost of the merge*. That is the
reason for Eq. 4: it is the information about the class that the merge throws away.
"""

show.question(
    """
    **Predict.** Add a sixth word, "cocoa", with the counts `[0, 1]`. It has nothing to do with
    wheat. What is it merged with first, and at what cost?
    """,
    """
    With "wheat", for nothing: both have the context (0, 1). The hierarchy knows nothing of meaning,
    only of classes. And it trusts a context that rests on one token as it does one that rests on a
    thousand. So it matters that the paper first drops the words in fewer than ten documents.
    """,
)

r"""
## On a corpus

`ta.Abstraction` builds the same tree, faster. A document's new features are its counts, summed
within each group. Take as many groups as there are classes, up to eight.
"""

show.source(caragea.abstract_features)
corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
tree = ta.Abstraction(min(len(set(train.y)), 8)).fit(*train)
print(tree)


def draw_top(m: int) -> tuple[draw.Chart, str]:
    under = {j: [j] for j in range(train.X.width)}
    for new, (a, b, _) in enumerate(tree.merges_[:-9], start=train.X.width):
        under[new] = tree.merges_.commonest(under.pop(a) + under.pop(b))
    leaves = {a: ", ".join(train.words[j] for j in own[:2])[:24] for a, own in under.items()}
    kept = sum(merge.cost for merge in tree.merges_[::-1][: m - 1])
    share = vectors.ratio(kept, sum(merge.cost for merge in tree.merges_))
    picture = draw.dendrogram("The top of the tree, with two words a node", tree.merges_, leaves, m)
    return (
        picture,
        f"""The {m}-cut keeps {share:.0%} of what {train.X.width:,} words say. The axis
        starts at what the earlier merges lost.""",
    )


show.steps("04_top", map(draw_top, range(10, 0, -1)), telling=10 - tree.m_)

r"""
How much do $m$ columns keep, beside selection? Give selection its $m - 1$ best words, and one more
column that counts all the others.
"""

ms = [m for m in (1, 2, 3, 4, 6, 10, 25, 50, 100, 250) if m < train.X.width] + [train.X.width]
ranking = ta.MutualInformation(train.X.width).fit(*train).selected_
whole = caragea.mutual_information(tree.class_counts_) or 1

by_merging, by_selecting = {}, {}
for m in ms:
    selection = [[j] for j in ranking[: m - 1]] + [ranking[m - 1 :]]
    by_merging[m] = information(tree.groups(m), tree.class_counts_) / whole
    by_selecting[m] = information(selection, tree.class_counts_) / whole
show.figure(
    "04_information",
    draw.chart(
        "Information kept by m columns",
        "columns, m",
        "share of what all the words say",
        draw.line("abstraction", by_merging),
        draw.line("selection", by_selecting),
        log_x=True,
    ),
    f"At m = 10, abstraction keeps {by_merging[10]:.0%} and selection {by_selecting[10]:.0%}.",
)

r"""
This is information about the documents that built the tree. A rare word's context is partly luck,
and luck does not carry over to new documents. Lesson 14 makes the fair test.

## Exercise
"""

show.exercise("jensen_shannon")
