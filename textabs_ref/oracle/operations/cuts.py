"""cut and choose-cut: features from the hierarchy of Caragea et al., and how many."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from ...base.checks import one_of
from ...literal.caragea import (
    CutScore,
    Merge,
    aic,
    bic,
    chosen_cut,
    cut,
    parameter_count,
    search_cuts,
)
from ...literal.vectors import Vector, argmax
from ..draws import BLOCK_SIZES, LONGEST, Draws, single, stretched
from ..fields import RAGGED, Field, Values
from ..operation import Cases, Operation, converted, demand
from ..tolerance import Fault, Tolerance, exact, insist
from .hierarchy import MERGES, NUMBERING

Pairs = Sequence[Sequence[int]]

CRITERIA = {"aic": aic, "bic": bic}


def random_tree(
    draws: Draws, words: int, m: int, costs: Callable[[list[int]], list[int]] = sorted
) -> Values:
    nodes, merges = list(range(words)), []
    for new in range(words, 2 * words - 1):
        merges.append([nodes.pop(draws.integer(0, len(nodes) - 1)) for _ in range(2)])
        nodes.append(new)
    return {"merges": merges, "costs": [x / 512 for x in costs(list(range(1, words)))], "m": m}


def chain(words: int, m: int) -> Values:
    merges = [[0, 1]] + [[word, words + word - 2] for word in range(2, words)]
    return {"merges": merges, "costs": [0] * (words - 1), "m": m}


def cut_cases(draws: Draws) -> Cases:
    case = partial(random_tree, draws)
    yield "seven words", case(7, 3)
    yield "the root", case(5, 1)
    yield "the leaves", case(5, 5)
    yield "one word", case(1, 1)
    falling = {"merges": [[0, 1], [2, 3], [4, 5]], "costs": [0.5, 0.25, 1], "m": 3}
    yield "a cost that falls", falling
    yield "equal costs", case(8, 4, lambda costs: [0] * len(costs))
    for size in BLOCK_SIZES:
        yield f"{size} words", case(size, draws.integer(2, size - 1), draws.shuffled)
    yield "a chain of 257 words", chain(257, 2)
    yield "257 clusters", case(260, 257)


def large_cuts(draws: Draws) -> Cases:
    case = partial(random_tree, draws, costs=draws.shuffled)
    yield from stretched(lambda words: case(words, min(words // 3, 100)), words=(12, LONGEST))
    yield from stretched(lambda clusters: case(clusters + 3, clusters), clusters=(4, LONGEST))
    yield from stretched(lambda levels: chain(levels + 1, 3), levels=(20, LONGEST))
    yield "half of 4,199 merges", case(4_200, 2_100)


def judge_cut(_: Tolerance, answer: Values, merges: Pairs, costs: Vector, m: int) -> None:
    """Words find their node from the top down, since `literal`'s lists take n² steps on a chain."""
    rule = "Caragea et al.'s m-cut: the nodes that remain when the last m - 1 merges are undone"
    clusters, n = answer["clusters"], len(merges) + 1
    exact(len(clusters), n, rule, "the length of clusters")
    top = list(range(2 * n - m))
    for new in reversed(range(n, 2 * n - m)):
        for node in merges[new - n]:
            top[node] = top[new]
    got, right = defaultdict(list), defaultdict(list)
    for word, cluster in enumerate(clusters):
        got[cluster].append(word)
        right[top[word]].append(word)
    for group in right.values():
        exact(got[clusters[group[0]]], group, rule, f"the cluster of word {group[0]}")


def cut_reference(merges: Pairs, costs: Vector, m: int) -> Values:
    groups = cut([Merge(a, b, 0) for a, b in merges], m)
    cluster = {word: number for number, group in enumerate(groups) for word in group}
    return {"clusters": [cluster[word] for word in sorted(cluster)]}


def _cut_by_height(_: Tolerance, answer: Values, merges: Pairs, costs: Vector, m: int) -> None:
    """The clusters are the largest subtrees in which no cost is above some height."""
    clusters, n = answer["clusters"], len(merges) + 1
    insist(len(clusters) == n)
    under, heights = list(clusters), [-math.inf] * n
    for (a, b), cost in zip(merges, costs):
        under.append(under[a] if under[a] == under[b] else None)  # None is several clusters
        heights.append(max(cost, heights[a], heights[b]))
    whole = [height for height, found in zip(heights, under) if found is not None]
    split = [height for height, found in zip(heights, under) if found is None]
    insist(len(set(clusters)) == len(split) + 1 <= m)
    insist(max(whole) < min(split, default=math.inf))


