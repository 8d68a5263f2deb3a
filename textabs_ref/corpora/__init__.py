"""Labelled texts: the papers' corpora, the bundled sample and users' own files.

`download` is the one module that uses the network, and it is not imported here.
"""

from .corpus import Corpus
from .loaders import CORPORA, load_corpus, smart_stop_words
from .own_data import Unlabelled, read_corpus, read_unlabelled
from .storage import MissingData, data_folder, require

__all__ = [
    "CORPORA",
    "Corpus",
    "MissingData",
    "Unlabelled",
    "data_folder",
    "load_corpus",
    "read_corpus",
    "read_unlabelled",
    "require",
    "smart_stop_words",
]
