"""The usual mistakes in the exercises of lessons 6 to 11, and what the learner is told of each."""

import pytest

from tests.lesson.mistakes import assert_told, mistaken
from textabs_ref import lesson
from textabs_ref.literal import svm
from textabs_ref.literal.vectors import dot

ROUND = "unit([dot(column, Xv) for column in transposed(X)])"
SIGMA = "norm([dot(row, v) for row in X])"
CENTRE = "[[x - mean for x, mean in zip(row, means)] for row in X]"
XI = "unit([dot(column, y) for column in transposed(X)])"
OTHERS = "tokens[:i] + tokens[i + 1 :]"
ON_THE_EDGE = "if 0 < alpha < C"
B = "y[i] - dot(w, X[i])"

MISTAKES = {
    "power_method": [
        (SIGMA, SIGMA + " ** 2", "Your v is right. The likely slip: you return σ²"),
        (SIGMA, "norm(v)", "you measure v itself"),
        (SIGMA, "norm(Xv)", "the v before the last"),
        (ROUND, ROUND.removeprefix("unit"), "not scaled to length 1"),
        (ROUND, "unit(Xv)", "by X alone"),
        ("transposed(X)", "X", "by X twice"),
        ("range(rounds)", "range(1, rounds)", "one round too few"),
        ("range(rounds)", "range(rounds + 1)", "one round too many"),
        ("range(rounds)", "range(0)", "v never changes"),
        ("range(rounds)", "range(1)", "starts from the first v"),
    ],
    "pls_weights": [
        (CENTRE, "X", "X is not centred"),
        (f"X, weights = {CENTRE}", "y, weights = [a - fmean(y) for a in y]", "centre y but not X"),
        (CENTRE, "[[x - fmean(row) for x in row] for row in X]", "each row's mean"),
        (XI, XI.removeprefix("unit"), "not scaled to length 1"),
        ("X = [[x - t_i", "X2 = [[x - t_i", "not deflated"),
        ("zip(row, p)", "zip(row, weights[-1])", "you deflate with ξ"),
        (" / dot(t, t)", "", "not divided by t·t"),
        ("dot(t, t)", "norm(t)", "divided by the length of t"),
        ("return weights", "return weights[:1]", "stop after the first"),
        ("return weights", "return weights[-1]", "you return one direction"),
    ],
    "micro_and_macro": [
        ("return micro, macro", "return macro, micro", "swapped"),
        ("zip(zip(*truth), zip(*predicted))", "zip(truth, predicted)", "over documents"),
        (" if tp else 0", "", "neither true nor given"),
        ("for row in table)", "for row in table if any(row))", "still counts"),
        ("for row in table)", "for row in table if row[0])", "never found"),
        ("2 * tp / (2 * tp", "tp / (tp", "counts TP twice"),
        (
            "f1(*map(sum, zip(*table)))",
            "1 - sum(fp + fn for _, fp, fn in table) / len(truth) / len(table)",
            "accuracy",
        ),
        (
            "return micro, macro",
            "p = fmean(tp / (tp + fp) if tp else 0 for tp, fp, fn in table)\n"
            "    r = fmean(tp / (tp + fn) if tp else 0 for tp, fp, fn in table)\n"
            "    return micro, 2 * p * r / (p + r) if p else 0",
            "you average precision and recall",
        ),
    ],
    "topic_chances": [
        (OTHERS, "tokens", "token i is in your counts"),
        ("for _, _, k in others", "for _, _, k in tokens", "still in n_k"),
        (OTHERS, "[t for t in tokens if t != tokens[i]]", "Its copies stay in"),
        ("weight / sum(weights)", "weight", "Divide them by their sum"),
        (" / (n_k[k] + V * beta)", "", "division by n_k + Vβ is missing"),
        ("weight / sum(weights)", "1 / T", "Try this case with a pencil"),
        ("V * beta", "beta", "β alone"),
        ("V * beta", "T * beta", "has Tβ"),
        ("V * beta", "len({w for _, w, _ in tokens}) * beta", "Use the V that is given"),
        ("V, alpha, beta):", "V, beta, alpha):", "swapped"),
        ("n_dk[k]", "dict(n_dk)[k]", "may have no token"),
    ],
    "objective": [
        ("return value,", "return 0.0,", "Your gradient is right. The likely slip: the value is 0"),
        ("value -= ", "value += ", "the sign of the loss"),
        ("math.log(", "math.log2(", "natural logarithm"),
        ("ridge * sum(dot(w[:-1], w[:-1]) for w in W)", "0", "value lacks the ridge's charge"),
        ("dot(w[:-1], w[:-1])", "dot(w, w)", "value charges for the intercepts"),
        ("in w[:-1]] + [0]", "in w]", "pulls on the intercepts"),
        ("2 * ridge", "ridge", "Your value is right. The likely slip: the slope of ridge"),
        ("2 * ridge", "0", "gradient lacks the ridge's part"),
        ("p[c] - (c == true)", "(c == true) - p[c]", "the errors' sign"),
        ("in range(len(W))", "in [true]", "only the true class"),
        ("dot(w, x)", "dot(w, row)", "lack their intercepts"),
        ("return value,", "return value / len(X),", "you average"),
        ("    value = ridge", "    ridge *= len(X)\n    value = ridge", "once for each document"),
    ],
    "line_from_duals": [
        ("alpha * sign", "alpha", "w lacks the y's"),
        ("alpha * sign", "alpha * sign * (alpha < C)", "leaves out the documents with α = C"),
        (B, "dot(w, X[i]) - y[i]", "Your w is right. The likely slip: the sign of b"),
        (B, "0", "Your w is right. Try this case with a pencil"),
        (B, "1 - dot(w, X[i])", "which may be -1"),
        (B, "-dot(w, X[i])", "as on the border"),
        (ON_THE_EDGE, "if alpha > 0", "α = C may fall short"),
        (ON_THE_EDGE, "if 0 <= alpha <= C", "α = 0 may lie beyond"),
        (ON_THE_EDGE, "if alpha == max(alphas)", "α = C may fall short"),
        (B, "fmean(c - dot(w, x) for x, c, a in zip(X, y, alphas) if a)", "you average"),
    ],
}


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [(name, *mistake) for name, mistakes in MISTAKES.items() for mistake in mistakes],
)
def test_a_mistake_is_named(name, right, wrong, words):
    assert_told(name, mistaken(name, right, wrong), words)


@pytest.mark.parametrize(
    ("name", "one", "another"),
    [
        ("pls_weights", "dot(column, y)", "-dot(column, y)"),
        ("pls_weights", "    for _ in", "    y = [a - fmean(y) for a in y]\n    for _ in"),
        ("line_from_duals", "enumerate(alphas)", "reversed([*enumerate(alphas)])"),
    ],
)
def test_another_right_way_is_right(name, one, another):
    assert lesson.mark(name, mistaken(name, one, another)).right


def test_a_slope_of_0_is_not_shown_as_its_rounding_error():
    text, _ = lesson.mark("objective", mistaken("objective", "2 * ridge", "ridge"))
    assert "[[-0.8146945, 0], [1.014695, 0]]" in text


def test_the_alphas_that_the_learner_is_given_are_the_best():
    exercise = lesson.EXERCISES["line_from_duals"]
    for X, y, alphas, C in exercise.cases:
        w, b = exercise.solution(X, y, alphas, C)
        margins = [sign * (dot(w, x) + b) for x, sign in zip(X, y)]
        assert dot(alphas, y) == 0 and 0 <= min(alphas) <= max(alphas) <= C
        assert svm.dual(w, alphas) == pytest.approx(svm.primal(w, margins, C))
