from typing import Annotated, Literal

from cyclopts import Parameter

from lpi_engine.cli.model_options import NO_MODEL, ModelOptions
from lpi_engine.cli.options import By, InProject, TableFile, deliver
from lpi_engine.support.progress import or_terminal


def predict(
    *,
    model: ModelOptions = NO_MODEL,
    out: TableFile,
    lncrna: str | None = None,
    protein: str | None = None,
    top: int | None = None,
    by: By = "score",
    per: Literal["lncrna", "protein"] | None = None,
    unknown_only: Annotated[bool, Parameter(negative=())] = False,
    project: InProject = None,
) -> None:
    """Rank pairs with a model: its own molecules, your new sequences, or both.

    Args:
        lncrna: A file of lncRNAs, or the ID or symbol of one in the model. Left out, all of its own.
        protein: A file of proteins, or the ID or symbol of one in the model. Left out, all of its own.
        top: Keep only this many for each query.
        per: The side that holds the queries. Left out, it is the side that you gave.
        unknown_only: Leave out the pairs that are already known.
    """
    given = {
        "lncrna": lncrna,
        "protein": protein,
        "top": top,
        "by": by,
        "per": per,
        "unknown_only": unknown_only,
    }
    with or_terminal(None) as progress:
        deliver(model.answer("predict", given, out, project, progress), out, progress)
