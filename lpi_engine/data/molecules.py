"""An ordered set of lncRNAs or of proteins."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

import numpy as np
from msgspec import Struct

Kind = Literal["lncrna", "protein"]

NOUNS: dict[Kind, str] = {"lncrna": "lncRNA", "protein": "protein"}
BASES = "ACGU"
RESIDUES = "ACDEFGHIKLMNPQRSTVWY"


class Molecules(Struct, frozen=True, dict=True):
    """IDs are unique. Sequences are upper case and never empty.

    A lncRNA holds `BASES` and N. A protein holds `RESIDUES` and B, J, O, U, X and Z.
    """

    kind: Kind
    ids: tuple[str, ...]
    sequences: tuple[str, ...]
    names: tuple[str, ...]
    """Gene symbols; empty text where there is none."""
    organisms: tuple[str, ...] = ()
    """Empty text where the header names none. No entries at all where there were no headers."""
    aliases: tuple[tuple[str, ...], ...] = ()
    """Each header's other identifiers, such as the gene's ID. No entries where there were no headers."""

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<{len(self):,} {NOUNS[self.kind]}s>"

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array([len(sequence) for sequence in self.sequences], dtype=np.int64)

    def take(self, positions: Iterable[int]) -> "Molecules":
        chosen = list(positions)
        ids, sequences, names = (
            tuple(column[i] for i in chosen) for column in (self.ids, self.sequences, self.names)
        )
        organisms = tuple(self.organisms[i] for i in chosen) if self.organisms else ()
        aliases = tuple(self.aliases[i] for i in chosen) if self.aliases else ()
        return Molecules(self.kind, ids, sequences, names, organisms, aliases)

    def positions_of(self, others: "Molecules") -> np.ndarray:
        """Where each of `others` stands here, or -1. Both its ID and its sequence must match."""
        keys = zip(others.ids, others.sequences, strict=True)
        return np.array([self._positions.get(key, -1) for key in keys], dtype=np.intp)

    @cached_property
    def _positions(self) -> dict[tuple[str, str], int]:
        return {key: i for i, key in enumerate(zip(self.ids, self.sequences, strict=True))}
