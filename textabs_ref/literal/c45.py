"""The C4.5 decision tree of Zeng et al. (Quinlan 1993), in its release 8, which is WEKA's J48.

A node asks whether an attribute is at most a threshold, and sends a case left if so. The tree is
grown by asking the most telling question first, and then pruned of what is likely to be chance.
Every attribute is a number and none is missing. Information is in bits.
"""

from collections import Counter, namedtuple
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log, log2, pow, sqrt
from statistics import fmean, mode

from .evaluation import Hypothesis, Labels
from .vectors import Table, Vector, entropy, shares

Node = namedtuple("Node", "attribute threshold left right")
Tree = Node | int  # a leaf is the class that it predicts
Cases = Sequence[tuple[Vector, int]]  # each a document and its class

GAP = 1e-5  # values that are no further apart are never cut apart
TIE = 1e-6  # J48's allowance for rounding: nothing smaller counts as a gain
NEARLY = 1e-3  # a gain this far below the mean still counts as average
Z = 0.6744897501960817  # a standard normal variable is above this 25% of the time
SLACK = 0.1  # a simpler tree is preferred even if it expects this many more errors


# Growing


def info(counts: Vector) -> float:
    """The entropy of some counts, in bits.

    >>> info([4, 4])
    1.0
    """
    return entropy(shares(counts)) / log(2)


def gain(left: Vector, right: Vector) -> float:
    """gain = info(S) - Σ |Sᵢ| / |S| · info(Sᵢ),   from the class counts on each side of a cut.

    >>> gain([2, 0], [0, 2]), gain([1, 1], [1, 1])
    (1.0, 0.0)
    """
    p_left, p_right = shares([sum(left), sum(right)])
    return info([a + b for a, b in zip(left, right)]) - p_left * info(left) - p_right * info(right)


def least_side(n: int, classes: int) -> float:
    """The cases that each side of a cut needs: a tenth of n / classes, but from 2 to 25.

    >>> least_side(10, 2), least_side(100, 2), least_side(7770, 2)
    (2, 5.0, 25)
    """
    return min(max(n / (10 * classes), 2), 25)


def threshold(below: float, above: float, values: Vector) -> float:
    """The largest of the training set's values that is not above the middle of a cut.

    >>> threshold(1, 9, values=[1, 4, 6, 9])
    4
    """
    return max(x for x in values if x <= (below + above) / 2 + TIE)


def offer(cases: Cases, j: int, training: Cases) -> tuple[float, float, int, float] | None:
    """Attribute j's cut of highest gain, the leftmost on ties: (gain, gain ratio, j, threshold).

    `cases` are the n that reach this node, and `training` is the whole training set.

    An attribute with many cuts has many chances, so its gain is charged log₂(cuts) / n, and it
    offers nothing unless some is left. The gain ratio divides that by info(the sizes of the sides).
    Here the better of two cuts gains 1 bit, less 1/8:

    >>> cases = [([1], 0), ([2], 0), ([6], 1), ([6], 1)] * 2
    >>> offer(cases, 0, cases)
    (0.875, 0.875, 0, 2)
    """
    n, classes, cuts = len(cases), {c for _, c in training}, []
    for below, above in pairwise(sorted({x[j] for x, _ in cases})):
        tallies = [Counter(c for _, c in side) for side in sides(cases, j, below)]
        left, right = ([tally[c] for c in classes] for tally in tallies)
        if below + GAP < above and min(sum(left), sum(right)) >= least_side(n, len(classes)):
            cuts.append((gain(left, right), info([sum(left), sum(right)]), below, above))
    if not cuts:
        return None
    best, split_info, below, above = max(cuts, key=lambda cut: cut[0])
    best -= log2(len(cuts)) / n
    value = threshold(below, above, [x[j] for x, _ in training])
    return (best, best / split_info, j, value) if best >= TIE else None


def sides(cases: Cases, j: int, value: float) -> tuple[Cases, Cases]:
    """The cases whose attribute j is at most a value, and the others.

    >>> sides([([1], 0), ([6], 1)], 0, 1)
    ([([1], 0)], [([6], 1)])
    """
    return [(x, c) for x, c in cases if x[j] <= value], [(x, c) for x, c in cases if x[j] > value]


def leaf(cases: Cases) -> int:
    """The commonest class; the first on ties.

    >>> leaf([([1], 0), ([2], 1), ([3], 1)])
    1
    """
    return mode(sorted(c for _, c in cases))


def grow(cases: Cases, training: Cases) -> Tree:
    """Of the offers with at least average gain, take the best gain ratio; then grow each side.

    >>> cases = [([1], 0), ([2], 0), ([6], 1), ([7], 1)]
    >>> grow(cases, cases)
    Node(attribute=0, threshold=2, left=0, right=1)
    """
    offers = [found for j in range(len(cases[0][0])) if (found := offer(cases, j, training))]
    if not offers:
        return leaf(cases)
    average = fmean(bits for bits, _, _, _ in offers)
    finalists = [(ratio, j, value) for bits, ratio, j, value in offers if bits >= average - NEARLY]
    _, j, value = max(finalists, key=lambda finalist: finalist[0])  # the first on ties
    left, right = sides(cases, j, value)
    return Node(j, value, grow(left, training), grow(right, training))


