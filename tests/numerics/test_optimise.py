import math

from pytest import approx

from textabs_ref.numerics.optimise import minimise

CURVATURES = [1, 10, 100, 1000, 10_000]


def bowl(x):
    """Its lowest point is (0, 1, 2, 3, 4), at height 7."""
    terms = list(enumerate(zip(CURVATURES, x)))
    value = 7 + sum(c * (x_i - i) ** 2 for i, (c, x_i) in terms)
    return value, [2 * c * (x_i - i) for i, (c, x_i) in terms]


def test_a_narrow_bowl_takes_far_fewer_steps_than_its_condition_number():
    found = minimise(bowl, [5] * 5, 1e-11, 1000)
    assert found.point == approx([0, 1, 2, 3, 4], abs=1e-9) and found.value == approx(7)
    assert found.converged and found.iterations < 70
    assert found.gradient_norm == math.hypot(*bowl(found.point)[1]) <= 7e-11


def test_running_out_of_iterations_is_not_convergence():
    found = minimise(bowl, [5] * 5, 1e-11, 3)
    assert (found.iterations, found.converged) == (3, False) and found.value < bowl([5] * 5)[0]


def test_a_start_at_the_minimum_takes_no_step():
    assert minimise(bowl, [0, 1, 2, 3, 4], 1e-9, 10) == ([0, 1, 2, 3, 4], 7, 0, 0, True)
