r"""
# 11. The SVM

Many lines separate two classes. Which is best, and how do we know when we have found it?

Have open: Caragea et al., footnote 3; Zeng et al., the first paragraph of section 3.2. Both papers
take the support vector machine (SVM) as given.
"""

from collections.abc import Sequence
from statistics import fmean

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import svm
from textabs_ref.literal.vectors import Table, Vector, dot, last, norm

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## The widest strip

Call one class $y = 1$ and the other $y = -1$, and classify by the sign of $w \cdot x + b$. A
document's **margin**, $y (w \cdot x + b)$, is positive if it is on the right side. The SVM asks for
more: a margin of at least 1.

That keeps the documents out of a strip, whose edges are where $w \cdot x + b$ is -1 and 1. Its
width is $2 / \lVert w \rVert$, so a short $w$ makes it wide, and leaves room for new documents to
differ from the old. A document may fall short of 1, but pays $C$ for each unit:

$$
\text{minimise} \quad P = \tfrac{1}{2} \lVert w \rVert^2 + C \sum_i \max(0, 1 - \text{margin}_i)
$$
"""

show.source(svm.primal)
X = [[6, 2], [5, 0], [4, 1], [0, 2], [2, 3], [1, 4]]  # counts of "oil" and "wheat"
y = [1, 1, 1, -1, -1, -1]  # crude is 1, and grain -1


def margins(machine: svm.Machine, X: list[list[int]], y: list[int]) -> list[float]:
    return [y_i * (dot(machine.w, x) + machine.b) for x, y_i in zip(X, y)]


best = last(svm.smo(X, y, C=1))


def draw_strip(
    title: str, machine: svm.Machine, X: Table, y: Vector, notes: Sequence[object]
) -> draw.Chart:
    (w, b, _), box = machine, ([-1, -1], [7, 5])
    documents = [
        draw.points(name, *zip(*((x, note) for x, note, c in zip(X, notes, y) if c == sign)))
        for name, sign in [("crude", 1), ("grain", -1)]
    ]
    return draw.chart(
        title,
        "count of “oil”",
        "count of “wheat”",
        draw.where("the border", w, -b, *box),
        *(draw.where("the strip's edges", w, edge - b, *box) for edge in (-1, 1)),
        *documents,
        equal_units=True,
    )


show.figure(
    "11_margin",
    draw_strip("Documents 0 to 5, and the widest strip", best, X, y, list(range(6))),
    f"""With C = 1, w = {show.shown(best.w, 1)} and b = {best.b:.1f}. The margins are
    {show.shown(margins(best, X, y), 1)}. None falls short, so P = ½ ‖w‖² =
    {svm.primal(best.w, margins(best, X, y), C=1):.2f}.""",
)

r"""
The strip is $2 / \sqrt{0.5} = \sqrt{8}$ wide: just the distance between documents 2 and 4. They
hold it in place, and are the **support vectors**. The others could move a little, or vanish, and
nothing would change.

## The dual

There is a second way to see the problem. Let each document pull on $w$, towards itself if it is
crude and away if it is grain, with a strength $α$ between 0 and $C$. The two classes must pull
equally hard in all. Then

$$
\text{maximise} \quad D = \sum_i α_i - \tfrac{1}{2} \lVert w \rVert^2,
\qquad w = \sum_i α_i y_i x_i
$$

No $D$ is above any $P$. To see why, take any line, with weights $v$. A document pays at least
$α (1 - \text{margin})$, since $α$ is between 0 and $C$. Add these up, and $b$ drops out, because
the pulls balance:

$$
P \ge \tfrac{1}{2} \lVert v \rVert^2 + \sum_i α_i - v \cdot w
$$

The right side is least at $v = w$, and there it is $D$. So if we find a $D$
and a $P$ that are *equal*, both are the best there is. Here, give documents 2 and 4 an $α$ of 0.25.
Then $w$ = 0.25 · (4, 1) - 0.25 · (2, 3) = (0.5, -0.5), and $D$ = 0.5 - 0.25 = 0.25, which is $P$.

## Two at a time

