"""Accuracy, F1 and folds against scikit-learn; the paired t test against SciPy."""

import numpy as np
import pytest
from scipy.stats import ttest_rel
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import StratifiedKFold

import textabs_ref as ta
from tests.peers.problems import assert_close


def single_labels(rng):
    return rng.integers(0, 4, 25), rng.integers(1, 6, 25)


def indicator_tables(rng):
    """Some rows are empty, and label 0 is never true or predicted."""
    return (rng.random((2, 25, 6)) < [0, 0.05, 0.1, 0.2, 0.4, 0.6]).astype(int)


@pytest.mark.parametrize("labels", [[0, 1, 2, 3, 4, 5], [4, 1]])
@pytest.mark.parametrize("draw", [single_labels, indicator_tables])
def test_accuracy_and_f1(draw, labels):
    for seed in range(15):
        truth, predicted = draw(np.random.default_rng(seed))
        assert ta.accuracy(truth, predicted) == accuracy_score(truth, predicted)
        for ours, average in [(ta.micro_f1, "micro"), (ta.macro_f1, "macro")]:
            theirs = f1_score(truth, predicted, labels=labels, average=average, zero_division=0)
            assert_close(ours(truth, predicted, labels), theirs, 1e-15)


@pytest.mark.parametrize("draw", [single_labels, indicator_tables])
def test_macro_f1_averages_over_the_labels_in_use_or_all_of_a_tables_columns(draw):
    for seed in range(15):
        truth, predicted = draw(np.random.default_rng(seed))
        theirs = f1_score(truth, predicted, average="macro", zero_division=0)
        assert_close(ta.macro_f1(truth, predicted), theirs, 1e-15)


@pytest.mark.parametrize("pairs", [2, 3, 5, 10, 100, 5000])
@pytest.mark.parametrize("shift", [0, 0.01, -0.1, 0.3])
def test_paired_t_test(pairs, shift):
    rng = np.random.default_rng(0)
    a, b = rng.normal(shift, size=pairs), rng.normal(size=pairs)
    ours, theirs = ta.paired_t_test(a, b), ttest_rel(a, b)
    assert_close(ours.statistic, theirs.statistic, relative=1e-13)
    assert_close(ours.pvalue, theirs.pvalue, relative=1e-13 * pairs)  # ln Γ grows with the pairs


@pytest.mark.parametrize("folds", [2, 5, 7])
def test_folds_have_the_same_class_counts_as_stratified_k_fold(folds):
    y = np.repeat(range(4), [31, 8, 17, 50])
    ours = [np.bincount(y[test]) for _, test in ta.stratified_folds(y, folds)]
    assert_close(ours, [np.bincount(y[test]) for _, test in StratifiedKFold(folds).split(y, y)])
