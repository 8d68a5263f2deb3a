"""scikit-learn's own checks. Those that fail are the ones that the manual lists, and no others."""

import re
from pathlib import Path

import pytest
from sklearn.utils.estimator_checks import check_estimator

import textabs_ref as ta

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
LISTED = set(re.findall(r"`(check_\w+)`", MANUAL)) - {"check_estimator"}
ESTIMATORS = [
    *(ta.BagOfWords(), ta.Ltc(), ta.UnitLength(), ta.MutualInformation(1), ta.ChiSquare(1)),
    *(ta.Abstraction(1), ta.LSI(1), ta.PLS(1), ta.LDA(2, sweeps=2), ta.TopicWords(2, sweeps=2)),
    *(ta.LogisticRegression(), ta.LinearSVM(tolerance=1e-3), ta.KNN(3), ta.C45()),
]


@pytest.mark.filterwarnings("ignore")
def test_only_the_listed_checks_fail():
    outcomes = [found for each in ESTIMATORS for found in check_estimator(each, on_fail=None)]
    assert {found["check_name"] for found in outcomes if found["status"] == "failed"} == LISTED
    assert sum(found["status"] == "passed" for found in outcomes) > 500
