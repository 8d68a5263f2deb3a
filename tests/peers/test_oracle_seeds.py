"""The planted bugs and the harmless variations, over twenty seeds."""

from functools import cache, partial

import pytest

from tests.oracle.mutants import BUGS, VARIATIONS
from textabs_ref import oracle
from textabs_ref.oracle.adapters import calling
from textabs_ref.oracle.checking import run
from textabs_ref.oracle.tolerance import Tolerance

SEEDS = range(20)

cases = cache(partial(oracle.cases, quick=True))


@pytest.mark.parametrize("bug", BUGS, ids=str)
def test_a_bug_is_caught_on_every_seed(bug):
    """A case that caught the bug on an earlier seed is tried first. None is judged twice."""
    operation, candidate = oracle.OPERATIONS[bug.operation], calling(bug.function(), timeout=30)
    catches = []
    for seed in SEEDS:
        every = cases(bug.operation, seed)
        if any(every[case.case - 1].inputs == case.inputs for case in catches):
            continue
        for case in sorted(every, key=lambda case: all(case.case != c.case for c in catches)):
            if operation.fault(case.inputs, candidate(case), Tolerance.of("float64")):
                catches.append(case)
                break
        else:
            pytest.fail(f"seed {seed} misses it")


@pytest.mark.parametrize("variation", VARIATIONS, ids=str)
def test_a_variation_passes_on_every_seed(variation):
    every = [case for seed in SEEDS for case in cases(variation.operation, seed)]
    distinct = list({repr(case.inputs): case for case in every}.values())
    candidate = calling(variation.function(), timeout=30)
    verdict = run(variation.operation, distinct, candidate, variation.precision)
    assert verdict, f"seed {verdict.case.seed}: {verdict}"
