"""Both full reproductions, on the sample and on smaller grids, so that they take seconds."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from textabs_ref import BagOfWords, load_corpus
from textabs_ref.experiments import caragea, zeng
from textabs_ref.experiments.runner import Runner

BAG = BagOfWords(max_terms=12)


@pytest.fixture(scope="session")
def here():
    """A runner that stays in this process."""
    with ThreadPoolExecutor(1) as executor:
        yield Runner(executor=executor)


@pytest.fixture(scope="session")
def three_subjects():
    sample = load_corpus("sample")
    wanted = ("databases", "retrieval", "security")
    texts, labels = zip(*[pair for pair in zip(sample.texts, sample.labels) if pair[1] in wanted])
    return sample.single_label("three", list(texts[:45]), list(labels[:45]))


@pytest.fixture(scope="session")
def stories():
    sample = load_corpus("sample")
    sets = sample.label_sets[:90]
    return replace(sample, texts=sample.texts[:90], labels=sets, label_sets=sets, train_size=60)


@pytest.fixture(scope="session")
def full_caragea(here, three_subjects):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(caragea, "FIGURE_SIZES", (6, 10, 25, 50, 100))
        patch.setattr(caragea, "TOPICS", (10, 100))
        return caragea.reproduce(True, sweeps=2, runner=here, corpora=[three_subjects], bag=BAG)


@pytest.fixture(scope="session")
def full_zeng(here, stories):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(zeng, "DIMENSIONS", (10, 100))
        return zeng.reproduce(True, runner=here, corpus=stories, bag=BAG)
