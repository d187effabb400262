"""A logistic regression that weighs one situation's inputs.

Trees would do worse here: they can recover a pair's own label from counts that leave it out.
"""

import numpy as np
from msgspec import Struct

from lpi_engine.methods.fusion.inputs import EITHER_WAY, Inputs
from lpi_engine.methods.logistic import fit_logistic
from lpi_engine.methods.sampling import Pairs


class Head(Struct, frozen=True, eq=False):
    """The arrays follow the order of the inputs."""

    centres: np.ndarray
    weights: np.ndarray
    intercept: float

    def terms(self, inputs: Inputs) -> Inputs:
        """What each input adds to the log-odds of an average training pair."""
        parts = zip(inputs.items(), self.centres, self.weights, strict=True)
        return {name: weight * (table - centre) for (name, table), centre, weight in parts}

    def log_odds(self, inputs: Inputs) -> np.ndarray:
        start = np.array(self.intercept - self.centres @ self.weights)
        return sum(
            (weight * table for table, weight in zip(inputs.values(), self.weights, strict=True)), start
        )


def fit_head(inputs: Inputs, pairs: Pairs, penalty: float, thinning: float) -> Head:
    """`thinning` is how likely another pair was to be drawn into `pairs`, relative to a known one."""
    tables = np.broadcast_arrays(*inputs.values())
    examples = np.array([table[pairs.rows, pairs.columns] for table in tables]).T
    centres, spreads = examples.mean(axis=0), examples.std(axis=0).clip(1e-6)
    bounds = [(-np.inf if name in EITHER_WAY else 0, np.inf) for name in inputs]
    weights, intercept = fit_logistic((examples - centres) / spreads, pairs.labels, bounds, penalty)
    return Head(centres, weights / spreads, intercept + np.log(thinning))
