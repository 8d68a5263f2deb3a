"""The SVM against libsvm (scikit-learn's linear SVC) and WEKA's SMO.

P is strongly convex in w, so a w whose P is within δ of the optimum is within √(2δ) of the one
optimal w. That gives the tolerances on w below.
"""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import hinge_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MinMaxScaler, MultiLabelBinarizer
from sklearn.svm import SVC

import textabs_ref as ta
from tests.peers import weka
from tests.peers.problems import assert_close, blobs, counts, csr
from textabs_ref.classifiers.pairwise import couple

SMO = "weka.classifiers.functions.SMO"
# With its default -P, WEKA 3.6 can stall 1% above the optimum, however small -L is.
EXACT_SMO = ["-L", "1e-9", "-P", "0"]

MACHINE = """
import java.io.FileReader;
import weka.classifiers.functions.SMO;
import weka.core.Instances;

class Machine {
    public static void main(String[] args) throws Exception {
        Instances data = new Instances(new FileReader(args[0]));
        data.setClassIndex(data.numAttributes() - 1);
        SMO model = new SMO();
        model.setEpsilon(0);
        model.buildClassifier(data);
        System.out.println(-model.bias()[0][1]);
        for (double w : model.sparseWeights()[0][1]) System.out.println(w);
    }
}
"""

COUPLING = """
class Coupling {
    public static void main(String[] args) throws Exception {
        int classes = Integer.parseInt(args[0]), next = 1;
        while (next < args.length) {
            double[][] n = new double[classes][classes], r = new double[classes][classes];
            for (int i = 0; i < classes; i++) {
                for (int j = i + 1; j < classes; j++) {
                    n[i][j] = Double.parseDouble(args[next++]);
                    r[i][j] = 1 - Double.parseDouble(args[next++]);
                }
            }
            for (double p : weka.classifiers.meta.MultiClassClassifier.pairwiseCoupling(n, r)) {
                System.out.print(p + " ");
            }
            System.out.println();
        }
    }
}
"""


def libsvm(C):
    return SVC(C=C, kernel="linear", tol=1e-9, decision_function_shape="ovo")


def primal(w, b, X, y, C):
    return np.dot(w, w) / 2 + C * len(y) * hinge_loss(y, X @ w + b)


@pytest.mark.parametrize("C", [0.01, 1, 30])
@pytest.mark.parametrize("shape", [(120, 5), (30, 60)])
def test_binary_machine_against_libsvm(shape, C):
    X, y = blobs(2, *shape)
    theirs, ours = libsvm(C).fit(X, y), ta.LinearSVM(C, tolerance=1e-10).fit(X, y)
    w, beta = theirs.coef_[0], theirs.dual_coef_[0]
    upper, lower = primal(w, theirs.intercept_[0], X, y, C), abs(beta).sum() - w @ w / 2
    objective = primal(np.array(ours.coef_[0]), ours.intercept_[0], X, y, C)
    assert_close(ours.machines_[0].objective, objective, 1e-15 * C * X.size)  # the hinges' rounding
    # libsvm holds its kernel in single precision, which shows in its P but barely in its D.
    assert lower * (1 - 1e-12) <= objective <= upper * (1 + 1e-10)
    assert_close(objective, lower, relative=1e-7)
    assert math.dist(ours.coef_[0], w) <= 2 * math.sqrt(2 * max(upper - lower, 1e-10 * upper))
    assert_close(np.squeeze(ours.pair_outputs(X)), theirs.decision_function(X), 1e-3)


@pytest.mark.parametrize("tolerance", [1e-2, 1e-3, 1e-6])
def test_the_reported_gap_bounds_the_distance_to_libsvms_optimum(tolerance):
    X, y = blobs(2)
    theirs, ours = libsvm(1).fit(X, y), ta.LinearSVM(tolerance=tolerance).fit(X, y)
    best = primal(theirs.coef_[0], theirs.intercept_[0], X, y, 1)
    objective = primal(np.array(ours.coef_[0]), ours.intercept_[0], X, y, 1)
    assert 1 - best / objective <= ours.duality_gap_ <= tolerance


@pytest.mark.parametrize("classes", [3, 6])
def test_pairs_and_votes_against_libsvm(classes):
    """Its positive output favours the earlier class, and its tied votes go to the first too."""
    X, y = blobs(classes, size=2000)
    train, labels, test = X[:150], y[:150], X[150:]
    theirs = libsvm(1).fit(train, labels)
    ours = ta.LinearSVM(tolerance=1e-10).fit(train, labels)
    outputs = -theirs.decision_function(test)
    assert_close(ours.pair_outputs(test), outputs, 1e-3)
    clear = abs(outputs).min(axis=1) > 1e-3
    assert clear.mean() > 0.98
    assert ours.predict(test[clear]) == list(theirs.predict(test[clear]))


