"""The experiments of Caragea et al.: abstraction against all words, mutual information and LDA.

As in the paper: SMART's stop list, Porter's stems, words in at least ten documents of the whole
collection, five folds, and WEKA's SVM and logistic regression. Hierarchies, rankings and topics
are fitted afresh in each fold.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...corpora import Corpus, load_corpus, require, smart_stop_words
from ...features.abstraction import Abstraction
from ...literal.caragea import CutScore, bic, chosen_cut, parameter_count, search_cuts
from ...text.bag_of_words import BagOfWords
from ..files import Results, new_results
from ..methods import CLASSIFIERS, METHODS, SWEEPS, Settings, leading_words
from ..results import gather
from ..runner import Job, Runner
from ..splits import Split, describe, make_splits, partition
from ..trials import Trial, View, evaluate, job, run_trials, views
from .claims import MATCHED, verdicts
from .coherence import coherence
from .extras import leaked_trials, sorted_topic_trials, tuned_trials
from .printed import PRINTED

CORPORA = ("citeseer", "cora-ml")
BOTH = ("svm", "logistic")
HEADLINE_SIZES = (25, 50, 100)
FIGURE_SIZES = (2, 6, 10, 20, 25, 35, 45, 50, 100, 150, 500)
TOPICS = (10, 25, 50, 100)
MISREAD_TOPICS = (10, 50)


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
        splits = make_splits(corpus, bag, partition(corpus, seed=seed), one_vocabulary=True)
        described.append(describe(corpus, splits))
        for fold, split in enumerate(splits):
            jobs += paper_jobs(split, FIGURE_SIZES if full else HEADLINE_SIZES, settings)
            if full:
                jobs += further_jobs(split, settings)
                jobs.append(job(25, tuned_trials, corpus, fold, bag, settings))
    results = new_results(
        "caragea",
        settings={"seed": seed, "sweeps": sweeps, "full": full},
        corpora=described,
        printed=PRINTED,
        **gather((runner or Runner()).run(jobs)),
    )
    return results | {"claims": verdicts(results) if full else []}


def paper_jobs(split: Split, sizes: Sequence[int], settings: Settings) -> list[Job]:
    return [
        job(8, evaluate, split, "words", (), BOTH, settings),
        job(1.5 * len(sizes), evaluate, split, "mi", sizes, BOTH, settings),
        job(4 * len(sizes), evaluate, split, "abstraction", sizes, BOTH, settings),
    ]


def further_jobs(split: Split, settings: Settings) -> list[Job]:
    return [
        *(job(settings.sweeps / 5 + 30 + t / 4, topic_trials, split, t, settings) for t in TOPICS),
        *(job(30, chosen_cut_trials, split, classifier) for classifier in BOTH),
        job(3, leaked_trials, split, HEADLINE_SIZES),
        *(
            job(3, evaluate, split, name, (6, 25), ["svmlight", "svm"], settings)
            for name in ("ltc", "lsi", "pls")
        ),
    ]


def topic_trials(split: Split, t: int, settings: Settings) -> list[Trial]:
    """Both uses of t topics; and as many abstractions and MI words as there are topic words."""
    [selector] = METHODS["topic-words"].pipeline(t, settings).steps
    selected, lda = split.through([selector]), selector.lda_
    proportions = replace(split, train=lda.proportions_, test=lda.transform(split.test))
    width, topics = selected.train.width, leading_words(lda)
    abstractions, *rivals = views(split, "abstraction", [t, width], settings)
    rivals += views(split, "mi", [width], settings)
    coherences = {
        "topic_coherence": coherence(split.test, topics["words"]),
        "abstraction_coherence": coherence(split.test, abstractions.facts["words"]),
    }
    found = [
        View(proportions, "topic-distribution", t, topics | coherences),
        View(selected, "topic-words", t, topics),
        *(replace(view, size=t, variant=MATCHED) for view in rivals),
    ]
    misread = sorted_topic_trials(proportions, t) if t in MISREAD_TOPICS else []
    return run_trials(found, BOTH) + misread


def chosen_cut_trials(split: Split, classifier: str) -> list[Trial]:
    """Algorithm 1 with AIC and with BIC.

    BIC charges more for each step, so it stops no later, and AIC's fits serve both.
    """
    hierarchy = Abstraction("aic", CLASSIFIERS[classifier].make()).fit(
        split.train, split.train_labels
    )

    def bic_score(m: int) -> CutScore:
        fit = hierarchy.cut_scores_[m - 1].log_likelihood
        parameters = parameter_count(m, len(set(split.train_labels)))
        return CutScore(m, fit, bic(fit, parameters, len(split.train)))

    by_bic = chosen_cut(list(search_cuts(len(hierarchy.cut_scores_), bic_score)))
    cuts = {"aic": hierarchy, "bic": hierarchy.smaller(by_bic)}
    found = (
        View(split.seen_by(cut), "abstraction", name, leading_words(cut))
        for name, cut in cuts.items()
    )
    return run_trials(found, [classifier])
