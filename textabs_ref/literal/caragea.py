"""Caragea et al., "Classifying Scientific Publications Using Abstract Features", in its own order.

To classify with m features and not n words, one can keep the m best words, or find m topics, or
merge the words into m groups, called abstractions. The paper argues for merging.

    paper       here
    D           X, a row of word counts for each of N documents; and y, their classes
    #[w, c]     a word's `ClassCounts`: its tokens in the documents of each class
    a           an abstraction: a list of words, or the sum of their class counts
    T           the hierarchy: the list of its merges, first to last
    γ_m         a `Cut`: m abstractions, which between them hold every word once

The paper does not define p(a), nor say how to count M (see `parameter_count`). Here p(a) is a's
share of all the tokens, which makes Eq. 4 the loss of information that the paper says it is.
"""

from collections import Counter, namedtuple
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, product
from math import inf, log
from random import Random

from . import logistic
from .evaluation import Classifier, Labels, accuracy, folds
from .vectors import Table, Vector, best_columns, entropy, ratio, shares, times, transposed
from .words import Analyser, count_table, vocabulary

ClassCounts = Vector
Cost = Callable[[ClassCounts, ClassCounts, float], float]  # such as `merge_cost`
Cut = list[list[int]]
Merge = namedtuple("Merge", "left right cost")  # the left node is the earlier
CutScore = namedtuple("CutScore", "m log_likelihood score")


# "Feature Selection"


def presence_table(word: Vector, y: Labels) -> list[list[int]]:
    """For each class, its documents without a word (W = 0) and with it (W = 1).

    >>> presence_table(word=[3, 1, 0, 2], y=[0, 0, 1, 1])
    [[0, 2], [1, 1]]
    """
    cells = Counter((c, count > 0) for c, count in zip(y, word))
    return [[cells[c, False], cells[c, True]] for c in sorted(set(y))]


def mutual_information(table: Table) -> float:
    """Eq. 1:   I(C, W) = Σ_C Σ_W p(C, W) log( p(C, W) / (p(C) p(W)) )

    A word that gives away which of two classes it is has log 2; one that is as common in both, 0:

    >>> round(mutual_information([[2, 0], [0, 2]]), 4), mutual_information([[1, 1], [1, 1]])
    (0.6931, 0.0)
    """
    N = sum(map(sum, table))
    p = [[count / N for count in row] for row in table]
    p_C, p_W = [sum(row) for row in p], [sum(column) for column in transposed(p)]
    cells = product(range(len(p_C)), range(len(p_W)))
    return sum(p[c][w] * log(p[c][w] / (p_C[c] * p_W[w])) for c, w in cells if p[c][w])


def selected_words(X: Table, y: Labels, m: int) -> list[int]:
    """The m words that say most about the class.

    >>> selected_words([[1, 2], [1, 0]], [0, 1], m=1)
    [1]
    """
    return best_columns([mutual_information(presence_table(w, y)) for w in transposed(X)], m)


# "Topic Models". The sampler is in `lda`, and the topic distribution is its `proportions`.


def topic_words(n_wk: dict[int, Counter[int]], T: int, top: int = 20) -> list[int]:
    """The union of each topic's `top` words, by their tokens in it; the earlier word on ties.

    `n_wk` comes from `lda.tallies`. Here T is the number of topics, as in footnote 2.

    >>> topic_words({0: Counter({0: 5}), 1: Counter({0: 1, 1: 2}), 2: Counter({1: 7})}, 2, top=1)
    [0, 2]
    """
    ranks = [sorted((-n_wk[w][k], w) for w in n_wk if n_wk[w][k]) for k in range(T)]
    return sorted({w for ranked in ranks for _, w in ranked[:top]})


# "Feature Abstraction"


def class_counts(X: Table, y: Labels) -> list[list[float]]:
    """#[w, c], with a row for each word.

    >>> class_counts([[2, 1], [0, 3], [1, 0]], y=[0, 1, 0])
    [[3, 0], [1, 3]]
    """
    classes = [[i for i, label in enumerate(y) if label == c] for c in sorted(set(y))]
    return [[sum(word[i] for i in members) for members in classes] for word in transposed(X)]


def class_context(w: ClassCounts) -> list[float]:
    """Eq. 2:   p(C|w) = [ #[w, c] / Σ_c #[w, c] ]   for each class c

    >>> class_context([1, 3])
    [0.25, 0.75]
    """
    return shares(w)


def abstraction_context(a: Sequence[ClassCounts]) -> list[float]:
    """Eq. 3:   p(C|a) = Σ_t (#w_t / Σ_t #w_t) · p(C|w_t),   over the words w_t of a

    Each #w_t cancels the denominator of Eq. 2. So an abstraction is just like one word that has
    the sum of its words' counts, and from here on it is held as that sum:

    >>> abstraction_context([[1, 1], [0, 6]]), class_context([1 + 0, 1 + 6])
    ([0.125, 0.875], [0.125, 0.875])
    """
    weights = shares([sum(w) for w in a])
    return times(transposed([class_context(w) for w in a]), weights)


