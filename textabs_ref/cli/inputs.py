"""The options that say what to read, and how to count it."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

from ..corpora import CORPORA, Corpus, data_folder, load_corpus, read_corpus
from ..corpora.catalogue import files_of
from ..corpora.loaders import SAMPLE
from ..experiments.compare import MAX_TERMS
from ..text.bag_of_words import BagOfWords
from ..text.stop_words import STOP_WORDS
from .running import at_least

PATH_HELP = (
    "a CSV, TSV, JSON, ARFF, SVMlight or fastText file, a folder with a folder for each class, "
    f"or one of {', '.join(CORPORA)}"
)


def add_arguments(parser: argparse.ArgumentParser, with_test: bool = True) -> None:
    add = parser.add_argument_group("reading").add_argument
    add("--text", metavar="COLUMNS", help="the text's columns, by name or by number from 1")
    add("--label", metavar="COLUMNS", help="the label's column, or a 0-or-1 column for each")
    add(
        "--label-separator",
        metavar="TEXT|none",
        help="what stands between the labels of a document",
    )
    add("--encoding", default="utf-8", metavar="NAME", help="of the documents (default: utf-8)")
    if with_test:
        add("--test", metavar="PATH", help="test documents; nothing is fitted on them")
    add = parser.add_argument_group("counting").add_argument
    add(
        "--min-df",
        type=at_least(1),
        default=1,
        metavar="N",
        help="keep terms in N documents or more (default: 1)",
    )
    add(
        "--max-terms",
        type=at_least(1),
        default=MAX_TERMS,
        metavar="N",
        help=f"keep the N commonest terms (default: {MAX_TERMS})",
    )
    add(
        "--stop-words",
        metavar="FILE|none",
        help="a UTF-8 file of words to leave out (default: English function words)",
    )
    add("--no-stem", action="store_true", help="count words, not Porter's stems")


def corpus_name(args: argparse.Namespace) -> str | None:
    """The known corpus that PATH names, if any. A file of that name comes first; a folder, such
    as the one that `fetch` makes, is reached as ./NAME."""
    if args.path is None:
        return "sample"
    return args.path if args.path in CORPORA and not Path(args.path).is_file() else None


def read(args: argparse.Namespace, with_test: bool = True) -> tuple[Corpus, BagOfWords]:
    test = args.test if with_test else None
    options = (args.text, args.label, args.encoding, test, args.label_separator)
    if name := corpus_name(args):
        if with_test and (args.text or args.label or test or args.label_separator):
            raise ValueError(
                f"--text, --label, --label-separator and --test are for your own files, "
                f"and {name} is a known corpus; for a folder of that name, write ./{name}"
            )
        corpus = load_corpus(name)
    else:
        corpus = read_corpus(args.path, *options)
    if corpus.counts and (args.stop_words or args.no_stem):
        raise ValueError(f"{args.path} holds counts, and no words for --stop-words or --no-stem")
    return corpus, BagOfWords(args.min_df, args.max_terms, stop_words(args), not args.no_stem)


def stop_words(args: argparse.Namespace) -> frozenset[str]:
    if args.stop_words is None:
        return STOP_WORDS
    if args.stop_words.lower() == "none":
        return frozenset()
    try:
        return frozenset(Path(args.stop_words).read_text("utf-8-sig").split())
    except UnicodeDecodeError as error:
        raise ValueError(f"--stop-words {args.stop_words} is not UTF-8: {error}") from None
    except OSError as error:
        raise ValueError(f"cannot read --stop-words {args.stop_words}: {error.strerror}") from None


def check_outputs(outputs: Iterable[Path], args: argparse.Namespace) -> None:
    """Refuse files that would replace an input, land in an input's folder, or not be written."""
    name = corpus_name(args)
    given = [SAMPLE, *(data_folder() / f.path for f in files_of(name))] if name else [args.path]
    inputs = [Path(p) for p in (*given, args.test, args.stop_words) if p and Path(p).exists()]
    for output in outputs:
        try:
            places = [p for p in (output.resolve(), *output.resolve().parents) if p.exists()]
            for path in inputs:
                if any(map(path.samefile, places)):
                    raise ValueError(f"--out would write {output} over or into the input {path}")
            if output.exists() and not output.is_file():
                raise ValueError(f"--out cannot write {output}: it is not an ordinary file")
            output.parent.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=output.parent).close()
        except OSError as error:
            raise ValueError(f"--out cannot write in {output.parent}: {error.strerror}") from None
