from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from lpi_engine.cli.data_options import NO_DATA, DataOptions
from lpi_engine.cli.options import NO_METHOD_OPTIONS, InProject, MethodOptions, Protocol, Seed
from lpi_engine.project.history.jobs import Job
from lpi_engine.support.files import check_folder
from lpi_engine.support.progress import or_terminal

if TYPE_CHECKING:
    from lpi_engine.evaluation.evaluation import Evaluation

Splits = Annotated[
    tuple[Literal["pair", "lncrna", "protein", "both"], ...],
    Parameter(negative=(), help="What to hide for testing. Repeat it for several; all four unless given."),
]


def evaluate(
    *,
    data: DataOptions = NO_DATA,
    out: Path,
    methods: MethodOptions = NO_METHOD_OPTIONS,
    cv: Splits = (),
    protocol: Protocol = "strict",
    folds: int = 5,
    repeats: int = 1,
    seed: Seed = 0,
    project: InProject = None,
) -> None:
    """Cross-validate methods on the same folds: fusion beside popularity, unless others are named.

    Args:
        out: The folder for metrics.tsv, the curves and report.html.
        folds: The number of parts to split the data into.
        repeats: How many times to split afresh.
    """
    import lpi_engine as lpi
    from lpi_engine.methods.contract import SITUATIONS
    from lpi_engine.methods.registry import BASELINE, DEFAULT
    from lpi_engine.project.history.chains import run_chain
    from lpi_engine.results.report import FILES

    check_folder(out, FILES, data.paths)
    plan = {
        "cv": list(cv or SITUATIONS),
        "protocol": protocol,
        "folds": folds,
        "repeats": repeats,
        "seed": seed,
    }
    job = Job("evaluate", methods=methods.for_job(DEFAULT, BASELINE), options=plan)
    with or_terminal(None) as progress:
        evaluation = run_chain(data.job(), job, project, progress.part(0, 0.95))
        progress.update(0.95, "Writing the report")
        lpi.write_evaluation(evaluation, out)
    print(digest(evaluation))
    progress.note(f"Wrote the tables and {out / 'report.html'}")


def digest(evaluation: "Evaluation") -> str:
    """The main figures, with each split's best method first."""
    table = evaluation.standings().merge(
        evaluation.summary()[["method", "cv", "aupr", "auc_per_protein", "precision_at_10"]]
    )
    figures = ["auc", "auc_sd", "aupr", "auc_per_protein", "precision_at_10", "seconds", "p_against_first"]
    table["rank"] = table["rank"].astype("string").fillna("-")
    if "note" in table:
        table["note"] = table.note.str.partition(":")[0]  # a failure's cause is among the messages
    text = table.filter(["cv", "rank", "method", *figures, "note"]).to_string(
        index=False, float_format="{:.3f}".format, na_rep="-"
    )
    return f"{evaluation.data}; {evaluation.plan.protocol} protocol\n{text}"
