import re
from xml.etree import ElementTree

from textabs_ref.report import blocks
from textabs_ref.report.blocks import Branch, Chart, Heading, Paragraph, Report, Table, Tree
from textabs_ref.report.html import render


def page(*content):
    """The page is also well-formed XML, so a strict parser can read it."""
    return ElementTree.fromstring(render(Report("Title", content)).encode())


def report_of(text):
    series = blocks.Series(text, [blocks.Point(1, 1, label=text)])
    return Report(
        text,
        [
            Heading(text),
            Paragraph(text),
            Table(text, [text], [[text]], "l", text),
            Heading(text),
            Chart(text, text, text, text, [series], note=text),
            Tree(text, Branch(text, text, [Branch(text, text)]), text),
        ],
    )


def test_every_string_stays_text():
    plain = ElementTree.fromstring(render(report_of("PLAIN")))
    odd = ElementTree.fromstring(render(report_of('"><b>&\x00\ufffe\ud800')).encode())
    assert [e.tag for e in odd.iter()] == [e.tag for e in plain.iter()]
    shown = "".join(odd.itertext()).count(r'"><b>&\x00\ufffe\ud800')
    assert shown == "".join(plain.itertext()).count("PLAIN") == 24


def test_the_page_needs_nothing_else():
    assert not re.search(r'<script|<link|src=|url\(|@import|href="[^#]', render(report_of("a")))


def test_contents_lead_to_their_headings_even_when_two_are_alike():
    root = page(Heading("A"), Chart("c", "", "", "", []), Heading("B"), Heading("A"))
    targets = [(f"#{e.get('id')}", e.text) for e in root.findall(".//*[@id]")]
    assert [(a.get("href"), a.text) for a in root.iter("a")] == targets
    assert len(dict(targets)) == 3


def test_consecutive_charts_share_a_grid_and_notes_are_captions():
    a, b, c = (Chart(name, name, "x", "y", [], note=name) for name in "abc")
    grids = page(a, b, Paragraph("between"), c).findall(".//div[@class='charts']")
    assert [[e.text for e in grid.iter("figcaption")] for grid in grids] == [["a", "b"], ["c"]]
    assert [len(grid.findall("figure/{*}svg")) for grid in grids] == [2, 1]


def test_columns_are_names_prose_or_numbers():
    rows = [["MI", "words " * 9, "1.5"], ["LDA", "few", "2.5"]]
    root = page(Table("T", ["a", "b", "c"], rows, "llr"))
    assert [[cell.text for cell in row] for row in root.iter("tr")] == [["a", "b", "c"], *rows]
    for row in root.iter("tr"):
        assert [cell.get("class") for cell in row] == ["name", "prose", "number"]


def test_a_deep_tree_nests_with_two_levels_open():
    branch = Branch("last")
    for depth in range(100):
        branch = Branch(f"node {depth}", children=[Branch("leaf"), branch])
    root = page(Tree("T", branch))
    assert ["open" in e.attrib for e in root.iter("details")] == [True] * 2 + [False] * 98
    assert [e.text for e in root.findall(".//" + "details/" * 100 + "div")] == ["leaf", "last"]
