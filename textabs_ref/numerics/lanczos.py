"""The largest eigenpairs of a symmetric positive semi-definite matrix A, by Lanczos's method.

A is known only by what it does to a vector. From a random q₁, each step orthogonalises A qⱼ
against the earlier q's to get qⱼ₊₁. In that basis A is a small tridiagonal matrix T:

    A qⱼ = βⱼ₋₁ qⱼ₋₁ + αⱼ qⱼ + βⱼ qⱼ₊₁

An eigenpair (θ, s) of T gives the approximate pair (θ, Q s) of A, and its residual is known
without forming it: ‖A Q s - θ Q s‖ = βⱼ |last entry of s|.

One run sees a single copy of a repeated eigenvalue. So runs are repeated, each orthogonal to the
vectors already found, until one shows that its start has next to nothing of any copy that matters.
A missed copy is orthogonal to all the last run's q's. So is the next start, which then has little
of the eigenvectors just below the wanted ones, and need not spend steps on ruling those out.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from .tridiagonal import TridiagonalEigen
from .vectors import EPSILON, Vector, combine, coordinates, dot, norm, orthogonalised, unit

Operator = Callable[[Vector], list[float]]

TOLERANCE = 1e-10  # a pair has converged when its residual is below TOLERANCE · θ ...
NOISE = 4 * EPSILON  # ... or below NOISE · λ₁, where rounding takes over
ZERO = 1e-14  # eigenvalues below ZERO · λ₁ cannot be told from 0
OVERLAP = 8 * EPSILON  # unit vectors with a smaller cosine count as orthogonal
ABSENT = 1e-10  # a random start has less of a given vector with a chance of about ABSENT · √size


class Eigenpair(NamedTuple):
    value: float
    vector: list[float]


def reorthogonalised(a: Vector, basis: Sequence[Vector]) -> list[float]:
    """`orthogonalised`, for an a that overlaps the basis only through rounding.

    About two thirds of those overlaps are too small to matter, and are left in.
    """
    along, length = coordinates(a, basis), norm(a)
    if norm(along) > length / 2:  # a is itself little more than rounding error
        return orthogonalised(a, basis)
    large = [i for i, x in enumerate(along) if abs(x) > OVERLAP * length]
    return combine(a, [-along[i] for i in large], [basis[i] for i in large])


def lanczos_steps(
    apply: Operator, start: Vector, avoid: Sequence[Vector]
) -> Iterator[tuple[Vector, float, float]]:
    """Yield (qⱼ, αⱼ, βⱼ) for j = 1, 2, ..., keeping orthogonal to the vectors in `avoid`."""
    basis = list(map(tuple, avoid))
    q = previous = tuple(unit(orthogonalised(start, basis)))
    beta = 0.0
    while len(basis) < len(q):
        basis.append(q)
        image = apply(q)
        alpha = dot(q, image)
        # In exact arithmetic the two subtractions would be enough.
        rest = reorthogonalised(combine(image, [-alpha, -beta], [q, previous]), basis)
        beta = norm(rest) if len(basis) < len(q) else 0.0
        yield q, alpha, beta
        previous, q = q, tuple(unit(rest))


def approximate_pairs(
    basis: Sequence[Vector], small: TridiagonalEigen, wanted: Sequence[int]
) -> list[Eigenpair]:
    """(θ, Q s) for some of T's eigenpairs (θ, s)."""
    S = [tuple(unit(small.vector(j))) for j in wanted]
    QS = [coordinates(row, S) for row in zip(*basis)]
    return [Eigenpair(small.values[j], unit(v)) for j, v in zip(wanted, zip(*QS))]


def hidden_share(bar: float, theta: Vector, betas: Vector) -> float:
    """The most that q₁ can have of any eigenvector whose value reaches a bar above all the θ's.

    The steps multiply its share by Π (λ - θᵢ) / βᵢ, and the result is an entry of a unit vector.
    """
    return math.prod(beta / (bar - value) for beta, value in zip(betas, theta))


def lanczos_run(
    apply: Operator, start: Vector, k: int, found: Sequence[Eigenpair]
) -> tuple[list[Eigenpair], list[Vector]]:
    """The pairs that one run adds to `found` to make the k largest, best first; and its q's."""
    basis, alphas, betas = [], [], []
    largest = found[0].value if found else 0.0
    next_check = 8
    for q, alpha, beta in lanczos_steps(apply, start, [pair.vector for pair in found]):
        basis.append(q)
        alphas.append(alpha)
        betas.append(beta)
        largest = max(largest, alpha)
        if len(basis) < next_check and beta > NOISE * largest:
            continue
        next_check += max(8, len(basis) // 16)

        small = TridiagonalEigen(alphas, betas[:-1])
        theta, last = small.values, small.last_entries()
        order = sorted(range(len(theta)), key=theta.__getitem__, reverse=True)
        largest = max(largest, theta[order[0]])
        wanted = order[: _places_won([theta[j] for j in order], found, k, ZERO * largest)]
        converged = [
            beta * abs(last[j]) <= max(TOLERANCE * theta[j], NOISE * largest)
            for j in wanted or order[:1]  # to conclude that none is wanted, the best must converge
        ]
        if all(converged):
            return approximate_pairs(basis, small, wanted), basis
        if not wanted and len(found) >= k:
            bar = found[k - 1].value + 2 * ZERO * largest
            if hidden_share(bar, theta, betas) < ABSENT:
                break
    return [], basis


def _places_won(values: Vector, found: Sequence[Eigenpair], k: int, margin: float) -> int:
    """How many of these descending values displace one of the k largest so far, or fill a gap."""
    rivals = [pair.value for pair in found[:k]] + [0.0] * (k - len(found))
    return sum(value > rival + margin for value, rival in zip(values, reversed(rivals)))


def top_eigenpairs(apply: Operator, size: int, k: int, rng: Random) -> list[Eigenpair]:
    """The k largest eigenvalues of A with their unit vectors; fewer if the rest are zero.

    >>> pairs = top_eigenpairs(lambda v: [2 * v[0], 2 * v[1], v[2]], 3, k=2, rng=Random(0))
    >>> [round(pair.value, 9) for pair in pairs]
    [2.0, 2.0]
    """
    k = min(k, size)
    found: list[Eigenpair] = []
    searched: list[Vector] = []
    while True:
        start = orthogonalised([rng.gauss() for _ in range(size)], searched)
        fresh, searched = lanczos_run(apply, start, k, found)
        found = sorted(found + fresh, key=lambda pair: pair.value, reverse=True)
        if not fresh or (len(found) >= k and fresh[0].value <= found[k - 1].value):
            return found[:k]  # another copy of a value just found would not be among these