**Sequential minimal optimisation** (SMO) finds the $α$'s. It starts with all at 0. One alone cannot
move without upsetting the balance, so it moves two: the pair along which $D$ rises most steeply.
Along that line $D$ is a parabola, and SMO goes to its top, or as far as 0 and $C$ allow.
"""

show.source(svm.dual, svm.smo)
machines = list(svm.smo(X, y, C=1))


def draw_pulls(machine: svm.Machine) -> list[str]:
    return [f"{alpha:.3f}" if alpha > 1e-9 else "" for alpha in machine.alpha]


def draw_step(n: int) -> tuple[draw.Chart, str]:
    before, now = machines[max(n - 1, 0)], machines[n]
    moved = [show.shown(x) for x, a, b in zip(X, before.alpha, now.alpha) if a != b]
    what = f"Step {n} moves the α of {show.listed(moved)}." if n else "With w = 0 there is no line."
    D, P = svm.dual(now.w, now.alpha), svm.primal(now.w, margins(now, X, y), C=1)
    picture = draw_strip("SMO's steps, with each α that is above 0", now, X, y, draw_pulls(now))
    return picture, f"{what} D = {D:.4f}, and P = {P:.4f}."


show.steps("11_smo", map(draw_step, range(len(machines))), telling=2)

r"""
Check the first step. Give (6, 2) and (1, 4) the same $α$. Then $w = α$ · (5, -2), and
$D = 2 α - 29 α^2 / 2$, which is highest at $α$ = 2 / 29 = 0.069. They were the wrong pair, and
later steps take their $α$ away again. $D$ rises at every step. $P$ need not fall, but the two meet.

## What C does

Add a crude document at (3, 3), close to the grain ones.
"""

X, y = [*X, [3, 3]], [*y, 1]
by_cost = {C: last(svm.smo(X, y, C, tolerance=1e-9)) for C in (10, 1, 0.7, 0.5, 0.2, 0.05, 0.02)}


def draw_cost(C: float) -> tuple[draw.Chart, str]:
    machine = by_cost[C]
    short = sum(margin < 1 - 1e-6 for margin in margins(machine, X, y))
    picture = draw_strip(
        f"C = {C}, with each α that is above 0", machine, X, y, draw_pulls(machine)
    )
    width = 2 / norm(machine.w)
    return picture, f"At C = {C}, the strip is {width:.2f} wide, and {short} of the 7 pay."


show.steps("11_cost", map(draw_cost, by_cost), telling=4)

r"""
With a large $C$, one document turns the whole line. With a small one it is cheaper to pay, and keep
the strip wide. So a small $C$ does what a large ridge did in lesson 10. At every step of the
slider, each document is of one of three kinds:

- Beyond its edge of the strip, it has $α = 0$, and plays no part.
- Short of its edge, it has $α = C$. So $C$ caps the pull of any one document.
- If $α$ is strictly between 0 and $C$, it is exactly on its edge, with a margin of 1.
"""

show.question(
    """
    **Predict.** Let $C$ shrink towards 0. What becomes of $w$, and what does the machine then say
    of these seven documents? Try `last(svm.smo(X, y, C=0.001))`.
    """,
    """
    No $α$ can exceed $C$, so $w$ shrinks to nothing, and $b$ alone decides. It goes towards 1,
    since it is cheaper for three grain documents to pay than for four crude ones. The machine calls
    everything crude. That is how a small $C$ gives a rare class an F1 of 0, as lesson 8 warned.
    """,
)

r"""
## On a corpus

A machine knows only two classes. For more, train one for each pair, and let them vote. (Where a
document can have several labels, `ta.PerLabel` trains a yes-or-no machine for each label instead.)
"""

show.source(svm.vote)
corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
settings = {f"C = {C}": ta.LinearSVM(C, tolerance=1e-3) for C in (0.0001, 0.001, 0.01, 0.1, 1)}
settings |= {"SVMlight": ta.LinearSVM.svmlight(), "WEKA's SMO": ta.LinearSVM.smo()}
for model in settings.values():
    model.fit(*train)
show.table(
    f"Trained on the counts of {len(train.y):,} documents",
    ["setting", "mean support vectors", "training accuracy", "test accuracy"],
    [
        (
            name,
            round(fmean(len(machine.duals) for machine in model.machines_)),
            model.score(*train),
            model.score(*test),
        )
        for name, model in settings.items()
    ],
)
show.say(f"""
    The last two rows are the programs that the papers run, at their defaults. Both solve the
    problem above. WEKA's, which is named after the algorithm, first divides each column by its
    range, and takes C = 1. SVMlight takes C = 1 / (mean ‖x‖)², which here is
    {settings["SVMlight"].C_:.2g}.
""")

r"""
Why should $C$ depend on the documents' length? Multiply every $x$ by 10, and a tenth of $w$ gives
the same margins, at a hundredth of the charge. That is just like multiplying $C$ by 100. So a value
of $C$ means nothing until you know the scale of the features.

## Exercise
"""

show.exercise("line_from_duals")
