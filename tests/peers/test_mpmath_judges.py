"""The oracle's judges against 50 digits of mpmath, on inputs chosen to lose digits.

The exact answer, rounded to doubles, must pass with most of each allowance to spare: the share
that it uses is the judge's own error. An answer that is wrong beyond the allowance must fail.
"""

from itertools import chain, combinations, product
from random import Random

import numpy as np
import pytest

from tests.peers.exact import (
    NEIGHBOURS,
    SVD_INPUTS,
    SVM_PROBLEMS,
    exact_conditional,
    exact_cosine,
    exact_cost,
    exact_information,
    exact_log_joint,
    exact_ltc,
    exact_softmax_fit,
    exact_t,
    exact_tail,
    exactly_deflated,
    hard_tables,
    mp,
    near_a_billion,
    pls_problems,
    softmax_problems,
    tables,
    wild,
)
from textabs_ref import oracle

SPARE = 0.25  # the most of an allowance that a judge's own rounding may use


def doubles(value):
    if isinstance(value, dict):
        return {key: doubles(x) for key, x in value.items()}
    if isinstance(value, list | tuple | mp.matrix):
        return [doubles(x) for x in value]
    return float(value)


def accepts(name, inputs, answer):
    verdict = oracle.judge(name, inputs, doubles(answer))
    assert verdict and verdict.worst <= SPARE, str(verdict)


def rejects(name, inputs, answer, step):
    verdict = oracle.judge(name, inputs, doubles(answer))
    assert not verdict and step in verdict.fault.step, str(verdict)


@hard_tables
def test_ltc(draw):
    for table in tables(draw, 6, 5, repeats=3):
        counts = (np.ceil(table) * (np.eye(6, 5) == 0)).tolist()
        weights = exact_ltc(counts)
        accepts("ltc", {"counts": counts}, {"weights": weights})
        weights[0][1] += 1e-13
        rejects("ltc", {"counts": counts}, {"weights": weights}, "weights[0][1]")


def test_ltc_of_terms_in_nearly_every_document():
    """ln(N / df) loses as many digits as N has, and unit length brings that to the front."""
    counts = [[10**9, 3], [0, 1], [1, 0], [2, 0]] + [[1, 1]] * 2999
    weights = exact_ltc(counts)
    accepts("ltc", {"counts": counts}, {"weights": weights})
    weights[0][1] += 1e-9
    rejects("ltc", {"counts": counts}, {"weights": weights}, "weights[0][1]")


@pytest.mark.parametrize("name", ["mi", "chi2"])
@pytest.mark.parametrize("size", [1e-150, 10**9, 1e150])
@pytest.mark.parametrize("table", [[[500, 499], [501, 500]], [[1, 0], [0, 1999]]], ids=str)
def test_term_scores(name, size, table):
    """Rows are classes, and columns the documents with and without the term."""
    cells = [
        (c, has) for c, row in enumerate(table) for has, n in zip((1, 0), row) for _ in range(n)
    ]
    inputs = {"counts": [[has * size] for _, has in cells], "labels": [c for c, _ in cells], "m": 1}
    (a, b), (c, d) = table
    chi2 = mp.mpf(2000) * (a * d - b * c) ** 2 / ((a + b) * (c + d) * (a + c) * (b + d))
    score, error = (exact_information(table), 1e-12) if name == "mi" else (chi2, 1e-10)
    accepts(name, inputs, {"scores": [score]})
    rejects(name, inputs, {"scores": [score + error]}, "scores")


@hard_tables
@pytest.mark.parametrize("a", [0.5, 1e-9, 1e-150])
def test_js(draw, a):
    for table in tables(draw, 2, 6, repeats=5):
        p, q = (table / table.sum(axis=1, keepdims=True)).tolist()
        inputs = {"p": p, "q": q, "weights": [a, 1 - a]}
        exact = exact_information([[mp.mpf(a) * x for x in p], [mp.mpf(1 - a) * x for x in q]])
        accepts("js", inputs, {"divergence": exact})
        rejects("js", inputs, {"divergence": exact + 1e-13}, "divergence")


def test_f1():
    truth, predicted = np.random.default_rng(0).random((2, 40, 300)) < 0.3
    hits, marks = (truth & predicted).sum(0).tolist(), (truth.sum(0) + predicted.sum(0)).tolist()
    macro = mp.fsum(mp.mpf(2 * tp) / n for tp, n in zip(hits, marks)) / 300
    answer = {"micro": mp.mpf(2 * sum(hits)) / sum(marks), "macro": macro}
    inputs = {"truth": 1 * truth, "predicted": 1 * predicted}
    accepts("f1", inputs, answer)
    for key, value in answer.items():
        rejects("f1", inputs, answer | {key: value + 2e-13}, key)


