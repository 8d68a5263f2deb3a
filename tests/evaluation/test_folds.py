import pickle
import random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import textabs_ref as ta
from tests.strategies import seeds, topical_counts
from textabs_ref.evaluation.folds import strata

X, y = topical_counts(documents=24, words=6)
WORDS = ["oil", "wheat", "gold", "gas", "corn", "zinc"]
TEXTS = [" ".join(word for word, n in zip(WORDS, row) for _ in range(n)) for row in X]


@given(st.lists(st.sampled_from("aaabbc"), min_size=6, max_size=30), st.integers(2, 6), seeds)
def test_folds_partition_the_documents_and_share_out_each_class(y, k, seed):
    folds = ta.stratified_folds(y, k, seed)
    assert len(folds) == k
    assert sorted(i for fold in folds for i in fold.test) == list(range(len(y)))
    for train, test in folds:
        assert train == sorted(set(range(len(y))) - set(test)) and test == sorted(test)
    for classes in ("a", "b", "c", "abc"):
        counts = [sum(y[i] in classes for i in fold.test) for fold in folds]
        assert max(counts) - min(counts) <= 1


def test_the_seed_alone_decides_the_folds():
    state = random.getstate()
    assert ta.stratified_folds(y) == ta.stratified_folds(y, 5, 0) != ta.stratified_folds(y, 5, 1)
    assert random.getstate() == state


@given(seeds)
def test_label_sets_are_shared_out_by_their_rarest_label(seed):
    sets = [{"common"}] * 9 + [{"common", "rare"}] * 3 + [set()] * 3
    for _, test in ta.stratified_folds(sets, 3, seed):
        assert [sorted(sets[i]) for i in test] == [["common"]] * 3 + [["common", "rare"], []]


def test_a_class_smaller_than_the_folds_is_missed_and_nothing_breaks():
    Z, labels = [[0]] * 4 + [[9]] * 4 + [[20]], list("aaaabbbbc")
    assert sorted(ta.cross_validate(ta.LinearSVM(), Z, labels, folds=3)) == [2 / 3, 1, 1]


def test_scores_are_those_of_a_fresh_model_on_each_fold():
    model, expected = ta.LogisticRegression(), []
    for train, test in ta.stratified_folds(y, 3, random_state=7):
        fitted = ta.LogisticRegression().fit([X[i] for i in train], [y[i] for i in train])
        expected.append(ta.macro_f1([y[i] for i in test], fitted.predict([X[i] for i in test])))
    for data in (X, ta.as_matrix(X)):
        assert ta.cross_validate(model, data, y, 3, random_state=7, score=ta.macro_f1) == expected
    assert not hasattr(model, "coef_")


@pytest.mark.parametrize(
    "features",
    [
        ta.MutualInformation(2),
        ta.ChiSquare(2),
        ta.Abstraction("bic", ta.LinearSVM()),
        ta.PLS(2),
        ta.LSI(2),
    ],
    ids=repr,
)
def test_changing_the_test_part_changes_nothing_fitted(features, monkeypatch):
    folds, fitted = ta.stratified_folds(y, 3), []
    monkeypatch.setattr("textabs_ref.evaluation.folds.stratified_folds", lambda *_: folds[:1])
    predict = ta.Pipeline.predict

    def recording(self, texts):
        answer = predict(self, texts)
        fitted.append(pickle.dumps(self))
        return answer

    monkeypatch.setattr(ta.Pipeline, "predict", recording)
    model = ta.Pipeline(ta.BagOfWords(), ta.Ltc(), features, ta.LinearSVM())
    for changed in ([], folds[0].test, folds[0].train[:5]):
        labels = [(c + (i in changed)) % 3 for i, c in enumerate(y)]
        texts = [text + " tin" * (i in changed) for i, text in enumerate(TEXTS)]
        ta.cross_validate(model, texts, labels)
    assert fitted[0] == fitted[1] != fitted[2]


def test_a_table_that_is_no_matrix_is_converted_before_its_rows_are_picked():
    table = SimpleNamespace(shape=(24, 6), tolist=lambda: X)
    assert ta.cross_validate(ta.KNN(), table, y) == ta.cross_validate(ta.KNN(), X, y)


def test_there_may_be_a_fold_for_each_document():
    assert [len(fold.test) for fold in ta.stratified_folds(y, len(y))] == [1] * len(y)


def test_by_default_five_folds_of_seed_0_are_scored_by_accuracy():
    assert ta.cross_validate(ta.KNN(), X, y) == ta.cross_validate(ta.KNN(), X, y, 5, 0, ta.accuracy)


def test_strata_follow_the_classes_and_end_with_the_unlabelled():
    assert strata([*map(frozenset, ["b", "", "ab", "a"])]) == [[2, 3], [0], [1]]
