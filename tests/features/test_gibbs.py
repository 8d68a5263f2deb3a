"""Both sweeps against exact posteriors, found by listing every state of a tiny corpus."""

import copy
import math
from collections import Counter
from itertools import chain, islice, pairwise, product, repeat
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.twins import token_conditional
from tests.urns import joint
from textabs_ref.features.gibbs import (
    Document,
    Model,
    infer,
    log_joint,
    resample,
    sweep,
)
from textabs_ref.literal import lda
from textabs_ref.literal.lda import Prior


def normalised(weights):
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def posterior(words, prior):
    states = product(*(product(range(prior.t), repeat=len(document)) for document in words))
    return normalised({state: joint(words, state, prior) for state in states})


def new_posterior(new, words, topics, prior):
    """p(z | w) for a new document, with φ fixed at its mean given the training state."""
    t, v, alpha, beta = prior
    pairs, sizes = Counter(zip(chain(*words), chain(*topics))), Counter(chain(*topics))

    def weight(z):
        phi = ((pairs[w, k] + beta) / (sizes[k] + v * beta) for w, k in zip(new, z))
        return math.prod(phi) * math.prod(math.gamma(z.count(k) + alpha) for k in range(t))

    return normalised({z: weight(z) for z in product(range(t), repeat=len(new))})


def distance(samples, exact):
    """Total variation between the samples' frequencies and a distribution."""
    seen = normalised(Counter(samples))
    return sum(abs(seen.get(state, 0) - p) for state, p in exact.items()) / 2


def counted(words, topics, prior):
    documents = [Document(w, z, prior.t) for w, z in zip(words, topics)]
    return documents, Model(documents, prior)


def literal_chain(words, prior, sweeps):
    start = [[0] * len(document) for document in words]
    for topics in islice(lda.gibbs(words, start, prior, Random(0)), sweeps):
        yield tuple(map(tuple, topics))


def working_chain(words, prior, sweeps):
    documents, model = counted(words, [[0] * len(document) for document in words], prior)
    rng = Random(0)
    for _ in range(sweeps):
        sweep(documents, model, rng)
        yield tuple(tuple(document.topics) for document in documents)


@st.composite
def states(draw):
    t, v = draw(st.integers(1, 5)), draw(st.integers(1, 4))
    concentration = st.sampled_from([1e-6, 0.01, 0.3, 1.0, 7.0, 1e3])
    token = st.tuples(st.integers(0, v - 1), st.integers(0, t - 1))
    corpus = draw(st.lists(st.lists(token, max_size=6), max_size=3))
    corpus.append(draw(st.lists(token, min_size=1, max_size=6)))
    words = [[w for w, _ in document] for document in corpus]
    topics = [[k for _, k in document] for document in corpus]
    return words, topics, Prior(t, v, draw(concentration), draw(concentration))


@pytest.mark.parametrize("sampler", [literal_chain, working_chain])
@pytest.mark.parametrize(
    ("words", "prior"),
    [([[0, 0, 1], [], [1, 2]], Prior(2, 3, 0.7, 0.4)), ([[0, 1], [0]], Prior(3, 2, 0.4, 0.6))],
)
def test_sampler_visits_each_state_as_often_as_the_posterior_says(sampler, words, prior):
    samples = list(sampler(words, prior, 15_000))
    assert distance(samples, posterior(words, prior)) < 0.03  # chance alone gives about 0.02
    for wrong in (prior._replace(alpha=prior.alpha * 2), prior._replace(beta=prior.beta * 2)):
        assert distance(samples, posterior(words, wrong)) > 0.045


@given(states(), st.data())
def test_literal_conditional_is_a_ratio_of_joints(state, data):
    words, topics, prior = state
    d, i = data.draw(st.sampled_from([(d, i) for d, z in enumerate(topics) for i in range(len(z))]))
    found, joints = token_conditional(words, topics, d, i, prior), {}
    for k in range(prior.t):
        topics[d][i] = k
        joints[k] = joint(words, topics, prior)
    assert found == pytest.approx(list(normalised(joints).values()), rel=1e-12, abs=0)


def lengths(outcome, low, high):
    """How much of [low, high] gives each outcome, where each has one interval: by bisection."""
    if outcome(low) == outcome(high) or high - low < 1e-9:
        return Counter({outcome(low): high - low})
    middle = (low + high) / 2
    return lengths(outcome, low, middle) + lengths(outcome, middle, high)


