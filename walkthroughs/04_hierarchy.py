# %%
"""Jensen-Shannon divergence, and the abstraction hierarchy merge by merge."""

import math
from itertools import combinations

import textabs_ref as ta
from textabs_ref.base.labels import classes_of
from textabs_ref.experiments.splits import readable_words
from textabs_ref.features.hierarchy import merged
from textabs_ref.literal.caragea import agglomerate, class_context, cut, merge_cost
from textabs_ref.numerics.information import kl_divergence, mutual_information
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, dendrogram, series, shown

page = Page(
    "4. The abstraction hierarchy",
    question="Which words can share a column, so that a classifier hardly notices?",
    passage="""Caragea et al., "Feature Abstraction", Eqs. 2-4 and Figure 2; and
    `textabs_ref/literal/caragea.py`.""",
)

# %%
page.section("A word's class context")
page.say("""
    Count each word's tokens in the documents of each class. Divided by their sum, these counts are
    the word's class context p(C|w), Eq. 2: what one sight of the word says about the class. p(w) is
    the word's share of all tokens. (Eq. 1 counted documents. Eqs. 2-4 count tokens.)
""")
counts = {"oil": [7, 1], "barrel": [4, 0], "price": [4, 4], "tonne": [1, 3], "wheat": [0, 8]}
total = sum(map(sum, counts.values()))
page.table(
    f"Five words, {total} tokens",
    ["word", "in crude", "in grain", "p(w)", "p(C|w)"],
    [(word, *n, sum(n) / total, class_context(n)) for word, n in counts.items()],
)

# %%
page.section("The cost of one merge")
page.say("""
    To merge two words is to stop telling them apart. The merged word's context is the average of
    theirs, weighted by their tokens (Eq. 3), which is the same as adding their counts.

    The Kullback-Leibler divergence says how much is lost by using that mixture in place of a word's
    own context. Jensen-Shannon is the mean of the two losses, weighted by π₁ and π₂, each word's
    share of the pair's tokens:

    $ KL(p ‖ mix) = Σ pᵢ ln(pᵢ / mixᵢ)
    $ JS(p, q)    = π₁ KL(p ‖ mix) + π₂ KL(q ‖ mix),   where mix = π₁ p + π₂ q
""")
a, b = counts["oil"], counts["barrel"]
p, q, mix = class_context(a), class_context(b), class_context(merged(a, b))
pi = [sum(a) / sum(a + b), sum(b) / sum(a + b)]
js = ta.js_divergence(p, q, pi)
page.table(
    f"Merging “oil” and “barrel” gives the counts {shown(merged(a, b))}, so mix = {shown(mix)}",
    ["word", "π", "context", "KL(context ‖ mix)"],
    [("oil", pi[0], p, kl_divergence(p, mix)), ("barrel", pi[1], q, kl_divergence(q, mix))],
    places=4,
)
page.say(f"""
    So JS = {js:.4f}, on a scale from 0 for equal contexts to at most ln 2 = {math.log(2):.4f}. That
    much is lost on each token of these two words, and they are {sum(a + b)} of the {total} tokens.
    Eq. 4 multiplies the two:

    $ d(oil, barrel) = {sum(a + b)}/{total} · {js:.4f} = {merge_cost(a, b, total):.4f}

    Rare words are therefore cheap to merge, even when their contexts differ.
""")
costs = {(v, w): merge_cost(counts[v], counts[w], total) for v, w in combinations(counts, 2)}
page.table(
    "Eq. 4 for every pair",
    ["", *list(counts)[1:]],
    [(v, *(costs.get((v, w), "") for w in list(counts)[1:])) for v in list(counts)[:-1]],
    places=4,
)

# %%
page.section("Merge by merge")
page.say("""
    Merge the cheapest pair, and repeat until one node is left. The words are nodes 0 to 4, and each
    merge makes the next number. Beside each merge stands I(A; C), the mutual information between a
    token's node and its class, worked out afresh from the counts that remain.
""")
merges = list(agglomerate(list(counts.values())))
names = list(counts)
nodes: dict[int, list[float]] = {i: list(n) for i, n in enumerate(counts.values())}
rows: list[tuple[object, ...]] = [("", "", "", "", mutual_information(list(nodes.values())))]
for new, (left, right, cost) in enumerate(merges, start=len(counts)):
    nodes[new] = merged(nodes.pop(left), nodes.pop(right))
    names.append(f"{names[left]} {names[right]}")
    rows.append((new, names[new], nodes[new], cost, mutual_information(list(nodes.values()))))
