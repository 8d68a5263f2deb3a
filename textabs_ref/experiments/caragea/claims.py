"""Each empirical claim of Caragea et al., and the test that it is put to.

A test looks at one panel, which is one corpus with one classifier, and returns whether the claim
holds there and what was measured. Gains are in points of accuracy; "significant" is p < 0.05 in a
paired t test over the folds, as in the paper.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from ...evaluation.significance import paired_t_test
from ..files import Results
from ..ledger import Case, entry
from ..methods import title
from ..results import Difference, Result, best, difference, samples, select, standard_error
from .printed import LU_AND_GETOOR

Finding = tuple[bool, str]
MATCHED = "as many as topic words"  # the variant whose `size` is a number of topics
SUBSTITUTE = "cora-ml"


@dataclass(frozen=True)
class Panel:
    """The rows of one corpus and classifier. `read` gathers those that a test has asked for."""

    results: Results
    corpus: str
    classifier: str
    read: list[Result] = field(default_factory=list)

    def rows(self, features: str, variant: str = "", **wanted: Any) -> list[Result]:
        wanted |= {"corpus": self.corpus, "classifier": self.classifier, "features": features}
        self.read.extend(rows := select(self.results, variant, **wanted))
        return rows

    def curve(self, features: str, variant: str = "") -> dict[int, Result]:
        """The rows whose size is a number, by size."""
        return {r["size"]: r for r in self.rows(features, variant) if isinstance(r["size"], int)}

    def chosen(self, criterion: str) -> Result:
        return self.rows("abstraction", size=criterion)[0]

    @property
    def words(self) -> Result:
        return self.rows("words")[0]

    def gains(self, ours: str, theirs: str, variant: str = "") -> dict[int, Difference]:
        """One curve against another, at the sizes that both have."""
        a, b = self.curve(ours, variant), self.curve(theirs)
        return {size: difference(a[size], b[size]) for size in a if size in b}


def panels(results: Results) -> list[Panel]:
    names = [corpus["name"] for corpus in results["corpora"]]
    return [
        Panel(results, name, classifier) for name in names for classifier in ("svm", "logistic")
    ]


def tally(gains: Sequence[Difference], wins: int, needed: float) -> Finding:
    low, high = min(d.gain for d in gains), max(d.gain for d in gains)
    return (
        wins >= needed,
        f"{wins} of {len(gains)} sizes, gains {100 * low:+.1f} to {100 * high:+.1f}",
    )


def significant_wins(gains: Sequence[Difference], share: float) -> Finding:
    return tally(gains, sum(d.better for d in gains), share * len(gains))


def error_reduction(ours: Result, theirs: Result, claimed: float) -> Finding:
    pairs = zip(samples(ours), samples(theirs))
    cuts = [(a - b) / (1 - b) if b < 1 else 0.0 for a, b in pairs]
    mean, error = fmean(cuts), standard_error(cuts)
    return mean + error >= claimed, f"{mean:.0%} ± {error:.0%} at m = {ours['size']}"


def six_match_all_words(panel: Panel) -> Finding:
    gain = difference(panel.curve("abstraction")[6], panel.words)
    return not gain.worse, str(gain)


def beats_all_words(panel: Panel) -> Finding:
    gains = [difference(row, panel.words) for row in panel.curve("abstraction").values()]
    return significant_wins(gains, 0.5)


def cuts_errors_by_a_quarter(panel: Panel) -> Finding:
    return error_reduction(best(panel.curve("abstraction").values()), panel.words, 0.25)


def beats_selection(panel: Panel) -> Finding:
    return significant_wins(list(panel.gains("abstraction", "mi").values()), 0.5)


def cuts_selections_errors(panel: Panel) -> Finding | None:
    if (panel.corpus, panel.classifier) != ("cora-ml", "svm"):
        return None
    return error_reduction(panel.curve("abstraction")[100], panel.curve("mi")[100], 0.35)


def selection_beats_topics(panel: Panel) -> Finding:
    return significant_wins(list(panel.gains("mi", "topic-distribution").values()), 1)


def selection_trails_topic_words(panel: Panel) -> Finding:
    gains = list(panel.gains("mi", "topic-words", MATCHED).values())
    return tally(gains, sum(d.gain < 0 for d in gains), len(gains) / 2)


def beats_topics(panel: Panel) -> Finding:
    return significant_wins(list(panel.gains("abstraction", "topic-distribution").values()), 1)


def topics_are_poor(panel: Panel) -> Finding:
    gain = difference(best(panel.rows("topic-distribution")), panel.words)
    return gain.worse, str(gain)


def falls_with_more_topics(features: str) -> Callable[[Panel], Finding]:
    def test(panel: Panel) -> Finding:
        curve = panel.curve(features)
        gain = difference(curve[max(curve)], curve[min(curve)])
        return gain.gain < 0, str(gain)

    return test


def beats_few_topic_words(panel: Panel) -> Finding:
    gains = panel.gains("abstraction", "topic-words", MATCHED)
    return gains[min(gains)].better, str(gains[min(gains)])


def ties_many_topic_words(panel: Panel) -> Finding:
    gains = panel.gains("abstraction", "topic-words", MATCHED)
    gain = gains[max(gains)]
    return not (gain.better or gain.worse), str(gain)


def is_best_of_all(panel: Panel) -> Finding:
    others = ("words", "mi", "topic-distribution", "topic-words")
    rival = best([*(r for name in others for r in panel.rows(name)), *panel.rows("mi", MATCHED)])
    gain = difference(best(panel.curve("abstraction").values()), rival)
    return gain.gain > 0, f"{gain} over {rival['features']}"


def stops_early(panel: Panel) -> Finding:
    cuts = [fold["columns"] for c in ("aic", "bic") for fold in panel.chosen(c)["folds"]]
    n = select(panel.results, corpus=panel.corpus, features="words")[0]["columns"]
    return max(cuts) <= n / 20, f"{min(cuts)} to {max(cuts)} of {n:,}"


def bic_is_smaller_and_as_good(panel: Panel) -> Finding:
    aic, bic = panel.chosen("aic"), panel.chosen("bic")
    gain = difference(bic, aic)
    smaller = bic["columns"] < aic["columns"]
    return smaller and not gain.worse, f"m = {bic['columns']} against {aic['columns']}, {gain}"


def both_cuts(panel: Panel, other: Result, passes: Callable[[Difference], bool]) -> Finding:
    aic, bic = (difference(panel.chosen(criterion), other) for criterion in ("aic", "bic"))
    return passes(aic) and passes(bic), f"AIC {aic}, BIC {bic}"


def cut_is_near_the_best(panel: Panel) -> Finding:
    return both_cuts(panel, best(panel.curve("abstraction").values()), lambda d: d.gain > -0.03)


def cut_beats_all_words(panel: Panel) -> Finding:
    return both_cuts(panel, panel.words, lambda d: d.gain > 0)


def cut_beats_lu_and_getoor(panel: Panel) -> Finding | None:
    if panel.classifier != "logistic" or panel.corpus not in LU_AND_GETOOR:
        return None
    worse = min(panel.chosen("aic"), panel.chosen("bic"), key=lambda row: row["accuracy"])
    theirs, error = LU_AND_GETOOR[panel.corpus], standard_error(samples(worse))
    return worse["accuracy"] > theirs, f"{worse['accuracy']:.1%} ± {error:.1%} against {theirs:.1%}"


def reads_like_topics(panel: Panel) -> Finding | None:
    if panel.classifier != "svm":  # no classifier is involved, so one panel a corpus
        return None
    folds = panel.curve("topic-distribution")[100]["folds"]
    ours, theirs = ([f[f"{kind}_coherence"] for f in folds] for kind in ("abstraction", "topic"))
    gain = Difference(fmean(ours) - fmean(theirs), paired_t_test(ours, theirs).pvalue)
    return not gain.worse, f"{fmean(ours):.2f} against {fmean(theirs):.2f}, {gain.significance}"


CLAIMS: list[tuple[str, str, Callable[[Panel], Finding | None]]] = [
    (
        "A handful of abstractions is as accurate as all the words.",
        "Six are not significantly worse.",
        six_match_all_words,
    ),
    (
        "Abstraction is significantly better than all words over a wide range of sizes.",
        "It wins significantly at half of the sizes or more.",
        beats_all_words,
    ),
    (
        "Abstraction removes 25% to 43% of the errors made with all words.",
        "Its best size comes within a standard error of 25%.",
        cuts_errors_by_a_quarter,
    ),
    (
        "Abstraction is significantly better than selection by MI at most sizes.",
        "It wins significantly at half of the sizes or more.",
        beats_selection,
    ),
    (
        "On Cora, with the SVM and 100 features, abstraction removes 35% of MI's errors.",
        "It comes within a standard error of 35%.",
        cuts_selections_errors,
    ),
    (
        "Selection by MI is significantly better than the topic distribution at every size.",
        "It wins significantly at all sizes.",
        selection_beats_topics,
    ),
    (
        "Selection by MI is often worse than the same number of topic words.",
        "It loses at half of the sizes or more.",
        selection_trails_topic_words,
    ),
    (
        "Abstraction is significantly better than the topic distribution at every size.",
        "It wins significantly at all sizes.",
        beats_topics,
    ),
    (
        "The topic distribution classifies very poorly.",
        "Its best size is significantly worse than all words.",
        topics_are_poor,
    ),
    (
        "The topic distribution is worst when there are many topics.",
        "100 topics score below 10.",
        falls_with_more_topics("topic-distribution"),
    ),
    (
        "With few features, abstraction is significantly better than topic words.",
        "It wins significantly against the words of 10 topics.",
        beats_few_topic_words,
    ),
    (
        "With many features, abstraction and topic words do not differ significantly.",
        "Neither wins significantly at 100 topics.",
        ties_many_topic_words,
    ),
    (
        "Topic words get worse as topics are added.",
        "100 topics score below 10.",
        falls_with_more_topics("topic-words"),
    ),
    (
        "Abstraction reaches the highest accuracy of all the methods.",
        "Its best size beats the best of every other.",
        is_best_of_all,
    ),
    (
        "Algorithm 1 stops after a small part of the hierarchy.",
        "Every chosen cut is within a twentieth of the vocabulary.",
        stops_early,
    ),
    (
        "BIC picks smaller cuts than AIC and loses no accuracy.",
        "Its mean cut is smaller, and not significantly worse.",
        bic_is_smaller_and_as_good,
    ),
    (
        "The chosen cut is only slightly worse than the best size picked on test data.",
        "Both criteria are within 3 points, as in the paper's Table 1.",
        cut_is_near_the_best,
    ),
    ("The chosen cut is more accurate than all words.", "Both criteria gain.", cut_beats_all_words),
    (
        "Logistic regression on the chosen cut beats Lu and Getoor's on all words.",
        "The worse criterion is above their figure.",
        cut_beats_lu_and_getoor,
    ),
    (
        "Abstractions are clusters of related words, as easy to interpret as topics.",
        "At 100 of each, their leading words occur together (normalised PMI on test documents) "
        "not significantly less.",
        reads_like_topics,
    ),
]


OBSTACLES: dict[object, str] = {
    cuts_selections_errors: "it is about the paper's own Cora, which could not be found",
    reads_like_topics: "it is about what a person finds easy to interpret",
}


def verdicts(results: Results) -> list[dict[str, Any]]:
    ledger = []
    for claim, wording, test in CLAIMS:
        cases = []
        for panel in panels(results):
            if finding := test(panel):
                doubts = panel.corpus == SUBSTITUTE, all(row["converged"] for row in panel.read)
                cases.append(Case(panel.corpus, title(panel.classifier), *finding, *doubts))
        if cases:
            ledger.append(entry("caragea", claim, wording, cases, OBSTACLES.get(test, "")))
    return ledger
