import math

import pytest

from textabs_ref.base.labels import as_labels, classes_of, indicators


@pytest.mark.parametrize(
    ("y", "labels"),
    [
        ((c for c in "ab"), ["a", "b"]),
        ([["a", "b", "a"], (), {"c"}], [{"a", "b"}, set(), {"c"}]),
        ([[0, 1, 1], [0, 0, 0]], [{1, 2}, set()]),
        ([[0, 1], [1]], [{0, 1}, {1}]),
        ([[0, 1], [1, 2]], [{0, 1}, {1, 2}]),
        ([{0, 1}, {0, 1}], [{0, 1}, {0, 1}]),
    ],
)
def test_the_shapes_that_y_may_take(y, labels):
    assert as_labels(y) == labels


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (None, "y must be a sequence.*not None"),
        ("ab", "not one str"),
        ({"a", "b"}, "not one set"),
        ({0: "a", 1: "b"}, "not one dict"),
        (["a", None], "item 1 is missing"),
        ([1.0, math.nan], "item 1 is missing"),
        ([["a"], [None]], "item 1 is missing"),
        ([[["a"], ["b"]]], "item 0 is missing or is no label"),
        (["a", {"b"}], "mixes single labels with label sets"),
    ],
)
def test_what_is_no_labelling_is_refused(y, cause):
    with pytest.raises(ValueError, match=cause):
        as_labels(y)


def test_classes_ascend_and_numbers_come_before_strings():
    assert classes_of([10, 9, 10]) == [9, 10]
    assert classes_of(["b", 10, "a", 9]) == [9, 10, "a", "b"]
    assert indicators(as_labels([{"b", "a"}, set(), {"b"}])).tolist() == [[1, 1], [0, 0], [0, 1]]
