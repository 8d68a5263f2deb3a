"""lda: samplers share no generator, so a sampler is judged by its conditionals and its samples."""

from collections.abc import Callable
from functools import partial
from itertools import chain, islice, pairwise
from random import Random
from typing import Any

from ...literal.lda import Prior, Tokens, gibbs
from ...literal.vectors import last
from ..draws import BLOCK_SIZES, LONGEST, MAGNITUDES, Cases, Draws, Values, single
from ..fields import RAGGED, Field, demand
from ..tolerance import Judge, Tolerance, exact
from .posterior import UNMIXED, Corpus, Trained, judge_samples
from .sweeps import Sweeps, judge_sweeps

TOKENS_AND_CHAINS = (
    "140,000 tokens, 70,000 documents or words, 4,200 topics, and priors of 2^±30. With chains, "
    "there are up to 4,200 of them, and chains · sweeps · tokens is at most 200,000"
)

SUMMARY = "collapsed Gibbs sampling for latent Dirichlet allocation (Caragea et al.)"
CONTRACT = """
p(z = k | the rest) is proportional to (n_dk + alpha) (n_wk + beta) / (n_k + v beta), where the
counts leave that token out. Give it, on the state `topics`, for each token in `asked`.

Then run `chains` independent chains (in most cases none), each from that state and for `sweeps`
sweeps over all the tokens, and give each chain's last state. Use any generator. A sweep draws
every token once, in any order, from its conditional on the others' topics at that moment.

Accepted when the conditionals are within rounding, and the samples fit their law. After many
sweeps of a few tokens that is the posterior. After one sweep of a corpus of any size, tokens
must have moved as their conditionals say. A right sampler fails a case with chains less than
once in a million times.
"""
INPUTS = {
    "documents": Field("count", ("tokens",), "each token's document, in ascending order"),
    "words": Field("count", ("tokens",), "each token's word, below v"),
    "topics": Field("count", ("tokens",), "each token's present topic, below t"),
    "t": Field("size", (), "the number of topics"),
    "v": Field("size", (), "the number of words, used or not"),
    "alpha": Field("number", (), "for each topic", fixed=True),
    "beta": Field("number", (), "for each word", fixed=True),
    "asked": Field("count", ("asked tokens",), "positions of tokens"),
    "chains": Field("count", (), "how many samples", fixed=True),
    "sweeps": Field("count", (), "in each chain", fixed=True),
    "seed": Field("count", (), "for your generator, so that a failure can be replayed", fixed=True),
}
OUTPUTS = {
    "conditionals": Field("number", ("asked tokens", RAGGED), "t probabilities for each"),
    "samples": Field("count", (RAGGED, "tokens"), "but needed unless chains is 0", optional=True),
}
SIZES = f"{TOKENS_AND_CHAINS}; t v is at most 600,000"

Law = Callable[[Corpus, Tokens, int], list[float]]  # a token's conditional, in a state

MAX_STATES = 1024
MOST_DRAWS = 200_000  # that a case asks of a sampler

# Under a small β, the mass of a draw lies with the prior, the document or the word.
FEW_TOKENS = [
    ([0, 1, 2], [0, 1, 2], Prior(4, 3, 1, 2**-7)),
    ([0, 0, 0], [0, 1, 2], Prior(3, 64, 0.25, 2**-7)),
    ([0, 0, 1], [0, 1, 0], Prior(3, 3, 2, 2**-4)),
    ([0, 0], [1, 1], Prior(32, 4, 2**-4, 2**-7)),
]
ONE_SWEEP = [(1, 3), (1, 100), (2, 3), (3, 299), (9, 4_199), (199, 100), (4_199, 299)]


def corpus_of(settings: Values) -> Corpus:
    documents, words = settings["documents"], settings["words"]
    if (table := settings.get("counts")) is None:
        return Corpus(documents, words, Prior(*(settings[name] for name in Prior._fields)))
    prior = Prior(len(table[0]), len(table), settings["alpha"], settings["beta"])
    return Corpus(documents, words, prior, Trained(table, list(map(sum, zip(*table)))))


def state(draws: Draws, documents: Tokens, words: Tokens, prior: Prior, chains: int = 0) -> Values:
    n = len(words)
    return {
        "documents": documents,
        "words": words,
        "topics": draws.integers(n, 0, prior.t - 1),
        **prior._asdict(),
        "asked": sorted({0, n - 1, *draws.integers(10, 0, n - 1)}),
        "chains": chains,
        "sweeps": 20 if chains else 0,
        "seed": draws.integer(0, 2**24),
    }