def js_divergence(p: Vector, q: Vector, pi: Vector) -> float:
    """JS_π(p, q) = H(π₁ p + π₂ q) - π₁ H(p) - π₂ H(q):   the entropy that mixing adds (Lin 1991).

    >>> round(js_divergence([1, 0], [0, 1], pi=[0.5, 0.5]), 4)  # log 2
    0.6931
    """
    mixture = [pi[0] * p_c + pi[1] * q_c for p_c, q_c in zip(p, q)]
    return entropy(mixture) - pi[0] * entropy(p) - pi[1] * entropy(q)


def merge_cost(a: ClassCounts, b: ClassCounts, total: float) -> float:
    """Eq. 4:   d(a, b) = (p(a) + p(b)) · JS_π(p(C|a), p(C|b)),   π = (p(a), p(b)) / (p(a) + p(b))

    This is the information about the class that is lost when a and b become one. Words with the
    same context merge for nothing. Two that each mark a class, and together make half of the
    corpus's `total` tokens, lose ½ log 2:

    >>> merge_cost([1, 1], [3, 3], total=8), round(merge_cost([2, 0], [0, 2], total=8), 4)
    (0.0, 0.3466)
    """
    p_a, p_b = ratio(sum(a), total), ratio(sum(b), total)
    pi = shares([p_a, p_b])
    return (p_a + p_b) * js_divergence(class_context(a), class_context(b), pi)


def agglomerate(words: Sequence[ClassCounts], cost: Cost = merge_cost) -> Iterator[Merge]:
    """The hierarchy T: start from the n words, and n - 1 times merge the cheapest pair.

    The words are nodes 0 to n - 1, and each merge makes the next node. Of pairs a < b that tie,
    take the smallest b, and then the smallest a; but rounding can part costs that should be equal.

    Words 0 and 2 have one context, and make node 3 for nothing. To join that to word 1 costs log 2:

    >>> [(a, b, round(d, 4)) for a, b, d in agglomerate([[1, 0], [0, 4], [3, 0]])]
    [(0, 2, 0.0), (1, 3, 0.6931)]
    """
    n, total, nodes = len(words), sum(map(sum, words)), dict(enumerate(words))
    d = cache(lambda a, b: cost(nodes[a], nodes[b], total))  # so each pair is costed only once
    for new in range(n, 2 * n - 1):
        least, b, a = min((d(a, b), b, a) for a, b in combinations(nodes, 2))  # b first, for ties
        nodes[new] = [x + y for x, y in zip(nodes.pop(a), nodes.pop(b))]
        yield Merge(a, b, least)


def cut(merges: Sequence[Merge], m: int) -> Cut:
    """Figure 2, the m-cut γ_m: the words under each node, once the last m - 1 merges are undone.

    It goes by the order of the merges, and not by their costs, which need not rise.
    An m above n gives the n words.

    >>> cut([Merge(0, 2, 0.1), Merge(1, 3, 0.4)], m=2)
    [[0, 2], [1]]
    """
    n = len(merges) + 1
    nodes = {w: [w] for w in range(n)}
    for new, (a, b, _) in zip(range(n, 2 * n - m), merges):
        nodes[new] = nodes.pop(a) + nodes.pop(b)
    return sorted(map(sorted, nodes.values()))


def abstract_features(X: Table, gamma: Cut) -> list[list[float]]:
    """D_γ: each document's   #a = Σ #w,   over the words w of a, for each a on the cut.

    >>> abstract_features([[1, 2, 4]], [[0, 2], [1]])
    [[5, 2]]
    """
    return [[sum(x[w] for w in a) for a in gamma] for x in X]


# "Identifying a 'Good' Cut"
#
# Eq. 5:   log p(h|D) ∝ log p(D|h) + log p(h).   A hypothesis h earns its fit to the training set,
# and pays for its M parameters. The two scores f(h|D) differ in that price, which is -log p(h).


def aic(log_likelihood: float, M: int, N: int) -> float:
    """Eq. 5, by Akaike:   f(h|D) = log p(D|h) - M

    >>> aic(-50, M=6, N=100)
    -56
    """
    return log_likelihood - M


def bic(log_likelihood: float, M: int, N: int) -> float:
    """Eq. 5, by Schwarz:   f(h|D) = log p(D|h) - ½ M log N

    >>> round(bic(-50, M=6, N=100), 1)  # log 100 is 4.6
    -63.8
    """
    return log_likelihood - M / 2 * log(N)


