"""Verdicts: what a failure says, and that nothing bad gets past a judge or crashes it."""

import hashlib
import math
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textabs_ref as ta
from tests.oracle import candidates
from tests.oracle.mutants import BUGS, float32
from textabs_ref import oracle
from textabs_ref.base.labels import indicators
from textabs_ref.features.hierarchy import agglomerate
from textabs_ref.literal.lda import Prior
from textabs_ref.oracle.adapters import Clock
from textabs_ref.oracle.operations.lda import Corpus

HERE = Path(__file__).parent
EVERY = pytest.mark.parametrize("name", oracle.OPERATIONS)


def right(name):
    return getattr(candidates, name.replace("-", "_"))


def planted(label):
    return next(bug for bug in BUGS if str(bug) == label).function()


def leaves(value):
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def test_a_failure_has_step_rule_error_diagnosis_shrunk_input_and_replay():
    ltc = planted("ltc: idf + 1")
    with pytest.raises(AssertionError) as failure:
        oracle.assert_valid("ltc", ltc, quick=True)
    text = str(failure.value)
    for part in ("weights[0][0]", "section 3.1", "the allowance of", "idf + 1, as in scikit-learn"):
        assert part in text
    assert 'shrunk   {"counts": [[1]]}' in text
    assert str(eval(text.split("replay")[1], {"check": oracle.check, "ltc": ltc})) == text


@pytest.mark.parametrize(
    ("bug", "most"),
    [
        ("tokenize: no NFC", 1),
        ("stem: step 4 at m = 1", 2),
        ("mi: no absent cells", 5),
        ("cut: the cheapest merges", 10),
        ("agglomerate: counts averaged", 9),
        ("lda: T for V", 14),
    ],
)
def test_a_shrunk_input_is_small_and_fails_alone(bug, most):
    name, function = bug.split(":")[0], planted(bug)
    verdict = oracle.check(name, function, shrink_seconds=60, quick=True)
    assert len(list(leaves(verdict.inputs))) <= most
    again = oracle.judge(name, verdict.inputs, function(**verdict.inputs))
    assert again.fault.args == verdict.fault.args


def test_the_first_wrong_merge_is_the_one_named():
    counts = [[9, 0], [8, 1], [0, 9], [3, 6], [5, 5]]
    merges = [[3, 4], [2, 5], [0, 1], [6, 7]]
    fault = oracle.judge("agglomerate", {"counts": counts}, {"merges": merges}).fault
    assert fault.step == "merges[1]" and "Eq. 4" in fault.rule and "but 0 and 1" in fault.found


def test_any_basis_of_a_repeated_value_is_valid_but_no_other_vector():
    inputs = {"X": [[2, 0, 0], [0, 2, 0], [0, 0, 1]], "k": 2}
    assert oracle.judge(
        "svd", inputs, {"values": [2, 2], "vectors": [[0.6, 0.8, 0], [0.8, -0.6, 0]]}
    )
    assert not oracle.judge(
        "svd", inputs, {"values": [2, 2], "vectors": [[1, 0, 0], [0, 0.8, 0.6]]}
    )
    assert not oracle.judge("svd", inputs, {"values": [2, 1], "vectors": [[1, 0, 0], [0, 0, 1]]})


def test_float32_is_suggested_when_that_is_all_that_is_wrong():
    def js(**inputs):
        return {"divergence": float32(candidates.js(**inputs)["divergence"])}

    assert "float32" in oracle.check("js", js, shrink_seconds=0, quick=True).diagnosis
    assert oracle.check("js", js, precision="float32", quick=True)


def damaged(value):
    """Copies of an answer with one part missing, doubled, emptied or out of range."""
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: other} for other in damaged(value[key]))
    elif isinstance(value, list | tuple) and value:
        yield from ([], value[1:], [*value, value[-1]], 7)
        yield from ([other, *value[1:]] for other in damaged(value[0]))
    elif isinstance(value, int | float):
        yield from (math.nan, math.inf, 1e154, -1e154, 10**400, "1", [value])


@EVERY
def test_a_damaged_answer_fails_cleanly(name):
    inputs = oracle.cases(name, quick=True)[0].inputs
    answer = right(name)(**inputs)
    assert oracle.judge(name, inputs, answer)
    wrong = [None, [], {}, "answer", *damaged(answer)]
    passed = [other for other in wrong if oracle.judge(name, inputs, other)]
    # A cluster of one word may have any name.
    assert [other for other in passed if name != "cut" or abs(other["clusters"][0]) != 1e154] == []


def test_a_function_that_raises_exits_or_hangs_fails_with_its_own_error():
    def hangs(text):
        while True:
            pass

    def exits(text):
        raise SystemExit("no GPU")

    assert "ZeroDivisionError" in str(oracle.check("tokenize", lambda text: 1 / 0))
    assert "no GPU" in str(oracle.check("tokenize", exits))
    assert "no answer in 0.05 s" in str(oracle.check("tokenize", hangs, timeout=0.05))


def test_the_default_timeout_grows_for_a_slow_candidate_but_not_for_a_slow_start():
    default, fixed = Clock(None), Clock(5)
    default.answered(started=time.monotonic() - 9)
    assert default.seconds == 30
    for clock in (default, fixed, fixed):
        clock.answered(started=time.monotonic() - 2)
    assert 200 <= default.seconds < 900 and fixed.seconds == 5


