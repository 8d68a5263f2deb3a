"""Verdicts on claims. A claim is split into cases, such as one for each corpus and classifier."""

from collections.abc import Iterable
from typing import NamedTuple

RULE = (
    "A claim holds if all of its cases do, does not hold if a quarter or fewer do, "
    "and otherwise holds in part."
)


class Case(NamedTuple):
    name: str
    holds: bool
    measurement: str


def verdict(held: int, cases: int) -> str:
    """By `RULE`.

    >>> [verdict(held, 4) for held in (4, 2, 1)]
    ['holds', 'holds in part', 'does not hold']
    """
    return "holds" if held == cases else "holds in part" if 4 * held > cases else "does not hold"


def entry(paper: str, claim: str, test: str, cases: Iterable[Case]) -> dict[str, str]:
    """A row of the ledger. `test` says what a case must show."""
    cases = list(cases)
    held = sum(case.holds for case in cases)
    found = "; ".join(f"{c.name}: {c.measurement}{'' if c.holds else ', fails'}" for c in cases)
    return {
        "paper": paper,
        "claim": claim,
        "verdict": verdict(held, len(cases)),
        "evidence": f"Test: {test[0].lower()}{test[1:]} Met in {held} of {len(cases)}. {found}.",
    }
