"""The binary solver, and the classifier that is made of its machines."""

import math
import tracemalloc
from itertools import combinations
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.strategies import flat, inner, labelled, scaled, seeds, times, topical_counts, transpose
from textabs_ref import FitWarning, LinearSVM, LogisticRegression, as_matrix
from textabs_ref.classifiers import smo
from textabs_ref.classifiers.dual import Dual
from textabs_ref.classifiers.pairwise import couple, elect, standings, vote
from textabs_ref.classifiers.single_steps import dealt, handed_back
from textabs_ref.classifiers.smo import solve_svm
from textabs_ref.classifiers.svm import range_scaled, suits_gram
from textabs_ref.numerics.combination import Combination, DenseCombination, GramCombination
from textabs_ref.numerics.gram import BLOCK, Gram, earlier_cosines
from textabs_ref.numerics.matrix import Matrix
from textabs_ref.numerics.row import Row

X, y = topical_counts(words=4)
binary, costs = labelled(classes=(2, 2)), st.sampled_from([0.01, 1, 100])


def check_certificate(X, signs, C, machine):
    """β is feasible and makes w; P and the gap are what the definitions give. Returns α."""
    beta = [machine.duals.get(i, 0) for i in range(len(X))]
    alpha, w = [b * s for b, s in zip(beta, signs)], machine.weights
    assert all(0 <= a <= C for a in alpha) and math.fsum(beta) == approx(0, abs=1e-10 * C)
    assert w == approx(times(transpose(X), beta), abs=1e-9 * C)
    assert list(machine.outputs) == approx([f + machine.bias for f in times(X, w)], abs=1e-9)
    P = inner(w, w) / 2 + C * sum(max(0, 1 - s * f) for s, f in zip(signs, machine.outputs))
    assert machine.objective == approx(P, rel=1e-9, abs=1e-11 * C * len(X))
    assert machine.gap == approx(1 - (sum(alpha) - inner(w, w) / 2) / machine.objective, abs=1e-9)
    return alpha


@pytest.mark.parametrize("singly", [False, True], ids=["in pairs", "singly at first"])
@given(binary, costs)
def test_the_kkt_conditions_hold(singly, data, C):
    X, signs = data[0], [2.0 * c - 1 for c in data[1]]
    with patch.object(smo, "suits_single_steps", lambda *_: singly):
        machine = solve_svm(as_matrix(X), signs, C, 1e-9, 100_000)
    assert machine.converged and machine.gap <= 1e-9
    for alpha, sign, f in zip(check_certificate(X, signs, C, machine), signs, machine.outputs):
        slack = sign * f - 1  # outside the margin α is 0, and inside it α is C
        assert max(alpha * slack, (alpha - C) * slack) <= 2e-9 * machine.objective + 1e-11 * C


@given(binary, costs, st.integers(1, 5))
def test_the_gap_bounds_the_error_of_an_unfinished_fit(data, C, sweeps):
    X, signs = data[0], [2.0 * c - 1 for c in data[1]]
    rough, exact = (solve_svm(as_matrix(X), signs, C, 1e-9, n) for n in (sweeps, 100_000))
    check_certificate(X, signs, C, rough)
    assert rough.converged == (rough.gap <= 1e-9)
    assert rough.objective - exact.objective <= (rough.gap + 1e-9) * rough.objective


def test_shrinking_loses_no_document_of_a_large_problem():
    X, y = topical_counts(documents=600, words=6, classes=2)
    signs = [2.0 * c - 1 for c in y]
    machine = solve_svm(as_matrix(X), signs, 1, 1e-6, 100_000)
    check_certificate(X, signs, 1, machine)
    assert machine.gap <= 1e-6


def test_soft_margin_by_hand():
    """Both α are at C, so w = 2C. Every b from -1 to 0.6 is as good: the midpoint is taken."""
    svm = LinearSVM(C=0.1).fit([[0], [2]], ["a", "b"])
    assert (svm.coef_, svm.intercept_) == ([[approx(0.2)]], [approx(-0.2)])
    assert svm.decision_function([[0], [6]]) == approx([-0.2, 1])


