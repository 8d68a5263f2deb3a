"""A right answer to each operation, written as a user might: plainly, and apart from the package.

`mutants` makes wrong and differently right versions by editing this text. Only the stemmer's steps
and three general solvers come from the package.
"""

import heapq
import math
import unicodedata
from collections import Counter
from itertools import combinations, groupby, pairwise
from random import Random

from textabs_ref import as_matrix
from textabs_ref.evaluation.significance import two_sided_tail
from textabs_ref.literal import porter, zeng
from textabs_ref.numerics.optimise import minimise
from textabs_ref.numerics.svd import SingularPair, sparse_svd


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def length(a):
    return math.sqrt(dot(a, a))


def normalised(a):
    size = length(a)
    return [x / size if size else 0.0 for x in a]


def columns(table):
    return [list(column) for column in zip(*table)]


def xlogx(x):
    return x * math.log(x) if x > 0 else 0.0


def tokenize(text):
    text = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    letter = [unicodedata.category(c)[0] in "LM" for c in text] + [False]
    kept = [letter[i] or (c == "'" and letter[i - 1] and letter[i + 1]) for i, c in enumerate(text)]
    runs = groupby(zip(text, kept), key=lambda pair: pair[1])
    return {"tokens": ["".join(c for c, _ in run) for keep, run in runs if keep]}


def stem(words, variant):
    def replace(word, step, least):
        suffixes, replacements = step
        for suffix in suffixes:
            if word.endswith(suffix):
                root = word[: -len(suffix)]
                if porter.measure(root) >= least and (suffix != "ion" or root[-1] in "st"):
                    return root + replacements[suffix]
                break
        return word

    def one(word):
        if variant == "revised" and len(word) <= 2:
            return word
        word = porter.step_1c(porter.step_1b(porter.step_1a(word)))
        word = replace(replace(word, porter.STEP_2[variant], 1), porter.STEP_3, 1)
        return porter.step_5b(porter.step_5a(replace(word, porter.STEP_4, 2)))

    return {"stems": [one(word) for word in words]}


def ltc(counts):
    N = len(counts)
    df = [sum(n > 0 for n in column) for column in columns(counts)]
    idf = [math.log(N / d) if d else 0.0 for d in df]
    rows = [[(1 + math.log(n)) * w if n else 0.0 for n, w in zip(row, idf)] for row in counts]
    return {"weights": [normalised(row) for row in rows]}


def ranked(scores, m):
    return {"scores": scores, "top": sorted(range(len(scores)), key=lambda j: -scores[j])[:m]}


def mi(counts, labels, m):
    N, sizes, scores = len(labels), Counter(labels), []
    for column in columns(counts):
        present = [n > 0 for n in column]
        joint, marginal = Counter(zip(present, labels)), Counter(present)
        cells = joint.items()
        scores.append(
            sum(n / N * math.log(n * N / (marginal[w] * sizes[c])) for (w, c), n in cells)
        )
    return ranked(scores, m)


def chi2(counts, labels, m):
    def against_the_rest(column, label):
        cells = Counter((n > 0, c == label) for n, c in zip(column, labels))
        a, b, c, d = cells[1, 1], cells[1, 0], cells[0, 1], cells[0, 0]
        margins = (a + b) * (c + d) * (a + c) * (b + d)
        return len(labels) * (a * d - b * c) ** 2 / margins if margins else 0.0

    return ranked([max(against_the_rest(x, c) for c in set(labels)) for x in columns(counts)], m)


def js(p, q, weights):
    a, b = weights
    mixture = [a * x + b * y for x, y in zip(p, q)]
    divergence = a * sum(map(xlogx, p)) + b * sum(map(xlogx, q)) - sum(map(xlogx, mixture))
    return {"divergence": divergence}


def f1(truth, predicted):
    def score(tp, marks):
        return 2 * tp / marks if marks else 0.0

    pairs = list(zip(columns(truth), columns(predicted)))
    hits, marks = [dot(t, p) for t, p in pairs], [sum(t) + sum(p) for t, p in pairs]
    each = list(map(score, hits, marks))
    return {"micro": score(sum(hits), sum(marks)), "macro": sum(each) / len(each)}


def t_test(a, b):
    d = [x - y for x, y in zip(a, b)]
    n = len(d)
    mean = sum(d) / n
    variance = sum((x - mean) ** 2 for x in d) / (n - 1)
    t = mean / math.sqrt(variance / n) if variance else mean and math.copysign(math.inf, mean)
    return {"statistic": t, "pvalue": two_sided_tail(t, n - 1)}


