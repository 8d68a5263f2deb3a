import pytest
from hypothesis import given
from hypothesis import strategies as st

from textabs_ref.report.blocks import Branch, Chart, Heading, Paragraph, Report, Table, Tree
from textabs_ref.report.terminal import render


def lines_of(block, width=100):
    return render(Report("T", [block]), width).splitlines()[3:]


def test_prose_wraps_and_pictures_are_left_out():
    blocks = [
        Heading("Method"),
        Chart("c", "Chart", "x", "y", []),
        Tree("Tree", Branch("root")),
        Paragraph("one two three four"),
    ]
    assert render(Report("T", blocks), 9) == "T\n=\n\nMethod\n------\n\none two\nthree\nfour\n"


def test_two_prose_columns_share_the_width():
    rows = [
        ["abstractions beat selected words", "holds", "better at nine sizes of ten"],
        ["short", "in part", "none"],
    ]
    assert lines_of(
        Table("Ledger", ["claim", "verdict", "evidence"], rows, "lll", "Note."), 47
    ) == [
        "Ledger",
        "claim               verdict  evidence",
        "------------------  -------  ------------------",
        "abstractions beat   holds    better at nine",
        "selected words               sizes of ten",
        "",
        "short               in part  none",
        "Note.",
    ]


def test_numbers_stay_whole_while_their_header_wraps():
    table = Table("", ["mean accuracy"], [["70.1 ± 1.2"]], "r")
    assert lines_of(table, 5) == ["      mean", "  accuracy", "----------", "70.1 ± 1.2"]


def test_wide_characters_and_combining_marks_line_up():
    table = Table(
        "", ["name", "n"], [["日本語", "1"], ["e\u0301", "2"], ["\u1112\u1161", "3"]], "lr"
    )
    assert lines_of(table)[2:] == ["日本語  1", "e\u0301       2", "\u1112\u1161      3"]


def test_control_characters_are_spelled_out():
    label = "\x1b[2J\r\n\x9b\u202e\udc80"
    blocks = [Heading(label), Paragraph(label), Table(label, [label], [[label]], "l", label)]
    text = render(Report(label, blocks))
    assert text.count(r"\x1b[2J\r\n\x9b\u202e\udc80") == 7
    assert text.replace("\n", "").isprintable()


@given(st.text("ab ", max_size=150), st.text("xy ", max_size=150), st.integers(34, 80))
def test_a_table_of_prose_fits_and_loses_nothing(left, right, width):
    lines = lines_of(Table("", ["1", "2"], [[left, right]], "ll"), width)
    assert max(map(len, lines)) <= width
    for cell, letters in (left, "ab"), (right, "xy"):
        assert "".join(c for c in "".join(lines) if c in letters) == cell.replace(" ", "")


def test_a_table_without_rows_keeps_its_header():
    assert lines_of(Table("", ["a", "b"], [], "lr")) == ["a  b", "-  -"]


def test_width_must_be_positive():
    with pytest.raises(ValueError, match="width"):
        render(Report("T", []), 0)