@pytest.mark.parametrize(
    ("scale", "offset", "error"),
    [(1e-150, 0, 1e-12), (1e150, 0, 1e-12), (1, 1e9, 1e-4), (1e-12, 0.7, 0.1)],
)
def test_t_test(scale, offset, error):
    """Scores that agree in their leading digits force t to lose as many."""
    a, b = (np.random.default_rng(0).normal([[1], [0]], size=(2, 10)) * scale + offset).tolist()
    inputs, t = {"a": a, "b": b}, exact_t(a, b)
    answer = {"statistic": t, "pvalue": exact_tail(t, 9)}
    accepts("t-test", inputs, answer)
    rejects("t-test", inputs, answer | {"statistic": t * (1 + error)}, "statistic")
    rejects("t-test", inputs, answer | {"pvalue": answer["pvalue"] + 1e-13}, "pvalue")


def exact_merges(counts):
    nodes = {i: list(map(mp.mpf, row)) for i, row in enumerate(counts)}
    total, answer = mp.fsum(map(mp.fsum, nodes.values())), {"merges": [], "costs": []}
    for new in range(len(counts), 2 * len(counts) - 1):
        pairs = combinations(nodes, 2)
        cost, a, b = min((exact_cost(nodes[a], nodes[b], total), a, b) for a, b in pairs)
        nodes[new] = [x + y for x, y in zip(nodes.pop(a), nodes.pop(b))]
        answer["merges"].append([a, b])
        answer["costs"].append(cost)
    return answer


@hard_tables
def test_agglomerate(draw):
    for table in tables(draw, 7, 3, repeats=2):
        answer = exact_merges(table.tolist())
        accepts("agglomerate", {"counts": table}, answer)
        answer["costs"][-1] += 1e-11 if draw is wild else 1e-12
        rejects("agglomerate", {"counts": table}, answer, "costs[5]")


@pytest.mark.parametrize("scale", [1, 1e-159, 1e141])
def test_agglomerate_sees_a_merge_that_is_dearer_by_a_hundred_tokens_in_a_billion(scale):
    counts = np.array([[10**9, 10**8], [10**9, 10**9], [10**8 + 100, 10**9]]) * scale
    accepts("agglomerate", {"counts": counts}, {"merges": [[1, 2], [0, 3]]})
    rejects("agglomerate", {"counts": counts}, {"merges": [[0, 1], [2, 3]]}, "merges[0]")


@pytest.mark.parametrize("size", [1e-150, 1e9, 1e150])
def test_choose_cut(size):
    values = [-9 * size, -3 * size, -3 * size]
    inputs = {"log_likelihoods": values, "classes": 2, "documents": 10**9, "criterion": "bic"}
    scores = [x - (m + 1) * mp.log(10**9) / 2 for m, x in enumerate(values, start=1)]
    m = {1e-150: 1, 1e9: 2, 1e150: 3}[size]  # at 1e150 the penalty rounds away, and no score drops
    accepts("choose-cut", inputs, {"scores": scores, "m": m})
    scores[0] *= 1 + 1e-13
    rejects("choose-cut", inputs, {"scores": scores, "m": m}, "cut 1")


@pytest.mark.parametrize("name", SVD_INPUTS)
def test_svd(name):
    X = SVD_INPUTS[name]
    _, values, V = mp.svd_r(mp.matrix(X.tolist()))
    inputs, values, V = {"X": X, "k": min(X.shape)}, list(values), V.tolist()
    accepts("svd", inputs, {"values": values, "vectors": V})
    wrong = [values[0] * (1 + 1e-7), *values[1:]]
    rejects("svd", inputs, {"values": wrong, "vectors": V}, "values[0]")
    wrong = [*values[:-1], values[-1] + 1e-6 * values[0]]
    rejects("svd", inputs, {"values": wrong, "vectors": V}, f"values[{len(V) - 1}]")
    if values[-1] < 0.9 * values[0]:
        tilted = [x + 1e-6 * y for x, y in zip(V[0], V[-1])]
        rejects("svd", inputs, {"values": values, "vectors": [tilted, *V[1:]]}, "vectors[0]")