def agglomerate(counts):
    def spread(row):
        return xlogx(sum(row)) - sum(map(xlogx, row))

    def cost(a, b):
        return (spread([x + y for x, y in zip(nodes[a], nodes[b])]) - own[a] - own[b]) / total

    def entry(paid, a, b):
        return paid, -b, paid, a, b

    total, nodes = sum(map(sum, counts)) or 1, dict(enumerate(counts))
    own = {a: spread(row) for a, row in nodes.items()}
    queue = sorted(entry(cost(a, b), a, b) for a, b in combinations(nodes, 2))
    merges, costs = [], []
    while len(nodes) > 1:
        *_, paid, a, b = heapq.heappop(queue)
        if a in nodes and b in nodes:
            new = len(counts) + len(merges)
            nodes[new] = [x + y for x, y in zip(nodes.pop(a), nodes.pop(b))]
            own[new] = spread(nodes[new])
            for c in nodes.keys() - {new}:
                heapq.heappush(queue, entry(cost(c, new), c, new))
            merges.append([a, b])
            costs.append(paid)
    return {"merges": merges, "costs": costs}


def cut(merges, costs, m):
    n = len(merges) + 1
    done = range(n - m)
    top = list(range(2 * n - 1))
    for i in reversed(done):
        for node in merges[i]:
            top[node] = top[n + i]
    return {"clusters": top[:n]}


def choose_cut(log_likelihoods, classes, documents, criterion):
    price = 1 if criterion == "aic" else math.log(documents) / 2
    scores = [x - price * (classes - 1) * (m + 1) for m, x in enumerate(log_likelihoods, start=1)]
    drops = [m for m in range(1, len(scores)) if scores[m] < scores[m - 1]]
    return {"scores": scores, "m": drops[0] if drops else len(scores)}


def svd(X, k):
    pairs = sparse_svd(as_matrix(X), k, Random(1))
    return {"values": [value for value, _ in pairs], "vectors": [v for _, v in pairs]}


def power_svd(X, k, start, steps):
    """The power method with deflation, which is right only from a good start and in the limit."""
    pairs = []
    for _ in range(k):
        v = start(len(X[0]))
        for _ in range(steps):
            u = [dot(row, v) for row in X]
            v = normalised([dot(column, u) for column in zip(*X)])
        pairs.append((length(u := [dot(row, v) for row in X]), v))
        X = [[x - u_i * v_j for x, v_j in zip(row, v)] for row, u_i in zip(X, u)]
    return pairs


def pls(X, Y, k):
    def off(block, t):
        slopes = [dot(column, t) / dot(t, t) for column in block]
        return [[x - s * t_i for x, t_i in zip(column, t)] for column, s in zip(block, slopes)]

    X, Y, weights = columns(X), columns(Y), []
    floor = 1e-12 * length(list(map(length, X))) * length(list(map(length, Y)))
    t = [1.0] * len(X[0])
    while len(weights) < k:
        X, Y = off(X, t), off(Y, t)
        C = [[dot(x, y) for y in Y] for x in X]
        pairs = [SingularPair(*pair) for pair in zeng.svd(C)]
        if not pairs or pairs[0].value <= floor:
            break
        omega = pairs[0].vector
        weights.append(w := normalised([dot(row, omega) for row in C]))
        t = [dot(row, w) for row in zip(*X)]
    return {"weights": weights}


def logistic(X, y, ridge):
    classes, rows = max(y) + 1, [[*row, 1.0] for row in X]
    width = len(rows[0])
    penalties = ([ridge] * (width - 1) + [0.0]) * classes

    def split(point):
        return [point[c * width : (c + 1) * width] for c in range(classes)]

    def objective(point):
        value, slopes, W = sum(r * x * x for r, x in zip(penalties, point)), [], split(point)
        for row, label in zip(rows, y):
            scores = [dot(row, w) for w in W]
            top = max(scores)
            total = top + math.log(sum(math.exp(s - top) for s in scores))
            value += total - scores[label]
            slopes.append([math.exp(s - total) - (c == label) for c, s in enumerate(scores)])
        pulls = [dot(slope, column) for slope in zip(*slopes) for column in zip(*rows)]
        return value, [g + 2 * r * x for g, r, x in zip(pulls, penalties, point)]

    W = split(minimise(objective, [0.0] * (classes * width), 1e-5, 500).point)
    return {"weights": [w[:-1] for w in W], "intercepts": [w[-1] for w in W]}


