import math
from itertools import compress

from hypothesis import given
from hypothesis import strategies as st

from textabs_ref.numerics.digits import Sieve

points = st.lists(st.floats(0, 0.8) | st.just(0.0), min_size=3, max_size=3)


@given(st.lists(points, min_size=2), points, st.sampled_from([1e-9, 1, 1e9]), st.data())
def test_a_sieve_passes_all_that_reach_the_bar_and_few_others(rows, query, size, data):
    sieve, query = Sieve(3), [size * x for x in query]
    for row in rows:
        sieve.append(row)
    gone = data.draw(st.integers(0, len(rows) - 1))
    sieve.remove(gone)
    del rows[gone]
    products = [math.sumprod(row, query) for row in rows]
    bar = min(data.draw(st.sampled_from(products)), math.hypot(*query))
    passed = sieve.may_reach(query, bar, len(rows))
    assert len(passed) == len(rows)
    assert all(flag for flag, product in zip(passed, products) if product >= bar)
    assert all(bar - 2e-4 * math.hypot(*query) <= product for product in compress(products, passed))


def test_the_longest_rows_carry_nothing_into_their_neighbours():
    sieve = Sieve(200)
    for row in [0.1] * 200, [0.0] * 200, [0.1] * 200, [0.0] * 200:
        sieve.append(row)
    assert list(sieve.may_reach([1.0] * 200, 1e-3, 4)) == [1, 0, 1, 0]


def test_a_query_that_overflows_rules_nothing_out():
    sieve = Sieve(1)
    sieve.append([0.0])
    assert list(sieve.may_reach([math.inf], 0.5, 1)) == [1]
