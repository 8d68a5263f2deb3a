r"""
# 9. Topics, by Gibbs sampling

How can topics be found in documents that nobody has labelled?

Have open: Caragea et al., "Topic Models" and footnote 2. Their sampler is the program MALLET.
"""

from collections import Counter
from itertools import chain, islice
from random import Random
from statistics import fmean

import textabs_ref as ta
from textabs_ref import lesson
from textabs_ref.lesson import draw, show
from textabs_ref.literal import lda
from textabs_ref.literal.vectors import shares

if __name__ == "__main__":
    lesson.main(__file__)

r"""
## A story of how texts are written

**Latent Dirichlet allocation** (LDA) pretends that documents are written by throwing dice.

- There are $T$ **topics**. Each is a loaded die, $φ$, whose faces are the $V$ words.
- Each document has a loaded die of its own, $θ$, whose faces are the topics.
- For each token, the writer throws $θ$ to get a topic $z$, and then that topic's $φ$ to get a word.

We see only the words, and want the dice. But first the story must say how a die comes to be loaded.

## What a Dirichlet is

A **Dirichlet distribution** is a factory for dice. One draw from it is a whole list of shares that
add up to 1. To make one, draw a positive number for each face, and divide by their sum. The numbers
come from a gamma distribution, whose mean and variance are both $α$. So if $α$ is small, one of the
numbers usually dwarfs the others. If it is large, they are all much alike.

Three shares are a point in a triangle. A corner is one topic alone, and the centre an even mixture.
"""

rng = Random(0)


def dirichlet(alpha: float, faces: int) -> list[float]:
    return shares([rng.gammavariate(alpha, 1) for _ in range(faces)])


dice = {alpha: [dirichlet(alpha, 3) for _ in range(300)] for alpha in (0.03, 0.1, 0.3, 1, 3, 17)}
show.steps(
    "09_dirichlet",
    [
        (
            draw.triangle(
                f"300 documents' θ, at α = {alpha}", [f"topic {k}" for k in range(3)], drawn
            ),
            f"""At α = {alpha}, a document's largest share averages {fmean(map(max, drawn)):.2f}.
            In {sum(max(theta) > 0.9 for theta in drawn)} of the 300 it is above 0.9.""",
        )
        for alpha, drawn in dice.items()
    ],
    telling=2,
)

r"""
So $α$ says how mixed we expect a document to be. The topics' dice come from another Dirichlet, with
$β$ in place of $α$. The paper takes $β = 0.01$, so a topic favours few words; and $α = 50 / T$,
which for three topics is about the slider's last step.

The Dirichlet is chosen because it acts like *made-up counts*. If $n_{dk}$ of a document's $n_d$
tokens are known to be in topic $k$, the best guess at its die is found by adding $α$ to each count:

$$
θ_k = \frac{n_{dk} + α}{n_d + T α}
$$
"""

show.source(lda.proportions)

r"""
## One token

If we knew each token's topic, then, counting would give all the dice. So give every token a topic,
any topic, and improve them one at a time. That is **Gibbs sampling**.
"""

vocabulary = ["oil", "barrel", "wheat", "harvest"]
words = [[0, 1, 0, 1], [2, 3, 2, 3], [0, 1, 2, 3]]
start = [[1, 0, 0, 1], [1, 1, 0, 1], [0, 0, 1, 0]]
prior = lda.Prior(t=2, v=4, alpha=0.5, beta=0.25)
texts = [[vocabulary[w] for w in document] for document in words]
show.figure(
    "09_start",
    draw.tokens("Three documents, and a topic for each token", texts, start, [(0, 0)]),
    "Each row is a document. T = 2, V = 4, α = 0.5 and β = 0.25.",
)

r"""
Take the first token, "oil", and forget its topic. Among all the *other* tokens, count $n_{dk}$,
those of this document in topic $k$; $n_{wk}$, those of this word in topic $k$; and $n_k$, all those
in topic $k$. The chance that the story wrote this token by way of topic $k$ is then

$$
p(z = k) \propto (n_{dk} + α) \cdot \frac{n_{wk} + β}{n_k + V β}
$$

That is how much the document likes the topic, times how much the topic likes the word. The sign
$\propto$ means that these weights are then divided by their sum. So the denominator of $θ$, which
is the same for every topic, can be left out.
"""

show.source(lda.conditional)


def counted_without(d: int, i: int, z: list[list[int]]) -> list[Counter[int]]:
    """n_dk, n_wk and n_k for token i of document d, which is itself left out."""
    n_wk, n_k = lda.tallies(words, z)
    return [n - Counter([z[d][i]]) for n in (Counter(z[d]), n_wk[words[d][i]], n_k)]


n_dk, n_wk, n_k = counted_without(0, 0, start)
p = lda.conditional(n_dk, n_wk, n_k, prior)
show.table(
    "Check the counts against the picture",
    ["topic", "n_dk", "n_wk", "n_k", "weight", "chance"],
    [
        (k, n_dk[k], n_wk[k], n_k[k], f"{n_dk[k] + 0.5} · {n_wk[k] + 0.25} / {n_k[k] + 1}", p[k])
        for k in (0, 1)
    ],
)
show.say(f"""
    The new topic is drawn at random with these chances. It will probably be 0, but has a {p[1]:.0%}
    chance to stay 1. Such chances let the sampler climb out of a bad arrangement.
""")

