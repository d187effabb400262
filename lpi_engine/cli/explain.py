from lpi_engine.cli.model_options import NO_MODEL, ModelOptions
from lpi_engine.support.progress import or_terminal


def explain(*, model: ModelOptions = NO_MODEL, lncrna: str, protein: str) -> None:
    """Say why one pair scores as it does.

    Args:
        lncrna: The ID of a lncRNA in the model, or a file that holds one.
        protein: The ID of a protein in the model, or a file that holds one.
    """
    with or_terminal(None) as progress:
        explanation = model.load(progress).explain(lncrna, protein, progress)
    print(explanation)
