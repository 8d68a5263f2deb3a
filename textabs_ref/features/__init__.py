"""Fewer features for each document: chosen, merged or projected."""
