"""Each working form against its literal twin, up to ties, signs and draws.

The hierarchy, selection, NIPALS, the SVD, the samplers and C4.5's steps are bound beside their
working forms' other tests, in tests/features, tests/numerics and tests/classifiers.
"""

from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

import textabs_ref as ta
from tests.strategies import flat, labelled, matrices, reals, seeds, small_counts, topical_counts
from textabs_ref.literal import c45, caragea, evaluation, knn, logistic, svm, words, zeng
from textabs_ref.literal.vectors import dot, last, transposed

WORDS = ["oil", "Oils", "the", "was", "don't", "farmer's", "3.5%", "café", "running", "runs", ""]


@given(st.lists(st.lists(st.sampled_from(WORDS)).map(" ".join), max_size=6), st.integers(1, 2))
def test_counts(texts, min_df):
    texts = ["oil", "oil", *texts]
    bag = ta.BagOfWords(min_df=min_df)
    documents = [words.terms(text, ta.STOP_WORDS) for text in texts]
    vocabulary = words.vocabulary(documents, min_df)
    assert bag.fit_transform(texts).tolist() == words.count_table(documents, vocabulary)
    assert list(bag.get_feature_names_out()) == vocabulary


@given(matrices(small_counts))
def test_ltc(X):
    idfs = [zeng.idf(len(X), sum(n > 0 for n in term)) for term in transposed(X)]
    assert ta.Ltc().fit_transform(X).tolist() == [approx(zeng.ltc(row, idfs)) for row in X]


@given(matrices(small_counts, columns=(2, 4)))
def test_eq_3_is_eq_2_of_the_summed_counts(a):
    summed = [sum(column) for column in zip(*a)]
    assert caragea.abstraction_context(a) == approx(caragea.class_context(summed))


@given(seeds, st.integers(1, 9))
def test_abstract_features(seed, m):
    X, y = topical_counts(seed=seed)
    model, counts = ta.Abstraction(m).fit(X, y), caragea.class_counts(X, y)
    assert model.class_counts_ == counts
    assert model.transform(X).tolist() == caragea.abstract_features(X, model.groups_)


def test_algorithm_1():
    X, y = topical_counts(documents=90)
    model = ta.Abstraction("bic", ta.LogisticRegression()).fit(X, y)
    merges = list(caragea.agglomerate(caragea.class_counts(X, y)))
    steps = caragea.search_cuts(9, lambda m: caragea.score_cut(X, y, merges, caragea.bic, m))
    assert model.cut_scores_ == [approx(step, rel=1e-4) for step in steps]
    assert caragea.good_cut(X, y, merges, caragea.bic) == model.groups_


def test_a_cut_of_more_groups_than_words_is_the_words():
    merges = list(caragea.agglomerate([[4, 0], [0, 4], [3, 1]]))
    assert caragea.cut(merges, 4) == caragea.cut(merges, 3) == [[0], [1], [2]]


@given(seeds, st.integers(1, 4))
def test_topic_words(seed, top):
    model = ta.LDA(3, sweeps=1, random_state=seed).fit(topical_counts(documents=4)[0])
    n_wk = {w: Counter(tally) for w, tally in model.model_.n_wk.items()}
    assert model.topic_words(top) == caragea.topic_words(n_wk, 3, top)


@pytest.mark.parametrize("seed", range(5))
def test_projections_of_new_documents(seed):
    (X, y), (new, _) = topical_counts(20, seed=seed), topical_counts(3, seed=99)
    y[0] = 1  # classes of uneven size, so that scaling Y matters
    Y = [[int(label == c) for c in range(3)] for label in y]
    assert flat(ta.LSI(3).fit(X).transform(new).tolist()) == approx(flat(zeng.lsi(new, X, 3)))
    assert flat(ta.PLS(3).fit(X, y).transform(new).tolist()) == approx(
        flat(zeng.plssi(new, X, Y, 3))
    )


