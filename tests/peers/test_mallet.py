"""LDA against MALLET, the paper's own tool, on four fifths of CiteSeer with 20 topics."""

import gzip
import re
import shutil
import subprocess
from statistics import fmean
from types import SimpleNamespace

import pytest

import textabs_ref as ta
from tests.data import needs
from textabs_ref.features.gibbs import Document, Model, log_joint, proportions
from textabs_ref.features.lda import LDA, tokens
from textabs_ref.literal.lda import Prior

TOPICS, SWEEPS = 20, 200


@pytest.fixture(scope="module")
def citeseer():
    needs("citeseer", "smart")
    corpus = ta.load_corpus("citeseer")
    X = ta.BagOfWords(min_df=10, stop_words=ta.smart_stop_words()).fit_transform(corpus.texts)
    train, test = ta.stratified_folds(corpus.labels)[0]
    return SimpleNamespace(train=X[train], test=X[test])


def write_tokens(path, X):
    """MALLET's "name label text" lines, with column numbers for words."""
    lines = (f"d{d} none {' '.join(map(str, tokens(row)))}\n" for d, row in enumerate(X))
    path.write_text("".join(lines))


def read_proportions(path):
    lines = path.read_text().splitlines()
    return [list(map(float, line.split()[2:])) for line in lines if not line.startswith("#")]


def read_state(path, documents):
    """A line for each token: document, source, position, word's number, word, topic."""
    words, topics = [[] for _ in range(documents)], [[] for _ in range(documents)]
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        if not line.startswith("#"):
            d, *_, w, k = line.split()
            words[int(d)].append(int(w))
            topics[int(d)].append(int(k))
    return [Document(w, z, TOPICS) for w, z in zip(words, topics)]


@pytest.fixture(scope="module")
def mallet(citeseer, tmp_path_factory):
    """MALLET's likelihood with four seeds, its last run's state, and what it makes of that."""
    program = shutil.which("mallet") or pytest.skip("no `mallet` on PATH; conda-forge has it")
    folder = tmp_path_factory.mktemp("mallet")

    def run(arguments):
        command = [program, *arguments.split()]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stderr

    write_tokens(folder / "train.txt", citeseer.train)
    write_tokens(folder / "test.txt", citeseer.test)
    run("import-file --input train.txt --output train --keep-sequence --token-regex [0-9]+")
    per_token = []
    for seed in range(1, 5):
        log = run(
            f"train-topics --input train --num-topics {TOPICS} --num-iterations {SWEEPS} "
            f"--alpha 50 --beta 0.01 --optimize-interval 0 --random-seed {seed} "
            "--output-state state.gz --output-doc-topics train.theta --inferencer-filename model"
        )
        per_token.append(float(re.search(rf"<{SWEEPS}> LL/token: (\S+)", log)[1].replace(",", ".")))
    run("import-file --input test.txt --output test --keep-sequence --use-pipe-from train")
    run("infer-topics --input test --inferencer model --output-doc-topics new --random-seed 1")

    documents = read_state(folder / "state.gz", len(citeseer.train))
    vocabulary = {w for document in documents for w in document.words}
    return SimpleNamespace(
        documents=documents,
        model=Model(documents, Prior(TOPICS, len(vocabulary), 50 / TOPICS, 0.01)),
        per_token=per_token,
        train=read_proportions(folder / "train.theta"),
        test=read_proportions(folder / "new"),
    )


def test_our_sampler_reaches_mallets_likelihood(citeseer, mallet):
    """A run's figure has a deviation of about 0.015 over seeds, so means are compared."""
    fits = [LDA(TOPICS, SWEEPS, random_state=seed).fit(citeseer.train) for seed in range(2)]
    assert (fits[0].tokens_, fits[0].model_.prior) == (sum(mallet.model.n_k), mallet.model.prior)
    ours = fmean(lda.log_joint_[-1] / lda.tokens_ for lda in fits)
    assert ours == pytest.approx(fmean(mallet.per_token), abs=0.03)


def test_log_joint_of_mallets_state_is_the_figure_it_prints(mallet):
    ours = log_joint(mallet.documents, mallet.model) / sum(mallet.model.n_k)
    assert ours == pytest.approx(mallet.per_token[-1], abs=1e-5)  # it prints five decimals


def test_proportions_of_mallets_state_are_the_ones_it_writes(mallet):
    for document, theirs in zip(mallet.documents, mallet.train, strict=True):
        assert proportions(document.n_dk, 50 / TOPICS) == pytest.approx(theirs, abs=1e-12)


def test_inference_is_as_close_to_mallets_as_to_itself(citeseer, mallet):
    """With MALLET's topics, our θ differs from its θ no more than it does between two seeds."""

    def inferred(seed):
        lda = LDA(TOPICS, sweeps=1, random_state=seed).fit(citeseer.test)
        lda.model_ = mallet.model
        return lda.transform(citeseer.test).tolist()

    def gap(A, B):
        return sum(abs(x - y) for a, b in zip(A, B, strict=True) for x, y in zip(a, b, strict=True))

    ours = inferred(0)
    assert gap(ours, mallet.test) == pytest.approx(gap(ours, inferred(1)), rel=0.05)
