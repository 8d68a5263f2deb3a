# %%
"""The support vector machine: its margin and its dual."""

import textabs_ref as ta
from textabs_ref import oracle
from textabs_ref.classifiers.smo import Dual, Machine, dual_objective, solve_svm
from textabs_ref.experiments.splits import make_splits
from textabs_ref.numerics.vectors import norm
from walkthroughs.tools import Page, margin, shown

page = Page(
    "11. The SVM",
    question="Many lines separate two classes. Which is best, and how do we know that we have it?",
    passage="""Caragea et al., footnote 3; Zeng et al., section 3.2, first paragraph; and the
    opening of `textabs_ref/classifiers/smo.py`. Both papers take the SVM as given.""",
)

# %%
page.section("The margin")
page.say("""
    Call one class y = +1 and the other y = -1, and classify by the sign of w·x + b. The SVM asks
    for more than the right sign: it wants y (w·x + b) ≥ 1. The strip between the lines where
    w·x + b is -1 and +1 is the margin. It is 2 / ‖w‖ wide, so a short w makes it wide. A document
    that falls short pays C for each unit:

    $ minimise  P = ½ ‖w‖² + C Σ max(0, 1 - y (w·x + b))
""")
points = [[4, 1], [6, 2], [5, 0], [2, 3], [1, 4], [0, 2]]  # counts of "oil" and "wheat"
y = [1, 1, 1, -1, -1, -1]  # crude is +1, and grain -1
X = ta.as_matrix(points)
machine = solve_svm(X, y, C=1, tolerance=1e-9, max_sweeps=1000)
page.table(
    f"Crude is +1. With C = 1, w = {shown(machine.weights)} and b = {shown(machine.bias)}",
    ["document", "(oil, wheat)", "y", "y (w·x + b)", "α"],
    [
        (i, points[i], y[i], y[i] * machine.outputs[i], abs(machine.duals.get(i, 0.0)))
        for i in range(len(y))
    ],
    places=2,
)
page.chart(margin("11_margin", "The widest strip between the classes", points, y, machine))
page.say(f"""
    No document falls short, so P = ½ ‖w‖² = {machine.objective:.2f}. The margin is
    {2 / norm(machine.weights):.3f} wide: just the distance between documents 0 and 3. They are the
    support vectors, numbered in the picture. The others could move a little, or vanish, and the
    solid line, where w·x + b = 0, would stay where it is.
""")

# %%
page.section("The dual")
page.say("""
    The table's column α comes from a second way to see the same problem. Give each document a
    weight α between 0 and C, with the two classes weighing the same in all. Build w from the
    documents, and

    $ maximise  D = Σ α - ½ ‖w‖²,   where w = Σ α y x

    No D exceeds any P, and they meet at the optimum. So a solver that holds both knows how far it
    can be from the best. The code keeps β = y α, so that the balance reads Σ β = 0.

    Sequential minimal optimisation (SMO) starts with every α at 0, and moves two at a time, which
    keeps the balance. Raise α to the same a for documents 0 and 3. Then w = a (x₀ - x₃), and
    D = 2a - ½ a² ‖x₀ - x₃‖², which is highest at a = 2 / ‖x₀ - x₃‖². `Dual.step` makes this move.
""")
dual = Dual(X, y, C=1)
dual.step(0, 3)
page.say(f"""
    Here ‖x₀ - x₃‖² = {shown(X[0].distance(X[3]) ** 2)}, so a = {dual.beta[0]:.2f} and
    w = {shown(dual.w)}. Now D = {dual_objective(dual.w, dual.beta, y):.2f}, which equals P. That
    proves that no line is better. The pair was a lucky one; the solver usually needs many.
""")

# %%
page.section("What C does")
page.say("Add document 6, a crude one at (3, 3), close to the grain ones.")
points, y = [*points, [3, 3]], [*y, 1]
machines: dict[float, Machine] = {
    C: solve_svm(ta.as_matrix(points), y, C, 1e-9, 1000) for C in (10, 0.2)
}
page.table(
    "Two prices for falling short",
    ["C", "w", "b", "width", "P", "α of each document"],
    [
        (
            *(str(C), m.weights, m.bias, 2 / norm(m.weights), m.objective),
            [abs(m.duals.get(i, 0.0)) for i in range(len(y))],
        )
        for C, m in machines.items()
    ],
    places=2,
)
page.chart(margin("11_hard", "C = 10: one document turns the line", points, y, machines[10]))
page.chart(margin("11_soft", "C = 0.2: it is cheaper to pay", points, y, machines[0.2]))
page.say("""
    A document outside the margin has α = 0. One that falls short has α = C, so C caps the pull of
    any one document. An α strictly between the two means that the document is exactly on the edge.
""")

# %%
corpus = page.corpus()
split = make_splits(corpus, ta.BagOfWords(min_df=5))[0]
presets = {"WEKA's SMO": ta.LinearSVM.smo(), "SVMlight": ta.LinearSVM.svmlight()}
for svm in presets.values():
    svm.fit(split.train, split.train_labels)
page.say("""
    The papers use two programs "with default parameters". Both solve this problem. WEKA's SMO first
    divides each column by its range and takes C = 1; SVMlight takes C = 1 / (mean ‖x‖)².
""")
page.table(
    f"Trained on {len(split.train):,} documents, with a machine for each pair of classes",
    ["preset", "C", "machines", "support vectors a machine", "worst (P - D) / P", "test accuracy"],
    [
        (
            *(name, svm.C_, len(svm.machines_)),
            round(sum(len(m.duals) for m in svm.machines_) / len(svm.machines_)),
            svm.duality_gap_,
            svm.score(split.test, split.test_labels),
        )
        for name, svm in presets.items()
    ],
    places=4,
)
page.say("""
    The pairs vote, and the class with most wins is predicted. Where a document can have several
    labels, as in Reuters, `ta.PerLabel` trains one yes-or-no machine for each label instead.
""")

# %%
page.section("Exercise")
page.say("""
    You are given the best α's. Return w and b. For b, use a document whose α is clearly above 0 and
    clearly below C: what must w·x + b be there? Allow for rounding, by a millionth of C, say.
""")


def line_from_duals(
    X: list[list[float]], y: list[int], alphas: list[float], C: float
) -> tuple[list[float], float]:
    raise NotImplementedError


def answer(X: list[list[float]], y: list[int], C: float) -> dict[str, object]:
    duals = solve_svm(ta.as_matrix(X), y, C, 1e-12, 10_000).duals
    w, b = line_from_duals(X, y, [abs(duals.get(i, 0.0)) for i in range(len(y))], C)
    return {"weights": w, "bias": b}


page.mark("svm", answer, [case.inputs for case in oracle.cases("svm")[:4]])
