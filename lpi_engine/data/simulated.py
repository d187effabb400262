"""The built-in example: made-up molecules with planted motifs and uneven popularity."""

from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from lpi_engine.data.dataset import Dataset
from lpi_engine.data.molecules import BASES, RESIDUES, Kind, Molecules
from lpi_engine.data.writing import write_dataset

ID_PREFIX = "SIMULATED-"
"""Starts every ID, so that the label follows the example into any file made from it."""

FAMILIES = 6


def simulate(lncrnas: int = 240, proteins: int = 30, seed: int = 0) -> Dataset:
    """Proteins of a family share a domain, and mostly bind lncRNAs that repeat that family's motif."""
    rng = np.random.default_rng(seed)
    motifs = [rng.choice(list(BASES), 7) for _ in range(FAMILIES)]
    domains = [rng.choice(list(RESIDUES), 60) for _ in range(FAMILIES)]

    carries = rng.random((lncrnas, FAMILIES)) < 0.25
    transcripts = []
    for families in carries:
        bases = rng.choice(list(BASES), (rng.integers(70, 160), 7))
        places = rng.permutation(len(bases))[: FAMILIES * 9].reshape(FAMILIES, 9)
        for family in np.flatnonzero(families):
            bases[places[family, : rng.integers(5, 10)]] = motifs[family]
        transcripts.append("".join(bases.ravel()))

    family_of = np.arange(proteins) % FAMILIES
    chains = []
    for family in family_of:
        residues = rng.choice(list(RESIDUES), rng.integers(90, 180))
        conserved = np.flatnonzero(rng.random(60) < 0.85)
        residues[rng.integers(len(residues) - 60) + conserved] = domains[family][conserved]
        chains.append("".join(residues))

    popularity = rng.normal(0, 1, proteins) + rng.normal(0, 0.5, (lncrnas, 1))
    known = rng.logistic(size=popularity.shape) < popularity + 4 * carries[:, family_of] - 4
    return Dataset(
        _numbered("lncrna", "LNC", transcripts),
        _numbered("protein", "RBP", chains),
        csr_array(known),
        csr_array(known.shape, dtype=bool),
        simulated=True,
    )


def write_files(data: Dataset, folder: Path) -> tuple[Path, Path, Path]:
    """The example as the three files that a user would bring."""
    return write_dataset(data, folder, "simulated-")


def _numbered(kind: Kind, stem: str, sequences: list[str]) -> Molecules:
    ids = tuple(f"{ID_PREFIX}{stem}{number:03}" for number in range(1, len(sequences) + 1))
    return Molecules(kind, ids, tuple(sequences), ("",) * len(ids))
