import pytest
from pytest import approx

from tests.strategies import departure_from_orthonormal
from textabs_ref import LSI, FitWarning


def test_a_document_becomes_x_v_with_no_centring_or_rescaling():
    lsi = LSI(2).fit([[0, 2, 0], [3, 0, 4], [3, 0, 4]])
    assert lsi.singular_values_ == approx([50**0.5, 2])
    assert lsi.components_ == [approx([0.6, 0, 0.8]), approx([0, 1, 0])]
    assert lsi.transform([[1, 7, 2], [0, 0, 0]]).tolist() == [approx([2.2, 7]), [0, 0]]


def test_every_copy_of_a_repeated_value_is_found():
    lsi = LSI(3).fit([[2, 0, 0, 0], [0, 1, 0, 0], [0, 0, 2, 0], [0, 0, 0, 2]])
    assert lsi.singular_values_ == approx([2, 2, 2])
    assert departure_from_orthonormal(lsi.components_) < 1e-14


@pytest.mark.parametrize(("X", "rank"), [([[1, 2, 3], [2, 4, 6], [1, 0, 0]], 2), ([[0, 0]] * 3, 0)])
def test_more_components_than_the_rank_gives_those_that_exist_and_says_so(X, rank):
    with pytest.warns(FitWarning, match=f"k=3, but only {rank} can be had: that is the rank"):
        assert LSI(3).fit_transform(X).shape == (3, rank)
