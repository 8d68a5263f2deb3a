"""Why a text got its label: leave out each word in turn, and see how the winner's margin moves.

The margin is how far the classifier prefers the label that it gave to the runner-up. A word's
effect is the margin less what the margin would be without that word. For a linear model on counts,
that is the word's count times the difference of its two weights. After ltc or a projection, words
interact, and effects no longer add up to the margin.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, chain, repeat
from typing import Any

from ..base.classifier import class_scores, margins
from ..base.labels import Label, as_labels
from ..base.matrices import as_matrix
from ..numerics.display import Grid, Shown
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from ..text.bag_of_words import BagOfWords

BATCH = 128  # texts at a time: a long one has thousands of words to leave out


@dataclass
class Explanation(Shown):
    """`words` pairs each known word with its effect, from most for the `label` to most against.

    `rival` is the runner-up; label sets have none. With `guess`, no word of the text reached the
    classifier, and an empty text gets the same label.
    """

    label: Label
    rival: Label
    words: list[tuple[str, float]]
    guess: bool

    def strongest(self, n: int) -> tuple[list[str], list[str]]:
        """Up to n words that speak for the label, and up to n that speak against it."""
        against = [word for word, effect in reversed(self.words) if effect < 0]
        return [word for word, effect in self.words if effect > 0][:n], against[:n]

    def _grid(self) -> Grid:
        label = sorted(self.label, key=str) if isinstance(self.label, frozenset) else self.label
        if self.guess:
            return Grid(f"{label!r} is a guess: the text has no word that the model uses", [], [])
        shown = {word for words in self.strongest(6) for word in words}
        if not shown:
            return Grid(f"{label!r} does not rest on any one word", [], [])
        title = f"For {label!r}" + ("" if self.rival is None else f", rather than {self.rival!r}")
        return Grid(title, ["word", "effect"], [pair for pair in self.words if pair[0] in shown])


def explanations(steps: Sequence[Any], texts: Sequence[Any]) -> Iterator[Explanation]:
    """`steps` are those of a fitted pipeline that leads from texts to labels."""
    *transformers, classifier = steps
    bag = steps[0] if isinstance(steps[0], BagOfWords) else None

    def features(X: Any, first: int = 0) -> Any:
        for step in transformers[first:]:
            X = step.transform(X)
        return X

    def features_of_versions(some: list[Any]) -> Any:
        return features(Matrix(some, len(bag.words_), bag.words_), 1) if bag else features(some)

    def explained(text: Any, label: Label, scores: list[float]) -> Explanation:
        rival, margin = _margin(classifier, scores, label)
        left_out, versions = _counts_without_each(bag, text) if bag else _texts_without_each(text)
        batches = map(list, batched(versions, BATCH, strict=False))
        whole, *lesser = [m for some in batches for m in margin(features_of_versions(some))]
        effects = zip(left_out, (whole - less for less in lesser))
        words = sorted(effects, key=lambda pair: (-pair[1], pair[0]))
        moved = any(effect for _, effect in words)
        guess = not moved and as_matrix(features([text])) == as_matrix(features([""]))
        return Explanation(label, rival, words, guess)

    for start in range(0, len(texts), BATCH):
        X = features(some := texts[start : start + BATCH])
        labels = as_labels(classifier.predict(X), "the prediction")
        scores = class_scores(classifier, X) if hasattr(classifier, "classes_") else repeat([])
        yield from map(explained, some, labels, scores)


def _texts_without_each(text: str) -> tuple[list[str], Iterator[Any]]:
    """A text's words; and the text, first whole and then without each of them."""
    pieces = re.split(r"(\w+)", text)
    words = list(dict.fromkeys(map(str.lower, pieces[1::2])))
    shorter = ("".join(piece for piece in pieces if piece.lower() != word) for word in words)
    return words, chain([text], shorter)


def _counts_without_each(bag: BagOfWords, text: Any) -> tuple[list[str], Iterator[Any]]:
    """The same with rows of counts. The bag of words says which are known, and which alike."""
    [terms], spellings = bag.count([text])
    [row] = bag.transform([terms])
    word = {bag.vocabulary_.get(term): spellings.get(term, term) for term in terms}
    columns, counts = tuple(row.columns), row.values
    shorter = (
        Row(columns[:k] + columns[k + 1 :], counts[:k] + counts[k + 1 :])
        for k in range(len(columns))
    )
    return [word[j] for j in columns], chain([row], shorter)


def _margin(
    classifier: Any, scores: list[float], label: Label
) -> tuple[Label, Callable[[Any], list[float]]]:
    """The runner-up by one document's scores, and a function that gives any documents' margins.

    A set's margin is the sum of its labels' scores; an empty set's, how far off the nearest is.
    """
    if not scores:
        return None, lambda X: [float(given == label) for given in classifier.predict(X)]
    classes = as_labels(classifier.classes_)
    ranked = sorted(range(len(classes)), key=scores.__getitem__, reverse=True)
    if not isinstance(label, frozenset):
        rival = next(classes[c] for c in ranked if classes[c] != label)
        return rival, lambda X: margins(classifier, X, label, rival)
    given = [c for c in ranked if classes[c] in label and scores[c] < math.inf]
    sign, counted = (1, given) if label else (-1, ranked[:1])
    return None, lambda X: [sign * sum(s[c] for c in counted) for s in class_scores(classifier, X)]
