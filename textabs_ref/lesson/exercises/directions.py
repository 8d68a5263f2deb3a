"""Exercises on the directions of LSI and PLS."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Any

from ...literal import zeng
from ...literal.vectors import Table, Vector, add_scaled, dot, norm, times, transposed, unit
from ..marking import Exercise, close


def power_method(X: Table, v: Vector, rounds: int) -> tuple[float, Vector]:
    for _ in range(rounds):
        v = unit(times(transposed(X), times(X, v)))
    return norm(times(X, v)), v


def _with_sigma(sigma: Callable[[Table, Vector], float]) -> Callable[..., Any]:
    """The right v, but a σ that is made from X and that v."""

    def slip(X: Table, v: Vector, rounds: int) -> tuple[float, Vector]:
        _, v = power_method(X, v, rounds)
        return sigma(X, v), v

    return slip


def _with_round(step: Callable[[Table, Vector], Vector]) -> Callable[..., Any]:
    def slip(X: Table, v: Vector, rounds: int) -> tuple[float, Vector]:
        for _ in range(rounds):
            v = step(X, v)
        return norm(times(X, v)), v

    return slip


POWER_METHOD = Exercise(
    "power_method",
    r"""Find $σ_1$ and $v_1$ another way, by the **power method**. One round replaces $v$ by
$X^\top (X v)$, scaled to length 1. That multiplies $v$'s part along each singular vector by its
$σ^2$, so the strongest takes over. Start from the given $v$, and do that `rounds` times. Return the
length of $X v$ for the last $v$, and that $v$.""",
    """\
from textabs_ref.literal.vectors import dot, norm, transposed, unit


def power_method(X, v, rounds):
    # X is a list of rows, and v has a number for each column. Return (sigma, v).
    raise NotImplementedError
""",
    power_method,
    [
        ([[2, 0], [0, 1]], [0.6, 0.8], 1),
        ([[1, 2], [0, 1]], [1, 0], 1),
        ([[1, 0], [0, 1], [2, 2]], [1, 0], 2),
        ([[1, 0, 2], [0, 3, 1]], [0, 0, 1], 3),
        ([[1, 0, 0], [0, 1, 0], [2, 2, 0], [0, 0, 2]], [0.6, 0, 0.8], 500),
    ],
    {
        "you return σ². It is the length of X v, so take the root.": _with_sigma(
            lambda X, v: norm(times(X, v)) ** 2
        ),
        "you measure v itself, whose length is 1. σ is the length of X v.": _with_sigma(
            lambda _, v: norm(v)
        ),
        "your σ comes from the v before the last. Work out X v again at the end.": lambda X, v, n: (
            power_method(X, v, n - 1)[0],
            power_method(X, v, n)[1],
        ),
        "v is not scaled to length 1. Do that in every round.": _with_round(
            lambda X, v: times(transposed(X), times(X, v))
        ),
        "you multiply by X alone. X v has a number for each document, and Xᵀ takes it back to the "
        "terms.": _with_round(lambda X, v: unit(times(X, v))),
        "you multiply by X twice. The second time, take its columns.": _with_round(
            lambda X, v: unit(times(X, times(X, v)))
        ),
        "you make one round too few.": lambda X, v, n: power_method(X, v, n - 1),
        "v never changes. Each round should replace it.": lambda X, v, _: power_method(X, v, 0),
        "you make one round too many.": lambda X, v, n: power_method(X, v, n + 1),
        "every round starts from the first v. Each should start from the last one's "
        "result.": lambda X, v, _: power_method(X, v, 1),
        "v grows without limit. Scale it to length 1 in every round.": OverflowError,
    },
    "X v is the dot product of each row with v. Then take that of each column with the result.",
    parts=("σ", "v"),
)


def pls_weights(X: Table, y: Vector, k: int) -> Table:
    """`nipals` chooses each direction's sign by its largest entry. Here Xᵀy chooses it."""
    pairs = islice(zeng.nipals(X, transposed([y]), Random(0)), k)
    return [[x * pair.omega[0] for x in pair.xi] for pair in pairs]


def _weights(
    deflate: Callable[[Table, Vector], Table] = zeng.deflated,
    centre: Callable[[Table, Table], Table] = zeng.centred,
    scale: Callable[[Vector], Vector] = unit,
) -> Callable[..., Any]:
    def slip(X: Table, y: Vector, k: int) -> Table:
        X, weights = centre(X, X), []
        for _ in range(k):
            weights.append(xi := scale(times(transposed(X), y)))
            X = deflate(X, times(X, xi))
        return weights

    return slip


def _less(X: Table, t: Vector, p: Vector) -> Table:
    return [add_scaled(row, -t_i, p) for row, t_i in zip(X, t)]


def _uncentred_x(X: Table, y: Vector, k: int) -> Any:
    return _weights(centre=lambda X, _: X)(X, [y_i - sum(y) / len(y) for y_i in y], k)


def _up_to_signs(yours: Any, right: Any) -> bool:
    return len(yours) == len(right) and all(
        close(a, b) or close(a, [-x for x in b]) for a, b in zip(yours, right)
    )


PLS_WEIGHTS = Exercise(
    "pls_weights",
    r"""With one label nothing has to take turns: $ξ$ is $X^\top y$, scaled to length 1. Return the
first $k$ directions. Centre $X$; then find $ξ$ and $t$, deflate $X$ on $t$, and repeat. Either sign
of a direction will do. When it works, see whether it matters if you centre and deflate $y$ too.""",
    """\
from textabs_ref.literal.vectors import dot, transposed, unit


def pls_weights(X, y, k):
    # X is a list of rows, and y has a 0 or 1 for each. Return a list of k directions.
    raise NotImplementedError
""",
    pls_weights,
    [
        ([[4, 5], [1, 1]], [1, 0], 1),
        ([[4, 0, 1], [5, 2, 3], [0, 2, 1], [3, 0, 3]], [0, 1, 1, 0], 2),
        ([[1, 0, 2], [0, 3, 1], [2, 2, 0], [4, 1, 1], [0, 0, 5]], [1, 0, 1, 1, 0], 3),
    ],
    {
        "X is not centred. First subtract each column's mean from it.": _weights(
            centre=lambda X, _: X
        ),
        "you centre y but not X. That is enough for the first direction, but t must come from the "
        "centred X.": _uncentred_x,
        "you subtract each row's mean. Centring subtracts each column's.": _weights(
            centre=lambda X, _: transposed(zeng.centred(transposed(X), transposed(X)))
        ),
        "ξ is not scaled to length 1.": _weights(scale=list),
        "X is not deflated, so the same direction comes again.": _weights(lambda X, _: X),
        "no covariance is left, as happens if you deflate with ξ. Take away t pᵀ, where "
        "p = Xᵀt / t·t.": ZeroDivisionError,
        "the loadings are not divided by t·t.": _weights(
            lambda X, t: _less(X, t, times(transposed(X), t))
        ),
        "the loadings are divided by the length of t. It should be its square, t·t.": _weights(
            lambda X, t: _less(X, t, [dot(column, unit(t)) for column in transposed(X)])
        ),
        "you return one direction. Return a list of all k, even if k is 1.": lambda X, y, k: (
            pls_weights(X, y, k)[-1]
        ),
        "you stop after the first direction. Is your `return` inside the loop?": lambda X, y, _: (
            pls_weights(X, y, 1)
        ),
    },
    "Check each deflation: t comes from the latest X, and what is taken away is t pᵀ, not t ξᵀ. "
    "Each column of X then has a dot product of 0 with every t so far.",
    agree=_up_to_signs,
)
