"""What the data check hands to the command line, Python and the wizard."""

from msgspec import Struct

from lpi_engine.data.dataset import Dataset
from lpi_engine.data.findings import Finding
from lpi_engine.data.options import ReadingOptions

PREVIEW_ROWS = 8
PREVIEW_COLUMNS = 20


class FileReading(Struct, frozen=True):
    """How one file was understood, as plain data."""

    name: str
    description: str
    columns: tuple[str, ...]
    """The preview's headings. An interaction table's can be given to the `*_column` options."""
    rows: tuple[tuple[str, ...], ...]
    sheets: tuple[str, ...] = ()


class DataReport(Struct, frozen=True):
    lncrnas: int = 0
    proteins: int = 0
    interactions: int = 0
    findings: tuple[Finding, ...] = ()
    """Errors first, then warnings."""
    files: dict[str, FileReading] = {}
    """Under "lncrna", "protein" and "interactions", for each file that could be read."""
    choices: ReadingOptions = ReadingOptions()
    """The options as given, with what was worked out filled in."""
    dataset: Dataset | None = None
    """None after an error."""
