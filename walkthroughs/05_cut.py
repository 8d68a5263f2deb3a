# %%
"""Choosing a cut by AIC or BIC."""

import math
import warnings

import textabs_ref as ta
from textabs_ref.experiments.splits import make_splits
from textabs_ref.features.abstraction import CRITERIA
from textabs_ref.literal.caragea import CutScore, chosen_cut, parameter_count, search_cuts
from textabs_ref.report.blocks import Chart, Point, Series
from walkthroughs.tools import Page, series

page = Page(
    "5. Choosing a cut",
    question="The hierarchy offers every m from 1 to n. How can m be chosen without a test set?",
    passage="""Caragea et al., "Identifying a 'Good' Cut", Algorithm 1 and Eq. 5; and
    `textabs_ref/literal/caragea.py`.""",
)

# %%
page.section("Fit, less a charge for size")
page.say("""
    Train a classifier h on the m-cut, and add up the logarithms of the probabilities that it gives
    to the true labels of its own training documents. That is the log-likelihood, ln p(D|h). It is 0
    for a perfect fit, and a finer cut can always fit as well, so alone it would choose m = n.
    Eq. 5 adds a charge for the number of parameters M, with N training documents:

    $ AIC = ln p(D|h) - M
    $ BIC = ln p(D|h) - ½ M ln N

    Higher is better. (Statistics texts multiply both by -2.) The paper does not say how to count
    M. We take m weights and an intercept for all but one of the K classes: M = (K - 1)(m + 1).

    Suppose that the first seven cuts fit like this.
""")
fits, K, N = [-105.0, -70.0, -55.0, -52.0, -51.0, -42.0, -41.5], 3, 100


def scores(criterion: str, fits: list[float], K: int, N: int) -> list[CutScore]:
    f = CRITERIA[criterion]
    return [CutScore(m, fit, f(fit, parameter_count(m, K), N)) for m, fit in enumerate(fits, 1)]


def algorithm_1(cuts: list[CutScore]) -> int:
    return chosen_cut(list(search_cuts(len(cuts), lambda m: cuts[m - 1])))


aic, bic = scores("aic", fits, K, N), scores("bic", fits, K, N)
page.table(
    f"K = {K} classes and N = {N} documents",
    ["m", "ln p(D|h)", "gain", "M", "AIC", "BIC"],
    [
        (m, fit, fit - fits[m - 2] if m > 1 else "", parameter_count(m, K), a, b.score)
        for (m, fit, a), b in zip(aic, bic)
    ],
    places=1,
)
page.say(f"""
    One more feature costs {K - 1} under AIC, and {(K - 1) / 2 * math.log(N):.1f} under BIC.
    Algorithm 1 walks down from the root until a gain fails to pay for itself, and returns the cut
    before that: m = {algorithm_1(aic)} with AIC, and m = {algorithm_1(bic)} with BIC.

    The search is greedy. AIC is highest at m = {max(aic, key=lambda cut: cut.score).m}, which it
    never reaches. In return it trains a few small classifiers, and not n of them.
""")

# %%
corpus = page.corpus()
page.say("""
    A fifth of the documents are set aside, to see afterwards how good the choice was. The
    classifier is the paper's logistic regression (walkthrough 10). It warns when it can fit its
    training set perfectly. That is expected here, so the warning is turned off.
""")
warnings.simplefilter("ignore", ta.FitWarning)
split = make_splits(corpus, ta.BagOfWords(min_df=5))[0]
tree = ta.Abstraction("aic", ta.LogisticRegression.weka()).fit(split.train, split.train_labels)
page.say(f"""
    That one call ran Algorithm 1: it trained {len(tree.cut_scores_)} classifiers and chose
    m = {tree.m_}. To see the curves, go over the same cuts again, and a few more.
""")
ms, fits, accuracy = range(1, tree.m_ + 5), [], []
for m in ms:
    train, test = (X.sum_columns(tree.groups(m)) for X in (split.train, split.test))
    model = ta.LogisticRegression.weka().fit(train, split.train_labels)
    fits.append(model.log_likelihood(train, split.train_labels))
    accuracy.append((model.score(train, split.train_labels), model.score(test, split.test_labels)))

curves = {name: scores(name, fits, len(split.classes), len(split.train)) for name in CRITERIA}
chosen = {name: algorithm_1(curve) for name, curve in curves.items()}
page.chart(
    Chart(
        "05_criteria",
        "Algorithm 1 stops at the first peak",
        "size of the cut, m",
        "score (higher is better)",
        [
            series("log-likelihood", ms, fits),
            *(
                Series(
                    name.upper(),
                    [Point(m, f, label=f"m = {m}" * (m == chosen[name])) for m, _, f in curve],
                )
                for name, curve in curves.items()
            ),
        ],
    )
)
page.chart(
    Chart(
        "05_accuracy",
        "What the criteria cannot see",
        "size of the cut, m",
        "accuracy",
        [
            series("training documents", ms, [seen for seen, _ in accuracy]),
            series("documents set aside", ms, [unseen for _, unseen in accuracy]),
        ],
    )
)
page.table(
    f"The chosen cuts, of {split.train.width:,} possible",
    ["criterion", "m", "training accuracy", "test accuracy"],
    [(name.upper(), m, *accuracy[m - 1]) for name, m in chosen.items()],
)
page.say("""
    M counts the classifier's parameters alone. The tree was fitted to the same labels, and nothing
    is charged for that, so the log-likelihood flatters every cut.
""")
page.of_sample("""
    On a corpus this small the flattery is gross: a handful of features fit the training labels
    almost perfectly, and the search ends because nothing is left to gain.
""")
page.say("""
    The sizes in the paper's Table 1 depend on its unstated M, so ours need not match them.
""")

# %%
page.section("Exercise")
page.say("""
    Score every cut by `criterion`, which is "aic" or "bic", and return the scores with the m that
    Algorithm 1 chooses. The first log-likelihood is that of m = 1. An equal score is no drop, and
    if there is no drop the last cut is chosen.
""")


def choose(
    log_likelihoods: list[float], classes: int, documents: int, criterion: str
) -> tuple[list[float], int]:
    raise NotImplementedError


page.mark("choose-cut", lambda **inputs: dict(zip(["scores", "m"], choose(**inputs))))
