"""Our estimators inside scikit-learn's tools, and its estimators inside ours."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss, make_scorer, roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.validation import check_is_fitted

import textabs_ref as ta
from tests.peers.problems import assert_close, blobs, counts
from textabs_ref.experiments.compare import compare

SAMPLE = ta.load_corpus("sample")
TEXTS, LABELS, LABEL_SETS = SAMPLE.texts[::2], SAMPLE.labels[::2], SAMPLE.label_sets[::2]
FOLDS = ta.stratified_folds(LABELS, 3)

TRANSFORMERS = [
    ta.Ltc(),
    ta.UnitLength(),
    ta.MutualInformation(20),
    ta.ChiSquare(20),
    ta.Abstraction(8),
    ta.Abstraction("bic", classifier=ta.LogisticRegression(tolerance=1e-3)),
    ta.LSI(4),
    ta.PLS(4, projection="rotations"),
    ta.Pipeline(ta.Ltc(), ta.PLS(4)),
]
CLASSIFIERS = [
    ta.LogisticRegression(3.0),
    ta.LinearSVM.smo(),
    ta.PerLabel(ta.LinearSVM.svmlight()),
    ta.Pipeline(ta.Ltc(), ta.LinearSVM.svmlight()),
]


def test_importing_the_package_imports_no_peer():
    peers = {"sklearn", "scipy", "numpy", "nltk", "ikpls", "mpmath", "gensim", "dask"}
    program = "import sys, textabs_ref; print(*sys.modules)"
    root = Path(ta.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True).split()
    assert "textabs_ref" in loaded
    assert peers.isdisjoint(loaded)


@pytest.mark.parametrize("estimator", [ta.BagOfWords(2), *TRANSFORMERS, *CLASSIFIERS], ids=repr)
def test_clone_copies_the_parameters_and_nothing_fitted(estimator):
    X = TEXTS if isinstance(estimator, ta.BagOfWords) else counts("sample", 8)[0][::2]
    fitted = clone(estimator).fit(X, LABELS)
    check_is_fitted(fitted)
    copy = clone(fitted)
    assert repr(copy) == repr(estimator)
    assert is_classifier(copy) == (estimator in CLASSIFIERS)
    with pytest.raises(NotFittedError):
        check_is_fitted(copy)


@pytest.mark.parametrize("step", TRANSFORMERS, ids=repr)
def test_both_pipelines_cross_validate_alike(step):
    steps = ta.BagOfWords(min_df=4), step, ta.LinearSVM.svmlight()
    expected = ta.cross_validate(ta.Pipeline(*steps), TEXTS, LABELS, folds=3)
    for pipeline in (make_pipeline(*steps), ta.Pipeline(*steps)):
        scores = cross_val_score(pipeline, TEXTS, LABELS, cv=FOLDS, error_score="raise")
        assert list(scores) == expected


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=repr)
def test_cross_val_score_splits_our_matrix(classifier):
    X = counts("sample", 8)[0][::2]
    scores = cross_val_score(classifier, X, LABELS, cv=FOLDS, error_score="raise")
    assert list(scores) == ta.cross_validate(classifier, X, LABELS, folds=3)


@pytest.mark.parametrize("pipeline", [make_pipeline, ta.Pipeline])
def test_grid_search_reaches_into_the_steps(pipeline):
    def model(k, C):
        return pipeline(ta.BagOfWords(4), ta.Ltc(), ta.PLS(k), ta.LinearSVM(C, tolerance=1e-3))

    grid = {"pls__k": np.array([1, 5]), "linearsvm__C": [0.1, 10]}
    search = GridSearchCV(model(2, 1), grid, cv=FOLDS, error_score="raise").fit(TEXTS, LABELS)
    candidates = [model(p["pls__k"], p["linearsvm__C"]) for p in search.cv_results_["params"]]
    expected = [np.mean(ta.cross_validate(each, TEXTS, LABELS, folds=3)) for each in candidates]
    assert len(set(expected)) > 2
    assert_close(search.cv_results_["mean_test_score"], expected, 1e-15)
    best = candidates[np.argmax(expected)].fit(TEXTS, LABELS)
    assert search.predict(SAMPLE.texts) == best.predict(SAMPLE.texts)


@pytest.mark.parametrize("pipeline", [make_pipeline, ta.Pipeline])
@pytest.mark.parametrize("y", [LABEL_SETS, MultiLabelBinarizer().fit_transform(LABEL_SETS)])
def test_grid_search_reaches_into_per_label(y, pipeline):
    def model(C):
        return pipeline(ta.BagOfWords(4), ta.Ltc(), ta.PerLabel(ta.LinearSVM(C, tolerance=1e-3)))

    grid, folds = {"perlabel__classifier__C": [0.5, 5]}, ta.stratified_folds(y, 3)
    search = GridSearchCV(
        model(1), grid, scoring=make_scorer(ta.micro_f1), cv=folds, error_score="raise"
    ).fit(TEXTS, y)
    scores = [ta.cross_validate(model(C), TEXTS, y, folds=3, score=ta.micro_f1) for C in (0.5, 5)]
    assert_close(search.cv_results_["mean_test_score"], np.mean(scores, axis=1), 1e-15)


@pytest.mark.parametrize("y", [LABEL_SETS, MultiLabelBinarizer().fit_transform(LABEL_SETS)])
def test_per_label_is_scored_on_scikit_learns_own_folds(y):
    scores = cross_val_score(CLASSIFIERS[2], counts("sample", 4)[0][::2], y, error_score="raise")
    assert len(scores) == 5 and scores.max() > 0


@pytest.mark.parametrize("classifier", [ta.LogisticRegression(), ta.LinearSVM.smo()], ids=repr)
@pytest.mark.parametrize(
    ("scoring", "classes", "by_hand"),
    [
        ("f1_macro", 3, lambda model, X, y: f1_score(y, model.predict(X), average="macro")),
        ("f1", 2, lambda model, X, y: f1_score(y, model.predict(X))),
        ("neg_log_loss", 3, lambda model, X, y: -log_loss(y, model.predict_proba(X))),
        ("neg_log_loss", 2, lambda model, X, y: -log_loss(y, model.predict_proba(X))),
        (
            "roc_auc",
            2,
            lambda model, X, y: roc_auc_score(y, np.array(model.predict_proba(X))[:, 1]),
        ),
    ],
    ids=["f1_macro", "f1", "log loss", "binary log loss", "roc_auc"],
)
def test_scorers_by_name(classifier, scoring, classes, by_hand):
    X, y = blobs(classes)
    folds = ta.stratified_folds(y, 2)
    scores = cross_val_score(classifier, X, y, cv=folds, scoring=scoring, error_score="raise")
    expected = [by_hand(clone(classifier).fit(X[a], y[a]), X[b], y[b]) for a, b in folds]
    assert_close(scores, expected, 1e-15)


def test_cross_val_predict():
    X, y = blobs(3)
    folds = ta.stratified_folds(y, 2)
    answers = cross_val_predict(ta.LogisticRegression(), X, y, cv=folds)
    for train, test in folds:
        fitted = ta.LogisticRegression().fit(X[train], y[train])
        assert_close(answers[test], fitted.predict(X[test]))


@pytest.mark.parametrize(
    "classifier",
    [
        SVC(kernel="linear"),
        LogisticRegression(),
        MultinomialNB(),
        KNeighborsClassifier(),
        DecisionTreeClassifier(random_state=0),
    ],
    ids=repr,
)
def test_its_classifiers_take_our_matrix(classifier):
    bag = ta.BagOfWords(4).fit(TEXTS)
    train, test = bag.transform(TEXTS).tolist(), bag.transform(SAMPLE.texts).tolist()
    expected = list(clone(classifier).fit(train, LABELS).predict(test))
    for pipeline in (make_pipeline, ta.Pipeline):
        model = pipeline(ta.BagOfWords(4), clone(classifier)).fit(TEXTS, LABELS)
        assert list(model.predict(SAMPLE.texts)) == expected


@pytest.mark.parametrize("classes", [3, 6])
def test_an_svc_is_explained_alike_whether_it_scores_pairs_or_classes(classes):
    kept = sorted(set(LABELS))[:classes]
    texts, labels = zip(*((text, y) for text, y in zip(TEXTS, LABELS) if y in kept))
    by_pair, by_class = (
        ta.Pipeline(ta.BagOfWords(4), SVC(kernel="linear", decision_function_shape=shape))
        for shape in ("ovo", "ovr")
    )
    why = by_pair.fit(texts, labels).explain(texts[0])
    assert why.words and why == by_class.fit(texts, labels).explain(texts[0])
    assert by_pair[-1].decision_function_shape == "ovo"


def test_its_transformers_mix_with_ours():
    steps = CountVectorizer(min_df=4), ta.PLS(4), StandardScaler(), ta.LogisticRegression()
    theirs = cross_val_score(make_pipeline(*steps), TEXTS, LABELS, cv=FOLDS, error_score="raise")
    assert ta.cross_validate(ta.Pipeline(*steps), TEXTS, LABELS, folds=3) == list(theirs)


def test_per_label_wraps_its_classifier():
    X = counts("sample", 4)[0]
    theirs = ta.PerLabel(SVC(kernel="linear", tol=1e-9)).fit(X[::2], LABEL_SETS)
    ours = ta.PerLabel(ta.LinearSVM(tolerance=1e-10)).fit(X[::2], LABEL_SETS)
    assert theirs.predict(X[1::2]) == ours.predict(X[1::2])


def test_column_transformer_takes_our_pipelines_and_their_names():
    frame = pd.DataFrame({"text": TEXTS, "length": list(map(len, TEXTS))})
    words = ta.Pipeline(ta.BagOfWords(8), ta.Ltc(), ta.PLS(2))
    both = ColumnTransformer([("words", words, "text"), ("other", StandardScaler(), ["length"])])
    X = both.fit_transform(frame, LABELS)
    assert_close(X[:, :2], words.fit_transform(TEXTS, LABELS).tolist())
    assert list(both.get_feature_names_out()[:2]) == [
        f"words__{n}" for n in words.get_feature_names_out()
    ]
    bag = ColumnTransformer([("words", ta.BagOfWords(8), "text")]).fit_transform(frame)
    assert np.array_equal(bag, ta.BagOfWords(8).fit_transform(TEXTS).tolist())


@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize("classifier", [ta.LogisticRegression(), ta.LinearSVM.smo()], ids=repr)
def test_calibration_and_selection_wrap_our_linear_models(classifier, classes):
    X, y = blobs(classes)
    calibrated = CalibratedClassifierCV(classifier, cv=2).fit(X, y)
    assert calibrated.score(X, y) > clone(classifier).fit(X, y).score(X, y) - 0.15
    blank = np.hstack([np.zeros((len(y), 1)), X])
    assert not RFE(classifier, n_features_to_select=X.shape[1]).fit(blank, y).support_[0]
    assert not SelectFromModel(classifier).fit(blank, y).get_support()[0]


def test_a_pipeline_of_its_steps_is_explained_and_compared():
    model = ta.Pipeline(CountVectorizer(), LogisticRegression()).fit(TEXTS, LABELS)
    (bag, last), found = model.steps, model.explain("Query after query, on a database")
    i, j = (list(last.classes_).index(label) for label in (found.label, found.rival))
    weight = (last.coef_[i] - last.coef_[j])[bag.vocabulary_["query"]]
    assert dict(found.words)["query"] == pytest.approx(2 * weight)

    theirs = make_pipeline(CountVectorizer(min_df=8), MultinomialNB())
    corpus = ta.Corpus.single_label("c", TEXTS, LABELS)
    [row] = compare(corpus, [], folds=3, pipelines={"NB": theirs})["results"]
    assert [fold["accuracy"] for fold in row["folds"]] == list(
        cross_val_score(theirs, TEXTS, LABELS, cv=FOLDS)
    )


def test_its_fitted_estimators_start_afresh_and_its_models_get_frames_and_tables():
    X, y = np.random.default_rng(0).random((60, 3)), [0, 1] * 30
    fitted = RandomForestClassifier(10, warm_start=True, random_state=0).fit(X, y)
    assert np.mean(ta.cross_validate(fitted, X, y)) < 0.75

    words = ColumnTransformer([("words", CountVectorizer(min_df=4), "text")])
    model = make_pipeline(words, OneVsRestClassifier(MultinomialNB()))
    Y = MultiLabelBinarizer().fit_transform(LABEL_SETS)
    assert min(ta.cross_validate(model, pd.DataFrame({"text": TEXTS}), Y, score=ta.micro_f1)) > 0.7
