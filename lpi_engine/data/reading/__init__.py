"""Files as people save them, turned into sequences and into tables of text."""
