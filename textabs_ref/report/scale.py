"""A chart's axis: the range that it shows, and round numbers to mark along it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

MARGIN = 0.05  # the share of the data's range left free at each end
MOST_LINEAR_TICKS = 8
MOST_LOG_TICKS = 11


@dataclass(frozen=True)
class Scale:
    """On a log scale, `low` and `high` are logarithms to base 10. Ticks are always plain values."""

    low: float
    high: float
    ticks: Sequence[Decimal]
    log: bool = False

    def share(self, value: float) -> float:
        """How far along the axis the value lies, from 0 to 1."""
        return ((math.log10(value) if self.log else value) - self.low) / (self.high - self.low)

    def labels(self) -> list[str]:
        """The ticks in plain digits, or all with exponents if any would be long."""
        plain = [f"{tick:,f}" for tick in self.ticks]
        short = [f"{tick.normalize():e}".replace("e+", "e") if tick else "0" for tick in self.ticks]
        if max(map(len, plain)) > max(11, *map(len, short)):
            plain = short
        return [label.replace("-", "\N{MINUS SIGN}") for label in plain]


def linear(values: Sequence[float]) -> Scale:
    """Ticks are 1, 2 or 5 times a power of ten apart. Whole values get whole ticks.

    >>> linear([0.62, 0.81]).labels(), linear([1, 2, 3]).labels()
    (['0.65', '0.70', '0.75', '0.80'], ['1', '2', '3'])
    """
    low, high = _with_margins(values)
    is_whole = len(set(values)) > 2 and all(value % 1 == 0 for value in values)
    return Scale(low, high, _even_ticks(low, high, least_step=1 if is_whole else 0))


def logarithmic(values: Sequence[float]) -> Scale:
    """Ticks are at 1, 2 and 5 times the powers of ten, or at powers alone if those are too many.

    >>> logarithmic([2, 2000]).labels()
    ['2', '5', '10', '20', '50', '100', '200', '500', '1,000', '2,000']
    """
    low, high = _with_margins([math.log10(value) for value in values])
    powers = range(math.floor(low), math.floor(high) + 1)
    ticks = [Decimal(m).scaleb(p) for p in powers for m in (1, 2, 5)]
    ticks = [tick for tick in ticks if low <= tick.log10() <= high]
    if len(ticks) > MOST_LOG_TICKS:
        ticks = [Decimal(1).scaleb(p) for p in powers if p >= low]
    elif len(ticks) < 3:
        ticks = _even_ticks(10**low, 10**high)
    return Scale(low, high, ticks[:: math.ceil(len(ticks) / MOST_LOG_TICKS)], log=True)


def _with_margins(values: Sequence[float]) -> tuple[float, float]:
    """Values that differ by no more than rounding count as one, and sit in the middle."""
    low, high = min(values, default=0.0), max(values, default=1.0)
    margin = (abs(low) / 10 or 1.0) if math.isclose(low, high) else (high - low) * MARGIN
    return low - margin, high + margin


def _even_ticks(low: float, high: float, least_step: float = 0) -> list[Decimal]:
    rough = Decimal(max((high - low) / MOST_LINEAR_TICKS, least_step))
    steps = (Decimal(m).scaleb(rough.adjusted()).normalize() for m in (1, 2, 5, 10))
    step = next(step for step in steps if step >= rough)
    first, last = math.ceil(Decimal(low) / step), math.floor(Decimal(high) / step)
    return [i * step for i in range(first, last + 1)]