# Pruning


def estimated_errors(N: int, E: int) -> float:
    """N times a pessimist's error rate p, for a leaf that gets E of its N training cases wrong.

    p is the upper limit at 25% confidence. With no error it solves (1 - p)^N = 0.25. Otherwise,
    with f = (E + ½) / N and z = 0.674, it is Wilson's:

        p = ( f + z² / (2N) + z √(f (1 - f) / N + z² / (4N²)) ) / (1 + z² / N)

    >>> estimated_errors(1, 0), estimated_errors(2, 0), round(estimated_errors(16, 1), 3)
    (0.75, 1.0, 2.476)
    """
    if E == 0:
        return N * (1 - pow(0.25, 1 / N))
    f = (E + 0.5) / N
    spread = Z * sqrt(f * (1 - f) / N + Z**2 / (4 * N**2))
    return N * (f + Z**2 / (2 * N) + spread) / (1 + Z**2 / N)


def errors(tree: Tree, cases: Cases, count: Callable[[int, int], float] = lambda N, E: E) -> float:
    """The training errors, or some other `count` of N and E, summed over the leaves.

    Each leaf is taken to predict the commonest class among the cases that reach it.

    >>> errors(0, [([1], 0), ([2], 0), ([6], 1)]), errors(0, [([1], 0)], estimated_errors)
    (1, 0.75)
    """
    if isinstance(tree, Node):
        left, right = sides(cases, tree.attribute, tree.threshold)
        return errors(tree.left, left, count) + errors(tree.right, right, count)
    return count(len(cases), len(cases) - [c for _, c in cases].count(leaf(cases)))


def collapse(tree: Tree, cases: Cases) -> Tree:
    """First, a subtree that corrects no training error becomes a leaf.

    >>> collapse(Node(0, 1, 0, 0), [([1], 0), ([2], 0), ([2], 0), ([2], 1)])
    0
    """
    if not isinstance(tree, Node) or errors(tree, cases) >= errors(leaf(cases), cases):
        return leaf(cases)
    left, right = sides(cases, tree.attribute, tree.threshold)
    return tree._replace(left=collapse(tree.left, left), right=collapse(tree.right, right))


def prune(tree: Tree, cases: Cases) -> Tree:
    """Then, from the leaves up, a subtree gives way to a leaf, or else to its larger branch (the
    right on ties), if that is expected to err no more. A raised branch is pruned again.

    The inner node stays, since its pure leaves of 1 and 9 cases expect 0.75 + 1.28 errors, and one
    leaf 2.41. The root goes, since its third leaf adds 1.24, and one leaf for all expects 2.48:

    >>> cases = [([0], 0)] * 6 + [([1], 1)] + [([2], 0)] * 9
    >>> prune(Node(0, 0, 0, Node(0, 1, 1, 0)), cases)
    0

    Here the second question alone sorts all the cases, so its branch is raised:

    >>> cases = [([0, 0], 0)] * 2 + [([1, 0], 0)] * 4 + [([1, 1], 1)] * 4
    >>> prune(Node(0, 0, 0, Node(1, 0, 0, 1)), cases)
    Node(attribute=1, threshold=0, left=0, right=1)
    """
    if not isinstance(tree, Node):
        return leaf(cases)
    left, right = sides(cases, tree.attribute, tree.threshold)
    tree = tree._replace(left=prune(tree.left, left), right=prune(tree.right, right))
    branch = tree.left if len(left) > len(right) else tree.right
    as_tree, as_branch = (errors(option, cases, estimated_errors) for option in (tree, branch))
    if errors(leaf(cases), cases, estimated_errors) <= min(as_tree, as_branch) + SLACK:
        return leaf(cases)
    return prune(branch, cases) if as_branch <= as_tree + SLACK else tree


# Classifying


def predict(tree: Tree, x: Vector) -> int:
    """Answer the questions down to a leaf.

    >>> predict(Node(0, 2, left=0, right=1), [5])
    1
    """
    while isinstance(tree, Node):
        tree = tree.left if x[tree.attribute] <= tree.threshold else tree.right
    return tree


def train(X: Table, y: Labels) -> Hypothesis:
    """Grow, collapse and prune.

    >>> h = train([[1], [2], [6], [7]], [0, 0, 1, 1])
    >>> h([2]), h([3])
    (0, 1)
    """
    cases = list(zip(X, y))
    tree = prune(collapse(grow(cases, cases), cases), cases)
    return lambda x: predict(tree, x)
