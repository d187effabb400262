"""Comparators that spread known interactions over a network of molecules."""