def svm(X, y, C):
    """SMO on the pair that violates the KKT conditions most."""
    n = len(y)
    K = [[dot(a, b) for b in X] for a in X]
    low, high = [min(0, C * s) for s in y], [max(0, C * s) for s in y]
    beta, e = [0.0] * n, [float(s) for s in y]
    for _ in range(100_000):
        i = max((i for i in range(n) if beta[i] < high[i] - 1e-12), key=e.__getitem__)
        j = min((j for j in range(n) if beta[j] > low[j] + 1e-12), key=e.__getitem__)
        if e[i] - e[j] < 1e-8:
            break
        curvature = max(K[i][i] + K[j][j] - 2 * K[i][j], 1e-12)
        step = min((e[i] - e[j]) / curvature, high[i] - beta[i], beta[j] - low[j])
        beta[i] += step
        beta[j] -= step
        e = [x - step * (a - b) for x, a, b in zip(e, K[i], K[j])]
    bias = (e[i] + e[j]) / 2
    return {"weights": [dot(beta, column) for column in zip(*X)], "bias": bias}


def knn(X, labels, queries, k):
    rows, answer = (
        [normalised(row) for row in X],
        {"neighbours": [], "predictions": [], "shares": []},
    )
    for query in map(normalised, queries):
        cosines = [dot(query, row) for row in rows]
        nearest = sorted(range(len(X)), key=lambda i: -cosines[i])[:k]
        votes = [0.0] * (max(labels) + 1)
        for i in nearest:
            votes[labels[i]] += max(0.0, cosines[i])
        answer["neighbours"].append(nearest)
        answer["predictions"].append(votes.index(max(votes)))
        answer["shares"].append([vote / (sum(votes) or 1) for vote in votes])
    return answer


def c45(X, y):
    """A tree is None, or (attribute, threshold, left, right)."""

    def bits(counts):
        return (xlogx(sum(counts)) - sum(map(xlogx, counts))) / math.log(2)

    def offer(cases, j):
        n, order = len(cases), sorted(cases, key=lambda i: X[i][j])
        least = min(25, max(2, n / len(set(y)) / 10))
        left, right, cuts = Counter(), Counter(y[i] for i in cases), []
        before = bits(right.values())
        for size, (a, b) in enumerate(pairwise(order), start=1):
            left[y[a]] += 1
            right[y[a]] -= 1
            if X[a][j] + 1e-5 < X[b][j] and min(size, n - size) >= least:
                gain = (before - bits(left.values()) - bits(right.values())) / n
                cuts.append((gain, size, (X[a][j] + X[b][j]) / 2))
        if not cuts:
            return None
        gain, size, middle = max(cuts, key=lambda cut: cut[0])
        gain -= math.log2(len(cuts)) / n
        threshold = max(row[j] for row in X if row[j] <= middle)
        return (gain, gain * n / bits([size, n - size]), j, threshold) if gain > 1e-6 else None

    def sides(tree, cases):
        j, threshold = tree[:2]
        return [i for i in cases if X[i][j] <= threshold], [i for i in cases if X[i][j] > threshold]

    def grow(cases):
        offers = [found for j in range(len(X[0])) if (found := offer(cases, j))]
        if not offers:
            return None
        mean = sum(found[0] for found in offers) / len(offers)
        finalists = [found for found in offers if found[0] >= mean - 1e-3]
        question = max(finalists, key=lambda found: found[1])[2:]
        return (*question, *map(grow, sides(question, cases)))

    def wrong(cases):
        return len(cases) - max(Counter(y[i] for i in cases).values())

    def estimate(cases):
        n, e, z = len(cases), wrong(cases), 0.6744897501960817
        if e == 0:
            return n * (1 - 0.25 ** (1 / n))
        f = (e + 0.5) / n
        upper = f + z * z / (2 * n) + z * math.sqrt(f / n - f * f / n + z * z / (4 * n * n))
        return n * upper / (1 + z * z / n)

    def total(errors, tree, cases):
        if tree is None:
            return errors(cases)
        return sum(total(errors, *part) for part in zip(tree[2:], sides(tree, cases)))

    def collapse(tree, cases):
        if tree is None or total(wrong, tree, cases) >= wrong(cases):
            return None
        return (*tree[:2], *map(collapse, tree[2:], sides(tree, cases)))

    def prune(tree, cases):
        if tree is None:
            return None
        left, right = sides(tree, cases)
        tree = (*tree[:2], prune(tree[2], left), prune(tree[3], right))
        larger = tree[2] if len(left) > len(right) else tree[3]
        as_tree, as_branch = total(estimate, tree, cases), total(estimate, larger, cases)
        if estimate(cases) <= min(as_tree, as_branch) + 0.1:
            return None
        return prune(larger, cases) if as_branch <= as_tree + 0.1 else tree

    def listed(tree, cases):
        if tree is None:
            return [[-1, Counter(y[i] for i in cases).most_common()[0][0]]]
        left, right = map(listed, tree[2:], sides(tree, cases))
        return [tree[:2], *left, *right]

    everyone = range(len(y))
    grown = grow(everyone)
    pruned = prune(collapse(grown, everyone), everyone)
    return {"grown": listed(grown, everyone), "pruned": listed(pruned, everyone)}