@pytest.mark.parametrize("shift", [1e6, 1e9, -1e9])
@pytest.mark.parametrize("scale", [False, True])
def test_shifting_the_data_shifts_the_boundary(shift, scale):
    near, far = (LinearSVM(1, scale, 1e-11).fit(scaled(X, 1, s), y) for s in (0, shift))
    assert far.converged_ and flat(far.coef_) == approx(flat(near.coef_), abs=1e-4)
    outputs = far.pair_outputs(scaled(X, 1, shift))
    assert flat(outputs) == approx(flat(near.pair_outputs(X)), abs=1e-3)


@pytest.mark.parametrize("scale", [1e-150, 1e9, 1e150])
@pytest.mark.parametrize("options", [{"C": "svmlight"}, {"scale": True}], ids=repr)
def test_both_tools_defaults_undo_the_scale(scale, options):
    svm, plain = (LinearSVM(tolerance=1e-11, **options).fit(scaled(X, s), y) for s in (scale, 1))
    outputs = svm.pair_outputs(scaled(X, scale))
    assert flat(outputs) == approx(flat(plain.pair_outputs(X)), abs=1e-3)


@pytest.mark.parametrize("scale", [1e3, 1e9, 1e150])
def test_huge_separable_data_gets_the_hard_margin(scale):
    svm = LinearSVM().fit(scaled(X, scale), [a + 3 * b > 6 for a, b, _, _ in X])
    assert svm.converged_ and [w * scale for w in svm.coef_[0]] == approx([2, 6, 0, 0], abs=0.01)


def test_a_fit_that_rounding_has_stalled_stops_and_says_so(monkeypatch):
    monkeypatch.setattr(smo, "PATIENCE", 50)
    with pytest.warns(FitWarning, match="stalled"):
        svm = LinearSVM(max_sweeps=10**9).fit(scaled(X[:12], 1e150), [0, 0, 1, 1] * 3)
    assert not svm.converged_


def test_an_unfinished_fit_says_so():
    with pytest.warns(FitWarning, match="max_sweeps=1 with a duality gap"):
        svm = LinearSVM(max_sweeps=1).fit(X, y)
    assert not svm.converged_ and svm.duality_gap_ == max(m.gap for m in svm.machines_) > 1e-6


@pytest.mark.parametrize("svm", [LinearSVM(), LinearSVM.smo(), LinearSVM.svmlight()], ids=repr)
@pytest.mark.parametrize("row", [[0, 0], [3, 0.1]])
def test_identical_documents_with_conflicting_labels_get_the_majority(svm, row):
    svm.fit([row] * 4, list("abbb"))
    assert (svm.coef_, svm.intercept_, svm.converged_) == ([[0, 0]], [1], True)
    assert svm.predict_proba([row]) == [approx([0.25, 0.75], abs=1e-3)]
    assert svm.fit([row] * 2, ["b", "a"]).predict([row]) == ["a"]


@pytest.mark.parametrize("svm", [LinearSVM.smo(), LinearSVM.svmlight()], ids=repr)
def test_entries_too_small_to_scale_are_refused(svm):
    with pytest.raises(ValueError, match=r"too small to scale|rescale X"):
        svm.fit([[0], [1e-320]], ["a", "b"])


def test_svmlights_c_is_one_over_the_square_of_the_mean_length():
    assert approx(1 / 9) == LinearSVM.svmlight().fit([[3, 4], [0, 1]], ["a", "b"]).C_


def test_scaling_is_wekas_min_max_over_all_classes_and_does_not_clip():
    Z = [[a * 10 + 5, b - 7, 3] for a, b, *_ in X] + [[205, -7, 3]]
    by_hand = [[(a - 5) / 200, (b + 7) / 4, 0] for a, b, _ in Z]
    svm = LinearSVM(scale=True, tolerance=1e-11).fit(Z, [*y, 2])
    expected = LinearSVM(tolerance=1e-11).fit(by_hand, [*y, 2]).pair_outputs([[2, -1, 0]])
    assert svm.pair_outputs([[405, -11, 8]]) == [approx(expected[0], abs=1e-3)]


