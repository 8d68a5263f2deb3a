"""Whether a split of C4.5 is a best one. Every admissible cut is scored from its table of counts.

A tie or a rounding error can change which cut an attribute offers, whether it offers one, and so
the mean gain. A choice is a fault only if no such reading allows it.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from ...literal import c45
from ...literal.c45 import GAP, NEARLY, TIE
from ...literal.vectors import Vector
from ..tolerance import Fault
from .tree_pruning import Question, Training


class Cut(NamedTuple):
    below: float  # the values on either side of it
    above: float
    gain: float
    divisor: float  # of the gain, in the gain ratio


def threshold(cut: Cut, line: Vector, training: Training) -> float:
    """Of an attribute's sorted values, the line, only those within the cut need be looked at."""
    if training.rules.midpoints:
        return (cut.below + cut.above) / 2
    within = line[bisect_left(line, cut.below) : bisect_left(line, cut.above)]
    return c45.threshold(cut.below, cut.above, within)


def admissible_cuts(cases: Sequence[int], training: Training) -> dict[int, list[Cut]]:
    """For each attribute that has any."""
    labels, n = [training.y[i] for i in cases], len(cases)
    if len(set(labels)) == 1:
        return {}
    totals, least = Counter(labels), c45.least_side(n, len(set(training.y)))
    found: dict[int, list[Cut]] = {}
    for attribute, column in enumerate(training.X[cases].T):
        if not column.values:
            continue
        at_value: dict[float, Counter[int]] = defaultdict(Counter)
        for i, x in column.items():
            at_value[x][labels[i]] += 1
        if zeros := totals - Counter(labels[i] for i in column.columns):
            at_value[0.0] = zeros
        left, tables = [0] * len(totals), []
        for below, above in pairwise(sorted(at_value)):
            left = [count + at_value[below][c] for count, c in zip(left, totals)]
            if below + GAP < above and least <= sum(left) <= n - least:
                tables.append((below, above, left, [totals[c] - x for x, c in zip(left, totals)]))
        for below, above, *table in tables:
            charge = math.log2(len(tables)) / n if training.rules.charged else 0.0
            divisor = c45.info([sum(side) for side in table]) if training.rules.by_ratio else 1
            cut = Cut(below, above, c45.gain(*table) - charge, divisor)
            found.setdefault(attribute, []).append(cut)
    return found


def _noise(cases: Sequence[int], training: Training) -> float:
    """In a gain, which may be a difference of entropies of size log₂ n."""
    return training.tolerance.rounding(4, math.log2(len(cases)))


def _best_gains(cuts: dict[int, list[Cut]]) -> dict[int, float]:
    return {attribute: max(cut.gain for cut in own) for attribute, own in cuts.items()}


def judge_leaf(cases: Sequence[int], training: Training, step: str) -> None:
    for attribute, gain in _best_gains(admissible_cuts(cases, training)).items():
        found = f"this is a leaf, but attribute {attribute} gains {gain:.6g}"
        rule = "C4.5 splits a node if some attribute has a positive gain"
        training.tolerance.require(gain, 2 * TIE + _noise(cases, training), rule, step, found)


def judge_split(asked: Question, cases: Sequence[int], training: Training, step: str) -> Question:
    """The question, with its threshold freed of rounding."""
    tolerance = training.tolerance
    cuts, noise = admissible_cuts(cases, training), _noise(cases, training)
    gains, tie, j = _best_gains(cuts), TIE + 2 * noise, asked.attribute
    if gains.get(j, -1) < TIE - noise:
        rule = "C4.5 splits only on an admissible cut with a positive gain"
        found = f"its best gain is {gains[j]:.6g}" if j in gains else "it has no admissible cut"
        raise Fault(rule, step, f"it splits on attribute {j}, and {found}")

    line = sorted(training.column(j))
    cut = min(cuts[j], key=lambda cut: abs(threshold(cut, line, training) - asked.threshold))
    right = threshold(cut, line, training)
    rule = "C4.5's threshold is the last value in X not above the midpoint of an admissible cut"
    tolerance.close(asked.threshold, right, tolerance.rounding(1, abs(right)), rule, step)
    rule = "an attribute offers its cut of highest gain"
    found = f"this cut of attribute {j} gains {cut.gain:.6g}, and its best {gains[j]:.6g}"
    tolerance.require(gains[j] - cut.gain, tie, rule, step, found)

    # Doubtful offers gain next to nothing, so they can only lower the mean.
    sure = {attribute: gain for attribute, gain in gains.items() if gain >= TIE + tie}
    lowest_mean = fmean(gain for gain in gains.values() if gain >= TIE - noise)
    highest_mean = fmean(sure.values()) if sure else lowest_mean
    rule = "C4.5 takes the best gain ratio among the offers of at least average gain"
    found = f"attribute {j} gains {gains[j]:.6g}, and the mean is {lowest_mean:.6g}"
    tolerance.require(lowest_mean - NEARLY - gains[j], tie, rule, step, found)
    for other, gain in sure.items():
        if gain >= highest_mean - NEARLY + tie:
            tied = (rival for rival in cuts[other] if rival.gain >= gain - tie)
            rival = min(tied, key=lambda rival: rival.gain / rival.divisor)
            own, theirs = cut.gain / cut.divisor, rival.gain / rival.divisor
            found = f"attribute {j} has the ratio {own:.6g}, and attribute {other} {theirs:.6g}"
            allowance = TIE + noise / cut.divisor + noise / rival.divisor
            tolerance.require(theirs - own, allowance, rule, step, found)
    return Question(j, right)
