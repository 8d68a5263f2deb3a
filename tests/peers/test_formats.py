"""Other programs read and train on what `features` writes, and we read what they write."""

import json
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

import textabs_ref as ta
from tests.peers import weka
from textabs_ref.cli import main
from textabs_ref.corpora import read_corpus
from textabs_ref.experiments.methods import METHODS, Settings
from textabs_ref.experiments.splits import make_splits

LABELS = ["<b>", "=1+1", "crude, light", "it's {50%}", 'a\\n"b"\nc', "?", "café", "class"]
TEXTS = [*ta.load_corpus("sample").texts[:30], "class café", "the"]


def written(folder, features, suffix, multi_label):
    """For each part: the file, and the matrix and labels that it should hold."""
    records = [
        json.dumps(
            {"text": text, "label": LABELS[i % 8 :][: i % 3] if multi_label else LABELS[i % 8]}
        )
        for i, text in enumerate(TEXTS, 2)
    ]
    train, test = folder / "train", folder / "test"
    train.write_text("\n".join(records[6:]))
    test.write_text("\n".join(records[:6]))
    size = [] if features in ("words", "ltc") else ["--size", 3]
    options = ["--test", test, "--features", features, *size, "--sweeps", 3]
    assert main(list(map(str, ["features", train, *options, "--out", folder / f"x.{suffix}"]))) == 0
    corpus = read_corpus(train, test=test)
    model = ta.Pipeline(ta.BagOfWords(), METHODS[features].pipeline(3, Settings(0, 3, multi_label)))
    X = model.fit_transform(corpus.train.texts, corpus.train.labels)
    parts = [
        (folder / f"x.{suffix}", X, corpus.train.labels),
        (folder / f"x.test.{suffix}", model.transform(corpus.test.texts), corpus.test.labels),
    ]
    return parts, model.get_feature_names_out(), sorted(set().union(*corpus.label_sets))


@pytest.mark.parametrize("multi_label", [False, True])
@pytest.mark.parametrize("features", METHODS)
def test_scikit_learn_reads_every_digit(tmp_path, features, multi_label):
    parts, names, _ = written(tmp_path, features, "svm", multi_label)
    key = json.loads((tmp_path / "x.svm.names.json").read_text("utf-8"))
    assert list(key["features"].values()) == names
    name = {float(code): name for code, name in key["classes"].items()}
    for path, X, y in parts:
        theirs, codes = load_svmlight_file(path, multilabel=multi_label)
        assert theirs.toarray().tolist() == X.tolist()
        assert [{name[c] for c in row} if multi_label else name[row] for row in codes] == y


@pytest.mark.parametrize("zero_based", [False, True])
def test_we_read_what_scikit_learn_writes(tmp_path, zero_based):
    X = np.random.default_rng(0).poisson(0.7, (20, 12))
    y, path = np.arange(20) % 3 - 1, str(tmp_path / "theirs")
    dump_svmlight_file(X, y, path, zero_based=zero_based, comment="a, b", query_id=y + 1)
    [split] = make_splits(read_corpus(path, test=path), ta.BagOfWords())
    assert (split.train.tolist(), split.train_labels) == (X.tolist(), list(map(str, y)))


DUMP = """
import java.nio.file.*;
import java.util.HexFormat;
import weka.core.Instances;

class Dump {
    static void print(String text) throws Exception {
        System.out.print(HexFormat.of().formatHex(text.getBytes("UTF-8")) + " ");
    }

    public static void main(String[] args) throws Exception {
        Instances data = new Instances(Files.newBufferedReader(Path.of(args[0])));
        for (int j = 0; j < data.numAttributes(); j++) print(data.attribute(j).name());
        for (int i = 0; i < data.numInstances(); i++) {
            System.out.println();
            var row = data.instance(i);
            for (int j = 0; j < data.numAttributes(); j++) {
                print(data.attribute(j).isNominal() ? row.stringValue(j) : "" + row.value(j));
            }
        }
    }
}
"""


@pytest.mark.parametrize(("features", "multi_label"), [("pls", False), ("words", True)])
def test_weka_reads_every_name_and_digit(tmp_path, features, multi_label):
    [(path, X, y), _], names, classes = written(tmp_path, features, "arff", multi_label)
    lines = weka.run_driver(DUMP, tmp_path, path).splitlines()
    header, *rows = ([bytes.fromhex(cell).decode() for cell in line.split()] for line in lines)
    assert header == names + ["@@" + name for name in (classes if multi_label else ["class"])]
    assert [list(map(float, row[: X.width])) for row in rows] == X.tolist()
    expected = [[str(int(c in own)) for c in classes] if multi_label else [own] for own in y]
    assert [row[X.width :] for row in rows] == expected


