"""Planted bugs and harmless variations, each a few edits to the text of `candidates`."""

import ast
import math
import struct
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

SOURCE = Path(__file__).with_name("candidates.py").read_text(encoding="utf-8")
_FLOAT32 = struct.Struct("f")


def float32(x):
    return _FLOAT32.unpack(_FLOAT32.pack(x))[0] if type(x) is float else x


class _RoundEveryStep(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("float32", ast.Load()), [self.generic_visit(node)], [])


def _sum32(terms):
    total = 0
    for term in terms:
        total = float32(total + term)
    return total


_MATH32 = SimpleNamespace(**vars(math))
for _name in ("log", "log2", "sqrt", "exp"):
    setattr(_MATH32, _name, lambda x, exact=getattr(math, _name): float32(exact(x)))  # noqa: B008


@cache
def _definitions():
    """The text of each function in `candidates`, and the module's globals."""
    lines, scope = SOURCE.splitlines(), {}
    exec(SOURCE, scope)
    nodes = [node for node in ast.parse(SOURCE).body if isinstance(node, ast.FunctionDef)]
    return {node.name: "\n".join(lines[node.lineno - 1 : node.end_lineno]) for node in nodes}, scope


class Mutant(NamedTuple):
    """`edits` alternates old and new text. `diagnosis` is part of the name the oracle must give."""

    operation: str
    name: str
    edits: tuple[str, ...] = ()
    diagnosis: str | None = None
    precision: str = "float64"  # in float32, the result of every operator and sum is rounded

    def function(self):
        texts, scope = _definitions()
        name = self.operation.replace("-", "_")
        helpers = ("dot", "length", "normalised", "xlogx", "ranked")
        text = "\n".join(texts[used] for used in (*helpers, name))
        for old, new in zip(self.edits[::2], self.edits[1::2], strict=True):
            assert text.count(old) == 1, f"{self.name}: {old!r} occurs {text.count(old)} times"
            text = text.replace(old, new)
        tree, scope = ast.parse(text), scope | {"float32": float32}
        if self.precision == "float32":
            tree = ast.fix_missing_locations(_RoundEveryStep().visit(tree))
            scope |= {"sum": _sum32, "math": _MATH32}
        exec(compile(tree, self.name, "exec"), scope)
        return scope[name]

    def __str__(self):
        return f"{self.operation}: {self.name}"


def edit(operation, name, *edits, diagnosis=None):
    return Mutant(operation, name, edits, diagnosis)


SPARSE_SVD = "sparse_svd(as_matrix(X), k, Random(1))"
TAIL_LOST = (
    "x * y for x, y in zip(a, b)",
    "x * y for x, y in zip(a[: len(a) // 32 * 32 or 32], b)",
)

