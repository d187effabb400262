"""Sequences and interactions: reading them, checking them and joining them into a Dataset."""
