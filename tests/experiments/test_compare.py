"""`compare` as a function: its scores, its split, and what it refuses before it starts."""

from dataclasses import replace
from statistics import fmean

import pytest
from textabs_ref.experiments.export import feature_names, represent

import textabs_ref as ta
from textabs_ref.experiments import compare as experiment
from textabs_ref.experiments import limits
from textabs_ref.experiments.compare import compare
from textabs_ref.experiments.methods import CLASSIFIERS, METHODS, Settings
from textabs_ref.report import terminal
from textabs_ref.report.pages import make_report

BAG = ta.BagOfWords(max_terms=15)


def scores(results):
    return [(row["features"], row["size"], row["accuracy"]) for row in results["results"]]


def test_a_score_is_that_of_the_pipeline_on_the_same_folds(here, three_subjects):
    model = ta.Pipeline(BAG, ta.Abstraction(3), ta.LinearSVM.smo())
    expected = ta.cross_validate(model, three_subjects.texts, three_subjects.labels)
    [row] = compare(three_subjects, ["abstraction"], [3], ["svm"], BAG, runner=here)["results"]
    assert [fold["accuracy"] for fold in row["folds"]] == expected
    assert row["accuracy"] == fmean(expected)


@pytest.mark.parametrize("corpus", ["three_subjects", "stories"])
def test_every_pairing_works_and_is_reported(here, request, corpus):
    corpus = replace(request.getfixturevalue(corpus), train_size=30)
    everything = (list(METHODS), [2], list(CLASSIFIERS))
    results = compare(corpus, *everything, ta.BagOfWords(max_terms=6), sweeps=2, runner=here)
    pairs = {(row["features"], row["classifier"]) for row in results["results"]}
    assert len(pairs) == len(METHODS) * len(CLASSIFIERS)
    text = terminal.render(make_report(results), 200)
    for part in "abstractions", "topics", "LSI components", "PLS components":
        assert f"All 2 {part}" in text


def test_counts_score_as_the_texts_that_they_count(here, three_subjects):
    X = ta.BagOfWords().fit_transform(three_subjects.texts)
    rows = [{str(1000 + j): x for j, x in row.items()} for row in X]
    counted = replace(three_subjects, counts=rows)
    choices = (["words", "abstraction", "pls"], [3], ["svm"], BAG, 2)
    assert scores(compare(counted, *choices, runner=here)) == scores(
        compare(three_subjects, *choices, runner=here)
    )


def test_a_large_corpus_is_tested_on_its_first_fold_and_says_so(here, three_subjects, monkeypatch):
    monkeypatch.setattr(experiment, "LARGE", 100)
    choices = (three_subjects, ["words"], [1], ["svm"], BAG)
    quick, whole = compare(*choices, runner=here), compare(*choices, folds=5, runner=here)
    assert quick["results"][0]["accuracy"] == whole["results"][0]["folds"][0]["accuracy"]
    assert "--folds 5" in quick["corpora"][0]["note"] and whole["corpora"][0]["folds"] == 5


@pytest.mark.parametrize("features", METHODS)
def test_exported_features_are_named_and_owe_nothing_to_the_test_part(three_subjects, features):
    choices = (features, 2, BAG, Settings(sweeps=2))
    corpus = replace(three_subjects, train_size=30)
    split, view = represent(corpus, *choices)
    assert view.train == represent(corpus.train, *choices)[1].train
    assert len(set(feature_names(split, view))) == view.train.width == view.test.width


def corpus_of(labels, **fields):
    texts = ["oats and rye"] * len(labels)
    return replace(ta.Corpus.single_label("mine", texts, list(labels)), **fields)


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        (corpus_of("aaaaa"), {}, "two classes or more"),
        (corpus_of("aaaab"), {}, "two classes or more"),
        (corpus_of("abcde"), {}, "share a label.*--label"),
        (corpus_of("aab"), {}, "folds=5, but there are only 3"),
        (corpus_of("abab", train_size=2), {"folds": 2}, "--folds does not apply"),
        (corpus_of(list(map(str, range(1001))) * 2), {}, "1,001 classes.*1,000.*--label"),
        (corpus_of("aabbb", counts=[{"1": 0.5}] * 5), {}, "1:0.5.*--features words"),
        (corpus_of("aabbb", texts=["the"] * 5), {}, "stop_words"),
        (corpus_of("aabbb"), {"features": ["lsi"]}, "lsi finds no feature in mine"),
        (corpus_of("aabbb"), {"features": ["pca"]}, "each of features"),
        (corpus_of("aabbb"), {"sizes": []}, "sizes is empty"),
    ],
)
def test_refusals(corpus, options, message):
    with pytest.raises(ValueError, match=message):
        compare(corpus, **options)


@pytest.mark.parametrize(
    ("limit", "message"),
    [("MAX_WORDS", "hierarchy.*--max-terms"), ("MAX_PAIR_WEIGHTS", "--classifiers knn")],
)
def test_a_limit_names_the_option_that_helps(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(ValueError, match=message):
        compare(corpus_of("aabbb"))