page.table("The merges", ["node", "its words", "its counts", "cost", "I(A; C)"], rows, places=4)
page.say("""
    Each cost is exactly the fall in I(A; C). That is the reason for Eq. 4: it is not just some
    distance, but the information about the class that the merge throws away.
""")
page.chart(dendrogram("04_five_words", "Five words", merges, dict(enumerate(counts)), m=3))
page.say("""
    An m-cut undoes the last m - 1 merges, which leaves m groups of words. A document's new features
    are its counts, summed within each group.
""")
groups = cut(merges, 3)
document = ta.as_matrix([[2, 1, 1, 0, 0]])
page.table(
    f"A document with the counts {shown(document.tolist()[0])}, under the 3-cut",
    [" + ".join(names[j] for j in group) for group in groups],
    document.sum_columns(groups).tolist(),
)

# %%
corpus = page.corpus()
bag = ta.BagOfWords(min_df=5)
X = bag.fit_transform(corpus.texts)
words, classes = readable_words(bag, corpus.texts), classes_of(corpus.labels)
tree = ta.Abstraction(len(classes)).fit(X, corpus.labels)

tokens = [sum(n) for n in tree.class_counts_]
table = ta.as_matrix(tree.class_counts_).T  # a row for each class, a column for each word
contexts = [class_context(n) for n in table.sum_columns(tree.groups_).T.tolist()]
page.table(
    f"The {tree.m_}-cut of {X.width:,} words",
    ["words", "leans to", "p(C|a)", "the commonest"],
    [
        (
            len(group),
            classes[context.index(max(context))],
            max(context),
            " ".join(words[j] for j in sorted(group, key=lambda j: -tokens[j])[:6]),
        )
        for group, context in zip(tree.groups_, contexts)
    ],
    places=2,
)
page.say("The words of a group need not mean the same. They only point to the same classes.")
under = {j: [j] for j in range(X.width)}
for new, (left, right, _) in enumerate(tree.merges_[:-13], start=X.width):
    under[new] = sorted(under.pop(left) + under.pop(right), key=lambda j: -tokens[j])
leaves = {node: " ".join(words[j] for j in group[:2]) for node, group in under.items()}
page.chart(
    dendrogram(
        "04_top", "The top of the tree, with two words a node", tree.merges_, leaves, tree.m_
    )
)
page.say("""
    How much of the information do m columns keep? For comparison, select the m - 1 best words by
    Eq. 1, and let one more column count all the others.
""")
ms = [m for m in (1, 2, 3, 4, 6, 10, 15, 25, 50, 100, 200, 500, 1000) if m < X.width] + [X.width]
ranking = ta.MutualInformation(X.width).fit(X, corpus.labels).selected_


def share_kept(groups: list[list[int]]) -> float:
    kept = mutual_information(table.sum_columns(groups).tolist())
    return kept / mutual_information(tree.class_counts_)


by_merging = {m: share_kept(tree.groups(m)) for m in ms}
by_selecting = {m: share_kept([*([j] for j in ranking[: m - 1]), ranking[m - 1 :]]) for m in ms}
page.chart(
    Chart(
        "04_information",
        "Information kept by m columns",
        "columns, m",
        "share of I(W; C)",
        [
            series("abstraction", ms, by_merging.values()),
            series("selection", ms, by_selecting.values()),
        ],
        log_x=True,
    )
)
page.say(f"""
    With 25 columns, abstraction keeps {by_merging[25]:.0%} and selection {by_selecting[25]:.0%}.
    But this is information about the documents that built the tree. A word seen five times has a
    context that is partly luck, and luck does not carry over to new documents.
""")

# %%
page.section("Exercise")
page.say("""
    Return the weighted Jensen-Shannon divergence, in nats. `weights` holds π₁ and π₂. Take 0 ln 0
    as 0, and note that a weight may be 0 too.
""")


def jensen_shannon(p: list[float], q: list[float], weights: list[float]) -> float:
    raise NotImplementedError


page.mark("js", lambda p, q, weights: {"divergence": jensen_shannon(p, q, weights)})
