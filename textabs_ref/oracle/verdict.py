"""What the oracle concludes, and how that reads."""

import json
import textwrap
from dataclasses import dataclass

from .exchange import Case
from .fields import Values
from .tolerance import Fault

LONGEST_INPUT = 1500  # characters shown


@dataclass(repr=False)
class Verdict:
    """True if at least one case ran and none failed. Print it to read it.

    `worst` is the largest share of an allowance that an accepted answer used. After a failure,
    `fault` is what is wrong on `inputs`, which are those of `case` or a shrunk form of them.
    """

    operation: str
    precision: str
    accepted: int = 0
    worst: float = 0.0
    case: Case | None = None
    inputs: Values | None = None
    fault: Fault | None = None
    diagnosis: str | None = None
    replay: str | None = None

    @property
    def passed(self) -> bool:
        return self.accepted > 0 and self.fault is None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        title = f"{self.operation} ({self.precision})"
        if self.passed:
            count = f"{self.accepted} case{'s' * (self.accepted > 1)}"
            margin = f"; at most {self.worst:.1%} of an allowance used" if self.worst else ""
            return f"PASS {title}: {count}{margin}"
        if not (self.case and self.fault):
            return f"FAIL {title}: no case was run"
        rows = {
            "step": self.fault.step,
            "rule": self.fault.rule,
            "found": self.fault.found,
            "matches": self.diagnosis,
            "input" if self.inputs is self.case.inputs else "shrunk": self._shown_inputs(),
            "replay": self.replay,
        }
        lines = [f"FAIL {title}: case {self.case.case} of {self.case.of}, {self.case.about}"]
        for label, text in rows.items():
            if text:
                lines.append(f"  {label:<9}{textwrap.indent(text, ' ' * 11).lstrip()}")
        return "\n".join(lines)

    def _shown_inputs(self) -> str:
        text = json.dumps(self.inputs, default=repr)
        rest = len(text) - LONGEST_INPUT
        return f"{text[:LONGEST_INPUT]} ... and {rest:,} more characters" if rest > 0 else text

    def as_json(self) -> Values:
        fault = self.fault and {key: getattr(self.fault, key) for key in ("step", "rule", "found")}
        case = self.case and self.case.case
        return {"passed": self.passed, **vars(self), "case": case, "fault": fault}
