"""The corpora and the SMART stop list, by name. Formats that take a few lines are read here."""

from pathlib import Path

from .catalogue import files_of
from .cora import load_cora_linqs, load_cora_ml
from .corpus import Corpus
from .reuters import load_reuters
from .storage import read_verified

SAMPLE = Path(__file__).with_name("sample.tsv")
SAMPLE_NOTE = (
    "The sample was written and labelled by a language model: "
    "its figures say nothing about the papers' results."
)


def load_sample() -> Corpus:
    """The bundled abstracts. A row names one subject or two, the main one first."""
    _header, *lines = SAMPLE.read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    subjects = [names.split(",") for names, _, _ in rows]
    return Corpus(
        name="sample",
        texts=[f"{title}\n{abstract}" for _, title, abstract in rows],
        labels=[names[0] for names in subjects],
        label_sets=[frozenset(names) for names in subjects],
        note=SAMPLE_NOTE,
    )


def load_citeseer() -> Corpus:
    """3,186 papers in 6 classes. Each takes three lines: an id, the text and the label."""
    (file,) = files_of("citeseer")
    lines = read_verified(file).decode("utf-8").split("\n")
    return Corpus.single_label("citeseer", texts=lines[1::3], labels=lines[2::3])


LOADERS = {
    "sample": load_sample,
    "citeseer": load_citeseer,
    "cora-ml": load_cora_ml,
    "cora-linqs": load_cora_linqs,
    "reuters": load_reuters,
}
CORPORA = tuple(LOADERS)


def load_corpus(name: str) -> Corpus:
    """One of CORPORA. All but "sample" are read from the data folder, which `fetch` fills."""
    if name not in CORPORA:
        raise ValueError(f"unknown corpus {name!r}: choose from {', '.join(CORPORA)}")
    return LOADERS[name]()


def smart_stop_words() -> frozenset[str]:
    """The 570 words of the SMART stop list, read from the data folder."""
    (file,) = files_of("smart")
    return frozenset(read_verified(file).decode("ascii").split())
