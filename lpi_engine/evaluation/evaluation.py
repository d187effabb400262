"""A finished cross-validation, and the tables that it gives."""

from collections import defaultdict
from functools import cached_property
from itertools import combinations, product

import numpy as np
import pandas as pd
from msgspec import Struct
from scipy.special import stdtr

from lpi_engine.evaluation.fold_result import FoldResult
from lpi_engine.evaluation.metrics import METRICS, curve
from lpi_engine.evaluation.splits import Plan
from lpi_engine.methods.contract import ADAPTATION, NOT_APPLICABLE, Situation, adaptations, titled

_GRID = np.linspace(0, 1, 201)


class Origin(Struct, frozen=True):
    """What a method said of itself when it ran."""

    citation: str = ""
    departures: str = ""
    adaptation: bool = False


class Evaluation(Struct, frozen=True, dict=True, eq=False):
    data: str
    """The dataset, in words."""
    simulated: bool
    plan: Plan
    methods: dict[str, str]
    """Each label's method and settings, in words."""
    results: tuple[FoldResult, ...]
    origins: dict[str, Origin] = {}

    def __repr__(self) -> str:
        return f"<Evaluation of {', '.join(self.methods)} on {self.data}>"

    @property
    def notes(self) -> list[str]:
        failures = [f"{r.method} {r.missing}" for r in self.results if r.missing not in ("", NOT_APPLICABLE)]
        return list(dict.fromkeys(failures + [note for result in self.results for note in result.notes]))

    @cached_property
    def missing(self) -> dict[tuple[str, Situation], str]:
        """Why a method has no figures for a split. One failed fold is enough: the rest would not compare."""
        return {(result.method, result.cv): result.missing for result in self.results if result.missing}

    def title(self, label: str) -> str:
        return titled(label, self._is_adaptation(label))

    def metrics(self) -> pd.DataFrame:
        """A row per fold."""
        rows = [(r.method, r.cv, r.repeat, r.fold, *r.values) for r in self.results]
        table = pd.DataFrame(rows, columns=["method", "cv", "repeat", "fold", *METRICS])
        return self._noted(table, [result.missing for result in self.results])

    def summary(self) -> pd.DataFrame:
        """A row per method and split: each metric's mean and standard deviation, and a rank by AUC."""
        folds = self.metrics().groupby(["method", "cv"], sort=False)[list(METRICS)]
        table = folds.mean().join(folds.std().add_suffix("_sd"))
        reasons = [self.missing.get(key, "") for key in table.index]
        table.loc[list(map(bool, reasons))] = np.nan
        table["rank"] = table.groupby("cv").auc.rank(method="min", ascending=False).astype("Int64")
        return self._noted(table.reset_index(), reasons)

    def standings(self) -> pd.DataFrame:
        """Each split's methods, best first, with a fold's time and the paired test against the first."""
        summary, tables = self.summary(), []
        for cv in dict.fromkeys(self.plan.cv):
            table = summary[summary.cv == cv].sort_values("rank", kind="stable")
            ranked = list(table.method[table["rank"].notna()])
            seconds = {label: np.mean([r.seconds for r in self._folds[label, cv]]) for label in ranked}
            tests = {label: self._test(ranked[0], label, cv, "auc")[1] for label in ranked[1:]}
            tables.append(
                table.assign(seconds=table.method.map(seconds), p_against_first=table.method.map(tests))
            )
        columns = ["cv", "rank", "method", "auc", "auc_sd", "seconds", "p_against_first", "note"]
        return pd.concat(tables, ignore_index=True).filter(columns)

    def curves(self) -> pd.DataFrame:
        """Mean curves. `x` is the false positive rate for ROC, and the recall for `precision`."""
        tables = [
            pd.DataFrame({"method": result.method, "cv": result.cv, "x": _GRID, **_on_grid(result)})
            for result in self.results
        ]
        means = pd.concat(tables).groupby(["method", "cv", "x"], sort=False).mean()
        return self._noted(means[~means.index.droplevel("x").isin(list(self.missing))].reset_index())

    def comparisons(self, metrics: tuple[str, ...] = ("auc", "aupr", "auc_per_protein")) -> pd.DataFrame:
        """Whether each two methods differ beyond noise, by a paired t-test over the folds.

        Folds share training data, so the variance is widened as in Nadeau and Bengio (2003).
        """
        rows = [
            (one, other, cv, metric, *self._test(one, other, cv, metric))
            for (one, other), cv, metric in product(combinations(self.methods, 2), self.plan.cv, metrics)
            if not {(one, cv), (other, cv)} & self.missing.keys()
        ]
        table = pd.DataFrame(rows, columns=["method", "against", "cv", "metric", "difference", "p_value"])
        table["beyond_noise"] = table.p_value < 0.05
        notes = [adaptations(filter(self._is_adaptation, row[:2])) for row in rows]
        return table.assign(note=notes) if any(notes) else table

    @cached_property
    def _folds(self) -> dict[tuple[str, str], list[FoldResult]]:
        folds = defaultdict(list)
        for result in sorted(self.results, key=lambda result: (result.repeat, result.fold)):
            folds[result.method, str(result.cv)].append(result)
        return folds

    def _test(self, one: str, other: str, cv: str, metric: str) -> tuple[float, float]:
        place = list(METRICS).index(metric)
        ours, theirs = ([r.values[place] for r in self._folds[label, cv]] for label in (one, other))
        gaps = np.subtract(ours, theirs)
        gaps = gaps[~np.isnan(gaps)]
        return gaps.mean() if len(gaps) else np.nan, corrected_p_value(gaps, 1 / (self.plan.folds - 1))

    def _is_adaptation(self, label: str) -> bool:
        return self.origins.get(label, Origin()).adaptation

    def _noted(self, table: pd.DataFrame, reasons: list[str] | None = None) -> pd.DataFrame:
        """With a `note` column, if any row has no figures or is an adaptation's."""
        notes = [
            reason or ADAPTATION * self._is_adaptation(label)
            for label, reason in zip(table.method, reasons or [""] * len(table), strict=True)
        ]
        return table.assign(note=notes) if any(notes) else table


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
