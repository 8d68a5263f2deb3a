"""Runs VLFeat's agglomerative information bottleneck (Debian's `libvlfeat-dev`) by ctypes."""

import ctypes
import ctypes.util
from ctypes import POINTER, c_double, c_uint

import pytest


class Aib(ctypes.Structure):
    """VlAIB of vl/aib.h. Its getters are inline, so the library does not export them."""

    _fields_ = (
        ("nodes", POINTER(c_uint)),
        ("nentries", c_uint),
        ("beta", POINTER(c_double)),
        ("bidx", POINTER(c_uint)),
        ("which", POINTER(c_uint)),
        ("nwhich", c_uint),
        ("Pcx", POINTER(c_double)),
        ("Px", POINTER(c_double)),
        ("Pc", POINTER(c_double)),
        ("nvalues", c_uint),
        ("nlabels", c_uint),
        ("parents", POINTER(c_uint)),
        ("costs", POINTER(c_double)),
        ("verbosity", c_uint),
    )


def library():
    """The loaded library. Skips the calling test when it is absent."""
    name = ctypes.util.find_library("vl")
    if name is None:
        pytest.skip("needs VLFeat: apt-get install libvlfeat-dev")
    vl = ctypes.CDLL(name)
    vl.vl_aib_new.argtypes = (POINTER(c_double), c_uint, c_uint)
    vl.vl_aib_new.restype = POINTER(Aib)
    for function in (vl.vl_aib_process, vl.vl_aib_delete):
        function.argtypes, function.restype = (POINTER(Aib),), None
    return vl


def aib(table):
    """VLFeat's (parents, information) for a words-by-classes table with no row of zeros.

    parents[i] is the node that node i merges into, and merge t makes node n + t.
    information[t] is I(A; C), in nats, after t merges.
    """
    assert all(any(row) for row in table), "VLFeat leaves a row of zeros out of its tree"
    vl, n = library(), len(table)
    cells = [count for row in table for count in row]
    joint = (c_double * len(cells))(*cells)  # VLFeat works in this buffer: it must outlive `state`
    state = vl.vl_aib_new(joint, n, len(table[0]))
    vl.vl_aib_process(state)
    result = state.contents.parents[: 2 * n - 1], state.contents.costs[:n]
    vl.vl_aib_delete(state)
    return result


def merges(table):
    """VLFeat's tree as (left, right, cost) with left < right, numbered as in SciPy's linkage."""
    parents, information = aib(table)
    n = len(table)
    children = [[] for _ in range(n - 1)]
    for node, parent in enumerate(parents[:-1]):
        children[parent - n].append(node)
    return [(*pair, information[t] - information[t + 1]) for t, pair in enumerate(children)]
