"""`fetch [NAME...]`: download corpora and word lists, after showing their credit and terms."""

import argparse
import sys

from ..corpora import data_folder
from ..corpora.catalogue import SOURCES, File, files_of

EXAMPLES = """examples:
  textabs-ref fetch                        everything
  textabs-ref fetch reuters smart          what `reproduce zeng` needs
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"any of {', '.join(SOURCES)} (default: all); files go into the folder that "
        "TEXTABS_DATA names, or else your cache folder",
    )


def run(args: argparse.Namespace) -> int:
    from ..corpora.download import fetch  # urllib is slow to import; no other command needs it

    # Every name is looked up first, so that a misspelt one costs no download.
    sources = {name: files_of(name) for name in args.names or SOURCES}
    print(f"Data folder: {data_folder()}")
    for name, files in sources.items():
        _introduce(name)
        downloaded = fetch(name, _show_progress)
        print(f"  {_outcome(len(downloaded), len(files))}")
    return 0


def _introduce(name: str) -> None:
    title, credit, terms = SOURCES[name]
    print(f"\n{name}: {title}\n  Credit: {credit}\n  Terms: {terms}", flush=True)


def _show_progress(file: File, received: int) -> None:
    """A line for each file. On a terminal it counts up in place; the next print overwrites it."""
    line = f"  {file.path}: {received:,} of {file.size:,} bytes"
    if received == file.size:
        print(line, file=sys.stderr)
    elif sys.stderr.isatty():
        print(line, end="\r", file=sys.stderr, flush=True)


def _outcome(downloaded: int, total: int) -> str:
    if not downloaded:
        return "Already in place."
    return f"Downloaded and verified: {downloaded} of {total} files."
