"""For tests that read downloaded corpora or word lists."""

import pytest

from textabs_ref.corpora import MissingData, require


def needs(*names):
    """Skip the calling test, with the command that fetches them, unless these are all present."""
    try:
        require(*names)
    except MissingData as missing:
        pytest.skip(str(missing))
