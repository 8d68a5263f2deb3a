"""Eigenvalues and eigenvectors of a symmetric tridiagonal matrix T, by shifted QR steps.

Plane rotations G₁, G₂, ... turn T diagonal: ... G₂ G₁ T G₁ᵀ G₂ᵀ ... = diag(λ). They are kept, so
that an eigenvector costs nothing until it is asked for.
"""

import math
from array import array

from .vectors import EPSILON, Vector


class TridiagonalEigen:
    """`values` holds the eigenvalues, in no particular order, each to about ε‖T‖.

    >>> eigen = TridiagonalEigen([2, 2], [1])
    >>> sorted(round(value, 9) for value in eigen.values)
    [1.0, 3.0]
    """

    def __init__(self, diagonal: Vector, off_diagonal: Vector) -> None:
        self.values = list(diagonal)
        self._planes, self._cosines, self._sines = array("l"), array("d"), array("d")
        off = [*off_diagonal, 0.0]
        negligible = EPSILON * max(map(abs, [*diagonal, *off]))
        for last in range(len(diagonal) - 1, 0, -1):
            while abs(off[last - 1]) > negligible:
                first = last - 1
                while first > 0 and abs(off[first - 1]) > negligible:
                    first -= 1
                self._qr_step(off, first, last)

    def _qr_step(self, e: list[float], first: int, last: int) -> None:
        """One step on rows first..last. The first rotation makes a bulge; the rest chase it out."""
        d = self.values
        # Wilkinson's shift, the nearer eigenvalue of the last 2 by 2 block, always converges.
        half, corner = (d[last - 1] - d[last]) / 2, e[last - 1]
        shift = d[last] - corner * (corner / (half + math.copysign(math.hypot(half, corner), half)))
        x, bulge = d[first] - shift, e[first]
        for i in range(first, last):
            r = math.hypot(x, bulge)
            c, s = (x / r, bulge / r) if r else (1.0, 0.0)
            if i > first:
                e[i - 1] = r
            mixed = s * (d[i + 1] - d[i]) + 2 * c * e[i]
            d[i] += s * mixed
            d[i + 1] -= s * mixed
            x = e[i] = c * mixed - e[i]
            bulge = s * e[i + 1]
            e[i + 1] *= c
            self._planes.append(i)
            self._cosines.append(c)
            self._sines.append(s)

    def vector(self, j: int) -> list[float]:
        """The unit eigenvector of `values[j]`: G₁ᵀ G₂ᵀ ... applied to the j-th axis."""
        v = [float(i == j) for i in range(len(self.values))]
        for i, c, s in zip(reversed(self._planes), reversed(self._cosines), reversed(self._sines)):
            a, b = v[i], v[i + 1]
            v[i], v[i + 1] = c * a - s * b, s * a + c * b
        return v

    def last_entries(self) -> list[float]:
        """The last entry of every eigenvector: ... G₂ G₁ applied to the last axis."""
        v = [0.0] * (len(self.values) - 1) + [1.0]
        for i, c, s in zip(self._planes, self._cosines, self._sines):
            a, b = v[i], v[i + 1]
            v[i], v[i + 1] = c * a + s * b, c * b - s * a
        return v
