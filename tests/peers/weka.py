"""Runs WEKA: Debian's `weka` package, or the jar that WEKA_JAR names."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))


def needs_weka():
    """Skip the calling test unless WEKA and a JDK are present."""
    if not (JAR.is_file() and shutil.which("java") and shutil.which("javac")):
        pytest.skip("needs WEKA and a JDK: apt-get install weka default-jdk-headless")


def write_arff(path, rows, labels, classes=None):
    """Write numeric rows, with the class last, as sparse ARFF; return the path.

    Class i of `classes` (by default the sorted labels) is named ci, and attribute j is xj.
    """
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    classes = sorted(set(labels)) if classes is None else list(classes)
    width = len(rows[0])
    lines = ["@relation peers", *(f"@attribute x{j} numeric" for j in range(width))]
    lines += ["@attribute class {" + ",".join(f"c{i}" for i in range(len(classes))) + "}", "@data"]
    for row, label in zip(rows, labels, strict=True):
        cells = [f"{j} {float(value)!r}" for j, value in enumerate(row) if value]
        lines.append("{" + ",".join([*cells, f"{width} c{classes.index(label)}"]) + "}")
    Path(path).write_text("\n".join(lines) + "\n", encoding="ascii")
    return Path(path)


def run(main, *arguments):
    """The standard output of a WEKA class, or of a .java file, given these arguments.

    WEKA's classes exit with 0 even when they fail, so check what comes back.
    """
    needs_weka()
    quick_start = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    command = ["java", *quick_start, "-cp", JAR, main, *arguments]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and done.stdout, done.stderr
    return done.stdout


def run_driver(source, folder, *arguments):
    """The standard output of a Java program, given as text, with WEKA on its class path."""
    path = Path(folder) / (re.search(r"\bclass (\w+)", source)[1] + ".java")
    path.write_text(source, encoding="utf-8")
    return run(path, *arguments)


DISTRIBUTIONS = """
import java.io.FileReader;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.core.Instances;

class Distributions {
    static Instances read(String path) throws Exception {
        Instances data = new Instances(new FileReader(path));
        data.setClassIndex(data.numAttributes() - 1);
        return data;
    }

    public static void main(String[] args) throws Exception {
        Classifier model = (Classifier) weka.core.Utils.forName(
            Classifier.class, args[2], Arrays.copyOfRange(args, 3, args.length));
        model.buildClassifier(read(args[0]));
        Instances test = read(args[1]);
        for (int i = 0; i < test.numInstances(); i++) {
            for (double p : model.distributionForInstance(test.instance(i))) {
                System.out.print(p + " ");
            }
            System.out.println();
        }
    }
}
"""


def distributions(folder, classifier, rows, labels, test_rows, options=()):
    """Train a WEKA classifier; for each test row, its distribution over the sorted labels.

    WEKA's own command line prints three decimals; this keeps every digit.
    """
    classes = sorted(set(labels))
    train = write_arff(Path(folder) / "train.arff", rows, labels)
    test = write_arff(Path(folder) / "test.arff", test_rows, classes[:1] * len(test_rows), classes)
    output = run_driver(DISTRIBUTIONS, folder, train, test, classifier, *options)
    return [[float(p) for p in line.split()] for line in output.splitlines()]
