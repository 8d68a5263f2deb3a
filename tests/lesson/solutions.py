"""A solution to each lesson's exercise, in order. Each can be pasted over its starter."""

import math
from collections import Counter
from statistics import fmean, stdev

from textabs_ref.literal import porter
from textabs_ref.literal.vectors import dot, norm, transposed, unit


# 0. From a text to a label
def precision_and_recall(truth, predicted, label):
    hits = list(zip(truth, predicted)).count((label, label))
    given, true = predicted.count(label), truth.count(label)
    return hits / given if given else 0, hits / true if true else 0


# 1. Tokens and stems
def step_1b(word):
    if word.endswith("eed"):
        return word[:-1] if porter.measure(word[:-3]) > 0 else word
    stem = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if stem == word or "v" not in porter.form(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem.endswith(2 * stem[-1]) and porter.form(stem).endswith("c"):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if porter.measure(stem) == 1 and porter.ends_cvc(stem) else stem


# 2. ltc weights
def ltc_weights(counts):
    N, df = len(counts), [sum(n > 0 for n in column) for column in zip(*counts)]
    rows = []
    for row in counts:
        lt = [(1 + math.log(n)) * math.log(N / d) if n else 0 for n, d in zip(row, df)]
        length = math.hypot(*lt) or 1
        rows.append([x / length for x in lt])
    return rows


# 3. Choosing words
def information(has_word, labels):
    N, total = len(labels), 0
    for (c, w), n in Counter(zip(labels, has_word)).items():
        joint, p_c, p_w = n / N, labels.count(c) / N, has_word.count(w) / N
        total += joint * math.log(joint / (p_c * p_w))
    return total


# 4. The abstraction hierarchy
def jensen_shannon(p, q, weights):
    def H(distribution):
        return -sum(x * math.log(x) for x in distribution if x)

    a, b = weights
    return H([a * x + b * y for x, y in zip(p, q)]) - a * H(p) - b * H(q)


# 5. Choosing a cut
def choose_cut(fits, K, N, criterion):
    price = 1 if criterion == "aic" else math.log(N) / 2
    scores = [fit - price * (K - 1) * (m + 1) for m, fit in enumerate(fits, 1)]
    m = 1
    while m < len(scores) and scores[m] >= scores[m - 1]:
        m += 1
    return scores, m


# 6. The SVD and LSI
def power_method(X, v, rounds):
    for _ in range(rounds):
        Xv = [dot(row, v) for row in X]
        v = unit([dot(column, Xv) for column in transposed(X)])
    return norm([dot(row, v) for row in X]), v


# 7. PLS. y can stay as it is: X's columns are orthogonal to all that deflation would take from it.
def pls_weights(X, y, k):
    means = [fmean(column) for column in transposed(X)]
    X, weights = [[x - mean for x, mean in zip(row, means)] for row in X], []
    for _ in range(k):
        weights.append(unit([dot(column, y) for column in transposed(X)]))
        t = [dot(row, weights[-1]) for row in X]
        p = [dot(column, t) / dot(t, t) for column in transposed(X)]
        X = [[x - t_i * p_j for x, p_j in zip(row, p)] for row, t_i in zip(X, t)]
    return weights


# 8. The rare class
def micro_and_macro(truth, predicted):
    def f1(tp, fp, fn):
        return 2 * tp / (2 * tp + fp + fn) if tp else 0

    table = []
    for true, given in zip(zip(*truth), zip(*predicted)):
        pairs = list(zip(true, given))
        table.append((pairs.count((1, 1)), pairs.count((0, 1)), pairs.count((1, 0))))
    micro, macro = f1(*map(sum, zip(*table))), fmean(f1(*row) for row in table)
    return micro, macro


# 9. Topics
def topic_chances(tokens, i, T, V, alpha, beta):
    (document, word, _), others = tokens[i], tokens[:i] + tokens[i + 1 :]
    n_dk = Counter(k for d, _, k in others if d == document)
    n_wk = Counter(k for _, w, k in others if w == word)
    n_k = Counter(k for _, _, k in others)
    weights = [(n_dk[k] + alpha) * (n_wk[k] + beta) / (n_k[k] + V * beta) for k in range(T)]
    return [weight / sum(weights) for weight in weights]


# 10. Logistic regression
def objective(W, X, y, ridge):
    value = ridge * sum(dot(w[:-1], w[:-1]) for w in W)
    gradient = [[2 * ridge * weight for weight in w[:-1]] + [0] for w in W]
    for row, true in zip(X, y):
        x = [*row, 1]
        powers = [math.exp(dot(w, x)) for w in W]
        p = [power / sum(powers) for power in powers]
        value -= math.log(p[true])
        for c in range(len(W)):
            gradient[c] = [g + (p[c] - (c == true)) * x_j for g, x_j in zip(gradient[c], x)]
    return value, gradient


# 11. The SVM
def line_from_duals(X, y, alphas, C):
    pulls = [alpha * sign for alpha, sign in zip(alphas, y)]
    w = [dot(pulls, column) for column in transposed(X)]
    i = next(i for i, alpha in enumerate(alphas) if 0 < alpha < C)
    return w, y[i] - dot(w, X[i])


# 12. kNN and C4.5
def neighbours_vote(X, labels, query, k):
    cosines = [dot(row, query) / (norm(row) * norm(query)) for row in X]
    nearest = sorted(range(len(X)), key=lambda i: -cosines[i])[:k]
    votes = Counter()
    for i in nearest:
        votes[labels[i]] += cosines[i]
    return nearest, max(votes, key=votes.get)


# 13. Honest evaluation
def t_statistic(a, b):
    d = [x - y for x, y in zip(a, b)]
    if stdev(d) == 0:
        return math.copysign(math.inf, d[0]) if d[0] else 0
    return fmean(d) / (stdev(d) / math.sqrt(len(d)))


# 14. Caragea et al.
def nodes_on_cut(merges, m):
    n = len(merges) + 1
    nodes = list(range(n))
    for i, pair in enumerate(merges[: n - m]):
        nodes = [n + i if node in pair else node for node in nodes]
    return nodes


# 15. Zeng et al.
def best_chi_square(has_word, labels):
    scores = []
    for c in sorted(set(labels)):
        cells = Counter((label == c, has) for label, has in zip(labels, has_word))
        A, B, C, D = cells[True, True], cells[True, False], cells[False, True], cells[False, False]
        margins = (A + B) * (C + D) * (A + C) * (B + D)
        scores.append(len(labels) * (A * D - B * C) ** 2 / margins if margins else 0)
    return max(scores)


# 16. Testing a fast version
def fast_merge_cost(a, b, total, table):
    def S(counts):
        return table[sum(counts)] - sum(table[n] for n in counts)

    merged = [x + y for x, y in zip(a, b)]
    return (S(merged) - S(a) - S(b)) / total
