"""Labelled documents: what every reader in this package returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..base.checks import in_order, same_length
from ..base.labels import as_labels, label_sets


@dataclass(frozen=True, repr=False)
class Corpus:
    """Texts and their labels, in step.

    `labels` is what a classifier is trained on: a name for each document or, in a multi-label
    corpus, a set of names. `label_sets` holds all the labels of each document in either case.
    Where the corpus has a fixed split, its first `train_size` documents are the training part.
    `note` is a sentence to print beside any result on the corpus, and may be empty.
    A file of numbers gives `counts`: for each document, the value of each term that is not 0.
    Its texts only spell these out, as in "3:1 17:2".
    `text_columns` names the columns of a user's file that the texts came from.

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
    counts: list[dict[str, float]] | None = None
    text_columns: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        """Each field becomes a list: a data frame's column is indexed by name, not by position."""
        vars(self).update(
            texts=in_order("texts", self.texts, "texts"),
            labels=as_labels(self.labels, "labels"),
            label_sets=label_sets(as_labels(self.label_sets, "label_sets")),
        )
        same_length(texts=self.texts, labels=self.labels, label_sets=self.label_sets)
        same_length(texts=self.texts, counts=self.documents)

    @classmethod
    def single_label(cls, name: str, texts: list[str], labels: list[str], note: str = "") -> Self:
        """A corpus in which each document has exactly one label."""
        labels = as_labels(labels, "labels")
        return cls(name, texts, labels, label_sets(labels), note=note)

    @property
    def documents(self) -> list[str] | list[dict[str, float]]:
        """The counts if there are any, and else the texts."""
        return self.texts if self.counts is None else self.counts

    @property
    def train(self) -> Self:
        """The training part of the fixed split."""
        return self.take(range(self._boundary()))

    @property
    def test(self) -> Self:
        """The test part of the fixed split."""
        return self.take(range(self._boundary(), len(self.texts)))

    def take(self, positions: Sequence[int], train_size: int | None = None) -> Self:
        """The corpus of these documents, of which the first `train_size` are for training."""

        def some(items: Sequence[Any]) -> list[Any]:
            return [items[i] for i in positions]

        return replace(
            self,
            texts=some(self.texts),
            labels=some(self.labels),
            label_sets=some(self.label_sets),
            train_size=train_size,
            counts=self.counts and some(self.counts),
        )

    def _boundary(self) -> int:
        if self.train_size is None:
            raise ValueError(
                f"corpus {self.name!r} has no fixed split into train and test: "
                "cross-validate on its texts and labels"
            )
        return self.train_size

    def __repr__(self) -> str:
        labels = {label for labels in self.label_sets for label in labels}
        return f"<Corpus {self.name!r}: {len(self.texts):,} documents, {len(labels):,} labels>"
