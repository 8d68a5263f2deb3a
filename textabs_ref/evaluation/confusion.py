"""Which classes are taken for which."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..base.labels import Label, paired_label_sets
from ..numerics.display import Grid, Shown

MOST_COLUMNS = 12  # that are printed


@dataclass(repr=False)
class ConfusionMatrix(Shown):
    """`counts[i][j]` documents of the class `labels[i]` were predicted to be of `labels[j]`."""

    labels: list[Label]
    counts: list[list[int]]

    def _grid(self) -> Grid:
        shown = slice(MOST_COLUMNS)
        rows = [[str(label), *row[shown]] for label, row in zip(self.labels, self.counts)]
        part = f", of which the first {MOST_COLUMNS}" * (len(self.labels) > MOST_COLUMNS)
        title = f"A row for each true class, and a column for each predicted one{part}"
        return Grid(title, ["", *self.labels[shown]], rows)

    def __repr__(self) -> str:
        right, total = sum(row[i] for i, row in enumerate(self.counts)), sum(map(sum, self.counts))
        return f"<ConfusionMatrix: {len(self.labels):,} classes, {right:,} of {total:,} right>"


def confusion_matrix(truth: Any, predicted: Any) -> ConfusionMatrix:
    """The documents counted by their true and their predicted label. Labels ascend.

    >>> print(confusion_matrix(["oil", "oil", "tin"], ["oil", "tin", "tin"]))
    A row for each true class, and a column for each predicted one
         oil  tin
    oil    1    1
    tin    0    1
    """
    true, given, labels = paired_label_sets(truth, predicted)
    if any(len(labels) != 1 for labels in true + given):
        raise ValueError("a confusion matrix needs one label for each document, and no label sets")
    pairs = Counter((a, b) for [a], [b] in zip(true, given))
    return ConfusionMatrix(labels, [[pairs[a, b] for b in labels] for a in labels])
