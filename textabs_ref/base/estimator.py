"""scikit-learn's conventions, without scikit-learn.

An estimator is a dataclass whose fields are its parameters. `fit` returns it, with what was
learned in attributes whose names end in an underscore. A `fit` that fails leaves it unfitted.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import wraps
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from ..numerics.matrix import Matrix
from .checks import in_order, is_instance_with, same_length, whole_number
from .labels import (
    Label,
    as_labels,
)
from .matrices import as_matrix
from .scikit_learn import not_fitted, tags_of


def seeded(random_state: Any) -> Random:
    """A generator of one's own: nothing here reads or moves the global one."""
    return Random(whole_number("random_state", random_state, least=0))


def _all_or_nothing(fit: Callable[..., Any]) -> Callable[..., Any]:
    """A fitting method that, if it raises, leaves no part of this fit or an earlier one behind."""

    @wraps(fit)
    def guarded(self: Estimator, *args: Any, **kwargs: Any) -> Any:
        try:
            result = fit(self, *args, **kwargs)
            self._finish()
            return result
        except BaseException:
            self._forget()
            raise

    return guarded


@dataclass(eq=False, repr=False)
class Estimator(ABC):
    takes: ClassVar[str] = "numbers"  # or "counts", or "texts"

    def __init_subclass__(cls) -> None:
        for name in {"fit", "fit_transform"} & vars(cls).keys():
            setattr(cls, name, _all_or_nothing(vars(cls)[name]))

    @abstractmethod
    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the training documents X and their labels y."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        if deep:
            for name, member in self._members().items():
                params[name] = member
                params |= {f"{name}__{key}": x for key, x in _parameters(member).items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Set parameters by name; `outer__inner` reaches into an estimator that this one holds."""
        for key in sorted(params, key=len):
            known = self.get_params()
            if key not in known:
                raise ValueError(f"{type(self).__name__} has no parameter {key!r}: {list(known)}")
            name, _, inner = key.partition("__")
            if inner:
                known[name].set_params(**{inner: params[key]})
            else:
                self._set(name, params[key])
        return self

    def _members(self) -> dict[str, Any]:
        """The estimators that this one holds, by name."""
        params = self.get_params(deep=False)
        return {name: x for name, x in params.items() if is_instance_with(x, "get_params")}

    def _set(self, name: str, value: Any) -> None:
        setattr(self, name, value)

    def _unfitted(self) -> Self:
        return replace(self, **{name: clone(x) for name, x in self._members().items()})

    def _finish(self) -> None:  # noqa: B027
        """What every fit of a subclass ends with."""

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _training_matrix(self, X: Any) -> Matrix:
        """X, checked. The estimator forgets any earlier fit and notes the width."""
        matrix = as_matrix(X)
        if 0 in matrix.shape:
            raise ValueError(
                f"X is empty: it has {len(matrix)} sample(s) and {matrix.width} feature(s) "
                f"(shape={matrix.shape}) while a minimum of 1 is required of each"
            )
        self._forget()
        self.n_features_in_, self.names_in_ = matrix.width, matrix.names
        return matrix

    def _training_data(self, X: Any, y: Any) -> tuple[Matrix, list[Label]]:
        if y is None:
            raise ValueError(f"{self!r} requires y to be passed, but the target y is None")
        matrix, labels = self._training_matrix(X), as_labels(y)
        same_length(X=matrix, y=labels)
        return matrix, labels

    def _new_matrix(self, X: Any) -> Matrix:
        """X, checked against the width that `fit` saw."""
        width, matrix = self.n_features_in_, as_matrix(X)
        if len(matrix) and matrix.width != width:
            raise ValueError(
                f"X has {matrix.width} features, but {type(self).__name__} is expecting "
                f"{width} features as input"
            )
        if self.names_in_ and matrix.names and self.names_in_ != matrix.names:
            ours, theirs = next(p for p in zip(self.names_in_, matrix.names) if p[0] != p[1])
            raise ValueError(f"X has the column {theirs!r} where training had {ours!r}")
        return matrix if len(matrix) else Matrix([], width)

    def _input_names(self, given: Any = None) -> list[str]:
        """The names of the training columns: those given, or else their own, or x0, x1, ..."""
        width = self.n_features_in_
        names = self.names_in_ if given is None else in_order("input_features", given, "names")
        if names is not None and len(names) != width:
            raise ValueError(f"{len(names)} feature names are given, but X had {width} columns")
        return [f"x{j}" for j in range(width)] if names is None else list(map(str, names))

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __getattr__(self, name):
            kind = type(self).__name__
            if name.endswith("_") and not name.startswith("_"):
                raise not_fitted(f"this {kind} is not fitted, or has no {name}: call fit first")
            raise AttributeError(f"{kind!r} object has no attribute {name!r}")

    def __repr__(self) -> str:
        """The class, with the parameters that differ from their defaults."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        shown = (f"{f.name}={_brief(x)}" for f, x in values if not _same(x, f.default))
        return f"{type(self).__name__}({', '.join(shown)})"

    def __sklearn_tags__(self) -> Any:
        return tags_of(self)


def _same(value: Any, default: Any) -> bool:
    return type(value) is type(default) and bool(value == default)


def _brief(value: Any) -> str:
    if isinstance(value, set | frozenset | list | tuple) and len(value) > 5:
        return f"<{len(value)} items>"
    return repr(value)


def _parameters(model: Any) -> dict[str, Any]:
    return model.get_params() if is_instance_with(model, "get_params") else {}


def parts_of(model: Any) -> list[Any]:
    """A model of any library, with all the steps and parameters that it holds at any depth."""
    return [model, *_parameters(model).values()]


def clone[E](estimator: E) -> E:
    """An unfitted estimator with the same parameters. One that cannot give that is copied whole."""
    if isinstance(estimator, Estimator):
        return estimator._unfitted()
    if is_instance_with(estimator, "__sklearn_clone__"):
        return cast(E, cast(Any, estimator).__sklearn_clone__())
    return copy.deepcopy(estimator)
