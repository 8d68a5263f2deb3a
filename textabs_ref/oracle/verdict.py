"""What the oracle concludes, and how that reads."""

import json
import textwrap
from dataclasses import dataclass, field

from .draws import Values
from .exchange import Case
from .tolerance import Fault

LONGEST_INPUT = 600  # characters shown


@dataclass(repr=False)
class Verdict:
    """True if at least one case ran and none failed. Print it to read it.

    `worst` is the largest share of an allowance that an accepted answer used. After a failure,
    `fault` is what is wrong on `inputs`, which are those of `case` or a shrunk form of them. If it
    is only that time or memory ran out on a large case, the verdict is `incomplete`.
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
    incomplete: bool = False
    judged: list[str] = field(default_factory=list)
    unjudged: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.accepted > 0 and self.fault is None

    def __bool__(self) -> bool:
        return self.passed

    @property
    def outcome(self) -> str:
        return "PASS" if self.passed else "INCOMPLETE" if self.incomplete else "FAIL"

    def __repr__(self) -> str:
        title = f"{self.outcome} {self.operation} ({self.precision})"
        rows: dict[str, str | None]
        if self.passed:
            title += f": {self.accepted} case{'s' * (self.accepted > 1)}"
            title += f"; at most {self.worst:.1%} of an allowance used" if self.worst else ""
            rows = {"judged": ", ".join(self.judged), "unjudged": ", ".join(self.unjudged)}
        elif self.case and self.fault:
            title += f": case {self.case.case} of {self.case.of}, {self.case.about}"
            rows = {
                "step": self.fault.step,
                "rule": self.fault.rule,
                "found": self.fault.found,
                "matches": self.diagnosis,
                "input" if self.inputs == self.case.inputs else "shrunk": self._shown_inputs(),
            }
            if self.incomplete:
                advice = "no answer was wrong; --quick, or quick=True, keeps to the small cases"
                rows = {"found": self.fault.found, "so far": advice}
            rows["replay"] = self.replay
        else:
            return f"{title}: no case was run"
        indented = {label: textwrap.indent(text, " " * 11) for label, text in rows.items() if text}
        return "\n".join([title, *(f"  {key:<9}{text.lstrip()}" for key, text in indented.items())])

    def _shown_inputs(self) -> str:
        text = json.dumps(self.inputs, default=repr)
        rest = len(text) - LONGEST_INPUT
        return f"{text[:LONGEST_INPUT]} ... and {rest:,} more characters" if rest > 0 else text

    def as_json(self) -> Values:
        fault = self.fault and {key: getattr(self.fault, key) for key in ("step", "rule", "found")}
        summary = {"passed": self.passed, "outcome": self.outcome}
        return summary | vars(self) | {"case": self.case and self.case.case, "fault": fault}
