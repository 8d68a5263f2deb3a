"""The literal code answers every operation, and passes its cases. tests/peers/ has the rest."""

import json

import pytest

from textabs_ref import Matrix, oracle
from textabs_ref.numerics.row import Row


@pytest.mark.parametrize("name", oracle.OPERATIONS)
def test_the_reference_passes_the_first_cases_with_every_output(name):
    for case in oracle.cases(name, quick=True)[:11]:
        answer = oracle.reference(name, case.inputs)
        assert answer.keys() == oracle.OPERATIONS[name].outputs.keys()
        assert oracle.judge(name, case.inputs, json.loads(json.dumps(answer))), case.about


def test_a_worked_answer():
    answer = oracle.reference("svm", {"X": [[1], [3]], "y": [-1, 1], "C": 10})
    assert answer == {"weights": [1], "bias": -2}


@pytest.mark.parametrize(
    ("name", "inputs", "complaint"),
    [
        ("svm", {"X": [[1], [2]], "y": [0, 1], "C": 1}, "-1 and 1"),
        ("ltc", {"counts": Matrix([Row([], [])] * 2, 10**6)}, "over 1,000,000 entries"),
        ("agglomerate", {"counts": [[1]] * 1001}, "1,000 words at most"),
        ("pls", {"X": [[1e-200], [-1e-200]], "Y": [[1], [0]], "k": 2}, "too extreme"),
    ],
)
def test_what_the_literal_code_cannot_answer_is_refused(name, inputs, complaint):
    with pytest.raises(ValueError, match=complaint):
        oracle.reference(name, inputs)
