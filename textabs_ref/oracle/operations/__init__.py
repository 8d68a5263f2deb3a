"""A file for each family of operations: contract, cases, judge, reference and other conventions."""
