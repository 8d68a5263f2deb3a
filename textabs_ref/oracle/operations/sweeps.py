"""One sweep of a Gibbs sampler, on a corpus of any size and in any order of the tokens.

When a token is drawn, each other token has its old topic or its new one, and the sample shows both.
That bounds every count, and so the chance of an event such as "the token keeps its topic". Over n
draws whose chances have the mean p, the frequency f of the event obeys Chernoff's bound,

    P( n · KL(f ‖ p) > ln(2 (n + 1) / a) ) ≤ a

where the n + 1 pays for p's depending on earlier draws. Taking the p nearest to f keeps it true.
"""

import math

FALSE_ALARMS = 1e-6  # for each case with chains
SLACK = 1e-5  # in a chance, for the sampler's rounding and the grain of its generator


def surprise(n: int, f: float, low: float, high: float) -> float:
    """n · KL(f ‖ p), for the p from low to high that is nearest to f."""
    p = min(max(f, low), high)
    return n * sum(x * math.log(x / y) for x, y in ((f, p), (1 - f, 1 - p)) if x)
