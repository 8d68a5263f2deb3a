"""WEKA before the oracle, as a long-lived Java process that speaks JSON Lines."""

import subprocess

import pytest
from sklearn.svm import SVC

from tests.peers import weka
from textabs_ref import oracle
from textabs_ref.oracle.adapters import Program
from textabs_ref.oracle.checking import run

# ruff: noqa: E501
ADAPTER = r"""
import java.io.*;
import java.lang.reflect.Field;
import java.util.*;
import java.util.regex.*;
import weka.attributeSelection.InfoGainAttributeEval;
import weka.classifiers.functions.*;
import weka.classifiers.trees.j48.*;
import weka.core.*;

class Adapter {
    static String line;

    /** The numbers in the input of this name. */
    static double[] input(String name) {
        Matcher found = Pattern.compile("\"" + name + "\": ([^\"}]*)").matcher(line);
        found.find();
        return Arrays.stream(found.group(1).split("[\\[\\], ]+"))
            .filter(word -> !word.isEmpty()).mapToDouble(Double::parseDouble).toArray();
    }

    static Instances data(String table, String labels) {
        double[] x = input(table), y = Arrays.stream(input(labels)).map(c -> Math.max(c, 0)).toArray();
        int width = x.length / y.length;
        FastVector attributes = new FastVector(), classes = new FastVector();
        for (int j = 0; j < width; j++) attributes.addElement(new Attribute("x" + j));
        for (int c = 0; c <= Arrays.stream(y).max().getAsDouble(); c++) classes.addElement("c" + c);
        attributes.addElement(new Attribute("class", classes));
        Instances data = new Instances("case", attributes, 0);
        data.setClassIndex(width);
        for (int i = 0; i < y.length; i++) {
            double[] row = Arrays.copyOfRange(x, i * width, (i + 1) * width + 1);
            row[width] = y[i];
            data.add(new Instance(1, row));
        }
        return data;
    }

    static Object field(Object owner, Class<?> type, String name) throws Exception {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    static String nodes(ClassifierTree tree) throws Exception {
        ClassifierSplitModel model = (ClassifierSplitModel) field(tree, ClassifierTree.class, "m_localModel");
        if ((Boolean) field(tree, ClassifierTree.class, "m_isLeaf"))
            return "[-1, " + model.distribution().maxClass() + "]";
        ClassifierTree[] sons = (ClassifierTree[]) field(tree, ClassifierTree.class, "m_sons");
        return "[" + ((C45Split) model).attIndex() + ", " + field(model, C45Split.class, "m_splitPoint")
            + "], " + nodes(sons[0]) + ", " + nodes(sons[1]);
    }

    static String j48(boolean raising) throws Exception {
        Instances data = data("X", "y");
        var tree = new C45PruneableClassifierTree(new C45ModelSelection(2, data), true, 0.25f, raising, false);
        tree.buildTree(data, true);
        String grown = nodes(tree);
        tree.collapse();
        tree.prune();
        return "{\"grown\": [" + grown + "], \"pruned\": [" + nodes(tree) + "]}";
    }

    /** w and b are read off the outputs at the origin and on the axes. */
    static String smo(String options) throws Exception {
        Instances data = data("X", "y");
        SMO smo = new SMO();
        smo.setOptions(Utils.splitOptions(options + " -C " + input("C")[0]));
        smo.buildClassifier(data);
        var machine = ((SMO.BinarySMO[][]) field(smo, SMO.class, "m_classifiers"))[0][1];
        var filter = (weka.filters.Filter) field(smo, SMO.class, "m_Filter");
        double[] outputs = new double[data.numAttributes()];
        for (int j = 0; j < outputs.length; j++) {
            Instance point = new Instance(1, new double[outputs.length]);
            point.setDataset(data);
            point.setValue(j, 1);
            if (filter != null && filter.input(point)) point = filter.output();
            outputs[j] = machine.SVMOutput(-1, point);
        }
        double b = outputs[outputs.length - 1];
        double[] w = Arrays.stream(outputs, 0, outputs.length - 1).map(x -> x - b).toArray();
        return "{\"weights\": " + Arrays.toString(w) + ", \"bias\": " + b + "}";
    }

    static String logistic() throws Exception {
        Instances data = data("X", "y");
        Logistic model = new Logistic();
        model.setRidge(input("ridge")[0]);
        model.buildClassifier(data);
        double[][] found = model.coefficients(), W = new double[data.numClasses()][data.numAttributes() - 1];
        for (int c = 0; c < W.length - 1; c++)
            for (int j = 0; j < W[c].length; j++) W[c][j] = found[j + 1][c];
        return "{\"weights\": " + Arrays.deepToString(W)
            + ", \"intercepts\": " + Arrays.toString(Arrays.copyOf(found[0], W.length)) + "}";
    }

    static String infoGain(double unit) throws Exception {
        Instances data = data("counts", "labels");
        double[] scores = new double[data.numAttributes() - 1];
        if (data.numClasses() > 1) {  // WEKA refuses a single class
            InfoGainAttributeEval gain = new InfoGainAttributeEval();
            gain.setBinarizeNumericAttributes(true);
            gain.buildEvaluator(data);
            for (int j = 0; j < scores.length; j++) scores[j] = unit * gain.evaluateAttribute(j);
        }
        return "{\"scores\": " + Arrays.toString(scores) + "}";
    }

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        while ((line = in.readLine()) != null) {
            if (args[0].equals("c45")) System.out.println(j48(!args[1].equals("-S")));
            if (args[0].equals("svm")) System.out.println(smo(args[1]));
            if (args[0].equals("logistic")) System.out.println(logistic());
            if (args[0].equals("mi")) System.out.println(infoGain(args[1].isEmpty() ? 1 : Math.log(2)));
        }
    }
}
"""


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    weka.needs_weka()
    folder = tmp_path_factory.mktemp("weka")
    (folder / "Adapter.java").write_text(ADAPTER, encoding="utf-8")
    subprocess.run(["javac", "-cp", weka.JAR, folder / "Adapter.java"], check=True)
    return ["java", "-XX:TieredStopAtLevel=1", "-cp", f"{weka.JAR}:{folder}", "Adapter"]


