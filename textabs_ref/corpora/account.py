"""The sentences that tell users what was made of their files, and what was left out."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path

from ..text.tokenizer import as_typed, tokenize
from .corpus import Corpus
from .table import Table

SHOWN = 3  # of a kind

Documents = list[tuple[Hashable, frozenset[str]]]  # the key that copies share, and the labels


def of_corpus(corpus: Corpus, paths: list[Path], tables: list[Table]) -> str:
    """A sentence on each file, and one on what the test part shares with the training part."""
    keys: Iterable[Hashable] = (
        (frozenset(x.items()) for x in corpus.counts)
        if corpus.counts
        else map(_words, corpus.texts)
    )
    documents: Documents = [(key or i, corpus.label_sets[i]) for i, key in enumerate(keys)]
    size = corpus.train_size or len(documents)
    parts = documents[:size], documents[size:]
    files = (
        sentence(path, table, _copies(part)) for path, table, part in zip(paths, tables, parts)
    )
    return " ".join(filter(None, [*files, _overlap(*parts)]))


def _words(text: str) -> str:
    """What copies share, whatever their case, order and punctuation. It is empty without words."""
    try:
        return " ".join(sorted(tokenize(as_typed(text))))
    except ValueError:  # which is for whatever counts the words to report
        return text


def sentence(path: Path, table: Table, *more: str) -> str:
    remarks = "; ".join(filter(None, [of_table(table), *more]))
    return remarks and f"In {path.absolute().name}, {remarks}."


def of_table(table: Table) -> str:
    left_out = ", ".join(_counted(n, kind) for kind, n in (+table.left_out).items())
    return "; ".join(filter(None, [*table.remarks, left_out and f"left out {left_out}"]))


def of_labels(
    spellings: list[list[str]], label_sets: list[frozenset[str]], places: list[str]
) -> list[str]:
    """Spellings that were merged, and classes of one document, which may be slips or headers."""
    remarks = []
    merged = [f"{' or '.join(map(repr, rest))} as {usual!r}" for usual, *rest in spellings if rest]
    if merged:
        remarks.append(f"read {_some(merged)}")
    sizes = Counter(name for labels in label_sets for name in labels)
    lone = [
        f"{name!r:.40} ({place})"
        for labels, place in zip(label_sets, places)
        for name in sorted(labels)
        if sizes[name] == 1
    ]
    if lone:
        remarks.append(f"only one document has the label {_some(lone)}")
    parts = {name: set(re.split(r"\s*[,;|]\s*|\s+", name)) for name in sorted(sizes)}
    if joined := [name for name in parts if len(parts[name]) > 1 and parts[name] <= sizes.keys()]:
        remarks.append(f"{joined[0]!r} counts as one label, unless --label-separator divides it")
    return remarks


def _copies(documents: Documents) -> str:
    texts = len({key for key, _ in documents})
    repeats, disputed = len(documents) - texts, len(set(documents)) - texts
    kept = f"kept {_counted(repeats, 'duplicate of an earlier text')}" * bool(repeats)
    return kept + f" ({disputed:,} with another label)" * bool(disputed)


def _overlap(training: Documents, testing: Documents) -> str:
    """What would make a score on the test part too good, or too bad."""
    seen, known = {key for key, _ in training}, {name for _, own in training for name in own}
    counts = Counter[str]()
    for key, labels in testing:
        counts["text that the training part has too"] += key in seen
        counts["document with a label that the training part lacks"] += not labels <= known
    found = " and ".join(_counted(n, kind) for kind, n in counts.items() if n)
    return found and f"The test part has {found}."


def _some(items: list[str]) -> str:
    more = [f"and so with {len(items) - SHOWN:,} more"] * (len(items) > SHOWN)
    return ", ".join(items[:SHOWN] + more)


def _counted(n: int, kind: str) -> str:
    """
    >>> _counted(2, "row with no label")
    '2 rows with no label'
    """
    return f"{n:,} {kind if n == 1 else kind.replace(' ', 's ', 1)}"
