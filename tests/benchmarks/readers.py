"""Runners for reading one corpus, saved in each format. The answer is how many documents it has."""

import json
from pathlib import Path

import textabs_ref as ta
from textabs_ref.corpora import read_corpus

from .commands import as_csv


def as_lines(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return name


def as_jsonl(data):
    records = ({"text": text, "label": label} for text, label in zip(data.X, data.y))
    return as_lines("corpus.jsonl", map(json.dumps, records))


def as_json(data):
    records = [{"text": text, "label": label} for text, label in zip(data.X, data.y)]
    return as_lines("corpus.json", [json.dumps(records, indent=1)])


def as_folder(data):
    for i, (text, label) in enumerate(zip(data.X, data.y)):
        Path("corpus", label).mkdir(parents=True, exist_ok=True)
        as_lines(f"corpus/{label}/{i}.txt", [text])
    return "corpus"


def as_svmlight(data):
    classes, X = sorted(set(data.y)), ta.BagOfWords().fit_transform(data.X)
    rows = (" ".join(f"{j + 1}:{n:g}" for j, n in row.items()) for row in X)
    return as_lines("corpus.svm", (f"{classes.index(y)} {row}" for y, row in zip(data.y, rows)))


def as_arff(data):
    classes = ",".join(sorted(set(data.y)))
    header = ["@relation r", "@attribute text string", f"@attribute class {{{classes}}}", "@data"]
    rows = (f"{json.dumps(x, ensure_ascii=False)},{y}" for x, y in zip(data.X, data.y))
    return as_lines("corpus.arff", [*header, *rows])


def as_fasttext(data):
    return as_lines("corpus.txt", (f"__label__{y} {x}" for x, y in zip(data.X, data.y)))


WRITERS = {
    "csv": as_csv,
    "jsonl": as_jsonl,
    "json": as_json,
    "folder": as_folder,
    "svmlight": as_svmlight,
    "arff": as_arff,
    "fasttext": as_fasttext,
}


def our_reader(data, form):
    path = WRITERS[form](data)
    return lambda: len(read_corpus(path).labels)


def usual_reader(data, form):
    import pandas as pd
    from sklearn.datasets import load_files, load_svmlight_file

    path = WRITERS[form](data)
    read = {
        "csv": pd.read_csv,
        "jsonl": lambda path: pd.read_json(path, lines=True),
        "json": pd.read_json,
        "folder": lambda path: load_files(path, encoding="utf-8").data,
        "svmlight": lambda path: load_svmlight_file(path)[1],
    }[form]
    return lambda: len(read(path))
