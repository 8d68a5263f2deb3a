"""A fault in a working form changes no verdict on anyone else's answers.

Each fault is planted alone, by editing a function's text and swapping its code, so that every
importer meets it. It must be a real one: the oracle has to refuse the working form that has it.
The outside answers, right and wrong, are those of `candidates` and `mutants`, recorded beforehand.
"""

import inspect
import pkgutil
import textwrap
from functools import cache
from itertools import islice
from random import Random

import pytest

import textabs_ref as ta
from tests.oracle import candidates
from tests.oracle.mutants import BUGS
from textabs_ref import oracle
from textabs_ref.classifiers.c45_tree import collapse, grow, prune
from textabs_ref.features import gibbs
from textabs_ref.features.hierarchy import agglomerate
from textabs_ref.features.nipals import sparse_nipals
from textabs_ref.literal.lda import Prior
from textabs_ref.oracle.adapters import calling
from textabs_ref.oracle.tolerance import Tolerance

pytestmark = pytest.mark.filterwarnings("ignore::textabs_ref.FitWarning")

# fmt: off
FAULTS = [  # the operation, the function, the text in it, and what replaces that
    ("ltc", "text.weighting.ltc", "1 + math.log(n)", "math.log(1 + n)"),
    ("ltc", "text.weighting.inverse_document_frequencies", "len(X) /", "(len(X) + 1) /"),
    ("ltc", "numerics.vectors.unit", "norm(a) or", "sum(a) or"),
    ("mi", "numerics.information.mutual_information", "size / total *", "0.5 *"),
    ("mi", "features.selection.presence_counts", "in word.columns", "in word.columns[1:]"),
    ("chi2", "features.selection.class_against_the_rest", "size - outside", "outside"),
    ("js", "numerics.information.jensen_shannon", "a * x + b * y", "(x + y) / 2"),
    ("js", "numerics.information._from_mixture", "math.log(", "math.log2("),
    ("f1", "evaluation.scores.outcomes", "in given - true", "in given"),
    ("t-test", "evaluation.significance.paired_t_test", "sqrt(len(a))", "sqrt(len(a) - 1)"),
    ("t-test", "evaluation.significance.incomplete_beta", "(a + 1 + n)", "(a + 2 + n)"),
    ("agglomerate", "features.hierarchy.merge_cost", "(tokens_a / tokens, tokens_b / tokens)", "(0.5, 0.5)"),  # noqa: E501
    ("agglomerate", "features.hierarchy.merged", "x + y", "(x + y) / 2"),
    ("agglomerate", "features.hierarchy.class_context", "count / size", "(count + 1) / (size + len(a))"),  # noqa: E501
    ("svd", "numerics.svd.sparse_svd", "math.sqrt(value)", "value"),
    ("svd", "numerics.lanczos.top_eigenpairs", "return found[:k]", "return found[1:k]"),
    ("pls", "numerics.lanczos.approximate_pairs", "small.vector(j)", "small.vector(j - 1)"),
    ("pls", "features.nipals.CrossProduct.subtract", "-dot(p, p) / 2", "0"),
    ("logistic", "classifiers.logistic.SoftmaxProblem.__init__", ".ridge)", ".ridge / 2)"),
    ("logistic", "classifiers.logistic.solve_softmax", "b - offset.dot(w)", "0.0"),
    ("logistic", "numerics.optimise.minimise", "< max_iterations", "< 2"),
    ("svm", "classifiers.smo.primal_objective", "C * sum", "C / 2 * sum"),
    ("svm", "classifiers.smo.solve_svm", "Dual(X, y, C)", "Dual(X, y, 2 * C)"),
    ("svm", "classifiers.smo.dual_objective", "half_square(length)", "half_square(length) / 2"),
    ("knn", "classifiers.knn.vote_shares", "append(cosine)", "append(cosine**2)"),
    ("c45", "classifiers.c45_splits.least_side", "MIN_LEAF), 25)", "3), 25)"),
    ("c45", "classifiers.c45_splits.threshold", "(split.below + split.above) / 2", "split.below"),
    ("c45", "classifiers.c45_tree.estimated_errors", "errors + 0.5) /", "errors + 0.0) /"),
    ("c45", "classifiers.c45_tree.collapse", "as_tree < errors", "as_tree + 1 < errors"),
    ("lda", "features.gibbs.resample", "float(training)", "0.0"),
]
# fmt: on


def logistic(X, y, ridge):
    model = ta.LogisticRegression(ridge).fit(X, y)
    return {"weights": model.coef_, "intercepts": model.intercept_}


def svm(X, y, C):
    model = ta.LinearSVM(C).fit(X, y)
    return {"weights": model.coef_[0], "bias": model.intercept_[0]}


def svd(X, k):
    model = ta.LSI(k).fit(X)
    return {"values": model.singular_values_, "vectors": model.components_}


def pls(X, Y, k):
    components = islice(sparse_nipals(ta.as_matrix(X), ta.as_matrix(Y), Random(0)), k)
    return {"weights": [component.weight for component in components]}


