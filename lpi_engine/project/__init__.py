"""Whole jobs and what they leave on disk."""
