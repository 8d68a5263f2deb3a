"""The report of `reproduce zeng`."""

from collections.abc import Iterator
from statistics import fmean, median

from ..experiments.files import Results
from ..experiments.methods import title
from ..experiments.results import Result, difference, samples, select, standard_error
from ..experiments.zeng.claims import BASELINES, COMMON, RARE, baseline, curve
from .blocks import Block, Chart, Heading, Paragraph, Point, Report, Series, Table
from .common import (
    F1S,
    SCORES,
    f1_cells,
    fraction,
    hierarchy_trees,
    introduction,
    ledger,
    point,
    size_of,
    star_note,
    tally,
)

BANDS = ((1, 5), (5, RARE), (RARE, COMMON), (COMMON, 10**9))  # of training stories in a category


def report(results: Results) -> Report:
    [corpus] = results["corpora"]
    full = results["settings"]["full"]
    lead = [by_dimension(results, "svmlight", score) for score in F1S if full]
    lead = lead or [by_category_size(results, "svmlight")]
    blocks: list[Block] = [Paragraph(finding(results)), *lead, Paragraph(introduction(corpus))]
    if full:
        explanation = (
            "Gains are in points of F1. The p-values are from paired t tests, over ten slices of "
            'the test stories for micro-F1 and over the categories for macro-F1. "At its best" '
            "picks the dimension on the test data, as the paper does."
        )
        blocks += ledger(results["claims"], explanation)
    blocks += [Heading("With SVMlight"), headline(results)]
    if full:
        for figure, score in zip(("Figure 2", "Figure 3"), F1S):
            blocks.append(Heading(f"{figure}: {SCORES[score]}"))
            blocks += (
                by_dimension(results, classifier, score) for classifier in list(BASELINES)[1:]
            )
            blocks.append(figure_table(results, score))
    classifiers = list(BASELINES) if full else ["svmlight"]
    blocks.append(Heading("F1 against the size of a category"))
    blocks += (by_category_size(results, classifier) for classifier in classifiers if full)
    blocks.append(band_table(results, classifiers))
    if full:
        blocks += [
            Heading("Beyond the paper"),
            unstated_choices(results),
            carageas_methods(results),
        ]
        blocks += [tuned_f1(results), *hierarchy_trees(results)]
    return Report("Zeng, Wang and Nie: text classification based on partial least squares", blocks)


def finding(results: Results) -> str:
    (_, terms), (_, pls), (_, lsi) = at_100(results, "svmlight").items()
    micro, macro = ([f"{row[score]:.3f}" for row in (pls, terms, lsi)] for score in F1S)
    return (
        f"With SVMlight, 100 PLS components give a micro-F1 of {micro[0]}, against {micro[1]} for "
        f"all {terms['columns']:,} terms and {micro[2]} for 100 LSI components. In macro-F1, where "
        f"small categories count fully, they give {macro[0]} against {macro[1]} and {macro[2]}. "
        f"{tally(results['claims'])}"
    ).strip()


def headline(results: Results) -> Table:
    lines, rows = [], []
    for figure in results["printed"]:
        ours = curve(results, figure["features"], figure["classifier"])
        for row in (row for row in ours if row["size"] in (None, 100, 500)):
            paper = f"{figure['micro_f1']:.4f}" + (", at its best size" if row["size"] else "")
            lines.append([title(row["features"]), size_of(row), *f1_cells(row), paper])
            rows.append(row)
    header = ["features", "size", "micro-F1", "macro-F1", "the paper's micro-F1"]
    note = (
        "The paper prints each method's best figure over 10 to 500 dimensions. LSI needs about "
        "500 to reach its figure; PLS needs about 100."
    )
    return Table("F1 on the test stories", header, lines, "lrrrl", note + star_note(rows))


def baseline_name(row: Result) -> str:
    return "all terms" if row["size"] is None else f"chi-square {row['size']}"


def by_dimension(results: Results, classifier: str, score: str) -> Chart:
    base = baseline(results, classifier)
    series = [Series(baseline_name(base), [point(base, 100, score, 1)], "level")]
    for features in ("pls", "lsi"):
        rows = curve(results, features, classifier)
        series.append(Series(title(features), [point(r, r["size"], score, 1) for r in rows]))
    for figure in results["printed"]:
        if figure["classifier"] == classifier and score in figure:
            features = figure["features"]
            name = "all terms" if features == "ltc" else f"best {title(features)}"
            series.append(Series(f"paper: {name}", [Point(100, figure[score])], "level"))
    over = "ten slices of the test stories" if score == "micro_f1" else "the categories"
    return Chart(
        f"zeng-{classifier}-{SCORES[score].lower()}",
        title(classifier),
        "dimensions",
        SCORES[score],
        series,
        log_x=True,
        note=f"Bars are one standard error over {over}.",
    )


