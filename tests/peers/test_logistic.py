"""The textbook softmax against scikit-learn, and the `weka` preset against WEKA's Logistic."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

import textabs_ref as ta
from tests.peers import weka
from tests.peers.problems import assert_close, blobs, counts, csr

COEFFICIENTS = """
import java.io.FileReader;
import weka.classifiers.functions.Logistic;
import weka.core.Instances;

class Coefficients {
    static class Model extends Logistic {
        double objective() { return -m_LL; }
    }

    public static void main(String[] args) throws Exception {
        Instances data = new Instances(new FileReader(args[0]));
        data.setClassIndex(data.numAttributes() - 1);
        Model model = new Model();
        model.setRidge(Double.parseDouble(args[1]));
        model.buildClassifier(data);
        System.out.println(model.objective());
        for (double[] row : model.coefficients()) {
            for (double w : row) System.out.print(w + " ");
            System.out.println();
        }
    }
}
"""


def scikit_learn(X, y, ridge):
    """Newton's method to rounding error, with C as our docstring converts it."""
    alpha = ridge if len(set(y)) == 2 else 2 * ridge
    return LogisticRegression(alpha=alpha, solver="newton-cg", tol=1e-12).fit(X, y)


@pytest.mark.parametrize("ridge", [0.01, 1, 30])
@pytest.mark.parametrize("classes", [2, 3, 6])
def test_softmax_against_scikit_learn(classes, ridge):
    X, y = blobs(classes)
    theirs, ours = scikit_learn(X, y, ridge), ta.LogisticRegression(ridge).fit(X, y)
    W, b = theirs.coef_, theirs.intercept_
    if classes == 2:  # it keeps the difference of our two opposite rows
        W, b = np.vstack([-W, W]) / 2, np.hstack([-b, b]) / 2
    loss = -log_softmax(X @ W.T + b, axis=1)[np.arange(len(y)), y].sum()
    assert ours.converged_
    # A gradient of 10⁻⁸ of the objective leaves an error of that order in w, and its square in f.
    assert_close(ours.objective_, loss + ridge * (W**2).sum(), relative=1e-12)
    assert_close(ours.coef_, W, 2e-6)
    assert_close(ours.predict_proba(X), theirs.predict_proba(X), 2e-6)
    assert_close(ours.log_likelihood(X, y), -loss, relative=1e-6)
    assert ours.predict(X) == list(theirs.predict(X))


def test_softmax_on_text():
    X, y = counts("sample", 2)
    theirs, ours = scikit_learn(csr(X[::2]), y[::2], 1), ta.LogisticRegression().fit(X[::2], y[::2])
    assert_close(ours.predict_proba(X[1::2]), theirs.predict_proba(csr(X[1::2])), 2e-6)


@pytest.mark.parametrize(("classes", "ridge"), [(2, 1e-8), (4, 1e-8), (4, 5.0)])
def test_weka_preset_has_wekas_objective_and_coefficients(classes, ridge, tmp_path):
    """A real ridge shows what 10⁻⁸ cannot: the n - 1 deviation and the reference class."""
    X, y = blobs(classes)
    data = weka.write_arff(tmp_path / "train.arff", X, y.tolist())
    objective, *rows = weka.run_driver(COEFFICIENTS, tmp_path, data, ridge).splitlines()
    theirs = np.loadtxt(rows, ndmin=2).T
    ours = replace(ta.LogisticRegression.weka(), ridge=ridge).fit(X, y)
    assert ours.converged_
    assert_close(ours.objective_, float(objective), relative=1e-7)  # the preset stops at 10⁻⁵

    ours.set_params(tolerance=1e-10).fit(X, y)
    # What is left is WEKA's own stopping error: in the objective, and its square root in w.
    assert -1e-14 <= float(objective) / ours.objective_ - 1 <= 1e-10
    assert_close(np.column_stack([ours.intercept_, ours.coef_])[:-1], theirs, 1e-4)


def test_weka_preset_has_wekas_probabilities(tmp_path):
    """The column that is constant in training counts for nothing, whatever it holds later."""
    X, y = blobs(3, size=200)
    X[:120, 2] = 7
    train, labels, test = X[:120], y[:120].tolist(), X[120:]
    theirs = weka.distributions(
        tmp_path, "weka.classifiers.functions.Logistic", train, labels, test
    )
    ours = ta.LogisticRegression.weka().fit(train, labels)
    assert_close(ours.predict_proba(test), theirs, 2e-4)
    assert ours.predict(test) == list(np.argmax(theirs, axis=1))


def test_weka_preset_on_citeseer_abstractions(tmp_path):
    """The probabilities agree to the three decimals that WEKA prints."""
    X, y = counts("citeseer", 10)
    X = ta.MutualInformation(200).fit(X[::3], y[::3]).transform(X)
    X = ta.Abstraction(10).fit(X[::3], y[::3]).transform(X)
    train, labels, test = X[::3], y[::3], X[1::3]
    theirs = weka.distributions(
        tmp_path, "weka.classifiers.functions.Logistic", train, labels, test
    )
    ours = ta.LogisticRegression.weka().fit(train, labels)
    assert_close(ours.predict_proba(test), theirs, 1e-3)
