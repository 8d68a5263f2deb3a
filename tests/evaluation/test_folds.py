import pickle
import random
from statistics import fmean
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import textabs_ref as ta
from tests.strategies import seeds, topical_counts
from textabs_ref.evaluation.folds import copy_keys, strata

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
    predict = ta.Pipeline.predict.fget

    def recording(self, texts):
        answer = predict(self)(texts)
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


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 9)), min_size=3), st.integers(0, 9))
def test_equal_keys_share_a_fold_and_no_fold_is_empty(pairs, seed):
    y, keys = zip(*pairs, (0, "x"), (0, "y"))
    tests = [fold.test for fold in ta.stratified_folds(y, 3, seed, groups=keys)]
    assert all(tests) and sorted(i for test in tests for i in test) == list(range(len(y)))
    assert sum(len({keys[i] for i in test}) for test in tests) == len(set(keys))


def noise(documents):
    rng = random.Random(1)
    words = ["".join(rng.choices("bcdfghklmnp", k=6)) for _ in range(3000)]
    texts = [" ".join(rng.choices(words, k=12)) for _ in range(documents)]
    return texts, rng.choices("ab", k=documents)


@pytest.mark.parametrize(
    "copy",
    [str, str.upper, lambda text: ", ".join(reversed(text.split())) + " (2)", "The {}".format],
)
def test_copies_of_texts_with_random_labels_score_by_chance(copy):
    texts, y = noise(100)
    model = ta.Pipeline(ta.BagOfWords(), ta.KNN(1))
    assert fmean(ta.cross_validate(model, texts + list(map(copy, texts)), y + y)) < 0.65


def test_so_do_copies_that_are_counted_already():
    texts, y = noise(100)
    X = ta.BagOfWords().fit_transform(texts * 2)
    assert fmean(ta.cross_validate(ta.KNN(1), X, y * 2)) < 0.65


def test_texts_without_words_and_short_rows_are_not_copies():
    assert len(set(copy_keys(["", "", "12", "12"]))) == len(set(copy_keys([[1, 2]] * 4))) == 4
    assert len(set(copy_keys([("a", 1), ("a", 1)]))) == 2


def test_too_few_distinct_texts_are_refused():
    with pytest.raises(ValueError, match="only 2 documents, if copies count as one"):
        ta.cross_validate(ta.Pipeline(ta.BagOfWords(), ta.KNN()), ["oil", "tin"] * 9, [0, 1] * 9)


def test_cross_val_predict_gives_the_predictions_that_cross_validate_scores():
    texts, y = noise(30)
    model = ta.Pipeline(ta.BagOfWords(), ta.LinearSVM())
    predicted = ta.cross_val_predict(model, iter(texts), iter(y), folds=3)
    tests = [fold.test for fold in ta.stratified_folds(y, 3)]
    shares = [sum(predicted[i] == y[i] for i in test) / len(test) for test in tests]
    assert shares == ta.cross_validate(model, texts, y, folds=3)


def test_copies_are_found_through_a_nested_bag_in_token_lists_and_in_short_wide_rows():
    texts, y = noise(100)
    model = ta.Pipeline(ta.Pipeline(ta.BagOfWords(), ta.Ltc()), ta.KNN(1))
    assert fmean(ta.cross_validate(model, texts + [f"the {t}" for t in texts], y * 2)) < 0.65
    assert len(set(copy_keys([text.split() for text in texts * 2]))) == 100
    assert len(set(copy_keys(ta.BagOfWords().fit_transform([t[:13] for t in texts * 2])))) == 100


def test_a_table_of_labels_reaches_the_score_as_a_table():
    Y = [[1, 0, 0], [0, 1, 0]] * 4
    model = ta.PerLabel(ta.LinearSVM(C=100))
    assert ta.cross_validate(model, Y, Y, folds=2, score=ta.macro_f1) == [2 / 3, 2 / 3]
