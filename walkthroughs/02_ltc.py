# %%
"""ltc weights."""

import math
from statistics import fmean

import textabs_ref as ta
from textabs_ref.experiments.splits import readable_words
from textabs_ref.literal.vectors import best_columns
from textabs_ref.numerics.vectors import dot, norm
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series

page = Page(
    "2. ltc weights",
    question="The commonest word in a document is seldom its subject. What should a word weigh?",
    passage="Zeng et al., section 3.1, third paragraph, and `textabs_ref/text/weighting.py`.",
)

# %%
page.section("Three letters, three repairs")
page.say("""
    $ l   1 + ln n       a word said ten times is not ten times as important
    $ t   ln(N / df)     a word that is in df of the N documents tells less as df grows
    $ c   length 1       a long document is not more about its subject than a short one
""")
terms = ["oil", "price", "said", "wheat"]
counts = [[3, 1, 4, 0], [0, 1, 1, 1], [0, 0, 5, 2], [0, 0, 1, 1]]
ltc = ta.Ltc().fit(counts)
weights = ltc.transform(counts).tolist()
page.table("Counts", ["document", *terms], [(i, *row) for i, row in enumerate(counts)])
page.say(f"Take document 0 through the three steps. Here N = {len(counts)}.")
df = [sum(n > 0 for n in column) for column in zip(*counts)]
logs = [1 + math.log(n) if n else 0.0 for n in counts[0]]
products = [log * idf for log, idf in zip(logs, ltc.idf_)]
page.table(
    "Document 0",
    ["term", "n", "l = 1 + ln n", "df", "t = ln(N / df)", "l · t", "ltc"],
    zip(terms, counts[0], logs, df, ltc.idf_, products, weights[0]),
)
page.say(f"""
    The column l · t has length {norm(products):.3f}, and dividing by that gives the last column.
    The document's commonest word, "said", is in every document and weighs nothing.

    The paper's formula stops at l · t. The "c" is in the name that it gives, and we apply it: see
    `docs/readings.md`.
""")
page.table("Weights", ["document", *terms], [(i, *row) for i, row in enumerate(weights)])
page.say(f"""
    Rows of length 1 make a dot product a cosine. By their counts, documents 0 and 2 are alike, with
    cosine {dot(counts[0], counts[2]) / norm(counts[0]) / norm(counts[2]):.2f}, all of it from
    "said". By their weights the cosine is {dot(weights[0], weights[2]):.2f}.
""")

# %%
corpus = page.corpus()
bag = ta.BagOfWords(min_df=5)
X = bag.fit_transform(corpus.texts)
words = readable_words(bag, corpus.texts)  # "query", where the stem is "queri"
ltc = ta.Ltc().fit(X)
longest = max(range(len(X)), key=lambda i: sum(X[i].values))
n, weight = X[longest].tolist(X.width), ltc.transform(X)[longest].tolist(X.width)
page.table(
    f"The leading terms of the longest document, whose class is {corpus.labels[longest]}",
    ["by count", "n", "by weight", "n", "df", "ltc"],
    [
        (words[a], n[a], words[b], n[b], len(X.T[b].columns), weight[b])
        for a, b in zip(best_columns(n, 6), best_columns(weight, 6))
    ],
)
page.chart(
    Chart(
        "02_weights",
        "Rarity counts for more than repetition",
        "count in the document, n",
        "weight before scaling to length 1",
        [
            series(
                f"df = {len(X.T[j].columns)}, as for “{words[j]}”",
                range(1, 9),
                [(1 + math.log(times)) * ltc.idf_[j] for times in range(1, 9)],
            )
            for j in (ltc.idf_.index(max(ltc.idf_)), ltc.idf_.index(min(ltc.idf_)))
        ],
    )
)
page.say("""
    Does it help? N and df are learned, so they must come from the training documents alone. A
    `Pipeline` sees to that. The classifier here lets the ten most similar documents vote.
""")
on_counts = fmean(ta.cross_validate(ta.KNN(10), X, corpus.labels))
on_weights = fmean(ta.cross_validate(ta.Pipeline(ta.Ltc(), ta.KNN(10)), X, corpus.labels))
page.say(
    f"It is right on {on_counts:.1%} of unseen documents by counts, and {on_weights:.1%} by ltc."
)
page.of_sample("""
    So here it does harm. The words that mark the sample's classes are among its commonest, and "t"
    weighs them down. ltc is a guess about what matters, made without looking at the labels. Try
    `--corpus citeseer` to see how the guess fares on real text.
""")

# %%
page.section("Exercise")
page.say("""
    Return the ltc weights of a table of counts. A count of 0 weighs 0, and a row whose weights are
    all 0 stays so. When that passes, leave out the "c" and see what the oracle says.
""")


def ltc_weights(counts: list[list[float]]) -> list[list[float]]:
    raise NotImplementedError


page.mark("ltc", lambda counts: {"weights": ltc_weights(counts)})
