"""Corpora of different kinds for `releases`, each as a list of (text, label).

Besides the project's corpora, they need NLTK's data and Debian's `fortunes`.
"""

import json
import re
from collections import Counter
from itertools import batched
from pathlib import Path

import nltk.data

from textabs_ref.corpora import read_corpus

from .inputs import first_labels, load

FORTUNES = Path("/usr/share/games/fortunes")


def whole(name):
    return list(zip(load(name).texts, first_labels(load(name).labels)))


def of_file(path):
    corpus = read_corpus(path)
    return list(zip(corpus.texts, corpus.labels))


def largest_classes(documents, classes, most):
    """The first `most` documents of each of the largest classes."""
    sizes, kept = Counter(label for _, label in documents), []
    for label, _ in sizes.most_common(classes):
        kept += [document for document in documents if document[1] == label][:most]
    return kept


def later_stories():
    reuters = load("reuters")
    stories = [(text, *own) for text, own in zip(reuters.texts, reuters.labels) if len(own) == 1]
    return stories[4500:]


def of_nltk(corpus, pattern):
    """The names and texts of a corpus's files."""
    paths = sorted(Path(nltk.data.find(f"corpora/{corpus}")).glob(pattern))
    return [(path.stem, path.read_text("latin1")) for path in paths]


def abc():
    files = of_nltk("abc", "*.txt")
    return [(s, name) for name, text in files for s in re.split(r"\n\s*\n", text) if len(s) > 1000]


def brown():
    [(_, index)], texts = of_nltk("brown", "cats.txt"), dict(of_nltk("brown", "c???"))
    return [(re.sub(r"/\S+", "", texts[name]), y) for name, y in map(str.split, index.splitlines())]


def questions(fine):
    lines = [line for _, text in reversed(of_nltk("qc", "t*.txt")) for line in text.splitlines()]
    pairs = (line.split(" ", 1) for line in lines)
    return [(text, y.replace(":", "-") if fine else y.split(":")[0]) for y, text in pairs]


def passages(corpus, words):
    """Speeches or books in equal pieces, each with the name of its file, such as 1961-Kennedy."""
    files = [(name, text.split()) for name, text in of_nltk(corpus, "*-*.txt")]
    pieces = ((piece, name) for name, text in files for piece in batched(text, words, strict=False))
    return [(" ".join(piece), name) for piece, name in pieces if len(piece) == words]


def tweets():
    files = of_nltk("twitter_samples", "*.json")
    return [(json.loads(line)["text"], name) for name, text in files for line in text.splitlines()]


def fortunes():
    paths = sorted(path for path in FORTUNES.iterdir() if path.is_file() and not path.suffix)
    found = (
        (text, path.name) for path in paths for text in path.read_text("latin1").split("\n%\n")
    )
    return [(re.sub(r"[\x00-\x1f]", " ", text), y) for text, y in found if 20 < len(text) < 200]


def reviews():
    files = {y: of_nltk("movie_reviews", f"{y}/*.txt")[:500] for y in ("neg", "pos")}
    return [(text, y) for y in files for _, text in files[y]]


def sentences():
    files = of_nltk("subjectivity", "*.5000")
    return [(line, name) for name, text in files for line in text.splitlines()]


INPUTS = {
    "books": lambda: largest_classes(passages("gutenberg", 500), 12, 80),
    "reviews": reviews,
    "sentences": lambda: largest_classes(sentences(), 2, 2000),
    "addresses": lambda: largest_classes(passages("state_union", 200), 50, 15),
    "presidents": lambda: [(text, y.split("-")[1]) for text, y in passages("state_union", 600)],
    "tweets": lambda: largest_classes(tweets(), 3, 1500),
    "inaugurals": lambda: largest_classes(passages("inaugural", 150), 50, 20),
    "abc": abc,
    "fortunes": lambda: largest_classes(fortunes(), 8, 400),
    "sample": lambda: whole("sample"),
    "citeseer": lambda: whole("citeseer"),
    "news": lambda: largest_classes([s for s in later_stories() if len(s[0]) > 1000], 8, 200),
    "messages": lambda: largest_classes(
        [(" ".join(text.split()[:10]), label) for text, label in later_stories()], 6, 1000
    ),
    "early-fifty": lambda: largest_classes(whole("reuters")[:5500], 50, 12),
    "fifty-classes": lambda: largest_classes(whole("reuters")[5500:], 50, 10),
    "questions": lambda: questions(fine=False),
    "fifty-questions": lambda: questions(fine=True),
    "brown": brown,
}
