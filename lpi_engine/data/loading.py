"""From the user's files to a checked Dataset."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from lpi_engine.data.dataset import Dataset
from lpi_engine.data.findings import Finding
from lpi_engine.data.molecules import Kind, Molecules
from lpi_engine.data.options import Pasted
from lpi_engine.data.report import DataReport
from lpi_engine.data.simulated import ID_PREFIX
from lpi_engine.support.errors import DataError
from lpi_engine.support.files import PathLike
from lpi_engine.support.progress import Progress

Source = PathLike | Pasted | Molecules


def _text(source: PathLike | Pasted) -> str:
    if isinstance(source, Pasted):
        return source.text
    if isinstance(source, str) and "\n" in source:
        return source
    try:
        return Path(source).read_text()
    except OSError as error:
        raise DataError(f"{source} was not found; check its name and folder.") from error


def read_molecules(source: Source, kind: Kind, progress: Progress | None = None) -> Molecules:
    if isinstance(source, Molecules):
        return source
    text = _text(source).strip()
    records = [r.partition("\n") for r in (text if text[:1] == ">" else ">pasted\n" + text)[1:].split("\n>")]
    sequences = ["".join(body.split()).upper() for _, _, body in records]
    if kind == "lncrna":
        sequences = [sequence.replace("T", "U") for sequence in sequences]
    return Molecules(kind, tuple(r[0].split()[0] for r in records), tuple(sequences), ("",) * len(records))


def find_molecule(molecules: Molecules, typed_text: str) -> int:
    if typed_text not in molecules.ids:
        raise DataError(f"{typed_text} is not among the sequences.")
    return molecules.ids.index(typed_text)


def load_dataset(lncrna: Source, protein: Source, interactions: PathLike | Pasted, **options: Any) -> Dataset:
    lncrnas, proteins = read_molecules(lncrna, "lncrna"), read_molecules(protein, "protein")
    rows, columns = ({name: i for i, name in enumerate(side.ids)} for side in (lncrnas, proteins))
    known = np.zeros((len(rows), len(columns)), dtype=bool)
    for first, second, *_ in (line.split() for line in _text(interactions).splitlines()):
        if first in rows and second in columns:
            known[rows[first], columns[second]] = True
    empty = csr_array(known.shape, dtype=bool)
    return Dataset(lncrnas, proteins, csr_array(known), empty, lncrnas.ids[0].startswith(ID_PREFIX))


def check_data(
    lncrna: Source, protein: Source, interactions: PathLike | Pasted, **options: Any
) -> DataReport:
    try:
        data = load_dataset(lncrna, protein, interactions, **options)
    except DataError as error:
        return DataReport(findings=(Finding("error", "unreadable", str(error)),))
    return DataReport(len(data.lncrnas), len(data.proteins), data.known.nnz, dataset=data)
