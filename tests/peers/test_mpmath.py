"""The numerics against 50 digits of mpmath, on inputs chosen to lose digits.

Each bound is the one in the docstring where there is one, with "a few ε" and "about" read as the
constants below.
"""

from itertools import accumulate, combinations, islice, product
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

import textabs_ref as ta
from tests.peers.exact import (
    NEIGHBOURS,
    SVD_INPUTS,
    SVM_PROBLEMS,
    exact_conditional,
    exact_cosine,
    exact_cost,
    exact_entropy,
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
    nearly_proportional,
    ones_beside_billions,
    pls_problems,
    softmax_problems,
    tables,
)
from tests.twins import components as literal_components
from tests.twins import token_conditional
from textabs_ref.classifiers.c45_splits import choose_split
from textabs_ref.classifiers.logistic import cross_entropy
from textabs_ref.classifiers.smo import solve_svm
from textabs_ref.evaluation.significance import two_sided_tail
from textabs_ref.features.gibbs import (
    Document,
    Model,
    log_joint,
    log_rising,
    resample,
)
from textabs_ref.features.hierarchy import agglomerate, merge_cost
from textabs_ref.features.nipals import sparse_nipals
from textabs_ref.literal import caragea, evaluation
from textabs_ref.literal.evaluation import f1
from textabs_ref.literal.lda import Prior
from textabs_ref.literal.zeng import chi_square
from textabs_ref.numerics.information import entropy, mutual_information
from textabs_ref.numerics.nearest import TIE, CosineSearch
from textabs_ref.numerics.svd import sparse_svd
from textabs_ref.numerics.vectors import EPSILON
from textabs_ref.oracle.operations.svd import jacobi

FEW = 4 * EPSILON
ABOUT = 2


def few_root(divergence):
    """A few ε √d, which is what rounding the inputs does to a divergence d."""
    return FEW * mp.sqrt(abs(divergence)) + FEW**2


@hard_tables
def test_entropy_has_a_small_relative_error(draw):
    for (row,) in tables(draw, 1, 8):
        p = (row / row.sum()).tolist()
        assert abs(entropy(p) - exact_entropy(p)) <= FEW * exact_entropy(p)


@hard_tables
@pytest.mark.parametrize("a", [0.5, 0.3, 1e-9, 1e-150])
def test_js_divergence(draw, a):
    for table in tables(draw, 2, 6):
        p, q = (table / table.sum(axis=1, keepdims=True)).tolist()
        exact = exact_information([[mp.mpf(a) * x for x in p], [mp.mpf(1 - a) * x for x in q]])
        ours = ta.js_divergence(p, q, (a, 1 - a))
        assert ours >= 0 and abs(ours - exact) <= few_root(exact)


@hard_tables
def test_merge_cost(draw):
    for table in tables(draw, 3, 6):
        (a, b, _), total = table.tolist(), table.sum().item()
        ours, exact = merge_cost(a, b, total), exact_cost(a, b, total)
        assert ours >= 0 and abs(ours - exact) <= few_root(exact)


@hard_tables
@pytest.mark.parametrize(
    ("form", "error"), [(caragea.agglomerate, lambda cost: FEW), (agglomerate, few_root)]
)
def test_each_merge_is_the_cheapest_but_for_rounding(draw, form, error):
    """As printed, Eq. 4 is a difference of entropies, and so has their error."""
    for table in tables(draw, 8, 3, repeats=3):
        nodes = {i: list(map(mp.mpf, row)) for i, row in enumerate(table.tolist())}
        total = mp.fsum(map(mp.fsum, nodes.values()))
        for new, (left, right, cost) in enumerate(form(table.tolist()), start=8):
            costs = {
                (a, b): exact_cost(nodes[a], nodes[b], total) for a, b in combinations(nodes, 2)
            }
            assert abs(cost - costs[left, right]) <= error(cost)
            assert costs[left, right] - min(costs.values()) <= error(cost)
            nodes[new] = [x + y for x, y in zip(nodes.pop(left), nodes.pop(right))]
        assert len(nodes) == 1


@hard_tables
def test_mutual_information(draw):
    for table in tables(draw, 6, 2):
        ours, exact = mutual_information(table.tolist()), exact_information(table.tolist())
        assert ours >= 0 and abs(ours - exact) <= few_root(exact)


