"""A point of the SVM's dual problem, and SMO's steps from it. The problem is stated in `smo`.

The literal twin is `literal.svm.smo`, which looks at every document for every step. Here a sweep
moves many pairs, and most documents are set aside.

The slope of D along βᵢ is eᵢ = yᵢ - w·xᵢ, which is also the bias that would put xᵢ on its margin.
Raising one β and lowering another keeps Σ βᵢ = 0, and gains whenever the first has the larger e.
That move is `Dual.step`, the heart of SMO; the rest of `Dual` chooses pairs and saves time. When no
such pair is left, β is optimal: these are the Karush-Kuhn-Tucker (KKT) conditions.
"""

from collections import Counter, deque
from collections.abc import Sequence

from ..numerics.combination import GramCombination, combination_of
from ..numerics.matrix import Matrix
from ..numerics.vectors import Vector, add_scaled

Slopes = dict[int, float]  # eᵢ for some documents i


def best_amount(slope: float, distance: float, room: float) -> float:
    """How far to go along a move that shifts w by `distance` a unit: D is a parabola along it."""
    return min(room, slope / distance / distance) if distance else room


class Dual:
    """A feasible β with its w, and the moves that raise D.

    Copies of a document, label included, have one slope, and moves between them gain nothing. So
    the first of k copies holds all their β, with k times the room, and the others have none.
    """

    def __init__(self, X: Matrix, y: Vector, C: float, gram: Sequence[Vector] = ()) -> None:
        self.y, self.beta = y, [0.0] * len(X)
        self.combination = GramCombination(gram) if gram else combination_of(X)
        seen: dict[object, int] = {}
        self.firsts = [seen.setdefault((y[i], row.key), i) for i, row in enumerate(X)]
        self.C, self.copies = C, Counter(self.firsts)  # k for each first copy
        self.low, self.high = [0.0] * len(X), [0.0] * len(X)
        for i, k in self.copies.items():
            (self.high if y[i] > 0 else self.low)[i] = y[i] * k * C

    def move(self, changes: dict[int, float]) -> None:
        """Add to these β's, and follow with w. Only rounding may take one past its bound."""
        for i, amount in changes.items():
            i = self.firsts[i]
            self.beta[i] = min(self.high[i], max(self.low[i], self.beta[i] + amount))
            self.combination.add(i, amount)

    def duals(self) -> dict[int, float]:
        """Each document's own β, unless it is 0. Copies share alike."""
        own = (
            (i, self.beta[j] / self.copies[j]) for i, j in enumerate(self.firsts) if self.beta[j]
        )
        return {i: min(self.C, max(-self.C, beta)) for i, beta in own}

    @property
    def w(self) -> list[float]:
        return self.combination.w

    def step(self, i: int, j: int, rough: bool = False) -> None:
        """Move the best amount from βⱼ to βᵢ: (eᵢ - eⱼ) / ‖xᵢ - xⱼ‖², or what the bounds allow.

        A rough step takes the rows to be at right angles, and divides by ‖xᵢ‖² + ‖xⱼ‖². That is at
        least half of ‖xᵢ - xⱼ‖², so the step is at most twice the best, and never lowers D.
        """
        beta, combination = self.beta, self.combination
        slope = self.y[i] - self.y[j] - combination.lead(i, j)  # eᵢ - eⱼ
        if slope > 0:
            room = min(self.high[i] - beta[i], beta[j] - self.low[j])
            amount = best_amount(slope, combination.distance(i, j, rough), room)
            beta[i] = min(self.high[i], beta[i] + amount)
            beta[j] = max(self.low[j], beta[j] - amount)
            combination.shift(i, j, amount)

    def slopes(self, documents: Sequence[int]) -> Slopes:
        y, products = self.y, self.combination.products(documents)
        return {i: y[i] - product for i, product in zip(documents, products)}

    def violators(self, e: Slopes) -> tuple[list[int], list[int]]:
        """The documents whose β would gain by rising, and by falling, against some other's.

        Each list starts with the most eager. Both are empty at the optimum.
        """
        beta, low, high = self.beta, self.low, self.high
        rising = sorted([i for i in e if beta[i] < high[i]], key=e.__getitem__, reverse=True)
        falling = sorted([i for i in e if beta[i] > low[i]], key=e.__getitem__)
        if not (rising and falling):
            return [], []
        top, bottom = e[rising[0]], e[falling[0]]
        return [i for i in rising if e[i] > bottom], [j for j in falling if e[j] < top]

    def sweep(self, pairs: Sequence[tuple[int, int]], e: Slopes) -> None:
        """Step along these pairs, worst first, while they violate an eighth as much as the first.

        The first step is exact. If its rows are nearly at right angles, as most texts are, the
        others are rough.
        """
        (i, j), *others = pairs
        distance, least = self.combination.distance, (e[i] - e[j]) / 8
        rough = distance(i, j) > 0.75 * distance(i, j, rough=True)
        self.step(i, j)
        for i, j in others:
            if e[i] - e[j] <= least:
                break
            self.step(i, j, rough)

    def extrapolate(self, earlier: dict[int, float]) -> None:
        """Carry on the way that the free β's have come since `earlier`, as far as that pays.

        Where C ‖x‖² is large, pair steps zigzag along a narrow valley. This strides down it.
        """
        beta, low, high = self.beta, self.low, self.high
        moved = {i: beta[i] - b for i, b in earlier.items() if b != beta[i]}
        moved = {i: change for i, change in moved.items() if low[i] < beta[i] < high[i]}
        for _ in range(2):  # keep Σ βᵢ = 0; the second pass removes the first one's rounding
            mean = sum(moved.values()) / (len(moved) or 1)
            moved = {i: change - mean for i, change in moved.items() if change != mean}
        change_in_w, along_w, distance = self.combination.direction(moved)
        slope = sum(self.y[i] * change for i, change in moved.items()) - along_w
        if slope > 0:
            room = min(((high if x > 0 else low)[i] - beta[i]) / x for i, x in moved.items())
            amount = best_amount(slope, distance, room)
            for i, change in moved.items():
                beta[i] = min(high[i], max(low[i], beta[i] + amount * change))
            self.combination.w = add_scaled(self.w, amount, change_in_w)

    def improve(self, e: Slopes, share: float, max_sweeps: int) -> int:
        """Sweep over pairs until only this share of the worst violation is left; count the sweeps.

        Most documents lie far outside the margin. So a sweep takes only those that were still
        violators at the last one, and of those with β = 0 only the most eager.
        """
        recent: deque[dict[int, float]] = deque(maxlen=2)
        target = None
        for sweep in range(1, max_sweeps + 1):
            rising, falling = self.violators(e)
            if not rising or (target is not None and e[rising[0]] - e[falling[0]] <= target):
                return sweep
            target = target or share * (e[rising[0]] - e[falling[0]])
            self.sweep(list(zip(rising, falling)), e)
            active = [i for i in {*rising, *falling} if self.beta[i]]
            quota = max(100, len(active))
            for eager in (rising, falling):
                active += [i for i in eager if not self.beta[i]][:quota]
            if sweep % 2 == 0 and sweep >= 8:  # by now the free β's have settled
                if len(recent) == 2:
                    self.extrapolate(recent[0])
                recent.append({i: self.beta[i] for i in active})
            e = self.slopes(active)
        return max_sweeps
