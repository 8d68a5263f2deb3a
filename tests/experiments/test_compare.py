"""`compare` as a function: its scores, its split, and what it refuses before it starts."""

import random
from dataclasses import replace
from statistics import fmean

import pytest

import textabs_ref as ta
from textabs_ref.experiments import limits
from textabs_ref.experiments.compare import compare
from textabs_ref.experiments.methods import CLASSIFIERS, METHODS
from textabs_ref.experiments.results import selected_difference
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
    assert row["accuracy"] == pytest.approx(fmean(expected))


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


def text_of(results):
    return " ".join(terminal.render(make_report(results), 300).split())


def nonsense(documents, seed=0):
    rng = random.Random(seed)
    words = ["".join(rng.choices("bcdfghklmnp", k=6)) for _ in range(400)]
    return [" ".join(rng.choices(words, k=12)) for _ in range(documents)], rng


@pytest.mark.parametrize("copy", [str, str.upper])
def test_copies_with_random_labels_score_by_chance_and_the_report_says_so(here, copy):
    found = []
    for texts, rng in (nonsense(50, seed) for seed in range(10)):
        y = rng.choices("ab", k=50) * 2
        corpus = ta.Corpus.single_label("c", texts + list(map(copy, texts)), y)
        found.append(compare(corpus, "ltc", 6, "svmlight", runner=here))
    assert fmean(results["results"][0]["accuracy"] for results in found) < 0.56
    assert sum("does not show that the texts predict" in text_of(r) for r in found) >= 9


def test_f1_is_pooled_so_a_class_that_a_fold_lacks_costs_nothing(here):
    names = ["oil", "tin", "rye", "gas", "zinc", "coal"] * 3
    texts = [f"{name} {name} {noise[:6]}" for name, noise in zip(names, nonsense(18)[0])]
    sets = [frozenset([name]) for name in names]
    for labels in names, sets:
        [row] = compare(ta.Corpus("c", texts, labels, sets), "words", 1, "svm", runner=here)[
            "results"
        ]
        assert row["macro_f1"] == 1


def test_a_lopsided_corpus_shows_the_commonest_class_and_macro_f1(here):
    corpus = ta.Corpus.single_label("c", nonsense(100)[0], ["ham"] * 95 + ["spam"] * 5)
    results = compare(corpus, "ltc", 6, "svmlight", runner=here)
    assert results["commonest"]["accuracy"] == 0.95
    assert "the commonest class 0 95.0 ± 0.0 48.7" in text_of(results)


def test_texts_with_no_terms_are_counted(here):
    texts = nonsense(10)[0] + ["it is 12"] * 45 + ["3.5%"] * 45
    results = compare(
        ta.Corpus.single_label("c", texts, list("ab") * 50), "words", 1, "svm", runner=here
    )
    assert "90 of 100 texts are left with no terms" in text_of(results)


def rows(*gains):
    return [
        {"accuracy": fmean(scores), "folds": [{"accuracy": x} for x in scores]}
        for scores in ([0.5 + gain for gain in gains], [0.5] * len(gains))
    ]


def test_the_test_allows_for_overlap_for_the_rows_tried_and_for_equal_gains_by_luck():
    a, b = rows(0.08, 0.1, 0.12)  # s² = 0.0004
    t = 0.1 / (0.0004 * (1 / 3 + 1 / 2)) ** 0.5
    expected = 4 * (1 - t / (2 + t * t) ** 0.5)  # both tails, on two degrees of freedom
    assert selected_difference(a, b, tested=3000, tried=4).pvalue == pytest.approx(expected)
    assert not selected_difference(*rows(*[1 / 12] * 5), tested=60, tried=1).better


def test_the_report_opens_with_the_finding_and_shows_where_the_best_goes_wrong(
    here, three_subjects
):
    results = compare(three_subjects, ["words", "mi"], [1], ["svm"], BAG, runner=here)
    top = max(results["results"], key=lambda row: row["accuracy"])
    assert (
        make_report(results)
        .blocks[0]
        .text.startswith(f"The highest accuracy is {top['accuracy']:.1%}")
    )

    model = ta.Pipeline(
        BAG, *[ta.MutualInformation(1)] * (top["features"] == "mi"), ta.LinearSVM.smo()
    )
    predicted = ta.cross_val_predict(model, three_subjects.texts, three_subjects.labels)
    assert (
        results["best"]["confusion"] == ta.confusion_matrix(three_subjects.labels, predicted).counts
    )
    for c, (row, found) in enumerate(zip(results["best"]["confusion"], results["best"]["classes"])):
        assert found["recall"] == row[c] / sum(row)
        assert found["precision"] == row[c] / sum(
            other[c] for other in results["best"]["confusion"]
        )
    assert results["best"]["mistakes"]
    for mistake in results["best"]["mistakes"]:
        i = mistake["document"] - 1
        assert (
            [three_subjects.labels[i]] == mistake["true"] != mistake["predicted"] == [predicted[i]]
        )


def test_pipelines_of_ones_own_score_as_the_methods_that_they_spell_out(here, three_subjects):
    own = {
        "from counts": ta.MutualInformation(3),
        "from texts": ta.Pipeline(BAG, ta.MutualInformation(3)),
        "<whole>": ta.Pipeline(BAG, ta.MutualInformation(3), ta.LinearSVM.smo()),
    }
    results = compare(three_subjects, "mi", 3, "svm", BAG, runner=here, pipelines=own)
    assert [name for name, _, _ in scores(results)] == ["mi", *own]
    assert len({score for _, _, score in scores(results)}) == 1
    assert "<whole> 3" in text_of(results) and not own["<whole>"].__sklearn_is_fitted__()
    alone = compare(three_subjects, [], runner=here, pipelines={"mine": own["<whole>"]})
    assert "from mine with its own" in text_of(alone)


def corpus_of(labels, **fields):
    texts = ["oats and " + "rye " * (i + 1) for i in range(len(labels))]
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
        (corpus_of("aabbb"), {"sizes": "6,25"}, "each of sizes must be a whole number"),
        (corpus_of("aabbb"), {"pipelines": {"pls": ta.PLS(2)}}, "a name of its own"),
        (corpus_of("aabbb", texts=["oats"] * 5), {}, "only 1 documents, if copies count as one"),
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


def test_noise_is_called_chance_even_where_the_commonest_answer_scores_nothing(here):
    texts, rng = nonsense(100)
    sets = [frozenset(c for c in "abcd" if rng.random() < 0.3) for _ in texts]
    results = compare(ta.Corpus("c", texts, sets, sets), "words", 1, "svm", runner=here)
    assert results["results"][0]["micro_f1"] > 0.1 and "could be chance" in text_of(results)


def test_a_perfect_score_is_not_called_chance_on_two_folds_and_a_bag_may_hold_a_lambda():
    y = ["oil", "tin"] * 15
    corpus = ta.Corpus.single_label("c", [f"{c} {t[:6]}" for c, t in zip(y, nonsense(30)[0])], y)
    bag = ta.BagOfWords(stem=lambda word: word[:4])
    assert "could be chance" not in text_of(compare(corpus, "words", 1, "svm", bag, folds=2))
    with pytest.raises(ValueError, match=r"cannot be sent to a worker.*no lambda"):
        compare(corpus, pipelines={"mine": ta.Pipeline(bag, ta.Ltc())})