@pytest.mark.parametrize("draw", [near_a_billion, nearly_proportional, ones_beside_billions])
def test_chi_square_is_correctly_rounded(draw):
    """Counts are integers, so AD - BC cancels exactly. The reference is Σ (O - E)² / E."""
    for table in tables(draw, 2, 2):
        cells, rows, columns = table.tolist(), table.sum(axis=1), table.sum(axis=0)
        if columns.all():
            E = [[mp.mpf(int(r) * int(c)) / int(rows.sum()) for c in columns] for r in rows]
            exact = mp.fsum((cells[i][j] - E[i][j]) ** 2 / E[i][j] for i, j in np.ndindex(2, 2))
            assert abs(chi_square(cells) - exact) <= EPSILON / 2 * exact


@hard_tables
def test_ltc(draw):
    for table in tables(draw, 6, 5, repeats=5):
        counts = (np.ceil(table) * (np.eye(6, 5) == 0)).tolist()
        ours = ta.Ltc().fit_transform(counts).tolist()
        for row, exact in zip(ours, exact_ltc(counts)):
            assert all(abs(x - true) <= FEW * true for x, true in zip(row, exact))


@pytest.mark.parametrize("draw", [near_a_billion, ones_beside_billions])
def test_f1_is_correctly_rounded(draw):
    """The reference is the harmonic mean of precision and recall."""
    for table in tables(draw, 1, 3):
        [[tp, fp, fn]] = table.tolist()
        exact = 2 / (mp.mpf(tp + fp) / tp + mp.mpf(tp + fn) / tp)
        assert abs(f1(tp, fp, fn) - exact) <= EPSILON / 2 * exact


@pytest.mark.parametrize("tail", [evaluation.two_sided_tail, two_sided_tail])
@pytest.mark.parametrize("degrees", [1, 2, 4, 9, 99, 10_000])
@pytest.mark.parametrize("t", [1e-150, 1e-8, 0.5, 1.7, 1.75, 2, 3, 30, 1e8, 1e150])
def test_t_tail_has_a_small_relative_error(t, degrees, tail):
    """The result is an exponential, so its error grows with the terms in the exponent."""
    exact = exact_tail(t, degrees)
    exponent = 10 + 20 * abs(mp.loggamma(degrees / 2)) - mp.log(exact)
    assert abs(tail(t, degrees) - exact) <= max(FEW * exponent * exact, 5e-324)


@pytest.mark.parametrize(("scale", "offset"), [(1e-150, 0), (1e150, 0), (1, 1e9), (1e-12, 0.7)])
def test_t_statistic(scale, offset):
    a, b = (np.random.default_rng(0).normal([[1], [0]], size=(2, 10)) * scale + offset).tolist()
    exact = exact_t(a, b)
    assert abs(ta.paired_t_test(a, b).statistic - exact) <= FEW * abs(exact)


def singular_values(A):
    return sorted(mp.svd_r(A, compute_uv=False), reverse=True)


def assert_orthonormal(vectors, tolerance):
    V = mp.matrix(vectors)
    assert max(map(abs, V * V.T - mp.eye(V.rows))) <= tolerance


@pytest.mark.parametrize("name", SVD_INPUTS)
def test_literal_svd_finds_every_value_that_rounding_leaves(name):
    """The oracle first scales X by a power of two, since the literal form takes squares."""
    X = SVD_INPUTS[name]
    A, pairs = mp.matrix(X.tolist()), jacobi(X.tolist())
    exact = singular_values(A)
    rounding = ABOUT * max(X.shape) * EPSILON
    assert all(value <= rounding * exact[0] for value in exact[len(pairs) :])
    for (value, v), true in zip(pairs, exact):
        assert abs(value - true) <= rounding * exact[0]
        assert abs(mp.norm(A * mp.matrix(v)) - true) <= rounding * exact[0]
    assert_orthonormal([v for _, v in pairs], rounding)


@pytest.mark.parametrize("k", [2, 20])
@pytest.mark.parametrize("name", SVD_INPUTS)
def test_sparse_svd_keeps_its_stated_residual(name, k):
    X = SVD_INPUTS[name]
    A, pairs = mp.matrix(X.tolist()), sparse_svd(ta.as_matrix(X), k, Random(0))
    exact = singular_values(A)
    assert all(value <= ABOUT * 1e-7 * exact[0] for value in exact[len(pairs) : k])
    for (value, v), true in zip(pairs, exact):
        v, bound = mp.matrix(v), ABOUT * (1e-10 * true + FEW * exact[0] ** 2 / true)
        assert mp.norm(A.T * (A * v / value) - value * v) <= bound
        assert abs(value - true) <= bound
    assert_orthonormal([v for _, v in pairs], ABOUT * max(X.shape) * EPSILON)


