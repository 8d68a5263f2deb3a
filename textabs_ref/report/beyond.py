"""The tables that a full reproduction adds to each paper's own."""

from ..experiments.caragea_claims import Panel, panels
from ..experiments.files import Results
from ..experiments.rows import Row, best, difference, select
from .blocks import Table
from .common import CLASSIFIERS, F1S, FEATURES, SCORES, f1_cells, percent, size_of, star_note

GAIN_HEADER = ("corpus", "features", "size", "classifier", "accuracy, %")


def caragea(results: Results) -> list[Table]:
    svms = [panel for panel in panels(results) if panel.classifier == "svm"]
    return [zengs_methods(svms), leak(svms), tuned_accuracy(svms)]


def zeng(results: Results) -> list[Table]:
    return [unstated_choices(results), carageas_methods(results), tuned_f1(results)]


def best_abstraction(panel: Panel) -> Row:
    return best(panel.curve("abstraction").values())


def gain_line(row: Row, rival: Row) -> list[str]:
    """The cells under `GAIN_HEADER`, and then the gain."""
    method = [FEATURES[row["features"]], size_of(row), CLASSIFIERS[row["classifier"]]]
    return [row["corpus"], *method, percent(row), str(difference(row, rival))]


def zengs_methods(svms: list[Panel]) -> Table:
    lines = [
        gain_line(row, best_abstraction(panel))
        for panel in svms
        for features in ("ltc", "lsi", "pls")
        for row in select(panel.results, corpus=panel.corpus, features=features)
    ]
    title = "The other paper's methods, and plain ltc"
    note = (
        "The comparison is with abstraction and the SVM, at the size that is best on the test data."
    )
    return Table(title, [*GAIN_HEADER, "over abstraction"], lines, "llrlrr", note)


def leak(svms: list[Panel]) -> Table:
    lines = [
        gain_line(row, panel.curve("abstraction")[row["size"]])
        for panel in svms
        for row in panel.rows("abstraction", "leak")
    ]
    title = "What a hierarchy built from all the labels falsely gains"
    note = "These figures come from a leak, made on purpose. They estimate nothing."
    return Table(title, [*GAIN_HEADER, "false gain"], lines, "llrlrr", note)


def tuned_accuracy(svms: list[Panel]) -> Table:
    lines = []
    for panel in svms:
        [row] = select(panel.results, "tuned", corpus=panel.corpus)
        gain = difference(row, best_abstraction(panel))
        choices = ("({min_df}, {size}, {C:g})".format(**fold["chosen"]) for fold in row["folds"])
        lines.append([panel.corpus, percent(row), str(gain), " ".join(choices)])
    title = "ltc, PLS and an SVM, tuned inside the training data"
    header = ["corpus", "accuracy, %", "over abstraction", "(min_df, dimensions, C) in each fold"]
    note = "The aim was 76% on CiteSeer with at most 25 features."
    return Table(title, header, lines, "lrrl", note)


def unstated_choices(results: Results) -> Table:
    lines = []
    for row in (row for row in results["variants"] if row["variant"] != "tuned"):
        [usual] = select(results, **{key: row[key] for key in ("features", "size", "classifier")})
        method = f"{FEATURES[row['features']]} {row['size'] or ''}".strip()
        changes = [f"{row[score]:.4f}, {difference(row, usual, score)}" for score in F1S]
        lines.append([f"{method}, {CLASSIFIERS[row['classifier']]}", row["variant"], *changes])
    header = ["method", "instead", "micro-F1", "macro-F1"]
    note = (
        "Each row changes one choice, and gives the change from the usual method in points. The "
        "usual centring, scaling and unit length were themselves found by trying readings against "
        "the paper's test figures, so agreement with those figures is no independent evidence."
    )
    return Table("What each unstated choice is worth", header, sorted(lines), "llrr", note)


def carageas_methods(results: Results) -> Table:
    rows = [r for name in ("words", "mi", "abstraction") for r in select(results, features=name)]
    lines = [[FEATURES[row["features"]], size_of(row), *f1_cells(row)] for row in rows]
    header = ["features", "size", "micro-F1", "macro-F1"]
    note = (
        "On raw counts with SMO, as Caragea et al. do it. The 2,000 best terms by MI are "
        "abstracted."
    )
    return Table("The other paper's methods", header, lines, "lrrr", note + star_note(rows))


def tuned_f1(results: Results) -> Table:
    [tuned] = select(results, "tuned")
    [usual] = select(results, features="pls", size=100, classifier="svmlight")
    lines = [
        [SCORES[score], f"{tuned[score]:.4f}", str(difference(tuned, usual, score)), aim]
        for score, aim in zip(F1S, ("0.895", "0.55"))
    ]
    chosen = tuned["folds"][0]["chosen"]
    note = "Chosen for micro-F1: {size} dimensions, C = {C:g}, and labels above {threshold:g}"
    note += ", or the best label where none is." if chosen["at_least_one"] else "."
    title = "PLS and an SVM, tuned inside the training data"
    header = ["", "tuned", "over PLS 100", "the aim"]
    return Table(title, header, lines, "lrrr", note.format(**chosen))
