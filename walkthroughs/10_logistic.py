r"""
# 10. Logistic regression

How do counts become probabilities, how are the weights found, and why do many features overfit?

Have open: Caragea et al., the end of "Experimental Design", and footnote 3.
"""

from functools import partial
from itertools import combinations, islice
from math import exp, log

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import logistic
from textabs_ref.literal.vectors import Vector, add_scaled, best_columns, dot

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## From scores to probabilities

Each class $c$ has weights $w_c$ and an **intercept** $b_c$, and gives a document $x$ the score
$s_c = w_c \cdot x + b_c$. The highest score wins. To say how sure that is, the **softmax** turns
the scores into probabilities: raise $e$ to each, and divide by the sum.

$$
p(c \mid x) = \frac{\exp(s_c)}{\sum_k \exp(s_k)}
$$

The code keeps all the weights and intercepts in one list, $θ$. Take four documents and one feature,
the count of "oil". Guess $w = 1$ and $b = -2$ for crude, which is class 0, and zeros for grain.
"""

show.source(logistic.scores, logistic.log_softmax)
oil, y = [0, 1, 3, 4], [1, 1, 0, 0]
X, guess = [[x] for x in oil], [1, -2, 0, 0]


def chances(theta: Vector, x: Vector) -> list[float]:
    return [exp(log_p) for log_p in logistic.log_softmax(logistic.scores(theta, x))]


losses = [-log(chances(guess, x)[c]) for x, c in zip(X, y)]
errors = [logistic.errors(logistic.scores(guess, x), c)[0] for x, c in zip(X, y)]
show.table(
    "The guess. The last two columns are explained below",
    ["oil", "class", "scores", "probabilities", "loss", "crude's error"],
    [
        (*x, ["crude", "grain"][c], logistic.scores(guess, x), chances(guess, x), loss, error)
        for x, c, loss, error in zip(X, y, losses, errors)
    ],
)

r"""
## What training minimises

A document's **loss** is $-\ln p$ of its true class. It is near 0 if the model is sure and right,
and huge if it is sure and wrong. The **objective** adds up the losses, and a charge on large
weights, whose rate is the **ridge**:

$$
f(θ) = \sum_i -\ln p(y_i \mid x_i) + \text{ridge} \cdot \sum_c \lVert w_c \rVert^2
$$

Which way is down? Raise a document's score for class $c$ a little, and its loss changes at the rate
$e_c = p(c \mid x)$, less 1 if $c$ is the true class. That is the **error**: what the model said,
less what it should have said. A weight moves the score $x$ times as fast as the intercept does, so

$$
\frac{\partial f}{\partial b_c} = \sum_i e_{ic} \qquad
\frac{\partial f}{\partial w_c} = \sum_i e_{ic} x_i + 2 \cdot \text{ridge} \cdot w_c
$$

The list of all these slopes is the **gradient**, $\nabla f$.
"""

show.source(logistic.objective, logistic.errors, logistic.gradient)
f = partial(logistic.objective, X, y, 0.1)
slope = logistic.gradient(X, y, 0.1, guess)[0]
nudged = (f([1 + 1e-6, -2, 0, 0]) - f(guess)) / 1e-6
show.say(f"""
    With a ridge of 0.1, f = {sum(losses):.3f} + 0.1 = {f(guess):.3f}. Along crude's w, the errors
    times the counts add up to {dot(errors, oil):.3f}, and the ridge adds 0.2, so the slope is
    {slope:.3f}. It is negative: a larger w would be better. To check a slope, nudge w by a
    millionth, and divide the change in f by that. This gives {nudged:.3f}.
""")

r"""
## Going down

**Gradient descent** starts from $θ = 0$, where all classes are equally probable, and takes one
small step after another against the gradient. Here it is on three classes and two features. Across
a grey line, another class has the highest score.
"""

show.source(logistic.gradient_descent)
classes = ["crude", "grain", "neither"]
points = [[4, 0], [5, 2], [3, 2], [0, 4], [1, 3], [3, 5], [0, 0], [1, 1], [2, 0]]
labels = [0, 0, 0, 1, 1, 1, 2, 2, 2]
f = partial(logistic.objective, points, labels, 0.1)
gradient = partial(logistic.gradient, points, labels, 0.1)
zero = [0.0] * 9
descent = [zero, *islice(logistic.gradient_descent(gradient, zero, rate=0.04), 500)]


def draw_border(theta: Vector, c: int, d: int) -> list[list[float]]:
    """Points at which classes c and d tie for first place."""
    (w_c, b_c), (w_d, b_d) = (logistic.by_class(theta, 2)[k] for k in (c, d))
    tie = draw.where("", add_scaled(w_c, -1, w_d), b_d - b_c, [-1.5, -0.5], [6.5, 5.5]).points
    along = [
        [a.x + (b.x - a.x) * i / 400, a.y + (b.y - a.y) * i / 400]
        for a, b in combinations(tie, 2)
        for i in range(401)
    ]
    first = [x for x in along if chances(theta, x)[c] >= chances(theta, x)[3 - c - d]]
    return first[:1] + first[-1:]


def draw_step(n: int) -> tuple[draw.Chart, str]:
    theta = descent[n]
    p = [chances(theta, x)[c] for x, c in zip(points, labels)]
    picture = draw.chart(
        "Each document's probability of its true class",
        "count of “oil”",
        "count of “wheat”",
        *(draw.path("", draw_border(theta, c, d)) for c, d in combinations(range(3), 2)),
        *(
            draw.points(name, points[3 * c : 3 * c + 3], (f"{x:.2f}" for x in p[3 * c :]))
            for c, name in enumerate(classes)
        ),
        equal_units=True,
    )
    sure = sum(p_i > 0.5 for p_i in p)
    return picture, f"Step {n}: f = {f(theta):.2f}, and {sure} of the 9 have a p above 0.5."


show.steps("10_descent", map(draw_step, [0, 1, 2, 5, 10, 20, 50, 100, 200, 500]), telling=7)

r"""
The objective is shaped like a bowl, with no false bottom, so small enough steps always get there.
But the bowl is far steeper in some directions than in others. A step's size, the *rate*, must suit
the steepest, or it overshoots; and then along the rest the descent crawls. **Newton's method**
measures the bowl's curve as well as its slope, and leaps to where the bottom should be.
`logistic.fit` uses that.
"""

newton = list(logistic.newton(f, gradient, zero))
hasty = [zero, *islice(logistic.gradient_descent(gradient, zero, rate=0.3), 25)]
show.figure(
    "10_newton",
    draw.chart(
        "Three ways down",
        "step",
        "the objective, f",
        draw.path("descent, at the rate 0.04", enumerate(map(f, descent[:26]))),
        draw.path("descent, at the rate 0.3", enumerate(map(f, hasty))),
        draw.line("Newton's method", dict(enumerate(map(f, newton[:6])))),
    ),
    f"""Newton's method reaches {f(newton[5]):.3f} in 5 steps. The slower descent is at
    {f(descent[100]):.3f} after 100, and at {f(descent[500]):.3f} after 500. The faster one
    overshoots, and is thrown back up the bowl.""",
)

r"""
## What the ridge does

