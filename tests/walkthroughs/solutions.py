"""A solution to each walkthrough's exercise, in order. Each can be pasted over its stub."""

import math
from collections import Counter
from statistics import fmean, stdev

from textabs_ref.classifiers.logistic import softmax
from textabs_ref.literal import porter
from textabs_ref.numerics.vectors import dot, norm, unit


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
    df = [sum(n > 0 for n in column) for column in zip(*counts)]
    rows = []
    for row in counts:
        lt = [(1 + math.log(n)) * math.log(len(counts) / d) if n else 0 for n, d in zip(row, df)]
        rows.append([x / (norm(lt) or 1) for x in lt])
    return rows


# 3. Mutual information and chi-square
def information(has_word, labels):
    N, total = len(labels), 0
    for c, w in set(zip(labels, has_word)):
        joint = list(zip(labels, has_word)).count((c, w)) / N
        total += joint * math.log(joint / (labels.count(c) / N * has_word.count(w) / N))
    return total


# 4. The abstraction hierarchy
def jensen_shannon(p, q, weights):
    mix = [weights[0] * x + weights[1] * y for x, y in zip(p, q)]
    return sum(
        pi * x * math.log(x / m)
        for pi, own in zip(weights, (p, q))
        for x, m in zip(own, mix)
        if pi * x
    )


# 5. Choosing a cut
def choose(log_likelihoods, classes, documents, criterion):
    price = 1 if criterion == "aic" else math.log(documents) / 2
    scores = [fit - price * (classes - 1) * (m + 1) for m, fit in enumerate(log_likelihoods, 1)]
    m = 1
    while m < len(scores) and scores[m] >= scores[m - 1]:
        m += 1
    return scores, m


# 6. The SVD and LSI
def first_singular_pair(X):
    v = [math.sqrt(j + 2) for j in range(len(X[0]))]
    for _ in range(300):
        Xv = [dot(row, v) for row in X]
        v = unit([dot(column, Xv) for column in zip(*X)])
    return norm([dot(row, v) for row in X]), v


# 7. PLS. y can stay as it is: X's columns are orthogonal to all that deflation would take from it.
def pls_weights(X, y, k):
    t, weights = [1] * len(X), []
    for _ in range(k):
        p = [dot(column, t) / dot(t, t) for column in zip(*X)]
        X = [[x - t_i * p_j for x, p_j in zip(row, p)] for row, t_i in zip(X, t)]
        weights.append(unit([dot(column, y) for column in zip(*X)]))
        t = [dot(row, weights[-1]) for row in X]
    return weights


# 8. The rare class
def micro_and_macro(truth, predicted):
    hits = [dot(true, given) for true, given in zip(zip(*truth), zip(*predicted))]
    marks = [sum(column) for column in zip(*truth, *predicted)]  # 2 TP + FP + FN
    each = [2 * tp / n if n else 0 for tp, n in zip(hits, marks)]
    return 2 * sum(hits) / (sum(marks) or 1), sum(each) / len(each)


# 9. Topics
def conditional(tokens, i, t, v, alpha, beta):
    (document, word, _), others = tokens[i], tokens[:i] + tokens[i + 1 :]
    n_dk = Counter(k for d, _, k in others if d == document)
    n_wk = Counter(k for _, w, k in others if w == word)
    n_k = Counter(k for _, _, k in others)
    weights = [(n_dk[k] + alpha) * (n_wk[k] + beta) / (n_k[k] + v * beta) for k in range(t)]
    return [weight / sum(weights) for weight in weights]


# 10. Logistic regression
def objective(W, X, y, ridge):
    value = ridge * sum(dot(w[:-1], w[:-1]) for w in W)
    gradient = [[2 * ridge * weight for weight in w[:-1]] + [0] for w in W]
    for row, true in zip(X, y):
        x = [*row, 1]
        p = softmax([dot(w, x) for w in W])
        value -= math.log(p[true])
        for c in range(len(W)):
            gradient[c] = [g + (p[c] - (c == true)) * x_j for g, x_j in zip(gradient[c], x)]
    return value, gradient


# 11. The SVM
def line_from_duals(X, y, alphas, C):
    betas = [alpha * sign for alpha, sign in zip(alphas, y)]
    w = [sum(beta * x for beta, x in zip(betas, column)) for column in zip(*X)]
    i = next(i for i, alpha in enumerate(alphas) if 1e-6 < alpha / C < 1 - 1e-6)
    return w, y[i] - sum(w_j * x for w_j, x in zip(w, X[i]))


# 12. kNN and C4.5
def classify(X, labels, query, k):
    cosines = [dot(row, query) / (norm(row) * norm(query) or 1) for row in X]
    nearest = sorted(range(len(X)), key=lambda i: -cosines[i])[:k]
    votes = dict.fromkeys(labels, 0)
    for i in nearest:
        votes[labels[i]] += max(cosines[i], 0)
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
    best = 0
    for c in set(labels):
        cells = Counter((label == c, has) for label, has in zip(labels, has_word))
        A, B, C, D = cells[True, True], cells[True, False], cells[False, True], cells[False, False]
        if margins := (A + B) * (C + D) * (A + C) * (B + D):
            best = max(best, len(labels) * (A * D - B * C) ** 2 / margins)
    return best


# 16. Testing a fast version
def fast_merge_cost(a, b, total):
    def S(counts):
        s = sum(counts)
        return s * math.log(s or 1) - sum(n * math.log(n) for n in counts if n)

    return (S([x + y for x, y in zip(a, b)]) - S(a) - S(b)) / total
