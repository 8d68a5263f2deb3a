"""The report of `reproduce caragea`."""

from collections.abc import Iterator
from heapq import nlargest
from random import Random
from typing import Any

from ..experiments.caragea.claims import MATCHED, Panel, panels
from ..experiments.caragea.printed import PAPER_CORPORA
from ..experiments.files import Results
from ..experiments.methods import title
from ..experiments.results import Result, best, difference, select
from .blocks import Block, Chart, Heading, Paragraph, Point, Report, Series, Table
from .common import (
    by_method,
    hierarchy_trees,
    introduction,
    ledger,
    percent,
    point,
    size_of,
    star_note,
    tally,
    word_lists,
)

PAPERS_FEATURES = ("words", "mi", "abstraction", "topic-distribution", "topic-words")
GAIN_HEADER = ("corpus", "features", "size", "classifier", "accuracy, %")


def report(results: Results) -> Report:
    full = results["settings"]["full"]
    blocks: list[Block] = [Paragraph(finding(results)), *map(by_size, panels(results)[:2])]
    blocks += (Paragraph(introduction(corpus)) for corpus in results["corpora"])
    if full:
        blocks += ledger(
            results["claims"],
            "A star marks a case in which a solver did not converge. Gains are in points of "
            "accuracy, and p-values are from paired t tests over the five folds, uncorrected, as "
            f"in the paper. LDA ran for {results['settings']['sweeps']:,} sweeps (--sweeps).",
        )
    blocks += [
        Heading("The rest of Figure 3" if full else "Accuracy"),
        *map(by_size, panels(results)[2:]),
    ]
    blocks += map(by_topic_words, panels(results) if full else [])
    blocks += (accuracy_table(results, corpus["name"]) for corpus in results["corpora"])
    if full:
        svms = [panel for panel in panels(results) if panel.classifier == "svm"]
        blocks += [
            matched_table(results),
            Heading("Significance"),
            *(t_tests(results, corpus["name"]) for corpus in results["corpora"]),
            Heading("Table 1"),
            table_1(results),
            Heading("Table 2"),
            table_2(results, results["corpora"][-1]["name"]),
            Heading("Beyond the paper"),
            zengs_methods(svms),
            leak(svms),
            tuned_accuracy(svms),
            *misread_topics(results),
        ]
    blocks += hierarchy_trees(results)
    return Report(
        "Caragea et al.: classifying scientific publications using abstract features", blocks
    )


def finding(results: Results) -> str:
    panel = panels(results)[0]
    top = best_abstraction(panel)
    rivals = {f"all {panel.words['columns']:,} words": panel.words}
    rivals[f"{top['size']} words chosen by mutual information"] = panel.curve("mi")[top["size"]]
    for name, features in ("LDA's topics", "topic-distribution"), ("ltc weights", "ltc"):
        if rows := select(results, corpus=panel.corpus, features=features):
            rivals[f"{name} at their best"] = best(rows)
    others = ", ".join(f"{row['accuracy']:.1%} for {name}" for name, row in rivals.items())
    return (
        f"On {panel.corpus}, with the SVM, abstraction's best is {top['accuracy']:.1%} accuracy "
        f"from {top['size']} features, against {others}. {tally(results['claims'])}"
    ).strip()


def printed(results: Results, **wanted: Any) -> list[dict[str, Any]]:
    return [p for p in results["printed"] if all(p[k] == x for k, x in wanted.items())]


def accuracy_table(results: Results, corpus: str) -> Table:
    """Our rows, with each figure of the paper's beside the row that is nearest to it in size."""
    rows = [r for name in PAPERS_FEATURES for r in select(results, corpus=corpus, features=name)]
    rows = [row for row in rows if not isinstance(row["size"], str)]
    beside: dict[tuple[str, Any], list[str]] = {}
    for figure in printed(results, corpus=corpus):
        if not isinstance(figure["size"], str):
            same = (row for row in rows if row["features"] == figure["features"])
            nearest = min(same, key=lambda row: abs(row["columns"] - figure["columns"]))
            name, size = title(figure["classifier"]).split()[0], figure["columns"]
            text = f"{100 * figure['accuracy']:.2f} ({name}, {size:,})"
            beside.setdefault((nearest["features"], nearest["size"]), []).append(text)
    lines = []
    for method in by_method(rows):
        svm, logistic = method["svm"], method["logistic"]
        theirs = "; ".join(beside.get((svm["features"], svm["size"]), []))
        name = title(svm["features"])
        lines.append([name, size_of(svm), percent(svm), percent(logistic), theirs])
    paper = f"the paper, on its {PAPER_CORPORA.get(corpus, 'corpus')}"
    header = ["features", "size", title("svm"), "logistic", paper]
    note = "± is the standard error over five folds. In brackets: the paper's classifier and size."
    note += star_note(rows)
    return Table(f"Accuracy on {corpus}, %", header, lines, "lrrrl", note)


