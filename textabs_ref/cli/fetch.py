"""`fetch [NAME...]`: download corpora and word lists, after showing their credit and terms."""

import argparse
import sys

from ..base.visible import visible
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
    from ..corpora.download import DownloadError, fetch  # urllib is slow to import

    # Every name is looked up first, so that a misspelt one costs no download.
    sources = {name: files_of(name) for name in args.names or SOURCES}
    print(visible(f"Data folder: {data_folder()}"))
    failures = []
    for name, files in sources.items():
        _introduce(name)
        try:
            print(f"  {_outcome(len(fetch(name, _show_progress)), len(files))}")
        except DownloadError as error:
            print("  Failed; the cause is given at the end.")
            failures.append(f"{name}: {error}")
    if failures:
        raise DownloadError("\n".join([f"{len(failures)} of {len(sources)} failed.", *failures]))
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
