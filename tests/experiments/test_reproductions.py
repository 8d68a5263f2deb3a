import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import textabs_ref as ta
from textabs_ref.experiments import caragea
from textabs_ref.experiments.caragea.coherence import coherence
from textabs_ref.experiments.caragea.extras import sorted_topic_trials, tuned_trials
from textabs_ref.experiments.files import load_results
from textabs_ref.experiments.methods import CLASSIFIERS, METHODS, Settings
from textabs_ref.experiments.results import select
from textabs_ref.experiments.splits import Split, make_splits, partition
from textabs_ref.experiments.trials import evaluate, views
from textabs_ref.experiments.zeng.tuning import Thresholded
from textabs_ref.experiments.zeng.variants import UncentredPLS
from textabs_ref.report import terminal
from textabs_ref.report.pages import make_report, write_report

pytestmark = pytest.mark.filterwarnings("ignore::textabs_ref.FitWarning")

SETTINGS = Settings(sweeps=2)


@pytest.fixture(scope="module")
def split(three_subjects):
    return make_splits(three_subjects, ta.BagOfWords(max_terms=30))[0]


@pytest.mark.parametrize("features", METHODS)
def test_no_method_sees_the_test_part_nor_labels_that_it_does_not_declare(split, features):
    def view(**changes):
        return next(views(replace(split, **changes), features, [3], SETTINGS))

    ours, theirs = view(), view(test=split.train, test_labels=split.train_labels[::-1])
    assert (ours.split.train, ours.facts) == (theirs.split.train, theirs.facts)
    assert view(test_labels=split.test_labels[::-1]).split.test == ours.split.test
    relabelled = view(train_labels=split.train_labels[::-1])
    assert (relabelled.split.train != ours.split.train) == METHODS[features].uses_labels


@pytest.mark.parametrize(
    ("features", "steps"),
    [
        ("mi", [ta.MutualInformation(3)]),
        ("chi2", [ta.Ltc(), ta.ChiSquare(3)]),
        ("abstraction", [ta.Abstraction(3)]),
        ("lsi", [ta.Ltc(), ta.LSI(3), ta.UnitLength()]),
        ("pls", [ta.Ltc(), ta.PLS(3), ta.UnitLength()]),
        ("topic-distribution", [ta.TopicDistribution(3, sweeps=2)]),
        ("topic-words", [ta.TopicWords(3, sweeps=2)]),
    ],
)
def test_a_size_read_from_a_larger_fit_is_that_of_the_plain_pipeline(split, features, steps):
    view, _ = views(split, features, [3, 5], SETTINGS)
    expected = ta.Pipeline(*steps).fit(split.train, split.train_labels).transform(split.test)
    for ours, theirs in zip(view.split.test.tolist(), expected.tolist(), strict=True):
        assert ours == pytest.approx(theirs, abs=1e-7)


def test_a_nested_reducer_is_fitted_once_for_all_sizes(split, monkeypatch):
    sizes, fit = [], ta.PLS.fit
    monkeypatch.setattr(ta.PLS, "fit", lambda self, X, y: sizes.append(self.k) or fit(self, X, y))
    assert [view.split.test.width for view in views(split, "pls", [2, 4], SETTINGS)] == [2, 4]
    assert sizes == [4]


def test_a_trial_scores_the_test_part(split):
    [trial] = evaluate(split, "words", [], ["svm"], SETTINGS)
    model = ta.LinearSVM.smo().fit(split.train, split.train_labels)
    assert trial["accuracy"] == model.score(split.test, split.test_labels)


def test_the_vocabulary_is_the_training_parts_unless_one_is_asked_for():
    corpus = ta.Corpus.single_label("c", ["ant", "bee", "cow", "dog"], list("aabb"))
    parts = partition(corpus, 2)
    assert [s.train.width for s in make_splits(corpus, ta.BagOfWords(), parts)] == [2, 2]
    shared = make_splits(corpus, ta.BagOfWords(), parts, one_vocabulary=True)
    assert [s.train.width for s in shared] == [4, 4]


def test_coherence_is_one_for_words_always_together_and_minus_one_for_never():
    test = ta.as_matrix([[1, 1, 0], [0, 0, 1]]).named("abc")
    assert (coherence(test, [["a", "b"]]), coherence(test, [["a", "c"], ["b"]])) == (1, -1)