@pytest.mark.parametrize(
    ("operation", "options", "diagnosis"),
    [
        ("c45", "", None),
        ("c45", "-S", "no subtree raising"),
        ("svm", "", "as in WEKA's SMO"),
        ("logistic", "", "as in WEKA"),
        ("mi", "nats", None),
        ("mi", "", "base-2 logarithms"),
    ],
)
def test_weka_passes_or_is_diagnosed(java, operation, options, diagnosis):
    with Program([*java, operation, options], timeout=30) as candidate:
        for seed in range(2):
            verdict = run(
                operation, oracle.cases(operation, seed, quick=True), candidate, "float64", 0
            )
            if diagnosis is None:
                assert verdict, str(verdict)
            else:
                assert not verdict and diagnosis in (verdict.diagnosis or ""), str(verdict)


def test_j48_passes_the_large_cases(java):
    with Program([*java, "c45", ""], timeout=120) as candidate:
        verdict = run("c45", [c for c in oracle.cases("c45") if c.large], candidate, "float64")
    assert verdict and verdict.judged == ["grown", "pruned"], str(verdict)


def test_unscaled_smo_passes_wherever_it_finds_libsvms_weights(java):
    """Whatever its tolerance, WEKA's SMO now and then stops short of the optimum."""
    cases, passes = oracle.cases("svm", quick=True), 0
    with Program([*java, "svm", "-N 2 -L 1e-9"], timeout=30) as candidate:
        for case in cases:
            answer, (X, y, C) = candidate(case), case.inputs.values()
            libsvm = SVC(C=C, kernel="linear", tol=1e-9).fit(X, y).coef_[0]
            passed = oracle.judge("svm", case.inputs, answer).passed
            assert passed == (max(abs(libsvm - answer["weights"])) < 1e-4), case.about
            passes += passed
    assert passes >= 0.8 * len(cases)
