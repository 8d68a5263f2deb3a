"""The linear SVM as a classifier: one machine from `smo` for each pair of classes.

The literal twin is `literal.svm.train`. Here are also the two tools' defaults, and probabilities.

Caragea et al. use WEKA's SMO. Zeng et al. use SVMlight, and an SMO that is taken here to be WEKA's.
Both tools solve the problem in `smo`; they differ in how they scale the data and in their
default C.
"""

import math
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress
from statistics import fmean
from typing import Any, Self

from ..base.checks import positive_number, warn, whole_number
from ..base.classifier import ProbabilisticClassifier
from ..base.labels import Label, as_labels, class_numbers
from ..base.listing import Listing
from ..numerics.combination import NARROW
from ..numerics.gram import Gram
from ..numerics.matrix import Matrix
from ..numerics.row import Row
from ..numerics.vectors import Vector
from .logistic import WEKA, softmax, solve_softmax
from .pairwise import Pair, couple, elect, standings
from .smo import solve_svm

FEW = 40  # by timing: 20 texts of 10 terms are few, and so are 100 of 250
STIFF = 1e8  # where C ‖x‖² is larger, the rounding in X Xᵀ can outweigh the margin


def svmlight_default_c(X: Matrix) -> float:
    """C = 1 / (mean ‖x‖)²; 1 if every row is zero."""
    length = fmean(row.length for row in X) or 1.0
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


def suits_gram(X: Matrix, C: float) -> bool:
    """Whether a class has so few rows, for their length, that two such are faster from X Xᵀ."""
    few = X.width > NARROW and len(X) ** 2 <= FEW * X.filled / len(X)
    return few and all(C * row.length * row.length < STIFF for row in X)


@dataclass
class PairMachine:
    """What is kept of a pair's `smo.Machine`. Of many classes, two have few of the terms."""

    weights: Row  # in the units of X
    bias: float
    duals: dict[int, float]
    objective: float
    gap: float
    outputs: Vector  # on the pair's training documents
    signs: Vector

    def apply(self, rows: Iterable[Row], width: int) -> Vector:
        """w·x + b for each row."""
        w, b = self.weights.tolist(width), self.bias
        return array("d", [row.dot(w) + b for row in rows])

    @cached_property
    def line(self) -> tuple[float, float]:
        """The earlier class's log-odds, as WEKA's Logistic fits them to the training outputs."""
        X = Matrix.from_columns([self.outputs], len(self.outputs))
        fit = solve_softmax(X, [int(sign > 0) for sign in self.signs], WEKA)
        return fit.weights[0][0], fit.intercepts[0]

    def chances(self, outputs: Vector) -> list[float]:
        """The later class's chance at each output."""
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
        of_class: list[list[int]] = [[] for _ in self.classes_]
        for i, c in enumerate(y):
            of_class[c].append(i)
        few = {c for c, rows in enumerate(of_class) if suits_gram(X[rows], self.C_)}
        gram = Gram(X, [i for i, c in enumerate(y) if c in few] if len(few) > 1 else [])
        columns = list(range(X.width))  # all the machines share these objects
        self.machines_ = []
        for earlier, later in self.pairs_:
            members = sorted(of_class[earlier] + of_class[later])
            signs = [1.0 if y[i] == later else -1.0 for i in members]
            products = gram.of(members) if {earlier, later} <= few else []
            w, bias, duals, outputs, objective, gap, _ = solve_svm(
                X[members], signs, self.C_, tolerance, max_sweeps, products
            )
            used = list(compress(columns, w))
            weights = Row(used, [w[j] * factors[j] for j in used])
            self.machines_.append(
                PairMachine(weights, bias, duals, objective, gap, outputs, array("f", signs))
            )

        self.intercept_ = [machine.bias for machine in self.machines_]
        self.duality_gap_ = max(machine.gap for machine in self.machines_)
        self.converged_ = self.duality_gap_ <= tolerance
        if not self.converged_:
            warn(
                f"the SVM did not converge: it stalled or reached max_sweeps={max_sweeps} with a "
                f"duality gap of {self.duality_gap_:.1e}; a smaller C or scale=True helps"
            )
        return self

    @property
    def coef_(self) -> list[list[float]]:
        """The machines' weights in full, made anew each time."""
        return Listing(m.weights.tolist(self.n_features_in_) for m in self.machines_)

    def decision_function(self, X: Any) -> list[float] | list[list[float]]:
        """For two classes, w·x + b. For more, each class's `standings`: the largest wins."""
        outputs = self._outputs(X)
        if len(self.pairs_) == 1:
            return Listing(outputs[0])
        return Listing(standings(self.pairs_, row) for row in zip(*outputs))

    def pair_outputs(self, X: Any) -> list[list[float]]:
        """For each document, w·x + b of each of `pairs_`."""
        return [list(row) for row in zip(*self._outputs(X))]

    def margins(self, X: Any, winner: Label, rival: Label) -> list[float]:
        """For each document, the output of these two labels' machine: positive for `winner`.

        >>> LinearSVM(C=10).fit([[1], [3], [7]], ["a", "b", "c"]).margins([[0], [3]], "a", "b")
        [2.0, -1.0]
        """
        X = self._new_matrix(X)
        i, j = class_numbers(as_labels([winner, rival]), self.classes_)
        if i == j:
            raise ValueError(f"winner and rival must differ, but both are {winner!r}")
        outputs = self._machine((min(i, j), max(i, j))).apply(X, X.width)
        return [output if i > j else 0.0 - output for output in outputs]

    def predict(self, X: Any) -> list[Label]:
        X = self._new_matrix(X)

        def outputs(pair: Pair, documents: list[int]) -> Vector:
            return self._machine(pair).apply([X.rows[d] for d in documents], X.width)

        return Listing(self.classes_[c] for c in elect(len(self.classes_), len(X), outputs))

    def predict_proba(self, X: Any) -> list[list[float]]:
        """Each pair's sigmoid, coupled over the classes, as WEKA's -M option does.

        The most probable class is not always the one that wins the vote.
        """
        chances = [m.chances(outputs) for m, outputs in zip(self.machines_, self._outputs(X))]
        sizes = [len(machine.signs) for machine in self.machines_]
        return Listing(couple(self.pairs_, sizes, row) for row in zip(*chances))

    def _machine(self, pair: Pair) -> PairMachine:
        return self.machines_[bisect_left(self.pairs_, pair)]

    def _outputs(self, X: Any) -> list[Vector]:
        X = self._new_matrix(X)
        return [machine.apply(X, X.width) for machine in self.machines_]
