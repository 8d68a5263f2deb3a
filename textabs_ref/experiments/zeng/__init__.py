"""The experiments of Zeng, Wang and Nie: PLS against LSI and plain terms, on Reuters-21578.

As in the paper: the ModApte split, SMART's stop list, Porter's stems, terms in at least three
training documents, ltc weights, and one classifier for each category.
"""

from collections import Counter
from collections.abc import Sequence

from ...corpora import Corpus, load_corpus, require, smart_stop_words
from ...text.bag_of_words import BagOfWords
from ..files import Results, new_results
from ..methods import Settings
from ..results import gather
from ..runner import Runner
from ..splits import Split, describe, make_splits, partition
from ..trials import Trial, View, evaluate, job, run_trials, views
from .claims import BASELINES, verdicts
from .printed import PRINTED
from .tuning import search, tuned_trials
from .variants import variant_jobs

DIMENSIONS = (10, 25, 50, 80, 100, 200, 500)
SECONDS_PER_DIMENSION = {"svmlight": 0.15, "svm": 0.15, "knn": 0.25, "c45": 0.35}


def reproduce(
    full: bool = False,
    seed: int = 0,
    runner: Runner | None = None,
    corpus: Corpus | None = None,
    bag: BagOfWords | None = None,
) -> Results:
    """The headline figures, or with `full` both figures and a verdict on each claim.

    `corpus` and `bag` run the same experiments on other data, with label sets and a fixed split.
    """
    require(*(() if corpus else ["reuters"]), *(() if bag else ["smart"]))
    corpus = corpus or load_corpus("reuters")
    bag = bag or BagOfWords(min_df=3, stop_words=smart_stop_words())
    runner, settings = runner or Runner(), Settings(seed)
    sizes = Counter(label for labels in corpus.train.label_sets for label in labels)
    [split] = make_splits(corpus, bag)
    if full:
        trials = everything(corpus, split, bag, settings, runner)
    else:
        costs = {"ltc": 15, "lsi": 50, "pls": 25}
        trials = runner.run(
            [
                job(cost, evaluate, split, name, [100], ["svmlight"], settings)
                for name, cost in costs.items()
            ]
        )
    results = new_results(
        "zeng",
        settings={"seed": seed, "full": full},
        corpora=[describe(corpus, [split])],
        categories=[{"name": label, "train_size": sizes[label]} for label in split.classes],
        printed=PRINTED,
        **gather(trials),
    )
    return results | {"claims": verdicts(results) if full else []}


def projections(split: Split, features: str, settings: Settings) -> list[View]:
    return list(views(split, features, DIMENSIONS, settings))


def everything(
    corpus: Corpus, split: Split, bag: BagOfWords, settings: Settings, runner: Runner
) -> list[Sequence[Trial]]:
    """Two rounds of jobs: the second needs the projections and the search of the first."""
    fits = [
        job(400, projections, split, "lsi", settings),
        job(120, projections, split, "pls", settings),
    ]
    searches = [
        job(120, search, inner, settings)
        for inner in make_splits(corpus.train, bag, partition(corpus.train, 3, settings.seed))
    ]
    others = [
        *(
            job(40, evaluate, split, features, [500], [name], settings)
            for name, features in BASELINES.items()
        ),
        *(
            job(35, evaluate, split, name, [100, 500], ["svm"], settings)
            for name in ("words", "mi", "abstraction")
        ),
        *variant_jobs(corpus, split, bag, settings.seed),
    ]
    cost_after = 2 * sum(DIMENSIONS) * sum(SECONDS_PER_DIMENSION.values())
    lsi, pls, *done = runner.run(fits + searches + others, cost_after)
    searched, trials = done[: len(searches)], done[len(searches) :]

    jobs = [
        job(seconds * view.split.train.width, run_trials, [view], [name])
        for view in lsi + pls
        for name, seconds in SECONDS_PER_DIMENSION.items()
    ]
    return [*trials, *runner.run([*jobs, job(50, tuned_trials, split, searched, settings)])]
