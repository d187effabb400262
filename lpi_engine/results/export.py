"""Tables as files. The extension picks the format."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from lpi_engine.results.candidates import TRUST
from lpi_engine.support.errors import DataError, UsageError
from lpi_engine.support.files import PathLike, as_path, atomic_write, refuse_overwrite

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL = 1_048_576, 16_384, 32_767
_HARMLESS = r"[+-](\d*[.,]?\d+([eE][+-]?\d+)?)?"
"""A signed number or a lone sign, as in a user's own columns."""


def export(table: pd.DataFrame, path: PathLike) -> None:
    """Write the table whole or not at all. Its trust card becomes a second sheet, or a file beside it."""
    path = as_path(path)
    check_destination(path)
    if any(table.index.names):  # as after a pivot or a groupby, where the index holds the IDs
        table = table.reset_index()
    with atomic_write(path) as draft:
        _WRITERS[path.suffix.lower()](table, draft)
        if TRUST in table.attrs and path.suffix.lower() != ".xlsx":
            with atomic_write(_card_path(path)) as card:
                card.write_text(f"{table.attrs[TRUST]}\n", encoding="utf-8")
        else:
            _card_path(path).unlink(missing_ok=True)  # it described the table that this one replaces


def check_destination(path: Path, inputs: Iterable[PathLike | None] = ()) -> None:
    """Call before a long job, so that a wrong name is found out first."""
    if path.suffix.lower() not in _WRITERS:
        raise UsageError(f"{path} does not end in a table format; use one of {', '.join(_WRITERS)}.")
    refuse_overwrite([path, _card_path(path)], inputs)


def defused(table: pd.DataFrame) -> pd.DataFrame:
    """With an apostrophe before any text that a spreadsheet would run as a formula."""

    def guard(column: pd.Series | pd.Index) -> pd.Series | pd.Index:
        text = column.astype("str")
        return text.where(~text.str.match(r"\s*[=+\-@]") | text.str.fullmatch(_HARMLESS), "'" + text)

    safe = table.assign(**{name: guard(table[name]) for name in _text_columns(table)})
    return safe.set_axis(guard(table.columns), axis=1)


def _card_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.trust.txt")


def _text_columns(table: pd.DataFrame) -> list[str]:
    return [name for name, kind in table.dtypes.items() if not pd.api.types.is_numeric_dtype(kind)]


def _write_delimited(table: pd.DataFrame, path: Path) -> None:
    defused(table).to_csv(
        path, sep="," if path.suffix.lower() == ".csv" else "\t", index=False, lineterminator="\n"
    )


def _write_excel(table: pd.DataFrame, path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    longest = {name: table[name].astype("str").str.len().max() for name in _text_columns(table) if len(table)}
    if (
        len(table) >= EXCEL_ROWS
        or table.shape[1] > EXCEL_COLUMNS
        or any(n > EXCEL_CELL for n in longest.values())
    ):
        raise DataError(
            f"{path.name} cannot hold this table of {len(table):,} rows by {table.shape[1]:,} columns, as "
            f"Excel stops at {EXCEL_ROWS - 1:,} rows, {EXCEL_COLUMNS:,} columns and {EXCEL_CELL:,} "
            "characters a cell; use .tsv or .csv."
        )
    options = {
        "constant_memory": True,
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "tmpdir": path.parent,
    }
    try:
        with Workbook(path, options) as book:
            sheet = book.add_worksheet("Results")
            # write() would take "{=...}" for an array formula whatever the options say.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            for column, name in enumerate(table.columns):
                sheet.set_column(column, column, min(40, max(10, len(name), longest.get(name, 0)) + 4))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(table), table.shape[1] - 1)
            sheet.write_row(0, 0, table.columns, book.add_format({"bold": True}))
            for row, cells in enumerate(table.to_numpy(dtype=object, na_value=None).tolist(), 1):
                sheet.write_row(row, 0, cells)
            if TRUST in table.attrs:
                card = book.add_worksheet("How far to trust it")
                card.set_column(0, 0, 120, book.add_format({"text_wrap": True}))
                for row, line in enumerate(str(table.attrs[TRUST]).splitlines()):
                    card.write_string(row, 0, line)
    except FileCreateError as error:
        raise error.args[0] from error  # the OSError that XlsxWriter wrapped


def write_parquet(table: pd.DataFrame, path: Path, checksums: bool = False) -> None:
    """Without its `attrs`, because pandas cannot store a trust card."""
    bare = table.copy(deep=False)
    bare.attrs = {}
    bare.to_parquet(path, index=False, write_page_checksum=checksums)


def _write_arrays(table: pd.DataFrame, path: Path) -> None:
    text = set(_text_columns(table))
    with path.open("wb") as file:
        np.savez(
            file,
            **{
                name: column.to_numpy(dtype=np.str_ if name in text else None)
                for name, column in table.items()
            },
        )


_WRITERS: dict[str, Callable[[pd.DataFrame, Path], None]] = {
    ".tsv": _write_delimited,
    ".csv": _write_delimited,
    ".xlsx": _write_excel,
    ".parquet": write_parquet,
    ".npz": _write_arrays,
}
