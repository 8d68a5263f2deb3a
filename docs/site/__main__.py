"""`python -m docs.site [FOLDER]` builds the manual and the lessons into a static site.

The pages are laid out in a scratch folder as they are in the repository, so their links hold, and
Sphinx builds from there with the settings of `conf.py`.
"""

import argparse
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.cmd.build import build_main

from . import lessons, papers, runtime, source
from .source import HERE, LINK, ROOT, write

PAPERS = ["docs/site/caragea.md", "docs/site/zeng.md"]
BESIDE_THE_PAPERS = ["docs/paper-map.md", "docs/readings.md", "docs/derivations.md"]
COURSE = "walkthroughs/README.md"


def main() -> None:
    parser = argparse.ArgumentParser("python -m docs.site", description="Build the static site.")
    default = ROOT / "build" / "site"
    parser.add_argument("folder", type=Path, nargs="?", default=default, help="default: build/site")
    folder = parser.parse_args().folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        build(folder)
    except (ValueError, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")
    print(f"The site is in {folder}")


def build(folder: Path) -> None:
    """A build that fails changes nothing in the folder."""
    with TemporaryDirectory() as scratch:
        stage, built = Path(scratch, "stage"), Path(scratch, "built")
        runtime.install(built / "_static")
        pages = manual() | lessons.pages(built / "notebooks")
        pages["index.md"] = front(pages)
        for name, text in source.with_files(pages, stage).items():
            write(stage / name, text)
        options = ["--quiet", "--fail-on-warning", "-c", str(HERE), "-d", f"{scratch}/doctrees"]
        if build_main([*options, str(stage), str(built)]):
            raise ValueError("Sphinx found the faults above, so the site was not written")
        shutil.copytree(built, folder, dirs_exist_ok=True)


def manual() -> dict[str, str]:
    """Markdown, by its path in the repository."""
    names = [COURSE, *source.matching("docs/**/*.md")]
    pages = {name: (ROOT / name).read_text("utf-8") for name in names}
    return pages | {name: papers.page(pages[name]) for name in PAPERS}


def front(pages: Iterable[str]) -> str:
    """The README, with three doors under its title, and the contents for the side of each page."""
    readme = (ROOT / "README.md").read_text("utf-8")
    course = [COURSE, *(name for name in pages if name.startswith("docs/walkthroughs/"))]
    last_section = readme.rpartition("\n## ")[2]  # which lists the manual, and so gives its order
    listed = [link["path"] for link in LINK.finditer(last_section)]
    others = {*pages} - {*PAPERS, *BESIDE_THE_PAPERS, *course}
    in_order = [name for name in dict.fromkeys([*listed, *sorted(others)]) if name in others]
    parts = {
        "The papers": [*PAPERS, *BESIDE_THE_PAPERS],
        "The course": course,
        "The manual": [*in_order, source.CONTENTS],
    }
    doors = (HERE / "doors.html").read_text("utf-8")
    contents = (
        "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *names, "```"])
        for caption, names in parts.items()
    )
    title, rest = readme.split("\n\n", 1)
    return "\n\n".join([title, doors, rest, *contents])


if __name__ == "__main__":
    main()
