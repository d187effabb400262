"""Discrete AdaBoost as a feature selector (LPI-HyADBS, equations 2 to 6).

A stump looks at one molecule of a pair, so its error follows from the pairs' signed weights summed per
molecule. One sparse product and a running sum then give the error of every threshold of every feature.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lpi_engine.support.progress import Progress

TIE = 1e-10
"""Errors this close count as equal, and the earliest feature and lowest threshold win."""

_BLOCK_VALUES = 2**18


class Choice(NamedTuple):
    side: int
    """0 for the lncRNA, 1 for the protein."""
    column: int
    error: float
    weight: float


class _Stumps:
    """The stumps of one side. A bin holds the molecules that share one value of one feature."""

    def __init__(self, table: np.ndarray) -> None:
        step = max(1, _BLOCK_VALUES // len(table))
        parts = [_bins(table[:, start : start + step]) for start in range(0, table.shape[1] or 1, step)]
        members, sizes, self.values, per_feature = map(np.concatenate, zip(*parts, strict=True))
        bounds = np.append(0, sizes.cumsum()).astype(
            np.promote_types(np.int32, np.min_scalar_type(-len(members)))
        )
        self.bins = csr_array((np.ones(len(members)), members, bounds), shape=(len(sizes), len(table)))
        self.middle = np.flatnonzero(sizes == 0)
        self.last = per_feature.cumsum() - 1
        self.first = self.last - per_feature + 1
        self.closed = self.last  # nothing lies above a feature's highest value

    def margins(self, signed: np.ndarray) -> np.ndarray:
        """For a cut above each bin, how far its error lies below one half."""
        total = signed.sum()
        sums = self.bins @ signed
        sums[self.middle] = total - np.add.reduceat(sums, self.first)
        sums[self.last] -= total  # the running sum starts each feature afresh
        sums[:1] -= total / 2
        margins = np.abs(np.cumsum(sums, out=sums), out=sums)
        margins[self.closed] = 0
        return margins

    def take(self, cut: int) -> tuple[int, float]:
        """The cut's feature, which is not offered again, and its threshold."""
        column = int(np.searchsorted(self.last, cut))
        self.closed = np.append(self.closed, np.arange(self.first[column], self.last[column]))
        return column, self.values[cut]


def _bins(block: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each bin's members, size and value, and each feature's number of bins.

    The median's bin is left empty, as its sum follows from the others. For rare words that is nearly all.
    """
    features = np.ascontiguousarray(block.T)
    order = np.argsort(features, axis=1).astype(np.int32)
    ordered = np.sort(features, axis=1)
    begins = np.ones(ordered.shape, dtype=bool)
    begins[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    listed = ordered != ordered[:, [len(block) // 2]]
    starts = np.flatnonzero(begins)
    sizes = np.diff(starts, append=begins.size) * listed.ravel()[starts]
    return order[listed], sizes, ordered.ravel()[starts], begins.sum(axis=1)


def choose_features(
    tables: tuple[np.ndarray, np.ndarray],
    members: tuple[np.ndarray, np.ndarray],
    labels: np.ndarray,
    most: int,
    progress: Progress,
) -> list[Choice]:
    """Pair i is row `members[0][i]` of the lncRNAs' table beside row `members[1][i]` of the proteins'."""
    sides = [_Stumps(table) for table in tables]
    signs, weights = np.where(labels, 1.0, -1.0), np.full(len(labels), 1 / len(labels))
    chosen = []
    for _ in progress.each(range(most), "Selecting features"):
        margins = [
            stumps.margins(np.bincount(rows, signs * weights, len(table)))
            for stumps, rows, table in zip(sides, members, tables, strict=True)
        ]
        tops = np.array([each.max(initial=0) for each in margins])
        if tops.max() <= TIE:
            break
        side = int(np.argmax(tops >= tops.max() - TIE))
        column, threshold = sides[side].take(int(np.argmax(margins[side] >= tops.max() - TIE)))

        wrong = (tables[side][:, column] > threshold)[members[side]] != labels
        if weights[wrong].sum() > 0.5:
            wrong = ~wrong
        error = float(weights[wrong].sum())
        weight = float(np.log((1 - error) / max(error, TIE)) / 2)
        weights *= np.where(wrong, np.exp(weight), np.exp(-weight))
        weights /= weights.sum()
        chosen.append(Choice(side, column, error, weight))
    return chosen
