"""LPI-HyADBS itself: the weighted mean of its three classifiers (equation 25)."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, defstruct
from msgspec.structs import fields

from lpi_engine.data.dataset import Dataset
from lpi_engine.methods.examples import Examples
from lpi_engine.methods.hyadbs.boosting import Forest, XGBoost
from lpi_engine.methods.hyadbs.dnn import Dnn, Network
from lpi_engine.methods.hyadbs.part import Classifier, Selecting, SelectingScorer
from lpi_engine.methods.hyadbs.svm import Machine, Svm
from lpi_engine.support.cores import in_parallel
from lpi_engine.support.errors import UsageError
from lpi_engine.support.progress import Progress

PARTS: tuple[type[Selecting], ...] = (Dnn, XGBoost, Svm)


class Blend(Classifier, frozen=True):
    weights: dict[str, float]
    """By part, summing to 1. A part of no weight is not trained."""
    dnn: Network | None = None
    xgboost: Forest | None = None
    svm: Machine | None = None

    def probabilities(self, lncrnas: np.ndarray, proteins: np.ndarray, progress: Progress) -> np.ndarray:
        total = np.zeros((len(lncrnas), len(proteins)))
        for done, (name, weight) in enumerate(self.weights.items()):
            stretch = progress.part(done / len(self.weights), (done + 1) / len(self.weights))
            total += weight * getattr(self, name).probabilities(lncrnas, proteins, stretch)
        return np.minimum(total, 1)


def _weight(part: type[Selecting], default: float) -> tuple[str, Any, float]:
    about = Meta(ge=0, le=1, description=f"The weight of {part.name} in the blend, relative to the other two")
    return f"{part.name}_weight", Annotated[float, about], default


# A struct has one base, so the parts' settings are gathered here.
_Settings: Any = defstruct(
    "_Settings",
    [
        *map(_weight, PARTS, (0.4, 0.3, 0.3)),
        *(
            (field.name, field.type, field.default)
            for part in PARTS
            for field in fields(part)[len(Selecting.__struct_fields__) :]
        ),
    ],
    bases=(Selecting,),
    module=__name__,
    kw_only=True,
)


class HyADBS(_Settings):  # type: ignore[misc]
    name = "hyadbs"
    summary = "LPI-HyADBS: a blend of a neural network, boosted trees and an SVM, on selected word counts"
    scorer = SelectingScorer[Blend]

    def __post_init__(self) -> None:
        if not self._weights():
            raise UsageError("hyadbs needs a part to blend; raise dnn_weight, xgboost_weight or svm_weight.")

    def part(self, kind: type[Selecting]) -> Selecting:
        """That part as a method of its own. With the same seed it learns what it learns in the blend."""
        return kind(**{name: getattr(self, name) for name in kind.__struct_fields__})

    def prepare(self, data: Dataset, progress: Progress) -> None:
        self.part(next(iter(self._weights()))).prepare(data, progress)

    def learn(self, examples: Examples, seed: int, progress: Progress) -> Blend:
        weights = self._weights()
        learnt: list[Any] = in_parallel(
            lambda kind, own: self.part(kind).learn(examples, seed, own),
            list(weights),
            progress,
            "Training the classifiers",
        )
        shares = {kind.name: weight / sum(weights.values()) for kind, weight in weights.items()}
        return Blend(shares, **dict(zip(shares, learnt, strict=True)))

    def _weights(self) -> dict[type[Selecting], float]:
        return {kind: weight for kind in PARTS if (weight := getattr(self, f"{kind.name}_weight"))}
