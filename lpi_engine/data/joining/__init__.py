"""Finding the interactions in a table, and joining their IDs to the sequences."""
