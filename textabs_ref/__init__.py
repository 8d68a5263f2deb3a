"""Shrinking a text classifier's features: a reference implementation of two papers.

Caragea, Silvescu, Kataria, Caragea and Mitra, "Classifying Scientific Publications Using Abstract
Features"; and Zeng, Wang and Nie, "Text Classification Based on Partial Least Square Analysis".
"""

from .base.checks import FitWarning
from .base.estimator import clone
from .base.labels import accuracy
from .base.matrices import as_matrix
from .base.scikit_learn import NotFittedError
from .classifiers.c45 import C45
from .classifiers.knn import KNN
from .classifiers.logistic import LogisticRegression
from .classifiers.per_label import PerLabel
from .classifiers.svm import LinearSVM
from .corpora import Corpus, load_corpus, smart_stop_words
from .evaluation.confusion import confusion_matrix
from .evaluation.folds import cross_val_predict, cross_validate, stratified_folds
from .evaluation.pipeline import Pipeline
from .evaluation.scores import macro_f1, micro_f1
from .evaluation.significance import paired_t_test
from .features.abstraction import Abstraction
from .features.lda import LDA, TopicDistribution, TopicWords
from .features.lsi import LSI
from .features.pls import PLS
from .features.selection import ChiSquare, MutualInformation
from .numerics.information import js_divergence
from .numerics.matrix import Matrix
from .text.bag_of_words import BagOfWords
from .text.porter import stem
from .text.stop_words import STOP_WORDS
from .text.tokenizer import tokenize
from .text.weighting import Ltc, UnitLength

__version__ = "0.3.1"

__all__ = [
    "C45",
    "KNN",
    "LDA",
    "LSI",
    "PLS",
    "STOP_WORDS",
    "Abstraction",
    "BagOfWords",
    "ChiSquare",
    "Corpus",
    "FitWarning",
    "LinearSVM",
    "LogisticRegression",
    "Ltc",
    "Matrix",
    "MutualInformation",
    "NotFittedError",
    "PerLabel",
    "Pipeline",
    "TopicDistribution",
    "TopicWords",
    "UnitLength",
    "accuracy",
    "as_matrix",
    "clone",
    "confusion_matrix",
    "cross_val_predict",
    "cross_validate",
    "js_divergence",
    "load_corpus",
    "macro_f1",
    "micro_f1",
    "paired_t_test",
    "smart_stop_words",
    "stem",
    "stratified_folds",
    "tokenize",
]
