import math

import pytest
from hypothesis import given
from pytest import approx

from tests.strategies import any_counts, flat, matrices, scaled, scales
from textabs_ref import Ltc, UnitLength


def normalised(row):
    return [x / (math.hypot(*row) or 1) for x in row]


def test_ltc_by_hand():
    weights = Ltc().fit_transform([[2, 1, 1], [0, 1, 1], [0, 0, 1]]).tolist()
    assert weights == [approx([0.97706, 0.21298, 0], abs=5e-6), [0, 1, 0], [0, 0, 0]]


@given(matrices(any_counts, rows=(2, 7)))
def test_ltc_of_a_new_document_takes_n_and_df_from_training(counts):
    new, *train = counts
    df = [sum(map(bool, column)) for column in zip(*train)]
    lt = [(1 + math.log(n)) * math.log(len(train) / d) if n and d else 0 for n, d in zip(new, df)]
    assert Ltc().fit(train).transform([new]).tolist() == [approx(normalised(lt))]


@given(matrices(), scales)
def test_unit_length_keeps_only_the_direction(A, scale):
    assert flat(UnitLength().fit_transform(scaled(A, scale)).tolist()) == approx(
        flat(map(normalised, A))
    )


@pytest.mark.parametrize("weighting", [Ltc(), UnitLength()], ids=repr)
def test_weighting_keeps_the_shape(weighting):
    assert weighting.fit_transform([[1, 0, 0], [0, 0, 0]]).shape == (2, 3)