def test_svmlight_preset_per_label_against_libsvm():
    """SVMlight's svm_learn.c sets C = 1 / r², where r (`estimate_r_delta_average`) is the mean
    length of the rows. On raw counts that differs from the mean squared length."""
    X, y = counts("sample", 2)[0], ta.load_corpus("sample").label_sets
    train, test = csr(X[::2]), csr(X[1::2])
    C = 1 / np.linalg.norm(train.toarray(), axis=1).mean() ** 2
    binariser = MultiLabelBinarizer()
    theirs = OneVsRestClassifier(libsvm(C)).fit(train, binariser.fit_transform(y[::2]))
    ours = ta.PerLabel(replace(ta.LinearSVM.svmlight(), tolerance=1e-10)).fit(train, y[::2])
    assert_close([model.C_ for model in ours.models_], [C] * 6, relative=1e-14)
    outputs = [model.decision_function(test) for model in ours.models_]
    assert_close(outputs, theirs.decision_function(test).T, 1e-6)
    assert ours.predict(test) == list(map(set, binariser.inverse_transform(theirs.predict(test))))


def test_smo_preset_reaches_wekas_objective(tmp_path):
    X, y = blobs(2)
    data = weka.write_arff(tmp_path / "train.arff", X, y.tolist())
    b, *w = map(float, weka.run_driver(MACHINE, tmp_path, data).split())
    (ours,) = ta.LinearSVM.smo().fit(X, y).machines_
    theirs = primal(np.array(w), b, MinMaxScaler().fit_transform(X), y, 1)
    assert_close(ours.objective, theirs, relative=1e-3)  # the tolerance of both
    lower = ours.objective * (1 - ours.gap)
    radii = [math.sqrt(2 * (P - lower)) for P in (ours.objective, theirs)]
    assert math.dist(ours.weights.tolist(len(w)) * np.ptp(X, axis=0), w) <= sum(radii)


def awkward_split(classes):
    """One column is constant in training, and the test rows leave the training range."""
    X, y = blobs(classes, size=400)
    X[:150, 2] = 7
    return X[:150], y[:150].tolist(), X[150:] * 1.5


@pytest.mark.parametrize("classes", [2, 5])
def test_smo_preset_votes_as_weka_does(classes, tmp_path):
    train, labels, test = awkward_split(classes)
    shares = weka.distributions(tmp_path, SMO, train, labels, test, EXACT_SMO)
    ours = replace(ta.LinearSVM.smo(), tolerance=1e-12).fit(train, labels)
    assert ours.predict(test) == list(np.argmax(shares, axis=1))


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_probabilities_are_those_of_wekas_m_option(classes, tmp_path):
    train, labels, test = awkward_split(classes)
    theirs = weka.distributions(tmp_path, SMO, train, labels, test, [*EXACT_SMO, "-M"])
    ours = replace(ta.LinearSVM.smo(), tolerance=1e-12).fit(train, labels).predict_proba(test)
    # The sigmoids are fitted to 10⁻⁵. Coupling stops at a step of 10⁻³, and so for a rare row
    # one step sooner or later than WEKA's.
    assert_close(ours, theirs, 1e-3)
    assert np.median(abs(np.subtract(ours, theirs)).max(axis=1)) < 2e-5


def test_coupling_takes_the_same_steps_as_wekas(tmp_path):
    rng, pairs = np.random.default_rng(0), list(combinations(range(5), 2))
    sizes, chances = rng.integers(2, 500, (60, 10)), rng.beta(0.4, 0.4, (60, 10))
    chances[:20] = chances[:20].round()
    output = weka.run_driver(COUPLING, tmp_path, 5, *np.dstack([sizes, chances]).ravel())
    ours = [couple(pairs, n.tolist(), r.tolist()) for n, r in zip(sizes, chances)]
    assert_close(ours, np.loadtxt(output.splitlines()), 1e-13)


def test_both_defaults_label_citeseer_alike(tmp_path):
    """Neither reaches the optimum, so a document near a boundary can go either way."""
    X, y = counts("citeseer", 10)
    X = ta.MutualInformation(100).fit(X[::3], y[::3]).transform(X)
    train, labels, test = X[::3], y[::3], X[1::3]
    theirs = np.argmax(weka.distributions(tmp_path, SMO, train, labels, test), axis=1)
    ours = ta.LinearSVM.smo().fit(train, labels)
    assert ours.score(test, [ours.classes_[c] for c in theirs]) >= 0.99
