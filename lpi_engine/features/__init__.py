"""Sequences in, numbers out. Everything here works per molecule, never per pair."""
