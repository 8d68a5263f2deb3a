"""The report of `compare`."""

from collections.abc import Iterator

from ..experiments.files import Results
from ..experiments.methods import METHODS, title
from ..experiments.results import Difference, Result, best, difference, main_score, select
from .blocks import Block, Chart, Heading, Paragraph, Report, Series, Table
from .common import (
    SCORES,
    by_method,
    hierarchy_trees,
    introduction,
    percent,
    point,
    size_of,
    star_note,
    word_lists,
)

MOST_LISTED = 25
MOST_CLASSES = 10


def report(results: Results) -> Report:
    [corpus] = results["corpora"]
    limit = results["settings"]["max_terms"]
    pruning = f" At most the {limit:,} commonest terms are used (--max-terms)." if limit else ""
    blocks = [
        Paragraph(introduction(corpus) + pruning),
        Paragraph(class_sizes(corpus["class_sizes"])),
        Heading("Scores"),
        *score_tables(results["results"]),
        *charts(results),
        *conclusions(results),
        *made_of(results, corpus["name"]),
    ]
    return Report(f"Features compared on {corpus['name']}", blocks)


def class_sizes(sizes: dict[str, int]) -> str:
    """The largest classes come first.

    >>> class_sizes({"oil": 1200, "crude, light": 3})
    "Documents in each class: 'oil' 1,200, 'crude, light' 3."
    """
    listed = [f"{name!r:.60} {size:,}" for name, size in sizes.items()][:MOST_CLASSES]
    if len(sizes) > MOST_CLASSES:
        listed.append(f"and {len(sizes) - MOST_CLASSES:,} more, down to {min(sizes.values()):,}")
    return f"Documents in each class: {', '.join(listed)}."


def score_tables(rows: list[Result]) -> Iterator[Table]:
    methods = by_method(rows)
    fixed_split = "slices" in rows[0]["folds"][0]
    for score in (score for score in SCORES if score in rows[0]):
        over = "the classes" if score == "macro_f1" else "ten slices of the test part"
        note = f"± is the standard error over {over if fixed_split else 'the folds'}."
        lines = []
        for method in methods:
            first = next(iter(method.values()))
            cells = [percent(row, score) for row in method.values()]
            lines.append([title(first["features"]), size_of(first), *cells])
        if any(row["size"] not in (None, row["columns"]) for row in rows):
            note += " In brackets: the number of columns, where it is not the size asked for."
        header = ["features", "size", *(title(name) for name in methods[0])]
        caption = f"{SCORES[score][0].upper()}{SCORES[score][1:]}, %"
        yield Table(caption, header, lines, "l" + "r" * (len(header) - 1), note + star_note(rows))


def charts(results: Results) -> Iterator[Chart]:
    rows = results["results"]
    score = main_score(rows[0])
    for classifier in dict.fromkeys(row["classifier"] for row in rows):
        series = []
        for features in dict.fromkeys(row["features"] for row in rows):
            curve = select(results, features=features, classifier=classifier)
            points = [point(row, row["size"] or 1, score) for row in curve]
            series.append(Series(title(features), points, "line" if curve[0]["size"] else "level"))
        yield Chart(
            classifier,
            title(classifier),
            "size",
            f"{SCORES[score]}, %",
            series,
            log_x=True,
            note="Bars are one standard error.",
        )


def judged(gain: Difference) -> str:
    return f"{gain}, {'better' if gain.better else 'worse' if gain.worse else 'not significant'}"


def conclusions(results: Results) -> Iterator[Block]:
    sizes = sorted({row["size"] for row in results["results"] if row["size"]})
    if not sizes:
        return
    baselines = [name for name in ("words", "ltc") if select(results, features=name)]
    lines = []
    for size in sizes:
        top = best(select(results, size=size))
        rivals = (best(select(results, features=name)) for name in baselines)
        name = f"{title(top['features'])}, {title(top['classifier'])}"
        score = f"{100 * top[main_score(top)]:.1f}"
        lines.append([str(size), name, score, *(judged(difference(top, row)) for row in rivals)])
    header = ["size", "best", "%", *(f"against {title(name)}" for name in baselines)]
    tested_on = "folds" if len(top["folds"]) > 1 else "test documents"
    note = f"The best of many rows, chosen on these same {tested_on}, looks better than it is."
    if baselines:
        note += " Each is set against the baseline's best classifier, by a paired t test at 0.05."
    else:
        note += " To test it against all words, add words to --features."
    yield Heading("The best at each size")
    yield Table(f"By {SCORES[main_score(top)]}", header, lines, "rlr" + "l" * len(baselines), note)


def made_of(results: Results, corpus: str) -> Iterator[Block]:
    """The words in each feature at the smallest size; `results.json` has every size."""
    size = min((entry["size"] for entry in results["words"]), default=0)
    parts = {
        method.part: words
        for features, method in METHODS.items()
        if method.part and (words := word_lists(results, corpus, features, size))
    }
    if parts:
        yield Heading("What the features are made of")
    for part, lists in parts.items():
        lines = [[str(i), " ".join(words[:8])] for i, words in enumerate(lists[:MOST_LISTED], 1)]
        shown = (
            f"The first {len(lines)} of {len(lists)}"
            if len(lines) < len(lists)
            else f"All {len(lists)}"
        )
        note = (
            "A minus marks a word that counts against the component." if "component" in part else ""
        )
        yield Table(
            f"{shown} {part}s, in the first training part", ["", "leading words"], lines, "rl", note
        )
    yield from hierarchy_trees(results)