def knn(X, labels, queries, k):
    model = ta.KNN(k).fit(X, labels)
    return {
        "neighbours": [list(model.search_.nearest(row, k)) for row in ta.as_matrix(queries)],
        "predictions": model.predict(queries),
        "shares": model.vote_shares(queries),
    }


def c45(X, y):
    def listed(node):
        if node.question:
            return [node.question, *(row for branch in node.branches for row in listed(branch))]
        return [[-1, node.counts.most_common()[0][0]]]

    X = ta.as_matrix(X)
    grown = listed(root := grow(X, y))
    collapse(root)
    prune(root, X, y)
    return {"grown": grown, "pruned": listed(root)}


def lda(documents, words, topics, t, v, alpha, beta, chains, sweeps, **rest):
    """The working sampler's chains; it never forms a whole conditional."""

    def chain():
        parts = [[i for i, e in enumerate(documents) if e == d] for d in sorted(set(documents))]
        state = [gibbs.Document([words[i] for i in p], [topics[i] for i in p], t) for p in parts]
        model = gibbs.Model(state, Prior(t, v, alpha, beta))
        for _ in range(sweeps):
            gibbs.sweep(state, model, rng)
        return [k for document in state for k in document.topics]

    rng, answer = (
        Random(0),
        candidates.lda(documents, words, topics, t, v, alpha, beta, chains=0, sweeps=0, **rest),
    )
    return answer | {"samples": [chain() for _ in range(chains)]}


WORKING = {
    "ltc": lambda counts: {"weights": ta.Ltc().fit_transform(counts)},
    "mi": lambda counts, labels, m: {"scores": ta.MutualInformation(m).fit(counts, labels).scores_},
    "chi2": lambda counts, labels, m: {"scores": ta.ChiSquare(m).fit(counts, labels).scores_},
    "js": lambda **inputs: {"divergence": ta.js_divergence(**inputs)},
    "f1": lambda **marks: {"micro": ta.micro_f1(**marks), "macro": ta.macro_f1(**marks)},
    "t-test": lambda a, b: ta.paired_t_test(a, b)._asdict(),
    "agglomerate": lambda counts: {"merges": [merge[:2] for merge in agglomerate(counts)]},
    **{function.__name__: function for function in (svd, pls, logistic, svm, knn, c45, lda)},
}


def passes(name, inputs, answer):
    return not oracle.OPERATIONS[name].fault(inputs, answer, Tolerance.of("float64"))


@cache
def outside_verdicts(name):
    """(inputs, answer, whether it passes): every case done right, and each bug up to its fault."""
    right, recorded = getattr(candidates, name.replace("-", "_")), []
    for function in [right, *(bug.function() for bug in BUGS if bug.operation == name)]:
        for case in oracle.cases(name, quick=True):
            answer = calling(function)(case)
            recorded.append((case.inputs, answer, passes(name, case.inputs, answer)))
            if not recorded[-1][-1]:
                break
    return recorded


def plant(monkeypatch, path, old, new):
    function = pkgutil.resolve_name(f"textabs_ref.{path}")
    text, scope = textwrap.dedent(inspect.getsource(function)), dict(function.__globals__)
    head, mark, body = text.rpartition('"""')  # the docstring may quote the formula
    assert body.count(old) == 1
    exec(head + mark + body.replace(old, new), scope)
    monkeypatch.setattr(function, "__code__", scope[function.__name__].__code__)


@pytest.mark.parametrize("name", oracle.OPERATIONS)
def test_the_literal_code_passes_every_case(name):
    oracle.assert_valid(name, lambda **inputs: oracle.reference(name, inputs), quick=True)


@pytest.mark.parametrize("name", WORKING)
def test_with_no_fault_the_working_form_passes_every_case(name):
    oracle.assert_valid(name, WORKING[name], quick=True)


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault[1])
def test_a_fault_may_cost_a_verdict_but_changes_none(fault, monkeypatch):
    name, recorded = fault[0], outside_verdicts(fault[0])
    assert {verdict for _, _, verdict in recorded} == {True, False}
    plant(monkeypatch, *fault[1:])

    def judged(inputs, answer):
        """None for no verdict, which only the two judges that run a solver may give."""
        try:
            return passes(name, inputs, answer)
        except ValueError as error:
            assert name in ("logistic", "svm") and "too loose to judge by" in str(error)
            return None

    own = (
        judged(case.inputs, calling(WORKING[name])(case)) for case in oracle.cases(name, quick=True)
    )
    assert not all(own)
    for inputs, answer, verdict in recorded:
        assert judged(inputs, answer) in (verdict, None)


def test_a_fault_in_lanczos_costs_the_verdict_on_a_large_svd(monkeypatch):
    X = [[(80 - i) * (i == j) for j in range(80)] for i in range(80)]
    inputs, answer = {"X": X, "k": 1}, {"values": [80], "vectors": [[1] + [0] * 79]}
    assert oracle.judge("svd", inputs, answer)
    plant(monkeypatch, "numerics.svd.sparse_svd", "math.sqrt(value)", "value")
    with pytest.raises(ValueError, match="no verdict"):
        oracle.judge("svd", inputs, answer)