def panel_chart(panel: Panel, name: str, series: list[Series], note: str) -> Chart:
    return Chart(
        f"caragea-{panel.corpus}-{panel.classifier}-{name}",
        f"{panel.corpus}, {title(panel.classifier)}",
        "number of features",
        "accuracy, %",
        [Series("all words", [point(panel.words, panel.words["columns"])], "level"), *series],
        log_x=True,
        note=f"{note} Bars are one standard error over five folds.",
    )


def by_size(panel: Panel) -> Chart:
    """Figure 3 (a) and (b). At m = n, abstraction and selection both are all the words."""
    series = []
    for features in ("abstraction", "mi", "topic-distribution"):
        rows = list(panel.curve(features).values())
        if features != "topic-distribution":
            rows = [row for row in rows if row["size"] < panel.words["columns"]] + [panel.words]
        if rows:
            series.append(Series(title(features), [point(row, row["columns"]) for row in rows]))
    figures = [
        Point(
            p["columns"],
            100 * p["accuracy"],
            label=f"{title(p['features'])} {100 * p['accuracy']:.2f}",
        )
        for p in printed(panel.results, corpus=panel.corpus, classifier=panel.classifier)
        if not isinstance(p["size"], str)
    ]
    if figures:
        series.append(Series(f"the paper, on its {PAPER_CORPORA[panel.corpus]}", figures, "points"))
    return panel_chart(panel, "sizes", series, "The last point of a curve is m = n.")


def by_topic_words(panel: Panel) -> Chart:
    """Figure 3 (c) and (d)."""
    series = [
        Series(
            title(features),
            [point(row, row["columns"]) for row in panel.rows(features, variant)],
        )
        for features, variant in (("abstraction", MATCHED), ("mi", MATCHED), ("topic-words", ""))
    ]
    note = "Each method gets as many features as 10, 25, 50 and 100 topics have topic words."
    return panel_chart(panel, "topic-words", series, note)


def matched_table(results: Results) -> Table:
    lines, rows = [], []
    for panel in panels(results):
        gains = panel.gains("abstraction", "topic-words", MATCHED)
        for t, words in panel.curve("topic-words").items():
            trio = [words, panel.curve("mi", MATCHED)[t], panel.curve("abstraction", MATCHED)[t]]
            lines.append([name_of(panel), size_of(words), *map(percent, trio), str(gains[t])])
            rows += trio
    header = ["", "topics (words)", "topic words", "MI", "abstraction", "abstraction's gain"]
    return Table(
        "Accuracy at as many features as topic words, %",
        header,
        lines,
        "lrrrrr",
        "The gain is over topic words." + star_note(rows),
    )


def name_of(panel: Panel) -> str:
    return f"{panel.corpus}, {title(panel.classifier)}"


def t_tests(results: Results, corpus: str) -> Table:
    lines = []
    for panel in (panel for panel in panels(results) if panel.corpus == corpus):
        rivals = [panel.gains("abstraction", name) for name in ("mi", "topic-distribution")]
        for m, row in panel.curve("abstraction").items():
            gains = [difference(row, panel.words), *(rival.get(m, "") for rival in rivals)]
            lines.append([title(panel.classifier), str(m), *map(str, gains)])
    header = ["classifier", "m", "over all words", "over MI", "over the topic distribution"]
    note = "In points of accuracy, with the p-value of a paired t test over five folds."
    return Table(f"Abstraction's gain on {corpus}", header, lines, "lrrrr", note)


def table_1(results: Results) -> Table:
    def cell(found: dict[str, Any]) -> str:
        return f"{found['columns']}: {100 * found['accuracy']:.1f}"

    lines = []
    for panel in panels(results):
        figures = printed(
            results, corpus=panel.corpus, classifier=panel.classifier, features="abstraction"
        )
        peak = best(panel.curve("abstraction").values())
        cuts = [
            (c.upper(), panel.chosen(c), [p for p in figures if p["size"] == c])
            for c in ("aic", "bic")
        ]
        cuts.append(("best", peak, [p for p in figures if isinstance(p["size"], int)]))
        for name, row, theirs in cuts:
            paper = cell(best(theirs)) if theirs else ""
            lines.append([name_of(panel), name, *map(cell, row["folds"]), cell(row), paper])
    header = ["", "cut", *(f"fold {i}" for i in range(1, 6)), "mean", "paper"]
    note = (
        'Each cell is m: accuracy in %. The "best" m is picked on the test data, so it is no fair '
        "estimate. The paper does not say how it counts parameters, which decides the cut sizes."
    )
    return Table("The cuts that Algorithm 1 chooses", header, lines, "ll" + "r" * 7, note)


