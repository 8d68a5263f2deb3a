# %%
"""Logistic regression."""

import math
import warnings

import textabs_ref as ta
from textabs_ref import oracle
from textabs_ref.classifiers.logistic import softmax
from textabs_ref.experiments.splits import make_splits
from textabs_ref.literal.vectors import best_columns
from textabs_ref.numerics.optimise import minimise
from textabs_ref.numerics.vectors import Vector, dot
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series

page = Page(
    "10. Logistic regression",
    question="How do counts become probabilities, and why do many features overfit?",
    passage="""Caragea et al., the end of "Experimental Design" and footnote 3; and the opening of
    `textabs_ref/classifiers/logistic.py`.""",
)

# %%
page.section("Scores, probabilities, loss")
page.say("""
    Each class c has weights w and an intercept b, and gives a document x the score w·x + b. Softmax
    turns the scores into probabilities: raise e to each, and divide by the sum. Training minimises

    $ Σ -ln p(true class | x)  +  ridge · Σ w²

    Take four documents and one feature, the count of "oil". Guess w = 1 and b = -2 for crude, and
    zeros for grain.
""")
oil, y = [0, 1, 3, 4], ["grain", "grain", "crude", "crude"]
scores = [1 * x - 2 for x in oil]
p = [softmax([score, 0])[0] for score in scores]
losses = [-math.log(q if c == "crude" else 1 - q) for q, c in zip(p, y)]
errors = [q - (c == "crude") for q, c in zip(p, y)]
page.table(
    "The guess. The error is p(crude), less 1 if the document is crude",
    ["oil", "class", "crude's score", "p(crude)", "-ln p(true class)", "error"],
    zip(oil, y, scores, p, losses, errors),
)
page.say(f"""
    The first sum, the loss, is {sum(losses):.3f}. Its slope along crude's b is simply Σ error, and
    along w it is Σ error · x = {dot(errors, oil):.3f}. That is negative, so a larger w would fit
    better. The ridge pulls the other way, with a slope of 2 · ridge · w. At the minimum
    the two cancel.
""")
X = [[x] for x in oil]
models = {ridge: ta.LogisticRegression(ridge).fit(X, y) for ridge in (4, 1, 0.01)}
rows = []
for ridge, model in models.items():
    errors = [q - (c == "crude") for (q, _), c in zip(model.predict_proba(X), y)]
    [w], b = model.coef_[0], model.intercept_[0]
    rows.append((str(ridge), w, b, dot(errors, oil), 2 * ridge * w))
page.table(
    "Three minima, for crude; grain's w and b are their negatives",
    ["ridge", "w", "b", "Σ error · x", "2 · ridge · w"],
    rows,
)
grid = [i / 20 for i in range(81)]
curves = {r: [p[0] for p in m.predict_proba([[x] for x in grid])] for r, m in models.items()}
page.chart(
    Chart(
        "10_curves",
        "The smaller the ridge, the surer the model",
        "count of “oil”",
        "p(crude)",
        [
            *(series(f"ridge {ridge}", grid, curve, "curve") for ridge, curve in curves.items()),
            series("documents", oil, [c == "crude" for c in y], "points"),
        ],
    )
)
page.say(f"""
    These documents can be separated perfectly, so without a ridge w would grow for ever. With as
    many words as documents, nearly any labels can be separated. The paper uses WEKA's defaults,
    whose ridge is {ta.LogisticRegression.weka().ridge:g}: next to none.
""")

# %%
corpus = page.corpus()
warnings.simplefilter("ignore", ta.FitWarning)  # the table says which fits converged
split = make_splits(corpus, ta.BagOfWords(min_df=5))[0]
train, test = (split.train, split.train_labels), (split.test, split.test_labels)
fits = {f"ridge {r}": ta.LogisticRegression(r, tolerance=1e-5) for r in (100, 10, 1, 0.1)}
fits["WEKA's"] = ta.LogisticRegression.weka()
for model in fits.values():
    model.fit(*train)
page.table(
    f"{len(split.train):,} training documents and {split.train.width:,} words",
    ["model", "converged", "training accuracy", "test accuracy", "test loss per document"],
    [
        (
            name,
            "yes" if model.converged_ else "no",
            model.score(*train),
            model.score(*test),
            -model.log_likelihood(*test) / len(split.test),
        )
        for name, model in fits.items()
    ],
)
page.say("""
    Too large a ridge ignores the words. Too small a one learns the training documents by heart, and
    is then sure of itself when it is wrong, which raises the test loss. That is overfitting. A
    ridge is one cure; the paper's cure is fewer features. Its baseline on all words has neither.
""")
page.of_sample("""
    The sample is too easy to show much of it. Only the last row's loss turns upwards, and its
    accuracy does not suffer.
""")
model = fits["ridge 1"]
page.table(
    "The largest weights, with ridge 1",
    ["class", "words"],
    [
        (c, " ".join(split.words[j] for j in best_columns(w, 6)))
        for c, w in zip(model.classes_, model.coef_)
    ],
)

# %%
page.section("Exercise")
page.say("""
    Return the objective and its gradient; the package's optimiser does the rest. `W[c]` holds class
    c's weights and, last, its intercept, which the ridge leaves alone. The gradient has the shape
    of W. `y` holds class numbers, and every class has its own errors, as crude had: p(c | x), less
    1 if the document is in c. `softmax` and `dot` are imported.
""")


def objective(
    W: list[list[float]], X: list[list[float]], y: list[int], ridge: float
) -> tuple[float, list[list[float]]]:
    raise NotImplementedError


def answer(X: list[list[float]], y: list[int], ridge: float) -> dict[str, object]:
    """The optimiser wants one flat list, so W is folded and unfolded."""
    width, classes = len(X[0]) + 1, max(y) + 1

    def folded(point: Vector) -> list[list[float]]:
        return [list(point[c * width : (c + 1) * width]) for c in range(classes)]

    def flat(point: Vector) -> tuple[float, list[float]]:
        value, gradient = objective(folded(point), X, y, ridge)
        return value, [slope for row in gradient for slope in row]

    W = folded(minimise(flat, [0.0] * width * classes, 1e-8, 200).point)
    return {"weights": [row[:-1] for row in W], "intercepts": [row[-1] for row in W]}


page.mark("logistic", answer, [case.inputs for case in oracle.cases("logistic")[:5]])
