"""The oracle: is another implementation's answer valid, and if not, where does it go wrong?

Two right answers can differ, in the order of ties, in signs, in rounding. So a judge checks what
defines an answer, and compares it with `literal`'s only where there is just one.

The judges take their equations from `literal`, and share none with the working forms.
"""

from .checking import assert_valid, check, judge, reference, verify
from .describing import describe
from .exchange import cases
from .operation import OPERATIONS
from .verdict import Verdict

__all__ = [
    "OPERATIONS",
    "Verdict",
    "assert_valid",
    "cases",
    "check",
    "describe",
    "judge",
    "reference",
    "verify",
]
