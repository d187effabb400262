"""Binding sites along a lncRNA: motifs, and models trained on CLIP peaks."""
