"""Names of features, explanations, confusions, and how fitted things show themselves."""

from xml.etree import ElementTree

import pytest
from pytest import approx

import textabs_ref as ta

TEXTS = [
    "wheat prices",
    "wheat corn corn",
    "oil prices",
    "oil wells",
    "tin mines",
    "tin prices",
] * 2
Y = ["grain", "grain", "<fuel>", "<fuel>", "metal", "metal"] * 2
NEW = "Wheat, wheat and WHEAT, but the price of oil and of unicorns"
REDUCERS = [
    *(ta.MutualInformation(2), ta.ChiSquare(2), ta.Abstraction(3), ta.LSI(3), ta.PLS(2)),
    *(ta.LDA(2, sweeps=5), ta.TopicWords(2, sweeps=5, words=1)),
]


def fitted(*steps, y=Y):
    return ta.Pipeline(ta.BagOfWords(), *map(ta.clone, steps)).fit(TEXTS, y)


@pytest.mark.parametrize("y", [Y, [label == "grain" for label in Y]])
@pytest.mark.parametrize("linear", [ta.LogisticRegression(), ta.LinearSVM(), ta.LinearSVM.smo()])
def test_for_a_linear_model_on_counts_effects_are_weights_times_counts(linear, y):
    model = fitted(linear, y=y)
    (bag, last), found = model.steps, model.explain(NEW)
    i, j = last.classes_.index(found.label), last.classes_.index(found.rival)
    if isinstance(last, ta.LinearSVM):
        w = [x if i > j else -x for x in last.coef_[last.pairs_.index((min(i, j), max(i, j)))]]
    else:
        w = [a - b for a, b in zip(last.coef_[i], last.coef_[j])]
    counts = {"wheat": 3, "price": 1, "oil": 1}
    assert dict(found.words) == approx({t: n * w[bag.vocabulary_[t]] for t, n in counts.items()})
    assert found.label == model.predict([NEW])[0] and found.words[0][0] == "wheat"
    assert not found.guess and "wheat" in str(found)


@pytest.mark.parametrize(
    "steps",
    [
        [ta.Ltc(), ta.PLS(2), ta.UnitLength(), ta.LinearSVM()],
        [ta.Pipeline(ta.Abstraction(3), ta.KNN(3))],
        [ta.C45()],
    ],
    ids=repr,
)
def test_any_pipeline_names_the_telling_word_and_owns_up_to_a_guess(steps):
    model = fitted(*steps)
    found = model.explain("oil prices")
    assert found.label == "<fuel>" and found.words[0][0] == "oil" and found.words[0][1] > 0
    guess = model.explain("Unicorns, all of them")
    assert guess.guess and guess.words == [] and "is a guess" in str(guess)


@pytest.mark.parametrize("classifier", [ta.PerLabel(ta.LinearSVM()), ta.KNN(3)], ids=repr)
def test_a_set_of_labels_is_explained_too(classifier):
    found = fitted(classifier, y=[{label, "always"} for label in Y]).explain("tin prices")
    assert found.label == {"metal", "always"} and found.strongest(1)[0] == ["tin"]


def test_a_known_word_that_no_feature_uses_is_a_guess_too():
    assert fitted(ta.ChiSquare(1), ta.LinearSVM()).explain("mines").guess


@pytest.mark.parametrize("reducer", REDUCERS, ids=repr)
def test_a_reducer_names_its_features_in_words_with_or_without_a_pipeline(reducer):
    model, X = fitted(reducer, ta.KNN()), ta.BagOfWords().fit_transform(TEXTS)
    alone = ta.clone(reducer).fit(X, Y)
    names = model.get_feature_names_out()
    assert names == alone.get_feature_names_out() == alone.transform(X).names
    assert len(set(names)) == alone.transform(X).width
    said = {word.lstrip("-") for words in alone.leading_words() for word in words}
    assert said and said <= {"wheat", "prices", "corn", "oil", "wells", "tin", "mines"}
    assert all("x" in name for name in ta.clone(reducer).fit(X.tolist(), Y).get_feature_names_out())


def test_a_bag_gives_stems_and_a_pipeline_words():
    model = fitted(ta.Ltc())
    assert "mine" in model[0].get_feature_names_out() and "mines" in model.get_feature_names_out()


@pytest.mark.parametrize("reducer", REDUCERS[:5], ids=repr)
def test_a_smaller_copy_leaves_the_original_alone(reducer):
    X = ta.BagOfWords().fit_transform(TEXTS)
    large = ta.clone(reducer).fit(X, Y)
    before = large.transform(X)
    assert large.smaller(1).transform(X).width == len(large.smaller(1).names_out_) == 1
    assert large.transform(X) == before


def test_a_pipeline_has_just_the_methods_of_its_last_step():
    methods = ["transform", "predict", "predict_proba", "decision_function"]
    steps = [ta.Ltc(), ta.KNN(), ta.LinearSVM()]
    for step in steps:
        assert [hasattr(ta.Pipeline(step), m) for m in methods] == [
            hasattr(step, m) for m in methods
        ]


def test_confusions_by_hand():
    found = ta.confusion_matrix(["b", "a", "a", "a"], ["c", "a", "b", "a"])
    assert (found.labels, found.counts) == (["a", "b", "c"], [[2, 1, 0], [0, 0, 1], [0, 0, 0]])
    with pytest.raises(ValueError, match="one label for each document"):
        ta.confusion_matrix([{"a", "b"}], [{"a"}])


@pytest.mark.parametrize(
    ("make", "word"),
    [
        (lambda: ta.BagOfWords().fit_transform(TEXTS * 500), "wheat"),
        (lambda: fitted(ta.Abstraction(3))[1].merges_, "<fuel>"),
        (lambda: fitted(ta.LDA(100, sweeps=1))[1], "and 70 more"),
        (lambda: fitted(ta.C45())[1], "<fuel>"),
        (lambda: ta.confusion_matrix(Y, Y), "<fuel>"),
    ],
)
def test_a_fitted_thing_prints_briefly_and_shows_as_a_table(make, word):
    thing = make()
    assert word in str(thing) and len(str(thing).splitlines()) < 35
    page = ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>")
    assert page[0].tag == "table" and word in "".join(page.itertext())


def test_an_unfitted_model_shows_as_its_repr():
    assert (str(ta.PLS(2)), ta.PLS(2)._repr_html_()) == ("PLS(k=2)", None)


def test_columns_of_another_bag_are_refused():
    model = ta.LinearSVM().fit(ta.BagOfWords().fit_transform(["oil", "tin"]), ["a", "b"])
    with pytest.raises(ValueError, match="the column 'gas' where training had 'oil'"):
        model.predict(ta.BagOfWords().fit_transform(["gas", "tin"]))


def test_steps_with_the_fewest_methods_are_explained_and_have_parameters():
    class Doubled:
        def fit(self, X, y):
            return self

        def transform(self, X):
            return X.scale_columns([2] * X.width)

    class HasAny(Doubled):
        def predict(self, X):
            return [bool(row.values) for row in X]

    model = fitted(Doubled(), HasAny())
    assert model.explain("oil").words == [("oil", 1)] and model.get_params()["bagofwords__stem"]
    with pytest.raises(ValueError, match="has no get_feature_names_out"):
        model[:-1].get_feature_names_out()


def test_a_label_cannot_steer_the_terminal():
    assert "\x1b" not in str(ta.confusion_matrix(["\x1b[2J"], ["\x1b[2J"]))
