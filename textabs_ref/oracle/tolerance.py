"""What judges are made of: faults, and how large an error must be to count as one.

Every allowance is built from three things:

    rounding(n, scale)   16 ε √n · scale: a sum of n terms whose sizes add up to `scale`
    eigensolver          what an eigensolver may leave, as a share of the value: √ε
    solver               what an optimiser may leave, as a share of the objective

ε is the spacing of the candidate's floats at 1. The judges themselves work in float64.
"""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any
from unicodedata import normalize

from ..base.checks import one_of, positive_number
from ..literal.vectors import Vector
from .draws import changed

Judge = Callable[..., None]  # (tolerance, answer, **inputs); raises the first `Fault` that it meets

PRECISIONS = {"float64": (2.0**-52, 1e-5), "float32": (2.0**-23, 1e-3)}  # ε, solver


class Fault(Exception):
    """An answer breaks `rule` at `step`. Faults with the same rule count as the same fault."""

    def __init__(self, rule: str, step: str, found: str) -> None:
        super().__init__(rule, step, found)
        self.rule, self.step, self.found = rule, step, found


@dataclass
class Tolerance:
    """The allowances of one precision. `worst` is the largest share of one that was used."""

    epsilon: float
    solver: float
    eigensolver: float
    worst: float = 0.0

    @classmethod
    def of(cls, precision: str, solver_share: float | None = None) -> Tolerance:
        """`solver_share` takes the place of both solvers' shares."""
        one_of("precision", precision, *PRECISIONS)
        epsilon, solver = PRECISIONS[precision]
        if solver_share is None:
            return cls(epsilon, solver, math.sqrt(epsilon))
        if positive_number("solver_share", solver_share) >= 1:
            raise ValueError(f"solver_share must be below 1, not {solver_share!r}")
        return cls(epsilon, solver_share, solver_share)

    def rounding(self, terms: int, scale: float = 1.0) -> float:
        return 16 * self.epsilon * math.sqrt(terms) * scale

    def require(self, error: float, allowance: float, rule: str, step: str, found: str) -> None:
        """Raise a `Fault` unless the error is within its allowance, which NaN never is."""
        if not error <= allowance < math.inf:
            times = f", {error / allowance:.3g} times" if allowance else ", over"
            excess = f"error {error:.3g}{times} the allowance of {allowance:.3g}"
            raise Fault(rule, step, f"{found}; {excess}")
        if error > 0:
            self.worst = max(self.worst, error / allowance)

    def close(self, got: float, right: float, allowance: float, rule: str, step: str) -> None:
        if got != right:
            found = f"got {got:.10g}, expected {right:.10g}"
            self.require(abs(got - right), allowance, rule, step, found)

    def all_close(self, got: Vector, right: Vector, allowance: float, rule: str, step: str) -> None:
        for i, (x, y) in enumerate(zip(got, right, strict=True)):
            if x != y:
                self.close(x, y, allowance, rule, f"{step}[{i}]")

    def best_of(
        self, chosen: Collection[int], scores: Vector, allowance: float, rule: str, step: str
    ) -> None:
        """Nothing that was passed over may score more than something that was chosen."""
        distinct(chosen, range(len(scores)), rule, step)
        others = set(range(len(scores))).difference(chosen)
        if chosen and others:
            low, high = min(chosen, key=scores.__getitem__), max(others, key=scores.__getitem__)
            found = f"chose {low}, with {scores[low]:.10g}, over {high}, with {scores[high]:.10g}"
            self.require(scores[high] - scores[low], allowance, rule, step, found)


def exact(got: object, right: object, rule: str, step: str) -> None:
    if got != right:
        alike = normalize("NFKC", repr(got)) == normalize("NFKC", repr(right))
        shown = [shortened((ascii if alike else repr)(x)) for x in (got, right)]
        raise Fault(rule, step, "got {}, expected {}".format(*shown))


def shortened(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:40]} ... {text[-40:]} ({len(text):,} characters)"


def insist(condition: bool) -> None:
    """For the judge of a convention, which only ever says yes or no."""
    if not condition:
        raise Fault("the convention", "the answer", "it does not follow it")


def converted(judge: Judge, **changes: Callable[[Any], Any]) -> Judge:
    """The judge of a convention that differs only by a change in some inputs or outputs."""
    change = partial(changed, **changes)
    return lambda tolerance, answer, **inputs: judge(tolerance, change(answer), **change(inputs))


def distinct(chosen: Iterable[int], available: Collection[int], rule: str, step: str) -> None:
    seen = set()
    for i in chosen:
        if i in seen or i not in available:
            raise Fault(rule, step, f"{i} {'comes twice' if i in seen else 'is not available'}")
        seen.add(i)
