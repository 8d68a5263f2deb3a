"""Representations and classifiers from both papers, compared on any corpus."""

import pickle
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..base.checks import one_of, whole_number
from ..base.estimator import clone, parts_of
from ..base.labels import Label, accuracy, is_multi_label, label_sets
from ..corpora import Corpus
from ..evaluation.folds import copy_keys, take
from ..evaluation.pipeline import Pipeline
from ..evaluation.scores import macro_f1, micro_f1
from ..evaluation.significance import chance_pvalue
from ..numerics.matrix import plain
from ..text.bag_of_words import BagOfWords
from .files import Results, new_results
from .limits import check_training, check_values
from .methods import CLASSIFIERS, METHODS, SWEEPS, Settings, make_classifier
from .mistakes import explained_mistakes, outcomes_by_class
from .results import Result, best, gather
from .runner import Runner
from .splits import Split, describe, make_splits, partition
from .trials import Trial, View, evaluate, job, run_trial, run_trials, scores

FEATURES = ("words", "ltc", "mi", "abstraction", "lsi", "pls")
SIZES = (6, 25)
DEFAULT_CLASSIFIERS = ("svm", "svmlight")  # SMO's scaling undoes ltc, so alone it would mislead
MAX_TERMS = 3000
FOLDS = 5
OWN = "its own"  # the classifier at the end of a user's pipeline


def compare(
    corpus: Corpus,
    features: Sequence[str] = FEATURES,
    sizes: Sequence[int] = SIZES,
    classifiers: Sequence[str] = DEFAULT_CLASSIFIERS,
    bag: BagOfWords | None = None,
    folds: int | None = None,
    seed: int = 0,
    sweeps: int = SWEEPS,
    runner: Runner | None = None,
    pipelines: Mapping[str, Any] | None = None,
) -> Results:
    """Score every pairing, on five folds unless `folds` is given or the corpus has a fixed split.

    Everything is fitted on the training part, the vocabulary of `bag` included, and copies of a
    text share a fold. `pipelines` are further methods, by name. One that does not read texts is
    given `bag`'s counts, and one that does not predict is tried with each of the classifiers.
    """
    bag, runner = bag or BagOfWords(max_terms=MAX_TERMS), runner or Runner()
    own = {name: _from_texts(name, model, bag) for name, model in dict(pipelines or {}).items()}
    features = _chosen("features", features, METHODS) if plain(features) or not own else []
    classifiers = _chosen("classifiers", classifiers, CLASSIFIERS)
    sizes = sorted({whole_number("each of sizes", size) for size in _several("sizes", sizes)})
    seed, sweeps = whole_number("seed", seed, least=0), whole_number("sweeps", sweeps)
    settings = Settings(seed, sweeps, is_multi_label(corpus.labels))

    class_sizes = Counter(name for y in label_sets(corpus.labels) for name in sorted(y))
    check_values(corpus, features)
    if corpus.train_size is not None and folds is not None:
        raise ValueError(f"{corpus.name} has a test part, so --folds does not apply")
    if corpus.train_size is None and max(class_sizes.values(), default=0) < 2:
        raise ValueError(
            f"no two documents of {corpus.name} share a label: choose another column with --label"
        )
    bags = bag.count(corpus.documents)[0]
    parts = partition(corpus, FOLDS if folds is None else folds, seed, keys := copy_keys(bags))
    splits = make_splits(corpus, bag, parts)
    for split in splits:
        check_training(corpus.name, split.train, split.train_labels, features, classifiers)

    jobs = [
        job(1, evaluate, s, name, sizes, classifiers, settings) for name in features for s in splits
    ]
    for name, pipeline in own.items():
        for split, (train, test) in zip(splits, parts):
            texts = replace(
                split, train=take(corpus.documents, train), test=take(corpus.documents, test)
            )
            jobs.append(job(1, own_trials, texts, name, pipeline, classifiers))
    batches = runner.run(jobs)
    found, truth = gather(batches), [label for split in splits for label in split.test_labels]
    tested = [i for _, test in parts for i in test]
    distinct = list({keys[i]: place for place, i in enumerate(tested)}.values())  # of copies, one
    for row in found["results"]:
        row |= pooled(truth, predicted := _predictions(batches, row))
        row["chance"] = chance_pvalue(*(label_sets(take(y, distinct)) for y in (truth, predicted)))

    top = best(found["results"])
    model, predicted = _whole_model(top, own, bag, settings), _predictions(batches, top)
    mistakes = explained_mistakes(corpus, parts, model, predicted)
    limits = {"min_df": plain(bag.min_df), "max_terms": plain(bag.max_terms)}
    facts = {
        "class_sizes": dict(class_sizes.most_common()),
        "without_terms": sum(not row.values for row in clone(bag).fit_transform(bags)),
    }
    return new_results(
        "compare",
        settings={"seed": seed, "sweeps": sweeps, **limits},
        corpora=[describe(corpus, splits) | facts],
        **found,
        commonest=commonest(splits, truth),
        best=outcomes_by_class(truth, predicted) | {"mistakes": mistakes},
    )


