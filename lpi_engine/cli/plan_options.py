"""The options and the output of the studies that cross-validate."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from lpi_engine.cli.data_options import DataOptions
from lpi_engine.cli.evaluate import Splits, digest
from lpi_engine.cli.options import Protocol, Seed
from lpi_engine.support.files import check_folder
from lpi_engine.support.progress import or_terminal

if TYPE_CHECKING:
    from lpi_engine.evaluation.evaluation import Evaluation

StudyFolder = Annotated[Path, Parameter(help="The folder for the tables, the figures and report.html.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class PlanOptions:
    cv: Splits = ("pair", "lncrna", "protein", "both")
    protocol: Protocol = "strict"
    folds: Annotated[int, Parameter(help="The number of parts to split the data into.")] = 5
    repeats: Annotated[int, Parameter(help="How many times to split afresh.")] = 1
    seed: Seed = 0

    def run(self, study: Callable[..., "Evaluation"], data: DataOptions, out: Path) -> None:
        from lpi_engine.results.study import FILES, write_study

        check_folder(out, FILES, data.paths)
        with or_terminal(None) as progress:
            dataset = data.load(progress.part(0, 0.05))
            evaluation = study(dataset, progress=progress.part(0.05, 0.95), **asdict(self))
            progress.update(0.95, "Writing the report")
            write_study(evaluation, out)
        print(digest(evaluation))
        progress.note(f"Wrote the tables, the figures and {out / 'report.html'}")


NO_PLAN_OPTIONS = PlanOptions()
