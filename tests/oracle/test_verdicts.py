"""What a verdict says was judged, what the options change, and that a diagnosis is true."""

import signal
import sys
import threading
from itertools import chain
from random import Random

import pytest

from tests.oracle import candidates
from tests.oracle.mutants import edit
from textabs_ref import oracle
from textabs_ref.oracle.operations.agglomerate import PARTED
from textabs_ref.oracle.shrinking import simplifications


def test_a_candidate_that_is_only_too_slow_or_too_hungry_is_incomplete():
    def slow(p, q, weights):
        while len(p) > 1000:
            pass
        return candidates.js(p, q, weights)

    def hungry(p, q, weights):
        if len(p) > 1000:
            raise MemoryError
        return candidates.js(p, q, weights)

    for verdict in oracle.check("js", slow, timeout=1), oracle.check("js", hungry):
        assert not verdict and verdict.outcome == "INCOMPLETE" and "--quick" in str(verdict)
    assert oracle.check("js", hungry, quick=True).unjudged == ["large cases"]
    assert oracle.check("js", candidates.js).judged == ["divergence", "large cases"]


def test_a_quick_check_needs_no_signal_thread_or_process(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(signal, "setitimer", None)
    monkeypatch.setattr(threading, "Thread", None)
    verdict = oracle.check("tokenize", lambda text: {"tokens": []}, quick=True, shrink_seconds=9)
    assert len(verdict.inputs["text"]) == 1


def test_a_near_miss_of_an_absent_key_fails_and_any_other_key_is_harmless():
    inputs, grown = {"X": [[0], [1]], "y": [0, 0]}, {"grown": [[-1, 0]]}
    assert "meant to be 'pruned'" in str(oracle.judge("c45", inputs, grown | {"prunned": []}))
    verdict = oracle.judge("c45", inputs, grown | {"seconds": 3})
    assert verdict and (verdict.judged, verdict.unjudged) == (["grown"], ["pruned"])


def test_sparse_rows_have_stored_zeros_and_unsorted_indices():
    def ltc(counts):
        table = [[0] * counts["shape"][1] for _ in range(counts["shape"][0])]
        for row, start, end in zip(table, counts["indptr"], counts["indptr"][1:]):
            indices = counts["indices"][start:end]
            for j, n in zip(spoil(indices), counts["data"][start:end]):
                row[j] = n or stored_zero
        return candidates.ltc(table)

    for spoil, stored_zero, passes in (list, 0, True), (sorted, 0, False), (list, 1, False):  # noqa: B007
        verdict = oracle.check("ltc", ltc, quick=True, sparse=True, shrink_seconds=0)
        assert verdict.passed == passes


def test_a_solver_is_held_to_its_own_share():
    inputs, answer = {"X": [[2, 0], [0, 1]], "k": 1}, {"values": [1.998], "vectors": [[1, 0]]}
    assert oracle.judge("svd", inputs, answer, solver_share=2e-3)
    assert not oracle.judge("svd", inputs, answer, solver_share=5e-4)


def test_messages_tell_apart_what_looks_alike():
    verdict = oracle.judge("tokenize", {"text": "é"}, {"tokens": ["e\u0301"]})
    assert verdict.fault.found == r"got 'e\u0301', expected '\xe9'"
    inputs = {"p": [1], "q": [1], "weights": [1, 0]}
    assert oracle.judge("js", inputs, {"divergence": None}).fault.found == "'divergence' is None"


def test_float32_is_not_suggested_for_a_shrunk_case_that_fails_in_float32_too():
    def t_test(a, b):
        answer = candidates.t_test(a, b)
        return answer | {"pvalue": answer["pvalue"] + (1e-9 if len(a) > 2 else 0.01)}

    verdict = oracle.check("t-test", t_test, quick=True, shrink_seconds=60)
    assert len(verdict.inputs["a"]) == 2 and verdict.diagnosis is None


def test_rounded_weights_are_no_rotations_and_simpls_is_named():
    coarse = edit(
        "pls", "8 bits", ": weights}", ": [[round(x * 128) / 128 for x in w] for w in weights]}"
    )
    verdict = oracle.check("pls", coarse.function(), quick=True, shrink_seconds=0)
    assert not verdict and verdict.diagnosis not in oracle.OPERATIONS["pls"].conventions

    def simpls(X, Y, k):
        X = [[x - sum(c) / len(c) for x in c] for c in candidates.columns(X)]
        C, basis, weights = [[candidates.dot(x, y) for x in X] for y in zip(*Y)], [], []
        for _ in range(k):
            weights.append(r := candidates.zeng.svd(C)[0][1])
            t = [candidates.dot(row, r) for row in zip(*X)]
            v = [candidates.dot(x, t) for x in X]
            for b in basis:
                v = [x - candidates.dot(v, b) * y for x, y in zip(v, b)]
            basis.append(v := candidates.normalised(v))
            C = [[x - candidates.dot(row, v) * y for x, y in zip(row, v)] for row in C]
        return {"weights": weights}

    assert "SIMPLS" in oracle.check("pls", simpls, quick=True, shrink_seconds=0).diagnosis


def test_a_tall_table_loses_a_column_in_one_step():
    inputs = {"counts": [[1, 2]] * 3000}
    simpler = simplifications(oracle.OPERATIONS["ltc"], inputs)
    assert next(simpler) in ({"counts": [[2]] * 3000}, {"counts": [[1, 2]] * 1500})


PAIRS = {
    "documents": [i // 2 for i in range(60)],
    "words": [0] * 60,
    "topics": [i % 3 for i in range(60)],
    **{
        "t": 3,
        "v": 1,
        "alpha": 0.05,
        "beta": 1,
        "asked": [0],
        "chains": 20,
        "sweeps": 1,
        "seed": 0,
    },
}
SWEEP = "for i in tokens:\n                count(counts, i, z"


@pytest.mark.parametrize("order", ["tokens", "tokens[::-1]", "rng.sample(tokens, len(z))"])
def test_one_sweep_may_take_the_tokens_in_any_order(order):
    sampler = edit("lda", order, SWEEP, SWEEP.replace("tokens", order)).function()
    assert oracle.judge("lda", PAIRS | {"beta": 2**20}, sampler(**PAIRS | {"beta": 2**20}))
    assert oracle.judge("lda", PAIRS, sampler(**PAIRS))


def test_one_sweep_may_neither_skip_tokens_nor_draw_them_all_at_once():
    inputs = PAIRS | {"v": 2, "beta": 2**20, "chains": 200}
    skips = edit("lda", "skips", SWEEP, SWEEP.replace("tokens", "tokens[:-6]")).function()
    assert "draws" in oracle.judge("lda", inputs, skips(**inputs)).fault.found
    rng, each = Random(0), candidates.lda(**inputs | {"asked": range(60)})["conditionals"]
    at_once = [list(chain(*(rng.choices(range(3), p) for p in each))) for _ in range(200)]
    verdict = oracle.judge("lda", inputs, {"conditionals": each[:1], "samples": at_once})
    assert "end in the topic of" in verdict.fault.found


def test_a_chain_may_not_start_where_the_last_ended():
    inputs, samples = PAIRS | {"v": 2, "beta": 2**20}, [PAIRS["topics"]]
    for seed in range(inputs["chains"]):
        samples += candidates.lda(**inputs | {"topics": samples[-1], "chains": 1, "seed": seed})[
            "samples"
        ]
    verdict = oracle.judge("lda", inputs, candidates.lda(**inputs) | {"samples": samples[1:]})
    assert "an old topic" in verdict.fault.found


def test_a_true_drop_that_rounding_hides_may_be_seen_or_not():
    inputs = {"log_likelihoods": [-2, -(2**-30)], "classes": 3, "documents": 9, "criterion": "aic"}
    for m in 1, 2:
        assert oracle.judge("choose-cut", inputs, {"scores": [-6, -6], "m": m}, "float32")


def test_merging_mutually_nearest_words_first_is_wrong_for_equation_4():
    inputs = {"counts": PARTED}
    assert oracle.reference("agglomerate", inputs)["merges"] == [[2, 3], [0, 4], [1, 5]]
    for merges in [[0, 1], [2, 3], [4, 5]], [[2, 3], [0, 1], [4, 5]]:
        assert not oracle.judge("agglomerate", inputs, {"merges": merges})