# One line for each, however long.
# ruff: noqa: E501
# fmt: off
BUGS = [
    edit("tokenize", "no NFC", 'unicodedata.normalize("NFC", text)', "text"),
    edit("tokenize", "NFKC", '"NFC"', '"NFKC"'),
    edit("tokenize", "marks split words", 'in "LM"', '== "L"'),
    edit("tokenize", "casefold", ".lower()", ".casefold()"),
    edit("tokenize", "a final apostrophe stays", " and letter[i + 1]", ""),
    edit("tokenize", "curly apostrophes split", """.replace("’", "'")""", ""),
    edit("stem", "falls back on a shorter suffix", "                break\n", ""),
    edit("stem", "-ion after any letter", ' and (suffix != "ion" or root[-1] in "st")', ""),
    edit("stem", "short words stemmed", "len(word) <= 2", "len(word) <= 1"),
    edit("stem", "step 4 at m = 1", "porter.STEP_4, 2", "porter.STEP_4, 1"),
    edit("stem", "the other variant", "    def one(", '    variant = "1980"\n    def one(', diagnosis="1980"),
    edit("ltc", "idf + 1", "math.log(N / d)", "math.log(N / d) + 1", diagnosis="idf + 1, as in scikit-learn"),
    edit("ltc", "log2", "math.log(n)", "math.log2(n)", diagnosis="base-2 logarithms"),
    edit("ltc", "log1p", "(1 + math.log(n))", "math.log1p(n)", diagnosis="ln(1 + n)"),
    edit("ltc", "integer division", "N / d", "N // d"),
    edit("ltc", "N leaves out empty documents", "len(counts)", "sum(map(any, counts))"),
    edit("ltc", "NaN for an empty document", "if size else 0.0", "if size else math.nan"),
    edit("ltc", "an epsilon in the norm", "x / size if", "x / (size + 1e-9) if"),
    edit("ltc", "df in a byte", "sum(n > 0 for n in column)", "sum(n > 0 for n in column) % 256"),
    edit("ltc", "counts in 16 bits", "math.log(n)", "math.log(min(n, 65535))"),
    edit("ltc", "the norm drops a partial block", *TAIL_LOST),
    edit("mi", "no absent cells", "joint.items()", "[cell for cell in joint.items() if cell[0][0]]"),
    edit("mi", "bits", "math.log(n * N", "math.log2(n * N", diagnosis="base-2"),
    edit("mi", "counts for presence", "n > 0 for n", "n for n", diagnosis="each count"),
    edit("mi", "an epsilon in the logarithm", "sizes[c]))", "sizes[c]) + 1e-10)"),
    edit("mi", "all ties kept", "[:m]", "[: sum(s >= sorted(scores)[-m:][0] for s in scores)]"),
    edit("mi", "ranked on rounded scores", "-scores[j]", "-round(scores[j], 2)"),
    edit("chi2", "the mean over classes", "max(against", "sum(1 / len(set(labels)) * against"),
    edit("chi2", "N - 1", "len(labels) *", "(len(labels) - 1) *"),
    edit("chi2", "32-bit margins", "/ margins if", "/ (margins % 2**32) if"),
    edit("chi2", "only positive association", "(a * d - b * c) ** 2", "max(0, a * d - b * c) ** 2"),
    edit("js", "an even mixture", "a * x + b * y", "(x + y) / 2"),
    edit("js", "weights swapped", "a, b = weights", "b, a = weights"),
    edit("js", "the distance", ": divergence}", ": abs(divergence) ** 0.5}", diagnosis="square root"),
    edit("js", "small probabilities dropped", "if x > 0", "if x > 1e-6"),
    edit("f1", "unseen labels skipped", "/ len(each)", "/ (sum(map(bool, marks)) or 1)", diagnosis="never occur"),
    edit("f1", "0 / 0 is 1", "if marks else 0.0", "if marks else 1.0", 'sum(marks)), "macro"', 'sum(marks)) * any(marks), "macro"', diagnosis="counted as 1"),
    edit("f1", "hits in a byte", "dot(t, p) for", "dot(t, p) % 256 for"),
    edit("t-test", "the population variance", "/ (n - 1)", "/ n"),
    edit("t-test", "one tail", "(t, n - 1)", "(t, n - 1) / 2", diagnosis="one-sided"),
    edit("t-test", "n degrees", "(t, n - 1)", "(t, n)", diagnosis="n degrees"),
    edit("t-test", "the sign lost", '"statistic": t', '"statistic": abs(t)'),
    edit("t-test", "no variance means no difference", "mean and math.copysign(math.inf, mean)", "0.0"),
    edit("agglomerate", "no mass factor", "own[b]) / total", "own[b]) / (sum(nodes[a]) + sum(nodes[b]) or 1)", diagnosis="without the factor"),
    edit("agglomerate", "counts averaged", "x + y for x, y in zip(nodes.pop", "(x + y) / 2 for x, y in zip(nodes.pop"),
    edit("agglomerate", "a stale entropy", "spread(nodes[new])", "own[a] + own[b]"),
    edit("agglomerate", "smoothed counts", "dict(enumerate(counts))", "{i: [x + 0.01 for x in row] for i, row in enumerate(counts)}", ', "costs": costs', ""),
    edit("agglomerate", "costs assumed to rise", "(cost(c, new), c", "(max(paid, cost(c, new)), c"),
    edit("agglomerate", "a coarse tie", "return paid,", "return round(paid, 7),", ', "costs": costs', ""),
    edit("agglomerate", "a slot reused", "merges.append([a, b])", "merges.append([a % len(counts), b % len(counts)])"),
    edit("agglomerate", "node numbers in a byte", "merges.append([a, b])", "merges.append([a % 256, b % 256])"),
    edit("agglomerate", "costs in bits", "append(paid)", "append(paid / math.log(2))", diagnosis="base-2"),
    edit("cut", "one merge too few", "range(n - m)", "range(n - m - 1)"),
    edit("cut", "the cheapest merges", "range(n - m)", "sorted(sorted(range(n - 1), key=costs.__getitem__)[: n - m])", diagnosis="by height"),
    edit("cut", "parents only", "reversed(done)", "done"),
    edit("cut", "clusters in a byte", "top[:n]", "[sorted(set(top[:n])).index(c) % 256 for c in top[:n]]"),
    edit("choose-cut", "a tie is a drop", "scores[m] <", "scores[m] <="),
    edit("choose-cut", "the cut after the drop", "drops[0] if", "drops[0] + 1 if"),
    edit("choose-cut", "the best of all", "drops[0] if drops else len(scores)", "scores.index(max(scores)) + 1", diagnosis="best of all"),
    edit("choose-cut", "no half in BIC", "math.log(documents) / 2", "math.log(documents)"),
    edit("choose-cut", "no intercept", "* (m + 1)", "* m"),
    edit("choose-cut", "slight drops ignored", "scores[m - 1]]", "scores[m - 1] - 1e-3]"),
    edit("svd", "one copy of a repeated value", SPARSE_SVD, "list({round(s / max(1e-99, length(sum(X, []))), 9): (s, v) for s, v in sparse_svd(as_matrix(X), 99, Random(1))}.values())[:k]"),
    edit("svd", "the power method from ones", SPARSE_SVD, "power_svd(X, k, lambda n: [1.0] * n, 400)"),
    edit("svd", "thirty power steps", SPARSE_SVD, "power_svd(X, k, lambda n: [math.sin(j + 1) for j in range(n)], 30)"),
    edit("svd", "an absolute floor", SPARSE_SVD, f"[pair for pair in {SPARSE_SVD} if pair.value > 1e-6]"),
    edit("svd", "a ghost vector", "[v for _, v in pairs]", "[next(v for s, v in pairs if math.isclose(s, value)) for value, _ in pairs]"),
    edit("svd", "vectors in another order", "[v for _, v in pairs]", "[v for _, v in pairs][::-1]"),
    edit("svd", "squared values", "[value for", "[value**2 for", diagnosis="eigenvalues"),
    edit("svd", "centred", "as_matrix(X)", "as_matrix(columns([[x - sum(c) / len(c) for x in c] for c in columns(X)]))", diagnosis="PCA"),
    edit("pls", "not centred", "off(X, t), off(Y, t)", "(off(X, t), off(Y, t)) if weights else (X, Y)", diagnosis="no centring"),
    edit("pls", "rotations", "        t = [dot(row, w) for row in zip(*X)]", "        t = [dot(row, w) for row in zip(*X)]\n        for p, r in zip(loadings, weights):\n            weights[-1] = [x - dot(p, w) * y for x, y in zip(weights[-1], r)]\n        loadings.append([dot(x, t) / dot(t, t) for x in X])", "    t = [1.0]", "    loadings = []\n    t = [1.0]", diagnosis="rotations, not weights"),
    edit("pls", "one NIPALS step", "pairs[0].vector", "[dot(y, [row[0] for row in C]) for y in zip(*C)]"),
    edit("pls", "a start in Y's first column", "pairs[0].vector", "next(p.vector for p in [*pairs, pairs[0]] if abs(p.vector[0]) > 1e-9 or not any(row[0] for row in C))"),
    edit("pls", "deflated on u", "[dot(row, w) for row in zip(*X)]", "[dot(row, omega) for row in zip(*Y)]"),
    edit("pls", "a slightly tilted weight", "pairs[0].vector", "[x + 1e-3 for x in pairs[0].vector]", diagnosis="stops early"),
    edit("pls", "an absolute floor", "<= floor", "<= 1e-3"),
    edit("pls", "noise past the rank", " or pairs[0].value <= floor", "", diagnosis="past the rank"),
    edit("pls", "no more components than classes", "< k:", "< min(k, len(Y)):"),
    edit("logistic", "penalised bias", "+ [0.0])", "+ [ridge])", diagnosis="penalised bias"),
    edit("logistic", "half the ridge", "[ridge] *", "[ridge / 2] *", diagnosis="half the ridge"),
    edit("logistic", "the mean loss", "[ridge] *", "[ridge * len(y)] *", diagnosis="mean loss"),
    edit("logistic", "a gradient without its 2", "g + 2 * r * x", "g + r * x", diagnosis="half the ridge"),
    edit("logistic", "twenty iterations", "1e-5, 500", "1e-5, 20", diagnosis="stops early"),
    edit("logistic", "a partial batch dropped", "[[*row, 1.0] for row in X]", "[[*row, 1.0] for row in X[: len(X) // 32 * 32 or 32]]"),
    edit("logistic", "no shift in the softmax", "top = max(scores)", "top = 0"),
    edit("svm", "the bias's sign", "bias = (e[i] + e[j]) / 2", "bias = -(e[i] + e[j]) / 2", diagnosis="rho"),
    edit("svm", "the bias from all support vectors", "(e[i] + e[j]) / 2", "sum(x for x, b in zip(e, beta) if b) / sum(map(bool, beta))"),
    edit("svm", "C over n", "    n = len(y)", "    n = len(y)\n    C /= n", diagnosis="mean loss"),
    edit("svm", "balanced class weights", "min(0, C * s)", "min(0, C * s * y.count(1) / y.count(-1))"),
    edit("svm", "stops when a pair is degenerate", "e[i] - e[j] < 1e-8", "e[i] - e[j] < 1e-8 or X[i] == X[j]"),
    edit("svm", "a loose stop", "< 1e-8", "< 0.05"),
    edit("svm", "penalised bias", "    n = len(y)", "    X, y, C = [[s * x for x in (*row, 1)] for s in (1, -1) for row in X], y + [-s for s in y], C / 2\n    n = len(y)", 'zip(*X)], "bias": bias', 'zip(*X)][:-1], "bias": dot(beta, [row[-1] for row in X])', diagnosis="penalised bias"),
    edit("knn", "rows not normalised", "[normalised(row) for row in X]", "X", diagnosis="dot products"),
    edit("knn", "one vote each", "max(0.0, cosines[i])", "1", diagnosis="unweighted"),
    edit("knn", "negative votes", "max(0.0, cosines[i])", "cosines[i]"),
    edit("knn", "k + 1", "[:k]", "[: k + 1]"),
    edit("knn", "the query taken for itself", "-cosines[i])", "-cosines[i] * (cosines[i] < 1 - 1e-9))"),
    edit("knn", "a zero row is near", "-cosines[i])", "math.dist(query, rows[i]))"),
    edit("knn", "an epsilon in the norm", "x / size if", "x / max(size, 1e-8) if"),
    edit("knn", "the last partial tile", "range(len(X))", "range(len(X) // 32 * 32 or len(X))"),
    edit("c45", "gain for the ratio", "found[1])", "found[0])", diagnosis="gain, not gain ratio"),
    edit("c45", "no charge for cuts", "math.log2(len(cuts)) / n", "0", diagnosis="no charge"),
    edit("c45", "a charge in nats", "math.log2(len(cuts))", "math.log(len(cuts))"),
    edit("c45", "no average-gain filter", "mean - 1e-3", "0"),
    edit("c45", "midpoints", "max(row[j] for row in X if row[j] <= middle)", "middle", diagnosis="midpoint"),
    edit("c45", "a threshold from the node alone", "row[j] for row in X if row[j] <=", "X[i][j] for i in cases if X[i][j] <="),
    edit("c45", "two cases a side at any size", "min(25, max(2, n / len(set(y)) / 10))", "2"),
    edit("c45", "no cap at 25", "min(25, ", "min(999, "),
    edit("c45", "any gap is a cut", "+ 1e-5 <", "<"),
    edit("c45", "a split for no gain", "gain > 1e-6", "gain > -1e-9"),
    edit("c45", "no raising", "total(estimate, larger, cases)", "math.inf", diagnosis="no subtree raising"),
    edit("c45", "no continuity correction", "(e + 0.5) / n", "e / n"),
    edit("c45", "a two-sided z", "0.6744897501960817", "1.15"),
    edit("lda", "the token left in", "count(counts := start(), i, topics[i], -1)", "counts = start()", diagnosis="left in"),
    edit("lda", "beta without V", "n_k + v * beta", "n_k + beta", diagnosis="without v"),
    edit("lda", "T for V", "n_k + v * beta", "n_k + t * beta"),
    edit("lda", "alpha as a sum", "n_dk + alpha", "n_dk + alpha / t", diagnosis="MALLET"),
    edit("lda", "the sweep leaves the token in", "count(counts, i, z[i], -1)\n                z[i] = draw(weights(counts, i))", "p = weights(counts, i)\n                count(counts, i, z[i], -1)\n                z[i] = draw(p)"),
    edit("lda", "the sweep forgets n_k", "draw(weights(counts, i))", "draw(weights((*counts[:2], [0] * t), i))"),
    edit("lda", "an unnormalised draw", "rng.random() * sum(p)", "rng.random()"),
    edit("lda", "the last token never moves", "for i in tokens:\n                count(counts, i, z", "for i in tokens[:-1]:\n                count(counts, i, z"),
    edit("lda", "every chain seeded alike", "z, counts = list(topics), start()", "z, counts = list(topics), start()\n        rng.seed(seed)"),
    edit("lda", "all tokens at once", "            for i in tokens:\n                count(counts, i, z[i], -1)\n                z[i] = draw(weights(counts, i))\n", "            old = []\n            for i in tokens:\n                count(counts, i, z[i], -1)\n                old.append(weights(counts, i))\n                count(counts, i, z[i], 1)\n            for i in tokens:\n                count(counts, i, z[i], -1)\n                z[i] = draw(old[i])\n"),
    edit("bag-of-words", "'s left to the stemmer", """word[:-2] if word.endswith("'s") else word""", "word"),
    edit("bag-of-words", "new texts in the vocabulary", "for found in known", "for found in known + unseen"),
    edit("bag-of-words", "tokens for documents", "for term in found", "for term in found.elements()"),
    edit("ltc-new", "idf refitted", "    df =", "    counts = new\n    df =", diagnosis="fitted anew"),
    edit("ltc-new", "new documents in N", "len(counts) /", "(len(counts) + len(new)) /"),
    edit("ltc-new", "unseen terms weigh", "if d else 0.0", "if d else 1.0"),
    edit("lsi-new", "a partial block lost", *TAIL_LOST),
    edit("lsi-new", "unit length first", "dot(x, v)", "dot(normalised(x), v)"),
    edit("lsi-new", "an epsilon in the norm", "x / size if", "x / (size + 1e-9) if"),
    edit("pls-new", "uncentred", "x - mean for", "x for", diagnosis="no centring"),
    edit("pls-new", "centred anew", "    means =", "    X = new\n    means =", diagnosis="new documents' mean"),
    edit("pls-new", "a mean over n - 1", "/ len(X)", "/ (len(X) - 1)"),
    edit("vote", "0 votes for d", "b > 0", "b >= 0"),
    edit("vote", "libsvm's sign", "b > 0", "b < 0", diagnosis="libsvm"),
    edit("vote", "the last of tied classes", "wins.index(max(wins))", "classes - 1 - wins[::-1].index(max(wins))"),
    edit("lda-new", "the token left in", "a - (j == k)", "a"),
    edit("lda-new", "the token taken from n_k", "(c + len", "(c + 1 - (j == k) + len"),
    edit("lda-new", "proportions without alpha", "(n + alpha) / (sum(row) + t * alpha)", "n / (sum(row) or 1)"),
]

