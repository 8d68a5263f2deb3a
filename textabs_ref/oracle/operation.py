"""What the oracle knows about one operation: its contract, its cases and its judge."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .draws import Cases as Cases
from .draws import Draws
from .fields import RAGGED, Field, Values, read, sparse_layout
from .tolerance import Fault, Tolerance

Judge = Callable[..., None]  # (tolerance, answer, **inputs); raises the first `Fault` that it meets


@dataclass(frozen=True)
class Operation:
    """`conventions` are judges of other problems that are often solved in this one's place.

    `reference(**inputs)` answers by the literal code alone. Its matrices are lists of rows.
    `admit(**inputs)` raises ValueError for inputs that have the right shape but break the contract.
    `smaller(**inputs)` offers simpler inputs where deleting entries cannot.
    The first case is an ordinary one, on which the conventions differ. The `large` ones come after
    all of `cases`, and `sizes` tells an implementer how large they get. The first of them has their
    kind of values but is still small, so a quick check takes it too.
    """

    name: str
    summary: str
    contract: str
    inputs: Mapping[str, Field]
    outputs: Mapping[str, Field]
    cases: Callable[[Draws], Cases]
    large: Callable[[Draws], Cases]
    judge: Judge
    reference: Callable[..., Values]
    sizes: str
    conventions: Mapping[str, Judge] = field(default_factory=dict)
    admit: Callable[..., object] = lambda **inputs: None
    smaller: Callable[..., Iterable[Values]] = lambda **inputs: ()

    def read_inputs(self, inputs: Any) -> tuple[Values, dict[str, int]]:
        """The inputs as the judge takes them, and the lengths of their axes."""
        lengths: dict[str, int] = {}
        values = read(self.inputs, inputs, lengths)
        if unknown := [name for name in inputs if name not in self.inputs]:
            raise ValueError(f"{self.name} takes {', '.join(self.inputs)}, but no {unknown[0]!r}")
        for axis, length in lengths.items():
            demand(length > 0 or axis == RAGGED, f"the inputs have no {axis}")
        self.admit(**values)
        return values, lengths

    def sparse(self, inputs: Values) -> Values:
        """The same inputs, with each matrix in the sparse layout."""
        matrices = [name for name, field in self.inputs.items() if field.kind == "matrix"]
        return inputs | {name: sparse_layout(inputs[name]) for name in matrices}

    def fault(self, inputs: Any, answer: Any, tolerance: Tolerance) -> Fault | None:
        """The first thing wrong with an answer. Bad inputs are not its fault: they raise."""
        values, lengths = self.read_inputs(inputs)
        if isinstance(answer, Fault):  # the candidate gave none
            return answer
        try:
            answer = read(self.outputs, answer, lengths)
        except ValueError as error:
            return Fault("an answer has the shape in the contract", "the answer", str(error))
        try:
            self.judge(tolerance, answer, **values)
        except Fault as fault:
            return fault
        return None


def converted(judge: Judge, **changes: Callable[[Any], Any]) -> Judge:
    """The judge of a convention that differs only by a change in some inputs or outputs."""

    def changed(values: Values) -> Values:
        return values | {name: changes[name](values[name]) for name in changes.keys() & values}

    return lambda tolerance, answer, **inputs: judge(tolerance, changed(answer), **changed(inputs))


def demand(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)
