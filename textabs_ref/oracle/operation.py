"""The operations, by the names that users type. Each is defined by a module in `operations`."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import Any

from .draws import Cases, Draws, Values
from .fields import RAGGED, Field, demand, read
from .tolerance import Fault, Judge, Tolerance

NAMES = """
    tokenize stem bag-of-words ltc ltc-new mi chi2 js f1 t-test
    agglomerate cut choose-cut svd lsi-new pls pls-new logistic svm vote knn c45 lda lda-new
"""


class Operation:
    """An operation's contract, cases and judge: the parts of the module that has its name.

    A module that is `LIKE` another takes from it the parts that it does not define.

    `CONVENTIONS` are judges of other problems that are often solved in this one's place.
    `reference(**inputs)` answers by the literal code alone. Its matrices are lists of rows.
    `admit(**inputs)` raises ValueError for inputs that have the right shape but break the contract.
    `smaller(**inputs)` offers simpler inputs where deleting entries cannot.
    The first case is an ordinary one, on which the conventions differ. The `large` ones come after
    all of `cases`, and `SIZES` tells an implementer how large they get. The first of them has their
    kind of values but is still small, so a quick check takes it too.
    """

    def __init__(self, name: str) -> None:
        module = import_module(f".operations.{name.replace('-', '_')}", __package__)
        parts = vars(getattr(module, "LIKE", module)) | vars(module)
        self.name = name
        self.summary: str = parts["SUMMARY"]
        self.contract: str = parts["CONTRACT"]
        self.inputs: Mapping[str, Field] = parts["INPUTS"]
        self.outputs: Mapping[str, Field] = parts["OUTPUTS"]
        self.sizes: str = parts["SIZES"]
        self.cases: Callable[[Draws], Cases] = parts["cases"]
        self.large: Callable[[Draws], Cases] = parts["large"]
        self.judge: Judge = parts["judge"]
        self.reference: Callable[..., Values] = parts["reference"]
        self.conventions: Mapping[str, Judge] = parts["CONVENTIONS"]
        self.admit: Callable[..., None] = parts.get("admit", lambda **inputs: None)
        self.smaller: Callable[..., Iterable[Values]] = parts.get("smaller", lambda **inputs: ())

    def read_inputs(self, inputs: Any) -> tuple[Values, dict[str, int]]:
        """The inputs as the judge takes them, and the lengths of their axes."""
        lengths: dict[str, int] = {}
        values = read(self.inputs, inputs, lengths)
        for name in inputs:
            demand(name in values, f"{self.name} takes {', '.join(self.inputs)}, but no {name!r}")
        for axis, length in lengths.items():
            demand(length > 0 or axis == RAGGED, f"the inputs have no {axis}")
        self.admit(**values)
        return values, lengths

    def matrices(self) -> list[str]:
        """The inputs that may come in the sparse layout."""
        return [name for name, field in self.inputs.items() if field.kind == "matrix"]

    def fault(
        self, inputs: Any, answer: Any, tolerance: Tolerance, judge: Judge | None = None
    ) -> Fault | None:
        """The first thing wrong with an answer. Bad inputs are not its fault: they raise."""
        values, lengths = self.read_inputs(inputs)
        if isinstance(answer, Fault):  # the candidate gave none
            return answer
        try:
            answer = read(self.outputs, answer, lengths)
        except ValueError as error:
            return Fault("an answer has the shape in the contract", "the answer", str(error))
        try:
            (judge or self.judge)(tolerance, answer, **values)
        except Fault as fault:
            return fault
        return None


OPERATIONS = {name: Operation(name) for name in NAMES.split()}


def operation_named(name: str) -> Operation:
    if name not in OPERATIONS:
        raise ValueError(f"no operation is called {name!r:.40}; there are {', '.join(OPERATIONS)}")
    return OPERATIONS[name]