def admit_cut(merges: Pairs, costs: Vector, m: int) -> None:
    n = len(merges) + 1
    demand(len(costs) == len(merges), "merges and costs differ in length")
    demand(m <= n, f"m must be at most the number of words, {n}")
    made = all(max(pair) < new for new, pair in enumerate(merges, start=n))
    once = len({node for pair in merges for node in pair}) == 2 * len(merges)
    demand(made and once, f"merges is no tree: {NUMBERING}")


def _smaller_trees(merges: Pairs, costs: Vector, m: int) -> Iterator[Values]:
    """Each tree in which a merge of two words has become one word."""
    n = len(merges) + 1
    for i, (a, b) in enumerate(merges):
        if max(a, b) < n:
            kept = [node for node in range(2 * n - 1) if node not in (b, n + i)]
            number = {node: k for k, node in enumerate(kept)}
            number[n + i] = number[a]
            rest = [[number[node] for node in pair] for pair in (*merges[:i], *merges[i + 1 :])]
            yield {"merges": rest, "costs": [*costs[:i], *costs[i + 1 :]], "m": min(m, n - 1)}


CUT = Operation(
    "cut",
    "the m-cut of a hierarchy (Caragea et al.)",
    """
    Of the n - 1 merges of n words, do the first n - m. Nodes are numbered as for `agglomerate`.
    Costs need not rise, so the cut goes by the order of the merges and never by height.

    Accepted when the clusters are that partition, however they are numbered.
    """,
    inputs={
        "merges": MERGES._replace(axes=(RAGGED, "2")),
        "costs": Field("number", (RAGGED,), "one for each merge"),
        "m": Field("size", (), "how many clusters"),
    },
    outputs={
        "clusters": Field("integer", ("words",), "for each word, a number that names its cluster")
    },
    sizes="70,000 words, levels and clusters",
    cases=cut_cases,
    large=large_cuts,
    judge=judge_cut,
    reference=cut_reference,
    conventions={"a cut by height, as in SciPy's fcluster": _cut_by_height},
    admit=admit_cut,
    smaller=_smaller_trees,
)


def choice_cases(draws: Draws) -> Cases:
    def case(gains: Sequence[float], criterion: str, classes: int = 3) -> Values:
        values = [-4096 + sum(gains[:m]) for m in range(len(gains) + 1)]
        sizes = {"classes": classes, "documents": draws.integer(100, 1000)}
        return {"log_likelihoods": values, **sizes, "criterion": criterion}

    for name in reversed(CRITERIA):
        yield f"{name}, one peak", case([90, 40, 12, 3, 1, 0.5], name)
        yield f"{name}, a higher peak after the first", case([50, 1, 200, 90, 0], name)
        yield f"{name}, no drop", case([90, 80, 70], name)
        yield f"{name}, a drop at once", case([-1, 50], name)
        yield f"{name}, a drop at the end", case([90, 80, 0], name)
        yield f"{name}, one cut", case([], name)
    yield "aic, an equal score", case([9, 2, 2, 7, 1], "aic")
    yield "aic, a slight drop", case([9, 2 - 2**-10, 7], "aic")
    for size in BLOCK_SIZES:
        gains = draws.integers(size - 3, 11, 15) + draws.integers(2, 0, 4)
        yield f"{size} cuts", case(gains, draws.choice(list(CRITERIA)), draws.integer(2, 4))


def large_choices(draws: Draws) -> Cases:
    def case(criterion: str, cuts: int, classes: int, drop: int | None = None) -> Values:
        """Each gain but one pays for its parameters. That one is where a tile would end."""
        gains = [gain * (classes - 1) for gain in draws.reals(cuts, 9, 12)]
        gains[2 ** ((cuts - 1).bit_length() - 1) if drop is None else drop] /= 16
        values = single(accumulate(gains[1:], initial=-12 * classes * cuts))
        sizes = {"classes": classes, "documents": draws.integer(2**23, 2**24)}
        return {"log_likelihoods": values, **sizes, "criterion": criterion}

    for name in reversed(CRITERIA):
        yield from stretched(partial(case, name), cuts=(12, LONGEST), classes=(6, LONGEST))
    yield "4,199 cuts and no drop", case("bic", 4_199, 90, drop=0)
    yield "4,199 cuts and an early drop", case("aic", 4_199, 90, drop=20)
    slight = {"log_likelihoods": [-9, -2, -(2**-30), 7]}
    yield "a drop of 2^-30", case("aic", 4, 3) | slight
    yield "over 2^32 parameters", case("aic", LONGEST, LONGEST, drop=-1)


