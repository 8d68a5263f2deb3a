"""Verdicts on claims. A claim is split into cases, such as one for each corpus and classifier."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

VERDICTS = HOLDS, IN_PART, FAILS, UNTESTED = (
    "holds",
    "holds in part",
    "does not hold",
    "cannot be tested here",
)
RULE = (
    "A claim holds if all of its cases do, does not hold if a quarter or fewer do, "
    "and otherwise holds in part."
)


class Case(NamedTuple):
    """One cell of a claim's grid. A `substitute` case is not on the paper's own corpus."""

    row: str
    column: str
    holds: bool
    measurement: str
    substitute: bool = False
    converged: bool = True


def verdict(cases: Sequence[Case]) -> str:
    """By `RULE`.

    >>> [verdict([Case("", "", i < held, "") for i in range(4)]) for held in (4, 2, 1)]
    ['holds', 'holds in part', 'does not hold']
    """
    held = sum(case.holds for case in cases)
    return HOLDS if held == len(cases) else IN_PART if 4 * held > len(cases) else FAILS


def provisos(cases: Sequence[Case]) -> Iterator[str]:
    """What a verdict owes to this rerun, and not to the paper."""
    own, sure = [c for c in cases if not c.substitute], [c for c in cases if c.converged]
    if own and verdict(own) == HOLDS != verdict(cases):
        yield "it fails only on the substitute corpus"
    if not sure:
        yield "it rests on fits that did not converge"
    elif verdict(sure) != verdict(cases):
        yield f"it turns on fits that did not converge, and without them {verdict(sure)}"


def entry(
    paper: str, claim: str, test: str, cases: Iterable[Case], obstacle: str = ""
) -> dict[str, Any]:
    """A row of the ledger. `test` says what a case must show.

    An `obstacle` says why the claim cannot be tested. The cases are then the nearest evidence.
    """
    cases = list(cases)
    found, remark = (
        (UNTESTED, obstacle) if obstacle else (verdict(cases), "; ".join(provisos(cases)))
    )
    kind = "Nearest evidence" if obstacle else "Test"
    held = f"Met in {sum(case.holds for case in cases)} of {len(cases)}."
    return {
        "paper": paper,
        "claim": claim,
        "verdict": f"{found}: {remark}" if remark else found,
        "evidence": f"{kind}: {test[0].lower()}{test[1:]} {held}",
        "cases": [case._asdict() for case in cases],
    }