@pytest.mark.parametrize("size", [3, 80], ids=["Jacobi", "Lanczos"])
def test_svd_misses_no_copy_of_a_value_that_is_nearly_repeated(size):
    X, axes = np.diag([1, 1 - 1e-15, *[1 - 1e-6] * (size - 2)]), np.eye(size).tolist()
    accepts("svd", {"X": X, "k": 2}, {"values": [1, 1], "vectors": axes[:2]})
    skipped = {"values": [1, 1 - 1e-6], "vectors": [axes[0], axes[2]]}
    rejects("svd", {"X": X, "k": 2}, skipped, "values[1]")


@pytest.mark.parametrize("size", [2, 80], ids=["Jacobi", "Lanczos"])
def test_svd_allows_for_a_value_that_squaring_hides(size):
    """σ² is 16 ε σ₁². Lanczos takes that for 0, and so may a candidate."""
    ones, axes = [1] * (size - 1), np.eye(size)
    inputs = {"X": np.diag([*ones, 6e-8]), "k": size}
    for value, valid in [(0, True), (6e-8, True), (8e-8, True), (2e-7, False)]:
        answer = {"values": [*ones, value], "vectors": axes}
        assert oracle.judge("svd", inputs, answer).passed == valid


def exact_weights(X, Y):
    """They stop when all that is left of XᵀY could come from rounding the entries of X and Y."""
    A, B, t = mp.matrix(X.tolist()), mp.matrix(Y.tolist()), mp.ones(len(X), 1)
    A, B = exactly_deflated(A, t), exactly_deflated(B, t)
    x_sizes, y_sizes = ([mp.norm(M[:, j]) for j in range(M.cols)] for M in (A, B))
    floors, weights = [1e-13 * x * y for x in x_sizes for y in y_sizes], []
    while any(abs(entry) > floor for entry, floor in zip(A.T * B, floors)):
        weights.append(mp.svd_r(A.T * B)[0][:, 0])
        t = A * weights[-1]
        A, B = exactly_deflated(A, t), exactly_deflated(B, t)
    return weights


@pytest.mark.parametrize("name", pls_problems())
def test_pls(name):
    X, Y = pls_problems()[name]
    weights = exact_weights(X, Y)
    inputs = {"X": X, "Y": Y, "k": len(weights)}
    accepts("pls", inputs, {"weights": weights})
    rejects("pls", inputs, {"weights": []}, "weights[0]")
    tilted = weights[0] + 1e-3 * mp.matrix([1, -1] * 3)
    rejects("pls", inputs, {"weights": [tilted / mp.norm(tilted)]}, "weights[0]")
    sizes = abs(X).max(axis=0)
    if sizes.min() > 1e-12 * sizes.max():  # else the rounded weights leave the small columns in X
        rejects("pls", inputs | {"k": 7}, {"weights": [*weights, weights[0]]}, f"[{len(weights)}]")


@pytest.mark.parametrize("name", [name for name in softmax_problems() if name != "X near 1e150"])
def test_logistic(name):
    """At 1e150 no ridge within the limits bounds the optimum: see the test of that below."""
    X, y, ridge = softmax_problems()[name]
    inputs, (w, b, _) = {"X": X, "y": y, "ridge": ridge}, exact_softmax_fit(X, y, ridge)
    accepts("logistic", inputs, {"weights": [-w, w], "intercepts": [-b, b]})
    rejects("logistic", inputs, {"weights": [-w, w], "intercepts": [-b, b + 0.05]}, "objective")


@pytest.mark.parametrize("name", SVM_PROBLEMS)
def test_svm(name):
    X, y, C, w, b = SVM_PROBLEMS[name]
    inputs = {"X": X, "y": y, "C": C}
    accepts("svm", inputs, {"weights": w, "bias": b})
    for factor in (0.999, 1.001):  # the same boundary, with another margin
        rejects("svm", inputs, {"weights": w * factor, "bias": b * factor}, "objective")