def literal(X, Y):
    return literal_components(X.tolist(), Y.tolist())


def working(X, Y):
    return sparse_nipals(ta.as_matrix(X), ta.as_matrix(Y), Random(0))


@pytest.mark.parametrize("form", [literal, working])
@pytest.mark.parametrize("name", pls_problems())
def test_each_nipals_weight_reaches_the_largest_covariance(name, form, monkeypatch):
    """The exact matrices are deflated on the code's own weights, so a near tie does no harm."""
    X, Y = pls_problems()[name]
    if form is literal and name == "covariances 1e-9 apart":  # past the limit that it states
        monkeypatch.setattr("textabs_ref.literal.zeng.MAX_PASSES", 1000)
        with pytest.raises(ArithmeticError, match="nearly equal"):
            list(form(X, Y))
        return
    components = list(islice(form(X, Y), 7))
    A, B, t = mp.matrix(X.tolist()), mp.matrix(Y.tolist()), mp.ones(len(X), 1)
    size = mp.mnorm(A, "f") * mp.mnorm(B, "f")
    for weight, _, _, covariance in components:
        A, B, xi = exactly_deflated(A, t), exactly_deflated(B, t), mp.matrix(weight)
        largest, t = singular_values(A.T * B)[0], A * xi
        bound = ABOUT * (1e-10 * largest + EPSILON * size)
        assert abs(mp.norm(xi) - 1) <= FEW
        assert largest - mp.norm(B.T * t) <= bound
        assert abs(covariance - largest) <= bound
    left = exactly_deflated(A, t).T * exactly_deflated(B, t)
    assert singular_values(left)[0] <= ABOUT * 1e-13 * size


WORDS, TOPICS = [[0, 1, 1], [2, 0], [3]], [[0, 1, 1], [2, 2], [0]]
PRIORS = [Prior(3, v, *pair) for v in (4, 10**9) for pair in product([1e-6, 0.5, 1e6], repeat=2)]
WILD_PRIORS = [Prior(3, 4, *pair) for pair in product([1e-150, 1e150], repeat=2)]


@pytest.mark.parametrize("prior", PRIORS + WILD_PRIORS, ids=str)
def test_literal_conditional_has_a_small_relative_error(prior):
    for d in range(3):
        ours = token_conditional(WORDS, TOPICS, d, 0, prior)
        exact = exact_conditional(WORDS, TOPICS, d, 0, prior)
        assert all(abs(p - true) <= FEW * true for p, true in zip(ours, exact))


@pytest.mark.parametrize("prior", PRIORS, ids=str)
def test_working_sampler_gives_each_topic_its_share_of_the_draws(prior):
    """The buckets are: stay in topic 0; topic 2, which has the word; then topics 1 and 2."""

    def drawn(u):
        documents = [Document(words, topics, 3) for words, topics in zip(WORDS, TOPICS)]
        resample(documents[0], Model(documents, prior), SimpleNamespace(random=lambda: u), True)
        return documents[0].topics[0]

    p = exact_conditional(WORDS, TOPICS, 0, 0, prior)
    edges = accumulate([p[0], p[2] / (1 + mp.mpf(prior.beta)), p[1]])
    for edge, before, after in zip(edges, [0, 2, 1], [2, 1, 2]):
        assert (drawn(float(edge - FEW)), drawn(float(edge + FEW))) == (before, after)


@pytest.mark.parametrize("prior", PRIORS[:9], ids=str)
def test_log_joint_is_as_good_as_its_log_gammas(prior):
    documents = [Document(words, topics, 3) for words, topics in zip(WORDS, TOPICS)]
    size = sum(abs(mp.loggamma(x)) + 10 for x in (3 * prior.alpha, 4 * prior.beta))
    ours = log_joint(documents, Model(documents, prior))
    assert abs(ours - exact_log_joint(WORDS, TOPICS, prior)) <= 3 * FEW * size


@pytest.mark.parametrize("x", [1e-150, 0.01, 1e6])
def test_log_rising_of_counts_near_a_billion(x):
    exact = mp.fsum(mp.log(mp.rf(x, n)) for n in (10**9, 10**9 + 1))
    assert abs(log_rising(x, [10**9, 10**9 + 1]) - exact) <= FEW * exact


