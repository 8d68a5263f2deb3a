"""C45 against WEKA's J48: the same questions, and the same cases and errors at each leaf."""

import re
from random import Random

import pytest

from tests.peers import weka
from textabs_ref.classifiers.c45 import C45

TREES = """
import java.io.FileReader;
import weka.classifiers.trees.J48;
import weka.core.Instances;

class Trees {
    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            Instances data = new Instances(new FileReader(path));
            data.setClassIndex(data.numAttributes() - 1);
            J48 tree = new J48();
            tree.buildClassifier(data);
            System.out.println(tree);
        }
    }
}
"""

# Values have at most six decimals, which is as many as J48 prints.
KINDS = {
    "continuous": lambda rng: round(rng.gauss(0, 1), 6),
    "counts": lambda rng: rng.randrange(4),
    "tenths": lambda rng: rng.randint(-20, 20) / 10,
    "sparse": lambda rng: round(rng.uniform(-1, 3), 4) if rng.random() < 0.2 else 0,
    "crowded": lambda rng: round(rng.randint(-150, 150) * 7e-6, 6),
}


def table(kind, seed):
    """Classes that follow random linear scores, some rarer than others, with some noise."""
    rng = Random(f"{kind} {seed}")
    cases, width = rng.choice([12, 40, 150, 400, 1200]), rng.randint(1, 7)
    classes, noise = rng.choice([2, 2, 3, 5]), rng.choice([0, 0.1, 0.3])
    X = [[KINDS[kind](rng) for _ in range(width)] for _ in range(cases)]
    weights = [[rng.gauss(0, 1) for _ in range(width)] for _ in range(classes)]

    def label(row):
        scores = [sum(w * x for w, x in zip(ws, row)) for ws in weights]
        return rng.randrange(classes) if rng.random() < noise else scores.index(max(scores))

    return X, [*range(classes), *map(label, X[classes:])]


def words(tree):
    """A printed tree's words, with numbers as numbers."""
    parts = re.findall(r"[^\s:()/]+", tree)
    return [float(part) if re.fullmatch(r"-?\d[\d.eE-]*", part) else part for part in parts]


@pytest.mark.parametrize("kind", KINDS)
def test_the_trees_are_j48s(kind, tmp_path):
    tables = [table(kind, seed) for seed in range(60)]
    paths = [weka.write_arff(tmp_path / f"{i}.arff", X, y) for i, (X, y) in enumerate(tables)]
    output = weka.run_driver(TREES, tmp_path, *paths)
    theirs = re.findall(r"-{18}\n(.*?)Number of Leaves", output, re.DOTALL)
    ours = [C45().fit(X, [f"c{c}" for c in y]).to_text() for X, y in tables]
    assert len(theirs) == len(ours)
    assert [seed for seed, tree in enumerate(ours) if words(tree) != words(theirs[seed])] == []
    assert sum(tree.count("<=") for tree in ours) > 300
