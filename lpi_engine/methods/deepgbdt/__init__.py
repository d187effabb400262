"""LPI-deepGBDT (Zhou et al. 2021): layers of boosted trees, trained by target propagation."""
