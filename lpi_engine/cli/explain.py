from lpi_engine.cli.options import ModelFile


def explain(*, model: ModelFile, lncrna: str, protein: str) -> None:
    """Say why one pair scores as it does.

    Args:
        lncrna: The ID of a lncRNA in the model, or a file that holds one.
        protein: The ID of a protein in the model, or a file that holds one.
    """
    import lpi_engine as lpi

    print(lpi.load_model(model).explain(lncrna, protein))
