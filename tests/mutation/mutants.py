"""Every mutant that mutmut's operators make of the six science packages.

mutmut's own walk passes over decorated classes, properties and module constants. This one passes
over nothing but annotations; the operators themselves leave docstrings alone.
"""

from dataclasses import dataclass

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

PACKAGES = ["literal", "numerics", "text", "features", "classifiers", "evaluation"]


@dataclass
class Mutant:
    path: str
    line: int
    text: str  # of that line
    statement: range  # the lines of the innermost statement around the change
    module: cst.Module
    old: cst.CSTNode
    new: cst.CSTNode

    @property
    def package(self):
        return self.path.split("/")[1]

    def source(self):
        return self.module.deep_replace(self.old, self.new).code

    def diff(self):
        """The text from the mutant's line to the last that it changes, before and after."""
        old, new = (
            code.splitlines()[self.line - 1 :] for code in (self.module.code, self.source())
        )
        while min(len(old), len(new)) > 1 and old[-1] == new[-1]:
            del old[-1], new[-1]
        old, new = (" ".join(map(str.strip, lines)) for lines in (old, new))
        return f"{self.path}:{self.line}: {old}  =>  {new}"


def changes(node, statement=None):
    """Yield (statement, node, replacement) for this node and everything below it."""
    if isinstance(node, cst.Annotation):
        return
    if isinstance(node, cst.BaseStatement):
        statement = node
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from ((statement, node, new) for new in operator(node))
    for child in node.children:
        yield from changes(child, statement)


def mutants_of(tree, path):
    source = (tree / path).read_text("utf-8")
    wrapper = MetadataWrapper(cst.parse_module(source))
    place, texts = wrapper.resolve(PositionProvider), source.splitlines()
    for statement, old, new in changes(wrapper.module):
        lines = range(place[statement].start.line, place[statement].end.line + 1)
        line = place[old].start.line
        yield Mutant(path, line, texts[line - 1].strip(), lines, wrapper.module, old, new)


def all_mutants(tree):
    files = [file for name in PACKAGES for file in sorted(tree.glob(f"textabs_ref/{name}/*.py"))]
    files = [file for file in files if file.name != "__main__.py"]  # runs outside the tracer
    return [m for file in files for m in mutants_of(tree, file.relative_to(tree).as_posix())]
