"""A module for each operation, with the parts that `operation.Operation` names.

`linear`, `posterior`, `sweeps`, `tree_pruning` and `tree_splits` hold the longer judges' working.
"""
