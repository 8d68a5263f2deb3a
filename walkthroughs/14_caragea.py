# %%
"""Caragea et al., from end to end."""

from collections import defaultdict
from statistics import fmean

from textabs_ref.experiments.printed import CARAGEA
from textabs_ref.experiments.representations import Settings, views

import textabs_ref as ta
from textabs_ref.experiments.splits import make_splits
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series, shown

page = Page(
    "14. Caragea et al., from end to end",
    question="Do abstractions beat all words, selected words and topics?",
    passage="""Caragea et al., "Experiments and Results", with Figure 3 and Table 2; and
    `textabs_ref/experiments/caragea.py`.""",
)

# %%
page.section("The whole method, on four texts")
texts = ["Oil prices rose.", "Oil barrels.", "Wheat prices fell.", "Wheat harvests fell."]
y = ["crude", "crude", "grain", "grain"]
bag, tree, svm = ta.BagOfWords(), ta.Abstraction(3), ta.LinearSVM.smo()
model = ta.Pipeline(bag, tree, svm).fit(texts, y)
terms = bag.get_feature_names_out()
page.table(
    "Each term's tokens by class (walkthrough 4), and its place on the 3-cut",
    ["term", "in crude", "in grain", "abstraction"],
    [(terms[j], *tree.class_counts_[j], a) for a, group in enumerate(tree.groups_) for j in group],
)
new = "Barrel prices rose."
page.table(
    f"The SVM has w = {shown(svm.coef_[0])} and b = {shown(svm.intercept_[0])}; grain is positive",
    ["text", "class", "abstract features", "w·x + b", "predicted"],
    zip(
        [*texts, new],
        [*y, "(unseen)"],
        (features := tree.transform(bag.transform([*texts, new]))).tolist(),
        svm.decision_function(features),
        model.predict([*texts, new]),
    ),
)
page.say(f"""
    Terms with the same context merge for nothing, so {len(terms)} columns became {tree.m_} with no
    loss. The SVM has fewer weights to learn, and "barrel", seen once, gets the same weight as
    "oil". That sharing is the paper's whole idea.
""")

# %%
corpus = page.corpus()
page.say("""
    Now the paper's experiment in small: five folds, one vocabulary for the whole collection, and
    WEKA's SVM. Hierarchy, ranking and topics are fitted afresh in each fold. `views` gives a fold's
    documents in each representation. To be quick, LDA gets two sizes and only 30 sweeps, which is
    less than fair to it.
""")
splits = make_splits(corpus, ta.BagOfWords(min_df=5 if page.is_sample else 10), one_vocabulary=True)
ms, ts, settings = [2, 6, 10, 25, 50, 100], [6, 25], Settings(sweeps=30)
accuracy, columns, words = defaultdict(list), defaultdict(list), {}
for split in splits:
    for view in (
        *views(split, ["words", "abstraction", "mi"], ms, settings),
        *views(split, ["topic-distribution", "topic-words"], ts, settings),
    ):
        svm = ta.LinearSVM.smo().fit(view.train, split.train_labels)
        accuracy[view.features, view.size].append(svm.score(view.test, split.test_labels))
        columns[view.features, view.size].append(view.train.width)
        words[view.features, view.size] = view.words
names = {
    "abstraction": "abstraction (FA)",
    "mi": "selection (FS)",
    "topic-distribution": "topics (TD)",
    "topic-words": "topic words (TW)",
    "words": "all words (BoW)",
}
page.chart(
    Chart(
        "14_figure_3",
        "After the paper's Figure 3",
        "features",
        "accuracy",
        [
            series(
                name,
                [fmean(columns[key]) for key in accuracy if key[0] == features],
                [fmean(accuracy[key]) for key in accuracy if key[0] == features],
                "level" if features == "words" else "line",
            )
            for features, name in names.items()
        ],
        log_x=True,
    )
)
ours = accuracy["abstraction", 25]
page.table(
    f"Against 25 abstractions, which score {fmean(ours):.3f}",
    ["rival", "features", "accuracy", "abstraction's lead", "p"],
    [
        (
            *(names[key[0]], round(fmean(columns[key])), fmean(accuracy[key])),
            fmean(ours) - fmean(accuracy[key]),
            ta.paired_t_test(ours, accuracy[key]).pvalue,
        )
        for key in [("words", None), ("mi", 25), ("topic-distribution", 25), ("topic-words", 6)]
    ],
)
page.of_sample("""
    The sample does not bear the paper out: selection and all words both beat abstraction. A few
    recurring words give its classes away, which suits selection. And its texts are few and short,
    so most words' contexts rest on a handful of tokens. Run this again with `--corpus citeseer`,
    the paper's own data.
""")
page.table(
    "After the paper's Table 2: six abstractions and six topics, from the last fold, unmatched",
    ["abstraction", "topic"],
    zip(*([" ".join(top[:4]) for top in words[f, 6]] for f in ("abstraction", "topic-words"))),
)

# %%
page.section("The paper's own figures")
printed = {
    (row["features"], row["size"]): row["accuracy"]
    for row in CARAGEA
    if (row["paper_corpus"], row["classifier"]) == ("Cora", "svm")
}
before, after = printed["words", None], printed["abstraction", 150]
page.say(f"""
    On Cora the paper reports {before:.2%} with all words, and {after:.2%} with 150 abstractions.
    The errors fall from {1 - before:.2%} to {1 - after:.2%}, which is its
    "{1 - (1 - after) / (1 - before):.0%} reduction". These commands run the experiments in full,
    with logistic regression and Table 1. `docs/results.md` says which claims hold.

    $ python -m textabs_ref fetch
    $ python -m textabs_ref reproduce caragea --full
""")

# %%
page.section("Exercise")
page.say("""
    Cut a hierarchy. The n words, one more than there are merges, are nodes 0 to n - 1, and
    `merges[i]` names the two nodes that make node n + i. For each word, return the number of the
    node that holds it on the m-cut.
""")


def nodes_on_cut(merges: list[list[int]], m: int) -> list[int]:
    raise NotImplementedError


page.mark("cut", lambda merges, costs, m: {"clusters": nodes_on_cut(merges, m)})
