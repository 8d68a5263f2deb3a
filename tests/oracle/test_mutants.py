"""Every planted bug is caught, and every harmless variation passes. tests/peers/ has more seeds."""

import pytest

from tests.oracle.mutants import BUGS, VARIATIONS
from textabs_ref import oracle


@pytest.mark.parametrize("bug", BUGS, ids=str)
def test_a_bug_is_caught_and_named_only_if_it_is_a_convention(bug):
    verdict = oracle.check(bug.operation, bug.function(), shrink_seconds=0, quick=True)
    assert not verdict
    if bug.diagnosis:
        assert bug.diagnosis in (verdict.diagnosis or ""), str(verdict)
    else:
        assert verdict.diagnosis not in oracle.OPERATIONS[bug.operation].conventions, str(verdict)
    if verdict.fault.step == "the call":  # a mistake in an edit must not count as a catch
        assert bug.name == "no shift in the softmax", str(verdict)


@pytest.mark.parametrize("variation", VARIATIONS, ids=str)
def test_a_variation_passes(variation):
    oracle.assert_valid(
        variation.operation, variation.function(), precision=variation.precision, quick=True
    )


def test_every_operation_has_three_bugs_and_a_variation():
    for name in oracle.OPERATIONS:
        assert sum(bug.operation == name for bug in BUGS) >= 3
        assert any(variation.operation == name for variation in VARIATIONS)