@pytest.mark.parametrize(
    ("name", "settings", "answer"),
    [
        ("svm", {"y": [-1, 1, -1, 1], "C": 1}, {"weights": [0], "bias": 0}),
        (
            "logistic",
            {"y": [0, 1, 0, 1], "ridge": 1},
            {"weights": [[0], [0]], "intercepts": [0, 0]},
        ),
    ],
)
def test_an_optimum_that_cannot_be_bounded_gives_no_verdict(name, settings, answer):
    with pytest.raises(ValueError, match="too loose to judge by"):
        oracle.judge(name, {"X": [[-3e150], [-1e150], [2e150], [7e150]], **settings}, answer)


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_knn(name):
    X, query = NEIGHBOURS[name]
    cosines = [exact_cosine(row, query) for row in X]
    order = sorted(range(len(X)), key=cosines.__getitem__, reverse=True)
    votes = [mp.fsum(max(0, cosines[i]) for i in order[:3] if i % 2 == c) for c in (0, 1)]
    shares = [vote / sum(votes) for vote in votes]
    inputs = {"X": X, "labels": [i % 2 for i in range(len(X))], "queries": [query], "k": 3}
    answer = {"neighbours": [order[:3]], "predictions": [shares[1] > 0.5], "shares": [shares]}
    accepts("knn", inputs, answer)
    if cosines[order[2]] - max(0, cosines[order[-1]]) > 1e-13:
        rejects("knn", inputs, answer | {"neighbours": [[*order[:2], order[-1]]]}, "neighbours")
    if sum(votes) > 0.1:
        rejects("knn", inputs, answer | {"shares": [[x + 1e-10 for x in shares]]}, "shares")


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1, 1e9), (1e148, 0), (2e-5, 1e9)])
def test_c45(scale, offset):
    """Two attributes differ in one case of 2,000, and gain little more than J48's own tie."""
    lefts = [(501, 499), (502, 499)]  # the cases of each class
    gains = [exact_information([[a, b], [1000 - a, 1000 - b]]) / mp.log(2) for a, b in lefts]
    assert 2e-6 < gains[0] < gains[1] - 2e-6 < 5e-6
    sides = [[i >= left for left in pair for i in range(1000)] for pair in lefts]
    inputs = {"X": np.array(sides).T * scale + offset, "y": [0] * 1000 + [1] * 1000}
    accepts("c45", inputs, {"grown": [[1, offset], [-1, 0], [-1, 1]]})
    rejects("c45", inputs, {"grown": [[0, offset], [-1, 0], [-1, 1]]}, "grown[0]")
    rejects("c45", inputs, {"grown": [[-1, 0]]}, "grown[0]")


@pytest.mark.parametrize(
    ("alpha", "beta"), [*product([1e-150, 1e150], repeat=2), (1e15, 0.5), (0.5, 1e15)]
)
def test_lda_conditionals(alpha, beta):
    words, topics, prior = (
        [[0, 1, 1], [2, 0], [3]],
        [[0, 1, 1], [2, 2], [0]],
        (3, 10**9, alpha, beta),
    )
    inputs = dict(zip(("t", "v", "alpha", "beta"), prior), chains=0, sweeps=0, seed=0, asked=[0, 5])
    inputs |= {
        "documents": [0, 0, 0, 1, 1, 2],
        "words": [*chain(*words)],
        "topics": [*chain(*topics)],
    }
    exact = [exact_conditional(words, topics, d, 0, prior) for d in (0, 2)]
    accepts("lda", inputs, {"conditionals": exact})
    exact[1][2] += 1e-13
    rejects("lda", inputs, {"conditionals": exact}, "conditionals[1][2]")


@pytest.mark.parametrize(("alpha", "beta"), [(1e15, 0.25), (0.25, 1e15), (1e30, 1e-30)])
def test_lda_samples(alpha, beta):
    """A huge prior is nearly uniform, where a difference of log-gammas is noise."""
    words, prior, states = [0, 1, 2], (2, 3, alpha, beta), list(product(range(2), repeat=3))
    logs = [exact_log_joint([words], [state], prior) for state in states]
    weights = [float(mp.exp(x - max(logs))) for x in logs]
    inputs = dict(
        zip(("t", "v", "alpha", "beta"), prior), chains=2000, sweeps=50, seed=0, asked=[0]
    )
    inputs |= {"documents": [0, 0, 0], "words": words, "topics": [0, 0, 1]}
    answer = {"conditionals": [exact_conditional([words], [[0, 0, 1]], 0, 0, prior)]}
    accepts("lda", inputs, answer | {"samples": Random(0).choices(states, weights, k=2000)})
    weights[1] += sum(weights) / 4
    rejects(
        "lda", inputs, answer | {"samples": Random(0).choices(states, weights, k=2000)}, "samples"
    )


def test_no_judge_allocates_by_the_size_of_a_number():
    X, huge = near_a_billion(np.random.default_rng(0), (2, 2)), 10**15
    accepts("mi", {"counts": X, "labels": [0, huge], "m": huge}, {"scores": [0, 0], "top": [0, 1]})
    accepts("c45", {"X": X, "y": [0, huge]}, {"grown": [[-1, huge]], "pruned": [[-1, 0]]})
    accepts("pls", {"X": X, "Y": [[1], [1]], "k": huge}, {"weights": []})
    knn = {"X": X, "labels": [0, 0], "queries": X, "k": huge}
    accepts("knn", knn, {"neighbours": [[0, 1]] * 2, "predictions": [0, 0]})
