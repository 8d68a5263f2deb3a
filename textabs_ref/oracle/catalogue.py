"""Every operation, by the name that users type."""

from .operation import Operation
from .operations.applying import LSI_NEW, PLS_NEW, VOTE
from .operations.cuts import CHOOSE_CUT, CUT
from .operations.hierarchy import AGGLOMERATE
from .operations.linear import LOGISTIC, SVM
from .operations.measures import F1, JS, T_TEST
from .operations.neighbours import KNN
from .operations.pls import PLS
from .operations.svd import SVD
from .operations.terms import CHI2, LTC, LTC_NEW, MI
from .operations.text import BAG_OF_WORDS, STEM, TOKENIZE
from .operations.topics import LDA, LDA_NEW
from .operations.trees import C45

_TERMS = TOKENIZE, STEM, BAG_OF_WORDS, LTC, LTC_NEW, MI, CHI2
_MEASURES = JS, F1, T_TEST
_FEATURES = AGGLOMERATE, CUT, CHOOSE_CUT, SVD, LSI_NEW, PLS, PLS_NEW
_MODELS = LOGISTIC, SVM, VOTE, KNN, C45, LDA, LDA_NEW

OPERATIONS = {known.name: known for known in (*_TERMS, *_MEASURES, *_FEATURES, *_MODELS)}


def operation_named(name: str) -> Operation:
    if name not in OPERATIONS:
        raise ValueError(f"no operation is called {name!r:.40}; there are {', '.join(OPERATIONS)}")
    return OPERATIONS[name]
