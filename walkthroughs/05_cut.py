r"""
# 5. Choosing a cut

The hierarchy offers every $m$ from 1 to $n$, the number of words. How can one be chosen without a
test set?

Have open: Caragea et al., "Identifying a 'Good' Cut", with Algorithm 1 and Eq. 5.
"""

from collections.abc import Callable

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import caragea

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## Fit, less a charge for size

Train a classifier $h$ on the $m$-cut. It must be one that gives probabilities, such as logistic
regression (lesson 10). Ask it how probable the true label of each training document is, and add up
the logarithms. That is the **log-likelihood** of the training set, $D$:

$$
\ln p(D \mid h) = \sum_i \ln p(y_i \mid x_i)
$$

A sure and right answer adds $\ln 1 = 0$, and a toss-up adds $\ln 0.5 = -0.69$. So it is never above
0, and higher is better. But a finer cut can always fit as well as a coarser one, so fit alone would
choose $m = n$. Eq. 5 takes off a charge for the classifier's $M$ parameters, in one of two ways:

$$
\mathrm{AIC} = \ln p(D \mid h) - M \qquad \mathrm{BIC} = \ln p(D \mid h) - \tfrac{1}{2} M \ln N
$$

$N$ is the number of training documents. (Statistics texts multiply both by -2, and seek the
lowest.) The paper does not say how to count $M$. For $K$ classes, we take $M = (K - 1)(m + 1)$.
"""

show.source(caragea.aic, caragea.bic, caragea.parameter_count)

r"""
Suppose that the first seven cuts fit like this.
"""

fits, K, N = [-105.0, -70.0, -55.0, -52.0, -51.0, -42.0, -41.5], 3, 100


def scored(f: Callable[..., float], fits: list[float], K: int, N: int) -> list[caragea.CutScore]:
    return [
        caragea.CutScore(m, fit, f(fit, caragea.parameter_count(m, K), N))
        for m, fit in enumerate(fits, start=1)
    ]


aic, bic = scored(caragea.aic, fits, K, N), scored(caragea.bic, fits, K, N)
show.table(
    f"K = {K} classes and N = {N} documents",
    ["m", "ln p(D|h)", "gain", "M", "AIC", "BIC"],
    [
        (m, fit, fit - fits[m - 2] if m > 1 else "", caragea.parameter_count(m, K), a, b.score)
        for (m, fit, a), b in zip(aic, bic)
    ],
    places=1,
)

r"""
## The search

One more feature brings $K - 1 = 2$ more parameters. It costs 2 under AIC, and $\ln 100 = 4.6$ under
BIC. Algorithm 1 walks down from the root until a gain fails to pay for itself, and returns the cut
before that.
"""

show.source(caragea.search_cuts, caragea.chosen_cut)


def search(cuts: list[caragea.CutScore]) -> list[caragea.CutScore]:
    return list(caragea.search_cuts(len(cuts), lambda m: cuts[m - 1]))


print("AIC chooses", caragea.chosen_cut(search(aic)), "and BIC", caragea.chosen_cut(search(bic)))


def draw_scores(title: str, cuts: dict[str, list[caragea.CutScore]]) -> draw.Chart:
    fit = draw.line("log-likelihood", {m: fit for m, fit, _ in cuts["AIC"]})
    lines = [draw.line(name, {m: score for m, _, score in own}) for name, own in cuts.items()]
    return draw.chart(title, "size of the cut, m", "score (higher is better)", fit, *lines)


def draw_step(m: int) -> tuple[draw.Chart, str]:
    seen = {"AIC": search(aic)[:m], "BIC": search(bic)[:m]}
    news = [f"The {m}-cut gains {fits[m - 1] - fits[m - 2]:g}." if m > 1 else "Start at the root."]
    for name, cuts in seen.items():
        if 1 < m == len(cuts):
            change = cuts[-1].score - cuts[-2].score
            then = f"so it stops, and returns m = {m - 1}" if change < 0 else "and goes on"
            news.append(f"{name} changes by {change:+.1f}, {then}.")
    return draw_scores("Algorithm 1, step by step", seen), " ".join(news)


show.steps(
    "05_search",
    [
        *map(draw_step, range(1, 6)),
        (
            draw_scores("Algorithm 1, step by step", {"AIC": aic, "BIC": bic}),
            "What the search never saw: AIC is higher at m = 6 than at m = 4, where it ended.",
        ),
    ],
)

r"""
The search is greedy, and can miss the highest peak. In return it trains a few small classifiers,
and not $n$ of them.
"""

show.question(
    """
    **Predict.** Copy every document ten times. Each log-likelihood is then ten times as large, and
    $N$ is 1,000. Which cuts do AIC and BIC choose now?
    """,
    r"""
    The gains become 350, 150, 30, 10, 90 and 5. AIC still charges 2 a step, so it never stops, and
    takes the last cut, $m = 7$. BIC charges $\ln 1000 = 6.9$, and takes $m = 6$. Gains grow in step
    with $N$ and charges hardly at all, so more documents buy more features. (Neither can tell that
    these are only copies.)
    """,
)

r"""
## On a corpus

With a criterion in place of $m$, `ta.Abstraction` builds the tree and runs Algorithm 1. It scores a
cut as this does. (WEKA is the program that the paper ran, and a ridge is a charge on large weights:
see lesson 10.)
"""

show.source(caragea.score_cut)
corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
tree = ta.Abstraction("aic", ta.LogisticRegression()).fit(*train)
show.say(f"It trained {len(tree.cut_scores_)} classifiers, and chose m = {tree.m_}.")

r"""
Was that a good choice? Go over the same cuts again, and a few more. This time, also try each on the
test set, which the search has never seen.
"""

fits, on_train, on_test = [], {}, {}
for m in range(1, min(tree.m_ + 6, train.X.width) + 1):
    cut = tree.smaller(m)
    seen, unseen = cut.transform(train.X), cut.transform(test.X)
    h = ta.LogisticRegression().fit(seen, train.y)
    fits.append(h.log_likelihood(seen, train.y))
    on_train[m], on_test[m] = h.score(seen, train.y), h.score(unseen, test.y)

K, N = len(set(train.y)), len(train.y)
curves = {"AIC": scored(caragea.aic, fits, K, N), "BIC": scored(caragea.bic, fits, K, N)}
chosen = {name: caragea.chosen_cut(search(cuts)) for name, cuts in curves.items()}
show.figure(
    "05_criteria",
    draw_scores("What the criteria see", curves),
    f"""Of {train.X.width:,} cuts, AIC chooses m = {chosen["AIC"]}, and BIC m = {chosen["BIC"]}.
    Each stops at its first drop, however slight, and sees no higher peak beyond.""",
)
show.figure(
    "05_accuracy",
    draw.chart(
        "What they cannot see",
        "size of the cut, m",
        "accuracy",
        draw.line("training set", on_train),
        draw.line("test set", on_test),
    ),
    f"""AIC's cut gets {on_train[chosen["AIC"]]:.1%} of the training set right, and
    {on_test[chosen["AIC"]]:.1%} of the test set. The best of these cuts gets
    {max(on_test.values()):.1%} of the test set.""",
)

r"""
$M$ counts the classifier's parameters alone. The tree was fitted to the same labels, and nothing is
charged for that, so the log-likelihood flatters every cut. On a small corpus a few features may fit
the training labels almost perfectly, and the search then ends because nothing is left to gain.

The sizes in the paper's Table 1 depend on its unstated $M$, so ours need not match them.

## Exercise
"""

show.exercise("choose_cut")