def test_each_pair_is_fitted_on_its_own_two_classes():
    svm = LinearSVM().fit(X, y)
    assert svm.pairs_ == list(combinations(range(3), 2))
    for pair, w, b in zip(svm.pairs_, svm.coef_, svm.intercept_):
        alone = LinearSVM().fit(*zip(*[(x, c) for x, c in zip(X, y) if c in pair]))
        assert ([w], [b]) == (alone.coef_, alone.intercept_)


def test_two_class_probabilities_are_a_logistic_fit_to_the_outputs():
    labels = [c == 0 for c in y]
    svm = LinearSVM().fit(X, labels)
    outputs = [[f] for f in svm.decision_function(X)]
    expected = LogisticRegression.weka().fit(outputs, labels).predict_proba(outputs)
    assert flat(svm.predict_proba(X)) == approx(flat(expected))


@given(labelled())
def test_probabilities_are_a_distribution(data):
    for p in LinearSVM.smo().fit(*data).predict_proba([*data[0], [1e9] * len(data[0][0])]):
        assert min(p) >= 0 and sum(p) == approx(1)


@pytest.mark.parametrize("svm", [LinearSVM.smo(), LinearSVM.svmlight()], ids=repr)
def test_outputs_too_close_to_tell_apart_give_even_chances(svm):
    svm.fit([[0], [-1e9], [2e-150]], ["a", "b", "c"])
    assert svm.predict_proba([[0], [-1e9]]) == [
        approx([0.5, 0, 0.5], abs=0.01),
        approx([0, 1, 0], abs=0.01),
    ]


def test_a_narrow_valley_is_crossed_in_few_sweeps():
    assert LinearSVM(C=1e6, max_sweeps=3000).fit(X, [c == 0 for c in y]).converged_


def test_the_presets_are_the_two_tools_defaults():
    assert list(LinearSVM().get_params().values()) == [1, False, 1e-6, 100_000]
    assert repr(LinearSVM.smo()) == "LinearSVM(scale=True, tolerance=0.001)"
    assert repr(LinearSVM.svmlight()) == "LinearSVM(C='svmlight', tolerance=0.001)"
    assert LinearSVM.svmlight().fit([[0], [0]], ["a", "b"]).C_ == 1


def test_the_pairs_chances_are_coupled_by_the_pairs_sizes():
    Z, labels = X[:30] + X[30::3], y[:30] + y[30::3]  # 15, 10 and 10 documents
    svm, chances = LinearSVM().fit(Z, labels), []
    for pair in svm.pairs_:
        alone = LinearSVM().fit(*zip(*[(x, c) for x, c in zip(Z, labels) if c in pair]))
        chances.append([p for _, p in alone.predict_proba(X)])
    expected = [couple(svm.pairs_, [25, 25, 20], row, 1e-12) for row in zip(*chances)]
    assert flat(svm.predict_proba(X)) == approx(flat(expected), abs=0.01)


def test_scaling_sets_a_constant_column_to_zero():
    assert range_scaled(as_matrix([[3, 1], [3, 5]])) == (
        as_matrix([[0, 0.25], [0, 1.25]]),
        [0, 0.25],
    )


@pytest.mark.parametrize("most", [1, 2, 3, 7, 30])
def test_a_fit_that_is_cut_short_makes_exactly_the_sweeps_allowed(most, monkeypatch):
    sweeps, violators = [], smo.Dual.violators
    monkeypatch.setattr(smo.Dual, "violators", lambda *a: sweeps.append(a) or violators(*a))
    X, y = topical_counts(documents=200, words=6, classes=2)
    signs = [1.0 if c ^ (i % 3 == 0) else -1.0 for i, c in enumerate(y)]
    assert not solve_svm(as_matrix(X), signs, 100, 1e-12, most).converged
    assert len(sweeps) == most


def test_a_violator_needs_a_partner_that_can_move_the_other_way():
    dual = Dual(as_matrix([[0], [1], [2], [3]]), [1, 1, -1, -1], C=1)
    assert dual.violators({0: 1.0, 1: 2.0}) == dual.violators({2: 1.0, 3: 2.0}) == ([], [])
    assert dual.violators({0: 1.0, 1: 3.0, 2: 3.0, 3: 1.0}) == ([1], [3])