def table_2(results: Results, corpus: str) -> Table:
    """As in the paper: three abstractions drawn at random, and the topic that best matches each."""
    topics = word_lists(results, corpus, "topic-distribution", 100)
    abstractions = list(enumerate(word_lists(results, corpus, "abstraction", 100), 1))
    enough = min(nlargest(3, (len(words) for _, words in abstractions)))  # a full list, as a rule
    candidates = [(i, words) for i, words in abstractions if len(words) >= enough]
    lines = []
    for i, words in Random(results["settings"]["seed"]).sample(candidates, min(3, len(candidates))):
        j = max(range(len(topics)), key=lambda j: len({*words} & {*topics[j]}))
        for name, own, other in (
            (f"abstraction {i}", words, topics[j]),
            (f"topic {j + 1}", topics[j], words),
        ):
            lines.append([name, ", ".join(w.upper() if w in other else w for w in own)])
    note = (
        "From the first fold. Words in capitals are in both; a stem is shown as its commonest word."
    )
    return Table(
        f"Three of 100 abstractions on {corpus}, and the nearest of 100 topics",
        ["", "leading words"],
        lines,
        "ll",
        note,
    )


def best_abstraction(panel: Panel) -> Result:
    return best(panel.curve("abstraction").values())


def gain_line(row: Result, rival: Result) -> list[str]:
    """The cells under `GAIN_HEADER`, and then the gain."""
    method = [title(row["features"]), size_of(row), title(row["classifier"])]
    return [row["corpus"], *method, percent(row), str(difference(row, rival))]


def zengs_methods(svms: list[Panel]) -> Table:
    lines = [
        gain_line(row, best_abstraction(panel))
        for panel in svms
        for features in ("ltc", "lsi", "pls")
        for row in select(panel.results, corpus=panel.corpus, features=features)
    ]
    caption = "The other paper's methods, and plain ltc"
    note = (
        "The comparison is with abstraction and the SVM, at the size that is best on the test data."
    )
    return Table(caption, [*GAIN_HEADER, "over abstraction"], lines, "llrlrr", note)


def leak(svms: list[Panel]) -> Table:
    lines = [
        gain_line(row, panel.curve("abstraction")[row["size"]])
        for panel in svms
        for row in panel.rows("abstraction", "leak")
    ]
    caption = "What a hierarchy built from all the labels falsely gains"
    note = "These figures come from a leak, made on purpose. They estimate nothing."
    return Table(caption, [*GAIN_HEADER, "false gain"], lines, "llrlrr", note)


def tuned_accuracy(svms: list[Panel]) -> Table:
    lines = []
    for panel in svms:
        [row] = select(panel.results, "tuned", corpus=panel.corpus)
        gain = difference(row, best_abstraction(panel))
        choices = ("({min_df}, {size}, {C:g})".format(**fold["chosen"]) for fold in row["folds"])
        lines.append([panel.corpus, percent(row), str(gain), " ".join(choices)])
    caption = "ltc, PLS and an SVM, tuned inside the training data"
    header = ["corpus", "accuracy, %", "over abstraction", "(min_df, dimensions, C) in each fold"]
    return Table(caption, header, lines, "lrrl")


def misread_topics(results: Results) -> Iterator[Table]:
    lines = []
    for row in results["variants"]:
        if row["features"] == "topic-distribution":
            usual = Panel(results, row["corpus"], "svm").curve("topic-distribution")[row["size"]]
            lines.append(
                [row["corpus"], str(row["size"]), row["variant"], percent(row), percent(usual)]
            )
    header = ["corpus", "topics", "the columns are", "accuracy, %", "read rightly"]
    note = (
        "Some of MALLET's output lists each document's topics from the heaviest down. These rows "
        "misread it on purpose, by position. They are no evidence of what the authors did."
    )
    if lines:
        yield Table(
            "How the topic distribution can come out very poor", header, lines, "lrlrr", note
        )
