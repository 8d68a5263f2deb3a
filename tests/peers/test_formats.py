"""scikit-learn and WEKA read what `features` writes, and we read what scikit-learn writes."""

import json

import numpy as np
import pytest
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

import textabs_ref as ta
from tests.peers import weka
from textabs_ref.cli import main
from textabs_ref.corpora import read_corpus
from textabs_ref.corpora.svmlight import class_codes
from textabs_ref.experiments.export import feature_names, represent
from textabs_ref.experiments.representations import REPRESENTATIONS, Settings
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
    split, view = represent(corpus, features, 3, ta.BagOfWords(), Settings(sweeps=3))
    parts = [
        (folder / f"x.{suffix}", view.train, split.train_labels),
        (folder / f"x.test.{suffix}", view.test, split.test_labels),
    ]
    return parts, feature_names(split, view), split.classes


@pytest.mark.parametrize("multi_label", [False, True])
@pytest.mark.parametrize("features", REPRESENTATIONS)
def test_scikit_learn_reads_every_digit(tmp_path, features, multi_label):
    parts, _, classes = written(tmp_path, features, "svm", multi_label)
    name = {float(code): name for name, code in class_codes(classes, multi_label).items()}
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
