"""Comparators that are neural networks."""
