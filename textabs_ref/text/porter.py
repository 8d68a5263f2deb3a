"""Porter's stemmer, with its arguments checked. The algorithm is `literal.porter`."""

from ..base.checks import one_of
from ..literal.porter import STEP_2
from ..literal.porter import stem as unchecked_stem


def stem(word: str, variant: str = "revised") -> str:
    """The stem of a lower-case word. `variant` is "revised" or "1980".

    >>> stem("generalizations"), stem("analogies"), stem("analogies", "1980")
    ('gener', 'analog', 'analogi')
    """
    if variant not in STEP_2:
        one_of("variant", variant, *STEP_2)
    if not isinstance(word, str):
        raise ValueError(f"word must be a string, not {type(word).__name__}")
    return unchecked_stem(word, variant)
