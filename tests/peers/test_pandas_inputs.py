"""Data frames and masked arrays are read as the tables that they show."""

import numpy as np
import pandas as pd
import pytest

import textabs_ref as ta

X = [[3, 0], [0, 3], [3, 3], [4, 0], [0, 4], [4, 4]]
Y = pd.DataFrame({"oil": [1, 0, 1] * 2, "tin": [0, 1, 1] * 2})


@pytest.mark.parametrize("score", [ta.accuracy, ta.micro_f1, ta.macro_f1])
@pytest.mark.parametrize("frame", [Y, Y[["oil"]], Y["oil"], Y.astype("Int64"), Y.astype(float)])
def test_a_frame_is_scored_by_its_rows(score, frame):
    assert (score(frame, 1 - frame), score(frame, frame)) == (0, 1)


@pytest.mark.parametrize("frame", [Y, Y.astype(bool), Y.astype("boolean")])
def test_a_frame_of_indicators_is_fitted_and_scored(frame):
    assert ta.PerLabel(ta.LinearSVM()).fit(pd.DataFrame(X), frame).score(X, frame) == 1


def test_a_frame_of_one_column_holds_single_labels():
    y = pd.DataFrame({"label": list("abb" * 2)})
    assert ta.LinearSVM().fit(X, y).predict(X) == list("abb" * 2)


@pytest.mark.parametrize(
    ("predicted", "cause"),
    [
        (Y[["tin", "oil"]], "the columns differ"),
        (Y.rename(columns={"oil": "gas"}), "the columns differ"),
        (Y.astype(str), "only 0s and 1s"),
        (Y * 0.9, "only 0s and 1s"),
        (Y.astype("Int64").mask(Y == 0), "item 0 is missing"),
    ],
)
def test_a_frame_that_would_be_misread_is_refused(predicted, cause):
    with pytest.raises(ValueError, match=cause):
        ta.accuracy(Y, predicted)


@pytest.mark.parametrize(
    "y",
    [
        pd.Series(["a", pd.NA, "b"], dtype="string"),
        [1, pd.NA, 0],
        ["a", pd.NaT, "b"],
        pd.Categorical(["a", None, "b"]),
        np.ma.array([1, 0, 0], mask=[0, 1, 0]),
        [1, np.ma.masked, 0],
    ],
)
def test_a_missing_label_is_located(y):
    with pytest.raises(ValueError, match="item 1 is missing"):
        ta.LinearSVM().fit(X[:3], y)


def test_a_masked_entry_is_located():
    with pytest.raises(ValueError, match="row 0, column 1 is missing or masked"):
        ta.as_matrix(np.ma.masked_equal(X, 0))


def test_a_corpus_of_a_shuffled_frames_columns_is_read_by_position():
    frame = pd.DataFrame({"text": ["oil", "corn", "coal"], "label": [1, 2, 1]}, index=[2, 0, 7])
    corpus = ta.Corpus.single_label("frame", frame["text"], frame[["label"]])
    assert corpus == ta.Corpus.single_label("frame", ["oil", "corn", "coal"], [1, 2, 1])
    assert corpus.take([0]).texts == ["oil"]
