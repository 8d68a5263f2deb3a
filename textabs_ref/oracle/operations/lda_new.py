"""lda-new: judged as `lda` is, but the trained counts stay fixed."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

from ...literal.lda import proportions
from ..draws import Cases, Draws, Values, single
from ..fields import RAGGED, Field
from ..tolerance import Tolerance, exact
from . import lda
from .posterior import Corpus

LIKE = lda
SUMMARY = "LDA's inference on new documents (Caragea et al.)"
CONTRACT = """
Training has left n_wk = counts[w][k], for v words and t topics, and n_k is the sum of column k.
The new tokens never enter these. For one of them, p(z = k | the rest) is proportional to
(n_dk + alpha) (n_wk + beta) / (n_k + v beta), where only n_dk leaves that token out. Give it,
on the state `topics`, for each token in `asked`. On the same state, give the proportions
(n_dk + alpha) / (n_d + t alpha) of each document from 0 to the last, empty ones included.
""" + lda.CONTRACT[lda.CONTRACT.index("\nThen run") :]
INPUTS = {
    "counts": Field("count", ("words", "topics"), "n_wk, from training"),
    **{name: field for name, field in lda.INPUTS.items() if name not in ("t", "v")},
}
OUTPUTS = {
    "proportions": Field("number", (RAGGED, "topics"), "θ for each document"),
    **lda.OUTPUTS,
}
SIZES = lda.TOKENS_AND_CHAINS


def as_inference(cases: Callable[[Draws], Cases], draws: Draws) -> Cases:
    """The same tokens, as new documents for topics that other tokens have trained."""
    for about, case in cases(draws):
        case = case.copy()
        v, t = case.pop("v"), case.pop("t")
        many_bits = case["beta"] == single([0.01])[0] and not case["chains"]
        counts = draws.tallies([0] * v, t) if many_bits else draws.counts(v, t, most=3)
        priors = {"alpha": 1} if case["sweeps"] > 1 else {}  # under which any topics mix in time
        yield about, {"counts": counts} | case | priors


cases = partial(as_inference, lda.cases)
large = partial(as_inference, lda.large)


def _proportions(corpus: Corpus, topics: list[int]) -> list[list[float]]:
    own = dict(zip(dict.fromkeys(corpus.documents), corpus.nested(topics)))
    theta = cache(lambda *zs: proportions(list(zs), corpus.prior))  # short documents often recur
    return [theta(*own.get(d, ())) for d in range(max(own) + 1)]


def judge(tolerance: Tolerance, answer: Values, **inputs: Any) -> None:
    lda.judge(tolerance, answer, **inputs)
    corpus = lda.corpus_of(inputs)
    rule, got = "θ_k = (n_dk + α) / (n_d + Tα)", answer["proportions"]
    exact(len(got), corpus.documents[-1] + 1, rule, "the length of proportions")
    for d, theta in enumerate(_proportions(corpus, inputs["topics"])):
        allowance = tolerance.rounding(len(theta), max(theta))
        tolerance.all_close(got[d], theta, allowance, rule, f"proportions[{d}]")


def reference(topics: list[int], chains: int, **settings: Any) -> Values:
    corpus, rng = lda.corpus_of(settings), Random(settings["seed"])
    samples = [list(topics) for _ in range(chains)]
    for z, _, i in product(samples, range(settings["sweeps"]), range(len(topics))):
        [z[i]] = rng.choices(range(corpus.prior.t), corpus.conditional(z, i))
    unswept = lda.reference(topics, chains=0, **settings)
    return unswept | {"proportions": _proportions(corpus, topics), "samples": samples}


CONVENTIONS = dict(list(lda.CONVENTIONS.items())[:2])  # the others are about training's counts
