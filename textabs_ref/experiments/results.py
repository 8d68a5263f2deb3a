"""Trials gathered into rows of results, one for each method, and comparisons between rows."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean, stdev, variance
from typing import Any, NamedTuple

from ..evaluation.significance import paired_t_test, two_sided_tail
from .files import Results
from .trials import Trial

Result = dict[str, Any]  # a row of `results.json`: one method, size and classifier on one corpus

KEY = ("corpus", "features", "size", "classifier", "variant")
AVERAGED = ("accuracy", "micro_f1", "macro_f1", "columns")
SIGNIFICANT = 0.05


def gather(batches: Iterable[Sequence[Trial]]) -> Results:
    """The parts of a result that come from trials, which must arrive in the order of their folds.

    `results` has the rows of the usual methods, and `variants` those of departures from them.
    `words` and `hierarchies` describe the features of the first fold.
    """
    groups: dict[tuple[Any, ...], list[Trial]] = {}
    for batch in batches:
        for trial in batch:
            groups.setdefault(tuple(trial[name] for name in KEY), []).append(trial)
    rows = [_row(trials) for trials in groups.values()]
    firsts = [trials[0] for trials in groups.values() if not trials[0]["variant"]]
    described = {
        (t["corpus"], t["features"], t["size"]): t["words"] for t in firsts if t.get("words")
    }
    return {
        "results": [row for row in rows if "variant" not in row],
        "variants": [row for row in rows if "variant" in row],
        "words": [
            dict(zip(KEY, key), words=[" ".join(words) for words in lists])
            for key, lists in described.items()
        ],
        "hierarchies": {t["corpus"]: t["hierarchy"] for t in firsts if "hierarchy" in t},
    }


def _row(trials: Sequence[Trial]) -> Result:
    first = trials[0]
    row = {name: first[name] for name in KEY if name != "variant" or first[name]}
    row |= {name: fmean(trial[name] for trial in trials) for name in AVERAGED if name in first}
    row["columns"] = round(row["columns"])
    row["converged"] = all(trial["converged"] for trial in trials)
    elsewhere = {*KEY, "words", "hierarchy", "predicted"}
    row["folds"] = [{k: x for k, x in trial.items() if k not in elsewhere} for trial in trials]
    return row


def select(results: Results, variant: str = "", **wanted: Any) -> list[Result]:
    """The rows whose fields have these values."""
    rows = results["variants"] if variant else results["results"]
    return [
        row
        for row in rows
        if row.get("variant", "") == variant and all(row[k] == x for k, x in wanted.items())
    ]


def main_score(row: Result) -> str:
    return "accuracy" if "accuracy" in row else "micro_f1"


def best(rows: Iterable[Result], score: str = "") -> Result:
    """The row that scores highest on the test data; the first on ties."""
    return max(rows, key=lambda row: row[score or main_score(row)])


def samples(row: Result, score: str = "") -> list[float]:
    """A score on each fold. A fixed split has its test slices or, for macro-F1, its classes."""
    first = row["folds"][0]
    if "slices" in first:
        return list(first["class_f1" if score == "macro_f1" else "slices"])
    return [fold[score or main_score(row)] for fold in row["folds"]]


def standard_error(values: Sequence[float]) -> float:
    return stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0


class Difference(NamedTuple):
    gain: float
    pvalue: float

    @property
    def better(self) -> bool:
        return self.gain > 0 and self.pvalue < SIGNIFICANT

    @property
    def worse(self) -> bool:
        return self.gain < 0 and self.pvalue < SIGNIFICANT

    @property
    def significance(self) -> str:
        return "p < 0.001" if self.pvalue < 0.001 else f"p = {self.pvalue:.3f}"

    def __str__(self) -> str:
        """In points, which are hundredths."""
        return f"{100 * self.gain:+.1f} ({self.significance})"


def difference(a: Result, b: Result, score: str = "") -> Difference:
    """By how much a beats b, with the two-sided p-value of a paired t test on their samples."""
    score = score or main_score(a)
    ours, theirs = samples(a, score), samples(b, score)
    pvalue = paired_t_test(ours, theirs).pvalue if len(ours) > 1 else 1.0
    return Difference(a[score] - b[score], pvalue)


def selected_difference(a: Result, b: Result, tested: int, tried: int) -> Difference:
    """`difference`, for a row that was picked as the best of `tried`, on `tested` documents.

    The plain test would cry "better" too often, for three reasons:

    - Folds share training documents. So for k folds, the variance of the mean gain is s² times
      1/k + 1/(k - 1), and not 1/k (Nadeau and Bengio 2003). Slices of a test part keep 1/k.
    - A few gains can be equal by luck. But a gain of g on n documents needs g n disagreements,
      which alone give s² = g (1 - g) / n.
    - The best of many rows is the luckiest too. So p is multiplied by their number (Bonferroni).
    """
    gain, pairs = a[main_score(a)] - b[main_score(b)], list(zip(samples(a), samples(b)))
    if (k := len(pairs)) < 2 or not gain:
        return Difference(gain, 1.0)
    least = abs(gain) * (1 - abs(gain)) * k / tested
    spread = max(variance(ours - theirs for ours, theirs in pairs), least)
    overlap = 1 / (k - 1) if len(a["folds"]) > 1 else 0.0
    t = gain / math.sqrt(spread * (1 / k + overlap)) if spread else math.inf
    return Difference(gain, min(1.0, tried * two_sided_tail(t, k - 1)))
