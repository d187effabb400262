"""Public datasets, downloaded on first use."""
