"""LDA's joint probability, worked out apart from the package, in floats or in mpmath's numbers."""

from collections import Counter


def joint(words, topics, prior):
    """p(w, z) by the chain rule: each token is drawn from two Pólya urns. No gamma function."""
    t, v, alpha, beta = prior
    p, of_word, of_topic = 1.0, Counter(), Counter()
    for document, z in zip(words, topics):
        for i, (w, k) in enumerate(zip(document, z)):
            p *= (z[:i].count(k) + alpha) / (i + t * alpha)
            p *= (of_word[w, k] + beta) / (of_topic[k] + v * beta)
            of_word[w, k] += 1
            of_topic[k] += 1
    return p
