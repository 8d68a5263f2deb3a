"""Steps joined into one estimator, so that all of them are fitted on the training part alone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Self

from ..base.checks import is_instance_with, reusable
from ..base.estimator import Estimator, clone
from ..text.bag_of_words import Bag, BagOfWords
from .explanation import Explanation, explanations


def _checked(steps: tuple[Any, ...]) -> tuple[Any, ...]:
    if not steps:
        raise ValueError("a Pipeline needs at least one step")
    for i, step in enumerate(steps):
        needed = "fit" if i == len(steps) - 1 else "transform"
        if not is_instance_with(step, needed):
            raise ValueError(f"step {i} must be an estimator that can {needed}, not {step!r}")
        if any(step is earlier for earlier in steps[:i]):
            raise ValueError(f"step {i} is an earlier step again, and its fit would undo that one")
    return steps


def fit_transform(step: Any, X: Any, y: Any) -> Any:
    """A step of one's own needs only `fit` and `transform`."""
    if hasattr(step, "fit_transform"):
        return step.fit_transform(X, y)
    step.fit(X := reusable(X), y)
    return step.transform(X)


def _of_last_step(name: str) -> Any:
    """A method that a pipeline has only if its last step has it, as `hasattr` then tells."""

    def bound(pipeline: Pipeline) -> Callable[..., Any]:
        method = getattr(pipeline[-1], name)
        return wraps(method)(lambda X, *y, **named: method(pipeline._features(X), *y, **named))

    return property(bound)


@dataclass(eq=False, repr=False, init=False)
class Pipeline(Estimator):
    """Transformers in order, and last a transformer or a classifier. `fit` fits them in place.

    `pipeline[i]` is a step, and `pipeline[:-1]` a pipeline of the same steps but the last. A step's
    parameters go by its class's name: `set_params(pls__k=6)`.

    >>> from textabs_ref import BagOfWords, LinearSVM, Ltc
    >>> model = Pipeline(BagOfWords(), Ltc(), LinearSVM())
    >>> model.fit(["wheat harvest", "oil well"], ["grain", "crude"]).predict(["wheat prices"])
    ['grain']
    """

    steps: tuple[Any, ...]

    def __init__(self, *given: Any, steps: tuple[Any, ...] = ()) -> None:
        self.steps = _checked(given or steps)  # `steps=` is how scikit-learn clones a pipeline

    def fit(self, X: Any, y: Any = None) -> Self:
        y = reusable(y)
        self[-1].fit(self._fit_features(X, y), y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        y = reusable(y)
        return fit_transform(self[-1], self._fit_features(X, y), y)

    transform = _of_last_step("transform")
    predict = _of_last_step("predict")
    predict_proba = _of_last_step("predict_proba")
    decision_function = _of_last_step("decision_function")
    log_likelihood = _of_last_step("log_likelihood")
    score = _of_last_step("score")

    @property
    def classes_(self) -> Any:
        return self[-1].classes_

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        """The features that the last transformer makes, in words to read and not in stems."""
        names = input_features
        for step in filter(lambda step: hasattr(step, "transform"), self._flat_steps()):
            naming = getattr(step, "get_feature_names_out", lambda names: None)
            names = step.words_ if isinstance(step, BagOfWords) else naming(names)
        if names is None and hasattr(self, "transform"):
            raise ValueError(f"the last step, {self[-1]!r}, has no get_feature_names_out")
        return list(map(str, self._flat_steps()[-1]._input_names() if names is None else names))

    def explain(self, text: str | Bag) -> Explanation:
        """A text's label, and the words that speak for and against it."""
        if not hasattr(self, "predict"):
            raise ValueError("only a pipeline that ends with a classifier has a label to explain")
        return next(explanations(self._flat_steps(), [text]))

    def _flat_steps(self) -> list[Any]:
        parts = (s._flat_steps() if isinstance(s, Pipeline) else [s] for s in self.steps)
        return [step for part in parts for step in part]

    def _fit_features(self, X: Any, y: Any) -> Any:
        for step in self.steps[:-1]:
            X = fit_transform(step, X, y)
        return X

    def _features(self, X: Any) -> Any:
        for step in self.steps[:-1]:
            X = step.transform(X)
        return X

    def _names(self) -> list[str]:
        """Each step's class in lower case; a repeated one is numbered from its second use."""
        kinds = [type(step).__name__.lower() for step in self.steps]
        return [
            f"{k}-{kinds[: i + 1].count(k)}" if k in kinds[:i] else k for i, k in enumerate(kinds)
        ]

    def _members(self) -> dict[str, Any]:
        return dict(zip(self._names(), self.steps))

    def _set(self, name: str, value: Any) -> None:
        steps = value if name == "steps" else (self._members() | {name: value}).values()
        self.steps = _checked(tuple(steps))

    def _forget(self) -> None:
        """Or a failed fit would leave new early steps in front of old late ones."""
        for step in self.steps:
            if isinstance(step, Estimator):
                step._forget()

    def _unfitted(self) -> Self:
        return type(self)(*map(clone, self.steps))

    def __getitem__(self, position: int | slice) -> Any:
        steps = self.steps[position]
        return Pipeline(*steps) if isinstance(position, slice) else steps

    def __sklearn_tags__(self) -> Any:
        return self[-1].__sklearn_tags__()

    def __sklearn_is_fitted__(self) -> bool:
        if isinstance(last := self[-1], Pipeline):
            return last.__sklearn_is_fitted__()
        return any(name.endswith("_") for name in vars(last))

    def __repr__(self) -> str:
        return f"Pipeline({', '.join(map(repr, self.steps))})"
