"""The two commands: one lesson in a terminal, and the whole course into a folder."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

from ..base.visible import visible
from . import html, markdown, notebook, running, terminal
from .content import Cell, Code, Figure, Question
from .documents import is_named, read
from .exercises import exercise_in, mark
from .marking import Exercise

READING = {
    "text": "the text's columns, by name or by number from 1",
    "label": "the label's column, or a 0-or-1 column for each",
    "label_separator": "what stands between the labels of a document, or none",
    "encoding": "of the documents (default: utf-8)",
}


def main(file: str) -> NoReturn:
    """Give the lesson in this file to a terminal, and end the program. A lesson starts with it."""
    script = Path(file)
    parser = _parser(f"python -m walkthroughs.{script.stem}")
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="for the figures, the page and your exercise")
    add("--mark", action="store_true", help="only mark your answer to the exercise")
    add("--answers", action="store_true", help="print the answers to the questions too")
    parser.set_defaults(out=script.parent / "out")
    _finish(parser, lambda args: (_mark if args.mark else _teach)(script, args))


def course(folder: Path) -> NoReturn:
    """Write all of a folder's lessons as pages, as notebooks, or as both."""
    parser = _parser("python -m walkthroughs")
    add = parser.add_argument
    add("--notebooks", type=Path, metavar="DIR", help="write each lesson as a Jupyter notebook")
    add("--out", type=Path, metavar="DIR", help="write pages (by default, to walkthroughs/out)")
    _finish(parser, lambda args: _publish(folder, args))


def _parser(program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(program)
    add = parser.add_argument_group("the documents").add_argument
    add("--corpus", default="sample", metavar="PATH", help="whatever `compare` reads")
    for name, meaning in READING.items():
        add("--" + name.replace("_", "-"), help=meaning)
    return parser


def _finish(parser: argparse.ArgumentParser, work: Callable[[argparse.Namespace], int]) -> NoReturn:
    args = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        sys.exit(work(args))
    except BrokenPipeError:  # the pager was closed; the last flush must not complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit()
    except (ValueError, OSError) as error:
        parser.exit(2, f"{parser.prog}: {visible(str(error))}\n")


def _corpus(args: argparse.Namespace) -> dict[str, str]:
    """The arguments of `lesson.corpus`. It is read once here, so that a fault is told at once."""
    reading = {name: value for name in READING if (value := getattr(args, name))}
    read(args.corpus, **reading)
    return {
        "corpus": args.corpus if is_named(args.corpus) else os.path.abspath(args.corpus)
    } | reading


def _teach(script: Path, args: argparse.Namespace) -> int:
    corpus, cells = _corpus(args), []
    args.out.mkdir(parents=True, exist_ok=True)
    for cell in running.cells(script, **corpus):
        cells.append(cell)
        for text in filter(None, _told(cell, script, args)):
            print(text, end="\n\n")
    _write(args.out, markdown.files(running.assembled(script, cells)))
    print(f"All of this, as a page: {args.out / script.stem}.md")
    return 0


def _told(cell: Cell, script: Path, args: argparse.Namespace) -> Iterator[str]:
    """A cell's text, and where to find what a terminal cannot show."""
    yield terminal.render(cell)
    if isinstance(cell, Question):
        yield terminal.plain(cell.answer) if args.answers else "(--answers prints the answer.)"
    if isinstance(cell, Exercise):
        answer = _answer_file(script, args)
        if not answer.exists():
            answer.write_text(cell.starter, "utf-8")
        yield f"Write the body in {answer}, and run this again with --mark."
    for output in cell.outputs if isinstance(cell, Code) else ():
        if isinstance(output, Figure):
            _write(args.out, {f"{output.name}.html": html.page(output)})
            yield f"{terminal.render(output)}\n[Open {args.out / output.name}.html]"
        else:
            yield terminal.render(output)


def _answer_file(script: Path, args: argparse.Namespace) -> Path:
    return Path(args.out, f"{script.stem}_exercise.py")


def _mark(script: Path, args: argparse.Namespace) -> int:
    exercise, answer = exercise_in(script.read_text("utf-8")), _answer_file(script, args)
    if not answer.exists():
        _write(args.out, {answer.name: exercise.starter})
    marking = mark(exercise.name, answer.read_text("utf-8-sig"))
    print(f"Marking {answer}\n\n{marking.text}")
    return 0 if marking.right else 1


def _publish(folder: Path, args: argparse.Namespace) -> int:
    """A notebook that is there already may hold a learner's work, and is never replaced."""
    corpus, scripts = _corpus(args), sorted(folder.glob("[0-9][0-9]_*.py"))
    pages = args.out or (None if args.notebooks else folder / "out")
    books = [args.notebooks / f"{script.stem}.ipynb" for script in scripts if args.notebooks]
    if taken := [book for book in books if book.exists()]:
        raise ValueError(f"{taken[0]} exists, and may hold your work: choose another folder")
    for script, following in zip(scripts, [*(s.stem for s in scripts[1:]), None]):
        lesson = running.run(script, **corpus)
        if pages:
            _write(pages, markdown.files(lesson, following))
            print(pages / f"{lesson.name}.md")
        if args.notebooks:
            _write(args.notebooks, {f"{lesson.name}.ipynb": notebook.render(lesson)})
            print(args.notebooks / f"{lesson.name}.ipynb")
    return 0


def _write(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
