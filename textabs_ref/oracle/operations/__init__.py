"""The operations, a file for each family: contract, cases, judge and other conventions."""
