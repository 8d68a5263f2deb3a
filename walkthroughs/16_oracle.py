# %%
"""Testing a fast version with the oracle."""

import math
from array import array
from collections.abc import Callable

import textabs_ref as ta
from textabs_ref import oracle
from textabs_ref.features.abstraction import class_counts
from textabs_ref.features.hierarchy import agglomerate, merge_cost, merged
from textabs_ref.numerics.information import entropy
from textabs_ref.numerics.vectors import Vector
from walkthroughs.tools import Page, shown

page = Page(
    "16. Testing a fast version",
    question="You have rewritten a method for speed, and its output differs. Is it wrong?",
    passage="Caragea et al., Eq. 4; `docs/oracle.md`; and `docs/derivations.md`.",
)

# %%
page.section("Two right answers can differ")
counts = [[1, 0], [2, 0], [0, 1], [0, 2]]
page.table(
    f"Four words, with the class counts {shown(counts)[1:-1]}",
    ["pair", "cost, by Eq. 4"],
    [((a, b), merge_cost(counts[a], counts[b], total=6)) for a, b in [(0, 1), (2, 3), (0, 2)]],
)
page.say("""
    Two merges tie, and either may go first. A test that compared your list with ours would fail a
    right answer. The oracle instead replays your merges, and asks whether each was a cheapest one.
    Here are both right orders, and a wrong one.
""")
orders = [[[0, 1], [2, 3], [4, 5]], [[2, 3], [0, 1], [4, 5]], [[0, 2], [1, 4], [3, 5]]]
verdicts = [oracle.judge("agglomerate", {"counts": counts}, {"merges": order}) for order in orders]
page.verbatim("\n".join(map(str, verdicts)))

# %%
page.section("A fast version, and three ways to get it wrong")
page.say("""
    The Jensen-Shannon divergence can be written with entropies, which a fast program can keep from
    one merge to the next:

    $ JS(p, q) = H(π₁ p + π₂ q) - π₁ H(p) - π₂ H(q)

    To be judged, a function takes an operation's inputs by name and returns a dict.
    `oracle.describe("js")` prints that contract. `oracle.check` runs it on cases made to find
    faults. The versions below differ only in their H.
""")


def js_with(H: Callable[[Vector], float]) -> Callable[..., dict[str, float]]:
    def js(p: Vector, q: Vector, weights: Vector) -> dict[str, float]:
        a, b = weights
        return {"divergence": H([a * x + b * y for x, y in zip(p, q)]) - a * H(p) - b * H(q)}

    return js


verdict = oracle.check("js", js_with(entropy))
page.verbatim(verdict)
page.say("First, a version that works in bits. The oracle knows the usual mix-ups by name.")
verdict = oracle.check("js", js_with(lambda p: entropy(p) / math.log(2)))
page.verbatim(verdict)
page.say("""
    Second, one that forgets all but the first 32 entries, as a GPU kernel might. Small examples
    would never show it, so the cases include sizes on both sides of 32, 64 and 256.
""")
verdict = oracle.check("js", js_with(lambda p: entropy(p[:32])), shrink_seconds=0)
page.verbatim("\n".join(str(verdict).splitlines()[:4]))
page.say("""
    Third, one that rounds to single precision. That is a fault only if you promised double. Say
    which you use, and the allowance for rounding follows.
""")
single = js_with(lambda p: array("f", [entropy(p)])[0])
verdicts = [oracle.check("js", single, precision=kind) for kind in ("float64", "float32")]
page.verbatim("\n".join(str(verdict).splitlines()[0] for verdict in verdicts))

# %%
corpus = page.corpus()
page.say("""
    The oracle also judges answers on data of your own. The package's `agglomerate` is itself a fast
    version, which skips most pairs. Here it is on trial, and then again with two of its late merges
    made in the wrong order.
""")
X = ta.BagOfWords(max_terms=150).fit_transform(corpus.texts)
inputs = {"counts": class_counts(X, corpus.labels)}
merges = [[left, right] for left, right, _ in agglomerate(inputs["counts"])]
right = oracle.judge("agglomerate", inputs, {"merges": merges})
i = max(i for i in range(len(merges) - 1) if X.width + i not in merges[i + 1])
merges[i], merges[i + 1] = merges[i + 1], merges[i]
wrong = oracle.judge("agglomerate", inputs, {"merges": merges})
page.verbatim("\n".join([str(right), *str(wrong).splitlines()[:4]]))
page.say("""
    In a test suite, `oracle.assert_valid("js", js)` raises with the same report. A program in any
    other language reads cases and writes answers as lines of JSON:

    $ python -m textabs_ref oracle describe agglomerate
    $ python -m textabs_ref oracle check agglomerate --cmd ./my_program
""")

# %%
page.section("Exercise")
page.say("""
    Write Eq. 4 with no probabilities at all. For class counts n that add up to s, let

    $ S(n) = s ln s - Σ nᵢ ln nᵢ,   with 0 ln 0 = 0

    which is s times the entropy of the context. Use the formula for JS above to write d(a, b) with
    S(a), S(b), S(merged(a, b)) and the total number of tokens. Counts are whole numbers, so a fast
    program can look n ln n up in a table.
""")


def fast_merge_cost(a: list[float], b: list[float], total: float) -> float:
    raise NotImplementedError


def answer(counts: list[list[float]]) -> dict[str, object]:
    """The package's merges, with your cost for each."""
    pairs = [merge[:2] for merge in agglomerate(counts)]
    nodes, total = list(counts), sum(map(sum, counts)) or 1
    for a, b in pairs:
        nodes.append(merged(nodes[a], nodes[b]))
    return {
        "merges": pairs,
        "costs": [fast_merge_cost(nodes[a], nodes[b], total) for a, b in pairs],
    }


page.mark("agglomerate", answer, [case.inputs for case in oracle.cases("agglomerate")[:14]])
