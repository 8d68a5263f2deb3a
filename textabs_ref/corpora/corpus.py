"""Labelled documents: what every reader in this package returns."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, repr=False)
class Corpus:
    """Texts and their labels, in step.

    `labels` is what a classifier is trained on: a name for each document or, in a multi-label
    corpus, a set of names. `label_sets` holds all the labels of each document in either case.
    Where the corpus has a fixed split, its first `train_size` documents are the training part.
    `note` is a sentence to print beside any result on the corpus, and may be empty.
    In a `counted` corpus, each text is a row of an SVMlight file, such as "3:1 17:2".

    >>> pets = Corpus.single_label("pets", ["purr", "woof", "miaow"], ["cat", "dog", "cat"])
    >>> pets
    <Corpus 'pets': 3 documents, 2 labels>
    """

    name: str
    texts: list[str]
    labels: list[str] | list[frozenset[str]]
    label_sets: list[frozenset[str]]
    train_size: int | None = None
    note: str = ""
    counted: bool = False

    @classmethod
    def single_label(cls, name: str, texts: list[str], labels: list[str], note: str = "") -> Self:
        """A corpus in which each document has exactly one label."""
        return cls(name, texts, labels, [frozenset([label]) for label in labels], note=note)

    @property
    def train(self) -> Self:
        """The training part of the fixed split."""
        return self._part(slice(None, self.train_size))

    @property
    def test(self) -> Self:
        """The test part of the fixed split."""
        return self._part(slice(self.train_size, None))

    def _part(self, documents: slice) -> Self:
        if self.train_size is None:
            raise ValueError(
                f"corpus {self.name!r} has no fixed split into train and test: "
                "cross-validate on its texts and labels"
            )
        return replace(
            self,
            texts=self.texts[documents],
            labels=self.labels[documents],
            label_sets=self.label_sets[documents],
            train_size=None,
        )

    def __repr__(self) -> str:
        labels = {label for labels in self.label_sets for label in labels}
        return f"<Corpus {self.name!r}: {len(self.texts):,} documents, {len(labels):,} labels>"