Go back to the four documents. At the bottom of the bowl the gradient is 0, so the errors' pull on
each weight just balances the ridge's.
"""

fits = {ridge: logistic.fit(X, y, ridge) for ridge in (30, 10, 3, 1, 0.3, 0.1, 0.01, 0.001)}


def draw_ridge(ridge: float) -> tuple[draw.Chart, str]:
    theta = fits[ridge]
    picture = draw.chart(
        f"The best fit, with a ridge of {ridge}",
        "count of “oil”",
        "p(crude)",
        draw.path("the model", [(i / 20, chances(theta, [i / 20])[0]) for i in range(81)]),
        draw.points("the documents", [(x, 1 - c) for x, c in zip(oil, y)]),
    )
    caption = f"""With a ridge of {ridge}, crude's w is {theta[0]:.2f} and grain's {theta[2]:.2f}.
        At a count of 3, p(crude) = {chances(theta, [3])[0]:.3f}."""
    return picture, caption


show.steps("10_ridge", map(draw_ridge, fits), telling=3)
show.question(
    """
    **Predict.** What is the best $w$ with no ridge at all? And what if you add a fifth document, a
    grain one with a count of 4?
    """,
    """
    There is none. These documents can be separated, so a steeper curve always lowers the loss, and
    $w$ grows for ever. The fifth document ends that: a steep curve would be sure and wrong about
    it, at a great loss. Try `logistic.fit([*X, [4]], [*y, 1], ridge=1e-6)`. But with more words
    than documents, nearly any labels can be separated, and only the ridge holds the weights back.
    """,
)

r"""
## On a corpus

`ta.LogisticRegression` minimises the same objective, here on the 300 commonest terms. To give it
accidents to learn, take at most 25 documents of each class, and mislabel every fifth one.
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus, terms=300)
few, names = train.first(25), sorted(set(train.y))
noisy = [names[names.index(c) - 1] if i % 5 == 4 else c for i, c in enumerate(few.y)]
models = {
    ridge: ta.LogisticRegression(ridge, tolerance=1e-4).fit(few.X, noisy)
    for ridge in (1000, 100, 10, 1, 0.1, 0.01, 0.001)
}
seen = {r: -model.log_likelihood(few.X, noisy) / len(noisy) for r, model in models.items()}
unseen = {r: -model.log_likelihood(*test) / len(test.y) for r, model in models.items()}
best = min(unseen, key=lambda ridge: unseen[ridge])
show.figure(
    "10_overfitting",
    draw.chart(
        f"{len(noisy):,} training documents, and {few.X.width:,} words",
        "ridge",
        "mean loss of a document",
        draw.line("training documents", seen),
        draw.line("test documents", unseen),
        log_x=True,
    ),
    f"""The test loss is least at a ridge of {best}, where it is {unseen[best]:.2f}, and the
    accuracy {models[best].score(*test):.0%}. At 0.001 they are {unseen[0.001]:.2f} and
    {models[0.001].score(*test):.0%}.""",
)

r"""
Read it from right to left. A large ridge hardly lets the words speak. As it shrinks, the training
loss can only fall. If the test loss turns upwards meanwhile, the model is learning its training set
by heart, and growing sure of things that are false. That is **overfitting**.

A ridge is one cure, and the paper's is another: fewer features. It runs the program WEKA at its
defaults, which are `ta.LogisticRegression.weka()`, and their ridge is a hundred-millionth. So its
baseline on all the words has neither cure.

Last, fit the whole training set, with its true labels, and read the weights.
"""

model = ta.LogisticRegression(ridge=1, tolerance=1e-4).fit(*train)
show.table(
    f"The largest weights. The test accuracy is {model.score(*test):.1%}",
    ["class", "words"],
    [
        (c, " ".join(train.words[j] for j in best_columns(w, 6)))
        for c, w in zip(model.classes_[:8], model.coef_)
    ],
)

r"""
## Exercise
"""

show.exercise("objective")