def held_out(folder, suffix, features, classes):
    """The two files for 60 texts whose words give their class away."""
    words = ["oats rye barley", "tin lead zinc", "cod hake sole"]
    rows = [
        {"text": f"{words[i % len(classes)]} zq{'x' * i}", "label": classes[i % len(classes)]}
        for i in range(60)
    ]
    (folder / "mine").write_text(json.dumps(rows))
    options = ["--features", features, "--hold-out", "--out", folder / f"x.{suffix}"]
    size = [] if features == "words" else ["--size", 3]
    assert main(list(map(str, ["features", folder / "mine", *options, *size]))) == 0
    return folder / f"x.{suffix}", folder / f"x.test.{suffix}"


TASKS = [("words", ["0", "1"]), ("pls", LABELS[1:4]), ("abstraction", ["0", "1", "2"])]


@pytest.mark.parametrize(("features", "classes"), TASKS)
@pytest.mark.parametrize(("program", "package"), [("svm", "libsvm"), ("liblinear", "liblinear")])
def test_libsvm_and_liblinear_train(tmp_path, program, package, features, classes):
    if not shutil.which(f"{program}-train"):
        pytest.skip(f"needs apt-get install {package}-tools")
    train, test = held_out(tmp_path, "svm", features, classes)
    subprocess.run([f"{program}-train", "-c", "10", train, tmp_path / "model"], check=True)
    command = [f"{program}-predict", test, tmp_path / "model", tmp_path / "predicted"]
    assert b"100% (12/12)" in subprocess.run(command, check=True, capture_output=True).stdout


@pytest.mark.parametrize(("features", "classes"), [TASKS[0], ("pls", ["a\x1b", "it's", "b\u202e"])])
def test_weka_trains(tmp_path, features, classes):
    train, test = held_out(tmp_path, "arff", features, classes)
    output = weka.run("weka.classifiers.functions.SMO", "-t", train, "-T", test, "-v")
    assert re.search(r"Correctly Classified Instances +12 +100 ", output)


FRAME = pd.DataFrame(
    {
        "text": [
            "oats, rye and it's 5%",
            'tin "ore"',
            "rye bread",
            "lead pipes were laid under the old streets",
        ]
        * 3,
        "label": ["grain", "heavy metal"] * 6,
    }
)


def test_we_read_what_weka_writes(tmp_path):
    """Its ARFF of strings, its CSV in single quotes, and its counts, with the class first."""
    rows = [f"{json.dumps(text)},{json.dumps(label)}\n" for text, label in FRAME.values]
    header = "@relation r\n@attribute text string\n@attribute kind {grain,'heavy metal'}\n@data\n"
    (mine := tmp_path / "mine.arff").write_text(header + "".join(rows))

    def saved(*command):
        (tmp_path / "theirs").write_text(weka.run(*command, "-i", mine))
        corpus = read_corpus(tmp_path / "theirs")
        assert corpus.labels == list(FRAME.label)
        return corpus.documents

    assert saved("weka.filters.AllFilter") == list(FRAME.text)
    assert [x.split() for x in saved("weka.core.converters.CSVSaver")] == [*FRAME.text.str.split()]
    counts = saved("weka.filters.unsupervised.attribute.StringToWordVector")
    assert counts[2] == {"rye": 1, "bread": 1}


SAVERS = {
    "csv": lambda frame, path: frame.to_csv(path),
    "tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False),
    "no header": lambda frame, path: frame.to_csv(path, header=False),
    "numbered": lambda frame, path: frame.set_axis([0, 1], axis=1).to_csv(path, index=False),
    "lines": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    **{
        orient: lambda frame, path, orient=orient: frame.to_json(path, orient=orient, indent=1)
        for orient in ("records", "columns", "table")
    },
    **{
        method: lambda frame, path, method=method: frame.to_csv(path, compression=method)
        for method in ("gzip", "bz2", "xz")
    },
}


@pytest.mark.parametrize("saver", SAVERS)
def test_we_read_what_pandas_writes(tmp_path, saver):
    SAVERS[saver](FRAME, tmp_path / "theirs")
    corpus = read_corpus(tmp_path / "theirs")
    assert (corpus.texts, corpus.labels) == (list(FRAME.text), list(FRAME.label))


@pytest.mark.parametrize(
    "kind", [list, tuple, set, frozenset, np.array, json.dumps, lambda x: list(np.array(x))]
)
def test_we_read_the_lists_that_pandas_writes(tmp_path, kind):
    sets = [["it's", "heavy metal", "é, ü"], [], ["it's"], [f"label {i}" for i in range(30)]] * 3
    FRAME.assign(label=list(map(kind, sets))).to_csv(tmp_path / "theirs")
    assert read_corpus(tmp_path / "theirs").labels == list(map(frozenset, sets))
