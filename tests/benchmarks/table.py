"""The races: who runs, on what, how the answers are compared, and what the targets are."""

from collections.abc import Callable
from typing import NamedTuple

from . import answers, classifiers, commands, features, judges, readers, text, topics
from .answers import parallel, same_predictions, within
from .inputs import (
    abstractions_25,
    commonest_2000,
    counts,
    distinct_words,
    ltc,
    pls_25,
    pls_100,
    texts,
    topics_20,
)


class Peer(NamedTuple):
    name: str
    runner: Callable
    compare: Callable
    difference: str = ""  # between its problem and ours


class Target(NamedTuple):
    peer: str | None  # in whose row it is judged; None for the first row
    text: str
    met: Callable  # given our result and that peer's


class Heat(NamedTuple):
    """One input of a race: `form(corpus)`, and the runners' other arguments."""

    form: Callable | None
    corpus: str = ""
    arguments: tuple = ()
    targets: tuple[Target, ...] = ()
    without: str = ""  # a peer that would take too long


class Race(NamedTuple):
    ours: Callable
    peers: list[Peer]
    heats: list[Heat]
    note: str = ""
    total_seconds: float | None = None  # a target for all the heats together


def ratio(peer, least):
    return Target(peer, f"ratio ≥ {least}", lambda a, b: b.seconds >= least * a.seconds)


def seconds(most):
    return Target(None, f"{most} s", lambda ours, _: ours.seconds <= most)


def heats(form, corpora, *arguments, **options):
    return [Heat(form, corpus, arguments, **options) for corpus in corpora.split()]


def at_both_sizes(form, names):
    return [heat for name in names.split() for heat in heats(form, "citeseer tenfold", name)]


EVERY = "sample citeseer cora-ml reuters tenfold long"
PLS_TARGETS = (
    ratio("scikit-learn", 10),
    Target("scikit-learn", "a sixth of its memory", lambda a, b: 6 * a.megabytes <= b.megabytes),
    Target(None, "250 MB", lambda ours, _: ours.megabytes < 250),
)
LIKELIHOODS = within(0.1, "log-likelihoods per token")
VLFEAT = Peer("VLFeat", features.vlfeat_hierarchy, answers.same_losses, "other ties")
ARPACK = Peer("ARPACK", features.arpack_lsi, within(1e-9, "singular values"))
OTHER_BIAS = "with ten documents a class, many biases are optimal, and it may take another"
OTHER_WORDS = "no stems, another stop list and idf"

