"""LDA's tokens, and the posterior in which a chain must end after many sweeps.

On a corpus of a few tokens, the posterior of every assignment can be listed. If n independent
chains end in an event of probability p with frequency f, Chernoff's bound says that

    P( n · KL(f ‖ p) > ln(2 / a) ) ≤ a

whatever n and p are. The events of a case share `FALSE_ALARMS` equally.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, compress, product
from typing import NamedTuple

from ...literal.lda import Prior, conditional
from ..tolerance import Fault, Tolerance

State = tuple[int, ...]  # a topic for each token

FALSE_ALARMS = 1e-6  # for each case with chains
UNMIXED = 1e-3  # how far from the posterior a chain may still be, in total variation


class Trained(NamedTuple):
    """Counts that the tokens do not change."""

    n_wk: list[list[int]]
    n_k: list[int]


class Corpus(NamedTuple):
    documents: list[int]
    words: list[int]
    prior: Prior
    trained: Trained | None = None

    def nested(self, values: Sequence[int]) -> list[list[int]]:
        """A value for each token, as a list for each document that has any."""
        lists = defaultdict(list)
        for d, value in zip(self.documents, values):
            lists[d].append(value)
        return list(lists.values())

    def conditional(self, state: Sequence[int], token: int) -> list[float]:
        d, w, own = self.documents[token], self.words[token], Counter([state[token]])
        n_dk = Counter(compress(state, map(d.__eq__, self.documents))) - own
        if self.trained:
            rows = self.trained.n_wk[w], self.trained.n_k
            n_wk, n_k = (Counter(dict(enumerate(row))) for row in rows)
            return conditional(n_dk, n_wk, n_k, self.prior)
        n_wk = Counter(compress(state, map(w.__eq__, self.words))) - own
        return conditional(n_dk, n_wk, Counter(state) - own, self.prior)

    def log_weight(self, state: State) -> float:
        """ln p(w, z) but for a constant: Σ ln( (n_dk + α) (n_wk + β) / (n_k + Vβ) ) over tokens.

        Each token's counts are of those before it. Log-gammas would cancel under a large prior.
        """
        _, v, alpha, beta = self.prior
        logs = []
        for i, k in enumerate(state):
            before = [j for j in range(i) if state[j] == k]
            n_dk = sum(self.documents[j] == self.documents[i] for j in before)
            n_wk = sum(self.words[j] == self.words[i] for j in before)
            n_k = len(before)
            if self.trained:
                n_wk, n_k = self.trained.n_wk[self.words[i]][k], self.trained.n_k[k]
            logs += [math.log(n_dk + alpha), math.log((n_wk + beta) / (n_k + v * beta))]
        return math.fsum(logs)

    def posterior(self) -> dict[State, float]:
        states = product(range(self.prior.t), repeat=len(self.words))
        logs = {state: self.log_weight(state) for state in states}
        top = max(logs.values())
        total = math.fsum(math.exp(x - top) for x in logs.values())
        return {state: math.exp(x - top) / total for state, x in logs.items()}

    def distance_left(self, start: State, sweeps: int) -> float:
        """The total variation between the posterior and the exact law of a chain that has run."""
        posterior = self.posterior()
        law = dict.fromkeys(posterior, 0.0) | {start: 1.0}
        for _ in range(sweeps):
            for i in range(len(start)):
                mass: dict[State, float] = defaultdict(float)
                due: dict[State, float] = defaultdict(float)
                rests = [state[:i] + state[i + 1 :] for state in posterior]
                for state, rest in zip(posterior, rests):
                    mass[rest] += law[state]
                    due[rest] += posterior[state]
                law = {s: mass[r] * posterior[s] / (due[r] or 1) for s, r in zip(posterior, rests)}
        return math.fsum(abs(law[state] - p) for state, p in posterior.items()) / 2


def surprise(n: int, f: float, low: float, high: float) -> float:
    """n · KL(f ‖ p), for the p from low to high that is nearest to f."""
    p = min(max(f, low), high)
    return n * sum(x * math.log(x / y) for x, y in ((f, p), (1 - f, 1 - p)) if x)


def events(state: State) -> Iterator[str]:
    """What is true of a state: coarse facts have the power, and the last misses nothing."""
    for i, j in combinations(range(len(state)), 2):
        if state[i] == state[j]:
            yield f"tokens {i} and {j} share a topic"
    yield from (f"token {i} has topic {k}" for i, k in enumerate(state))
    yield f"the tokens use {len(set(state))} topics"
    yield f"the tokens are grouped as {[state.index(k) for k in state]}"
    yield f"the topics are {list(state)}"


def _event_weights(states: Mapping[State, float]) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for state, weight in states.items():
        for event in events(state):
            weights[event] += weight
    return weights


def judge_samples(tolerance: Tolerance, samples: list[list[int]], corpus: Corpus) -> None:
    rule = "independent chains end in the posterior p(z | w)"
    posterior, seen, n = corpus.posterior(), Counter(map(tuple, samples)), len(samples)
    if strays := seen.keys() - posterior.keys():
        found = f"{list(min(strays))} is no assignment of {corpus.prior.t} topics"
        raise Fault(rule, "samples", found)
    chances, hits = _event_weights(posterior), _event_weights(seen)
    allowance = math.log(2 * len(chances) / FALSE_ALARMS)
    for event, chance in chances.items():
        f = hits[event] / n
        found = f"in {f:.1%} of {n} chains, not {chance:.1%}; in nats of surprise"
        nats = surprise(n, f, chance - UNMIXED, chance + UNMIXED)
        tolerance.require(nats, allowance, rule, f"samples where {event}", found)
