r"""
# 0. From a text to a label

How does a program that has seen some labelled texts find the label of a new one, and how do we tell
whether it is any good?

This lesson follows one document all the way. Each later lesson opens up one of its steps. You need
to read Python, and to know what a logarithm and a dot product are.
"""

from collections import Counter

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import evaluation, vectors, words

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## Words become numbers

Here are four **documents** whose **label**, or **class**, is known: "crude", for crude oil, or
"grain". They are the *training set*. A fifth is new. The program splits each text into words, drops
such words as "the", and trims endings, so that "prices" and "price" are one **term**.
"""

texts = [
    "Oil prices rose, and oil stocks fell.",
    "The price of a barrel of oil.",
    "Wheat prices fell after the harvest.",
    "A wheat harvest, and more wheat.",
]
labels = ["crude", "crude", "grain", "grain"]
new = "Wheat stocks rose, as the wheat price fell."

documents = [words.terms(text, stop=ta.STOP_WORDS) for text in [*texts, new]]
print(documents[-1])

r"""
Now it counts. Each document becomes a row of numbers, with a column for each term of the training
set. The order of the words is lost, which is why a row is called a *bag of words*. A column is a
**feature**, and the table is $X$.

Code that is headed by a file's name, as here, comes from `textabs_ref.literal`: the papers'
methods, written as plainly as they can be. A line with `>>>` is an example, and the next is its
result. That code leans on a few helpers from `textabs_ref/literal/vectors.py`: `transposed(A)`
gives a table's columns, `times(A, v)` is $A v$, `add_scaled(a, k, b)` is $a + k b$, `shares`
divides counts by their sum, and `ratio(a, b)` is $a / b$, or 0 if $b$ is 0.
"""

show.source(words.count_table)
terms = words.vocabulary(documents[:4], min_df=1)
*X, x = words.count_table(documents, terms)
show.table(
    "The counts",
    ["class", *terms],
    [(label, *row) for label, row in zip([*labels, "(new)"], [*X, x])],
)

r"""
## Numbers become a label

The simplest **classifier** gives each term a weight, and adds up the weights of a document's words:

$$
\text{score} = w \cdot x = \sum_j w_j x_j
$$

Above 0 it says grain, and otherwise crude. To *train* it is to choose $w$. For now, let a term's
weight be its count in the grain documents less its count in the crude ones.
"""

signs = [1 if label == "grain" else -1 for label in labels]
w = [vectors.dot(column, signs) for column in vectors.transposed(X)]
score = vectors.dot(w, x)
show.table(
    "The new document's score",
    ["term", "weight", "count", "product"],
    [(term, w_j, x_j, w_j * x_j) for term, w_j, x_j in zip(terms, w, x) if x_j],
)
show.say(f"""
    The products add up to {score:g}, so the label is {"grain" if score > 0 else "crude"}. Lessons
    10 and 11 find better weights, but they use them in just this way.
""")
show.question(
    '**Predict.** What label does "Stocks rose, but not oil" get? And is it a sensible one?',
    """
    Crude, with a score of -5: "stock" and "rose" give -1 each, and "oil" gives -3. The text says
    that it is *not* about oil, but a bag of words cannot see that. And "rose" speaks for crude only
    because it happened to be in one crude document. Much of this course is about such accidents.
    """,
)

r"""
## On a corpus

A **corpus** is a collection of documents. The package, here called `ta`, has the same steps in a
form that is fast enough for one. A `Pipeline` chains them; `fit` trains it, and `predict` uses it.
`Ltc` reweighs the counts (lesson 2), and `LinearSVM` finds the weights (lesson 11).

A classifier can learn its training set by heart, so we keep a third of the documents from it. They
are the *test set*. `stratified_folds` chooses them, a third of each class (lesson 13).
"""

corpus = lesson.corpus("sample")
fold = ta.stratified_folds(corpus.labels, folds=3, groups=corpus.texts)[0]
train, test = corpus.take(fold.train), corpus.take(fold.test)

model = ta.Pipeline(ta.BagOfWords(), ta.Ltc(), ta.LinearSVM())
model.fit(train.documents, train.labels)
why = model.explain(test.documents[0])
show.say(f"""
    The first test document begins: “{" ".join(test.texts[0].split())[:300]}…”

    Its true class is {test.labels[0]}. The model says {why.label}, with {why.rival} as its second
    choice. To see why, leave out each word in turn, and see how much of that lead is lost.
