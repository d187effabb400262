"""LPI-deepGBDT's inputs: the principal components of one side's z-scored features."""

from typing import Self

import numpy as np
from msgspec import Struct

from lpi_engine.data.molecules import Molecules
from lpi_engine.features.descriptors import Descriptors
from lpi_engine.support.progress import Progress


class Projection(Struct, frozen=True, eq=False):
    columns: np.ndarray
    """The features that vary among the training molecules."""
    means: np.ndarray
    deviations: np.ndarray
    axes: np.ndarray
    """Features by components."""

    @classmethod
    def fit(cls, table: np.ndarray, most: int) -> Self:
        """Keeps `most` components, or as many as the table has."""
        from scipy.linalg import eigh

        # Relative, because some of BioProt's values are all below 1e-7.
        columns = np.flatnonzero(np.ptp(table, axis=0) > 1e-9 * np.abs(table).max(axis=0))
        scores = table.take(columns, axis=1).astype(np.float64)
        means, deviations = scores.mean(axis=0), scores.std(axis=0)
        scores -= means
        scores /= deviations
        if not len(columns):
            return cls(columns, means, deviations, np.empty((0, 0), dtype=np.float32))

        wide = len(scores) < len(columns)  # then the molecules' own products make the smaller problem
        products = scores @ scores.T if wide else scores.T @ scores
        variances, vectors = eigh(products, subset_by_index=(max(0, len(products) - most), len(products) - 1))
        kept = np.flatnonzero(variances > 1e-10 * variances[-1])[::-1]
        axes = scores.T @ vectors[:, kept] / np.sqrt(variances[kept]) if wide else vectors[:, kept]
        # An axis's direction is arbitrary, so fix it by a rule that rounding cannot upset.
        axes *= np.copysign(1, np.cos(np.arange(len(axes))) @ axes)
        return cls(columns, means, deviations, axes.astype(np.float32))

    def transform(self, source: Descriptors, molecules: Molecules, progress: Progress) -> np.ndarray:
        axes = self.axes / self.deviations[:, None]
        parts = [(block[:, self.columns] - self.means) @ axes for block in source.blocks(molecules, progress)]
        # Trees cut at training values, so the last bits, which vary with the batch, must not matter.
        return np.concatenate(parts).round(4).astype(np.float32)