r"""
## Sweep after sweep

A **sweep** does that once for every token. Each draw sees the results of those before it.
"""

show.source(lda.gibbs)
states = [start, *islice(lda.gibbs(words, start, prior, Random(0)), 2000)]


def draw_token(n: int) -> tuple[draw.Picture, str]:
    d, i = divmod(n, 4)
    topics = [*chain(*states[1])][: n + 1] + [*chain(*start)][n + 1 :]
    z = [topics[:4], topics[4:8], topics[8:]]
    n_dk, n_wk, n_k = counted_without(d, i, z)
    chances = lda.conditional(n_dk, n_wk, n_k, prior)
    caption = f"""“{texts[d][i]}” was in topic {start[d][i]}. Its chances are
        {show.shown(chances, 2)}, and it draws {z[d][i]}."""
    return draw.tokens("The first sweep, token by token", texts, z, [(d, i)]), caption


def draw_sweep(n: int) -> tuple[draw.Picture, str]:
    before, z = states[max(n - 1, 0)], states[n]
    moved = [(d, i) for d in range(3) for i in range(4) if z[d][i] != before[d][i]]
    thetas = show.listed(show.shown(lda.proportions(topics, prior), 1) for topics in z)
    title = f"After sweep {n}" if n else "At the start"
    return draw.tokens(title, texts, z, moved), f"{title}, the documents' θ are {thetas}."


show.steps("09_tokens", map(draw_token, range(12)), telling=3)

r"""
Now a whole sweep at a step. A heavy edge marks a token that has just changed its topic.
"""

show.steps("09_sweeps", map(draw_sweep, range(9)), telling=2)
together = [fmean(z[2][0] == z[2][i] for z in states) for i in (1, 2)]
show.say(f"""
    The state never comes to rest. What settles is how often each state is visited. In 2,000 sweeps,
    the last document's “oil” shares a topic with its “barrel” {together[0]:.0%} of the time, and
    with its “wheat” only {together[1]:.0%}. The other two documents taught it that.
""")
show.question(
    """
    **Predict.** Over a very long run, what share of the time is the first "oil" in topic 0? Then
    try it: `fmean(z[0][0] == 0 for z in states)`.
    """,
    """
    Half, though 2,000 sweeps give only roughly that. Nothing in the story tells topic 0 from topic
    1, so every state is just as probable as its mirror image, and now and then the topics trade
    places. A topic's number means nothing. That is why we asked which tokens are *together*, and
    why the topics of two runs cannot be matched by their numbers.
    """,
)

r"""
## On a corpus

`ta.LDA` is the same sampler, made faster. To see whether it has run for long enough, watch
$\ln p(w, z)$: how probable the story makes the words, together with their present topics. It
climbs, and in the end wanders about a level. Here are two runs from different starts. They are cut
short, to keep the lesson quick: the package's default is 1,000 sweeps.
"""

corpus = lesson.corpus("sample")
train, test = lesson.parts(corpus)
T = min(len(set(train.y)), 8)
runs = [ta.LDA(T, sweeps=80, random_state=seed).fit(train.X) for seed in (0, 1)]
traces = [[x / run.tokens_ for x in run.log_joint_] for run in runs]
show.figure(
    "09_trace",
    draw.chart(
        f"The sampler's trace, with {T} topics",
        "sweep",
        "ln p(w, z) per token",
        *(draw.path(f"seed {seed}", enumerate(trace, 1)) for seed, trace in enumerate(traces)),
    ),
    f"""With seed 0, it moves by {traces[0][19] - traces[0][0]:+.2f} in the first 20 sweeps, and by
    {traces[0][-1] - traces[0][-20]:+.2f} in the last 20.""",
)
show.say(f"""
    Now look again at α = 50 / T. It adds 50 made-up tokens to every document, and these documents
    have {runs[0].tokens_ / len(train.y):.0f} real ones on average. Compare a much smaller α.
""")

models = {"50 / T": runs[0], "0.1": ta.LDA(T, sweeps=80, alpha=0.1).fit(train.X)}
show.table(
    "The top words of each topic. Topics come in no order, so the rows need not match",
    [f"α = {alpha}" for alpha in models],
    zip(*([" ".join(top[:5]) for top in model.leading_words()] for model in models.values())),
)

r"""
The paper makes features of a model in two ways. `ta.TopicDistribution` gives each document its $θ$;
for a new document it runs the same sweeps, with the topics held as training left them.
`ta.TopicWords` keeps the counts of each topic's top 20 words. Try the first on the test documents,
with the paper's SVM (lesson 11).
"""

rows = []
for alpha, model in models.items():
    svm = ta.LinearSVM.smo().fit(model.proportions_, train.y)
    largest = fmean(map(max, model.proportions_.tolist()))
    rows.append((alpha, largest, svm.score(model.transform(test.X), test.y)))
show.table(
    f"θ as {T} features, from one short run each. An even share would be {1 / T:.2f}",
    ["α", "a document's largest share, on average", "test accuracy"],
    rows,
    places=2,
)

r"""
Like LSI, LDA never sees the labels. Its topics help a classifier only so far as they happen to
follow the classes. Bear that in mind, and the size of $α$, when lesson 14 sets them beside
abstractions.

## Exercise
"""

show.exercise("topic_chances")
