"""Both forms of the SVD, and the eigensolvers under the working one."""

import math
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.strategies import (
    any_counts,
    departure_from_orthonormal,
    flat,
    inner,
    leads_positive,
    matrices,
    scaled,
    scales,
    seeds,
    times,
    transpose,
)
from textabs_ref import as_matrix
from textabs_ref.literal import zeng
from textabs_ref.numerics import lanczos
from textabs_ref.numerics.lanczos import hidden_share, lanczos_steps, top_eigenpairs
from textabs_ref.numerics.svd import sparse_svd
from textabs_ref.numerics.tridiagonal import TridiagonalEigen
from textabs_ref.numerics.vectors import EPSILON, unit


def working_svd(A, k=99, seed=0):
    return sparse_svd(as_matrix(A), k, Random(seed))


both_forms = pytest.mark.parametrize("svd", [zeng.svd, working_svd])


@both_forms
@given(matrices(), scales)
def test_residuals_vanish_and_the_values_account_for_the_whole_matrix(svd, A, scale):
    pairs = svd(scaled(A, scale))
    values = [value / scale for value, _ in pairs]
    assert values == sorted(values, reverse=True) and len(values) <= min(len(A), len(A[0]))
    assert math.hypot(*values) == approx(math.hypot(*flat(A)), rel=1e-12)
    assert departure_from_orthonormal([v for _, v in pairs]) < 1e-12
    for value, (_, v) in zip(values, pairs):
        u = [x / value for x in times(A, v)]
        residual = math.dist(times(transpose(A), u), [value * x for x in v])
        assert residual <= 2e-10 * value + 1e-14 * values[0] ** 2 / value
        assert leads_positive(v)


@given(matrices() | matrices(any_counts), seeds)
def test_the_forms_agree_wherever_the_answer_is_unique(A, seed):
    literal, k = zeng.svd(A), 1 + seed % 7
    working, top = working_svd(A, k, seed), literal[0][0] if literal else 0
    assert sum(value > 2e-7 * top for value, _ in literal[:k]) <= len(working) <= k
    for (value, v), (expected, w) in zip(working, literal, strict=False):
        assert value**2 == approx(expected**2, abs=1e-13 * top**2)
        if sum(abs(other - expected) < 1e-3 * top for other in [0, *dict(literal)]) == 1:
            unique = sum(other == expected for other, _ in literal) == 1
            assert not unique or min(math.dist(v, w), math.dist(v, [-x for x in w])) < 1e-6


@both_forms
def test_zero_wide_and_tall_matrices(svd):
    assert svd([[0, 0, 0], [0, 0, 0]]) == []
    assert svd([[3, 0, -4]]) == [(approx(5), approx([-0.6, 0, 0.8]))]
    assert svd([[3], [0], [-4]]) == [(approx(5), approx([1]))]


@pytest.mark.parametrize("k", [2, 4, 7, 20])
@pytest.mark.parametrize("orient", [list, transpose])
def test_every_copy_of_a_repeated_value_is_found(k, orient):
    rng = Random(1)
    block = [[rng.random() for _ in range(12)] for _ in range(15)]
    A = [[0] * 12 * i + row + [0] * 12 * (2 - i) for i in range(3) for row in block]
    pairs = working_svd(orient(A), k)
    expected = [value for value, _ in zeng.svd(block) for _ in range(3)]
    assert [value for value, _ in pairs] == approx(expected[:k], rel=1e-10)
    assert departure_from_orthonormal([v for _, v in pairs]) < 1e-12


def test_lanczos_converges_long_before_it_has_spanned_the_space():
    diagonal, products = [1 / (1 + i) for i in range(400)], []

    def apply(v):
        products.append(v)
        return [d * x for d, x in zip(diagonal, v)]

    pairs = top_eigenpairs(apply, 400, 5, Random(0))
    assert [value for value, _ in pairs] == approx(diagonal[:5], rel=1e-13)
    assert len(products) < 100
    assert all(math.dist(apply(v), [value * x for x in v]) < 1e-10 * value for value, v in pairs)