@given(states(), st.integers(0, 1000))
def test_working_sweep_draws_from_the_literal_conditional(state, seed):
    """The last token meets counts and running sums that all the tokens before it have changed."""
    words, topics, prior = state
    rng = Random(seed)
    earlier = [rng.random() for _ in chain(*words)][:-1]

    def swept(u):
        documents, model = counted(words, topics, prior)
        sweep(documents, model, SimpleNamespace(random=chain(earlier, repeat(u)).__next__))
        return [document.topics for document in documents]

    met = swept(0.0)
    literal = token_conditional(words, met, len(words) - 1, len(words[-1]) - 1, prior)

    # A topic can have one interval in the smoothing bucket and one before it: search them apart.
    n_wk = Counter(k for w, k in zip(chain(*words), chain(*met)) if w == words[-1][-1])
    others = (k for k in range(prior.t) if k != met[-1][-1])
    edge = 1 - sum(literal[k] * prior.beta / (n_wk[k] + prior.beta) for k in others)
    found = Counter()
    for low, high in pairwise([0, edge, 1]):
        if high - low > 2e-8:
            found += lengths(lambda u: swept(u)[-1][-1], low + 1e-8, high - 1e-8)
    assert [found[k] for k in range(prior.t)] == pytest.approx(literal, abs=1e-7)


@given(states(), st.sampled_from([Random(0).random, lambda: math.nextafter(1, 0)]))
def test_kept_counts_equal_a_recount(state, random):
    words, _, prior = state
    documents, model = counted(*state)
    for _ in range(3):
        sweep(documents, model, SimpleNamespace(random=random))
    fresh_documents, fresh_model = counted(words, [d.topics for d in documents], prior)
    assert vars(model) == vars(fresh_model)
    assert list(map(vars, documents)) == list(map(vars, fresh_documents))


@given(states())
def test_log_joint_follows_the_chain_rule(state):
    assert log_joint(*counted(*state)) == pytest.approx(math.log(joint(*state)), abs=1e-9)


TRAINING = [[0, 0, 0, 1], [1, 2, 2]], [[0, 0, 1, 0], [1, 2, 2]], Prior(3, 3, 0.6, 0.3)


def test_new_document_follows_its_posterior_and_leaves_the_model_alone():
    _, model = counted(*TRAINING)
    before, document, rng = copy.deepcopy(model), Document([0, 1, 2], [0, 0, 0], 3), Random(0)
    samples = []
    for _ in range(20_000):
        resample(document, model, rng, training=False)
        samples.append(tuple(document.topics))
    assert distance(samples, new_posterior([0, 1, 2], *TRAINING)) < 0.02
    assert vars(model) == vars(before)


def test_inference_in_both_forms_averages_to_the_posterior_mean():
    (_, model), rng, new = counted(*TRAINING), Random(0), [0, 0, 2]
    exact = new_posterior(new, *TRAINING).items()
    mean = [sum(p * (z.count(k) + 0.6) / (3 + 1.8) for z, p in exact) for k in range(3)]
    runs = [infer(new, model, rng) for _ in range(400)]
    sweeps = list(islice(lda.infer(new, *lda.tallies(*TRAINING[:2]), TRAINING[2], rng), 4000))
    for thetas in runs, sweeps:
        assert [sum(theta) / len(thetas) for theta in zip(*thetas)] == pytest.approx(mean, abs=0.01)


def test_inference_starts_each_token_in_the_commonest_topic_of_its_word():
    _, model = counted(*TRAINING)
    always_stay = SimpleNamespace(random=lambda: 0.0)
    theta = infer([0, 0, 1], model, always_stay)  # word 1 is tied between topics 0 and 1
    assert theta == pytest.approx([2.6 / 4.8, 1.6 / 4.8, 0.6 / 4.8])


def test_inference_keeps_nine_of_a_hundred_sweeps():
    """One token is made to move in sweeps 11 and 100, so of 20, 30, ... 100 the last differs."""
    _, model = counted([[0]], [[0]], Prior(2, 1, 1.0, 1.0))
    draws = (0.999 if done in (11, 100) else 0.0 for done in range(1, 101))
    theta = infer([0], model, SimpleNamespace(random=draws.__next__))
    assert theta == pytest.approx([(1 / 9 + 1) / 3, (8 / 9 + 1) / 3])
    assert list(draws) == []
