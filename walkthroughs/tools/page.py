"""A walkthrough's output. It is printed as it comes, and saved at the end as a Markdown page."""

import argparse
import builtins
import io
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from textabs_ref import Corpus, load_corpus, oracle
from textabs_ref.report import svg, terminal
from textabs_ref.report.blocks import Block, Chart, Heading, Paragraph, Report, Table

from . import markdown

OUT = Path(__file__).parent.parent / "out"
ONE_LABEL = ("sample", "citeseer", "cora-ml")


def shown(value: Any, places: int = 3) -> str:
    """A number, a vector or a set of labels as a reader would write it.

    >>> shown([2.0, 1 / 3, -1e-17]), shown({"b", "a"}), shown(1200)
    ('(2, 0.333, 0)', 'a, b', '1,200')
    """
    if isinstance(value, float):
        whole = abs(value - round(value)) < 1e-9
        return f"{value:z,.{0 if whole else places}f}"
    if isinstance(value, list | tuple):
        return f"({', '.join(shown(x, places) for x in value)})"
    if isinstance(value, set | frozenset):
        return ", ".join(sorted(value)) or "none"
    return f"{value:,}" if isinstance(value, int) else str(value)


class Page:
    """Opens a walkthrough. A script takes its corpus from the command line, a notebook from here.

    Only a walkthrough that can work with `label_sets` is offered Reuters.
    """

    def __init__(
        self,
        title: str,
        question: str,
        passage: str,
        corpus: str = "sample",
        label_sets: bool = False,
    ) -> None:
        self._caller = sys._getframe(1)
        spec = self._caller.f_globals.get("__spec__")
        self._script = Path(spec.origin) if spec and spec.parent == "walkthroughs" else None
        self._outputs: list[markdown.Output] = []
        self._out = OUT
        if self._script:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(errors="backslashreplace")
            corpora = [*ONE_LABEL, "reuters"] if label_sets else ONE_LABEL
            self._corpus, self._out = _from_command_line(self._script.stem, corpus, corpora)
        else:
            self._corpus = load_corpus(corpus)
        self.is_sample = self._corpus.name == "sample"
        self._emit(terminal.render(Report(title, [])), f"# {title}")
        self.say(f"{question}\n\nHave open: {passage}")

    def section(self, title: str) -> None:
        self._emit(_for_terminal(Heading(title)), f"## {title}")

    def say(self, prose: str) -> None:
        """Paragraphs, parted by blank lines. One that starts with "$" is a formula."""
        for paragraph in re.split(r"\n\s*\n", prose.strip()):
            if paragraph.lstrip().startswith("$"):
                self.verbatim(re.sub(r"(?m)^ *\$ ", "", paragraph))
            else:
                text = " ".join(paragraph.split())
                self._emit(_for_terminal(Paragraph(text)), markdown.inline(text))

    def of_sample(self, prose: str) -> None:
        """A remark that is true of the sample's results, and may not be of another corpus's."""
        if self.is_sample:
            self.say(prose)

    def verbatim(self, text: object) -> None:
        self._emit(textwrap.indent(str(text), "    "), markdown.fenced(str(text), "text"))

    def table(
        self, title: str, header: Sequence[Any], rows: Iterable[Sequence[Any]], places: int = 3
    ) -> None:
        """Columns of numbers stand to the right."""
        rows = list(rows)
        align = "".join(
            "r" if any(isinstance(x, int | float) for x in column) else "l" for column in zip(*rows)
        )
        cells = zip(*(_cells(column, places) for column in zip(*rows)))
        table = Table(title, [*map(str, header)], [*cells], align)
        self._emit(_for_terminal(table), markdown.table(table))

    def chart(self, chart: Chart) -> None:
        picture, path = svg.render(chart), self._out / f"{chart.name}.svg"
        _write(path, picture)
        self._emit(f"[Picture: {chart.title}. Open {path}]", markdown.image(chart.title, path.name))
        if display := getattr(builtins, "display", None):  # which IPython provides
            display({"image/svg+xml": picture}, raw=True)

    def corpus(self) -> Corpus:
        """Starts the part of a walkthrough that works on whole documents."""
        corpus = self._corpus
        self.section("On the sample" if self.is_sample else f"On {corpus.name}")
        classes = len(frozenset[str]().union(*corpus.label_sets))
        self.say(f"There are {len(corpus.texts):,} documents in {classes} classes. {corpus.note}")
        return corpus

    def mark(
        self, operation: str, answer: Callable[..., Any], inputs: Sequence[Any] = (None,)
    ) -> None:
        """Ends a walkthrough: the oracle judges `answer` on these inputs, or on its own cases."""
        passed = 0
        for given in inputs:
            verdict = oracle.check(operation, answer, inputs=given, shrink_seconds=1)
            if not verdict:
                break
            passed += verdict.accepted
        if verdict.fault and verdict.fault.found.endswith("NotImplementedError"):
            where = f"`walkthroughs/{self._script.name}`" if self._script else "this cell"
            self.say(f"""
                The exercise is waiting for you. In {where}, replace `raise NotImplementedError`
                with your code and run it again: the oracle will mark it. A solution is in
                `tests/walkthroughs/solutions.py`.
            """)
        elif verdict:
            self.say(f"Right: the oracle accepts your answer on all {passed} cases.")
        else:
            verdict.replay = None
            self.say("Not yet. This is the first thing that the oracle found wrong:")
            self.verbatim(verdict)
        if self._script:
            path = self._out / f"{self._script.stem}.md"
            _write(path, markdown.page(self._script, self._outputs))
            _print(f"[All of this, with its code and pictures: {path}]")

    def _emit(self, for_terminal: str, for_page: str) -> None:
        _print(for_terminal)
        self._outputs.append(markdown.Output(self._caller.f_lineno, for_page))


def _from_command_line(name: str, default: str, corpora: Sequence[str]) -> tuple[Corpus, Path]:
    parser = argparse.ArgumentParser(prog=f"python -m walkthroughs.{name}")
    parser.add_argument("--corpus", choices=corpora, default=default, help="(default: %(default)s)")
    parser.add_argument(
        "--out", type=Path, default=OUT, help="for pictures and page (default: walkthroughs/out)"
    )
    args = parser.parse_args()
    try:
        corpus = load_corpus(args.corpus)
        args.out.mkdir(parents=True, exist_ok=True)
    except (ValueError, OSError) as error:
        parser.error(str(error))
    return corpus, args.out


def _cells(column: Sequence[Any], places: int) -> list[str]:
    """If one number in a column needs decimals, all get them."""
    cells = [shown(x, places) for x in column]
    if any(isinstance(x, float) and "." in cell for x, cell in zip(column, cells)):
        return [f"{x:z,.{places}f}" if isinstance(x, float) else c for x, c in zip(column, cells)]
    return cells


def _for_terminal(block: Block) -> str:
    return terminal.render(Report("", [block])).strip("\n")


def _print(text: str) -> None:
    try:
        print(text.rstrip("\n"), end="\n\n", flush=True)
    except BrokenPipeError:  # the pager was closed; the last flush must not complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit()


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
