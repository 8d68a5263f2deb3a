"""The documents in a folder that has a folder for each class, and a file for each document."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from .files import WrongEncoding, read_lines
from .table import Options, Row, Table, without_columns

SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")
PART = re.compile(r"(?<![a-z])(train|test|val|valid|dev|eval)(ing|u?ation|set)?(?![a-z])", re.I)


def read_folders(root: Path, options: Options) -> Table:
    """Names are taken in the order of their code points, which is the same on every system."""
    table = without_columns("a folder", [], options)
    table.unit = "file"

    def entries(folder: Path) -> list[Path]:
        paths = sorted(folder.iterdir(), key=lambda path: (_composed(path.name), path.name))
        shown = [p for p in paths if p.name[0] != "." and p.name.lower() not in SYSTEM_FILES]
        table.left_out["item of a hidden kind"] += len(paths) - len(shown)
        table.left_out["folder with no document"] += not shown
        return shown

    def files(paths: list[Path]) -> Iterator[Path]:
        for path in paths:
            if path.is_dir() and (path.parent == root or not path.is_symlink()):
                yield from files(entries(path))
            elif path.is_file():
                yield path
            else:
                table.left_out["item other than a file or folder"] += 1

    top = entries(root)
    classes = [path for path in top if path.is_dir()] if options.labelled else top
    table.left_out["file beside the class folders"] = len(top) - len(classes)
    paths = [path.relative_to(root) for path in files(classes)]
    if options.labelled:
        _check_classes([folder.name for folder in classes], paths)
    for path, text in zip(paths, _texts(root, paths, options.encoding)):
        label = _composed(path.parts[0])
        table.rows.append(Row(path.as_posix(), [text, (label,)]))
    return table


def _composed(name: str) -> str:
    """macOS may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def _check_classes(names: list[str], paths: list[Path]) -> None:
    if not names:
        raise ValueError("it needs a folder for each class; to read one of its files, name that")
    nested = {path.parts[0] for path in paths if len(path.parts) > 2}
    parts = [name for name in names if PART.search(name)]
    is_divided = len(parts) > 1 and (parts == names or len(nested.intersection(parts)) > 1)
    if is_divided or {"train", "test"} <= set(map(str.lower, names)):
        raise ValueError(
            f"it is divided already, into {', '.join(parts)}: give the training folder, "
            "and another with --test"
        )
    if len(names) == 1 and paths and all(len(path.parts) > 2 for path in paths):
        raise ValueError(f"it holds one folder, {names[0]}, which holds the classes: give that")


def _texts(root: Path, paths: list[Path], encoding: str) -> list[str]:
    """Another --encoding is advised only if it would not garble the files that read well."""
    texts, wrong = [], []
    for path in paths:
        try:
            texts.append("".join(read_lines(root / path, encoding)))
        except WrongEncoding as error:
            wrong.append((path, *error.args))
        except ValueError as error:
            raise ValueError(f"{path.as_posix()}: {error}") from None
    if wrong:
        path, fault, remedy = wrong[0]
        if texts and (len(wrong) == 1 or not all(map(str.isascii, texts))):
            remedy = f"save that file as {encoding}, like the others, or remove it"
        more = f" (and so with {len(wrong) - 1:,} more)" * (len(wrong) > 1)
        raise ValueError(f"{path.as_posix()}: {fault}{more}: {remedy}")
    return texts
