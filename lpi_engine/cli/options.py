"""Options and output that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from lpi_engine.support.errors import UsageError
from lpi_engine.support.progress import Progress

if TYPE_CHECKING:
    from pandas import DataFrame

    from lpi_engine.methods.contract import Method

Seed = Annotated[int, Parameter(help="The same seed gives the same result.")]
TableFile = Annotated[Path, Parameter(help="The table to write: .tsv, .csv, .xlsx, .parquet or .npz.")]
ModelFile = Annotated[Path, Parameter(help="A model file made by lpi train.")]
By = Annotated[Literal["score", "specificity"], Parameter(help="The column to rank by.")]
Protocol = Annotated[
    Literal["strict", "paper"],
    Parameter(help="strict hides a molecule's close relatives with it; paper leaves them in training."),
]


@Parameter(name="*", negative=())
@dataclass(frozen=True, kw_only=True)
class MethodOptions:
    method: Annotated[tuple[str, ...], Parameter(help="A method from lpi methods; fusion unless given.")] = ()
    setting: Annotated[
        tuple[str, ...], Parameter(help="NAME=VALUE, for a setting that lpi methods METHOD lists.")
    ] = ()
    device: Annotated[
        Literal["auto", "cpu", "cuda"],
        Parameter(help="Where neural networks train. auto uses a GPU if there is one."),
    ] = "auto"

    def chosen(self, *otherwise: str) -> list["Method"]:
        from lpi_engine.methods.registry import DEFAULT, method_class, with_settings

        names, settings = self.method or otherwise or [DEFAULT], {}
        if any("device" in method_class(name).__struct_fields__ for name in names):
            settings["device"] = str(self.device)
        for text in self.setting:
            name, equals, value = text.partition("=")
            if not equals:
                raise UsageError(f"--setting {text} has no value; write it as NAME=VALUE.")
            settings[name.strip().replace("-", "_")] = value.strip()
        return with_settings(names, settings)


NO_METHOD_OPTIONS = MethodOptions()


def deliver(table: "DataFrame", out: Path, progress: Progress) -> None:
    """Write a ranking, and say how far to trust it."""
    from lpi_engine.results.candidates import TRUST
    from lpi_engine.results.export import export

    progress.update(1, f"Writing {out.name}")
    export(table, out)
    progress.note(f"{table.attrs[TRUST]}\nWrote {len(table):,} pairs to {out}")
