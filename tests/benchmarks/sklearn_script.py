"""What a user of scikit-learn would write in place of `compare`, `features` and `classify`."""

import csv
import json
import sys
from collections import defaultdict

from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import dump_svmlight_file
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import LabelBinarizer, LabelEncoder, normalize
from sklearn.svm import LinearSVC

SIZES = (6, 25)


def read(path):
    with open(path, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], LabelEncoder().fit_transform([r["label"] for r in rows])


def counts_and_weights(texts, train):
    bag = CountVectorizer(stop_words="english", max_features=3000).fit([texts[i] for i in train])
    counts = bag.transform(texts)
    return counts, TfidfTransformer(sublinear_tf=True).fit(counts[train]).transform(counts)


def representations(texts, y, train):
    counts, weights = counts_and_weights(texts, train)
    yield "words", counts
    yield "ltc", weights
    dense, Y = weights.toarray(), LabelBinarizer().fit_transform(y[train])
    lsi = TruncatedSVD(max(SIZES), random_state=0).fit(weights[train]).transform(weights)
    pls = PLSRegression(max(SIZES), scale=False).fit(dense[train], Y).transform(dense)
    for k in SIZES:
        yield f"chi2 {k}", SelectKBest(chi2, k=k).fit(counts[train], y[train]).transform(counts)
        yield f"lsi {k}", normalize(lsi[:, :k])
        yield f"pls {k}", normalize(pls[:, :k])


def compare(path):
    (texts, y), accuracy = read(path), defaultdict(float)
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(texts, y):
        for name, X in representations(texts, y, train):
            accuracy[name] += LinearSVC().fit(X[train], y[train]).score(X[test], y[test]) / 5
    print(json.dumps(accuracy))


def features(path, out):
    texts, y = read(path)
    dump_svmlight_file(counts_and_weights(texts, range(len(y)))[1], y, out, zero_based=False)


def classify(path, new, _, out, explain=False):
    """A word is explained by its term in the linear margin, with no text scored again."""
    import pandas as pd

    training, new = pd.read_csv(path), pd.read_csv(new).fillna("")
    weigh = TfidfVectorizer(stop_words="english", max_features=3000, sublinear_tf=True)
    svm = LinearSVC().fit(weigh.fit_transform(training.text), training.label)
    X, words = weigh.transform(new.text), weigh.get_feature_names_out()
    new["label"] = svm.predict(X)
    if explain:
        ranks, strongest = svm.decision_function(X).argsort(1), []
        for row, (rival, winner) in zip(X, ranks[:, -2:]):
            terms = row.data * (svm.coef_[winner, row.indices] - svm.coef_[rival, row.indices])
            strongest.append(" ".join(words[row.indices[terms.argsort()[::-1][:5]]]))
        new["for"] = strongest
    new.to_csv(out)


if __name__ == "__main__":
    commands = {"compare": compare, "features": features, "classify": classify}
    ({"import": lambda: None} | commands)[sys.argv[1]](*sys.argv[2:])
