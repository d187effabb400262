"""From a method's own scale to the share of such pairs that are recorded as interacting."""

import numpy as np
from msgspec import Struct
from scipy.special import expit

BINS = 10


class Calibration(Struct, frozen=True):
    """Beta calibration (Kull et al. 2017). It always rises, so it never changes an order or makes a tie."""

    low: float = 1
    high: float = 1
    shift: float = 0

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        low, high = _tails(scores)
        return expit(self.low * low + self.high * high + self.shift)


class Reliability(Struct, frozen=True):
    """Held-out pairs in equal groups by score: each group's mean score, and its share of known pairs."""

    scores: tuple[float, ...]
    shares: tuple[float, ...]

    @property
    def error(self) -> float:
        return float(np.abs(np.subtract(self.scores, self.shares)).mean())


def calibrate(truth: np.ndarray, scores: np.ndarray) -> Calibration:
    from scipy.optimize import minimize

    inputs = np.column_stack([*_tails(scores), np.ones(len(scores))])
    # As in Platt (1999), targets stop short of 0 and 1, so that a handful of pairs cannot give certainty.
    targets = np.where(truth, (truth.sum() + 1) / (truth.sum() + 2), 1 / ((~truth).sum() + 2))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = inputs @ weights
        return (np.logaddexp(0, odds) - targets * odds).mean(), (expit(odds) - targets) @ inputs / len(odds)

    fit = minimize(loss, [1, 1, 0], jac=True, bounds=[(0.05, 20), (0.05, 20), (None, None)])
    return Calibration(*map(float, fit.x))


def reliability(truth: np.ndarray, scores: np.ndarray) -> Reliability:
    groups = np.array_split(np.argsort(scores, kind="stable"), min(BINS, len(scores)))
    return Reliability(
        *(tuple(float(values[group].mean()) for group in groups) for values in (scores, truth))
    )


def _tails(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    inside = np.clip(scores.astype(np.float64), 1e-9, 1 - 1e-9)
    return np.log(inside), -np.log1p(-inside)
