"""Reuters-21578 as Zeng et al. use it: the ModApte split, and the 90 categories in both parts.

The files are SGML in Latin-1, and no XML parser accepts them. Their markup is regular, though,
and a `<` in a story is always escaped, so a few patterns read them exactly.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .catalogue import files_of
from .corpus import Corpus
from .storage import read_verified

MOD_APTE_TAG = re.compile(r'<REUTERS TOPICS="YES" LEWISSPLIT="(TRAIN|TEST)"')
CATEGORY = re.compile(r"<D>([^<]*)</D>")
CONTROL_CHARACTER = re.compile(r"&#\d+;")  # left by the wire service; no other is numbered


class Story(NamedTuple):
    part: str  # "TRAIN" or "TEST"
    topics: frozenset[str]
    text: str


def load_reuters() -> Corpus:
    """The 7,770 training stories and then the 3,019 test stories, each in the files' order."""
    stories = [
        story
        for file in files_of("reuters")
        if file.path.endswith(".sgm")
        for story in mod_apte_stories(read_verified(file).decode("latin-1"))
    ]
    return corpus_of(stories)


def corpus_of(stories: list[Story]) -> Corpus:
    """Keep the categories that occur in both parts, and the stories that have one of them."""
    categories = _topics_in(stories, "TRAIN") & _topics_in(stories, "TEST")
    kept = [story for story in stories if story.topics & categories]
    train = [story for story in kept if story.part == "TRAIN"]
    test = [story for story in kept if story.part == "TEST"]
    texts = [story.text for story in train + test]
    labels = [story.topics & categories for story in train + test]
    return Corpus("reuters", texts, labels, list(labels), train_size=len(train))


def _topics_in(stories: list[Story], part: str) -> set[str]:
    return {topic for story in stories if story.part == part for topic in story.topics}


def mod_apte_stories(sgml: str) -> Iterator[Story]:
    """The stories of one file that the ModApte split uses."""
    for markup in sgml.split("</REUTERS>"):
        if tag := MOD_APTE_TAG.search(markup):
            topics = frozenset(CATEGORY.findall(_content("TOPICS", markup)))
            yield Story(tag[1], topics, _story_text(markup))


def _story_text(markup: str) -> str:
    """The title and the body. A brief story has no body, and an unprocessed one has neither."""
    text = _content("TITLE", markup) + "\n" + _content("BODY", markup)
    if text.isspace():
        text = _content("TEXT", markup)
    return CONTROL_CHARACTER.sub(" ", text).replace("&lt;", "<").replace("&amp;", "&").strip()


def _content(element: str, markup: str) -> str:
    """What lies between an element's tags; empty if there is no such element.

    >>> _content("TEXT", '<DATE>1987</DATE><TEXT TYPE="UNPROC">Wheat rose.</TEXT>')
    'Wheat rose.'
    """
    _, _, after_name = markup.partition(f"<{element}")
    _, _, after_tag = after_name.partition(">")
    return after_tag.partition(f"</{element}>")[0]
