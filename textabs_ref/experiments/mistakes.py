"""Where a method goes wrong: class by class, and on a few documents word by word."""

import warnings
from collections.abc import Sequence
from typing import Any

from ..base.checks import FitWarning
from ..base.estimator import clone
from ..base.labels import Label, is_multi_label, label_sets
from ..corpora import Corpus
from ..evaluation.confusion import confusion_matrix
from ..evaluation.folds import Fold, take
from ..evaluation.pipeline import Pipeline
from ..evaluation.scores import outcomes
from ..literal.evaluation import f1

MISTAKES = 3
OPENING = 120  # characters of a text that are kept


def outcomes_by_class(truth: Sequence[Label], predicted: Sequence[Label]) -> dict[str, Any]:
    """Each class's scores and, with single labels, the confusion matrix in the same order."""
    classes = [
        {
            "name": str(label),
            "documents": tp + fn,
            "precision": tp / (tp + fp or 1),
            "recall": tp / (tp + fn or 1),
            "f1": f1(tp, fp, fn),
        }
        for label, (tp, fp, fn) in outcomes(truth, predicted).items()
    ]
    sets = is_multi_label(truth) or is_multi_label(predicted)
    confusion = [] if sets else confusion_matrix(truth, predicted).counts
    return {"classes": classes, "confusion": confusion}


def explained_mistakes(
    corpus: Corpus, parts: Sequence[Fold], model: Pipeline, predicted: Sequence[Label]
) -> list[dict[str, Any]]:
    """Some documents that the model gets wrong, from the first fold that has any.

    `predicted` has the labels of each fold's test part in turn.
    """
    labels = iter(predicted)
    for train, test in parts:
        if wrong := [i for i in test if next(labels) != corpus.labels[i]]:
            with warnings.catch_warnings(action="ignore", category=FitWarning):  # its row says
                model = clone(model).fit(take(corpus.documents, train), take(corpus.labels, train))
            return [_explained(corpus, i, model) for i in wrong[:MISTAKES]]
    return []


def _explained(corpus: Corpus, i: int, model: Pipeline) -> dict[str, Any]:
    explanation, text = model.explain(corpus.documents[i]), " ".join(corpus.texts[i].split())
    sets = label_sets([corpus.labels[i]]) + label_sets([explanation.label])
    true, given = (sorted(map(str, s)) for s in sets)
    speaking_for, against = explanation.strongest(4)
    return {
        "document": i + 1,
        "text": text if len(text) <= OPENING else text[:OPENING] + "…",
        "true": true,
        "predicted": given,
        "for": speaking_for,
        "against": against,
        "guess": explanation.guess,
    }
