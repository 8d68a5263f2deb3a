"""Where the data comes from: each source's credit and terms, and the files that it consists of.

`manifest.tsv`, beside this module, pins each file by its size, its SHA-256 and an address.
"""

from pathlib import Path
from typing import NamedTuple

MANIFEST = Path(__file__).with_name("manifest.tsv")


class Source(NamedTuple):
    """A corpus or word list, as it is presented to someone about to download it."""

    title: str
    credit: str
    terms: str


class File(NamedTuple):
    """One file of a source. `path` is relative to the data folder."""

    source: str
    path: str
    size: int
    sha256: str
    url: str

    def matches(self, content: bytes) -> bool:
        """Whether these bytes are this file."""
        from hashlib import sha256  # slow to import, and the sample does not need it

        return len(content) == self.size and sha256(content).hexdigest() == self.sha256


SOURCES = {
    "sample": Source(
        title="titles and abstracts of invented papers, bundled with the package",
        credit="written by a language model for this project",
        terms="those of the package",
    ),
    "citeseer": Source(
        title="titles and abstracts of computer science papers, from CiteSeer",
        credit="Giles, Bollacker and Lawrence (1998); Lu and Getoor (2003); "
        "this copy is from TAPE, by He et al.",
        terms="the copy states none",
    ),
    "cora-ml": Source(
        title="abstracts of machine learning papers, from Cora",
        credit="McCallum, Nigam, Rennie and Seymore (2000); Bojchevski and Günnemann (2018)",
        terms="for research; cite the authors",
    ),
    "cora-linqs": Source(
        title="machine learning papers from Cora, as the LINQS group's binary word vectors",
        credit="Lu and Getoor (2003); Sen et al. (2008)",
        terms="the copy states none",
    ),
    "reuters": Source(
        title="Reuters-21578, Distribution 1.0: newswire stories of 1987",
        credit="Reuters Ltd., Carnegie Group and David D. Lewis; "
        "http://kdd.ics.uci.edu/databases/reuters21578/reuters21578.html",
        terms="for research purposes only; reuters21578/README.txt says how to acknowledge it",
    ),
    "smart": Source(
        title="the stop list of the SMART retrieval system",
        credit="the SMART project, Cornell University",
        terms="the copy states none",
    ),
    "porter": Source(
        title="words and their stems, for testing both variants of Porter's stemmer",
        credit="Martin Porter and Richard Boulton",
        terms="BSD 3-clause for the 1980 list (porter/1980/COPYING); the revised list states none",
    ),
}


def files_of(name: str) -> list[File]:
    """The files of a source. The sample is bundled, so it has none."""
    if name not in SOURCES:
        raise ValueError(f"unknown corpus or word list {name!r}: choose from {', '.join(SOURCES)}")
    _header, *lines = MANIFEST.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return [
        File(source, path, int(size), sha256, url)
        for source, path, size, sha256, url in rows
        if source == name
    ]
