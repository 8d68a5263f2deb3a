"""Cases, and the JSON Lines in which they travel.

A line of an exported file is also a request to a running program, so one program serves both:

    {"format": 1, "operation": "ltc", "seed": 0, "case": 3, "of": 25, "about": "…", "inputs": {…}}

A line carries its inputs, so it can be judged whatever cases a later release generates.
"""

import codecs
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ..base.checks import whole_number
from ..numerics.matrix import plain
from .draws import Draws, Values, changed
from .fields import Field, demand, read, sparse_layout
from .operation import operation_named
from .tolerance import Fault

FORMAT = 1

_HEADING = {
    "operation": Field("text", (), "its name"),
    "seed": Field("count", (), "what generated the cases"),
    "case": Field("size", (), "this one's number"),
    "of": Field("size", (), "how many there are"),
    "about": Field("text", (), "what this one holds"),
}


class Case(NamedTuple):
    operation: str
    seed: int
    case: int  # from 1
    of: int
    about: str
    inputs: Values
    large: bool = False

    def line(self) -> str:
        heading = {name: getattr(self, name) for name in _HEADING}
        return json.dumps({"format": FORMAT, **heading, "inputs": self.inputs})

    def sparse(self) -> Case:
        """The same case, with each matrix in the sparse layout."""
        layouts = dict.fromkeys(operation_named(self.operation).matrices(), sparse_layout)
        return self._replace(inputs=changed(self.inputs, **layouts))


def cases(
    operation: str, seed: int = 0, variant: str | None = None, quick: bool = False
) -> list[Case]:
    """The small cases and then, unless `quick`, the large. `variant` names the stemmer, for `stem`.

    >>> cases("js", quick=True)[1].inputs
    {'p': [1, 0], 'q': [0, 1], 'weights': [0.5, 0.5]}
    """
    known, seed = operation_named(operation), whole_number("seed", seed, least=0)
    demand(variant is None or "variant" in known.inputs, f"{operation} has no variants")
    named, draws = {} if variant is None else {"variant": variant}, Draws(operation, seed)
    made = [(about, inputs | named, False) for about, inputs in known.cases(draws)]
    known.read_inputs(made[0][1])
    for i, (about, inputs) in enumerate(islice(known.large(draws), 1 if quick else None)):
        made.append((about, inputs | named, i > 0))
    return [Case(operation, seed, i, len(made), *case) for i, case in enumerate(made, start=1)]


def own_case(operation: str, inputs: Any) -> Case:
    """The caller's inputs as a case, in plain lists."""
    values, _ = operation_named(operation).read_inputs(inputs)
    return Case(operation, 0, 1, 1, "your inputs", json.loads(json.dumps(values, default=listed)))


def listed(array: Any) -> Any:
    """For `json.dumps`: lists and numbers in place of an array, sparse or dense."""
    values = list(array) if isinstance(array, range) else plain(array)
    if values is array:
        raise TypeError(f"the answer holds a {type(array).__name__}, which is no list or array")
    return values


def parse_answer(line: bytes) -> Any:
    """The answer on a line, or the `Fault` that takes its place."""
    try:
        answer = json.loads(line)
    except ValueError, RecursionError:
        found = f"got {line.decode(errors='replace').strip()!r:.200}"
        return Fault("each answer is one line of JSON, with nothing between", "the output", found)
    if isinstance(answer, dict) and answer.get("error"):
        return Fault("the candidate answers every case", "the call", str(answer["error"]))
    return answer


def numbered_lines(path: str | Path) -> Iterator[tuple[int, bytes]]:
    """Blank lines are skipped."""
    with open(path, "rb") as file:
        wide = file.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        demand(not wide, f"{path} is in UTF-16, as Windows PowerShell's > saves it: use UTF-8")
        yield from ((number, line) for number, line in enumerate(file, start=1) if line.strip())


def read_cases(path: str | Path) -> list[Case]:
    """The cases in an exported file, which must be whole."""
    found: list[Case] = []
    for number, line in numbered_lines(path):
        try:
            found.append(case := _parse_case(line))
            expected = (found[0].operation, len(found), found[0].of)
            demand((case.operation, case.case, case.of) == expected, "this case is out of place")
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    if found and len(found) != found[0].of:
        raise ValueError(f"{path} has {len(found)} cases, but {found[0].of} were exported")
    return found


def _parse_case(line: bytes) -> Case:
    record = json.loads(line)
    demand(isinstance(record, dict) and "format" in record, "this is no exported case")
    if record["format"] != FORMAT:
        raise ValueError(f"the format is {record['format']!r:.20}, and this release reads {FORMAT}")
    case = Case(**read(_HEADING, record, {}), inputs=record.get("inputs"))
    operation_named(case.operation).read_inputs(case.inputs)
    return case