@given(labelled(), st.sampled_from([0.05, 1, 30]))
def test_logistic_regression(data, ridge):
    X, y = data
    model, theta = ta.LogisticRegression(ridge).fit(X, y), logistic.fit(X, y, ridge)
    assert model.objective_ == approx(logistic.objective(X, y, ridge, theta), rel=1e-7)
    assert flat(model.coef_) == approx(
        flat(w for w, _ in logistic.by_class(theta, len(X[0]))), abs=1e-3
    )


def test_newton_ends_on_separable_data_under_wekas_tiny_ridge():
    X, y = [[0], [1], [3], [4]], [0, 0, 1, 1]
    least = ta.LogisticRegression(1e-8, tolerance=1e-12).fit(X, y).objective_
    assert logistic.objective(X, y, 1e-8, logistic.fit(X, y, 1e-8)) == approx(least, rel=1e-5)


def test_gradient_descent_crawls_to_where_newton_leaps():
    X, y = [[0], [1], [3], [4]], [0, 1, 0, 1]
    steps = logistic.gradient_descent(lambda t: logistic.gradient(X, y, 1, t), [0] * 4, rate=0.05)
    assert last(islice(steps, 500)) == approx(logistic.fit(X, y, 1), abs=1e-4)


@given(labelled(classes=(2, 2)), st.sampled_from([0.01, 1, 10]))
def test_the_svm(data, C):
    X, signs = data[0], [2 * c - 1 for c in data[1]]
    [machine] = ta.LinearSVM(C, tolerance=1e-10).fit(X, signs).machines_
    w, b, alpha = last(svm.smo(X, signs, C, tolerance=1e-8))
    assert machine.weights.tolist(len(w)) == approx(w, abs=1e-3)
    assert dot(alpha, signs) == approx(0, abs=1e-10)
    primal = svm.primal(w, [s * (dot(w, x) + b) for s, x in zip(signs, X)], C)
    assert [primal, svm.dual(w, alpha)] == approx([machine.objective] * 2, rel=1e-5)


@pytest.mark.parametrize(
    ("working", "train"),
    [
        (ta.LinearSVM(), svm.train),
        (ta.LogisticRegression(), logistic.train),
        (ta.KNN(), knn.train),
        (ta.C45(), c45.train),
    ],
    ids=["svm", "logistic", "knn", "c45"],
)
@pytest.mark.parametrize("seed", range(3))
def test_predictions(working, train, seed):
    rng, y = Random(seed), [i % 4 for i in range(60)]
    X = [[rng.gauss(2 * (c == j)) for j in range(4)] for c in y]
    assert working.fit(X[:40], y[:40]).predict(X[40:]) == list(map(train(X[:40], y[:40]), X[40:]))


@given(labelled(), st.data())
def test_knn_shares(data, draws):
    (X, y), k = data, draws.draw(st.integers(1, 11))
    x = draws.draw(st.lists(reals, min_size=len(X[0]), max_size=len(X[0])))
    cosines = sorted({0, *(knn.cosine(row, x) for row in X)})
    assume(all(b - a > 1e-9 for a, b in pairwise(cosines)))
    shares = knn.vote_shares(knn.neighbours(X, x, k), y)
    assert ta.KNN(k).fit(X, y).vote_shares([x]) == [approx(shares, abs=1e-11)]


@given(st.lists(st.integers(0, 3), min_size=5, max_size=30), st.integers(2, 5), seeds)
def test_folds(y, k, seed):
    literal, working = evaluation.folds(y, k, Random(seed)), ta.stratified_folds(y, k, seed)
    assert all(sorted(train + test) == list(range(len(y))) for train, test in literal)
    for (_, ours), (_, theirs) in zip(literal, working, strict=True):
        assert sorted(y[i] for i in ours) == sorted(y[i] for i in theirs)


@given(matrices(st.integers(0, 1), rows=(8, 8), columns=(2, 4)))
def test_f1(marks):
    truth, predicted = marks[:4], marks[4:]
    working = ta.micro_f1(truth, predicted), ta.macro_f1(truth, predicted)
    assert working == approx(evaluation.micro_and_macro_f1(truth, predicted))


@given(matrices(rows=(2, 2), columns=(2, 12)))
def test_the_t_test(scores):
    assert ta.paired_t_test(*scores) == approx(evaluation.paired_t_test(*scores), rel=1e-9, abs=0)
