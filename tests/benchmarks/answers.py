"""Comparing our answer with a peer's. Each comparison says how near they are, or raises."""

from itertools import accumulate

import numpy as np

from .inputs import sparse


class Disagreement(Exception):
    pass


def verdict(agreed, finding):
    if not agreed:
        raise Disagreement(finding)
    return finding


def equal(ours, theirs):
    return verdict(ours == theirs, "equal" if ours == theirs else "not equal")


def as_many(ours, theirs):
    """For programs whose results cannot be compared: they did the same amount of work."""
    return verdict(ours == theirs, f"{ours:,} and {theirs:,} documents")


def within(tolerance, what):
    def compare(ours, theirs):
        verdict(np.shape(ours) == np.shape(theirs), f"{what} differ in shape")
        worst = np.abs(np.subtract(ours, theirs)).max()
        return verdict(worst <= tolerance, f"{what} within {worst:.1g}")

    return compare


def same_entries(ours, theirs):
    worst = abs(sparse(ours) - theirs).max()
    return verdict(worst <= 1e-12, f"entries within {worst:.1g}")


def parallel(share):
    """At least this share of the unit vectors, and one at least, have a cosine above 0.99."""

    def compare(ours, theirs):
        close = np.sum(np.abs(np.multiply(ours, theirs).sum(axis=1)) > 0.99)
        return verdict(close >= max(1, share * len(ours)), f"{close} of {len(ours)} weights agree")

    return compare


def same_losses(ours, theirs):
    """The information lost after each merge, as a share of all. Ties may give different trees."""
    lost = ([loss / sum(ours) for loss in accumulate(costs)] for costs in (ours, theirs))
    return within(0.01, "shares of information at every cut")(*lost)


def same_predictions(share):
    def compare(ours, theirs):
        same = sum(a == b for a, b in zip(ours, theirs, strict=True))
        return verdict(same >= share * len(ours), f"{same:,} of {len(ours):,} predictions agree")

    return compare


def correlated(ours, theirs):
    r = np.corrcoef(np.ravel(ours), np.ravel(theirs))[0, 1]
    return verdict(r >= 0.9, f"outputs correlate at {r:.3f}")


def same_proportions(ours, theirs):
    """Two samples of one document's θ must be far closer than those of different documents."""
    ours, theirs = np.asarray(ours), np.asarray(theirs)
    own, other = (np.abs(ours - np.roll(theirs, i, axis=0)).sum(axis=1).mean() for i in (0, 1))
    return verdict(own < other / 2, f"θ is {own:.2f} from its own, {other:.2f} from another's")