def test_a_function_may_change_its_inputs_but_gains_nothing_by_it():
    def wipes(counts):
        for row in counts:
            row[:] = [0] * len(row)
        return {"weights": counts}

    assert not oracle.check("ltc", wipes, shrink_seconds=0, quick=True)


@pytest.mark.parametrize(
    ("name", "inputs", "complaint"),
    [
        ("nope", {}, "no operation is called 'nope'"),
        ("ltc", {"count": [[1]]}, "'counts' is missing"),
        ("ltc", {"counts": [[1], [1, 2]]}, "counts is ragged"),
        ("ltc", {"counts": []}, "no documents"),
        ("svd", {"X": [[1]], "k": 1, "centre": True}, "no 'centre'"),
        ("svm", {"X": [[1], [2]], "y": [0, 1], "C": 1}, "-1 and 1"),
        ("mi", {"counts": [[1], [2]], "labels": [0], "m": 1}, "labels has length 1, not 2"),
        ("cut", {"merges": [[0, 1], [0, 3]], "costs": [0, 0], "m": 1}, "no tree"),
        ("agglomerate", {"counts": [[1]] * 5001}, "the limit is 5,000"),
        ("lda", oracle.cases("lda", quick=True)[-2].inputs | {"sweeps": 2}, "too few"),
    ],
)
def test_bad_inputs_are_the_callers_error_and_not_the_candidates(name, inputs, complaint):
    with pytest.raises(ValueError, match=complaint):
        oracle.judge(name, inputs, {})


@EVERY
def test_cases_are_within_their_contract_and_exact_in_float32(name):
    for case in oracle.cases(name, seed=1, quick=True):
        oracle.OPERATIONS[name].read_inputs(case.inputs)
        numbers = {x for x in leaves(case.inputs) if not isinstance(x, str)}
        assert all(float32(float(x)) == x for x in numbers), case.about


def test_cases_are_the_same_on_every_platform():
    lines = "\n".join(
        case.line() for name in oracle.OPERATIONS for case in oracle.cases(name, quick=True)
    )
    assert hashlib.sha256(lines.encode()).hexdigest()[:16] == "d7fca2442b2161fb"


def test_every_module_with_a_contract_is_an_operation():
    modules = (Path(oracle.__file__).parent / "operations").glob("*.py")
    defined = {path.stem for path in modules if "\nCONTRACT = " in path.read_text("utf-8")}
    assert defined == {name.replace("-", "_") for name in oracle.OPERATIONS}


def test_cases_of_format_1_still_open():
    verdict = oracle.verify(HERE / "format_1.cases.jsonl", HERE / "format_1.answers.jsonl")
    assert verdict and verdict.accepted == 3


def test_the_enumerated_posterior_has_the_literal_conditionals():
    corpus = Corpus([0, 0, 2], [1, 0, 1], Prior(2, 3, alpha=0.5, beta=0.25))
    p = corpus.posterior()
    assert corpus.conditional((0, 1, 0), 2)[0] == pytest.approx(
        p[0, 1, 0] / (p[0, 1, 0] + p[0, 1, 1])
    )
    assert corpus.distance_left((0, 0, 0), sweeps=0) == pytest.approx(1 - p[0, 0, 0])


def tables(low, high):
    row = lambda width: st.lists(st.integers(low, high), min_size=width, max_size=width)  # noqa: E731
    return st.integers(1, 4).flatmap(lambda width: st.lists(row(width), min_size=2, max_size=9))


@settings(max_examples=settings.default.max_examples // 3)
@given(tables(0, 9), st.data())
@pytest.mark.filterwarnings("ignore::textabs_ref.FitWarning")
def test_the_packages_working_forms_are_valid_on_any_input(X, data):
    y = [0, 1, *(data.draw(st.integers(0, 1)) for _ in X[2:])]
    k = min(len(X), len(X[0]))
    lsi, pls = ta.LSI(k).fit(X), ta.PLS(k, scale_y=False).fit(X, y)
    logistic, svm = ta.LogisticRegression().fit(X, y), ta.LinearSVM().fit(X, y)
    for name, inputs, answer in [
        ("agglomerate", {"counts": X}, {"merges": [merge[:2] for merge in agglomerate(X)]}),
        ("svd", {"X": X, "k": k}, {"values": lsi.singular_values_, "vectors": lsi.components_}),
        ("pls", {"X": X, "Y": indicators(y), "k": k}, {"weights": pls.components_}),
        (
            "logistic",
            {"X": X, "y": y, "ridge": 1},
            {"weights": logistic.coef_, "intercepts": logistic.intercept_},
        ),
        (
            "svm",
            {"X": X, "y": [2 * c - 1 for c in y], "C": 1},
            {"weights": svm.coef_[0], "bias": svm.intercept_[0]},
        ),
    ]:
        assert (verdict := oracle.judge(name, inputs, answer)), str(verdict)
    oracle.assert_valid("ltc", candidates.ltc, inputs={"counts": X})
    oracle.assert_valid("c45", candidates.c45, inputs={"X": X, "y": y})
    knn = {"X": X, "labels": y, "queries": X, "k": k}
    oracle.assert_valid("knn", candidates.knn, inputs=knn)