def cases(draws: Draws) -> Cases:
    case = partial(state, draws)

    def random(tokens: int, prior: Prior) -> Values:
        documents = sorted(draws.integers(tokens, 0, 3))
        return case(documents, draws.integers(tokens, 0, prior.v - 1), prior)

    yield "twelve tokens", random(12, Prior(3, 5, 0.5, 0.125))
    yield "one token", case([0], [1], Prior(2, 3, 1, 1))
    yield "one topic", random(5, Prior(1, 3, 0.5, 0.5))
    yield "empty documents and unused words", case([1, 1, 3, 3], [0, 5, 5, 2], Prior(3, 9, 2, 0.25))
    yield "tiny priors", random(10, Prior(4, 4, 2**-10, 2**-16))
    for size in BLOCK_SIZES:
        yield f"{size} topics", random(40, Prior(size, 7, 0.5, 2**-7))
        yield f"{size} tokens", random(size, Prior(3, size, 16, 2**-7))
    long = case([0] * 300, [0] * 299 + [1], Prior(2, 2, 1, 1))
    yield "a count above 256", long | {"topics": [0] * 290 + [1] * 10}
    yield "chains, two topics", case([0, 0, 1, 1], [0, 1, 0, 2], Prior(2, 7, 0.125, 0.125), 2000)
    yield "chains, three topics", case([0, 0, 1], [0, 1, 0], Prior(3, 6, 0.125, 0.125), 2000)


