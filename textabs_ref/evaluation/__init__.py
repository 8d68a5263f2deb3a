"""Measuring a method on documents that it has not seen."""
