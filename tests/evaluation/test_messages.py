"""What a user reads after a mistake, word for word."""

import math

import pytest

from textabs_ref import LSI, LinearSVM, Ltc, Pipeline, cross_validate, macro_f1, paired_t_test

X, y = [[0], [1], [8], [9]], ["a", "a", "b", "b"]


def validate(*arguments):
    return lambda: cross_validate(LinearSVM(), *arguments)


REFUSALS = [
    (validate(X, y, 1), "folds must be a whole number of at least 2, not 1"),
    (validate(X, y), "folds=5, but there are only 4 documents"),
    (validate(X, y[1:]), "lengths differ: X has 4 and y has 3"),
    (validate(None, y), "X must be a sequence of texts or rows, not None"),
    (validate(X, [0] * 4, 2), "y has one class only, 0: a classifier needs two or more"),
    (Pipeline, "a Pipeline needs at least one step"),
    (
        lambda: Pipeline(Ltc, LinearSVM()),
        f"step 0 must be an estimator that can transform, not {Ltc}",
    ),
    (lambda: Pipeline([Ltc()]), "step 0 must be an estimator that can fit, not [Ltc()]"),
    (
        lambda: Pipeline(LinearSVM(), Ltc()),
        "step 0 must be an estimator that can transform, not LinearSVM()",
    ),
    (
        lambda: Pipeline(*[LSI(2)] * 2),
        "step 1 is an earlier step again, and its fit would undo that one",
    ),
    (lambda: macro_f1(y, y, labels=[{"a"}]), "labels must list single labels, not sets of them"),
    (
        lambda: macro_f1(y, y, labels="a"),
        "labels must be a sequence of labels or of label sets, not one str",
    ),
    (lambda: paired_t_test([1], [2]), "a and b must hold at least two pairs, not 1"),
    (lambda: paired_t_test([1, 2], [1, 2, 3]), "lengths differ: a has 2 and b has 3"),
    (
        lambda: paired_t_test([1, 2], [1, math.nan]),
        "b must hold finite numbers, but has a NaN or an infinite one",
    ),
    (lambda: paired_t_test([1, None], [1, 2]), "a must be a sequence of numbers"),
    (lambda: paired_t_test("12", [1, 2]), "a must be a sequence of numbers, not one str"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS)
def test_a_refusal_names_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError) as caught:
        call()
    assert str(caught.value) == message
