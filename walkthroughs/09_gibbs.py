# %%
"""LDA by Gibbs sampling: one token, and then to convergence."""

from collections import Counter
from random import Random
from statistics import fmean
from typing import Any

import textabs_ref as ta
from textabs_ref import oracle
from textabs_ref.experiments.splits import readable_words
from textabs_ref.literal.lda import Prior, gibbs, proportions
from textabs_ref.literal.lda import conditional as topic_chances
from textabs_ref.report.blocks import Chart
from walkthroughs.tools import Page, series, shown

page = Page(
    "9. Topics, by Gibbs sampling",
    question="How can topics be found in documents that nobody has labelled?",
    passage="""Caragea et al., "Topic Models" and footnote 2; and `textabs_ref/literal/lda.py`.
    The paper leaves the sampler to MALLET.""",
)

# %%
page.section("One token")
page.say("""
    Latent Dirichlet allocation (LDA) supposes that each document mixes a few of T topics, that each
    topic favours a few of the V words, and that every token came from one topic. If we knew each
    token's topic, counting would give all the rest. So give every token a topic, any topic, and
    improve them one at a time.
""")
vocabulary = ["oil", "barrel", "wheat", "harvest"]
words = [[0, 1, 0, 1], [2, 3, 2, 3], [0, 1, 2, 3]]
topics = [[1, 0, 0, 1], [1, 1, 0, 1], [0, 0, 1, 0]]
prior = Prior(t=2, v=4, alpha=0.5, beta=0.25)
page.table(
    f"Each token with its topic; T = {prior.t}, V = {prior.v}, α = {prior.alpha}, β = {prior.beta}",
    ["document", "tokens"],
    [
        (d, ", ".join(f"{vocabulary[w]} {k}" for w, k in zip(words[d], topics[d])))
        for d in range(len(words))
    ],
)
page.say("""
    Take the very first token, "oil", and forget its topic. Among all the other tokens, count n_dk,
    those of this document in topic k; n_wk, those of this word in topic k; and n_k, all those in
    topic k. Topic k then weighs

    $ (n_dk + α)  ·  (n_wk + β) / (n_k + Vβ)

    which is how much this document likes the topic, times how much the topic likes this word. α and
    β are small made-up counts that keep every topic possible.
""")
others = [(d, w, k) for d in range(3) for w, k in zip(words[d], topics[d])][1:]
n_dk = Counter(k for d, w, k in others if d == 0)
n_wk = Counter(k for d, w, k in others if w == 0)
n_k = Counter(k for d, w, k in others)
p = topic_chances(n_dk, n_wk, n_k, prior)
page.table(
    "Multiply the two factors, and scale the products to add up to 1",
    ["topic", "n_dk", "n_wk", "n_k", "n_dk + α", "(n_wk + β) / (n_k + Vβ)", "probability"],
    [
        (
            *(k, n_dk[k], n_wk[k], n_k[k]),
            *(n_dk[k] + prior.alpha, (n_wk[k] + prior.beta) / (n_k[k] + prior.v * prior.beta)),
            p[k],
        )
        for k in range(prior.t)
    ],
)
page.say(f"""
    The new topic is drawn at random with these probabilities. It will probably be 0, but it has a
    {p[1]:.0%} chance of staying 1. Such chances are what let the sampler leave a bad arrangement.
""")

# %%
page.section("Sweep after sweep")
page.say("A sweep does that once for every token.")
sweeps, states = gibbs(words, topics, prior, Random(0)), []
for _ in range(8):
    states.append([" ".join(map(str, document)) for document in topics])
    topics = list(map(list, next(sweeps)))
page.table(
    "The tokens' topics",
    ["after sweep", *(" ".join(vocabulary[w] for w in document) for document in words)],
    [(i, *state) for i, state in enumerate(states)],
)
together: Counter[str] = Counter()
for _ in range(1000):
    topics = list(map(list, next(sweeps)))
    together.update(vocabulary[w] for w, k in zip(words[2], topics[2]) if k == topics[2][0])
page.say(f"""
    The state never comes to rest. What converges is how often each state is visited. Over
    {together["oil"]:,} more sweeps, the last document's "oil" shares a topic with its "barrel"
    {together["barrel"]:,} times, and with its "wheat" only {together["wheat"]:,} times. The other
    two documents taught it that.

    A document of n_d tokens has as its features its smoothed shares of the topics, θ = (n_dk + α) /
    (n_d + Tα). Four tokens, all in topic 0, give θ = {shown(proportions([0, 0, 0, 0], prior))}.
""")

# %%
corpus = page.corpus()
page.say("""
    To see whether a run has gone on long enough, watch ln p(w, z), the log-probability of the words
    together with their present topics. It climbs, and then wanders about a level. Here are three
    runs from different random starts, with the paper's α = 50 / T and β = 0.01.
""")
bag = ta.BagOfWords(min_df=5)
X = bag.fit_transform(corpus.texts)
runs = [ta.LDA(6, sweeps=150, random_state=seed).fit(X) for seed in range(3)]
page.chart(
    Chart(
        "09_trace",
        "The sampler's trace",
        "sweep",
        "ln p(w, z) per token",
        [
            series(f"seed {i}", range(1, 151), [x / lda.tokens_ for x in lda.log_joint_], "curve")
            for i, lda in enumerate(runs)
        ],
    )
)
page.say(f"""
    Now look at that α. It adds 50 made-up tokens to every document, and these documents have
    {runs[0].tokens_ / len(X):.0f} real ones on average. Compare a run with a much smaller α.
""")
sharp = ta.LDA(6, sweeps=150, alpha=0.1).fit(X)
names = readable_words(bag, corpus.texts)
page.table(
    "The top words of each topic. Topics come in no order, so the rows need not match",
    ["α = 50 / T", "α = 0.1"],
    zip(*([" ".join(names[w] for w in top) for top in m.top_words(4)] for m in (runs[0], sharp))),
)
largest = [fmean(map(max, lda.proportions_.tolist())) for lda in (runs[0], sharp)]
page.say(f"""
    A document's largest θ averages {largest[0]:.2f} with the paper's α, where an even spread is
    {1 / sharp.t:.2f}. With the small α it is {largest[1]:.2f}. Bear that in mind where the paper
    finds topics to be poor features for short texts.

    The paper uses a model in two ways. `ta.TopicDistribution` gives each document its θ.
    `ta.TopicWords` keeps the counts of each topic's top 20 words: here
    {len(runs[0].topic_words())} distinct words.
""")

# %%
page.section("Exercise")
page.say("""
    Return the probability of each of the t topics for token i. `tokens` lists every token of the
    corpus as (document, word, topic), and v is V, the number of words. Remember to leave token i
    out of the counts.
""")


def conditional(
    tokens: list[tuple[int, int, int]], i: int, t: int, v: int, alpha: float, beta: float
) -> list[float]:
    raise NotImplementedError


def answer(**case: Any) -> dict[str, object]:
    tokens = list(zip(case["documents"], case["words"], case["topics"]))
    prior = [case[name] for name in ("t", "v", "alpha", "beta")]
    return {"conditionals": [conditional(tokens, i, *prior) for i in case["asked"]]}


page.mark("lda", answer, [case.inputs for case in oracle.cases("lda")[:7]])
