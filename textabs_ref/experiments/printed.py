"""The figures that the papers print in their text and tables. Their plots are not transcribed.

`corpus` is the corpus here that a figure is set beside, and `paper_corpus` the one that it is from.
"""

from typing import Any

CARAGEA_CORPORA = {"citeseer": "CiteSeer", "cora-ml": "Cora"}


def _caragea(
    corpus: str, features: str, size: Any, classifier: str, percent: float, columns: int
) -> dict[str, Any]:
    return {
        "corpus": corpus,
        "paper_corpus": CARAGEA_CORPORA[corpus],
        "features": features,
        "size": size,
        "columns": columns,
        "classifier": classifier,
        "accuracy": round(percent / 100, 4),
    }


CARAGEA = [
    # The text of "Results".
    _caragea("cora-ml", "words", None, "svm", 64.86, 1864),
    _caragea("cora-ml", "mi", 100, "svm", 68.53, 100),
    _caragea("cora-ml", "abstraction", 100, "svm", 79.53, 100),
    # Table 1: the best m on the test data, and the means of the cuts that Algorithm 1 chose.
    _caragea("citeseer", "abstraction", 45, "svm", 72.85, 45),
    _caragea("citeseer", "abstraction", 20, "logistic", 72.63, 20),
    _caragea("cora-ml", "abstraction", 150, "svm", 79.88, 150),
    _caragea("cora-ml", "abstraction", 35, "logistic", 78.81, 35),
    _caragea("citeseer", "abstraction", "aic", "svm", 73.13, 34),
    _caragea("citeseer", "abstraction", "bic", "svm", 71.97, 20),
    _caragea("cora-ml", "abstraction", "aic", "svm", 77.74, 29),
    _caragea("cora-ml", "abstraction", "bic", "svm", 77.62, 23),
    _caragea("citeseer", "abstraction", "aic", "logistic", 69.89, 66),
    _caragea("citeseer", "abstraction", "bic", "logistic", 72.37, 25),
    _caragea("cora-ml", "abstraction", "aic", "logistic", 78.72, 40),
    _caragea("cora-ml", "abstraction", "bic", "logistic", 78.18, 28),
]

# Regularised logistic regression on all words, in three folds, as Caragea et al. quote it.
LU_AND_GETOOR = {"citeseer": 0.607, "cora-ml": 0.674}

# Section 3.2: each method's best micro-F1 over the dimensions tried, which it does not name.
ZENG = [
    {"corpus": "reuters", "features": features, "classifier": "svmlight", "micro_f1": micro_f1}
    for features, micro_f1 in (("ltc", 0.8627), ("lsi", 0.8808), ("pls", 0.8904))
]
