"""The last step for lists and matrices alike: from labelled names to pairs of molecules."""

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from lpi_engine.data.findings import Findings, Refusal, counted, examples
from lpi_engine.data.joining.mentions import Mentions
from lpi_engine.data.options import ReadingOptions


class Joined(Struct, frozen=True):
    known: csr_array
    non_binding: csr_array


def pair_matrix(lncrnas: Mentions, proteins: Mentions, rows: np.ndarray, columns: np.ndarray) -> csr_array:
    """lncRNAs by proteins, from the pairs made of these entries of each side."""
    places = lncrnas.name_of[rows], proteins.name_of[columns]
    by_name = csr_array((np.ones(len(rows), dtype=bool), places), (len(lncrnas.names), len(proteins.names)))
    return csr_array(lncrnas.incidence().T @ by_name @ proteins.incidence()).sorted_indices()


def settle_zeros(
    known: csr_array,
    zeros: csr_array,
    sides: tuple[Mentions, Mentions],
    options: ReadingOptions,
    findings: Findings,
) -> Joined:
    """A 0 is evidence only where it was measured. Then, and only then, it can contradict a 1."""
    rows, columns = known.multiply(zeros).nonzero()
    if len(rows):
        lncrnas, proteins = (side.matcher.molecules.ids for side in sides)
        shown = examples([f"{lncrnas[i]} with {proteins[j]}" for i, j in zip(rows, columns, strict=True)])
        problem = f"{sides[0].file} labels {counted(len(rows), 'pair')} both as binding and not ({shown})"
        if options.measured_zeros:
            raise Refusal("conflicting-labels", f"{problem}; keep one label for each.")
        findings.warn("conflicting-labels", f"{problem}; as a 0 means unknown, they count as binding.")
    return Joined(known, zeros if options.measured_zeros else csr_array(known.shape, dtype=bool))


def zeros_are(options: ReadingOptions) -> str:
    if options.measured_zeros:
        return "kept as measured not to bind"
    return "counted as unknown (if they were measured, say so with --measured-zeros)"
