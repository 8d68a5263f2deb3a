# %%
"""Zeng, Wang and Nie, from end to end."""

from collections import Counter
from dataclasses import replace

from textabs_ref.experiments.printed import ZENG
from textabs_ref.experiments.representations import Settings, View, views

import textabs_ref as ta
from textabs_ref.experiments.splits import make_splits
from textabs_ref.experiments.trials import run_trial
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series, shown

page = Page(
    "15. Zeng et al., from end to end",
    question="Do PLS features beat LSI's, for every classifier and above all on small classes?",
    passage="Zeng et al., section 3, with Figures 2 and 3; and `textabs_ref/experiments/zeng.py`.",
    label_sets=True,
)

# %%
page.section("The whole method, on four texts")
texts = ["Oil, oil.", "Oil ports.", "Wheat ports.", "Wheat, wheat."]
y = [{"crude"}, {"crude", "ship"}, {"grain", "ship"}, {"grain"}]
bag, ltc, pls, rescale = ta.BagOfWords(), ta.Ltc(), ta.PLS(2), ta.UnitLength()
machines = ta.PerLabel(ta.LinearSVM(C=10))
model = ta.Pipeline(bag, ltc, pls, rescale, machines).fit(texts, y)
texts.append("Wheat left the port.")
counts = bag.transform(texts)
weights = ltc.transform(counts)
scores = pls.transform(weights)
page.table(
    f"The terms are {shown(bag.get_feature_names_out())}; the last text is unseen",
    ["text", "counts", "ltc", "PLS", "unit length", "predicted"],
    zip(
        texts,
        *(X.tolist() for X in (counts, weights, scores, rescale.transform(scores))),
        model.predict(texts),
    ),
    places=2,
)
page.say(f"""
    To check the PLS column, subtract the training mean {shown(pls.mean_, 2)} from a row of weights,
    and take its dot products with ξ₁ = {shown(pls.components_[0], 2)} and
    ξ₂ = {shown(pls.components_[1], 2)}. That is Eq. 5. The first direction sets crude against
    grain, and the second finds ship. Each label then has its own yes-or-no SVM.

    Three steps are not in the paper: the centring, the scaling of Y inside `PLS`, and the unit
    length. We found them by trying readings until its figures came back. `docs/results.md` says
    what each is worth.
""")

# %%
corpus = page.corpus()
corpus = replace(corpus, labels=corpus.label_sets)  # every label of a document, not its main one
split = make_splits(corpus, ta.BagOfWords(min_df=3), folds=3)[0]
sizes = Counter(label for labels in split.train_labels for label in labels)
page.say(f"""
    As in the paper there is one split: {len(split.train):,} documents to train on, with
    {split.train.width:,} terms, and {len(split.test):,} to test on. The largest label has
    {max(sizes.values()):,} training documents and the smallest {min(sizes.values()):,}.

    The first k directions of a larger fit are those of a smaller, so `views` fits each method once
    and reads it at every k. `run_trial` trains a classifier on a view and scores it.
""")
ks = [10, 25, 50, 100] if corpus.name == "reuters" else [2, 4, 6, 10, 25]
seen = {(v.features, v.size): v for v in views(split, ["ltc", "lsi", "pls"], ks, Settings())}
trials = {key: run_trial(split, view, "svmlight") for key, view in seen.items()}


def figure(number: int, score: str) -> Chart:
    lines = [series(f.upper(), ks, [trials[f, k][score] for k in ks]) for f in ("pls", "lsi")]
    lines.append(series("all terms", [1], [trials["ltc", None][score]], "level"))
    title = f"After the paper's Figure {number}, with SVMlight"
    return Chart(f"15_figure_{number}", title, "dimensions", score.replace("_f", "-F"), lines)


page.chart(figure(2, "micro_f1"))
page.chart(figure(3, "macro_f1"))
page.say("""
    The paper tries four classifiers. Its baseline is all the terms for SVMlight and kNN, and the
    500 best by χ² for SMO and C4.5.
""")
[chi2] = views(split, ["chi2"], [500], Settings())
terms, k = seen["ltc", None], ks[3]
baselines: dict[str, View] = {"svmlight": terms, "knn": terms, "svm": chi2, "c45": chi2}
table = {
    name: [run_trial(split, view, name) for view in (baseline, seen["lsi", k], seen["pls", k])]
    for name, baseline in baselines.items()
}
page.table(
    "Micro-F1 / macro-F1",
    ["classifier", "baseline", f"LSI, {k}", f"PLS, {k}"],
    [
        (name, *(f"{trial['micro_f1']:.3f} / {trial['macro_f1']:.3f}" for trial in row))
        for name, row in zip(["SVMlight", "kNN", "SMO", "C4.5"], table.values())
    ],
)
wins = sum(by_pls["macro_f1"] > by_lsi["macro_f1"] for _, by_lsi, by_pls in table.values())
page.say(f"In macro-F1, PLS is ahead of LSI with {wins} of the {len(table)} classifiers.")
page.of_sample(f"""
    With {len(split.test)} test documents, a gap of a few points is noise. And the sample has no
    rare label, so its two figures look alike: the paper's main claim needs `--corpus reuters`.
""")

# %%
page.section("The paper's own figures")
printed = {row["features"]: row["micro_f1"] for row in ZENG}
page.say(f"""
    The paper prints three: with SVMlight, micro-F1 is {printed["ltc"]} on all terms, at best
    {printed["lsi"]} with LSI, and at best {printed["pls"]} with PLS. These commands set ours beside
    them and draw both figures in full. `docs/results.md` says which claims hold.

    $ python -m textabs_ref fetch
    $ python -m textabs_ref reproduce zeng --full
""")

# %%
page.section("Exercise")
page.say("""
    Rank the terms for the paper's baseline. Return one word's χ² (walkthrough 3): the largest, over
    the classes, of the statistic for that class against the rest. If the formula would divide by
    zero, the statistic is 0.
""")


def best_chi_square(has_word: list[bool], labels: list[int]) -> float:
    raise NotImplementedError


def answer(counts: list[list[float]], labels: list[int], m: int) -> dict[str, object]:
    return {"scores": [best_chi_square([n > 0 for n in word], labels) for word in zip(*counts)]}


page.mark("chi2", answer)
