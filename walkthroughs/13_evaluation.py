r"""
# 13. Honest evaluation

When does a higher accuracy mean a better method?

Have open: Caragea et al., the last paragraph of "Experimental Design".
"""

from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, stdev

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import evaluation
from textabs_ref.literal.vectors import Vector

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## Folds

A method must be scored on documents that it has not seen, but one small test set is a matter of
luck. **Cross-validation** deals the documents into $k$ **folds**, and tests on each in turn, after
training on the rest. So every document is tested once. Dealing one class at a time gives each fold
the same mix of classes, which is called *stratifying*.

Here a document is one number, its count of "wheat". The classifier takes each class's mean count in
training, and gives a new document the class whose mean is nearer.
"""

show.source(evaluation.folds)
wheat = [0, 0, 1, 2, 5, 1, 3, 4, 6, 7]
y = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]  # crude, then grain
folds = evaluation.folds(y, 5, Random(0))


def means(x: Vector, y: list[int], train: list[int]) -> list[float]:
    return [fmean([x[i] for i in train if y[i] == c]) for c in (0, 1)]


def fold_accuracy(x: Vector, y: list[int], train: list[int], test: list[int]) -> float:
    first, second = means(x, y, train)
    predicted = [int(abs(x[i] - second) < abs(x[i] - first)) for i in test]
    return evaluation.accuracy([y[i] for i in test], predicted)


def draw_fold(f: int) -> tuple[draw.Chart, str]:
    train, test = folds[f]
    first, second = means(wheat, y, train)
    middle = (first + second) / 2
    marks = ["right" if fold_accuracy(wheat, y, train, [i]) else "wrong" for i in test]
    so_far = [fold_accuracy(wheat, y, *fold) for fold in folds[: f + 1]]
    chart = draw.chart(
        f"Fold {f + 1} of {len(folds)}",
        "count of “wheat”",
        "",
        draw.points("trained on", [[wheat[i], i] for i in train]),
        draw.points("tested", [[wheat[i], i] for i in test], marks),
        draw.path("boundary", [[middle, -0.5], [middle, len(y) - 0.5]]),
        y_names=[["crude", "grain"][c] for c in y],
    )
    return (
        chart,
        f"""The means are {first:g} and {second:g}, so above {middle:g} it says grain. Accuracy so
        far: {show.listed(f"{x:.0%}" for x in so_far)}, with the mean {fmean(so_far):.0%}.""",
    )


show.steps("13_folds", map(draw_fold, range(len(folds))), telling=2)

r"""
No two folds test the same document, but any two train on six of the same eight. That will matter
soon.

## The paired t test

Some folds are harder than others, for every method. So compare two methods fold by fold, and ask
whether the mean of the $k$ differences $d$ is large beside their scatter:

$$
t = \frac{\text{mean}(d)}{\text{sd}(d) / \sqrt{k}}
$$

The standard deviation, sd, divides by $k - 1$. The **$p$-value** is the chance of a $t$ this far
from 0, if the methods are equally good. It is read from Student's distribution with $k - 1$ degrees
of freedom, a bell curve whose tails are wider when the folds are few. The paper calls a difference
*significant* if $p \lt 0.05$.
"""

show.source(evaluation.paired_t_test)
a, b = [72, 81, 66, 78, 73], [70, 77, 65, 75, 73]
d = [a_i - b_i for a_i, b_i in zip(a, b)]
t, p = evaluation.paired_t_test(a, b)
show.table("Suppose these accuracies, in %", ["fold", "A", "B", "d"], zip(range(1, 6), a, b, d))
show.say(f"""
    A's scores span {max(a) - min(a)} points, which would hide a lead of {fmean(d):g}. But the
    differences have an sd of only {stdev(d):.3f}. So t = {fmean(d):g} /
    {stdev(d) / sqrt(len(d)):.3f} = {t:.3f}, and p = {p:.3f}.
""")

r"""
## Testing the test

If two methods are equally good, a sound test raises a false alarm at most one time in twenty. Two
things make the plain test raise more.

- **The folds are not independent.** They share training documents, and so share their luck. Nadeau
  and Bengio (2003) allow for it by taking the variance of the mean as $\text{sd}^2$ times
  $1/k + 1/(k - 1)$, in place of $1/k$. For five folds, that divides $t$ by 1.5.
- **The best of many is the luckiest too.** Try ten rivals, and each has its own chance of a false
  alarm. Bonferroni's remedy is to multiply $p$ by the number tried.

We can count the false alarms. Let every method be the classifier above, each on its own column of
random numbers. Then none is better than a coin, and *every* significant difference is false. A
*study* sets some rivals against one baseline, and raises an alarm if any differs from it.
"""


def corrected(t: float, k: int) -> float:
    """The p-value, with Nadeau and Bengio's variance."""
    return evaluation.two_sided_tail(t * sqrt((1 / k) / (1 / k + 1 / (k - 1))), k - 1)


def study(rng: Random) -> list[float]:
    """The t of each of ten rivals against one baseline, on 60 documents of noise."""
    y = [0, 1] * 30
    folds = evaluation.folds(y, 5, rng)
    columns = [[rng.random() for _ in y] for _ in range(11)]
    baseline, *rivals = ([fold_accuracy(x, y, *fold) for fold in folds] for x in columns)
    return [evaluation.paired_t_test(rival, baseline)[0] for rival in rivals]