def parameter_count(m: int, classes: int) -> int:
    """M: m weights and an intercept for every class but one, whose probability is what is left.

    `logistic`'s θ holds that class too, but only the differences between classes matter.

    >>> parameter_count(20, classes=6)
    105
    """
    return (classes - 1) * (m + 1)


def score_cut(X: Table, y: Labels, T: list[Merge], f: Callable[..., float], m: int) -> CutScore:
    """Train h, a logistic regression, on D_γ for T's m-cut, and score it by f, `aic` or `bic`.

    The fit has `logistic`'s ridge of 1. The paper's WEKA has almost none, and so fits more closely.
    At the root these two documents look alike, so each has the chance ½; and M is 2:

    >>> [round(x, 3) for x in score_cut([[1, 0], [0, 1]], [0, 1], [Merge(0, 1, 0.7)], aic, 1)]
    [1, -1.386, -3.386]
    """
    D = abstract_features(X, cut(T, m))
    fit = logistic.log_likelihood(D, y, logistic.fit(D, y))
    return CutScore(m, fit, f(fit, parameter_count(m, len(set(y))), len(X)))


def search_cuts(n: int, score: Callable[[int], CutScore]) -> Iterator[CutScore]:
    """Algorithm 1's loop: score γ_1, γ_2, ... from the root down, until f(h|D) drops.

    An equal score is no drop, and a higher peak further down is never seen:

    >>> f = {1: -9, 2: -5, 3: -5, 4: -6, 5: 0}
    >>> [step.m for step in search_cuts(5, lambda m: CutScore(m, 0, f[m]))]
    [1, 2, 3, 4]
    """
    previous = -inf
    for current in map(score, range(1, n + 1)):
        yield current
        if current.score < previous:
            return
        previous = current.score


def chosen_cut(steps: Sequence[CutScore]) -> int:
    """Algorithm 1's m: i - 1, if the drop came at γ_i; or n, if none came.

    The scores never fell before that, so this is the best of the steps, and the later on ties.

    >>> chosen_cut([CutScore(1, 0, -9), CutScore(2, 0, -5), CutScore(3, 0, -6)])
    2
    """
    return int(max(steps, key=lambda step: (step.score, step.m)).m)


def good_cut(X: Table, y: Labels, T: list[Merge], f: Callable[..., float]) -> Cut:
    """Algorithm 1, whole. Its class of hypotheses H is logistic regression.

    To part the two words costs one more parameter. Twenty documents repay that, and two do not:

    >>> X, y, T = [[1, 0], [0, 1]], [0, 1], [Merge(0, 1, 0.7)]
    >>> good_cut(X * 10, y * 10, T, aic), good_cut(X, y, T, aic)
    ([[0], [1]], [[0, 1]])
    """
    steps = list(search_cuts(len(T) + 1, partial(score_cut, X, y, T, f)))
    return cut(T, chosen_cut(steps))


# "Experiments and Results"


def experiment(
    texts: list[str], y: Labels, m: int, min_df: int, analyse: Analyser, d: Cost, learn: Classifier
) -> dict[str, list[float]]:
    """A point of Figure 3: the accuracy of m selected words (FS) and of m abstractions (FA), on
    each of five folds. Whatever uses the labels sees the training part alone.

    `d` is the cost of a merge, and `learn` is `logistic.train` or `svm.train`. The paper has
    min_df = 10. Its other curves (BoW, TD and TW) and its t test are not run here.

    Each class below has two words of its own. Merging loses nothing, but selection drops half:

    >>> from .words import terms
    >>> texts, y = ["oil", "gas", "corn", "rice", "gold", "tin"] * 5, [0, 0, 1, 1, 2, 2] * 5
    >>> found = experiment(texts, y, 3, min_df=1, analyse=terms, d=merge_cost, learn=logistic.train)
    >>> min(found["FA"]), max(found["FS"])
    (1.0, 0.5)
    """
    documents = [analyse(text) for text in texts]
    X = count_table(documents, vocabulary(documents, min_df))
    accuracies: dict[str, list[float]] = {"FS": [], "FA": []}
    for train, test in folds(y, 5, Random(0)):
        X_train, y_train = [X[i] for i in train], [y[i] for i in train]
        # A selected word is a group of one. Unlike a cut, these groups leave the other words out.
        selection = [[w] for w in selected_words(X_train, y_train, m)]
        abstraction = cut(list(agglomerate(class_counts(X_train, y_train), d)), m)
        for name, gamma in ("FS", selection), ("FA", abstraction):
            D = abstract_features(X, gamma)
            h = learn([D[i] for i in train], y_train)
            accuracies[name].append(accuracy([y[i] for i in test], [h(D[i]) for i in test]))
    return accuracies