def stretching(diagonal):
    return lambda v: [d * x for d, x in zip(diagonal, v)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("k", [1, 3, 6])
def test_a_second_copy_is_found_in_a_crowd_of_values_just_below_it(k, seed):
    crowd = [1 - i / 150 for i in range(150)]
    diagonal = sorted([*crowd, crowd[max(0, k - 2)]], reverse=True)
    pairs = top_eigenpairs(stretching(diagonal), len(diagonal), k, Random(seed))
    assert [value for value, _ in pairs] == approx(diagonal[:k], rel=1e-12)
    assert departure_from_orthonormal([v for _, v in pairs]) < 1e-12


@given(seeds)
def test_the_hidden_share_bounds_what_the_start_has_of_a_value_that_is_not_yet_seen(seed):
    rng, share = Random(seed), 10.0 ** -(4 + seed % 5)
    diagonal = [1.5, *(rng.random() for _ in range(40))]
    start = [share, *unit([rng.gauss() for _ in range(40)])]
    _, alphas, betas = zip(*islice(lanczos_steps(stretching(diagonal), start, []), seed % 4 + 2))
    theta = TridiagonalEigen(alphas, betas[:-1]).values
    assert share <= hidden_share(1.5, theta, betas) <= hidden_share(1.2, theta, betas)
    assert hidden_share(3, [1, 2], [4, 0.25]) == 4 / 2 * 0.25 / 1


def test_the_basis_stays_orthonormal_long_after_the_first_value_has_converged():
    diagonal, rng = [1 / (1 + i) ** 2 for i in range(120)], Random(0)
    steps = lanczos_steps(stretching(diagonal), [rng.gauss() for _ in diagonal], avoid=[])
    assert departure_from_orthonormal([q for q, _, _ in islice(steps, 60)]) < 16 * EPSILON


@pytest.mark.parametrize("orient", [list, transpose])
def test_small_values_under_many_large_ones_keep_the_stated_residual(orient):
    rng = Random(0)
    sizes = [1 if j < 15 else 1e-5 for j in range(30)]
    B = [[size * rng.gauss() for size in sizes] for _ in range(32)]
    turn = [v for _, v in working_svd([[rng.gauss() for _ in sizes] for _ in sizes])]
    A = orient([times(turn, row) for row in B])
    pairs = working_svd(A, 20)
    assert len(pairs) == 20
    for value, v in pairs:
        u = [x / value for x in times(A, v)]
        residual = math.dist(times(transpose(A), u), [value * x for x in v])
        assert residual <= 1e-10 * value + 4 * EPSILON * pairs[0].value ** 2 / value


@pytest.mark.parametrize("entry", [9e153, 1e-300])
def test_a_value_whose_square_is_no_float_is_found(entry):
    assert working_svd([[entry] * 4] * 9) == [
        (approx(6 * entry, rel=1e-14, abs=0), approx([0.5] * 4))
    ]


@given(matrices(rows=(2, 2), columns=(1, 9)), scales)
def test_tridiagonal_eigenpairs(bands, scale):
    (d, e), n = bands, len(bands[0])
    T = [[d[i] if i == j else e[min(i, j)] * (abs(i - j) == 1) for j in range(n)] for i in range(n)]
    eigen = TridiagonalEigen(*scaled([d, e[:-1]], scale))
    vectors = [eigen.vector(j) for j in range(n)]
    assert departure_from_orthonormal(vectors) < 1e-13
    assert eigen.last_entries() == approx([v[-1] for v in vectors], abs=1e-13)
    for value, v in zip(eigen.values, vectors):
        assert times(T, v) == approx([value / scale * x for x in v], abs=1e-12)


@given(matrices(rows=(2, 2), columns=(2, 6)), st.booleans())
def test_one_turn_makes_two_rows_orthogonal_and_puts_the_longer_first(rows, of_one_length):
    a, b = rows[0], rows[0][::-1] if of_one_length else rows[1]
    c, d = zeng.turned(a, b)
    size = inner(a + b, a + b)
    assert inner(c, d) == approx(0, abs=1e-14 * size) and inner(c + d, c + d) == approx(size)
    assert inner(c, c) >= inner(d, d) - 1e-14 * size


@pytest.mark.parametrize("above", [[], [40, 30]])
@pytest.mark.parametrize(("a", "b", "corner"), [(5, 2, 2), (2, 5, -2), (3, 3, 1), (-4, 4, 3)])
def test_the_shift_is_an_eigenvalue_of_the_last_block_so_one_step_settles_it(above, a, b, corner):
    eigen = TridiagonalEigen([*above, a, b], [0] * len(above) + [corner])
    spread = math.hypot((a - b) / 2, corner)
    assert sorted(eigen.values)[:2] == approx([(a + b) / 2 - spread, (a + b) / 2 + spread])
    assert len(eigen._planes) == 1


def test_the_three_term_recurrence_alone_gives_a_tridiagonal_matrix_back(monkeypatch):
    monkeypatch.setattr(lanczos, "reorthogonalised", lambda a, basis: a)
    T = [[2, 3, 0], [3, 5, 4], [0, 4, 7]]
    steps = list(lanczos_steps(lambda v: times(T, v), [1, 0, 0], avoid=[]))
    assert steps == [((1, 0, 0), 2, 3), ((0, 1, 0), 5, 4), ((0, 0, 1), 7, 0)]


def test_a_vector_that_is_nearly_all_overlap_is_still_made_orthogonal():
    rng = Random(0)
    *basis, free = (v for _, v in zeng.svd([[rng.gauss() for _ in range(6)] for _ in range(6)]))
    rest = lanczos.reorthogonalised([x + 1e-9 * y for x, y in zip(basis[0], free)], basis)
    assert departure_from_orthonormal([*basis, unit(rest)]) < 1e-14


@pytest.mark.parametrize("size", [1e-100, 1, 1e100])
def test_the_search_for_copies_ends_before_the_next_value_has_converged(size):
    diagonal = [size * d for d in (4, 3, *(1 - i / 1000 for i in range(300)))]
    products = []

    def apply(v):
        products.append(v)
        return stretching(diagonal)(v)

    assert len(top_eigenpairs(apply, len(diagonal), 2, Random(0))) == 2
    assert len(products) < 60
