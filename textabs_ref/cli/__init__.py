"""The command line. Exit status: 0 done, 1 the oracle found a fault, 2 bad input or usage."""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import NoReturn

from .. import __version__
from ..base.visible import visible
from . import classify, compare, features, fetch, oracle, reproduce
from .streams import dependable

COMMANDS = {
    "compare": (compare, "compare representations and classifiers on a corpus"),
    "classify": (classify, "fit on labelled texts, and label new ones"),
    "features": (features, "write a representation as SVMlight or ARFF"),
    "reproduce": (reproduce, "rerun a paper's experiments"),
    "fetch": (fetch, "download the papers' corpora"),
    "oracle": (oracle, "judge another implementation"),
}
EXAMPLES = """examples:
  textabs-ref compare                      on the bundled sample, offline
  textabs-ref compare reviews.csv --out report
  textabs-ref classify reviews.csv new.txt --explain
  textabs-ref fetch && textabs-ref reproduce zeng
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(visible(message))


def make_parser() -> argparse.ArgumentParser:
    keep_lines = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="textabs-ref",
        description="Fewer features for a text classifier: abstraction, PLS and their rivals.",
        epilog=EXAMPLES,
        formatter_class=keep_lines,
    )
    parser.add_argument("--version", action="version", version=f"textabs-ref {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (module, summary) in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, formatter_class=keep_lines
        )
        module.add_arguments(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with (
            dependable(sys.stdout) as out,
            dependable(sys.stderr) as err,
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            args = make_parser().parse_args(argv)
            status: int = COMMANDS[args.command][0].run(args)
    except KeyboardInterrupt:
        return _stop("interrupted", 130)
    except BrokenExecutor:
        return _stop("a worker process died; if memory ran out, try a smaller --jobs", 2)
    except MemoryError:
        return _stop("memory ran out: try a lower --max-terms, or fewer documents", 2)
    except (ValueError, OSError) as error:
        return _stop(f"error: {error}", 2)
    return status


def _stop(message: str, status: int) -> int:
    with suppress(OSError), dependable(sys.stderr) as err:
        print("textabs-ref:", "\n".join(map(visible, message.split("\n"))), file=err)
    return status
