"""Multinomial logistic regression, the "LR" of Caragea et al.

Each class c has weights w_c and an intercept b_c, and gives a document x the score w_c·x + b_c.
The higher its score, the more probable the class. Training seeks the parameters under which the
training labels are most probable, with a ridge that holds the weights down.

All the parameters stand in one vector, θ = (w_0, b_0, w_1, b_1, ...), so that the two methods of
descent need know nothing of classes. The objective is convex, so it has no false minimum.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import exp, log

from .evaluation import Hypothesis, Labels
from .vectors import Table, Vector, add_scaled, argmax, dot, norm, times, transposed

Gradient = Callable[[Vector], Vector]


def by_class(theta: Vector, width: int) -> list[tuple[Vector, float]]:
    """(w_c, b_c) for each class, where a document has `width` features.

    >>> by_class([1, 2, 3, 4, 5, 6], width=2)
    [([1, 2], 3), ([4, 5], 6)]
    """
    return [(theta[i : i + width], theta[i + width]) for i in range(0, len(theta), width + 1)]


def scores(theta: Vector, x: Vector) -> list[float]:
    """s_c = w_c·x + b_c

    >>> scores([1, 2, 3, 4], [10])
    [12.0, 34.0]
    """
    return [dot(w, x) + b for w, b in by_class(theta, len(x))]


def log_softmax(s: Vector) -> list[float]:
    """log p(c | x), where   p(c | x) = exp(s_c) / Σ_k exp(s_k)

    A shift of all the scores changes nothing, so the highest is moved to 0, lest exp overflow.

    >>> [round(exp(log_p), 9) for log_p in log_softmax([1000, 1000 + log(3)])]
    [0.25, 0.75]
    """
    top = max(s)
    log_total = log(sum(exp(s_k - top) for s_k in s))
    return [s_c - top - log_total for s_c in s]


def log_likelihood(X: Table, y: Labels, theta: Vector) -> float:
    """log p(D|h) = Σᵢ log p(yᵢ | xᵢ).   At θ = 0, two classes are a toss-up:

    >>> log_likelihood([[5]], [1], [0, 0, 0, 0]) == log(1 / 2)
    True
    """
    return sum(log_softmax(scores(theta, x))[c] for x, c in zip(X, y))


def objective(X: Table, y: Labels, ridge: float, theta: Vector) -> float:
    """f(θ) = ridge · Σ_c ‖w_c‖² - log p(D|h).   The intercepts go free.

    >>> round(objective([[0]], [1], 10, [1, 0, 2, 0]), 4)  # 10 (1 + 4) + log 2
    50.6931
    """
    penalty = sum(dot(w, w) for w, _ in by_class(theta, len(X[0])))
    return ridge * penalty - log_likelihood(X, y, theta)


def errors(s: Vector, label: int) -> list[float]:
    """e_c = p(c | x), less 1 for the true class: the slope of -log p(y | x) along each score.

    >>> errors([0, 0], label=1)
    [0.5, -0.5]
    """
    return [exp(log_p) - (c == label) for c, log_p in enumerate(log_softmax(s))]


def gradient(X: Table, y: Labels, ridge: float, theta: Vector) -> list[float]:
    """∂f/∂w_c = Σᵢ e_ic xᵢ + 2 · ridge · w_c        ∂f/∂b_c = Σᵢ e_ic

    >>> gradient([[4]], [1], 10, [0, 0, 0, 0])
    [2.0, 0.5, -2.0, -0.5]
    """
    E = [errors(scores(theta, x), c) for x, c in zip(X, y)]
    Xt, slopes = transposed(X), []
    for e_c, (w, _) in zip(transposed(E), by_class(theta, len(Xt))):
        slopes += [*add_scaled(times(Xt, e_c), 2 * ridge, w), sum(e_c)]
    return slopes


def gradient_descent(grad: Gradient, theta: Vector, rate: float) -> Iterator[Vector]:
    """θ ← θ - rate · ∇f(θ), for ever.   On f = θ², this rate halves θ:

    >>> steps = gradient_descent(lambda theta: [2 * theta[0]], [8], rate=0.25)
    >>> next(steps), next(steps)
    ([4.0], [2.0])

    The rate must suit the direction in which f curves most, so along the others it crawls.
    That is why `fit` uses Newton's method, below, and not this.
    """
    while True:
        theta = add_scaled(theta, -rate, grad(theta))
        yield theta


def newton_direction(grad: Gradient, theta: Vector) -> Vector:
    """The step d that solves H d = -∇f, where the Hessian H holds f's curvature in all directions.

    Conjugate gradients improve d along one direction p after another, until the residual
    r = -∇f - H d is a hundredth of ∇f. Each new p is made so as not to spoil the last one's work:

        H p = (∇f(θ + ε p) - ∇f(θ)) / ε,   for a small ε; so H itself is never needed
        step = r·p / p·Hp        d ← d + step · p        r ← r - step · H p
        p ← r - (r·Hp / p·Hp) p

    On a bowl, here f = θ₀² + 5 θ₁², the step goes straight to the bottom:

    >>> [round(d, 6) for d in newton_direction(lambda t: [2 * t[0], 10 * t[1]], [3, 1])]
    [-3.0, -1.0]
    """
    g = grad(theta)
    d = [0.0] * len(g)
    p = r = [-g_i for g_i in g]
    for _ in range(2 * len(g)):  # but for rounding, len(g) directions would leave nothing
        if norm(r) <= norm(g) / 100:
            break
        eps = 1e-7 / norm(p)
        Hp = [(after - before) / eps for after, before in zip(grad(add_scaled(theta, eps, p)), g)]
        step = dot(r, p) / dot(p, Hp)
        d, r = add_scaled(d, step, p), add_scaled(r, -step, Hp)
        p = add_scaled(r, -dot(r, Hp) / dot(p, Hp), p)
    return d


def newton(f: Callable[[Vector], float], grad: Gradient, theta: Vector) -> Iterator[Vector]:
    """Newton's method: θ ← θ + d, with d halved until f falls. It yields the start, and each step.

    It stops when a step would gain next to nothing of f, which is taken to be positive.

    >>> steps = newton(lambda t: 1 + (t[0] - 3) ** 2, lambda t: [2 * (t[0] - 3)], [0])
    >>> [round(theta[0], 6) for theta in steps]
    [0, 3.0]
    """
    while True:
        yield theta
        d = newton_direction(grad, theta)
        while f(add_scaled(theta, 1, d)) > f(theta):
            d = [d_i / 2 for d_i in d]
        if not f(add_scaled(theta, 1, d)) < (1 - 1e-10) * f(theta):
            return
        theta = add_scaled(theta, 1, d)


def fit(X: Table, y: Labels, ridge: float = 1.0) -> Vector:
    """The θ that minimises the objective. Every class must occur, and the ridge be above 0.

    Under one as small as WEKA's 1e-8, f is so flat that the search may stop short of its minimum.
    Where the features say nothing, the probabilities are the classes' shares:

    >>> theta = fit([[0], [0], [0], [0]], [0, 1, 1, 1])
    >>> [round(exp(log_p), 4) for log_p in log_softmax(scores(theta, [0]))]
    [0.25, 0.75]
    """
    start = [0.0] * (max(y) + 1) * (len(X[0]) + 1)
    return list(newton(partial(objective, X, y, ridge), partial(gradient, X, y, ridge), start))[-1]


def train(X: Table, y: Labels, ridge: float = 1.0) -> Hypothesis:
    """h(x) is the class with the highest score.

    >>> h = train([[0], [1], [3], [4]], [0, 0, 1, 1])
    >>> h([1.9]), h([2.1])
    (0, 1)
    """
    theta = fit(X, y, ridge)
    return lambda x: argmax(scores(theta, x))
