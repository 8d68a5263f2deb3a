"""An operation's contract, and an adapter to fill in."""

import textwrap
from collections.abc import Mapping

from .catalogue import operation_named
from .exchange import Case
from .fields import RAGGED, Field

_KINDS = {"matrix": "number", "extended": "number", "count": "integer", "size": "integer"}


def describe(name: str) -> str:
    operation = operation_named(name)
    function = name.replace("-", "_")
    returned = ", ".join(f'"{key}": ...' for key, f in operation.outputs.items() if not f.optional)
    request = Case(name, 0, 1, 1, "...", dict.fromkeys(operation.inputs, "...")).line()
    request = request.replace('"..."', "...")
    sections = [
        f"{name}: {operation.summary}",
        textwrap.dedent(operation.contract).strip(),
        f"Inputs\n{_table(operation.inputs)}",
        f"Answer\n{_table(operation.outputs)}",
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
        rows.append(f"  {name}: {_KINDS.get(field.kind, field.kind)}{axes}\n      {about}")
    return "\n".join(rows)