@given(st.lists(st.sampled_from([-1e9, -1.0, 0.0, 0.5, 1e9]), min_size=6, max_size=6))
def test_the_largest_standing_wins_the_vote_even_when_votes_tie(outputs):
    pairs = list(combinations(range(4), 2))
    scores = standings(pairs, outputs)
    assert scores.index(max(scores)) == vote(pairs, outputs)


@given(seeds, st.integers(2, 7), st.sampled_from([0, 0.3, 3]))
def test_the_election_gives_the_vote_with_ties_and_cycles(seed, classes, upsets):
    rng, pairs, asked = Random(seed), list(combinations(range(classes), 2)), []
    strengths = [[rng.randint(0, 3) for _ in range(classes)] for _ in range(8)]
    table = [
        {(i, j): s[j] - s[i] + round(rng.gauss(0, upsets)) for i, j in pairs} for s in strengths
    ]

    def outputs(pair, documents):
        asked.extend(documents)
        return [table[d][pair] for d in documents]

    assert elect(classes, 8, outputs) == [vote(pairs, row.values()) for row in table]
    assert upsets or max(map(asked.count, range(8))) <= 2 * classes - 3


def test_a_margin_is_one_pairs_output_in_the_winners_favour():
    svm = LinearSVM().fit(X, y)
    for (i, j), outputs in zip(svm.pairs_, zip(*svm.pair_outputs(X))):
        assert svm.margins(X, j, i) == list(outputs) == [-m for m in svm.margins(X, i, j)]
    with pytest.raises(ValueError, match="must differ"):
        svm.margins(X, 1, 1)
    with pytest.raises(ValueError, match="training data lacks: 9"):
        svm.margins(X, 1, 9)


def sparse_texts(documents, terms, length, seed=0):
    rng = Random(seed)
    rows = (
        {rng.randrange(terms): rng.randint(1, 3) for _ in range(length)} for _ in range(documents)
    )
    return Matrix(map(Row.from_dict, rows), terms)


def test_a_machine_of_many_takes_memory_for_its_own_terms_alone():
    """Dense weights would take 24 kB each. At 5 kB, 200 classes need 100 MB."""
    X, y = sparse_texts(40, 3000, 30), list(range(20)) * 2
    tracemalloc.start()
    try:
        svm = LinearSVM.svmlight().fit(X, y)
        assert svm.predict(X) == y
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5000 * len(svm.pairs_) and svm.coef_.shape == (190, 3000)


@pytest.mark.parametrize("shared", [0, 30], ids=["at right angles", "nearly parallel"])
@pytest.mark.parametrize("tolerance", [1e-3, 1e-9])
@pytest.mark.parametrize("singly", [False, True], ids=["in pairs", "singly at first"])
def test_sparse_rows_get_a_true_certificate_in_few_sweeps(shared, tolerance, singly, monkeypatch):
    monkeypatch.setattr(smo, "suits_single_steps", lambda *_: singly)
    rows = sparse_texts(60, 150, 8).tolist()
    X = [[shared * (1 + i % 3), *row] for i, row in enumerate(rows + rows[:6])]
    signs = [1.0] * 30 + [-1.0] * 36  # six documents come with both labels
    machine = solve_svm(as_matrix(X), signs, 1, tolerance, 3000)
    check_certificate(X, signs, 1, machine)
    assert machine.converged


@given(binary, costs)
def test_a_rough_step_never_lowers_the_dual(data, C):
    X, signs = as_matrix(data[0]), [2.0 * c - 1 for c in data[1]]
    dual, values = Dual(X, signs, C), [0.0]
    dual.combination = Combination(X)
    for i, j in combinations(range(len(X)), 2):
        dual.step(i, j, rough=True)
        dual.step(j, i, rough=True)
        values.append(smo.dual_objective(math.hypot(*dual.w), dual.beta, signs))
    assert values == approx(sorted(values), abs=1e-9 * C)


@given(binary, st.sampled_from([1e-3, 1, 1e3]), st.sampled_from([1e-17, 1e-14, 1e-11, 1e-8]))
def test_products_keep_within_a_few_times_the_error_allowed(data, amount, error):
    combination = DenseCombination(as_matrix(data[0]))
    combination.shift(0, 1, amount)
    combination.allow(error, inner(combination.w, combination.w))
    exact = [math.sumprod(x, combination.w) for x in data[0]]
    assert list(combination.products(range(len(exact)))) == approx(exact, rel=0, abs=8 * error)
    assert combination.lead(1, 0) == approx(exact[1] - exact[0], rel=0, abs=16 * error)