def large(draws: Draws) -> Cases:
    """In one sweep, a chance is known closely where counts hardly move, or a prior swamps them."""

    def case(tokens: int, documents: int, words: int, topics: int) -> Values:
        """The paper's priors. A document has a favourite topic, and the last word is used."""
        tokens = max(tokens, documents)
        ds = [i * documents // tokens for i in range(tokens)]
        ws = [words - 1 - min(draws.integers(2, 0, words - 1)) for _ in range(tokens - 1)]
        prior = Prior(topics, words, *single([50 / topics, 0.01]))
        found = state(draws, ds, [*ws, words - 1], prior)
        zs = [k if draws.integer(0, 2) == 0 else ~d % topics for d, k in zip(ds, found["topics"])]
        return found | {"topics": zs}

    def swept(inputs: Values) -> Values:
        n, t = len(inputs["words"]), inputs["t"]
        chains = min(4_199, MOST_DRAWS // n, 400_000 // t // n.bit_length())
        return inputs | {"chains": chains, "sweeps": 1}

    def pairs(tokens: int, t: int, sharing: str) -> Values:
        """Tokens depend on one other: the next in their document, or a far one of their word."""
        by_document = Prior(t, 7, 2 ** -(3 + t.bit_length()), 2**20)
        prior = by_document if sharing == "document" else Prior(t, (tokens + 1) // 2, 2**20, 2**-10)
        words = [i % prior.v for i in range(tokens)]
        return swept(state(draws, [i // 2 for i in range(tokens)], words, prior))

    yield from draws.stretched(case, tokens=40, documents=3, words=9, topics=(7, 4_200))
    for size, value in MAGNITUDES.items():  # some tokens are alone in their document or their word
        priors = {"alpha": value, "beta": value, "asked": [*range(40)]}
        yield f"{size} priors", case(40, 25, 30, 7) | priors
    yield "1,099 asked tokens", case(1_099, 9, 99, 7) | {"asked": draws.shuffled(range(1_099))}
    yield "counts past 2^16", case(2 * LONGEST, 1, 1, 3)
    for documents, words, few in FEW_TOKENS:
        chains = min(4_199, MOST_DRAWS // len(words) // 12)
        about = f"chains on {len(words)} tokens, with {few.t} topics"
        yield about, state(draws, documents, words, few, chains) | {"sweeps": 12}
    for tokens, topics in ONE_SWEEP:
        about = f"a sweep of {tokens:,} tokens, with {topics:,} topics"
        yield about, swept(case(tokens, 1 + tokens // 20, 2 + tokens // 9, topics))
    yield "one token among 4,199 topics", swept(case(1, 1, 2, 4_199)) | {"chains": 299}
    for tokens, t in ((40, 100), (599, 1_099), (4_199, 8), (2 * LONGEST, 4)):
        for sharing in ("document", "word"):
            yield f"a sweep of {tokens:,} tokens, in pairs by {sharing}", pairs(tokens, t, sharing)
    for many, some, free in ((260, 30, 9), (66_000, 3_700, 297)):
        # Two groups of tokens stay in their topics. The free ones choose by those large counts.
        groups, alike = [0] * many + [1] * some + [*range(2, free + 2)], [0] * (many + some + free)
        prior, start = Prior(2, free + 2, 2**-20, 2**-20), [min(group, 1) for group in groups]
        for name, ds, ws in (("document", alike, groups), ("word", groups, alike)):
            about = f"a sweep with {many:,} tokens of one {name} in one topic"
            yield about, swept(state(draws, ds, ws, prior) | {"topics": start})


def admit(topics: list[int], asked: list[int], chains: int, sweeps: int, **rest: Any) -> None:
    documents, words, (t, v, alpha, beta), _ = corpus = corpus_of(rest)
    demand(all(a <= b for a, b in pairwise(documents)), "documents must be in ascending order")
    demand(max(words) < v and max(topics) < t, "words must be below v, and topics below t")
    demand(max(asked) < len(words), "asked must hold positions of tokens")
    demand(min(alpha, beta) > 0, "alpha and beta must be above 0")
    least_weight = alpha * beta / (len(words) + v * beta)
    demand(least_weight > 1e-307, "alpha and beta are so small that a topic's weight underflows")
    if chains and sweeps != 1:
        few = len(words) <= 10 and t ** len(words) <= MAX_STATES and sweeps <= 1000
        demand(few, f"2 to 1000 sweeps are judged on up to 10 tokens and {MAX_STATES} states")
        mixed = corpus.distance_left(tuple(topics), sweeps) <= UNMIXED
        demand(mixed, f"sweeps={sweeps} is too few for even a right sampler to reach the posterior")


def judge(
    tolerance: Tolerance, answer: Values, law: Law = Corpus.conditional, **inputs: Any
) -> None:
    corpus, topics, chains = corpus_of(inputs), inputs["topics"], inputs["chains"]
    rule = "Griffiths and Steyvers: p(z = k | the rest) ∝ (n_dk + α) (n_wk + β) / (n_k + Vβ)"
    summed = corpus.prior.t + (corpus.prior.v if corpus.trained else 0)  # n_k is then a sum too
    for j, (token, got) in enumerate(zip(inputs["asked"], answer["conditionals"])):
        exact(len(got), corpus.prior.t, rule, f"the length of conditionals[{j}]")
        for k, p in enumerate(law(corpus, topics, token)):
            step = f"conditionals[{j}][{k}], for token {token}"
            allowance = tolerance.rounding(summed, p) + tolerance.rounding(1)
            # Equal weights all round one way.
            allowance += tolerance.epsilon * corpus.prior.t * p / 2
            tolerance.close(got[k], p, allowance, rule, step)
    samples = answer.get("samples", [])
    exact(len(samples), chains, "there is a sample for each chain", "the length of samples")
    if chains and inputs["sweeps"] == 1:
        judge_sweeps(tolerance, samples, Sweeps(corpus, topics))
    elif chains:
        judge_samples(tolerance, samples, corpus)


def reference(topics: list[int], asked: list[int], **settings: Any) -> Values:
    corpus, rng = corpus_of(settings), Random(settings["seed"])
    nested, start = corpus.nested(corpus.words), corpus.nested(topics)

    def sample() -> list[int]:
        sweeps = islice(gibbs(nested, start, corpus.prior, rng), settings["sweeps"])
        return list(chain(*last(chain([start], sweeps))))

    return {
        "conditionals": [corpus.conditional(topics, token) for token in asked],
        "samples": [sample() for _ in range(settings["chains"])],
    }


def _with_prior(name: str, value: Callable[[Corpus], float]) -> Judge:
    def conditional(corpus: Corpus, state: Tokens, token: int) -> list[float]:
        prior = corpus.prior._replace(**{name: value(corpus)})
        return corpus._replace(prior=prior).conditional(state, token)

    return partial(judge, law=conditional)


def _token_left_in(corpus: Corpus, state: Tokens, i: int) -> list[float]:
    """Of two copies of the token, one is left out."""
    lists = corpus.documents, corpus.words, state
    documents, words, doubled = ([*x[: i + 1], *x[i:]] for x in lists)
    return Corpus(documents, words, corpus.prior).conditional(doubled, i)


CONVENTIONS = {
    "alpha as the sum over the topics, as in MALLET": _with_prior(
        "alpha", lambda corpus: corpus.prior.alpha / corpus.prior.t
    ),
    "n_k + beta, without v": _with_prior("v", lambda corpus: 1),
    "v as the number of words that occur": _with_prior("v", lambda corpus: len(set(corpus.words))),
    "the token left in its own counts": partial(judge, law=_token_left_in),
}