def pooled(truth: Sequence[Label], predicted: Sequence[Label]) -> dict[str, float]:
    """The scores of all folds' predictions together: one fold may lack a rare class."""
    main = micro_f1 if is_multi_label(truth) else accuracy
    return {main.__name__: main(truth, predicted), "macro_f1": macro_f1(truth, predicted)}


def commonest(splits: Sequence[Split], truth: Sequence[Label]) -> Result:
    """The row to beat: ignore the text, and give whatever labels are commonest in training."""
    guesses = [[Counter(s.train_labels).most_common(1)[0][0]] * len(s.test) for s in splits]
    predicted = [label for labels in guesses for label in labels]
    return pooled(truth, predicted) | {"converged": True, "folds": [*map(scores, splits, guesses)]}


def own_trials(split: Split, name: str, model: Pipeline, classifiers: Sequence[str]) -> list[Trial]:
    steps = clone(model).steps
    if hasattr(model, "predict"):
        return [run_trial(View(split.through(steps[:-1]), name, None), OWN, steps[-1])]
    return run_trials([View(split.through(steps), name, None)], classifiers)


def _predictions(batches: Iterable[Sequence[Trial]], row: Result) -> list[Label]:
    key = ("features", "size", "classifier")
    trials = (t for batch in batches for t in batch if all(t[k] == row[k] for k in key))
    return [label for trial in trials for label in trial["predicted"]]


def _whole_model(
    row: Result, own: Mapping[str, Pipeline], bag: BagOfWords, settings: Settings
) -> Pipeline:
    """A row's method, from texts to labels."""
    name, size = row["features"], row["size"]
    front = own[name] if name in own else Pipeline(bag, METHODS[name].pipeline(size, settings))
    if row["classifier"] == OWN:
        return front
    return Pipeline(front, make_classifier(row["classifier"], size is None, settings.label_sets))


def _from_texts(name: str, model: Any, bag: BagOfWords) -> Pipeline:
    if not isinstance(name, str) or name in METHODS or name in CLASSIFIERS:
        raise ValueError(f"each of pipelines needs a name of its own, not {name!r}")
    steps = [model[i] for i in range(len(model.steps))] if hasattr(model, "steps") else [model]
    reads_texts = any(
        isinstance(part, BagOfWords) or hasattr(part, "build_analyzer") for part in parts_of(model)
    )
    pipeline = Pipeline(*steps) if reads_texts else Pipeline(bag, *steps)
    try:
        pickle.dumps(pipeline)
    except (pickle.PicklingError, AttributeError) as error:
        remedy = "define its functions and classes at the top level of a file, and use no lambda"
        raise ValueError(f"{name!r} cannot be sent to a worker ({error}): {remedy}") from None
    return pipeline


def _several(argument: str, values: Any) -> list[Any]:
    """The distinct values; one alone needs no list."""
    is_one = isinstance(values, str) or not isinstance(values, Iterable)
    if not (values := [values] if is_one else list(dict.fromkeys(plain(values)))):
        raise ValueError(f"{argument} is empty")
    return list(values)


def _chosen(argument: str, names: Any, known: Iterable[str]) -> list[str]:
    for name in (names := _several(argument, names)):
        one_of(f"each of {argument}", name, *known)
    return list(names)
