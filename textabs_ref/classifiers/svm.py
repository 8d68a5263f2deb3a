"""The linear SVM as a classifier: one machine from `smo` for each pair of classes.

The literal twin is `literal.svm.train`. Here are also the two tools' defaults, and probabilities.

Caragea et al. use WEKA's SMO. Zeng et al. use SVMlight, and an SMO that is taken here to be WEKA's.
Both tools solve the problem in `smo`; they differ in how they scale the data and in their
default C.
"""

import math
from array import array
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import Any, Self

from ..base.checks import positive_number, warn, whole_number
from ..base.classifier import ProbabilisticClassifier
from ..base.labels import Label
from ..base.listing import Listing
from ..numerics.matrix import Matrix
from ..numerics.vectors import Vector, norm
from .logistic import WEKA, softmax, solve_softmax
from .pairwise import couple, standings, vote
from .smo import solve_svm


def svmlight_default_c(X: Matrix) -> float:
    """C = 1 / (mean ‖x‖)²; 1 if every row is zero."""
    length = fmean(norm(row.values) for row in X) or 1.0
    return 1 / length / length


def range_scaled(X: Matrix) -> tuple[Matrix, list[float]]:
    """Each column divided by its range, a constant one set to 0; and the factors that did it.

    WEKA also subtracts each column's minimum. A free bias absorbs that shift, so it is left out,
    and zeros stay zeros.
    """
    factors = [1 / spread if spread else 0.0 for spread in X.column_ranges()]
    if math.inf in factors:
        raise ValueError(f"X: the range of column {factors.index(math.inf)} is too small to scale")
    return X.scale_columns(factors), factors


@dataclass
class Sigmoid:
    """The chance of a pair's later class, from a logistic fit to its machine's training outputs.

    The fit is put off until a probability is asked for.
    """

    outputs: Vector
    signs: Vector

    @cached_property
    def line(self) -> tuple[float, float]:
        """The slope and intercept of the earlier class's log-odds, by WEKA's Logistic."""
        X = Matrix.from_columns([self.outputs], len(self.outputs))
        fit = solve_softmax(X, [int(sign > 0) for sign in self.signs], WEKA)
        return fit.weights[0][0], fit.intercepts[0]

    def chances(self, outputs: Vector) -> list[float]:
        slope, intercept = self.line
        return [softmax([slope * output + intercept, 0.0])[1] for output in outputs]


@dataclass(eq=False, repr=False)
class LinearSVM(ProbabilisticClassifier):
    """Hinge loss with weight `C`, and a bias that is not penalised. Pairs of classes vote.

    `C="svmlight"` takes C from the data, as that tool does. `scale` divides each column by its
    range in training. A machine has converged when its duality gap is within `tolerance` of its
    objective, as a fraction.

    After `fit`, `coef_` and `intercept_` hold w and b for each of `pairs_`, in the units of X; a
    positive output favours the pair's later class. `duality_gap_` is the worst among `machines_`.

    >>> svm = LinearSVM(C=10).fit([[1], [3], [7]], ["low", "top", "top"])
    >>> svm.coef_, svm.intercept_, svm.predict([[1.5], [2.5]])
    ([[1.0]], [-2.0], ['low', 'top'])
    """

    C: float | str = 1.0
    scale: bool = False
    tolerance: float = 1e-6
    max_sweeps: int = 100_000

    @classmethod
    def smo(cls) -> Self:
        """The defaults of WEKA's SMO."""
        return cls(C=1.0, scale=True, tolerance=1e-3)

    @classmethod
    def svmlight(cls) -> Self:
        """The defaults of SVMlight."""
        return cls(C="svmlight", tolerance=1e-3)

    def fit(self, X: Any, y: Any) -> Self:
        tolerance = positive_number("tolerance", self.tolerance)
        max_sweeps = whole_number("max_sweeps", self.max_sweeps)
        X, y = self._single_label_data(X, y)
        X, factors = X.derived(range_scaled) if self.scale else (X, [1.0] * X.width)
        from_data = self.C == "svmlight"
        self.C_ = X.derived(svmlight_default_c) if from_data else positive_number("C", self.C)

        self.pairs_ = list(combinations(range(len(self.classes_)), 2))
        self.machines_, self.sigmoids_ = [], []
        for pair in self.pairs_:
            members = [i for i, c in enumerate(y) if c in pair]
            signs = [1.0 if y[i] == pair[1] else -1.0 for i in members]
            machine = solve_svm(X[members], signs, self.C_, tolerance, max_sweeps)
            self.machines_.append(machine)
            self.sigmoids_.append(Sigmoid(machine.outputs, array("b", map(int, signs))))

        self.coef_ = Listing([w * f for w, f in zip(m.weights, factors)] for m in self.machines_)
        self.intercept_ = [machine.bias for machine in self.machines_]
        self.duality_gap_ = max(machine.gap for machine in self.machines_)
        self.converged_ = all(machine.converged for machine in self.machines_)
        if not self.converged_:
            warn(
                f"the SVM did not converge: it stalled or reached max_sweeps={max_sweeps} with a "
                f"duality gap of {self.duality_gap_:.1e}; a smaller C or scale=True helps"
            )
        return self

    def decision_function(self, X: Any) -> list[float] | list[list[float]]:
        """For two classes, w·x + b. For more, each class's `standings`: the largest wins."""
        outputs = self.pair_outputs(X)
        if len(self.pairs_) == 1:
            return Listing(output for [output] in outputs)
        return Listing(standings(self.pairs_, row) for row in outputs)

    def pair_outputs(self, X: Any) -> list[list[float]]:
        """For each document, w·x + b of each of `pairs_`."""
        return [list(row) for row in zip(*self._outputs(X))]

    def margins(self, X: Any, winner: Label, rival: Label) -> list[float]:
        """The outputs of the one machine of two labels, positive in the winner's favour."""
        i, j = self.classes_.index(winner), self.classes_.index(rival)
        k, sign = self.pairs_.index((min(i, j), max(i, j))), 1 if i > j else -1
        return [sign * (s + self.intercept_[k]) for s in self._new_matrix(X).dot(self.coef_[k])]

    def predict(self, X: Any) -> list[Label]:
        return Listing(self.classes_[vote(self.pairs_, row)] for row in zip(*self._outputs(X)))

    def predict_proba(self, X: Any) -> list[list[float]]:
        """Each pair's sigmoid, coupled over the classes, as WEKA's -M option does.

        The most probable class is not always the one that wins the vote.
        """
        chances = [s.chances(outputs) for outputs, s in zip(self._outputs(X), self.sigmoids_)]
        sizes = [len(sigmoid.signs) for sigmoid in self.sigmoids_]
        return Listing(couple(self.pairs_, sizes, row) for row in zip(*chances))

    def _outputs(self, X: Any) -> list[list[float]]:
        X = self._new_matrix(X)
        return [[s + b for s in X.dot(w)] for w, b in zip(self.coef_, self.intercept_)]
