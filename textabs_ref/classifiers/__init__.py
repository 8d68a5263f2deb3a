"""The classifiers that the two papers put behind their features."""
