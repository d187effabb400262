"""The studies in the two papers, for any data and any method."""
