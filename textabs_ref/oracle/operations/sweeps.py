"""One sweep of a Gibbs sampler, on a corpus of any size and in any order of the tokens.

When a token is drawn, each other token has its old topic or its new one, and the sample shows both.
That bounds every count, and so the chance of an event such as "the token keeps its topic". Over n
draws whose chances have the mean p, the frequency f of the event obeys Chernoff's bound,

    P( n · KL(f ‖ p) > ln(2 (n + 1) / a) ) ≤ a

where the n + 1 pays for p's depending on earlier draws. Taking the p nearest to f keeps it true.

Those bounds would excuse a sampler that saw only old topics, or only new ones. But of two tokens,
the later must see the other's new topic, which bounds the chance that they end in the same. And the
earlier must see the other's old topic, which sets a least chance that one of them takes it.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import compress

from ...literal.vectors import Vector
from ..tolerance import Fault, Tolerance
from .posterior import FALSE_ALARMS, Corpus, surprise

SLACK = 1e-5  # in a chance, for the sampler's rounding and the grain of its generator
RULE = "a sweep draws each token once, from its conditional at that moment"

Trial = tuple[bool, float, float]  # whether an event happened; the least and most of its chance
Event = tuple[str, int, Trial]  # its name, its token, and how it turned out
Bounds = tuple[list[float], list[float]]  # the least and the most, for each topic


def chance(topics: slice, least: Vector, most: Vector) -> tuple[float, float]:
    """The least and the most chance of some topics, from the bounds on every topic's weight.

    >>> chance(slice(0, 1), least=[1, 1], most=[1, 3])
    (0.25, 0.5)
    """
    low, high = sum(least[topics]), sum(most[topics])
    others_low, others_high = list(least), list(most)
    del others_low[topics], others_high[topics]
    return low / (low + sum(others_high)), high / (high + sum(others_low))


class Sweeps:
    """The sweeps that may lead from the `old` state to a `new` one, which `trials` is given."""

    def __init__(self, corpus: Corpus, old: list[int]) -> None:
        self.old, self.new, self.prior, self.trained = old, old, corpus.prior, corpus.trained
        self.keys = {"document": corpus.documents, "word": corpus.words, "corpus": [0] * len(old)}
        self.tokens: dict[tuple[str, int], list[int]] = defaultdict(list)
        for kind, keys in self.keys.items():
            for i, key in enumerate(keys):
                self.tokens[kind, key].append(i)
        self.counts, self.unused = cache(self._counts), cache(self._unused)

    def _counts(self, kind: str, key: int) -> tuple[list[int], list[int]]:
        """The least and the most of n_dk, n_wk or n_k. Trained counts replace the last two."""
        if self.trained and kind != "document":
            fixed = self.trained.n_wk[key] if kind == "word" else self.trained.n_k
            return fixed, fixed
        least, most = [0] * self.prior.t, [0] * self.prior.t
        for i in self.tokens[kind, key]:
            most[self.old[i]] += 1
            (least if self.new[i] == self.old[i] else most)[self.new[i]] += 1
        return least, most

    def _unused(self, word: int) -> Bounds:
        """Each topic's weight for a word, in a document that does not use the topic."""
        _, v, alpha, beta = self.prior
        (w_low, w_high), (k_low, k_high) = self.counts("word", word), self.counts("corpus", 0)
        low = [alpha * (n_wk + beta) / (n_k + v * beta) for n_wk, n_k in zip(w_low, k_high)]
        high = [alpha * (n_wk + beta) / (n_k + v * beta) for n_wk, n_k in zip(w_high, k_low)]
        return low, high

    def weights(self, i: int, j: int | None = None, drawn: bool = True) -> Bounds:
        """Token i's, which is in no count. Token j has its new topic if `drawn`, else its old."""
        (t, v, alpha, beta), old, new = self.prior, self.old, self.new
        touched = set(compress(range(t), self.counts("document", self.keys["document"][i])[1]))
        rows = []
        for kind, keys in self.keys.items():
            least, most = self.counts(kind, keys[i])
            if kind == "document" or not self.trained:
                least, most = least.copy(), most.copy()
                most[old[i]] -= 1
                (least if new[i] == old[i] else most)[new[i]] -= 1
                if j is not None and keys[j] == keys[i] and new[j] != old[j]:
                    has, lacks = (new[j], old[j]) if drawn else (old[j], new[j])
                    least[has] += 1
                    most[lacks] -= 1
                    touched |= {has, lacks}
            rows.append((least, most))
        (d_low, d_high), (w_low, w_high), (k_low, k_high) = rows
        low, high = map(list.copy, self.unused(self.keys["word"][i]))
        for k in touched:
            low[k] = (d_low[k] + alpha) * (w_low[k] + beta) / (k_high[k] + v * beta)
            high[k] = (d_high[k] + alpha) * (w_high[k] + beta) / (k_low[k] + v * beta)
        return low, high

    def trials(self, new: list[int], judged: list[int], taken: set[int]) -> Iterator[Event]:
        """What became of the judged tokens in one sample.

        In earlier samples the last token has `taken` some topics. A coarse generator repeats them.
        """
        t, old, self.new = self.prior.t, self.old, new
        self.counts.cache_clear()
        if not self.trained:
            self.unused.cache_clear()
        for i in judged:
            events = {
                "keep their topic": slice(old[i], old[i] + 1),
                "take the old topic of the token before": slice(old[i - 1], old[i - 1] + 1),
                "take an even topic": slice(0, t, 2),
                "take one of the first half of the topics": slice(0, (t + 1) // 2),
                "take one of the last few topics": slice(t - 1 - t // 64, t),
            }
            bounds = self.weights(i)
            for name, topics in events.items():
                yield name, i, (new[i] in range(t)[topics], *chance(topics, *bounds))
            for kind in ("document", "word"):  # whose tokens are paired off
                fellows = self.tokens[kind, self.keys[kind][i]]
                if (place := bisect_left(fellows, i)) % 2:
                    yield from self._paired(i, fellows[place - 1], kind)
        last, order = len(new) - 1, [*taken, *set(range(t)) - taken]
        low, high = ([end[k] for k in order] for end in self.weights(last))
        trial = new[last] in taken, *chance(slice(len(taken)), low, high)
        yield "repeat the topic of an earlier chain", last, trial

    def _paired(self, i: int, j: int, kind: str) -> Iterator[Event]:
        """Either of the two may have been drawn first."""
        old, new = self.old, self.new
        same, given = list[float](), list[float]()  # the bounds on each chance, in both orders
        for first, later in (i, j), (j, i):
            same += chance(slice(new[first], new[first] + 1), *self.weights(later, first))
            given += chance(slice(old[later], old[later] + 1), *self.weights(first, later, False))
        trial = new[i] == new[j], min(same), max(same)
        yield f"end in the topic of the token before in their {kind}", i, trial
        trial = new[i] == old[j] or new[j] == old[i], min(given), 1.0
        yield f"give an old topic to the token before in their {kind}, or get one", i, trial


def judge_sweeps(tolerance: Tolerance, samples: list[list[int]], sweeps: Sweeps) -> None:
    """Each event is counted among all the tokens, the last half of them, the last quarter, ...

    Each of those spans offers equally many tokens, evenly spread, so that the cost is bounded.
    """
    n, t = len(sweeps.old), sweeps.prior.t
    if max(map(max, samples)) >= t:
        raise Fault(RULE, "samples", f"there is no topic {max(map(max, samples))} among {t}")
    spans = [n >> halvings for halvings in range(n.bit_length())]
    quota = max(2, 300_000 // (t + 40) // len(samples) // len(spans))
    judged = sorted({i for span in spans for i in range(n - 1, n - span - 1, -(span // quota | 1))})
    trials: dict[tuple[str, int], list[Trial]] = defaultdict(list)
    taken: set[int] = set()
    for new in samples:
        for name, i, trial in sweeps.trials(new, judged, taken):
            for span in spans[: (n // (n - i)).bit_length()]:
                trials[name, span].append(trial)
        taken.add(new[-1])
    for (name, span), seen in trials.items():
        f, low, high = (math.fsum(column) / len(seen) for column in zip(*seen))
        allowance = math.log(2 * (len(seen) + 1) * len(trials) / FALSE_ALARMS)
        found = f"{f:.1%} of {len(seen):,} draws {name}, not {low:.1%} to {high:.1%}"
        nats, step = surprise(len(seen), f, low - SLACK, high + SLACK), f"the last {span:,} tokens"
        tolerance.require(nats, allowance, RULE, f"samples, in {step}", f"{found}; in nats")