@pytest.mark.parametrize("C", [1e-3, 0.1, 100])
@pytest.mark.parametrize("positives", [1, 10, 60])
@pytest.mark.parametrize("sweeps", [1, 3, 3000])
def test_single_steps_leave_a_true_certificate_at_any_sweep(C, positives, sweeps, monkeypatch):
    monkeypatch.setattr(smo, "suits_single_steps", lambda *_: True)
    X = sparse_texts(120, 400, 8).tolist() + [[0.0] * 400] * 2
    signs = [1.0] * positives + [-1.0] * (len(X) - positives)
    machine = solve_svm(as_matrix(X), signs, C, 1e-9, sweeps)
    check_certificate(X, signs, C, machine)
    assert machine.converged or sweeps < 3000


def test_single_steps_alone_reach_the_optimum_of_pair_steps(monkeypatch):
    X, signs = sparse_texts(150, 400, 12), [1.0, -1.0, -1.0] * 50
    monkeypatch.setattr(smo, "suits_single_steps", lambda *_: False)
    in_pairs = solve_svm(X, signs, 0.05, 1e-10, 3000)
    monkeypatch.setattr(smo, "suits_single_steps", lambda *_: True)
    monkeypatch.delattr(Dual, "step")
    singly = solve_svm(X, signs, 0.05, 1e-8, 3000)
    assert singly.objective == approx(in_pairs.objective, rel=1e-8)
    assert singly.weights == approx(in_pairs.weights, abs=1e-4)


def test_cosines_are_right_in_every_block_and_at_both_ends_of_their_range():
    rng = Random(0)
    X = [[rng.choice([0, rng.gauss()]) for _ in range(6)] for _ in range(2 * BLOCK + 3)]
    X[BLOCK - 1], X[BLOCK], X[-1] = [1, 0, 0, 0, 0, 0], [-5, 0, 0, 0, 0, 0], [0] * 6
    units = [[x / (math.hypot(*row) or 1) for x in row] for row in X]
    for i, cosines in enumerate(earlier_cosines(as_matrix(X))):
        assert list(cosines) == approx([inner(units[i], z) for z in units[: i + 1]], abs=1e-9)


@given(binary, st.sampled_from([1e-100, 1, 1e100]), st.data())
def test_any_rows_have_their_products_in_the_gram_matrix(data, size, draws):
    X = scaled(data[0], size)
    rows = draws.draw(st.lists(st.integers(0, len(X) - 1), min_size=1))
    for i, products in zip(rows, Gram(as_matrix(X), range(len(X))).of(rows), strict=True):
        for j, product in zip(rows, products, strict=True):
            allowed = 2e-9 * math.hypot(*X[i]) * math.hypot(*X[j])
            assert product == approx(inner(X[i], X[j]), rel=0, abs=allowed)


def test_a_combination_is_the_same_from_the_rows_and_from_their_products():
    def seen(combination):
        combination.add(2, 0.5)
        combination.shift(0, 1, 2.0)
        d, along_w, length = combination.direction({0: 1.0, 3: -3.0})
        combination.w = [w + x for w, x in zip(combination.w, d)]
        pair = combination.lead(1, 3), combination.distance(1, 3)
        own = combination.length([3, -2, 0.5, -3]), *combination.lengths
        return [along_w, length, *pair, *own, *combination.products(range(4))]

    X = [[1, 0, 2], [0, 3, -1], [4, 1, 0], [2, 2, 2]]
    K = [[inner(x, z) for z in X] for x in X]
    assert seen(GramCombination(K)) == approx(seen(Combination(as_matrix(X))))


@given(binary, costs, st.sampled_from([1, 0, 1e-3, 50]))
def test_the_optimum_is_reached_from_a_right_gram_matrix_or_a_wrong_one(data, C, error):
    X, signs = as_matrix(data[0]), [2.0 * c - 1 for c in data[1]]
    gram = scaled(Gram(X, range(len(X))).of(range(len(X))), error)
    started, plain = (solve_svm(X, signs, C, 1e-9, 100_000, given) for given in (gram, ()))
    check_certificate(data[0], signs, C, started)
    assert started.converged and started.objective == approx(plain.objective, rel=2e-9)


