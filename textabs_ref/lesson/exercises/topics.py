"""The exercise on Gibbs sampling."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ...literal import lda
from ...literal.vectors import Vector, shares
from ..marking import Exercise

Tokens = Sequence[tuple[int, int, int]]


def _tallies(tokens: Tokens, i: int) -> tuple[lda.Tally, lda.Tally, lda.Tally]:
    """n_dk, n_wk and n_k, without token i."""
    (document, word, _), others = tokens[i], [*tokens[:i], *tokens[i + 1 :]]
    n_dk = Counter(k for d, _, k in others if d == document)
    n_wk = Counter(k for _, w, k in others if w == word)
    return n_dk, n_wk, Counter(k for _, _, k in others)


def topic_chances(tokens: Tokens, i: int, T: int, V: int, alpha: float, beta: float) -> Vector:
    return lda.conditional(*_tallies(tokens, i), lda.Prior(T, V, alpha, beta))


def _with_case(change: Callable[..., Any]) -> Callable[..., Any]:
    """A slip that gives the right answer to another case."""
    return lambda *case: topic_chances(*change(*case))


def _unscaled(tokens: Tokens, i: int, T: int, V: int, alpha: float, beta: float) -> Vector:
    n_dk, n_wk, n_k = _tallies(tokens, i)
    return [(n_dk[k] + alpha) * (n_wk[k] + beta) / (n_k[k] + V * beta) for k in range(T)]


def _undivided(tokens: Tokens, i: int, T: int, _: int, alpha: float, beta: float) -> Vector:
    n_dk, n_wk, _n_k = _tallies(tokens, i)
    return shares([(n_dk[k] + alpha) * (n_wk[k] + beta) for k in range(T)])


def _without_copies(tokens: Tokens, i: int, *prior: Any) -> Vector:
    return topic_chances([tokens[i], *(t for t in tokens if t != tokens[i])], 0, *prior)


def _left_in_n_k(tokens: Tokens, i: int, *prior: Any) -> Vector:
    return topic_chances([*tokens, (-1, -1, tokens[i][2])], i, *prior)


TOPIC_CHANCES = Exercise(
    "topic_chances",
    "Return the chance of each of the $T$ topics for token `i`, given all the others. `tokens` "
    "lists every token of the corpus as `(document, word, topic)`. Some of the $V$ words, and some "
    "of the topics, may have no token.",
    """\
def topic_chances(tokens, i, T, V, alpha, beta):
    # Documents, words and topics are numbered from 0. Return a list of T chances.
    raise NotImplementedError
""",
    topic_chances,
    [
        ([(0, 0, 0), (0, 1, 0), (0, 2, 0), (1, 0, 1)], 0, 2, 3, 2, 0.5),
        ([(0, 1, 1), (1, 0, 0), (1, 1, 0), (1, 1, 0), (1, 2, 1), (0, 0, 0)], 2, 2, 3, 0.5, 0.25),
        ([(0, 0, 1), (0, 1, 0), (1, 1, 1), (1, 0, 1), (2, 0, 0)], 4, 3, 5, 0.1, 2),
        ([(0, 0, 2)], 0, 4, 2, 1, 1),
    ],
    {
        "token i is in your counts. Leave it out of all three.": _with_case(
            lambda tokens, i, *prior: ([*tokens, tokens[i]], i, *prior)
        ),
        "token i is still in n_k. Leave it out of that count too.": _left_in_n_k,
        "you leave out every token that equals token i. Its copies stay in: go by "
        "position.": _without_copies,
        "these are the weights. Divide them by their sum.": _unscaled,
        "the division by n_k + Vβ is missing, so a large topic draws too much.": _undivided,
        "the denominator has β alone. Each of the V words adds a β.": _with_case(
            lambda tokens, i, T, V, *rest: (tokens, i, T, 1, *rest)
        ),
        "the denominator has Tβ. A topic's die has V faces, so it is Vβ.": _with_case(
            lambda tokens, i, T, V, *rest: (tokens, i, T, T, *rest)
        ),
        "you count the words that occur. Use the V that is given.": _with_case(
            lambda tokens, i, T, V, *rest: (tokens, i, T, len({t[1] for t in tokens}), *rest)
        ),
        "α and β are swapped. α goes with the document's count, and β with the word's.": _with_case(
            lambda tokens, i, T, V, alpha, beta: (tokens, i, T, V, beta, alpha)
        ),
        "a topic may have no token. Its counts are then 0.": KeyError,
    },
    "Make the list of the other tokens first. Then count in it three times for each topic.",
)
