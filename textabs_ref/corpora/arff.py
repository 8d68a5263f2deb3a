"""Writing WEKA's ARFF format, in its sparse form."""

from collections.abc import Iterator, Sequence

from ..base.labels import Label, is_multi_label
from ..numerics.matrix import Matrix
from .svmlight import spelled

ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def quoted(name: str) -> str:
    r"""
    >>> print(quoted("it's {50%}\n"))
    'it\'s {50%}\n'
    """
    return f"'{name.translate(ESCAPES)}'"


def arff_lines(
    X: Matrix, y: Sequence[Label], names: Sequence[str], classes: Sequence[str]
) -> Iterator[str]:
    """The features, and then the class; with label sets, an attribute of 0 or 1 for each label.

    WEKA needs the names of attributes to differ. Those of the labels start with "@@", as no word
    does.

    >>> from textabs_ref import as_matrix
    >>> print(*arff_lines(as_matrix([[0, 2]]), ["b"], ["oil", "tin"], ["a", "b"]), sep="\\n")
    @relation documents
    @attribute 'oil' numeric
    @attribute 'tin' numeric
    @attribute '@@class' {'a','b'}
    @data
    {1 2,2 'b'}
    """
    multi_label = is_multi_label(y)
    yield "@relation documents"
    yield from (f"@attribute {quoted(name)} numeric" for name in names)
    if multi_label:
        yield from (f"@attribute {quoted('@@' + name)} {{0,1}}" for name in classes)
    else:
        yield f"@attribute '@@class' {{{','.join(map(quoted, classes))}}}"
    yield "@data"
    for row, label in zip(X, y):
        cells = [f"{j} {spelled(x)}" for j, x in row.items()]
        if multi_label:
            cells += [f"{j} 1" for j, name in enumerate(classes, X.width) if name in label]
        else:
            cells.append(f"{X.width} {quoted(label)}")
        yield "{" + ",".join(cells) + "}"