def _first_drop(scores: Vector) -> tuple[int, int]:
    """The cut that Algorithm 1 returns, and how many it scores."""
    seen = list(search_cuts(len(scores), lambda m: CutScore(m, 0, scores[m - 1])))
    return chosen_cut(seen), len(seen)


def judge_choice(
    tolerance: Tolerance,
    answer: Values,
    log_likelihoods: Vector,
    classes: int,
    documents: int,
    criterion: str,
    parameters: Callable[[int, int], int] = parameter_count,
    search: Callable[[Vector], tuple[int, int]] = _first_drop,
) -> None:
    rule = "Caragea et al.: AIC = ln p(D|h) - M and BIC = ln p(D|h) - ½ M ln N, M = (K - 1)(m + 1)"
    scores, right = answer["scores"], []
    for m, value in enumerate(log_likelihoods, start=1):
        right.append(CRITERIA[criterion](value, parameters(m, classes), documents))
        if m <= len(scores):
            allowance = tolerance.rounding(1, abs(value) + abs(right[-1]))
            tolerance.close(scores[m - 1], right[-1], allowance, rule, f"the score of cut {m}")
    # Rounding may decide a near tie, so the rule is applied to the candidate's own scores.
    rule = "Caragea et al., Algorithm 1: return the cut before the first strict drop, or the last"
    own, m = [*scores, *right[len(scores) :]], answer["m"]
    if 0 < m < len(right) and own[m] == own[m - 1] and right[m] < right[m - 1]:
        own[m] = math.nextafter(own[m], -math.inf)  # a true drop, too slight to show in them
    chosen, needed = search(own)
    exact(m, chosen, rule, "m")
    if not needed <= len(scores) <= len(right):
        raise Fault(rule, "scores", f"got {len(scores)}, expected from {needed} to {len(right)}")


def choice_reference(
    log_likelihoods: Vector, classes: int, documents: int, criterion: str
) -> Values:
    def score(m: int) -> CutScore:
        fit = log_likelihoods[m - 1]
        return CutScore(m, fit, CRITERIA[criterion](fit, parameter_count(m, classes), documents))

    steps = list(search_cuts(len(log_likelihoods), score))
    return {"scores": [step.score for step in steps], "m": chosen_cut(steps)}


CHOOSE_CUT = Operation(
    "choose-cut",
    "the size of the cut, by AIC or BIC (Caragea et al., Algorithm 1)",
    """
    Cut m = 1, 2, ... scores its log-likelihood less M for "aic", or less ½ M ln N for "bic", with
    M = (classes - 1)(m + 1). Stop at the first score that is strictly below the one before, and
    choose the cut before it. With no drop, choose the last.

    Accepted when the scores are within rounding, and m follows from them. Where rounding has made
    two of them equal, a true drop between them may be seen or not.
    """,
    inputs={
        "log_likelihoods": Field("number", ("cuts",), "of the cuts of size 1, 2, ..."),
        "classes": Field("size", (), "K"),
        "documents": Field("size", (), "N"),
        "criterion": Field("text", (), '"aic" or "bic"'),
    },
    outputs={
        "scores": Field("number", (RAGGED,), "of the cuts 1, 2, ..., at least up to the drop"),
        "m": Field("integer", (), "the size of the chosen cut"),
    },
    sizes="70,000 cuts, 70,000 classes, and 2^24 documents",
    cases=choice_cases,
    large=large_choices,
    judge=judge_choice,
    reference=choice_reference,
    conventions={
        "-2 times the score, as in statistics texts": converted(
            judge_choice, scores=lambda scores: [score / -2 for score in scores]
        ),
        "the best of all cuts, not the first peak": partial(
            judge_choice, search=lambda scores: (argmax(scores) + 1, len(scores))
        ),
        "M = m + 1": partial(judge_choice, parameters=lambda m, classes: m + 1),
        "M = K (m + 1)": partial(judge_choice, parameters=lambda m, classes: classes * (m + 1)),
    },
    admit=lambda criterion, **_: one_of("criterion", criterion, *CRITERIA),
)
