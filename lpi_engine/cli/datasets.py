from lpi_engine.data.catalogue.entries import DATASETS


def datasets() -> None:
    """List the public datasets that --dataset downloads on first use."""
    for name, listing in DATASETS.items():
        print(f"{name:<18}{listing.species}; {listing.size}; {listing.source}. {listing.fault}")
