"""Labels mean the same however they are spelled, listed or marked."""

import csv
import io

import pytest

SETS = [{"oil", "heavy metal"}, {"oil"}, set()]


def table(cells, header=("label",)):
    rows = [[f"story {'x' * i}", *([c] if isinstance(c, str) else c)] for i, c in enumerate(cells)]
    csv.writer(output := io.StringIO()).writerows([["text", *header], *rows])
    return output.getvalue()


@pytest.mark.parametrize(
    ("usual", "other"),
    [("oil", "OIL"), ("1", "1.0"), ("1", "+1"), ("café", "cafe\u0301"), ("a b", "A  b.")],
)
def test_spellings_go_under_the_commonest(read, usual, other):
    corpus = read(table([other, usual, usual]), test=table([other, usual]))
    assert corpus.labels == [usual] * 5 and f"read {other!r} as {usual!r}" in corpus.note


@pytest.mark.parametrize(
    "labels",
    [
        ["1.1", "1.10", "01", "1", "-1", "C", "C++"],
        ["[deleted]", "(none)", "spam"],
        ["C#", "C", "None", "bad(0)", "good(1)", "1 2", "12"],
        ["[0,5]", "(5,10]"],
        ["crude, light", "crude, heavy", "crude"],
        ["3", "3,5", "4", "4,5", "5"],
        ["very good", "very bad", "good", "bad"],
    ],
)
def test_other_labels_stay_as_they_are(read, labels):
    assert read(table(labels)).labels == labels


@pytest.mark.parametrize(
    "cells",
    [
        ["['oil', 'heavy metal']", "['oil']", "[]"],
        ['["oil","heavy metal"]', '["oil"]', "[ ]"],
        ["['oil'\n 'heavy metal']", "['oil']", "[]"],
        ["('oil', 'heavy metal')", "('oil',)", "()"],
        ["{'oil', 'heavy metal'}", "frozenset({'oil'})", "set()"],
        ["[np.str_('oil'), np.str_('heavy metal')]", "[u'oil']", "[]"],
        ["array(['oil', 'heavy metal'], dtype=object)", "array(['oil'], dtype='<U3')", "[]"],
        ['c("oil", "heavy metal")', "oil", "character(0)"],
        ['{oil,"heavy metal"}', "{oil}", "{}"],
        ["[oil, heavy metal]", "[oil]", "[]"],
    ],
)
def test_a_list_in_a_cell_is_a_label_set(read, cells):
    assert read(table(cells)).labels == SETS


@pytest.mark.parametrize(
    "cells",
    [
        ["[1, 0, 1]", "[0, 1, 0]"],
        ["[1. 0. 1.]", "[0. 1. 0.]"],
        ["[ True False  True]", "(False, True, False)"],
        ["tensor([1., 0., 1.])", "tensor([0., 1., 0.])"],
        ["1 0 1", "0 1 0"],
        ["1,0,1", "0,1,0"],
        ["[0, 2]", "[1]"],
        ["[0 2]", "1"],
    ],
)
def test_marks_and_numbers_in_lists(read, cells):
    assert read(table(cells)).labels == [{"0", "2"}, {"1"}]


def test_one_hot_json_is_numbered_and_may_be_single_labels(read):
    content = '{"text": "a", "labels": [0, 1, 0]}\n{"text": "b", "labels": [true, false, 0.0]}'
    assert read(content).labels == ["1", "0"]


def test_lists_in_both_parts_are_read_in_one_way(read):
    assert read(table(["[0, 1]", "[2]"]), test=table(["[0, 1]"])).test.labels == [{"0", "1"}]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["[0.2, 0.8]", "[0.9, 0.1]"], "line 2 .* a value for each class"),
        (["[1, -1, 1]", "[-1, 1, 1]"], "line 2 .* a value for each class"),
        (["[1, 0, 0]", "[0, 1]"], "line 2 .* equally long"),
        (["[0 1 0 ... 0 0 1]"], "line 2: .*shortened"),
        (["[{'name': 'oil'}]"], "line 2: .*nested"),
        (["{'oil': 1, 'tin': 0}"], "line 2: .*nested"),
    ],
)
def test_other_lists_are_refused(read, cells, message):
    with pytest.raises(ValueError, match=message):
        read(table(cells))


@pytest.mark.parametrize(
    ("yes", "no"), [("1", "0"), ("1.0", "0.0"), ("True", "FALSE"), ("yes", "No"), ("x", "")]
)
def test_a_column_for_each_label(read, yes, no):
    content = table([(yes, yes), (yes, no), (no, no)], ("oil", "heavy metal"))
    assert read(content, label="oil,heavy metal").labels == SETS
    with pytest.raises(ValueError, match="give --label oil,3;"):
        read(content)


def test_a_mark_that_is_missing_or_unknown_is_not_a_zero(read):
    assert read(table([("1", "0"), ("", "1")], "ab"), label="a,b").labels == ["a"]
    with pytest.raises(ValueError, match="line 3 has '-1' under 'a'"):
        read(table([("1", "0"), ("-1", "1")], "ab"), label="a,b")


@pytest.mark.parametrize("separator", ["|", "; ", ","])
def test_labels_that_are_made_of_others_are_divided(read, separator):
    cells = ["oil", f"oil{separator}tin", f"tin{separator}gas", "gas"]
    assert read(table(cells)).labels == [{"oil"}, {"oil", "tin"}, {"tin", "gas"}, {"gas"}]
    assert read(table(cells), label_separator="none").labels == cells


def test_a_space_divides_labels_on_request(read):
    content = table(["oil", "oil tin", "tin"])
    assert "'oil tin' counts as one label, unless --label-separator" in read(content).note
    assert read(content, label_separator=" ").labels == [{"oil"}, {"oil", "tin"}, {"tin"}]
