"""lncRNAs, proteins and what is known about their pairs."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from scipy.sparse import csr_array

from lpi_engine.data.findings import Finding, counted
from lpi_engine.data.molecules import NOUNS, Kind, Molecules

FEW_LONE = 5
"""So many lncRNAs without partners are taken for the user's queries."""


class Panel(Struct, frozen=True):
    """The molecules of one source in pooled data, by ID."""

    name: str
    lncrnas: tuple[str, ...]
    proteins: tuple[str, ...]


class Dataset(Struct, frozen=True, eq=False):
    """Both matrices are boolean, lncRNAs by proteins. A pair that is in neither is unknown."""

    lncrnas: Molecules
    proteins: Molecules
    known: csr_array
    non_binding: csr_array
    """Pairs that were measured not to bind."""
    simulated: bool = False
    findings: tuple[Finding, ...] = ()
    panels: tuple[Panel, ...] = ()
    """Only where several sources were pooled."""

    def __repr__(self) -> str:
        return (
            f"{counted(len(self.lncrnas), 'lncRNA')}, {counted(len(self.proteins), 'protein')} and "
            f"{counted(self.known.nnz, 'known interaction')}{' (simulated)' if self.simulated else ''}"
        )

    def side(self, kind: Kind) -> Molecules:
        return self.lncrnas if kind == "lncrna" else self.proteins

    def partner_counts(self, kind: Kind) -> np.ndarray:
        return self.known.sum(axis=1 if kind == "lncrna" else 0)

    def take(self, rows: np.ndarray, columns: np.ndarray) -> "Dataset":
        """Only the lncRNAs and proteins at these positions."""
        return replace(
            self,
            lncrnas=self.lncrnas.take(rows),
            proteins=self.proteins.take(columns),
            known=self.known[rows][:, columns],
            non_binding=self.non_binding[rows][:, columns],
        )

    def places_of(self, panel: Panel) -> tuple[np.ndarray, np.ndarray]:
        rows, columns = set(panel.lncrnas), set(panel.proteins)
        return (
            np.flatnonzero([name in rows for name in self.lncrnas.ids]),
            np.flatnonzero([name in columns for name in self.proteins.ids]),
        )

    def assayed(self) -> np.ndarray:
        """False for the pairs of pooled data whose two molecules were never in one source."""
        cells = np.full(self.known.shape, not self.panels)
        for panel in self.panels:
            cells[np.ix_(*self.places_of(panel))] = True
        return cells

    def informative(self) -> "Dataset":
        """Every molecule that has a partner, and at most as many that have none, evenly spaced.

        A whole transcriptome with a few known pairs then costs no more to learn from than those pairs need.
        """
        kept = []
        for kind in NOUNS:
            counts = self.partner_counts(kind)
            partnered, lone = np.flatnonzero(counts), np.flatnonzero(counts == 0)
            kept.append(np.union1d(partnered, lone[evenly(len(lone), len(partnered))]))
        return self.take(*kept)

    def lone_shift(self) -> float:
        """The log-odds by which a listed lncRNA without partners falls short of a new one.

        After Good and Turing: such lncRNAs miss about as many partners, in all, as there are lncRNAs with
        just one. So a few of them count as new, and a transcriptome of them as nearly without partners.
        """
        counts = self.partner_counts("lncrna")
        lone, single, partnered = (int(each.sum()) for each in (counts == 0, counts == 1, counts > 0))
        usual = max(1, self.known.nnz) / max(1, partnered + min(lone, partnered))
        return min(0.0, float(np.log((single + 1) / (lone + 1) / usual))) if lone > FEW_LONE else 0.0

    def forget(self, cells: np.ndarray) -> "Dataset":
        """The same molecules, with the pairs marked in `cells` turned into unknown ones."""
        hidden = csr_array(cells)
        return replace(self, known=self.known > hidden, non_binding=self.non_binding > hidden)


def evenly(count: int, most: int) -> np.ndarray:
    """At most `most` evenly spaced positions among `count`."""
    return np.linspace(0, count, min(count, most), endpoint=False).astype(np.intp)
