from typing import Annotated, Literal

from cyclopts import Parameter

from lpi_engine.cli.options import By, ModelFile, TableFile, deliver
from lpi_engine.support.progress import or_terminal


def predict(
    *,
    model: ModelFile,
    out: TableFile,
    lncrna: str | None = None,
    protein: str | None = None,
    top: int | None = None,
    by: By = "score",
    per: Literal["lncrna", "protein"] | None = None,
    unknown_only: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Rank pairs with a model: its own molecules, your new sequences, or both.

    Args:
        lncrna: A file of lncRNAs, or the ID of one in the model. Left out, all of the model's own.
        protein: A file of proteins, or the ID of one in the model. Left out, all of the model's own.
        top: Keep only this many for each query.
        per: The side that holds the queries. Left out, it is the side that you gave.
        unknown_only: Leave out the pairs that are already known.
    """
    import lpi_engine as lpi
    from lpi_engine.results.export import check_destination

    check_destination(out, [model, lncrna, protein])
    with or_terminal(None) as progress:
        table = lpi.load_model(model).predict(
            lncrna, protein, top, by=by, per=per, unknown_only=unknown_only, progress=progress
        )
        deliver(table, out, progress)