RACES = {
    "porter": Race(
        text.our_porter,
        [
            Peer("gensim", text.gensim_porter, answers.equal),
            Peer("NLTK", text.nltk_porter, answers.equal),
        ],
        heats(distinct_words, "sample long")
        + heats(distinct_words, "reuters", targets=(ratio("gensim", 1), ratio("NLTK", 4))),
    ),
    "text": Race(
        text.our_counts,
        [Peer("gensim", text.gensim_stems, answers.as_many, "another stop list, and no counts")],
        heats(texts, "sample citeseer tenfold long")
        + heats(texts, "reuters", targets=(ratio("gensim", 2),)),
    ),
    "ltc": Race(
        text.our_ltc,
        [Peer("scikit-learn", text.sklearn_ltc, answers.same_entries)],
        heats(counts, EVERY),
    ),
    "mi": Race(
        features.our_mi,
        [
            Peer("SciPy", features.scipy_mi, within(1e-12, "scores")),
            Peer("scikit-learn", features.sklearn_mi, within(1e-12, "scores")),
        ],
        heats(counts, "sample citeseer")
        + heats(counts, "reuters tenfold long", without="scikit-learn"),
    ),
    "chi-square": Race(
        features.our_chi_square,
        [Peer("SciPy", features.scipy_chi_square, within(1e-9, "scores"))],
        heats(counts, EVERY),
    ),
    "hierarchy": Race(
        features.our_hierarchy,
        [VLFEAT],
        heats(counts, "sample tenfold")
        + heats(counts, "citeseer", targets=(ratio("VLFeat", 0.2),))
        + heats(commonest_2000, "long"),
    ),
    "hierarchy-wide": Race(features.our_hierarchy, [VLFEAT], heats(counts, "wide")),
    "cut": Race(
        features.our_cut,
        [],
        heats(counts, "sample citeseer", "bic") + heats(commonest_2000, "long", "bic"),
        note="no peer has Algorithm 1; the time includes the hierarchy's",
    ),
    "lsi": Race(
        features.our_lsi,
        [ARPACK],
        heats(ltc, "sample citeseer tenfold long", 25)
        + heats(ltc, "reuters", 100, targets=(seconds(25),)),
    ),
    "lsi-500": Race(
        features.our_lsi, [ARPACK], heats(ltc, "reuters", 500, targets=(seconds(300),))
    ),
    "pls": Race(
        features.our_pls,
        [
            Peer("scikit-learn", features.sklearn_pls, parallel(0), "it stops before convergence"),
            Peer("ikpls", features.ikpls_pls, parallel(1)),
        ],
        heats(ltc, "sample citeseer tenfold long", 25)
        + heats(ltc, "reuters", 100, targets=PLS_TARGETS),
    ),
    "lda": Race(
        topics.our_gibbs,
        [
            Peer("dense Python", topics.dense_gibbs, LIKELIHOODS, "other random draws"),
            Peer("MALLET's process", topics.mallet_gibbs, LIKELIHOODS, "other random draws"),
        ],
        heats(counts, "sample", 10, 20)  # topics, sweeps
        + heats(counts, "citeseer", 100, 20, targets=(ratio("dense Python", 4),))
        + heats(counts, "long", 10, 10, without="dense Python"),
    ),
    "lda-inference": Race(
        topics.our_inference,
        [
            Peer(
                "MALLET's process", topics.mallet_inference, answers.same_proportions, "other draws"
            )
        ],
        heats(topics_20, "sample", 50)  # documents
        + heats(topics_20, "citeseer", 300)
        + heats(topics_20, "long", 10),
    ),
    "pairwise-svm": Race(
        classifiers.our_pairwise,
        [Peer("WEKA's process", classifiers.weka_pairwise, same_predictions(0.95))],
        heats(abstractions_25, "sample tenfold")
        + heats(abstractions_25, "citeseer", targets=(ratio("WEKA's process", 1),))
        + heats(counts, "citeseer"),
    ),
    "pairwise-svm-50": Race(
        classifiers.our_pairwise,
        [Peer("WEKA's process", classifiers.weka_pairwise, same_predictions(0.8), OTHER_BIAS)],
        heats(pls_25, "long"),
    ),
    "per-label-svm": Race(
        classifiers.our_per_label,
        [
            Peer(
                "LIBLINEAR", classifiers.liblinear_per_label, answers.correlated, "a penalised bias"
            )
        ],
        heats(ltc, "sample citeseer reuters tenfold long")
        + heats(pls_100, "reuters", targets=(seconds(12),)),
    ),
    "logistic": Race(
        classifiers.our_logistic,
        [Peer("scikit-learn", classifiers.sklearn_logistic, within(1e-4, "probabilities"))],
        heats(ltc, "sample citeseer") + heats(pls_25, "tenfold long"),
    ),
    "knn": Race(
        classifiers.our_knn,
        [Peer("scikit-learn", classifiers.sklearn_knn, same_predictions(0.97), "other ties")],
        heats(ltc, "sample citeseer tenfold long", 10)
        + heats(ltc, "reuters", 100)
        + heats(pls_100, "reuters", 10, targets=(seconds(12),)),
    ),
    "c45": Race(
        classifiers.our_c45,
        [Peer("WEKA's process", classifiers.weka_c45, same_predictions(0.95))],
        heats(counts, "sample")
        + heats(abstractions_25, "citeseer tenfold")
        + heats(pls_100, "reuters")
        + heats(commonest_2000, "long"),
    ),
    "import": Race(
        commands.our_import,
        [Peer("scikit-learn", commands.sklearn_import, lambda *_: "", "other modules")],
        [Heat(None, targets=(seconds(0.1),))],
    ),
    "features": Race(
        commands.our_features,
        [Peer("scikit-learn", commands.sklearn_features, answers.as_many, OTHER_WORDS)],
        heats(texts, "sample citeseer tenfold long"),
    ),
    "classify": Race(
        commands.our_classify,
        [Peer("scikit-learn", commands.sklearn_classify, same_predictions(0.8), OTHER_WORDS)],
        heats(texts, "onefold news", 1000)  # new documents
        + heats(texts, "onefold tenfold", 10_000)
        + heats(texts, "onefold", 1000, "--explain")
        + heats(texts, "onefold", 10_000, "--explain"),
    ),
    "read": Race(
        readers.our_reader,
        [Peer("pandas or scikit-learn", readers.usual_reader, answers.as_many, "no checks")],
        at_both_sizes(texts, "csv jsonl json folder svmlight"),
    ),
    "read-alone": Race(
        readers.our_reader, [], at_both_sizes(texts, "arff fasttext"), note="no peer"
    ),
    "judge": Race(
        judges.our_judge,
        [],
        at_both_sizes(counts, "ltc agglomerate")
        + at_both_sizes(ltc, "svd pls svm logistic knn")
        + at_both_sizes(abstractions_25, "c45"),
        note="no peer",
    ),
    "compare": Race(
        commands.our_compare,
        [
            Peer(
                "scikit-learn",
                commands.sklearn_compare,
                within(0.06, "accuracies on ltc"),
                f"{OTHER_WORDS}; no abstraction; chi2 for MI; one SVM for our two",
            )
        ],
        heats(texts, "sample citeseer"),
    ),
    "reproduce": Race(
        commands.our_reproduction,
        [],
        [Heat(None, arguments=("caragea",)), Heat(None, arguments=("zeng",))],
        note="no peer",
        total_seconds=240,
    ),
}
