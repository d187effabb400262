"""Regions as BED, for genome browsers. Each lncRNA stands where a chromosome would."""

from pathlib import Path

import pandas as pd

from lpi_engine.results.export import export
from lpi_engine.support.errors import UsageError
from lpi_engine.support.files import PathLike, atomic_write


def is_bed(path: PathLike) -> bool:
    return Path(path).suffix.lower() == ".bed"


def write_regions(regions: pd.DataFrame, path: PathLike) -> None:
    """BED6 for a name that ends in .bed, where starts count from 0. Otherwise a table, as by `export`."""
    if not is_bed(path):
        return export(regions, path)
    if not {"lncrna", "protein", "start", "end", "score"} <= set(regions.columns):
        raise UsageError("Only regions can be written as BED; use .tsv, .csv or .xlsx.")
    lncrnas, proteins = (regions[side].str.replace(r"\s", "_", regex=True) for side in ("lncrna", "protein"))
    rows = zip(lncrnas, regions.start - 1, regions.end, proteins, regions.score, strict=True)
    with atomic_write(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for lncrna, start, end, protein, score in rows:
            file.write(f"{lncrna}\t{start}\t{end}\t{protein}\t{round(1000 * score)}\t+\n")
