"""The map leaves nothing out, no link in the manual is dead, and the derivations run."""

import ast
import doctest
import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAP, DERIVATIONS = ROOT / "docs" / "paper-map.md", ROOT / "docs" / "derivations.md"
PAGES = [
    ROOT / "README.md",
    ROOT / "walkthroughs" / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
]
LINK = re.compile(r"\[([^\]]*)\]\(([^)\s]+)\)")

NUMBERED = {
    "Caragea et al.": {"Eq.": 5, "Algorithm": 1, "Figure": 3, "Table": 2},
    "Zeng, Wang and Nie": {"Eq.": 5, "Figure": 3},
}
UNNUMBERED = {
    "Caragea et al.": {"AIC and BIC", '"Constructing abstract features"', '"Topic Models"'},
    "Zeng, Wang and Nie": {"Deflation", "ltc", "LSI"},
}


def entries(paper):
    """The cells of each row of a paper's table, by the first of them."""
    section = MAP.read_text("utf-8").split(f"## {paper}\n")[1].split("\n## ")[0]
    rows = [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| ")]
    return {item: cells for item, *cells in rows[2:]}


@cache
def definitions(path):
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    return {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("paper", NUMBERED)
def test_every_equation_algorithm_figure_and_table_has_an_entry(paper):
    numbered = {f"{kind} {i + 1}" for kind, count in NUMBERED[paper].items() for i in range(count)}
    assert (numbered | UNNUMBERED[paper]) - entries(paper).keys() == set()


@pytest.mark.parametrize("paper", NUMBERED)
def test_every_entry_leads_to_code_a_test_and_a_walkthrough(paper):
    for item, (_, *cells) in entries(paper).items():
        folders = ["../textabs_ref/", "../tests/", "walkthroughs/"]
        for cell, folder in zip(cells, folders, strict=True):
            targets = [target for _, target in LINK.findall(cell)]
            assert targets and all(target.startswith(folder) for target in targets), item


@pytest.mark.parametrize("paper", NUMBERED)
def test_the_first_link_of_all_but_the_tables_leads_to_the_literal_code(paper):
    for item, (_, code, *_) in entries(paper).items():
        assert item.startswith("Table") or "/literal/" in LINK.findall(code)[0][1], item


@pytest.mark.parametrize("paper", NUMBERED)
def test_an_entrys_walkthroughs_name_some_of_its_code(paper):
    for item, (_, code, _, walkthroughs) in entries(paper).items():
        pages = [(MAP.parent / page).read_text("utf-8") for _, page in LINK.findall(walkthroughs)]
        names = "|".join(text.strip("`") for text, _ in LINK.findall(code))
        assert item.startswith("Table") or re.search(rf"\b({names})[(`]", "".join(pages)), item


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    """A link whose text is a `name` must lead to the file that defines it."""
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    for text, target in LINK.findall(prose):
        if "://" in target:  # tests use no network
            continue
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        assert path.is_file(), target
        assert not anchor or anchor in anchors(path), target
        if path.suffix == ".py" and text.startswith("`") and text.strip("`").isidentifier():
            assert text.strip("`") in definitions(path), f"{text} is not in {target}"


def test_the_derivations_examples_run():
    failed, tried = doctest.testfile(str(DERIVATIONS), module_relative=False, encoding="utf-8")
    assert tried and not failed
