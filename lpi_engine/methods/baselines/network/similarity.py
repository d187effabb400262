"""How alike any molecule is to each training molecule. `own` is the training molecules' own table."""

from functools import cached_property
from typing import Self

import numpy as np
from msgspec import Struct

from lpi_engine.data.molecules import Molecules
from lpi_engine.methods.baselines.inputs import describe
from lpi_engine.support.progress import Progress

_WORDS = {"lncrna": ("4-mers",), "protein": ("triads",)}
_COMPOSITION = {"lncrna": (("1-mers", "2-mers"), 800), "protein": (("CTD",), 23)}


class Reach(Struct, frozen=True, dict=True, eq=False):
    """How a molecule without known partners draws on those that have some."""

    def weights(self, others: Molecules, progress: Progress) -> np.ndarray:
        """`others` by training molecules."""
        raise NotImplementedError


class Similarity(Reach, frozen=True):
    """A Gaussian kernel on standardised word frequencies."""

    words: np.ndarray

    @classmethod
    def of(cls, molecules: Molecules, progress: Progress) -> Self:
        return cls(describe(molecules, _WORDS[molecules.kind], progress))

    @cached_property
    def own(self) -> np.ndarray:
        return self._kernel(self.words) * (1 - np.eye(len(self.words)))

    def weights(self, others: Molecules, progress: Progress) -> np.ndarray:
        return self._kernel(describe(others, _WORDS[others.kind], progress))

    def _kernel(self, words: np.ndarray) -> np.ndarray:
        spread = self.words.std(axis=0, dtype=float)
        varies, count = spread > 1e-9, len(self.words)
        mean_distance = max(1, 2 * varies.sum()) * count / max(1, count - 1)  # as each column's variance is 1
        scaled = (table[:, varies] / spread[varies] for table in (words, self.words))
        return np.exp(-squared_distances(*scaled) / mean_distance)


class Neighbourhood(Reach, frozen=True):
    """Linear neighbourhood similarity, by composition."""

    composition: np.ndarray
    neighbours: int

    @classmethod
    def of(cls, molecules: Molecules, progress: Progress) -> Self:
        blocks, neighbours = _COMPOSITION[molecules.kind]
        return cls(describe(molecules, blocks, progress), neighbours)

    def own(self, progress: Progress) -> np.ndarray:
        return linear_neighbours(self.composition, self.neighbours, progress)

    def weights(self, others: Molecules, progress: Progress) -> np.ndarray:
        asked = describe(others, _COMPOSITION[others.kind][0], progress)
        return linear_neighbours(self.composition, self.neighbours, progress, asked)


def squared_distances(some: np.ndarray, others: np.ndarray) -> np.ndarray:
    squares = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    return squares.clip(0)


def in_top(table: np.ndarray, count: int) -> np.ndarray:
    """Marks each row's `count` largest entries. Of equal ones, the earlier go first."""
    table, count = table.astype(np.float32), min(count, table.shape[1])  # so that rounding breaks no tie
    cut = np.partition(table, -count, axis=1)[:, [-count]]
    above, tied = table > cut, table == cut
    return above | tied & (tied.cumsum(axis=1, dtype=np.int32) <= count - above.sum(axis=1, keepdims=True))


def top(table: np.ndarray, count: int) -> np.ndarray:
    return table * in_top(table, count)


def linear_neighbours(
    points: np.ndarray, count: int, progress: Progress, others: np.ndarray | None = None
) -> np.ndarray:
    """For each point, the mixture of its `count` nearest that rebuilds it best, with a ridge penalty."""
    points = points.astype(float)
    asked = points if others is None else others.astype(float)
    distances = squared_distances(asked, points)
    if others is None:
        np.fill_diagonal(distances, np.inf)
    weights = np.zeros(distances.shape)
    for row, near in enumerate(in_top(-distances, count) & np.isfinite(distances)):
        progress.check()
        weights[row, near] = _mixture(asked[row] - points.compress(near, axis=0))
    return weights


def _mixture(gaps: np.ndarray) -> np.ndarray:
    """Minimises |w @ gaps|² + |w|² over the simplex, by Newton's method on the dual.

    The dual has an unknown for each feature, not each neighbour: |u|² + |max(0, 1 - gaps @ u)|².
    """
    if gaps.shape[1] > 20:
        gaps = gaps[:, gaps.any(axis=0)]
    if gaps.shape[1] > len(gaps):
        gaps = np.transpose(np.linalg.qr(gaps.T, mode="r"))
    identity, dual = np.eye(gaps.shape[1]), np.zeros(gaps.shape[1])
    weights, cost = np.ones(len(gaps)), float(len(gaps))
    while True:
        used = weights > 0
        active = gaps.compress(used, axis=0)
        step = np.linalg.solve(identity + active.T @ active, used @ gaps) - dual
        for size in (1, 1 / 2, 1 / 4, 1 / 16, 1 / 256):
            moved = dual + size * step
            shares = np.maximum(1 - gaps @ moved, 0)
            if (lower := moved @ moved + shares @ shares) < cost:
                break
        else:
            break
        dual, weights, cost = moved, shares, lower
        if size == 1 and np.array_equal(used, weights > 0):
            break
    return weights / weights.sum()
