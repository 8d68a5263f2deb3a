"""NumPy's and SciPy's arrays give exactly what nested lists give, and are left as they were."""

import json
import pickle

import numpy as np
import pytest
from scipy import sparse

import textabs_ref as ta

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass:PendingDeprecationWarning")

COUNTS = np.random.default_rng(0).poisson(0.9, size=(18, 6))
COUNTS[4] = 0
LABELS = ["a", "b", "c"] * 6


def untidy_csr(X):
    """Each entry is stored as two halves, in descending columns, and zeros are stored too."""
    rows, width = X.shape
    columns = np.tile(np.arange(width)[::-1], 2 * rows)
    ends = np.arange(rows + 1) * 2 * width
    return sparse.csr_array((np.tile(X[:, ::-1] / 2, 2).ravel(), columns, ends), shape=X.shape)


FORMATS = {
    "float64": lambda X: X.astype(float),
    "float32": lambda X: X.astype(np.float32),
    "int64": np.array,
    "uint8": lambda X: X.astype(np.uint8),
    "object": lambda X: X.astype(object),
    "column-major": np.asfortranarray,
    "np.matrix": np.matrix,
    "list of arrays": list,
    "lists of float32": lambda X: [list(row) for row in X.astype(np.float32)],
    "csr_matrix": sparse.csr_matrix,
    "csr_array": sparse.csr_array,
    "csc_matrix": sparse.csc_matrix,
    "csc_array float32": lambda X: sparse.csc_array(X, dtype=np.float32),
    "coo_matrix": sparse.coo_matrix,
    "coo_array": sparse.coo_array,
    "lil_array": sparse.lil_array,
    "dok_array": sparse.dok_array,
    "untidy csr": untidy_csr,
}
ESTIMATORS = [
    ta.Ltc(),
    ta.UnitLength(),
    ta.MutualInformation(3),
    ta.ChiSquare(3),
    ta.Abstraction(3),
    ta.LSI(3),
    ta.PLS(3),
    ta.LogisticRegression(),
    ta.LinearSVM.smo(),
    ta.PerLabel(ta.LinearSVM.svmlight()),
]


def output(estimator, X, y):
    fitted = ta.clone(estimator).fit(X, y)
    method = next(m for m in ("transform", "predict_proba", "predict") if hasattr(fitted, m))
    return getattr(fitted, method)(X)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_answer_and_is_not_modified(name):
    X = FORMATS[name](COUNTS)
    before = pickle.dumps(X)
    for estimator in ESTIMATORS:
        assert output(estimator, X, LABELS) == output(estimator, COUNTS.tolist(), LABELS)
    scores = ta.cross_validate(ta.LinearSVM(), X, LABELS, folds=3)
    assert scores == ta.cross_validate(ta.LinearSVM(), COUNTS.tolist(), LABELS, folds=3)
    assert pickle.dumps(X) == before


def test_float32_is_widened_before_any_arithmetic():
    X = np.random.default_rng(0).random((18, 6), dtype=np.float32)
    assert output(ta.PLS(3), X, LABELS) == output(ta.PLS(3), X.astype(float), LABELS)
    p, q = np.float32([0.125, 0.875]), np.float32([0.75, 0.25])
    assert ta.js_divergence(p, q) == ta.js_divergence([0.125, 0.875], [0.75, 0.25])
    assert ta.paired_t_test(X[0], X[1]) == ta.paired_t_test(X[0].tolist(), X[1].tolist())


@pytest.mark.parametrize("container", [np.array, lambda y: list(np.array(y))])
@pytest.mark.parametrize("labels", [LABELS, [7, -1, 3] * 6, [True, False] * 9])
def test_numpy_labels_come_back_as_pythons_own(labels, container):
    ours = ta.LinearSVM().fit(COUNTS, container(labels)).predict(COUNTS)
    assert json.dumps(ours) == json.dumps(ta.LinearSVM().fit(COUNTS, labels).predict(COUNTS))


@pytest.mark.parametrize("table", [np.array, np.matrix, np.bool_, sparse.csr_array])
def test_an_indicator_table_is_read_as_label_sets(table):
    Y = (COUNTS[:, :3] > 0).astype(int)
    sets = [set(np.flatnonzero(row).tolist()) for row in Y]
    model = ta.PerLabel(ta.LinearSVM())
    assert output(model, COUNTS, table(Y)) == output(model, COUNTS, sets)


def test_a_column_of_labels_gives_the_same_features():
    y = np.array([7, -1, 3] * 6)
    assert output(ta.PLS(2), COUNTS, y.reshape(-1, 1)) == output(ta.PLS(2), COUNTS, y)


def test_numpy_numbers_serve_as_parameters():
    three, half = np.int64(3), np.float32(0.5)
    for theirs, ours in [
        (ta.MutualInformation(three), ta.MutualInformation(3)),
        (ta.Abstraction(three), ta.Abstraction(3)),
        (ta.LSI(three, random_state=three), ta.LSI(3, random_state=3)),
        (ta.PLS(three, scale_y=np.False_), ta.PLS(3, scale_y=False)),
        (ta.LinearSVM(half), ta.LinearSVM(0.5)),
        (ta.LogisticRegression(half), ta.LogisticRegression(0.5)),
    ]:
        assert output(theirs, COUNTS, LABELS) == output(ours, COUNTS, LABELS)
    assert ta.stratified_folds(LABELS, three, three) == ta.stratified_folds(LABELS, 3, 3)


@pytest.mark.parametrize("dtype", [str, object])
def test_an_array_of_texts(dtype):
    texts = ta.load_corpus("sample").texts[:30]
    bag = ta.BagOfWords(min_df=np.int64(2), max_terms=np.int64(20), stop_words=np.array(["the"]))
    expected = ta.BagOfWords(2, 20, ["the"]).fit_transform(texts)
    assert bag.fit_transform(np.array(texts, dtype=dtype)) == expected


@pytest.mark.parametrize("container", [np.array, sparse.csr_array, sparse.coo_matrix])
@pytest.mark.parametrize(("value", "fault"), [(np.nan, "NaN"), (-np.inf, "infinite")])
def test_a_bad_entry_is_located(container, value, fault):
    with pytest.raises(ValueError, match=f"row 1, column 2 is {fault}"):
        ta.LSI(1).fit(container([[1, 0, 0], [0, 1, value]]))


@pytest.mark.parametrize(
    "X",
    [np.ones(3), np.ones((3, 2, 2)), sparse.coo_array(np.ones(3)), np.ones((3, 2)) * 1j],
    ids=["vector", "cube", "sparse vector", "complex"],
)
def test_what_is_no_real_matrix_is_refused(X):
    with pytest.raises(ValueError, match="X"):
        ta.LSI(1).fit(X)


def test_a_matrix_converts_back_and_takes_numpy_indices():
    X = ta.as_matrix(COUNTS)
    assert np.array_equal(np.asarray(X), COUNTS)
    assert np.asarray(X, dtype=np.float32).dtype == np.float32
    assert np.array_equal(sparse.csr_array(X).toarray(), COUNTS)
    for rows in (np.array([5, 0, 5]), COUNTS[:, 0] > 0, np.array([], dtype=int)):
        assert np.array_equal(np.asarray(X[rows]), COUNTS[rows])
