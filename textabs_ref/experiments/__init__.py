"""The two papers' experiments, and the same comparison on any corpus. Results are plain data."""
