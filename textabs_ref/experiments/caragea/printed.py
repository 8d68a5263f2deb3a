"""The figures that Caragea et al. print in their text and tables. Their plots are not transcribed.

`corpus` is the corpus here that a figure is set beside, and `paper_corpus` the one that it is from.
"""

from typing import Any

PAPER_CORPORA = {"citeseer": "CiteSeer", "cora-ml": "Cora"}


def _figure(
    corpus: str, features: str, size: Any, classifier: str, percent: float, columns: int
) -> dict[str, Any]:
    return {
        "corpus": corpus,
        "paper_corpus": PAPER_CORPORA[corpus],
        "features": features,
        "size": size,
        "columns": columns,
        "classifier": classifier,
        "accuracy": round(percent / 100, 4),
    }


PRINTED = [
    # The text of "Results".
    _figure("cora-ml", "words", None, "svm", 64.86, 1864),
    _figure("cora-ml", "mi", 100, "svm", 68.53, 100),
    _figure("cora-ml", "abstraction", 100, "svm", 79.53, 100),
    # Table 1: the best m on the test data, and the means of the cuts that Algorithm 1 chose.
    _figure("citeseer", "abstraction", 45, "svm", 72.85, 45),
    _figure("citeseer", "abstraction", 20, "logistic", 72.63, 20),
    _figure("cora-ml", "abstraction", 150, "svm", 79.88, 150),
    _figure("cora-ml", "abstraction", 35, "logistic", 78.81, 35),
    _figure("citeseer", "abstraction", "aic", "svm", 73.13, 34),
    _figure("citeseer", "abstraction", "bic", "svm", 71.97, 20),
    _figure("cora-ml", "abstraction", "aic", "svm", 77.74, 29),
    _figure("cora-ml", "abstraction", "bic", "svm", 77.62, 23),
    _figure("citeseer", "abstraction", "aic", "logistic", 69.89, 66),
    _figure("citeseer", "abstraction", "bic", "logistic", 72.37, 25),
    _figure("cora-ml", "abstraction", "aic", "logistic", 78.72, 40),
    _figure("cora-ml", "abstraction", "bic", "logistic", 78.18, 28),
]

# Regularised logistic regression on all words, in three folds, as Caragea et al. quote it.
LU_AND_GETOOR = {"citeseer": 0.607, "cora-ml": 0.674}
