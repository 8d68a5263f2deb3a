r"""
# 14. Caragea et al., from end to end

Do abstractions beat all the words, selected words and topics? And when?

Have open: Caragea et al., "Experiments and Results", with Figure 3 and Table 2.
"""

from collections import Counter
from statistics import fmean
from typing import Any

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import caragea, svm, words

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## The whole method, on four texts

You have met every part: count the terms (lesson 1), build the hierarchy and cut it (4), and train
a classifier (10 or 11). One small function joins the cut to the classifier.
"""

show.source(caragea.abstract_features)
texts = ["Oil prices rose.", "Oil barrels.", "Wheat prices fell.", "Wheat harvests fell."]
y, classes = [0, 0, 1, 1], ["crude", "grain"]
new = "Barrel prices rose."

documents = [words.terms(text) for text in [*texts, new]]
terms = words.vocabulary(documents[:4], min_df=1)
X = words.count_table(documents, terms)
counts = caragea.class_counts(X[:4], y)
gamma = caragea.cut(list(caragea.agglomerate(counts)), m=3)
D = caragea.abstract_features(X, gamma)
h = svm.train(D[:4], y)
show.table(
    "The terms of each abstraction on the 3-cut have one context, so nothing is lost",
    ["abstraction", "its terms, with their tokens in (crude, grain)"],
    [
        (f"a{i}", ", ".join(f"{terms[w]} {show.shown(counts[w])}" for w in a))
        for i, a in enumerate(gamma, start=1)
    ],
)
show.table(
    f"{len(terms)} columns have become {len(gamma)}",
    ["text", "class", "a1", "a2", "a3", "the SVM says"],
    [
        (text, label, *row, classes[h(row)])
        for text, label, row in zip([*texts, new], [*(classes[c] for c in y), "(new)"], D)
    ],
)

r"""
The SVM has three weights to learn, and "barrel", seen once, gets the same weight as "oil". That
sharing is the paper's whole idea. Selection would also leave three weights, but it would have to
drop four of the seven terms, and be blind to a text that used only those.

## The experiment

Here is a point of the paper's Figure 3. Read it as lesson 13 taught you: find where the folds are
dealt, and check that whatever learns from the labels comes after, and sees only `train`.
"""

show.source(caragea.experiment)
show.question(
    """
    **Explain.** One step does learn from the test documents. Which, and is it a leak? And in the
    example, what does selection make of a text whose one word it has dropped?
    """,
    """
    The vocabulary is made from all the texts, as in the paper. It uses no label, so it cannot pass
    on an answer. Still, a model in use has not seen tomorrow's texts, and so `compare` and the code
    below take even the vocabulary from the training part.

    That text becomes a row of zeros, and all such rows get one label, whatever their class. A cut
    leaves no word out, so it can do with far fewer features.
    """,
)

r"""
## Figure 3, as the training set grows

The paper's reason for abstraction is that a classifier with fewer weights is less apt to fit
accidents, which helps most when documents are scarce. But the hierarchy is learned from those same
documents, and when they are very few, a word's context is itself an accident. To see both effects,
draw the paper's figure for training sets of several sizes, on one test set. The classifier is the
paper's SVM, WEKA's SMO.

The hierarchy holds every cut, and the ranking every selection. So each is fitted once, and
`smaller` reads it at any $m$.
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
ms = [m for m in (2, 4, 6, 10, 25, 50, 100, 250) if m <= train.X.width]
largest = max(Counter(train.y).values())
sizes = [*(n for n in (2, 4, 8, 16, 32) if n < largest), largest]

curves: dict[tuple[str, int], dict[int, float]] = {}
all_words = {}
for n in sizes:
    few = train.first(n)
    all_words[n] = ta.LinearSVM.smo().fit(*few).score(*test)
    for name, method in ("FA", ta.Abstraction), ("FS", ta.MutualInformation):
        fitted, curves[name, n] = method(ms[-1]).fit(*few), {}
        for m in ms:
            reducer = fitted.smaller(m)
            machine = ta.LinearSVM.smo().fit(reducer.transform(few.X), few.y)
            curves[name, n][m] = machine.score(reducer.transform(test.X), test.y)


