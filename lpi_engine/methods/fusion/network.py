"""What a lncRNA's other known interactions say about a pair. The pair's own label never counts."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.special import logit

from lpi_engine.data.dataset import evenly

VOTERS = 1500
"""The most lncRNAs that vote, which keeps the cost linear."""


@dataclass(frozen=True, eq=False)
class Network:
    """In each method, `own` holds some rows of `known`, dense."""

    known: csr_array
    families: np.ndarray
    """A number for each protein, which nearly identical ones share."""

    @cached_property
    def merged(self) -> "Network":
        """With a column for each family. A twin's label is as good as the pair's own, and hidden with it."""
        members = eye_array(self.families.max() + 1, format="csr")[self.families]
        return Network((self.known @ members).minimum(1), np.arange(members.shape[1]))

    @cached_property
    def counts(self) -> np.ndarray:
        return self.known.sum(axis=0)

    @cached_property
    def share(self) -> np.ndarray:
        """Of the lncRNAs, for each protein. Never 0 or 1."""
        return (self.counts + 0.5) / (self.known.shape[0] + 1)

    @cached_property
    def spread(self) -> np.ndarray:
        """Dividing by it puts rare and popular proteins on one scale."""
        return np.sqrt(self.share * (1 - self.share))

    @cached_property
    def correlations(self) -> np.ndarray:
        """Between each two different proteins' partners."""
        table = self._scatter / np.outer(self.spread, self.spread) / self.known.shape[0]
        return table - np.diag(table.diagonal())

    def regression(self, own: np.ndarray, ridge: int) -> np.ndarray:
        """Each column regressed on the others, less its mean. Exactly as if the row had been left out."""
        if ridge not in self._precisions:
            self._precisions[ridge] = np.linalg.inv(self._scatter + ridge * np.eye(len(self.counts)))
        precision, size = self._precisions[ridge], self.known.shape[0]
        centred = own - self.counts / size
        product = centred @ precision
        residual = product / precision.diagonal()
        leverage = (product * centred).sum(axis=1, keepdims=True) - product * residual + 1 / size
        return centred * size / max(1, size - 1) - residual / (1 - leverage).clip(1e-6)

    def vote(self, rows: np.ndarray, own: np.ndarray, sharpness: int) -> np.ndarray:
        """How much more than the rest, in log-odds, lncRNAs with the same other partners bind each protein.

        A voter's weight is the squared cosine of the two sets of other partners, to the power `sharpness`.
        """
        chosen = evenly(self.known.shape[0], VOTERS)
        voters = self.known[chosen].toarray().astype(np.float32)
        shared, sizes = (own.astype(np.float32) @ voters.T) * (rows[:, None] != chosen), voters.sum(axis=1)

        def tally(common: np.ndarray, other_partners: np.ndarray, ballots: np.ndarray) -> np.ndarray:
            return reduce(np.multiply, [np.square(common) / other_partners.clip(1)] * sharpness) @ ballots

        # Where both bind the protein in question, it is taken out of what they share.
        yes = np.where(
            own > 0, tally((shared - 1).clip(0), sizes - 1, voters), tally(shared, sizes - 1, voters)
        )
        no = tally(shared, sizes, 1 - voters)
        prior = 0.1 * (own.sum(axis=1, keepdims=True) - own).clip(1) ** sharpness
        return logit(((yes + prior * self.share) / (yes + no + prior)).clip(1e-4, 1 - 1e-4)) - logit(
            self.share
        )

    @cached_property
    def _scatter(self) -> np.ndarray:
        return (self.known.T @ self.known).toarray() - np.outer(self.counts, self.counts) / self.known.shape[
            0
        ]

    @cached_property
    def _precisions(self) -> dict[int, np.ndarray]:
        return {}