def test_the_outline_of_a_small_hierarchy_is_all_of_it():
    train = ta.as_matrix([[4, 0, 3], [0, 5, 1]]).named("abc")
    root = ta.Abstraction(1).fit(train, ["x", "y"]).merges_.outline(50)
    assert root["words"] == ["b", "a", "c"]
    assert [(n["words"], n["class"], n["share"]) for n in root["children"]] == [
        (["b"], "y", 1),
        (["a", "c"], "x", 7 / 8),
    ]


@pytest.mark.parametrize("classifier", ["svm", "logistic"])
def test_bic_from_aics_fits_is_bic(split, classifier):
    _, by_bic = caragea.chosen_cut_trials(split, classifier)
    model = ta.Abstraction("bic", CLASSIFIERS[classifier].make())
    assert by_bic["columns"] == model.fit(split.train, split.train_labels).m_


def test_tuning_chooses_without_the_test_documents(three_subjects):
    bag = ta.BagOfWords(max_terms=12)
    _, test = ta.stratified_folds(three_subjects.labels)[0]
    texts = ["query attack" if i in test else text for i, text in enumerate(three_subjects.texts)]
    corpora = three_subjects, replace(three_subjects, texts=texts)
    [first], [second] = (tuned_trials(c, 0, bag, SETTINGS) for c in corpora)
    assert first["chosen"] == second["chosen"]
    assert first["accuracy"] != second["accuracy"]


def test_a_decision_rule_can_insist_on_a_label():
    model = Thresholded(ta.LinearSVM()).fit([[0], [1]], [{"a"}, {"b"}])
    outputs = [[-0.2, -0.6], [0.1, 0.3]]
    assert list(map(model.decide, outputs)) == [set(), {"a", "b"}]
    model.set_params(threshold=0.2, at_least_one=True)
    assert list(map(model.decide, outputs)) == [{"a"}, {"b"}]


def test_the_uncentred_variant_starts_from_the_raw_cross_product():
    scores = UncentredPLS(1).fit_transform([[1, 0], [0, 1], [1, 0]], [{"a"}, set(), {"a"}])
    assert scores[:, 0] == pytest.approx([1, 0, 1])


def test_caragea_in_full_has_every_curve_and_claim(full_caragea):
    for classifier in ("svm", "logistic"):
        rows = select(full_caragea, classifier=classifier, features="abstraction")
        assert [row["size"] for row in rows] == [6, 10, 25, 50, 100, "aic", "bic"]
        assert all(len(row["folds"]) == 5 for row in rows)
    assert {row["variant"] for row in full_caragea["variants"]} == {
        "leak",
        "tuned",
        "as many as topic words",
        "proportions in falling order",
        "topic numbers in that order",
    }
    assert len(full_caragea["claims"]) == 18  # two more are about the papers' corpora alone


def test_zeng_in_full_has_every_curve_and_claim(full_zeng):
    for classifier in ("svmlight", "svm", "knn", "c45"):
        for features in ("lsi", "pls"):
            rows = select(full_zeng, classifier=classifier, features=features)
            assert [row["size"] for row in rows] == [10, 100]
    assert len(full_zeng["variants"]) == 17
    assert len(full_zeng["claims"]) == 11


@pytest.mark.parametrize(("paper", "charts"), [("full_caragea", 4), ("full_zeng", 12)])
def test_a_report_is_written_and_can_be_made_again_from_its_json(request, tmp_path, paper, charts):
    results = request.getfixturevalue(paper)
    page = write_report(results, tmp_path).read_text(encoding="utf-8")
    stored = load_results(tmp_path / "results.json")
    assert stored == json.loads(json.dumps(results))
    assert make_report(stored) == make_report(results)
    assert len([ElementTree.parse(path) for path in tmp_path.glob("*.svg")]) == charts
    assert page.count("<svg") == charts
    assert "<details" in page
    assert terminal.render(make_report(stored)).count("Verdict: ") == len(stored["claims"])
    assert page.index("Verdicts on its") < page.index("<svg") < page.index("<h2")
    assert "aim" not in page.replace("laim", "")


def test_sorted_topics_lose_what_only_their_places_said():
    X, y = ta.as_matrix([[0.7, 0.2, 0.1], [0.1, 0.2, 0.7]] * 5), ["a", "b"] * 5
    trials = sorted_topic_trials(Split("c", 0, X, y, X, y), 3)
    assert [trial["accuracy"] for trial in trials] == [0.5, 1]
