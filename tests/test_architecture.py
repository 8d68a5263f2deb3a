"""The rules that keep the package readable one layer at a time."""

import ast
import pkgutil
import re
import sys
from importlib.util import resolve_name
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).parent.parent
PURE = ["literal", "numerics", "base", "text", "features", "classifiers", "evaluation"]
LAYERS = [*PURE, "corpora", "experiments", "report", "oracle", "lesson", "cli"]

# What the pure layers may import. None of it but `sys` can reach a file, a stream or a process.
CALCULATING = {
    *("__future__", "abc", "array", "bisect", "collections", "contextlib", "copy"),
    *("dataclasses", "functools", "heapq", "html", "inspect", "itertools", "math"),
    *("numbers", "operator", "random", "re", "statistics", "sys", "textabs_ref"),
    *("types", "typing", "unicodedata", "warnings"),
}
EFFECTS = {"print", "open", "input", "breakpoint", "exec", "eval", "__import__"}
STREAMS = {"stdin", "stdout", "stderr", "__stdout__", "__stderr__"}


def sources(folder=""):
    return sorted((ROOT / "textabs_ref" / folder).rglob("*.py"))


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(path):
    """The full name of everything that a file imports, anywhere in it, split at its dots."""
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


def test_imports_point_up_the_list_of_layers():
    assert {path.parent.name for path in (ROOT / "textabs_ref").glob("*/__init__.py")} <= {*LAYERS}
    faults = [
        (path.name, ".".join(name))
        for depth, layer in enumerate(LAYERS)
        for path in sources(layer)
        for name in imports(path)
        if name[0] == "textabs_ref"
        and name[1:2] not in [[above] for above in LAYERS[: depth + 1]]
        and (layer in PURE or name[1:] != ["__version__"])
    ]
    assert faults == []


def test_the_oracle_takes_no_equation_from_a_working_form():
    """It has the sparse container, the checks on arguments, and three solvers that it checks."""
    allowed = (
        "oracle.",
        "literal.",
        "numerics.matrix.",
        "numerics.row.",
        "base.checks.",
        "base.matrices.",
    )
    used = {
        ".".join(name[1:])
        for path in sources("oracle")
        for name in imports(path)
        if name[0] == "textabs_ref"
    }
    assert {name for name in used if not name.startswith(allowed)} == {
        "classifiers.logistic.Settings",
        "classifiers.logistic.solve_softmax",
        "classifiers.smo.solve_svm",
        "numerics.svd.sparse_svd",
    }


def test_each_twin_that_a_working_file_names_exists():
    openings = {
        path: ast.get_docstring(ast.parse(path.read_text("utf-8")))
        for layer in ("features", "classifiers")
        for path in sources(layer)
    }
    names = {path.stem: re.findall(r"`(literal\.[\w.]+)`", text) for path, text in openings.items()}
    assert {stem for stem in names if not names[stem]} == {"__init__", "c45_columns"}
    for name in chain(*names.values()):
        pkgutil.resolve_name(f"textabs_ref.{name}")


def test_only_the_standard_library_is_imported():
    imported = {name[0] for path in sources() for name in imports(path)}
    assert imported - sys.stdlib_module_names == {"textabs_ref"}


def test_the_pure_layers_never_print_open_files_or_start_processes():
    for path in (path for layer in PURE for path in sources(layer)):
        if path.name == "__main__.py":
            continue
        names = {node.id for node in nodes(path) if isinstance(node, ast.Name)}
        attributes = {node.attr for node in nodes(path) if isinstance(node, ast.Attribute)}
        assert {name[0] for name in imports(path)} <= CALCULATING, path.name
        assert not names & (EFFECTS | STREAMS) and not attributes & STREAMS, path.name
