"""Names, cells and blocks that the reports of all three experiments share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..experiments.files import Results
from ..experiments.ledger import RULE, VERDICTS, Case
from ..experiments.results import Result, samples, standard_error
from .blocks import Block, Branch, Claim, Heading, Paragraph, Point, Table, Tree

SCORES = {"accuracy": "accuracy", "micro_f1": "micro-F1", "macro_f1": "macro-F1"}
F1S = ("micro_f1", "macro_f1")


def percent(row: Result, score: str = "accuracy") -> str:
    """A score in percent with its standard error, and a star if a solver had not converged."""
    error = standard_error(samples(row, score))
    return f"{100 * row[score]:.1f} ± {100 * error:.1f}{star(row)}"


def fraction(row: Result, score: str) -> str:
    """A score as Zeng et al. print it, with that star."""
    return f"{row[score]:.4f}{star(row)}"


def f1_cells(row: Result) -> list[str]:
    return [fraction(row, score) for score in F1S]


def star(row: Result) -> str:
    return " " if row["converged"] else "*"


def star_note(rows: Iterable[Result]) -> str:
    if all(row["converged"] for row in rows):
        return ""
    return (
        " * The solver did not converge in some fit. WEKA's logistic regression cannot when "
        "some feature separates a class in training: its minimum is then nearly flat."
    )


def size_of(row: Result) -> str:
    """The size asked for, and the number of columns where that is another."""
    if row["size"] in (None, row["columns"]):
        return f"{row['columns']:,}"
    return f"{str(row['size']).upper()} ({row['columns']:,})"


def point(row: Result, x: float, score: str = "accuracy", scale: float = 100) -> Point:
    return Point(x, scale * row[score], scale * standard_error(samples(row, score)))


def by_method(rows: Iterable[Result]) -> list[dict[str, Result]]:
    """The rows of each representation and size, by classifier."""
    methods: dict[tuple[str, Any], dict[str, Result]] = {}
    for row in rows:
        methods.setdefault((row["features"], row["size"]), {})[row["classifier"]] = row
    return list(methods.values())


def introduction(corpus: dict[str, Any]) -> str:
    documents, train_size = corpus["documents"], corpus["train_size"]
    if train_size is None:
        split = f"{corpus['folds']}-fold cross-validation"
    else:
        split = f"{train_size:,} for training and {documents - train_size:,} for testing"
    kind = "labels" if corpus["multi_label"] else "classes"
    facts = f"{documents:,} documents, {corpus['classes']:,} {kind}, {corpus['terms']:,} terms"
    return f"{corpus['name']}: {facts}; {split}. {corpus['note']}".strip()


def word_lists(results: Results, corpus: str, features: str, size: int) -> list[list[str]]:
    """The leading words of each feature, in the first fold."""
    for entry in results["words"]:
        if (entry["corpus"], entry["features"], entry["size"]) == (corpus, features, size):
            return [words.split() for words in entry["words"]]
    return []


def hierarchy_trees(results: Results) -> Iterator[Tree]:
    def branch(node: dict[str, Any]) -> Branch:
        count = f"{node['size']:,} word{'s' if node['size'] > 1 else ''}"
        detail = f"{count}; {node['share']:.0%} of their tokens are in {node['class']}"
        return Branch(", ".join(node["words"][:6]), detail, list(map(branch, node["children"])))

    for corpus, root in results["hierarchies"].items():
        note = "From the first fold's training part. Each node shows its commonest words."
        yield Tree(f"The top of the abstraction hierarchy: {corpus}", branch(root), note)


def tally(claims: Sequence[dict[str, Any]]) -> str:
    """How many claims have each verdict.

    >>> tally([{"verdict": "holds"}, {"verdict": "holds in part: only just"}, {"verdict": "holds"}])
    'Verdicts on its 3 claims: holds, 2; holds in part, 1.'
    """
    found = Counter(claim["verdict"].partition(":")[0] for claim in claims)
    counts = "; ".join(f"{verdict}, {found[verdict]}" for verdict in VERDICTS if found[verdict])
    return f"Verdicts on its {len(claims)} claims: {counts}." if claims else ""


def ledger(claims: Sequence[dict[str, Any]], explanation: str) -> Iterator[Block]:
    """Files from before 0.2 have their cases within the `evidence`, and so get no grid."""
    yield Heading("The paper's claims")
    yield Paragraph(f"{RULE} {explanation}")
    for claim in claims:
        cases = [Case(**case) for case in claim.get("cases", [])]
        figures = [claim["evidence"], *(f"{c.row}, {c.column}: {c.measurement}" for c in cases)]
        yield Claim(claim["claim"], claim["verdict"], _grid(cases) if cases else None, figures)


def _grid(cases: Sequence[Case]) -> Table:
    cells = {
        (c.row, c.column): ("yes" if c.holds else "no") + "*" * (not c.converged) for c in cases
    }
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*cells))
    lines = [[row, *(cells.get((row, column), "") for column in columns)] for row in rows]
    return Table("", ["", *columns], lines, "l" * (1 + len(columns)))
