import os
from typing import Annotated, Literal

from cyclopts import Parameter

from lpi_engine.cli.options import By, InProject, ModelFile, TableFile, deliver
from lpi_engine.project.history.jobs import Job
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
    project: InProject = None,
) -> None:
    """Rank pairs with a model: its own molecules, your new sequences, or both.

    Args:
        lncrna: A file of lncRNAs, or the ID of one in the model. Left out, all of the model's own.
        protein: A file of proteins, or the ID of one in the model. Left out, all of the model's own.
        top: Keep only this many for each query.
        per: The side that holds the queries. Left out, it is the side that you gave.
        unknown_only: Leave out the pairs that are already known.
    """
    from lpi_engine.project.history.chains import run_chain
    from lpi_engine.results.export import check_destination

    check_destination(out, [model, lncrna, protein])
    given = {
        "lncrna": lncrna,
        "protein": protein,
        "top": top,
        "by": by,
        "per": per,
        "unknown_only": unknown_only,
    }
    options = {name: value for name, value in given.items() if value is not None}
    # A side may also be an ID or a sequence, which can be too long for Path.
    sides = [side for side in ("lncrna", "protein") if os.path.isfile(str(options.get(side, "")))]  # noqa: PTH113
    job = Job("predict", files={side: str(options.pop(side)) for side in sides}, options=options)
    with or_terminal(None) as progress:
        table = run_chain(Job("model", files={"path": str(model)}), job, project, progress)
        deliver(table, out, progress)
