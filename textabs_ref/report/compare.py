"""The report of `compare`. Files from before 0.2 have no commonest class and no mistakes."""

from collections.abc import Iterator
from typing import Any

from ..experiments.files import Results
from ..experiments.methods import METHODS, title
from ..experiments.results import (
    SIGNIFICANT,
    Difference,
    Result,
    best,
    main_score,
    select,
    selected_difference,
)
from .blocks import Block, Chart, Confusions, Heading, Paragraph, Report, Series, Table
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
MOST_CONFUSED = 15
BASELINES = ("words", "ltc")


def report(results: Results) -> Report:
    [corpus] = results["corpora"]
    blocks = [
        Paragraph(" ".join(finding(results))),
        *charts(results),
        Paragraph(" ".join(corpus_facts(corpus, results["settings"]["max_terms"]))),
        Paragraph(class_sizes(corpus["class_sizes"])),
        Heading("Scores"),
        score_table(results),
        *conclusions(results),
        *mistakes(results),
        *made_of(results, corpus["name"]),
    ]
    return Report(f"Features compared on {corpus['name']}", blocks)


def name_of(row: Result) -> str:
    size = f" {row['size']}" if row["size"] else ""
    return f"{title(row['features'])}{size} with {title(row['classifier'])}"


def score_of(row: Result) -> str:
    return f"{100 * row[main_score(row)]:.1f}"


def gain(results: Results, row: Result, rival: Result) -> Difference:
    [corpus] = results["corpora"]
    tested = corpus["documents"] - (corpus["train_size"] or 0)
    return selected_difference(row, rival, tested, tried=len(results["results"]))


def could_be_chance(results: Results, row: Result) -> bool:
    return bool(row.get("chance", 0) * len(results["results"]) >= SIGNIFICANT)


def verdict(results: Results, row: Result, rival: Result) -> str:
    """To beat a rival that has only learned noise, and not a guess, is no gain."""
    found, floor = gain(results, row, rival), results.get("commonest")
    if (
        found.better
        and floor
        and (could_be_chance(results, row) or gain(results, row, floor).gain <= 0)
    ):
        return "but no more than a guess"
    return "better" if found.better else "worse" if found.worse else "not significant"


def finding(results: Results) -> Iterator[str]:
    """The best row; what the best reduction gains or costs; and the order of the methods."""
    rows, floor = results["results"], results.get("commonest")
    top = best(rows)
    against = f", against {score_of(floor)}% for always giving the commonest class" if floor else ""
    score = SCORES[main_score(top)]
    yield f"The highest {score} is {score_of(top)}%, from {name_of(top)}{against}."
    if could_be_chance(results, top):
        yield "That could be chance: this run does not show that the texts predict the labels."
        return
    reduced, whole = [r for r in rows if r["size"]], [r for r in rows if r["features"] in BASELINES]
    if reduced and whole:
        ours, theirs = best(reduced), best(whole)
        points = 100 * gain(results, ours, theirs).gain
        judged = {"better": "is significantly better", "worse": "is significantly worse"}.get(
            verdict(results, ours, theirs), "does not differ significantly"
        )
        yield (
            f"The best reduction, {name_of(ours)}, {judged}: {points:+.1f} points against the "
            f"best use of all {theirs['columns']:,} terms."
        )
    methods = [
        best(select(results, features=f)) for f in dict.fromkeys(r["features"] for r in rows)
    ]
    if len(methods) > 1:
        ranked = sorted(methods, key=lambda row: -row[main_score(row)])
        listed = "; ".join(f"{title(row['features'])} {score_of(row)}" for row in ranked)
        yield f"Each at its best, the order is: {listed}."


def corpus_facts(corpus: dict[str, Any], max_terms: int | None) -> Iterator[str]:
    yield introduction(corpus)
    if max_terms and corpus["terms"] >= max_terms:
        yield f"Only the {max_terms:,} commonest terms are used (--max-terms)."
    if empty := corpus.get("without_terms"):
        yield f"{empty:,} of {corpus['documents']:,} texts are left with no terms."


def class_sizes(sizes: dict[str, int]) -> str:
    """The largest classes come first.

    >>> class_sizes({"oil": 1200, "crude, light": 3})
    "Documents in each class: 'oil' 1,200, 'crude, light' 3."
    """
    listed = [f"{name!r:.60} {size:,}" for name, size in sizes.items()][:MOST_CLASSES]
    if len(sizes) > MOST_CLASSES:
        listed.append(f"and {len(sizes) - MOST_CLASSES:,} more, down to {min(sizes.values()):,}")
    return f"Documents in each class: {', '.join(listed)}."


