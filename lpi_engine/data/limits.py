"""How much input is accepted. A whole GENCODE release, or all of NPInter, stays under every limit."""

from lpi_engine.data.findings import Refusal
from lpi_engine.data.molecules import Kind

FILE_BYTES = 2_000_000_000
"""After decompression."""
WORKBOOK_BYTES = 500_000_000
RECORDS = 2_000_000
LETTERS: dict[Kind, int] = {"lncrna": 1_000_000, "protein": 100_000}
RECORD_CHARACTERS = 10_000_000
"""One sequence as written, with its line ends, numbers and gaps."""
ROWS = 10_000_000
CELLS = 100_000_000


def enforce(count: int, limit: int, unit: str, place: str) -> None:
    if count > limit:
        raise Refusal(
            "too-large",
            f"{place} has more than {limit:,} {unit}, the limit; keep only the part that you need.",
        )
