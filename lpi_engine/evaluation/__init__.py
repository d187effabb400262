"""Hiding known interactions and measuring how well a method finds them again."""
