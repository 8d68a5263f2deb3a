"""Runners for LDA. A fit answers with its log-likelihood per token, and inference with θ."""

import gzip
import random
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import textabs_ref as ta
from textabs_ref.features.gibbs import Document, Model, log_joint
from textabs_ref.features.lda import tokens
from textabs_ref.literal.lda import Prior

from .harness import NotInstalled, Program


def our_gibbs(data, t, sweeps):
    def run():
        lda = ta.LDA(t, sweeps).fit(data.X)
        return lda.log_joint_[-1] / lda.tokens_

    return run


def dense_gibbs(data, t, sweeps):
    """For each token, a list of every topic's weight and `random.choices`."""
    X, rng, alpha, beta = data.X, random.Random(0), 50 / t, 0.01
    v_beta = X.width * beta

    def run():
        documents = [Document(w, rng.choices(range(t), k=len(w)), t) for w in map(tokens, X)]
        n_wk, n_k = [[0] * t for _ in range(X.width)], [0] * t
        for document in documents:
            for w, k in zip(document.words, document.topics):
                n_wk[w][k], n_k[k] = n_wk[w][k] + 1, n_k[k] + 1
        for document in documents * sweeps:
            n_d, topics = document.n_dk, document.topics
            for i, w in enumerate(document.words):
                k, n_w = topics[i], n_wk[w]
                n_d[k], n_w[k], n_k[k] = n_d[k] - 1, n_w[k] - 1, n_k[k] - 1
                p = [(a + alpha) * (b + beta) / (n + v_beta) for a, b, n in zip(n_d, n_w, n_k)]
                topics[i] = k = rng.choices(range(t), p)[0]
                n_d[k], n_w[k], n_k[k] = n_d[k] + 1, n_w[k] + 1, n_k[k] + 1
        return log_joint(documents, Model(documents, Prior(t, X.width, alpha, beta))) / sum(n_k)

    return run


def mallet(arguments):
    if not shutil.which("mallet"):
        raise NotInstalled("no `mallet` on PATH; conda-forge has it")
    return ["mallet", *arguments.split()]


def prepare(arguments):
    subprocess.run(mallet(arguments), check=True, capture_output=True)


def import_counts(X, name, options="--token-regex [0-9]+"):
    from tests.peers.test_mallet import write_tokens

    write_tokens(Path(f"{name}.txt"), X)
    prepare(f"import-file --input {name}.txt --output {name} --keep-sequence {options}")


def training(t, sweeps):
    return (
        f"train-topics --input train --num-topics {t} --num-iterations {sweeps} "
        "--alpha 50 --beta 0.01 --optimize-interval 0 --random-seed 1"
    )


def mallet_gibbs(data, t, sweeps):
    """It prints the likelihood at every tenth sweep, so `sweeps` must be one of those."""
    import_counts(data.X, "train")
    return Program(
        mallet(training(t, sweeps)),
        lambda log: float(re.search(rf"<{sweeps}> LL/token: (\S+)", log)[1].replace(",", ".")),
    )


def our_inference(trained, documents):
    _, lda, queries = trained
    return lambda: lda.transform(queries[:documents])


def write_state(path, X, model):
    """A MALLET state with this model's counts of each word in each topic."""
    topics = {
        w: Counter({k: int(n) for k, n in n_k.items()}).elements() for w, n_k in model.n_wk.items()
    }
    numbers, lines = {}, []
    for d, row in enumerate(X):
        for i, w in enumerate(tokens(row)):
            lines.append(
                f"{d} NA {i} {numbers.setdefault(w, len(numbers))} {w} {next(topics[w])}\n"
            )
    path.write_bytes(gzip.compress("".join(lines).encode()))


def mallet_inference(trained, documents):
    """MALLET is given our topics."""
    from tests.peers.test_mallet import read_proportions

    X, lda, queries = trained
    import_counts(X, "train")
    write_state(Path("state.gz"), X, lda.model_)
    prepare(f"{training(lda.t, 0)} --input-state state.gz --inferencer-filename model")
    import_counts(queries[:documents], "test", "--use-pipe-from train")
    return Program(
        mallet(
            "infer-topics --input test --inferencer model --output-doc-topics new --random-seed 1"
        ),
        lambda log: read_proportions(Path("new")),
    )