studies = [study(Random(seed)) for seed in range(500)]
tests: dict[str, Callable[[float, int], float]] = {  # p, from the largest t of so many tried
    "plain": lambda t, tried: evaluation.two_sided_tail(t, 4),
    "corrected for shared training": lambda t, tried: corrected(t, 5),
    "and for the number tried": lambda t, tried: tried * corrected(t, 5),
}
alarms = {
    name: {n: fmean(p_of(max(map(abs, ts[:n])), n) < 0.05 for ts in studies) for n in (1, 2, 5, 10)}
    for name, p_of in tests.items()
}
plain, _, careful = alarms.values()
show.figure(
    "13_alarms",
    draw.chart(
        "False alarms at p < 0.05",
        "rivals tried",
        f"share of {len(studies)} studies with an alarm",
        *(draw.line(name, found) for name, found in alarms.items()),
        draw.level("one in twenty", 0.05),
    ),
    f"""With one rival, the plain test raises an alarm in {plain[1]:.0%} of the studies, and with
    ten in {plain[10]:.0%}. With both corrections, it does so in {careful[1]:.0%} and
    {careful[10]:.0%}.""",
)
show.say(
    f"For A and B above, the first correction alone turns p = {p:.3f} into {corrected(t, 5):.3f}."
)

r"""
`python -m textabs_ref compare` makes both corrections before it calls a method better, and does not
trust a few differences that happen to be equal. `reproduce caragea` keeps the plain test, since its
job is to repeat the paper.

## A leak: labels reach the hierarchy

A **leak** is any way in which the test documents' labels reach the model. The hierarchy is slow to
build, so it is tempting to build it once, from all the documents, and to cross-validate only the
classifier. But the hierarchy is made from labels.

Do it both ways, on at most 20 documents of each class. Then do both again with the labels
shuffled, so that there is nothing to learn.
"""

corpus = lesson.corpus("sample")
true = lesson.parts(corpus)[0].first(20)
shuffled = lesson.Part(true.X, Random(0).sample(true.y, len(true.y)))
ms = [2, 5, 10, 25, 50]


def accuracies(part: lesson.Part, leak: bool) -> dict[int, list[float]]:
    found: dict[int, list[float]] = {m: [] for m in ms}
    once = ta.Abstraction(1).fit(*part)  # sees every label
    for fold in ta.stratified_folds(part.y, groups=part.X.tolist()):
        train, test = part.take(fold.train), part.take(fold.test)
        tree = once if leak else ta.Abstraction(1).fit(*train)
        for m in ms:
            cut = tree.smaller(m)
            svm = ta.LinearSVM.smo().fit(cut.transform(train.X), train.y)
            found[m].append(svm.score(cut.transform(test.X), test.y))
    return found


scores = {
    f"{labels} labels, {'leaking' if leak else 'honest'}": accuracies(part, leak)
    for labels, part in [("true", true), ("shuffled", shuffled)]
    for leak in (False, True)
}
chance = max(map(true.y.count, true.y)) / len(true.y)
show.figure(
    "13_leak",
    draw.chart(
        "Accuracy with the leak, and without",
        "abstractions, m",
        "accuracy",
        *(draw.line(name, {m: fmean(found[m]) for m in ms}) for name, found in scores.items()),
        draw.level("always the largest class", chance),
        log_x=True,
    ),
    f"""On shuffled labels, no method can truly beat {chance:.0%}. At m = 25 the honest estimate is
    {fmean(scores["shuffled labels, honest"][25]):.0%}, and the leaking one
    {fmean(scores["shuffled labels, leaking"][25]):.0%}.""",
)
show.question(
    """
    **Explain.** The SVM never sees a test label. So how can the leak score well on shuffled labels?
    Think of a word that is in just one document. And would a t test warn you?
    """,
    """
    That word's context is its document's label and nothing else, so it is merged with the other
    words of that label. When the document is tested, its own rare words spell out the answer.

    No t test warns of it. The test asks whether a gain is steady from fold to fold, and this one
    is. What does warn is to shuffle the labels, as here, and see whether the score falls to chance.
    """,
)

r"""
## A leak: copies across folds

Real collections hold copies: a story that was sent twice, or a paper on two sites. If one copy is
in training while another is tested, a classifier needs only a memory. Copy some of the documents,
labels and all, and deal them in two ways: one by one, or with copies kept together by `groups`.
"""


def with_copies(part: lesson.Part, share: float, together: bool) -> float:
    rows = list(range(len(part.y)))
    both = part.take(rows + Random(0).sample(rows, round(share * len(rows))))
    folds = ta.stratified_folds(both.y, groups=both.X.tolist() if together else None)
    model = ta.Pipeline(ta.Ltc(), ta.KNN(1))
    return fmean(model.fit(*both.take(train)).score(*both.take(test)) for train, test in folds)


show.table(
    "The accuracy of the nearest neighbour",
    ["labels", "documents copied", "copies kept together", "dealt one by one"],
    [
        (labels, f"{share:.0%}", with_copies(part, share, True), with_copies(part, share, False))
        for labels, part in [("true", true), ("shuffled", shuffled)]
        for share in (0, 0.5, 1)
    ],
    places=2,
)
show.say(f"""
    Copies hold nothing new, so a rise in the last column is not real. On shuffled labels, whatever
    differs from {chance:.2f} is luck or a leak. With only {len(true.y)} documents, one shuffle's
    luck can be large, either way.
""")

r"""
## The cure

Put *every* step that learns inside the model that is cross-validated. `ta.cross_validate` fits the
whole pipeline afresh in each fold, and keeps copies together.
"""

model = ta.Pipeline(ta.Abstraction(min(25, true.X.width)), ta.LinearSVM.smo())
print(f"On shuffled labels: {fmean(ta.cross_validate(model, *shuffled)):.0%}")

r"""
Choosing is learning too. To pick $m$, or kNN's $k$, by its test accuracy is a smaller leak of the
first kind. The column "Best" in the paper's Table 1 is picked in that way, and Algorithm 1 (lesson
5) is there to avoid it.

## Exercise
"""

show.exercise("t_statistic")
