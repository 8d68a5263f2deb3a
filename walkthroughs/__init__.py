"""The two papers, one method at a time. README.md gives the order of reading."""
