"""Two relatives of Caragea et al.'s Cora, which itself could not be found.

Cora-ML has the abstracts, inside a pickle of NumPy arrays that is read here without NumPy.
The LINQS Cora has only a table of which words occur, and does not say what the words are.
The archive modules are slow to import, so each loader imports its own.
"""

import io
import pickle
import struct
from typing import IO, Any

from .catalogue import files_of
from .corpus import Corpus
from .storage import read_verified

CORA_ML_NOTE = (
    "Cora-ML (2,995 abstracts) is a relative of the paper's Cora (3,191), not the same corpus."
)
LINQS_NOTE = (
    "The LINQS Cora is not the paper's Cora: it records only which of 1,433 unnamed words "
    "a paper contains, so its words here are made up."
)
DIGITS_AS_CONSONANTS = str.maketrans("0123456789", "bcdfghjklm")


class Inert:
    """Stands in for any class or function that a pickle names, and keeps what it is given."""

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class InertUnpickler(pickle.Unpickler):
    """Reads a pickle without importing or running anything that it names."""

    def find_class(self, module: str, name: str) -> type[Inert]:
        return Inert


def load_cora_ml() -> Corpus:
    """2,995 abstracts in 7 classes."""
    import zipfile

    (file,) = files_of("cora-ml")
    with zipfile.ZipFile(io.BytesIO(read_verified(file))) as archive:
        arrays = _only_item(_unpickled_array(archive.open("arr_0.npy")))
    class_paths = _only_item(arrays["idx_to_class"])
    labels = [class_paths[number].split("/")[-1] for number in _integers(arrays["labels"])]
    return Corpus.single_label("cora-ml", _strings(arrays["attr_text"]), labels, CORA_ML_NOTE)


def _unpickled_array(npy: IO[bytes]) -> Any:
    """The pickle that follows the header of a .npy file. Its `state` is NumPy's own:

    (version, shape, dtype, is_fortran_order, data)
    """
    _magic, _version, header_size = struct.unpack("<6s2sH", npy.read(10))
    npy.read(header_size)
    return InertUnpickler(npy).load()


def _only_item(array: Inert) -> Any:
    """The Python object in an array of no dimensions."""
    (item,) = array.state[-1]
    return item


def _cells(array: Inert) -> list[bytes]:
    """The bytes of each element of a vector, whose data was pickled as Latin-1 text."""
    _version, (length,), _dtype, _order, data = array.state
    text, encoding = data.arguments
    width = len(text) // length
    return [text[start : start + width].encode(encoding) for start in range(0, len(text), width)]


def _integers(array: Inert) -> list[int]:
    return [int.from_bytes(cell, "little") for cell in _cells(array)]


def _strings(array: Inert) -> list[str]:
    return [cell.decode("utf-32-le").rstrip("\0") for cell in _cells(array)]


def load_cora_linqs() -> Corpus:
    """2,708 papers in 7 classes. A row of the table is an id, 1,433 flags and a label."""
    import tarfile

    (file,) = files_of("cora-linqs")
    with tarfile.open(fileobj=io.BytesIO(read_verified(file))) as archive:
        table = archive.extractfile("cora/cora.content")
        assert table is not None  # None is for folders and devices
        lines = table.read().decode("ascii").splitlines()
    texts, labels = [], []
    for line in lines:
        _id, *flags, label = line.split("\t")
        texts.append(" ".join(made_up_word(i) for i, flag in enumerate(flags) if flag == "1"))
        labels.append(label)
    return Corpus.single_label("cora-linqs", texts, labels, LINQS_NOTE)


def made_up_word(column: int) -> str:
    """A column's number, spelled in letters that text processing leaves alone.

    No English word starts with "zq", and Porter's rules all need a vowel or a final "s".

    >>> made_up_word(0), made_up_word(1432)
    ('zqbbbb', 'zqcgfd')
    """
    return "zq" + f"{column:04}".translate(DIGITS_AS_CONSONANTS)
