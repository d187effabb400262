"""Kernel ridge regression that answers for a training molecule as if it had been left out."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array

from lpi_engine.data.dataset import evenly

LANDMARKS = 1000
"""The kernel is exact up to this many molecules. Beyond, it is Nyström's, and the cost grows linearly."""


class View(NamedTuple):
    """One way of telling how alike two molecules are."""

    sharpness: float
    """The RBF kernel falls to exp(-sharpness) at the median squared distance."""
    ridge: float
    by_direction: bool = False
    """Compare the standardised features by their angle alone."""


class Kernel(Struct, frozen=True, eq=False):
    centre: np.ndarray
    scale: np.ndarray
    by_direction: bool
    landmarks: np.ndarray
    gamma: float

    def __call__(self, features: np.ndarray) -> np.ndarray:
        points = _place(features, self.centre, self.scale, self.by_direction)
        return np.exp(-self.gamma * _squared_distances(points, self.landmarks))


class Smoother(Struct, frozen=True, eq=False):
    kernel: Kernel
    coefficients: np.ndarray
    kernel_mean: np.ndarray
    target_mean: np.ndarray
    leverage: np.ndarray

    def departure(self, features: np.ndarray, positions: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """How far each molecule's predicted targets lie from the mean of the training molecules'.

        For one at a training position, whose own targets are given, both leave that molecule out.
        """
        predicted = (self.kernel(features) - self.kernel_mean) @ self.coefficients
        seen = positions >= 0
        own, leverage = targets[seen] - self.target_mean, self.leverage[positions[seen], None]
        predicted[seen] = (predicted[seen] - leverage * own) / (1 - leverage).clip(1e-6) + own / max(
            1, len(self.leverage) - 1
        )
        return predicted


def fit_smoother(features: np.ndarray, emphasis: np.ndarray, targets: csr_array, view: View) -> Smoother:
    """`emphasis` multiplies each feature once it is standardised."""
    centre, scale = features.mean(axis=0), emphasis / features.std(axis=0).clip(1e-3)
    chosen = evenly(len(features), LANDMARKS)
    points = _place(features, centre, scale, view.by_direction)
    distances = _squared_distances(points, points[chosen])
    gamma = view.sharpness / max(float(np.median(distances[evenly(len(points), 200)])), 1e-6)
    similarity = np.exp(-gamma * distances)

    # With K the similarities to the landmarks, and L theirs to each other, solve (K'K + ridge L) B = K'Y.
    among_landmarks = similarity[chosen] + 1e-4 * np.eye(len(chosen))
    kernel_mean, target_mean = similarity.mean(axis=0), targets.mean(axis=0)
    similarity -= kernel_mean
    root = cholesky(similarity.T @ similarity + view.ridge * among_landmarks, lower=True, check_finite=False)
    whitened = solve_triangular(root, similarity.T, lower=True, check_finite=False)
    coefficients = solve_triangular(root.T, whitened @ targets, check_finite=False)
    leverage = np.einsum("ij,ij->j", whitened, whitened) + 1 / len(features)
    kernel = Kernel(centre, scale, view.by_direction, points[chosen].astype(np.float32), gamma)
    return Smoother(kernel, coefficients, kernel_mean, target_mean, leverage)


def _place(features: np.ndarray, centre: np.ndarray, scale: np.ndarray, by_direction: bool) -> np.ndarray:
    points = (features.astype(np.float64) - centre) * scale
    return points / np.linalg.norm(points, axis=1, keepdims=True).clip(1e-9) if by_direction else points


def _squared_distances(points: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    landmarks = landmarks.astype(np.float64, copy=False)
    distances = points @ landmarks.T
    distances *= -2
    distances += np.square(points).sum(axis=1, keepdims=True)
    distances += np.square(landmarks).sum(axis=1)
    return distances
