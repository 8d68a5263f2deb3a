"""The binary linear SVM with a free bias, by sequential minimal optimisation (Platt 1999).

The literal twin is `literal.svm.smo`. Here the duality gap decides when to stop. The steps are in
`dual`; where they suit, those of `single_steps` go first, for as long as they gain quickly.

With labels yᵢ = ±1, the primal problem and its dual are

    minimise  P = ½ ‖w‖² + C Σ max(0, 1 - yᵢ (w·xᵢ + b))
    maximise  D = Σ yᵢ βᵢ - ½ ‖w‖²,   where w = Σ βᵢ xᵢ,   Σ βᵢ = 0,   0 ≤ yᵢ βᵢ ≤ C

(the textbook's αᵢ is yᵢ βᵢ). D never exceeds P, and they meet at the optimum, so the gap P - D
bounds the error. w is unique; b and β need not be.

The slope of D along βᵢ is eᵢ = yᵢ - w·xᵢ.
"""

import math
from array import array
from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from ..numerics.combination import NARROW
from ..numerics.matrix import Matrix
from ..numerics.vectors import Vector, dot
from .dual import Dual
from .single_steps import single_steps

PATIENCE = 1000  # after this many sweeps with no rise in D, the steps are lost in rounding
MANY = 1500  # non-zero entries; with fewer, pairs are as fast as single steps
TALL = 250  # documents; and so they are with fewer narrow rows than this
RARE = 0.05  # a class with less of the documents has so few support vectors that pairs are faster
SHORT = 20  # terms in a text; on shorter texts, pairs are slow whatever the size
TRIAL = 30  # sweeps in which single steps must halve the gap, or pairs take over for good


class Machine(NamedTuple):
    weights: list[float]
    bias: float
    duals: dict[int, float]  # βᵢ for each support vector i
    outputs: Vector  # w·xᵢ + b for each training document
    objective: float  # P
    gap: float  # (P - D) / P
    converged: bool


def best_bias(e: Vector, y: Vector) -> float:
    """The b that minimises P for a given w; the midpoint, where a whole interval does.

    P's slope in b is C times (the number of e's below b, less the number of positive documents).
    """
    positives, ordered = y.count(1), sorted(e)
    return (ordered[positives - 1] + ordered[positives]) / 2


def half_square(length: float) -> float:
    """½ ‖w‖², from the length of w."""
    return length * length / 2


def primal_objective(length: float, b: float, e: Vector, y: Vector, C: float) -> float:
    """P. The hinge's argument 1 - yᵢ (w·xᵢ + b) equals yᵢ (eᵢ - b).

    A shortfall of up to δ = 10⁻¹³ is rounding, which a large C would magnify, and counts as none.
    Stretching w and b by 1 / (1 - δ) would remove it, and add only about 2δ P.
    """
    shortfalls = [sign * (e_i - b) for sign, e_i in zip(y, e)]
    return half_square(length) + C * sum([s for s in shortfalls if s > 1e-13])


def dual_objective(length: float, beta: Vector, y: Vector) -> float:
    """D"""
    return dot(y, beta) - half_square(length)


def suits_single_steps(X: Matrix, y: Vector) -> bool:
    """Whether they are likely to be faster than pairs. Either reaches the same tolerance."""
    if X.width > NARROW and X.filled < SHORT * len(X):
        return True
    if X.width <= NARROW and len(X) < TALL:
        return False
    return X.filled >= MANY and min(y.count(1), y.count(-1)) >= RARE * len(y)


def ascend(dual: Dual, tolerance: float, max_sweeps: int, singly: bool) -> Machine:
    """Raise D until (P - D) / P ≤ tolerance, or it stalls, or sweeps run out."""
    y, C, combination = dual.y, dual.C, dual.combination
    sweeps, highest, last_rise, left = 0, 0.0, 0, math.inf
    while True:
        products = list(combination.products(range(len(y)))) if any(dual.beta) else [0.0] * len(y)
        e, length = list(map(sub, y, products)), combination.length(dual.beta)
        bias = best_bias(e, y)
        objective = primal_objective(length, bias, e, y, C)
        if not math.isfinite(objective):
            raise ValueError(f"C={C:g} and the size of X's entries overflow the SVM: rescale X")
        if (bound := dual_objective(length, dual.beta, y)) > highest * (1 + 1e-13):
            highest, last_rise = bound, sweeps
        gap = max(0.0, 1 - bound / objective)
        if gap <= tolerance or sweeps >= min(max_sweeps, last_rise + PATIENCE):
            outputs = array("d", [product + bias for product in products])
            return Machine(dual.w, bias, dual.duals(), outputs, objective, gap, gap <= tolerance)
        # ‖w‖² stays below 8P, and an error δ in every slope adds at most C N δ to P - D.
        combination.allow(1e-4 * tolerance * objective / (C * len(y)), 8 * objective)
        if singly := singly and objective - bound < left / 2:
            left = objective - bound
            target = max(left / 10_000, min(left / 4, tolerance * bound))
            sweeps += single_steps(dual, e, bias, target, min(TRIAL, max_sweeps - sweeps))
        else:
            share = min(0.5, max(0.05, 0.7 * tolerance / gap))  # the gap falls as the violations do
            sweeps += dual.improve(dict(enumerate(e)), share, min(PATIENCE, max_sweeps - sweeps))


def solve_svm(
    X: Matrix, y: Vector, C: float, tolerance: float, max_sweeps: int, gram: Sequence[Vector] = ()
) -> Machine:
    """The machine for labels y, which hold both signs.

    D sees the rows only through X Xᵀ. If that is given, even roughly, as `gram`, then β is first
    found from it, in sweeps of its own.

    >>> from textabs_ref import as_matrix
    >>> machine = solve_svm(as_matrix([[1], [3], [7]]), [-1, 1, 1], 10, 1e-9, 100)
    >>> machine.weights, machine.bias, machine.duals, machine.gap
    ([1.0], -2.0, {0: -0.5, 1: 0.5}, 0.0)
    """
    X, offset = X.near_origin()
    dual = Dual(X, y, C)
    if gram:
        start = Dual(X, y, C, gram)
        dual.move(ascend(start, tolerance, min(PATIENCE, max_sweeps), singly=False).duals)
    machine = ascend(dual, tolerance, max_sweeps, suits_single_steps(X, y))
    return machine._replace(bias=machine.bias - offset.dot(machine.weights))
