"""Whatever stands in place of an answer or a case, the outcome is a verdict or our own error."""

import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.oracle import candidates
from textabs_ref import oracle

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=8,
)


@cache
def exchange(name):
    """One exported case and a right answer to it, as JSON values."""
    case = oracle.cases(name, quick=True)[0]._replace(of=1)
    answer = getattr(candidates, name.replace("-", "_"))(**case.inputs)
    return json.loads(case.line()), json.loads(json.dumps(answer, default=list))


def with_a_part_replaced(value, data):
    if isinstance(value, dict | list) and value and data.draw(st.integers(0, 5)):
        key = data.draw(
            st.sampled_from(list(value) if isinstance(value, dict) else range(len(value)))
        )
        value = value.copy()
        value[key] = with_a_part_replaced(value[key], data)
        return value
    return data.draw(JSON)


def with_bytes_damaged(line, data):
    start = data.draw(st.integers(0, len(line)))
    return (
        line[:start]
        + data.draw(st.binary(max_size=4))
        + line[start + data.draw(st.integers(0, 9)) :]
    )


@pytest.mark.parametrize("name", oracle.OPERATIONS)
@settings(max_examples=settings().max_examples // 3)
@given(st.sampled_from([0, 1]), st.booleans(), st.data())
def test_damaged_files_give_a_verdict_or_name_the_file(
    tmp_path_factory, name, which, as_bytes, data
):
    values = list(exchange(name))
    if not as_bytes:
        values[which] = with_a_part_replaced(values[which], data)
    lines = [json.dumps(value).encode() for value in values]
    if as_bytes:
        lines[which] = with_bytes_damaged(lines[which], data)
    paths = [tmp_path_factory.getbasetemp() / f"{part}.jsonl" for part in ("cases", "answers")]
    for path, line in zip(paths, lines):
        path.write_bytes(line)
    try:
        assert str(oracle.verify(*paths)).startswith(("PASS", "FAIL"))
    except ValueError as error:
        assert ".jsonl" in str(error)