def draw_curves(n: int) -> tuple[draw.Chart, str]:
    chart = draw.chart(
        f"After Figure 3: {len(train.first(n).y):,} training documents",
        "features, m",
        "accuracy",
        draw.line("abstraction (FA)", curves["FA", n]),
        draw.line("selection (FS)", curves["FS", n]),
        draw.level("all the words (BoW)", all_words[n]),
        log_x=True,
    )
    return (
        chart,
        f"""At most {n:,} of each class. With 10 features, abstraction scores
        {curves["FA", n][10]:.0%} and selection {curves["FS", n][10]:.0%}. All the words score
        {all_words[n]:.0%}.""",
    )


show.steps("14_figure_3", map(draw_curves, sizes), telling=min(3, len(sizes) - 1))
leads = {n: curves["FA", n][10] - curves["FS", n][10] for n in sizes}
show.say(f"""
    Ten abstractions are ahead of ten selected words at {sum(x > 0 for x in leads.values())} of the
    {len(sizes)} sizes, and of all the words at
    {sum(curves["FA", n][10] > all_words[n] for n in sizes)}. With {len(test.y):,} test documents,
    each one is worth {100 / len(test.y):.2g} points, so do not read much into small gaps.
""")

r"""
## All five, with a test

The paper has two more rivals, both from LDA (lesson 9): a document's share of each topic (TD), and
its counts of each topic's top 20 words (TW), so that ten topics give TW up to 200 features. Compare
all five on five folds, training on at most 16 documents of each class. To be quick, LDA gets only
30 sweeps, which is less than fair to it.
"""

models: dict[str, list[Any]] = {
    "abstraction (FA)": [ta.Abstraction(10)],
    "all the words (BoW)": [],
    "selection (FS)": [ta.MutualInformation(10)],
    "topics (TD)": [ta.TopicDistribution(10, sweeps=30)],
    "topic words (TW)": [ta.TopicWords(10, sweeps=30)],
}
scores: dict[str, list[float]] = {name: [] for name in models}
widths: dict[str, list[int]] = {name: [] for name in models}
folds = [(seen.first(16), unseen) for seen, unseen in lesson.folds(corpus)]
for seen, unseen in folds:
    for name, steps in models.items():
        model = ta.Pipeline(*steps, ta.LinearSVM.smo()).fit(*seen)
        scores[name].append(model.score(*unseen))
        widths[name].append(model[-1].n_features_in_)
ours = scores["abstraction (FA)"]
p = {name: ta.paired_t_test(ours, own).pvalue for name, own in scores.items() if own is not ours}
p_written = {name: f"{x:.3f}" if x >= 0.001 else "below 0.001" for name, x in p.items()}
show.table(
    "The means of five folds. p is from the paper's plain t test, against abstraction",
    ["method", "features", "accuracy", "p"],
    [
        (name, round(fmean(widths[name])), fmean(own), p_written.get(name, ""))
        for name, own in scores.items()
    ],
)
show.say(f"""
    By the paper's rule, abstraction beats
    {sum(p[name] < 0.05 and fmean(scores[name]) < fmean(ours) for name in p)} of its {len(p)}
    rivals. Lesson 13's corrections would ask for more.
""")

r"""
The paper's Table 2 sets abstractions beside topics. Here are those of the last fold, in no matching
order. A topic's words tend to be in the same documents. An abstraction's words need only point
to the same classes, and may never meet.
"""

groups, topics = (models[name][0].leading_words() for name in ("abstraction (FA)", "topics (TD)"))
show.table(
    "After Table 2",
    ["abstraction", "topic"],
    [(" ".join(group[:4]), " ".join(topic[:4])) for group, topic in zip(groups, topics)],
)

r"""
## The paper's own figures

On Cora, a corpus of papers on machine learning, with the SVM, the paper reports 64.86% for all the
words and 79.88% for 150 abstractions. The errors fall from 35.14% to 20.12%, which is its reduction
of 43%. These commands run its experiments in full, with logistic regression and Table 1:

```sh
python -m textabs_ref fetch
python -m textabs_ref reproduce caragea --full
```

`docs/results.md` says which of its claims hold. One rival that it did not try is worth a line: all
the words, but with the ltc weights of lesson 2.
"""

weighted = ta.Pipeline(ta.Ltc(), ta.LinearSVM.svmlight())
theirs = [weighted.fit(*seen).score(*unseen) for seen, unseen in folds]
show.say(f"""
    On the same folds, that scores {fmean(theirs):.3f}, against abstraction's {fmean(ours):.3f}. A
    method's gain depends on the baseline that it is given.
""")

r"""
## Exercise
"""

show.exercise("nodes_on_cut")
