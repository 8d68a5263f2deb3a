# %%
"""k nearest neighbours, and the C4.5 decision tree."""

import math
from statistics import fmean

import textabs_ref as ta
from textabs_ref import oracle
from textabs_ref.classifiers.c45_splits import choose_split
from textabs_ref.classifiers.c45_tree import estimated_errors
from textabs_ref.classifiers.knn import best_threshold
from textabs_ref.experiments.splits import readable_words
from textabs_ref.numerics.information import entropy, mutual_information
from textabs_ref.numerics.vectors import dot, norm
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series, shown

page = Page(
    "12. kNN and C4.5",
    question="How can documents be classified without a line: by example, or by asking questions?",
    passage="""Zeng et al., section 3.2, from "Note that, the kNN model"; and the openings of
    `textabs_ref/classifiers/knn.py` and `textabs_ref/classifiers/c45_splits.py`.""",
)

# %%
page.section("The neighbours vote")
page.say("""
    kNN keeps the training documents. For a new one it finds the k with the largest cosine, and each
    votes for its class with that cosine as its weight. (The paper says only that votes are weighted
    by distance.) The cosine is x · new / (‖x‖ ‖new‖).
""")
X, y = [[12, 5], [5, 12], [7, 24], [0, 3]], ["crude", "grain", "grain", "grain"]
query = [2, 0]
page.table(
    f"Counts of (oil, wheat), against the new document {shown(query)}",
    ["x", "class", "x · new", "‖x‖", "cosine"],
    [(x, c, dot(x, query), norm(x), dot(x, query) / norm(x) / norm(query)) for x, c in zip(X, y)],
)
[(crude, grain)] = ta.KNN(3).fit(X, y).vote_shares([query])
page.say(f"""
    With k = 3, grain has two neighbours to crude's one. But crude's is much nearer, and it wins
    {crude:.1%} of the vote to {grain:.1%}.

    If a document may have several labels, there is no one winner: a label is given when its share
    passes a threshold. The paper names none. We let each training document be voted on by the
    others, and take the threshold with the best F1.
""")
with_label, without = [0.9, 0.4, 0.3], [0.35, 0.1, 0.0]
page.say(f"""
    If the documents with a label got the shares {shown(with_label, 2)}, and those without it
    {shown(without, 2)}, its threshold would be {best_threshold(with_label, without):.2f}: all three
    are found, for one false alarm. It lies midway between the last share accepted and the next.
""")

# %%
page.section("A tree asks questions")
page.say("""
    C4.5 asks "is this feature at most so much?", and then treats each side in the same way. A
    question's worth is the mutual information between its answer and the class, as in walkthrough 3
    but in bits. A cut must fall between different values, and leave two documents on each side.
""")
oil = [0, 0, 1, 1, 2, 3, 3, 4]
y = ["grain", "grain", "grain", "grain", "crude", "crude", "grain", "crude"]
page.table("Eight documents", ["oil", *oil], [["class", *y]])
cuts = []
for most in (0, 1, 2):
    left, right = y[: sum(x <= most for x in oil)], y[sum(x <= most for x in oil) :]
    sides = [[side.count("crude"), side.count("grain")] for side in (left, right)]
    information = mutual_information(sides) / math.log(2)
    balance = entropy([len(left) / len(y), len(right) / len(y)]) / math.log(2)
    cuts.append((f"oil ≤ {most}", *sides, information, balance))
page.table(
    "The three cuts that are allowed; each side shows (crude, grain)",
    ["question", "yes", "no", "information", "H(side)"],
    cuts,
)
split = choose_split(ta.as_matrix([[x] for x in oil]), [c == "grain" for c in y], classes=2)
assert split
page.say(f"""
    The best is oil ≤ {split.below:g}. The best of many cuts looks good by luck alone, so it is
    charged log₂({len(cuts)} cuts) / {len(y)} documents = {math.log2(len(cuts)) / len(y):.3f}, which
    leaves a gain of {split.gain:.3f}. Each feature offers its best cut in this way. Of the offers
    with at least average gain, the one with the highest gain ratio, gain / H(side), wins. H(side)
    is the entropy of the answer: 1 bit for an even cut, and less for a lopsided one.

    A tree that is grown to the end fits noise, so it is pruned. Each leaf is charged a pessimistic
    number of errors: the most that its record could plausibly hide, by `estimated_errors` in
    `textabs_ref/classifiers/c45_tree.py`. Suppose a further question split a leaf of 10 documents,
    4 of them wrong, into these two.
""")
leaves = {"one leaf": (10, 4), "left": (5, 1), "right": (5, 2)}
charged = {name: estimated_errors(*record) for name, record in leaves.items()}
page.table(
    "Pruning",
    ["", "documents", "errors", "errors charged"],
    [(name, *leaves[name], charged[name]) for name in leaves],
    places=2,
)
page.say(f"""
    The question saves an error in training, and is charged {charged["left"] + charged["right"]:.2f}
    in all, against {charged["one leaf"]:.2f}. It must lower the charge by more than 0.1 to stay, so
    it goes.
""")

# %%
corpus = page.corpus()
bag = ta.BagOfWords(min_df=5)
counts, labels = bag.fit_transform(corpus.texts), corpus.labels
lines = ta.C45().fit(counts, labels).to_text(readable_words(bag, corpus.texts)).splitlines()
page.say(f"""
    A tree on the counts takes {len(lines)} lines to print. Here are its first four levels. A leaf
    shows its class, its training documents and, after a slash, how many of them it gets wrong.
""")
page.verbatim("\n".join(line for line in lines if line.count("|") < 4))
page.say("""
    The tree is a long chain, because any one word is absent from most documents. kNN has a like
    trouble: two short texts on one subject may share no word. Dense features can help both.
""")
ks = [1, 3, 10, 30, 100]
dense = [ta.Ltc(), ta.PLS(6), ta.UnitLength()]
knn, tree = {}, {}
for name, steps in (("ltc terms", dense[:1]), ("PLS, 6 dimensions", dense)):
    knn[name] = [
        fmean(ta.cross_validate(ta.Pipeline(*steps, ta.KNN(k)), counts, labels, 3)) for k in ks
    ]
    tree[name] = fmean(ta.cross_validate(ta.Pipeline(*steps, ta.C45()), counts, labels, 3))
page.chart(
    Chart(
        "12_neighbours",
        "kNN, by the number of neighbours",
        "k",
        "accuracy",
        [series(name, ks, found) for name, found in knn.items()],
        log_x=True,
    )
)
page.table(
    "Accuracy in three folds",
    ["features", "kNN, k = 10", "C4.5"],
    [(name, knn[name][ks.index(10)], tree[name]) for name in knn],
)

# %%
page.section("Exercise")
page.say("""
    Return the row numbers of the query's k nearest neighbours, and the class that wins their vote.
    A row of zeros has cosine 0 with everything, and a negative cosine votes with weight 0. Ties may
    go either way.
""")


def classify(
    X: list[list[float]], labels: list[int], query: list[float], k: int
) -> tuple[list[int], int]:
    raise NotImplementedError


def answer(
    X: list[list[float]], labels: list[int], queries: list[list[float]], k: int
) -> dict[str, object]:
    neighbours, predictions = zip(*(classify(X, labels, query, k) for query in queries))
    return {"neighbours": neighbours, "predictions": predictions}


page.mark("knn", answer, [case.inputs for case in oracle.cases("knn")[:8]])
