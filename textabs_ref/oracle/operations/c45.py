"""c45: each split must be a best one, and the pruning must follow from the candidate's own tree."""

from collections import Counter
from functools import partial
from itertools import product

from ...literal import c45
from ...literal.vectors import Table, Vector
from ...numerics.matrix import Matrix
from ..draws import LONGEST, Cases, Draws, Values, changed
from ..fields import DOCUMENTS, LABELS, RAGGED, Field
from ..tolerance import Fault, Tolerance, exact, insist
from .tree_pruning import Node, Question, Rules, Training, collapsed, preorder, prunings
from .tree_splits import judge_leaf, judge_split

_TREE = "[attribute, threshold] for a split, [-1, class] for a leaf"

SUMMARY = "the C4.5 decision tree, release 8, as in WEKA's J48 (Zeng et al.)"
CONTRACT = """
A node of n cases is a leaf if it is pure, n < 4, or no attribute makes an offer. A cut is
admissible between values more than 1e-5 apart, with at least n / classes / 10 cases on each
side (not rounded, but kept from 2 to 25). An attribute offers its cut of highest gain, in bits,
less log2(its admissible cuts) / n, if that leaves 1e-6. Among the offers within 1e-3 of their
mean gain or above it, the best gain ratio wins: that charged gain over the entropy of the
sides' sizes. `classes` counts those in all of y. The threshold is that attribute's largest
value, in any row of X, that is not above the cut's midpoint; left is <=.

Then collapse each subtree that makes no fewer training errors than a leaf. Prune from the
leaves up, at confidence 0.25: to a leaf if its estimated errors are at most 0.1 above both the
subtree's and the larger branch's; else to that branch, which is pruned again, if its own are at
most 0.1 above the subtree's.
A leaf of n cases, e of them wrong, is estimated to err n (1 - 0.25^(1/n)) times if e = 0, and
otherwise n (f + z²/2n + z √(f (1 - f)/n + z²/4n²)) / (1 + z²/n) times, with f = (e + ½) / n
and z = 0.6744897501960817. A subtree's estimate is the sum of its leaves'; a branch's is taken
with all the node's cases sent down it, and each leaf predicting its largest class.

A tree is a list: a node, all of its left branch, all of its right. Accepted when each choice is
a best one, given your own earlier choices. Ties may go any way.
"""
INPUTS = {"X": DOCUMENTS, "y": LABELS}
OUTPUTS = {
    "grown": Field("number", (RAGGED, "2"), f"before collapsing and pruning: {_TREE}"),
    "pruned": Field("number", (RAGGED, "2"), "the finished tree, likewise", optional=True),
}
SIZES = "70,000 documents or terms, 300 classes, and trees 300 levels deep"

LEAF = -1
SHAPE = "a tree lists each node, then its left branch, then its right"


def cases(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int, most: int = 4) -> Values:
        y = draws.labels(documents, classes)
        X = draws.documents(y, terms, most)
        noisy = [c if draws.integer(0, 5) else draws.integer(0, classes - 1) for c in y]
        return {"X": X, "y": noisy}

    def column(values: Vector, y: str) -> Values:
        return {"X": [[x] for x in values], "y": list(map(int, y))}

    yield "three classes", case(48, 5, 3)
    yield "one class", column(range(5), "00000")
    yield "three documents", column(range(3), "011")
    yield "four documents", column([0, 1, 4, 9], "0011")
    yield "a gain of exactly zero", column([0, 0, 1, 1], "0101")
    yield "a gain that does not pay for its cuts", column(range(12), "001001101011")
    yield "values too close to cut", column([0, 0, 0, 2**-20, 2**-20, 2**-20], "000111")
    yield "two rare cases among 64", column(range(64), "11" + "0" * 62)
    yield "a split that corrects no error", column([0] * 10 + [1] * 10, "0" * 16 + "1" * 4)
    yield "equal attributes", changed(case(24, 2, 2), X=lambda X: [[*row, 0, *row] for row in X])
    signed = changed(case(40, 3, 2, most=20), X=lambda X: [[(x - 9) / 8 for x in row] for row in X])
    yield "negative fractions", signed
    yield from draws.sized("documents", lambda size: case(size, 6, 3, most=2))
    yield from draws.sized("terms", lambda size: case(12, size, 2), (33, 65, 257))
    yield from draws.sized("classes and much to prune", partial(case, 150, 8, most=1), (2, 3, 4))
    yield "26 rare cases among 600", column(range(600), "1" * 26 + "0" * 574)


