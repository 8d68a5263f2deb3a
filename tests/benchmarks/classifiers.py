"""Runners for the classifiers. Each trains, and then answers for the queries."""

import re
import shutil

import textabs_ref as ta

from .harness import NotInstalled, Program
from .inputs import first_labels, for_numpy, indicator_array

FEW = 50  # queries, where training is the work to be timed
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]  # Java's best for a short run


def predictions(model, X, y, queries):
    y = first_labels(y)
    return lambda: model.fit(X, y).predict(queries)


def weka_predictions(classifier, data, java_options=()):
    from tests.peers import weka

    if not (weka.JAR.is_file() and shutil.which("java")):
        raise NotInstalled("apt-get install weka")
    y = first_labels(data.y)
    classes = sorted(set(y))
    train = weka.write_arff("train.arff", data.X, y)
    test = weka.write_arff("test.arff", data.queries, classes[:1] * len(data.queries), classes)
    java = ["java", *java_options, "-cp", weka.JAR, f"weka.classifiers.{classifier}"]
    predicted = re.compile(r"^ *\d+ +1:c0 +\d+:c(\d+)", re.MULTILINE)  # number, actual, predicted
    return Program(
        [*java, "-t", train, "-T", test, "-p", 0],
        lambda output: [classes[int(c)] for c in predicted.findall(output)],
    )


def our_pairwise(data):
    return predictions(ta.LinearSVM.smo(), *data)


def weka_pairwise(data):
    return weka_predictions("functions.SMO", data, QUICK_START if len(data.X) < 5000 else ())


def our_per_label(data):
    X, y, queries = data.X, data.y, data.queries[:FEW]
    model = ta.PerLabel(ta.LinearSVM.svmlight())
    return lambda: [svm.decision_function(queries) for svm in model.fit(X, y).models_]


def liblinear_per_label(data):
    from sklearn.svm import LinearSVC

    X, Y, queries = for_numpy(data.X), indicator_array(data.y), for_numpy(data.queries[:FEW])
    model = LinearSVC(loss="hinge", random_state=0)
    return lambda: [model.fit(X, column).decision_function(queries) for column in Y.T]


def our_logistic(data):
    X, y, queries = data.X, first_labels(data.y), data.queries[:FEW]
    return lambda: ta.LogisticRegression().fit(X, y).predict_proba(queries)


def sklearn_logistic(data):
    from sklearn.linear_model import LogisticRegression

    X, y, queries = for_numpy(data.X), first_labels(data.y), for_numpy(data.queries[:FEW])
    model = LogisticRegression(alpha=2, tol=1e-9, max_iter=1000)
    return lambda: model.fit(X, y).predict_proba(queries)


def our_knn(data, k):
    return predictions(ta.KNN(k), *data)


def sklearn_knn(data, k):
    from sklearn.neighbors import KNeighborsClassifier

    def cosine(distances):
        return (1 - distances).clip(min=1e-12)  # it refuses a query whose weights are all 0

    model = KNeighborsClassifier(k, weights=cosine, metric="cosine")
    return predictions(model, for_numpy(data.X), data.y, for_numpy(data.queries))


def our_c45(data):
    return predictions(ta.C45(), *data)


def weka_c45(data):
    return weka_predictions("trees.J48", data)
