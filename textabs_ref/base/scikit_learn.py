"""What scikit-learn's pipelines, searches and checks ask of an estimator."""

import inspect
import sys
from functools import cache
from typing import Any


class NotFittedError(ValueError, AttributeError):
    """An estimator was used before `fit`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args


def not_fitted(message: str) -> NotFittedError:
    """Where scikit-learn is loaded, the error is one of its own `NotFittedError` too."""
    theirs = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
    return _of_both_kinds(theirs)(message)


@cache
def _of_both_kinds(theirs: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, theirs), {"__module__": "textabs_ref"})


def tags_of(estimator: Any) -> Any:
    """Only scikit-learn asks, so its classes are loaded already, and nothing is imported."""
    utils, classifies = sys.modules["sklearn.utils"], hasattr(estimator, "predict")
    needs_y = inspect.signature(estimator.fit).parameters["y"].default is not None
    texts, counts = estimator.takes == "texts", estimator.takes == "counts"
    return utils.Tags(
        estimator_type="classifier" if classifies else None,
        target_tags=utils.TargetTags(required=needs_y),
        classifier_tags=utils.ClassifierTags() if classifies else None,
        transformer_tags=None if classifies else utils.TransformerTags(preserves_dtype=[]),
        input_tags=utils.InputTags(
            two_d_array=not texts,
            string=texts,
            sparse=not texts,
            positive_only=counts,
            categorical=counts,
        ),
    )
