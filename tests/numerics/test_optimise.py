import math

import pytest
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


def parabola(lowest, height, curvature=1):
    def objective(x):
        return height + curvature * (x[0] - lowest) ** 2 / 2, [curvature * (x[0] - lowest)]

    return objective


@pytest.mark.parametrize(("value", "enough"), [(0.25, 0.5), (1, 0.5), (2.25, 0.75), (16, 2)])
def test_the_gradient_must_fall_to_the_tolerance_times_the_root_of_a_large_value(value, enough):
    assert minimise(lambda x: (value, [enough]), [0], 0.5, 1) == ([0], value, enough, 0, True)
    for iterations in (0, 1):
        found = minimise(lambda x: (value, [enough * 1.01]), [0], 0.5, iterations)
        assert (found.iterations, found.converged) == (iterations, False)


@pytest.mark.parametrize("curvature", [1e-6, 2, 1e6])
@pytest.mark.parametrize(("lowest", "reached"), [(3, 1), (0.75, 1), (0.5, 0.5), (0.02, 1 / 32)])
def test_a_first_step_of_length_one_is_halved_until_it_descends(lowest, reached, curvature):
    assert minimise(parabola(lowest, 1, curvature), [0], 1e-12, 1).point == [reached]


@pytest.mark.parametrize(
    ("start", "left", "value", "converged"),
    [
        *[(0, 0.45, 99, True), (0, 0.55, 99, False)],  # the way left, against half of 1
        *[(9, 4.5, 999, True), (9, 5.5, 999, False)],  # and against half of the point's length
        *[(0, 0.4, 1.65, True), (0, 0.4, 1.55, False)],  # what it could lose, against a tenth
    ],
)
def test_a_small_gradient_is_not_enough_where_much_could_be_left(start, left, value, converged):
    """One step, to start + 1, measures the curvature and brings the gradient within tolerance."""
    objective = parabola(start + 1 + left, value - left**2 / 2)
    found = minimise(objective, [start], 1.001 * left / math.sqrt(value), 9)
    assert (found.iterations, found.converged) == (1, converged)


def test_a_straight_stretch_is_crossed_though_it_shows_no_curvature():
    def huber(x):
        slope = max(-1, min(x[0] - 5.5, 1))
        return 1 + slope * (x[0] - 5.5 - slope / 2), [slope]

    found = minimise(huber, [0], 1e-9, 20)
    assert found.converged and found.point == approx([5.5])


def test_with_no_way_down_the_search_ends_where_it_is():
    found = minimise(lambda x: (2, [1]) if x[0] else (1, [-1]), [0], 1e-9, 99)
    assert found == ([0], 1, 1, 1, False)


def test_a_guess_that_follows_the_point_beats_the_first_one_kept():
    """On Σ xᵢ⁴ + xᵢ²/10⁶ the curvatures change by orders of magnitude on the way."""

    def quartic(x):
        return 1 + sum(v**4 + v * v / 1e6 for v in x), [4 * v**3 + v / 5e5 for v in x]

    def newton(x):
        return lambda gradient: [g / (12 * v * v + 2e-6) for g, v in zip(gradient, x)]

    start = [3.0**i for i in range(-6, 6)]
    renewed = minimise(quartic, start, 1e-12, 999, newton)
    kept = minimise(quartic, start, 1e-12, 999, lambda x: newton(start))
    assert renewed.converged and renewed.iterations < kept.iterations