def figure_table(results: Results, score: str) -> Table:
    lines, rows = [], []
    for classifier in BASELINES:
        for name in ("lsi", "pls"):
            line = [baseline(results, classifier), *curve(results, name, classifier)]
            cells = [fraction(row, score) for row in line]
            lines.append([title(classifier), title(name), *cells])
            rows += line
    header = ["classifier", "", "baseline", *map(size_of, line[1:])]
    note = (
        "The baseline is all terms for SVMlight and kNN, and the best 500 by chi-square for the "
        "others."
    )
    return Table(
        f"{SCORES[score]} by dimension",
        header,
        lines,
        "ll" + "r" * (len(header) - 2),
        note + star_note(rows),
    )


def at_100(results: Results, classifier: str) -> dict[str, Result]:
    base = baseline(results, classifier)
    projections = {
        f"{title(name)} 100": select(results, features=name, classifier=classifier, size=100)[0]
        for name in ("pls", "lsi")
    }
    return {baseline_name(base): base} | projections


def bands(results: Results, row: Result) -> Iterator[tuple[list[int], list[float]]]:
    """The sizes and the F1 of the categories in each band that has any."""
    sizes = (category["train_size"] for category in results["categories"])
    categories = list(zip(sizes, samples(row, "macro_f1")))
    for low, high in BANDS:
        if members := [(size, f1) for size, f1 in categories if low <= size < high]:
            yield [size for size, _ in members], [f1 for _, f1 in members]


def by_category_size(results: Results, classifier: str) -> Chart:
    series = [
        Series(
            name,
            [
                Point(median(sizes), fmean(f1s), standard_error(f1s))
                for sizes, f1s in bands(results, row)
            ],
        )
        for name, row in at_100(results, classifier).items()
    ]
    note = (
        "Categories are grouped as in the table below, each group at its median size. Bars are "
        "one standard error."
    )
    return Chart(
        f"zeng-{classifier}-category-size",
        title(classifier),
        "training stories in the category",
        "mean F1",
        series,
        log_x=True,
        note=note,
    )


def band_table(results: Results, classifiers: list[str]) -> Table:
    lines = []
    for classifier in classifiers:
        for name, row in at_100(results, classifier).items():
            groups = list(bands(results, row))
            lines.append([title(classifier), name, *(f"{fmean(f1s):.3f}" for _, f1s in groups)])
    header = ["classifier", "features", *(f"{min(s)}-{max(s):,} ({len(s)})" for s, _ in groups)]
    note = "Each column is a range of training stories, with the number of categories in it."
    return Table("Mean F1 by size of category", header, lines, "ll" + "r" * len(groups), note)


def unstated_choices(results: Results) -> Table:
    lines = []
    for row in (row for row in results["variants"] if row["variant"] != "tuned"):
        [usual] = select(results, **{key: row[key] for key in ("features", "size", "classifier")})
        method = f"{title(row['features'])} {row['size'] or ''}".strip()
        changes = [f"{row[score]:.4f}, {difference(row, usual, score)}" for score in F1S]
        lines.append([f"{method}, {title(row['classifier'])}", row["variant"], *changes])
    header = ["method", "instead", "micro-F1", "macro-F1"]
    note = (
        "Each row changes one choice, and gives the change from the usual method in points. The "
        "usual centring, scaling and unit length were themselves found by trying readings against "
        "the paper's test figures, so agreement with those figures is no independent evidence."
    )
    return Table("What each unstated choice is worth", header, sorted(lines), "llrr", note)


def carageas_methods(results: Results) -> Table:
    rows = [r for name in ("words", "mi", "abstraction") for r in select(results, features=name)]
    lines = [[title(row["features"]), size_of(row), *f1_cells(row)] for row in rows]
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
        [SCORES[score], f"{tuned[score]:.4f}", str(difference(tuned, usual, score))]
        for score in F1S
    ]
    chosen = tuned["folds"][0]["chosen"]
    note = "Chosen for micro-F1: {size} dimensions, C = {C:g}, and labels above {threshold:g}"
    note += ", or the best label where none is." if chosen["at_least_one"] else "."
    caption = "PLS and an SVM, tuned inside the training data"
    header = ["", "tuned", "over PLS 100"]
    return Table(caption, header, lines, "lrr", note.format(**chosen))
