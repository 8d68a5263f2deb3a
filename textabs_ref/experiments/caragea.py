"""The experiments of Caragea et al.: abstraction against all words, mutual information and LDA.

As in the paper: SMART's stop list, Porter's stems, words in at least ten documents of the whole
collection, five folds, and WEKA's SVM and logistic regression. Hierarchies, rankings and topics
are fitted afresh in each fold.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..corpora import Corpus, load_corpus, require, smart_stop_words
from ..features.abstraction import Abstraction
from ..literal.caragea import CutScore, bic, chosen_cut, parameter_count, search_cuts
from ..numerics.matrix import Matrix
from ..text.bag_of_words import BagOfWords
from .caragea_claims import MATCHED, claims
from .files import Results, new_results
from .printed import CARAGEA
from .representations import SWEEPS, Settings, cut_view, topics, views
from .rows import gather
from .runner import Job, Runner
from .splits import Split, describe, make_splits
from .trials import CLASSIFIERS, Trial, evaluate, job, run_trial, run_trials
from .tuning import tuned_for_accuracy
from .words import coherence

CORPORA = ("citeseer", "cora-ml")
BOTH = ("svm", "logistic")
HEADLINE_SIZES = (25, 50, 100)
FIGURE_SIZES = (2, 6, 10, 20, 25, 35, 45, 50, 100, 150, 500)
TOPICS = (10, 25, 50, 100)


def reproduce(
    full: bool = False,
    seed: int = 0,
    sweeps: int = SWEEPS,
    runner: Runner | None = None,
    corpora: Sequence[Corpus] | None = None,
    bag: BagOfWords | None = None,
) -> Results:
    """The headline figures, or with `full` every table and figure and a verdict on each claim.

    `corpora` and `bag` run the same experiments on other data.
    """
    require(*(() if corpora else CORPORA), *(() if bag else ["smart"]))
    corpora = corpora or [load_corpus(name) for name in CORPORA]
    bag = bag or BagOfWords(min_df=10, stop_words=smart_stop_words())
    settings = Settings(seed, sweeps)
    jobs, described = [], []
    for corpus in corpora:
        splits = make_splits(corpus, bag, seed=seed, one_vocabulary=True)
        described.append(describe(corpus, splits))
        for fold, split in enumerate(splits):
            jobs += paper_jobs(split, FIGURE_SIZES if full else HEADLINE_SIZES, settings)
            if full:
                jobs += further_jobs(split, settings)
                jobs.append(job(25, tuned_for_accuracy, corpus, fold, bag, settings))
    results = new_results(
        "caragea",
        settings=settings._asdict() | {"full": full},
        corpora=described,
        printed=CARAGEA,
        **gather((runner or Runner()).run(jobs)),
    )
    return results | {"claims": claims(results) if full else []}


def paper_jobs(split: Split, sizes: Sequence[int], settings: Settings) -> list[Job]:
    return [
        job(8, evaluate, split, ["words"], (), BOTH, settings),
        job(1.5 * len(sizes), evaluate, split, ["mi"], sizes, BOTH, settings),
        job(4 * len(sizes), evaluate, split, ["abstraction"], sizes, BOTH, settings),
    ]


def further_jobs(split: Split, settings: Settings) -> list[Job]:
    return [
        *(job(settings.sweeps / 5 + 30 + t / 4, topic_trials, split, t, settings) for t in TOPICS),
        *(job(30, chosen_cut_trials, split, classifier) for classifier in BOTH),
        job(3, leaked_trials, split),
        job(10, evaluate, split, ["ltc", "lsi", "pls"], (6, 25), ["svmlight", "svm"], settings),
    ]


def topic_trials(split: Split, t: int, settings: Settings) -> list[Trial]:
    """Both uses of t topics; and as many abstractions and MI words as there are topic words."""
    distribution, topic_words = topics(split, [t], settings)
    width = topic_words.train.width
    abstractions, as_many = views(split, ["abstraction"], [t, width], settings)
    coherences = {
        "topic_coherence": coherence(split, distribution.words),
        "abstraction_coherence": coherence(split, abstractions.words),
    }
    rivals = [as_many, *views(split, ["mi"], [width], settings)]
    matched = [replace(view, size=t, variant=MATCHED) for view in rivals]
    return run_trials(split, [replace(distribution, facts=coherences), topic_words, *matched], BOTH)


def chosen_cut_trials(split: Split, classifier: str) -> list[Trial]:
    """Algorithm 1 with AIC and with BIC.

    BIC charges more for each step, so it stops no later, and AIC's fits serve both.
    """
    hierarchy = Abstraction("aic", CLASSIFIERS[classifier]()).fit(split.train, split.train_labels)

    def bic_score(m: int) -> CutScore:
        fit = hierarchy.cut_scores_[m - 1].log_likelihood
        parameters = parameter_count(m, len(set(split.train_labels)))
        return CutScore(m, fit, bic(fit, parameters, len(split.train)))

    by_bic = chosen_cut(list(search_cuts(len(hierarchy.cut_scores_), bic_score)))
    return [
        run_trial(split, replace(cut_view(split, hierarchy, m), size=criterion), classifier)
        for criterion, m in (("aic", hierarchy.m_), ("bic", by_bic))
    ]


def leaked_trials(split: Split) -> list[Trial]:
    """A mistake, made in order to measure it: the hierarchy sees the test labels too."""
    everything = Matrix([*split.train, *split.test], split.train.width)
    hierarchy = Abstraction(1).fit(everything, split.train_labels + split.test_labels)
    leaked = (replace(cut_view(split, hierarchy, m), variant="leak") for m in HEADLINE_SIZES)
    return run_trials(split, leaked, ["svm"])
