"""The two kinds of map in a multi-layered GBDT (Feng, Yu and Zhou 2018), while they are being trained."""

from typing import TYPE_CHECKING

import numpy as np
from scipy.special import log_softmax, softmax

from lpi_engine.support.cores import threads
from lpi_engine.support.progress import Progress

if TYPE_CHECKING:
    from xgboost import DMatrix


def matrix(inputs: np.ndarray) -> "DMatrix":
    """XGBoost remembers a matrix's bins and its outputs so far, so fixed inputs should be made one once."""
    from xgboost import DMatrix

    return DMatrix(inputs, nthread=threads())


class BoostedMap:
    """Boosted regression trees from one layer's values to another's, with a tree per output in each round."""

    def __init__(self, inputs: int, outputs: int, rate: float, progress: Progress) -> None:
        from xgboost import Booster

        shape = {"num_feature": inputs, "num_target": outputs, "base_score": 0}
        self.booster = Booster({**shape, "eta": rate, "nthread": threads()})
        self.progress = progress

    def __call__(self, inputs: "DMatrix") -> np.ndarray:
        return self.booster.predict(inputs, output_margin=True, strict_shape=True)

    def boost(self, inputs: "DMatrix", targets: np.ndarray, rounds: int, depth: int) -> None:
        """Add trees to those already there."""
        inputs.set_label(targets)
        self.booster.set_param({"max_depth": depth})
        for _ in range(rounds):
            self.progress.check()
            self.booster.update(inputs, self.booster.num_boosted_rounds())


class Softmax:
    """The linear output layer, with a column for each of the two classes."""

    def __init__(self, inputs: int, labels: np.ndarray, rng: np.random.Generator) -> None:
        self.weights, self.biases = (rng.uniform(-1, 1, shape) / inputs**0.5 for shape in ((inputs, 2), 2))
        self.truth = np.column_stack([~labels, labels])

    def loss(self, hidden: np.ndarray) -> float:
        return float(-log_softmax(hidden @ self.weights + self.biases, axis=1)[self.truth].mean())

    def input_gradients(self, hidden: np.ndarray) -> np.ndarray:
        """Of each example's own loss, so that their size does not shrink as examples are added."""
        return self._errors(hidden) @ self.weights.T

    def step(self, hidden: np.ndarray, rate: float) -> None:
        errors = self._errors(hidden)
        self.weights -= rate * np.einsum("ni,nc->ic", hidden, errors) / len(hidden)
        self.biases -= rate * errors.mean(axis=0)

    def _errors(self, hidden: np.ndarray) -> np.ndarray:
        return softmax(hidden @ self.weights + self.biases, axis=1) - self.truth