def score_table(results: Results) -> Table:
    rows = results["results"]
    main, classifiers = main_score(rows[0]), list(dict.fromkeys(r["classifier"] for r in rows))
    scores = [main, "macro_f1"] if "macro_f1" in rows[0] else [main]

    def cells(row: Result | None) -> list[str]:
        if row is None:
            return [""] * len(scores)
        return [percent(row, main), *(f"{100 * row[score]:.1f}" for score in scores[1:])]

    lines = []
    if floor := results.get("commonest"):
        lines.append(["the commonest class", "0", *cells(floor) * len(classifiers)])
    for method in by_method(rows):
        first = next(iter(method.values()))
        found = [cell for name in classifiers for cell in cells(method.get(name))]
        lines.append([title(first["features"]), size_of(first), *found])
    header = [
        h for name in classifiers for h in (title(name), *map(SCORES.__getitem__, scores[1:]))
    ]
    over = "ten slices of the test part" if "slices" in rows[0]["folds"][0] else "the folds"
    note = f"± is the standard error over {over}."
    if any(row["size"] not in (None, row["columns"]) for row in rows):
        note += " In brackets: the number of columns, where it is not the size asked for."
    caption = f"{SCORES[main][0].upper()}{SCORES[main][1:]} with each classifier, %"
    align = "lr" + "r" * len(header)
    return Table(caption, ["features", "size", *header], lines, align, note + star_note(rows))


def charts(results: Results) -> Iterator[Chart]:
    rows = results["results"]
    score = main_score(rows[0])
    for classifier in dict.fromkeys(row["classifier"] for row in rows):
        series = []
        for features in dict.fromkeys(row["features"] for row in rows):
            if curve := select(results, features=features, classifier=classifier):
                points = [point(row, row["size"] or 1, score) for row in curve]
                series.append(
                    Series(title(features), points, "line" if curve[0]["size"] else "level")
                )
        labels = title(classifier), "size", f"{SCORES[score]}, %"
        yield Chart(classifier, *labels, series, log_x=True, note="Bars are one standard error.")


def conclusions(results: Results) -> Iterator[Table]:
    sizes = sorted({row["size"] for row in results["results"] if row["size"]})
    rivals = [best(rows) for name in BASELINES if (rows := select(results, features=name))]
    if not sizes:
        return
    lines = []
    for size in sizes:
        top = best(select(results, size=size))
        name = f"{title(top['features'])}, {title(top['classifier'])}"
        judged = (f"{gain(results, top, row)}, {verdict(results, top, row)}" for row in rivals)
        lines.append([str(size), name, score_of(top), *judged])
    header = ["size", "best", "%", *(f"against {title(row['features'])}" for row in rivals)]
    note = (
        "In points, against the baseline's best classifier. The p-values allow for picking the "
        f"best of {len(results['results'])} rows"
        + ", and for overlapping folds" * (len(top["folds"]) > 1)
        + "."
    )
    note = note if rivals else "To test these against all words, add words to --features."
    yield Table("The best at each size", header, lines, "rlr" + "l" * len(rivals), note)


def mistakes(results: Results) -> Iterator[Block]:
    if not (found := results.get("best")):
        return
    classes, counts = found["classes"], found["confusion"]
    largest = sorted(range(len(classes)), key=lambda c: -classes[c]["documents"])
    yield Heading(f"Where {name_of(best(results['results']))} goes wrong")
    shares = ("precision", "recall", "f1")
    lines = [
        [c["name"], f"{c['documents']:,}", *(f"{100 * c[share]:.1f}" for share in shares)]
        for c in map(classes.__getitem__, largest[:MOST_LISTED])
    ]
    header = ["class", "tested", "precision", "recall", "F1"]
    yield Table("Each class, %", header, lines, "lrrrr", _only_largest(len(lines), len(classes)))
    if counts:
        shown = largest[:MOST_CONFUSED]
        names, table = (
            [classes[c]["name"] for c in shown],
            [[counts[a][b] for b in shown] for a in shown],
        )
        note = _only_largest(len(shown), len(classes))
        yield Confusions("confusion", "The confusion matrix", names, table, note)
    if found["mistakes"]:
        header = ["document", "true", "predicted", "words for the prediction", "words against it"]
        yield Table("Some mistakes", header, list(map(_mistake, found["mistakes"])), "lllll")


def _only_largest(shown: int, classes: int) -> str:
    return f"The largest {shown} of {classes:,} classes." if shown < classes else ""


def _mistake(found: dict[str, Any]) -> list[str]:
    true, given, *words = (", ".join(found[key]) for key in ("true", "predicted", "for", "against"))
    words = ["no known word: a guess", ""] if found["guess"] else words
    return [f"{found['document']:,}: {found['text']}", true or "none", given or "none", *words]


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
