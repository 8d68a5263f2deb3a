# %%
"""Honest evaluation: folds, the paired t test, and a leak at work."""

import math
from collections import Counter, defaultdict
from random import Random
from statistics import fmean, stdev

import textabs_ref as ta
from textabs_ref.base.labels import Label, as_labels
from textabs_ref.evaluation.folds import take
from textabs_ref.evaluation.significance import two_sided_tail
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series

page = Page(
    "13. Honest evaluation",
    question="When does a higher accuracy mean a better method?",
    passage="""Caragea et al., the last paragraph of "Experimental Design"; and
    `textabs_ref/evaluation/folds.py` and `textabs_ref/evaluation/significance.py`.""",
)

# %%
page.section("Folds")
page.say("""
    A method must be scored on documents that it has not seen. Cross-validation deals the documents
    into folds, and tests on each in turn after training on the rest. Dealing one class at a time
    gives every fold the same mix, which is called stratifying.
""")
y = ["crude"] * 6 + ["grain"] * 3
page.table(
    "Documents 0 to 5 are crude, and 6 to 8 grain",
    ["fold", "trains on", "tests on"],
    [(i, *fold) for i, fold in enumerate(ta.stratified_folds(y, folds=3))],
)

# %%
page.section("The paired t test")
page.say("""
    Some folds are harder than others, for every method. So compare two methods fold by fold, and
    ask whether the mean of the n differences is large beside their scatter:

    $ t = mean(d) / (sd(d) / √n),   where sd divides by n - 1
""")
a, b = [72, 81, 66, 78, 73], [70, 77, 65, 75, 73]
d = [x - y for x, y in zip(a, b)]
t, p = ta.paired_t_test(a, b)
page.table("Suppose these accuracies, in %", ["fold", "A", "B", "d"], zip(range(5), a, b, d))
page.say(f"""
    The mean is {fmean(d):g} and the sd {stdev(d):.3f}, so t = {fmean(d):g} /
    {stdev(d) / math.sqrt(len(d)):.3f} = {t:.3f}. Were the methods equally good, a t this far from 0
    would turn up with probability p = {p:.3f}. The paper calls p < 0.05 significant.

    Take such a p lightly. The test supposes that the folds are independent, but any two share most
    of their training documents, so it finds differences too readily.
""")

# %%
corpus = page.corpus()
X, labels = ta.BagOfWords(min_df=5).fit_transform(corpus.texts), as_labels(corpus.labels)
page.say("""
    The hierarchy is slow to build, and it is tempting to build it once, on all the documents, and
    cross-validate only the classifier. But the hierarchy is made from labels. The test labels would
    leak into the features.

    To see how much that matters, do it both ways. Then do both again with the labels shuffled, so
    that there is nothing at all to learn. (`Abstraction` builds the whole tree whatever its m, so
    we ask for 1, and take any cut later with `groups`.)
""")
ms = [2, 6, 15, 50]


def accuracies(y: list[Label]) -> dict[tuple[str, int], list[float]]:
    found = defaultdict(list)
    leaked = ta.Abstraction(1).fit(X, y)  # sees the test labels
    for train, test in ta.stratified_folds(y):
        honest = ta.Abstraction(1).fit(X[train], take(y, train))
        for name, tree in (("honest", honest), ("leaked", leaked)):
            for m in ms:
                features = X.sum_columns(tree.groups(m))
                svm = ta.LinearSVM.smo().fit(features[train], take(y, train))
                found[name, m].append(svm.score(features[test], take(y, test)))
    return found


results = {
    "true labels": accuracies(labels),
    "shuffled": accuracies(Random(0).sample(labels, len(labels))),
}
page.chart(
    Chart(
        "13_leak",
        "A leak finds structure even in noise",
        "abstractions, m",
        "accuracy",
        [
            series(f"{name}, {kind}", ms, [fmean(found[name, m]) for m in ms])
            for kind, found in results.items()
            for name in ("honest", "leaked")
        ],
        log_x=True,
    )
)
page.table(
    "At m = 50",
    ["labels", "honest", "leaked", "p of the difference"],
    [
        (
            *(kind, fmean(found["honest", 50]), fmean(found["leaked", 50])),
            f"{ta.paired_t_test(found['honest', 50], found['leaked', 50]).pvalue:.1g}",
        )
        for kind, found in results.items()
    ],
)
page.say(f"""
    Always guessing the largest class scores {max(Counter(labels).values()) / len(labels):.1%}. On
    shuffled labels nothing can truly do better, yet the leak reports
    {fmean(results["shuffled"]["leaked", 50]):.1%}. No t test can warn of this: the gain is steady
    from fold to fold, and it is not real. Shuffling the labels does warn of it.

    The cure is to put every step that learns inside the model that is cross-validated:

    $ ta.cross_validate(ta.Pipeline(ta.Abstraction(50), ta.LinearSVM.smo()), X, labels)

    Choosing m by its test accuracy is a smaller leak of the same kind. The paper's Table 1 marks
    that column "Best", and Algorithm 1 is there to avoid it.
""")

# %%
page.section("Exercise")
page.say("""
    Return t for two methods' scores on the same folds. If the differences do not vary, t is 0 when
    they are 0, and otherwise `math.inf` with their sign.
""")


def t_statistic(a: list[float], b: list[float]) -> float:
    raise NotImplementedError


def answer(a: list[float], b: list[float]) -> dict[str, object]:
    t = t_statistic(a, b)
    return {"statistic": t, "pvalue": two_sided_tail(t, degrees=len(a) - 1)}


page.mark("t-test", answer)
