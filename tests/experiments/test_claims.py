"""Verdicts follow the measurements: made-up results that bear a claim out, and that do not."""

import copy

import pytest

from textabs_ref.experiments import caragea, zeng
from textabs_ref.experiments.ledger import Case, entry
from textabs_ref.experiments.results import difference, gather

WOBBLE = [0.001, -0.002, 0.0, 0.002, -0.001]


def rescored(results, score_of):
    """The same rows with other scores, which vary a little from fold to fold."""
    results = copy.deepcopy(results)
    for n, row in enumerate(results["results"] + results["variants"]):
        value = score_of(row)
        row |= {name: value for name in ("accuracy", "micro_f1", "macro_f1") if name in row}
        for i, fold in enumerate(row["folds"]):
            fold["accuracy"] = value + WOBBLE[(i + n) % 5]
            for name in {"slices", "class_f1"} & set(fold):
                fold[name] = [value + WOBBLE[(j + n) % 5] for j in range(len(fold[name]))]
    return results


def verdict(claims, beginning):
    [found] = [
        claim["verdict"].partition(":")[0]
        for claim in claims
        if claim["claim"].startswith(beginning)
    ]
    return found


@pytest.mark.parametrize(
    ("beginning", "winner", "loser"),
    [
        ("A handful", "abstraction", "words"),
        ("Abstraction is significantly better than all", "abstraction", "words"),
        ("Abstraction removes", "abstraction", "words"),
        ("Abstraction is significantly better than selection", "abstraction", "mi"),
        ("Selection by MI is significantly", "mi", "topic-distribution"),
        ("Selection by MI is often", "topic-words", "mi"),
        ("Abstraction is significantly better than the topic", "abstraction", "topic-distribution"),
        ("The topic distribution classifies", "words", "topic-distribution"),
        ("With few features", "abstraction", "topic-words"),
        ("Abstraction reaches", "abstraction", "topic-words"),
        ("The chosen cut is more", "abstraction", "words"),
    ],
)
def test_caragea_orderings(full_caragea, beginning, winner, loser):
    for high, low, expected in ((winner, loser, "holds"), (loser, winner, "does not hold")):
        scores = {high: 0.8, low: 0.6}
        results = rescored(full_caragea, lambda row, s=scores: s.get(row["features"], 0.7))
        assert verdict(caragea.verdicts(results), beginning) == expected


@pytest.mark.parametrize(
    ("beginning", "winner", "loser"),
    [
        ("PLS is better", "pls", "lsi"),
        ("LSI improves", "lsi", "ltc"),
        ("LSI is worse", "ltc", "lsi"),
        ("LSI is much worse", "chi2", "lsi"),
        ("PLS raises micro", "pls", "lsi"),
        ("PLS raises macro", "pls", "lsi"),
        ("LSI's macro", "pls", "lsi"),
    ],
)
def test_zeng_orderings(full_zeng, beginning, winner, loser):
    for high, low, expected in ((winner, loser, "holds"), (loser, winner, "does not hold")):
        scores = {high: 0.8, low: 0.6}
        results = rescored(full_zeng, lambda row, s=scores: s.get(row["features"], 0.7))
        assert verdict(zeng.verdicts(results), beginning) == expected


def test_a_claim_that_holds_for_one_classifier_of_two_holds_in_part(full_caragea):
    def score_of(row):
        return 0.8 if (row["features"], row["classifier"]) == ("abstraction", "svm") else 0.7

    claims = caragea.verdicts(rescored(full_caragea, score_of))
    assert verdict(claims, "Abstraction removes") == "holds in part"


@pytest.mark.parametrize(
    ("holds", "unconverged", "expected"),
    [
        ("1111", "", "holds"),
        ("1100", "", "holds in part: it fails only on the substitute corpus"),
        ("0111", "", "holds in part"),
        (
            "1011",
            "1",
            "holds in part: it turns on fits that did not converge, and without them holds",
        ),
        (
            "0101",
            "13",
            "holds in part: it turns on fits that did not converge, and without them does not hold",
        ),
        ("0001", "13", "does not hold"),
        ("1111", "0123", "holds: it rests on fits that did not converge"),
    ],
)
def test_a_verdict_says_what_it_owes_to_this_rerun(holds, unconverged, expected):
    cases = [
        Case("", "", x == "1", "", i > 1, str(i) not in unconverged) for i, x in enumerate(holds)
    ]
    assert entry("p", "A claim.", "A test.", cases)["verdict"] == expected


def test_a_claim_about_readers_keeps_its_nearest_evidence_and_gets_no_verdict(full_caragea):
    last = full_caragea["claims"][-1]
    assert last["verdict"].startswith("cannot be tested here: it is about what a person")
    assert last["evidence"].startswith("Nearest evidence: ") and last["cases"][0]["measurement"]


def test_rows_average_their_folds_and_are_compared_fold_by_fold():
    def trial(features, accuracy, converged=True):
        key = {"corpus": "c", "features": features, "size": 2, "classifier": "svm", "variant": ""}
        return key | {"columns": 2, "converged": converged, "accuracy": accuracy, "words": ()}

    folds = [
        [trial("mi", a), trial("pls", b, b < 0.7)] for a, b in ((0.2, 0.3), (0.3, 0.5), (0.4, 0.7))
    ]
    mi, pls = gather(folds)["results"]
    assert (mi["accuracy"], mi["converged"], pls["converged"]) == (pytest.approx(0.3), True, False)
    assert str(difference(pls, mi)) == "+20.0 (p = 0.074)"  # t = √12 on two degrees of freedom
