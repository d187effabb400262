"""The options of every command that reads a dataset."""

from dataclasses import asdict, dataclass, field, make_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

from cyclopts import Group, Parameter
from msgspec.structs import fields

from lpi_engine.data.options import ReadingOptions
from lpi_engine.project.history.jobs import Job, changed_settings

if TYPE_CHECKING:
    from lpi_engine.data.dataset import Dataset
    from lpi_engine.data.report import DataReport
    from lpi_engine.support.progress import Progress

FILES = Group("Data", sort_key=0)
READING = Group("Reading the interactions (worked out unless given)")


def _flag(name: str, annotation: Any, default: Any) -> tuple[str, Any, Any]:
    kind, meta = get_args(annotation)
    negative = () if default is False else None
    flag = Parameter(help=meta.description, group=READING, negative=negative)
    return name, Annotated[kind, flag], field(default=default)


ReadingFlags: Any = make_dataclass(
    "ReadingFlags",
    [_flag(option.name, option.type, option.default) for option in fields(ReadingOptions)],
    kw_only=True,
)


@Parameter(name="*")
@dataclass(kw_only=True)
class DataOptions(ReadingFlags):  # type: ignore[misc]
    lncrna: Annotated[Path, Parameter(group=FILES, help="lncRNA sequences: FASTA, GenBank or a table.")]
    protein: Annotated[Path, Parameter(group=FILES, help="Protein sequences: FASTA, GenBank or a table.")]
    interactions: Annotated[Path, Parameter(group=FILES, help="Known pairs: a list or a matrix.")]

    @property
    def paths(self) -> list[Path]:
        extra = [Path(self.id_table)] if self.id_table else []
        return [self.lncrna, self.protein, self.interactions, *extra]

    def job(self) -> Job:
        given = {name: value for name, value in asdict(self).items() if value is not None}
        named = [name for name in given if name in ("lncrna", "protein", "interactions", "id_table")]
        files = {name: str(given.pop(name)) for name in named}
        return Job("data", files=dict(files), options=changed_settings(ReadingOptions(**given)))

    def check(self, progress: "Progress") -> "DataReport":
        from lpi_engine.data.loading import check_data

        return check_data(progress=progress, **asdict(self))

    def load(self, progress: "Progress") -> "Dataset":
        from lpi_engine.data.loading import load_dataset

        return load_dataset(progress=progress, **asdict(self))
