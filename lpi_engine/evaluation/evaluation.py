"""A finished cross-validation, and the tables that it gives."""

from itertools import combinations

import numpy as np
import pandas as pd
from msgspec import Struct
from scipy.special import stdtr

from lpi_engine.evaluation.fold_result import FoldResult
from lpi_engine.evaluation.metrics import METRICS, curve
from lpi_engine.evaluation.splits import Plan

_GRID = np.linspace(0, 1, 201)


class Evaluation(Struct, frozen=True, eq=False):
    data: str
    """The dataset, in words."""
    simulated: bool
    plan: Plan
    methods: dict[str, str]
    """Each label's method and settings, in words."""
    results: tuple[FoldResult, ...]

    def __repr__(self) -> str:
        return f"<Evaluation of {', '.join(self.methods)} on {self.data}>"

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for result in self.results for note in result.notes))

    def metrics(self) -> pd.DataFrame:
        """A row per fold."""
        rows = [(r.method, r.cv, r.repeat, r.fold, *r.values) for r in self.results]
        return pd.DataFrame(rows, columns=["method", "cv", "repeat", "fold", *METRICS])

    def summary(self) -> pd.DataFrame:
        """A row per method and split: each metric's mean over folds, then its standard deviation."""
        folds = self.metrics().groupby(["method", "cv"], sort=False)[list(METRICS)]
        return folds.mean().join(folds.std().add_suffix("_sd")).reset_index()

    def curves(self) -> pd.DataFrame:
        """Mean curves. `x` is the false positive rate for ROC, and the recall for `precision`."""
        tables = [
            pd.DataFrame({"method": result.method, "cv": result.cv, "x": _GRID, **_on_grid(result)})
            for result in self.results
        ]
        return pd.concat(tables).groupby(["method", "cv", "x"], sort=False).mean().reset_index()

    def comparisons(self, metrics: tuple[str, ...] = ("auc", "aupr", "auc_per_protein")) -> pd.DataFrame:
        """Whether each two methods differ beyond noise, by a paired t-test over the folds.

        Folds share training data, so the variance is widened as in Nadeau and Bengio (2003).
        """
        table = self.metrics().set_index(["method", "cv", "repeat", "fold"]).sort_index()
        rows = []
        for (one, other), cv in ((pair, cv) for pair in combinations(self.methods, 2) for cv in self.plan.cv):
            for metric in metrics:
                gaps = (table.loc[(one, cv), metric] - table.loc[(other, cv), metric]).dropna().to_numpy()
                p = corrected_p_value(gaps, test_to_training=1 / (self.plan.folds - 1))
                rows.append((one, other, cv, metric, gaps.mean() if len(gaps) else np.nan, p, p < 0.05))
        return pd.DataFrame(
            rows, columns=["method", "against", "cv", "metric", "difference", "p_value", "beyond_noise"]
        )


def corrected_p_value(gaps: np.ndarray, test_to_training: float) -> float:
    if len(gaps) < 2:
        return np.nan
    error = np.sqrt((1 / len(gaps) + test_to_training) * gaps.var(ddof=1))
    if not error:
        return float(not gaps.any())
    return float(2 * stdtr(len(gaps) - 1, -abs(gaps.mean()) / error))


def _on_grid(result: FoldResult) -> dict[str, np.ndarray | float]:
    if not len(result.truth):
        return {"true_positive_rate": np.nan, "precision": np.nan}
    true, false = curve(result.truth, result.scores)
    recall = true / true[-1]
    return {
        "true_positive_rate": np.interp(_GRID, np.append(0, false / false[-1]), np.append(0, recall)),
        "precision": (true / (true + false))[np.searchsorted(recall, _GRID)],
    }