""")
show.figure(
    "00_words",
    draw.bars("What each word adds to the lead", dict(why.words[:7] + why.words[7:][-3:])),
    f"Bars to the right speak for {why.label}, and bars to the left for {why.rival}.",
)

r"""
## How good is it?

The **accuracy** is the share of the test documents that get their true class. The **confusion
matrix** says more. It has a row for each true class and a column for each predicted one, and counts
the documents in each cell. Right answers lie on the diagonal, and any other cell is one kind of
mistake.

Mistakes are easier to study when there are many. So starve the classifier: train it on one document
of each class, then on two, and so on. The test set stays the same.
"""

seen, unseen = lesson.parts(corpus)  # the two sets, as counts of up to 1,000 terms (.X), and .y
largest = max(Counter(seen.y).values())
predicted = {
    n: ta.Pipeline(ta.Ltc(), ta.LinearSVM()).fit(*seen.first(n)).predict(unseen.X)
    for n in [*(n for n in (1, 2, 4, 8, 16) if n < largest), largest]
}
show.steps(
    "00_confusions",
    [
        (
            draw.confusions("The confusion matrix", ta.confusion_matrix(unseen.y, given)),
            f"""Trained on {len(seen.first(n).y):,} documents, at most {n:,} of each class. The
            accuracy is {ta.accuracy(unseen.y, given):.1%}.""",
        )
        for n, given in predicted.items()
    ],
    telling=1,
)

r"""
For one class, a document can be a *true positive* (TP: in the class, and said to be), a *false
positive* (FP: said to be, but not) or a *false negative* (FN: in the class, but missed).

$$
\text{precision} = \frac{TP}{TP + FP} \qquad \text{recall} = \frac{TP}{TP + FN}
$$

**Precision** asks how often the classifier is right when it names the class: it is the diagonal
cell's share of its *column*. **Recall** asks how much of the class it finds: the cell's share of
its *row*. Either is easy to get alone. **F1** is one number that is high only if both are.
"""

show.source(evaluation.outcomes, evaluation.f1)
rows = []
for label, _ in Counter(unseen.y).most_common(8):
    truth, given = [c == label for c in unseen.y], [c == label for c in predicted[2]]
    tp, fp, fn = evaluation.outcomes(truth, given)
    precision, recall = vectors.ratio(tp, tp + fp), vectors.ratio(tp, tp + fn)
    rows.append((label, tp, fp, fn, precision, recall, evaluation.f1(tp, fp, fn)))
show.table(
    "After training on two documents of each class. Find these counts in step 2 of the figure",
    ["class", "TP", "FP", "FN", "precision", "recall", "F1"],
    rows,
    places=2,
)
show.question(
    """
    **Predict.** One document in a hundred is about cocoa. A classifier never says "cocoa", and
    another always does. What are the accuracy, precision and recall of each?
    """,
    """
    The first is right 99% of the time, with a recall of 0; its precision is 0 / 0, which we take as
    0. The second has a recall of 1, with a precision and an accuracy of 1%. Both are useless, and
    F1 says so: 0 and 0.02. Accuracy misleads when a class is rare.
    """,
)

r"""
## Where the papers come in
"""

show.say(f"""
    The model above has {len(model.get_feature_names_out()):,} features, and learned their weights
    from {len(train.texts):,} documents. The more features there are for each document, the more
    room there is for accidents like “rose”.
""")

r"""
Both papers put a step between the counts and the classifier, which turns thousands of features into
a few dozen, and both let the labels guide it. Caragea et al. *merge* words into groups (lessons 4,
5 and 14). Zeng, Wang and Nie *project* documents on a few directions (lessons 7, 8 and 15). Their
rivals keep the best words (3), or ignore the labels and find directions (6) or topics (9).

## Exercise
"""

show.exercise("precision_and_recall")