@pytest.mark.parametrize(("scale", "offset"), [(1e-150, 0), (30, 0), (1e150, 0), (1, 1e9)])
def test_cross_entropy(scale, offset):
    for scores in (np.random.default_rng(0).normal(size=(20, 3)) * scale + offset).tolist():
        loss, slopes = cross_entropy([[score] for score in scores], [0])
        logs = [-mp.log(mp.fsum(mp.exp(mp.mpf(x) - own) for x in scores)) for own in scores]
        assert abs(loss + logs[0]) <= FEW * max(1, loss)
        assert all(abs(slopes[c][0] + (c == 0) - mp.exp(logs[c])) <= FEW for c in range(3))


@pytest.mark.parametrize("name", softmax_problems())
def test_logistic_regression_reaches_the_minimum(name):
    """What is left to gain is about tolerance² of the value, which is ε."""
    X, y, ridge = softmax_problems()[name]
    model, (*_, least) = ta.LogisticRegression(ridge).fit(X, y), exact_softmax_fit(X, y, ridge)
    assert model.converged_ and abs(model.objective_ - least) <= len(y) * FEW * least


@pytest.mark.parametrize("name", SVM_PROBLEMS)
def test_svm_objective_is_within_its_gap(name):
    X, y, C, w, _ = SVM_PROBLEMS[name]
    machine = solve_svm(ta.as_matrix(X), y, C, 1e-9, 1000)
    least = mp.norm(w) ** 2 / 2 + C * (len(y) - 4)
    assert machine.converged
    assert abs(machine.objective - least) <= (machine.gap + 2e-12) * machine.objective
    assert mp.norm(mp.matrix(machine.weights) - w) ** 2 / 2 <= (machine.gap + 2e-12) * least


@pytest.mark.parametrize("padding", [0, 200], ids=["packed columns", "inverted index"])
@pytest.mark.parametrize("name", NEIGHBOURS)
def test_neighbours_are_the_nearest_up_to_the_stated_tie(name, padding):
    X, query = NEIGHBOURS[name]
    *rows, last = ([*row, *[0] * padding] for row in (*X, query))
    ours = CosineSearch(ta.as_matrix(rows)).nearest(ta.as_matrix([last])[0], 3)
    exact = [exact_cosine(row, query) for row in X]
    lowest = max(sorted(exact)[-3], 3 * TIE) - TIE
    assert set(ours) == {i for i, cosine in enumerate(exact) if cosine >= lowest}
    assert all(abs(cosine - exact[i]) <= FEW for i, cosine in ours.items())


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1, 1e9), (1e150, 0), (2e-5, 1e9)])
@pytest.mark.parametrize("table", [[[5050, 4950], [4950, 5050]], [[25, 0], [1, 19974]]], ids=str)
def test_c45_gain_is_as_good_as_its_count_entropies(table, scale, offset):
    """Rows are sides, and columns classes. Each entropy is of size log₂ n."""
    sides, y = zip(*(cell for cell in np.ndindex(2, 2) for _ in range(table[cell[0]][cell[1]])))
    split = choose_split(ta.as_matrix([[side * scale + offset] for side in sides]), y, 2)
    gain, bound = exact_information(table) / mp.log(2), FEW * mp.log(len(y), 2)
    divisor = exact_entropy([mp.mpf(sum(side)) / len(y) for side in table]) / mp.log(2)
    assert abs(split.gain - gain) <= bound
    assert abs(split.gain_ratio - gain / divisor) <= 2 * bound / divisor


@pytest.mark.parametrize("scale", [10**9, 1e150])
def test_nothing_allocates_by_the_size_of_a_count(scale):
    X, y = np.array([[3, 0, 1], [2, 0, 1], [0, 3, 1], [0, 2, 1]]) * scale, [0, 0, 1, 1]
    steps = [ta.Ltc(), ta.MutualInformation(2), ta.ChiSquare(2), ta.Abstraction(2), ta.LSI(2)]
    for step in [*steps, ta.PLS(1)]:
        assert np.isfinite(step.fit_transform(X, y).tolist()).all()
    for classifier in (ta.KNN(1), ta.C45(), ta.LinearSVM()):
        assert classifier.fit(X, y).predict(X) == y
    with pytest.raises(ValueError, match="tokens: the limit"):
        ta.TopicDistribution(2).fit(X)