ROUNDED = ("ltc", "mi", "chi2", "js", "f1", "t-test", "agglomerate", "choose-cut", "knn", "c45", "ltc-new", "lsi-new", "vote")

VARIATIONS = [
    edit("tokenize", "by runs of letters"),
    edit("stem", "by a list of suffixes"),
    edit("ltc", "a difference of base-2 logarithms, summed backwards", "math.log(N / d)", "math.log2(N) - math.log2(d)", "zip(a, b)", "zip(a[::-1], b[::-1])"),
    edit("mi", "the last of tied terms", "range(len(scores))", "reversed(range(len(scores)))"),
    edit("chi2", "the top in ascending order", "[:m]", "[:m][::-1]"),
    edit("js", "by entropies"),
    edit("f1", "by precision and recall", "2 * tp / marks if marks", "1 / (marks / tp / 2) if tp"),
    edit("t-test", "a difference of means", "sum(d) / n", "sum(a) / n - sum(b) / n"),
    edit("agglomerate", "the latest of tied pairs, right node first", "append([a, b])", "append([b, a])"),
    edit("cut", "clusters numbered downwards", "top[:n]", "[-c for c in top[:n]]"),
    edit("choose-cut", "scores only up to the drop", 'scores, "m"', 'scores[: drops[0] + 1] if drops else scores, "m"'),
    edit("svd", "other signs, other bases, zeros for lost rank", SPARSE_SVD, f"([(s, [-x for x in v]) for s, v in {SPARSE_SVD}] + [(0, [0] * len(X[0]))] * k)[:k]"),
    edit("pls", "alternating signs, and Y not deflated", "pairs[0].vector", "[x * (-1) ** len(weights) for x in pairs[0].vector]", "off(X, t), off(Y, t)", "off(X, t), Y"),
    edit("logistic", "every intercept shifted", "[w[-1] for", "[w[-1] + 7 for"),
    edit("svm", "the bias at the end of its interval", "(e[i] + e[j]) / 2", "e[i]"),
    edit("knn", "the last of tied rows and classes", "range(len(X))", "reversed(range(len(X)))", "votes.index(max(votes))", "len(votes) - 1 - votes[::-1].index(max(votes))"),
    edit("knn", "all ties kept, rows without a vote dropped", "        votes = [0.0]", "        nearest = [i for i, c in enumerate(cosines) if c > 0 and c >= cosines[nearest[-1]]]\n        votes = [0.0]"),
    edit("c45", "the last of tied cuts and attributes, the left of equal branches", "max(cuts,", "max(cuts[::-1],", "max(finalists,", "max(finalists[::-1],", "len(left) > len(right)", "len(left) >= len(right)"),
    edit("lda", "tokens taken at random", "for i in tokens:\n                count(counts, i, z", "for i in rng.choices(tokens, k=len(z)):\n                count(counts, i, z"),
    edit("bag-of-words", "terms in the order met"),
    edit("ltc-new", "a difference of logarithms", "math.log(len(counts) / d)", "math.log(len(counts)) - math.log(d)"),
    edit("lsi-new", "summed backwards", "zip(a, b)", "zip(a[::-1], b[::-1])"),
    edit("pls-new", "each entry divided first", "sum(column) / len(X)", "sum(x / len(X) for x in column)"),
    edit("vote", "summed backwards", "zip(a, b)", "zip(a[::-1], b[::-1])"),
    edit("lda-new", "tokens taken backwards", "in enumerate(documents)", "in reversed(list(enumerate(documents)))"),
    *(Mutant(operation, "float32 at every step", precision="float32") for operation in ROUNDED),
]
# fmt: on
