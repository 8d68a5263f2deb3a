"""Each empirical claim of Zeng, Wang and Nie, and the test that it is put to.

Gains are in points of F1. The paper has no significance tests. The p-values here are from paired
t tests: over ten slices of the test stories for micro-F1, and over the categories for macro-F1.
"At its best" is the paper's own practice: the dimension is picked on the test data.
"""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import Any

from ..files import Results
from ..ledger import Case, entry
from ..methods import title
from ..results import Difference, Result, best, difference, samples, select, standard_error

BASELINES = {"svmlight": "ltc", "svm": "chi2", "knn": "ltc", "c45": "chi2"}
SCORES = {"micro_f1": "micro-F1", "macro_f1": "macro-F1"}
RARE, COMMON = 20, 100  # training stories: fewer than the first, at least the second
MUCH = 0.05  # what "much" and "substantially" are taken to mean


def curve(results: Results, features: str, classifier: str) -> list[Result]:
    return select(results, features=features, classifier=classifier)


def baseline(results: Results, classifier: str) -> Result:
    [row] = curve(results, BASELINES[classifier], classifier)
    return row


def over_baseline(results: Results, features: str, classifier: str, score: str) -> Difference:
    """The gain of a projection, at its best, over the classifier's baseline."""
    top = best(curve(results, features, classifier), score)
    return difference(top, baseline(results, classifier), score)


def pls_over_lsi(results: Results, classifier: str, score: str) -> list[Difference]:
    pairs = zip(curve(results, "pls", classifier), curve(results, "lsi", classifier))
    return [difference(pls, lsi, score) for pls, lsi in pairs]


def at_every_size(results: Results, classifier: str, score: str, margin: float) -> Case:
    gains = pls_over_lsi(results, classifier, score)
    wins = sum(d.gain > margin for d in gains)
    return Case(
        SCORES[score],
        title(classifier),
        wins == len(gains),
        f"{wins} of {len(gains)} sizes, the least {min(gains)}",
    )


def pls_always_wins(results: Results) -> Iterator[Case]:
    for classifier in BASELINES:
        for score in SCORES:
            yield at_every_size(results, classifier, score, 0)


def lsi_is_far_behind(results: Results) -> Iterator[Case]:
    for classifier in BASELINES:
        yield at_every_size(results, classifier, "macro_f1", MUCH)


def lsi_against_baseline(
    classifier: str, passes: Callable[[float], bool]
) -> Callable[[Results], Iterator[Case]]:
    def test(results: Results) -> Iterator[Case]:
        for score, kind in SCORES.items():
            gain = over_baseline(results, "lsi", classifier, score)
            yield Case(kind, title(classifier), passes(gain.gain), str(gain))

    return test


def pls_against_baselines(score: str, margin: float) -> Callable[[Results], Iterator[Case]]:
    def test(results: Results) -> Iterator[Case]:
        for classifier in BASELINES:
            gain = over_baseline(results, "pls", classifier, score)
            yield Case(SCORES[score], title(classifier), gain.gain > margin, str(gain))

    return test


def printed_figures_return(results: Results) -> Iterator[Case]:
    for printed in results["printed"]:
        row = best(curve(results, printed["features"], printed["classifier"]))
        ours, theirs, error = row["micro_f1"], printed["micro_f1"], standard_error(samples(row))
        measurement = f"{ours:.4f} ± {error:.4f} against {theirs}"
        yield Case("micro-F1", title(printed["features"]), abs(ours - theirs) <= 0.01, measurement)


def best_dimension_is_low(results: Results) -> Iterator[Case]:
    for classifier in BASELINES:
        rows = curve(results, "pls", classifier)
        top, claimed = best(rows), best(row for row in rows if 80 <= row["size"] <= 100)
        lead = "" if top is claimed else f", ahead by {difference(top, claimed)}"
        yield Case("micro-F1", title(classifier), top is claimed, f"best at {top['size']}{lead}")


def macro_gains_more(results: Results) -> Iterator[Case]:
    for classifier in BASELINES:
        pls, lsi = curve(results, "pls", classifier), curve(results, "lsi", classifier)
        micro, macro = (difference(best(pls, score), best(lsi, score), score) for score in SCORES)
        yield Case(
            "both", title(classifier), macro.gain > micro.gain, f"micro {micro}, macro {macro}"
        )


def small_classes_gain_most(results: Results) -> Iterator[Case]:
    sizes = [category["train_size"] for category in results["categories"]]
    for classifier in BASELINES:
        [pls], [lsi] = (
            select(results, features=f, classifier=classifier, size=100) for f in ("pls", "lsi")
        )
        gains = [a - b for a, b in zip(samples(pls, "macro_f1"), samples(lsi, "macro_f1"))]
        rare = [gain for gain, size in zip(gains, sizes) if size < RARE] or [0.0]
        common = [gain for gain, size in zip(gains, sizes) if size >= COMMON] or [0.0]
        spreads = [f"{100 * fmean(g):+.1f} ± {100 * standard_error(g):.1f}" for g in (rare, common)]
        yield Case(
            "F1",
            title(classifier),
            fmean(rare) > fmean(common),
            "rare {}, common {}".format(*spreads),
        )


CLAIMS: list[tuple[str, str, Callable[[Results], Iterator[Case]]]] = [
    ("PLS is better than LSI in every case.", "It is ahead at every dimension.", pls_always_wins),
    (
        "PLS gains most over LSI on small categories.",
        f"At 100 dimensions, categories of under {RARE} training stories gain more than those of "
        f"{COMMON} or more.",
        small_classes_gain_most,
    ),
    (
        "LSI improves on all terms with SVMlight.",
        "At its best it is ahead.",
        lsi_against_baseline("svmlight", lambda gain: gain > 0),
    ),
    (
        "LSI is worse than all terms with kNN.",
        "At its best it is behind.",
        lsi_against_baseline("knn", lambda gain: gain < 0),
    ),
    (
        "LSI is much worse than chi-square selection with C4.5.",
        "At its best it is 5 points behind.",
        lsi_against_baseline("c45", lambda gain: gain < -MUCH),
    ),
    (
        "PLS raises micro-F1 with every classifier.",
        "At its best it is ahead of the baseline.",
        pls_against_baselines("micro_f1", 0),
    ),
    (
        "PLS raises macro-F1 substantially with every classifier.",
        "At its best it is 5 points ahead of the baseline.",
        pls_against_baselines("macro_f1", MUCH),
    ),
    (
        "With SVMlight the best micro-F1 is 0.8627 on terms, 0.8808 on LSI and 0.8904 on PLS.",
        "Ours is within 0.01.",
        printed_figures_return,
    ),
    (
        "LSI's macro-F1 is always much lower than that of PLS.",
        "It is 5 points behind at every dimension.",
        lsi_is_far_behind,
    ),
    (
        "PLS has its best micro-F1 at 80 to 100 dimensions.",
        "No other dimension scores higher.",
        best_dimension_is_low,
    ),
    (
        "PLS gains less over LSI in micro-F1 than in macro-F1.",
        "That is so with each at its best.",
        macro_gains_more,
    ),
]


def verdicts(results: Results) -> list[dict[str, Any]]:
    return [entry("zeng", claim, wording, test(results)) for claim, wording, test in CLAIMS]