def lda(documents, words, topics, t, v, alpha, beta, asked, chains, sweeps, seed):
    rng, tokens = Random(seed), range(len(words))

    def start():
        counts = [[0] * t for _ in range(max(documents) + 1)], [[0] * t for _ in range(v)], [0] * t
        for i in tokens:
            count(counts, i, topics[i], 1)
        return counts

    def count(counts, i, k, change):
        counts[0][documents[i]][k] += change
        counts[1][words[i]][k] += change
        counts[2][k] += change

    def weights(counts, i):
        rows = zip(counts[0][documents[i]], counts[1][words[i]], counts[2])
        return [(n_dk + alpha) * (n_wk + beta) / (n_k + v * beta) for n_dk, n_wk, n_k in rows]

    def conditional(i):
        count(counts := start(), i, topics[i], -1)
        found = weights(counts, i)
        return [weight / sum(found) for weight in found]

    def draw(p):
        u, k = rng.random() * sum(p), 0
        while k < t - 1 and (u := u - p[k]) >= 0:
            k += 1
        return k

    def chain():
        z, counts = list(topics), start()
        for _ in range(sweeps):
            for i in tokens:
                count(counts, i, z[i], -1)
                z[i] = draw(weights(counts, i))
                count(counts, i, z[i], 1)
        return z

    samples = [chain() for _ in range(chains)]
    return {"conditionals": [conditional(i) for i in asked], "samples": samples}


def bag_of_words(texts, new, stop, min_df):
    def bag(text):
        words = [word for word in tokenize(text)["tokens"] if word not in stop]
        bare = [(word[:-2] if word.endswith("'s") else word).replace("'", "") for word in words]
        return Counter(stem(bare, "revised")["stems"])

    known, unseen = list(map(bag, texts)), list(map(bag, new))
    df = Counter(term for found in known for term in found)
    terms = [term for term in df if df[term] >= min_df]
    counts, new_counts = ([[n[term] for term in terms] for n in part] for part in (known, unseen))
    return {"vocabulary": terms, "counts": counts, "new_counts": new_counts}


def ltc_new(counts, new):
    df = [sum(n > 0 for n in column) for column in columns(counts)]
    rarity = [math.log(len(counts) / d) if d else 0.0 for d in df]
    rows = [[r + r * math.log(n) if n else 0.0 for n, r in zip(row, rarity)] for row in new]
    return {"weights": list(map(normalised, rows))}


def lsi_new(vectors, new):
    rows = [[dot(x, v) for v in vectors] for x in new]
    return {"projected": rows, "normalised": list(map(normalised, rows))}


def pls_new(X, weights, new):
    means = [sum(column) / len(X) for column in columns(X)]
    return lsi_new(weights, [[x - mean for x, mean in zip(row, means)] for row in new])


def vote(classes, weights, biases, new):
    def predict(x):
        wins = [0] * classes
        for (c, d), w, b in zip(combinations(range(classes), 2), weights, biases):
            wins[d if dot(w, x) + b > 0 else c] += 1
        return wins.index(max(wins))

    return {"predictions": list(map(predict, new))}


def lda_new(counts, documents, words, topics, alpha, beta, asked, chains, sweeps, seed):
    rng, totals, t = Random(seed), list(map(sum, columns(counts))), len(counts[0])

    def start():
        own = [[0] * t for _ in range(documents[-1] + 1)]
        for d, k in zip(documents, topics):
            own[d][k] += 1
        return own

    def weights(own, i, k):
        rows = enumerate(zip(own[documents[i]], counts[words[i]], totals))
        return [
            (a - (j == k) + alpha) * (b + beta) / (c + len(counts) * beta) for j, (a, b, c) in rows
        ]

    def chain():
        z, own = list(topics), start()
        for _ in range(sweeps):
            for i, d in enumerate(documents):
                [k] = rng.choices(range(t), weights(own, i, z[i]))
                own[d][z[i]] -= 1
                own[d][k] += 1
                z[i] = k
        return z

    first = start()
    asked = [weights(first, i, topics[i]) for i in asked]
    return {
        "proportions": [[(n + alpha) / (sum(row) + t * alpha) for n in row] for row in first],
        "conditionals": [[x / total for x in row] for row, total in zip(asked, map(sum, asked))],
        "samples": [chain() for _ in range(chains)],
    }
