"""The documents in a folder that has a folder for each class, and a file for each document."""

import os
from pathlib import Path

from .reading import Reading, read_lines

SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")


def read_folders(root: Path, encoding: str) -> Reading:
    """Classes and files are read in the order of their names, and folders within them too."""
    reading = Reading()

    def entries(folder: Path) -> list[Path]:
        paths = sorted(folder.iterdir())
        shown = [p for p in paths if p.name[0] != "." and p.name.lower() not in SYSTEM_FILES]
        reading.left_out["item of a hidden kind"] += len(paths) - len(shown)
        return shown

    def read_class(folder: Path, label: str) -> None:
        if not (paths := entries(folder)):
            reading.left_out["folder with no document"] += 1
        for path in paths:
            place = os.path.relpath(path, root)
            if path.is_dir() and not path.is_symlink():
                read_class(path, label)
            elif path.is_file():
                reading.add(place, _text(path, place, encoding), frozenset([label]), "file")
            else:
                reading.left_out["item other than a file or folder"] += 1

    top = entries(root)
    classes = [path for path in top if path.is_dir()]
    if not classes:
        raise ValueError("it needs a folder for each class; to read one of its files, name that")
    if {"train", "test"} <= {path.name.lower() for path in classes}:
        raise ValueError("it is divided already: give its train folder, and its test with --test")
    reading.left_out["file beside the class folders"] = len(top) - len(classes)
    for folder in classes:
        read_class(folder, folder.name.strip() or folder.name)
    return reading


def _text(path: Path, place: str, encoding: str) -> str:
    try:
        return "".join(read_lines(path, encoding))
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
