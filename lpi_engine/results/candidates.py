"""Ranked tables of pairs."""

from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd

from lpi_engine.data.molecules import Kind, Molecules

Order = Literal["score", "specificity"]

PROMISCUOUS_SHARE = 0.2
"""A protein that is recorded with more than this share of the lncRNAs is marked."""
TRUST = "trust"
"""The key of the trust card in a table's `attrs`."""


class Scored(NamedTuple):
    """Pairs as positions among some lncRNAs and proteins, with what is known of each."""

    lncrna: np.ndarray
    protein: np.ndarray
    score: np.ndarray
    specificity: np.ndarray
    known: np.ndarray
    non_binding: np.ndarray

    @classmethod
    def of_tables(cls, rows: np.ndarray, *tables: np.ndarray) -> Self:
        """From the last four fields, each a table of the lncRNAs at `rows` by all proteins."""
        positions = np.meshgrid(rows, np.arange(tables[0].shape[1]), indexing="ij")
        return cls(*(table.ravel() for table in (*positions, *tables)))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, chosen: np.ndarray) -> Self:
        return type(self)(*(column[chosen] for column in self))

    def ranked(self, by: Order, per: Kind | None = None, top: int | None = None) -> tuple[Self, np.ndarray]:
        """Best first, in one list or in one for each query, and each pair's place in its list."""
        lists = getattr(self, per) if per else np.zeros(len(self.score), dtype=int)
        first, second = (self.score, self.specificity) if by == "score" else (self.specificity, self.score)
        order = np.lexsort((-second, -first, lists))
        places = np.arange(1, len(order) + 1) - np.searchsorted(lists[order], lists[order])
        kept = places <= (top or len(order))
        return self.take(order[kept]), places[kept]


def candidate_table(
    pairs: Scored, ranks: np.ndarray, lncrnas: Molecules, proteins: Molecules, promiscuous: np.ndarray
) -> pd.DataFrame:
    def spread(texts: tuple[str, ...], positions: np.ndarray) -> pd.api.extensions.ExtensionArray:
        return pd.array(texts, dtype="str").take(positions)

    table = pd.DataFrame(
        {
            "rank": ranks,
            "lncrna": spread(lncrnas.ids, pairs.lncrna),
            "protein": spread(proteins.ids, pairs.protein),
            "score": pairs.score,
            "specificity": pairs.specificity,
            "known": pairs.known,
            "promiscuous": promiscuous[pairs.protein],
            "lncrna_name": spread(lncrnas.names, pairs.lncrna),
            "protein_name": spread(proteins.names, pairs.protein),
        }
    )
    return table.assign(measured_not_to_bind=pairs.non_binding) if pairs.non_binding.any() else table


def with_note(table: pd.DataFrame, note: str) -> pd.DataFrame:
    """In every row, so that it stays with any part of the table that is copied."""
    return (
        table.assign(note=pd.Categorical.from_codes(np.zeros(len(table), np.int8), [note])) if note else table
    )
