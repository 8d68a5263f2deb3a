"""An operation's contract, and an adapter to fill in."""

import textwrap
from collections.abc import Mapping

from .exchange import Case
from .fields import RAGGED, Field
from .operation import operation_named

_KINDS = {"matrix": "number", "extended": "number", "count": "integer", "size": "integer"}

SMALL_CASES = "Small cases come first, and --quick keeps to them. The large ones reach"
NUMBERS = """\
Lengths are large only one or two at a time: a matrix has at most 600,000 entries, but the square
of its longer side may not fit in memory. Every input is exact in float32, and may use its whole
mantissa. Counts are at most 2^24, though their sums and products may pass 2^32. Other numbers may
be scaled by 2^-30 or 2^30. One process answers all the cases, and has 30 s for each (--timeout).
If time or memory runs out on a large case, the verdict is INCOMPLETE."""
OPTIONS = """\
--precision float64|float32
    Your arithmetic; float64 by default. With its spacing ε at 1, a sum of n terms of total size S
    is "within rounding" if it is off by at most 16 ε √n S. Print 17 digits, or 9 for float32.
--solver-share S
    What an iterative method may leave. By default, 1e-5 (float64) or 1e-3 (float32) of the
    optimum in logistic and svm, and of the covariance in pls; and √ε of σ and of σ² v in svd.
--sparse
    Each input marked "matrix" comes as compressed rows, and not as a list of rows:
        {"shape": [2, 3], "indptr": [0, 2, 3], "indices": [2, 0, 1], "data": [5, 0, 7]}
    is [[0, 0, 5], [0, 7, 0]]. A row's indices are in any order, none comes twice, and some zeros
    are stored. An output marked "matrix" may take either form, with or without this option."""


def describe(name: str) -> str:
    operation = operation_named(name)
    function = name.replace("-", "_")
    returned = ", ".join(f'"{key}": ...' for key, f in operation.outputs.items() if not f.optional)
    request = Case(name, 0, 1, 1, "...", dict.fromkeys(operation.inputs, "...")).line()
    request = request.replace('"..."', "...")
    sizes = textwrap.fill(f"{SMALL_CASES} {operation.sizes}.", 96)
    sections = [
        f"{name}: {operation.summary}",
        operation.contract.strip(),
        f"Inputs\n{_table(operation.inputs)}",
        f"Answer\n{_table(operation.outputs)}",
        "Sizes\n" + textwrap.indent(f"{sizes}\n\n{NUMBERS}", "  "),
        "Options of `oracle check`\n" + textwrap.indent(OPTIONS, "  "),
        "Recognised by name, but not accepted" + "".join(f"\n  {c}" for c in operation.conventions),
        f"In Python, as adapter.py:\n\n"
        f"    def {function}({', '.join(operation.inputs)}):\n"
        f"        return {{{returned}}}\n\n"
        f"    textabs-ref oracle check {name} --python adapter:{function}",
        f"In any language, read a line, then write a line and flush it, until the input ends:\n\n"
        f"    in:  {request}\n"
        f"    out: {{{returned}}}\n\n"
        f"    textabs-ref oracle check {name} --cmd ./program",
    ]
    return "\n\n".join(sections)


def _table(fields: Mapping[str, Field]) -> str:
    rows = []
    for name, field in fields.items():
        axes = "".join("[]" if axis == RAGGED else f"[{axis}]" for axis in field.axes)
        about = f"optional: {field.about}" if field.optional else field.about
        axes += ", a matrix" * (field.kind == "matrix")
        rows.append(f"  {name}: {_KINDS.get(field.kind, field.kind)}{axes}\n      {about}")
    return "\n".join(rows)