def large(draws: Draws) -> Cases:
    def case(documents: int, terms: int, classes: int = 3, noise: float = 0.1) -> Values:
        """The last two terms tell the class. Of the others, about nine have any entries.

        Values lie on a grid, so that midpoints are exact and no gap is near 1e-5. The judge scores
        each cut, so the tallest table has few different values.
        """
        y = draws.labels(max(documents, 3 * classes), classes)
        values = sorted(draws.integers(min(4 * len(y), 2**22 // len(y) * 4), -(2**22), 2**22))
        used = {terms - 1, terms - 2, *draws.integers(9, 0, terms - 1)}
        X, span = [[0.0] * terms for _ in y], len(values) // (classes + 1)
        chances = zip(y, draws.reals(len(y), 0))
        looks = [draws.integer(0, classes - 1) if u < noise else c for c, u in chances]
        for (row, c), j in product(zip(X, looks), sorted(used)):
            start = span * (c if j >= terms - 2 else draws.integer(0, classes - 1))
            row[j] = values[start + draws.integer(0, span + span // 4)] / 1024
        return {"X": X, "y": y}

    yield from draws.stretched(case, documents=(24, 4_200), terms=(3, 4_200))
    yield from draws.rescaled(case(40, 3), "X")
    yield "69,997 terms", case(8, LONGEST, 2, noise=0)
    yield "69,997 documents", case(LONGEST, 2, 2, noise=0.01)
    y = [int(i > 2**16 + 99) for i in range(LONGEST)]
    yield "over 2^16 cuts, and documents of a class", {"X": [[i] for i in range(LONGEST)], "y": y}
    yield "90 classes", case(299, 2, 90)
    y = [c for c in range(259) for _ in range(2)]
    yield "259 classes", {"X": [[c // 4, c % 4] for c in y], "y": y}
    for documents, terms, classes in ((1_099, 9, 2), (299, 99, 3), (4_199, 7, 6)):
        y = draws.labels(documents, classes)
        yield "counts and much to prune", {"X": draws.documents(y, terms, most=2), "y": y}
    marks = [j for j in range(259) for _ in range(2)] + [-1] * 40
    X = [[int(j == mark) for j in range(259)] for mark in marks]
    yield "259 levels", {"X": X, "y": [0 if mark < 0 else 1 + mark % 29 for mark in marks]}
    yield from draws.crossed(case, [(1_099, 545)])


def judge(tolerance: Tolerance, answer: Values, X: Matrix, y: list[int], **rules: bool) -> None:
    training, everyone = Training(X, y, Rules(**rules), tolerance), range(len(y))
    grown = judge_growth(answer["grown"], training)
    if "pruned" in answer:
        possible = prunings(collapsed(grown), everyone, training)
        listings = [list(preorder(tree, everyone, training)) for tree in possible]
        judge_pruning(tolerance, answer["pruned"], listings)


def judge_growth(nodes: Table, training: Training) -> list[Node]:
    stack = [list(range(len(training.y)))]  # the cases at each branch that is still to come
    grown: list[Node] = []
    for i, (attribute, value) in enumerate(nodes):
        if not stack:
            raise Fault(SHAPE, f"grown[{i}]", "the tree is complete before this node")
        cases, question = stack.pop(), None
        step = f"grown[{i}], with {len(cases)} documents"
        if attribute == LEAF:
            judge_leaf(cases, training, step)
            judge_class(value, training.counts(cases), step)
        elif attribute in range(training.X.width):
            asked = Question(int(attribute), value)
            question = judge_split(asked, cases, training, step)
            stack += reversed(training.sides(question, cases))
        else:
            raise Fault(SHAPE, step, f"there is no attribute {attribute:g}")
        grown.append((question, training.counts(cases)))
    exact(len(stack), 0, SHAPE, "the number of branches that grown lacks")
    return grown


def judge_class(label: float, counts: Counter[int], step: str) -> None:
    if label not in [c for c in counts if counts[c] == max(counts.values())]:
        found = f"it predicts {label:g}, and its classes are {dict(sorted(counts.items()))}"
        raise Fault("a leaf predicts a largest class", step, found)


def judge_pruning(tolerance: Tolerance, nodes: Table, listings: list[list[Node]]) -> None:
    """The nodes must follow one of the listings to its end."""
    rule = "C4.5's pruning: a leaf, or else the larger branch, if its estimated errors are no worse"

    def agrees(question: Question | None, attribute: float, value: float) -> bool:
        if question is None:
            return attribute == LEAF
        near = abs(value - question.threshold) <= tolerance.rounding(1, abs(value))
        return attribute == question.attribute and near

    for i, (attribute, value) in enumerate(nodes):
        if i == len(listings[0]):
            raise Fault(SHAPE, f"pruned[{i}]", "the tree is complete before this node")
        expected, counts = listings[0][i]
        listings = [listing for listing in listings if agrees(listing[i][0], attribute, value)]
        if not listings:
            found = f"got [{attribute:g}, {value:g}], expected {list(expected or ()) or 'a leaf'}"
            raise Fault(rule, f"pruned[{i}], with {counts.total()} documents", found)
        if attribute == LEAF:
            judge_class(value, listings[0][i][1], f"pruned[{i}]")
    exact(len(nodes), len(listings[0]), SHAPE, "the length of pruned")


def listed(tree: c45.Tree) -> list[list[float]]:
    if not isinstance(tree, c45.Node):
        return [[LEAF, tree]]
    return [[tree.attribute, tree.threshold], *listed(tree.left), *listed(tree.right)]


def reference(X: Table, y: list[int]) -> Values:
    cases = list(zip(X, y))
    grown = c45.grow(cases, cases)
    return {"grown": listed(grown), "pruned": listed(c45.prune(c45.collapse(grown, cases), cases))}


def _cart(tolerance: Tolerance, answer: Values, X: Matrix, y: list[int]) -> None:
    """Midpoints, and splits until every leaf is pure or its rows are all alike."""
    training, stack = Training(X, y, Rules(), tolerance), [list(range(len(y)))]
    for attribute, value in answer["grown"]:
        insist(bool(stack and stack[-1]) and attribute in range(LEAF, X.width))
        cases = stack.pop()
        if attribute == LEAF:
            alike = len({repr(X.rows[i]) for i in cases}) == 1
            insist(alike or len(training.counts(cases)) == 1)
        else:
            stack += reversed(training.sides(Question(int(attribute), value), cases))
    insist(not stack)


CONVENTIONS = {
    "thresholds at the midpoint": partial(judge, midpoints=True),
    "gain, not gain ratio": partial(judge, by_ratio=False),
    "no charge for the number of cuts, as before release 8": partial(judge, charged=False),
    "no subtree raising": partial(judge, raising=False),
    "grown until every leaf is pure, as in scikit-learn's CART": _cart,
}