def test_a_right_gram_matrix_leaves_no_step_to_take_on_the_rows():
    rng = Random(0)
    X = as_matrix([[rng.random() < 0.1 for _ in range(200)] for _ in range(20)])
    with patch.object(Combination, "shift", side_effect=AssertionError):
        assert LinearSVM.svmlight().fit(X, [0, 1, 2, 3] * 5).converged_


@pytest.mark.parametrize(
    ("first", "started"),
    [
        ([0, 1, 2, 3], [True, False, True, True]),
        ([0, 1, 5e3, 5e3], [True, False, True, True]),
        ([0, 1, 1e9, 1e9], [True, False, False, False]),
    ],
)
def test_machines_are_the_same_whichever_classes_start_from_the_gram_matrix(first, started):
    rng, y = Random(0), [0, 1, 2, 3] * 4 + [1] * 60
    X = as_matrix([[first[c]] + [rng.random() < 0.1 for _ in range(200)] for c in y])
    of_class = [[i for i in range(len(y)) if y[i] == c] for c in range(4)]
    assert [suits_gram(X[rows], 1) for rows in of_class] == started
    svm = LinearSVM(tolerance=1e-9).fit(X, y)
    for (earlier, later), machine in zip(svm.pairs_, svm.machines_):
        rows = sorted(of_class[earlier] + of_class[later])
        alone = solve_svm(X[rows], [1.0 if y[i] == later else -1.0 for i in rows], 1, 1e-9, 10_000)
        assert machine.gap <= 1e-9
        assert 1 - alone.gap - 2e-9 <= machine.objective / alone.objective <= 1 + 2e-9


def test_a_stray_sum_moves_bounded_duals_only_if_the_free_ones_lack_room():
    low, high = [0, 0, -1], [1, 1, 0]
    assert handed_back([1, 0.25, -1], low, high) == {1: -0.25}
    assert handed_back([1, 0.5, 0], low, high) == approx({0: -0.6, 1: -0.3, 2: -0.6})
    assert handed_back([1, 0, -1], low, high) == {}


def test_decision_function_has_a_column_for_each_class():
    X, y = [[0], [1], [4], [5], [8], [9], [12], [13]], list("aabbccdd")
    svm = LinearSVM(C=10).fit(X, y)
    assert [svm.classes_[row.index(max(row))] for row in svm.decision_function(X)] == y
    assert len(svm.decision_function(X)[0]) == 4 and len(svm.pair_outputs(X)[0]) == 6


@given(st.integers(0, 60), st.integers())
def test_dealing_keeps_every_document_once(size, seed):
    assert sorted(dealt(list(range(size)), Random(seed))) == list(range(size))


@given(binary, st.sampled_from([1e-100, 1e-3, 1, 1e3, 1e100]), st.sampled_from([1e-3, 0.1, 10]))
def test_estimates_keep_half_the_digits_at_any_scale(data, size, amount):
    X = as_matrix([[size * x for x in row] for row in data[0]])
    combination, everyone = Combination(X), range(len(X))
    combination.shift(0, 1, amount / size / size)
    found = zip(X, combination.estimates(everyone), combination.products(everyone))
    for row, estimate, exact in found:
        assert abs(estimate - exact) <= 1e-7 * (1 + (row.length * math.hypot(*combination.w)) ** 2)


@given(binary, costs, st.integers(2, 4), st.sampled_from([0, 200]))
def test_copies_of_every_document_count_as_a_larger_cost(data, C, k, empty_columns):
    X, signs = [[*row, *[0] * empty_columns] for row in data[0]], [2.0 * c - 1 for c in data[1]]
    once = solve_svm(as_matrix(X), signs, k * C, 1e-9, 100_000)
    copied = solve_svm(as_matrix(X * k), signs * k, C, 1e-9, 100_000)
    check_certificate(X * k, signs * k, C, copied)
    assert copied.converged and copied.objective == approx(once.objective, rel=2e-9)
