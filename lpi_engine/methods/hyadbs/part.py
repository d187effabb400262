"""What LPI-HyADBS's three classifiers share: the selected features that they learn from and score with."""

from typing import Annotated, Generic, TypeVar

import numpy as np
from msgspec import Meta, Struct

from lpi_engine.data.dataset import Dataset
from lpi_engine.data.molecules import Molecules
from lpi_engine.features.pyfeat import KGap, KTuple, LeaveOut, PyFeat
from lpi_engine.features.selection import Selection, select
from lpi_engine.methods.contract import Method, Scorer
from lpi_engine.methods.examples import Examples, both_classes
from lpi_engine.support.errors import DataError
from lpi_engine.support.progress import Progress


class Classifier(Struct, frozen=True, dict=True, eq=False):
    def probabilities(self, lncrnas: np.ndarray, proteins: np.ndarray, progress: Progress) -> np.ndarray:
        """Of every pair, from each side's selected features."""
        raise NotImplementedError


C = TypeVar("C", bound=Classifier)


class SelectingScorer(Scorer, Generic[C], frozen=True):
    lncrna_features: Selection
    protein_features: Selection
    classifier: C

    def score(self, lncrnas: Molecules, proteins: Molecules, progress: Progress) -> np.ndarray:
        return self.classifier.probabilities(
            self.lncrna_features.transform(lncrnas, progress.part(0, 0.1)),
            self.protein_features.transform(proteins, progress.part(0.1, 0.15)),
            progress.part(0.15, 1),
        )


class Selecting(Method, frozen=True, kw_only=True):
    """A method that gives AdaBoost's choice of features to a classifier."""

    features: Annotated[int, Meta(ge=1, le=3000, description="How many features AdaBoost selects")] = 400
    k_gap: KGap = 5
    k_tuple: KTuple = 3
    leave_out: LeaveOut = ""

    def learn(self, examples: Examples, seed: int, progress: Progress) -> Classifier:
        raise NotImplementedError

    def prepare(self, data: Dataset, progress: Progress) -> None:
        for source, side in zip(self._sources(), (data.lncrnas, data.proteins), strict=True):
            source.prepare(side, progress.part(0, 1) if side is data.lncrnas else progress.part(1, 1))

    def fit(self, data: Dataset, seed: int, progress: Progress) -> SelectingScorer:
        selections, examples = self._select(data, seed, progress.part(0, 0.2))
        classifier = self.learn(examples, seed, progress.part(0.2, 1))
        return SelectingScorer(*selections, classifier)

    def _sources(self) -> tuple[PyFeat, PyFeat]:
        return PyFeat("lncrna", self.k_gap, self.k_tuple, self.leave_out), PyFeat(
            "protein", self.k_gap, self.k_tuple
        )

    def _select(
        self, data: Dataset, seed: int, progress: Progress
    ) -> tuple[tuple[Selection, Selection], Examples]:
        pairs = both_classes(data, np.random.default_rng(seed), self.name)
        used_rows, rows = np.unique(pairs.rows, return_inverse=True)
        used_columns, columns = np.unique(pairs.columns, return_inverse=True)
        sides = data.lncrnas.take(used_rows), data.proteins.take(used_columns)
        chosen = select(self._sources(), sides, (rows, columns), pairs.labels, self.features, progress)
        lncrnas, proteins = (
            each.transform(side, progress.part(1, 1)) for each, side in zip(chosen, sides, strict=True)
        )
        examples = Examples(lncrnas, proteins, rows, columns, pairs.labels)
        if not examples.width:
            raise DataError(
                f"{self.name} finds no sequence feature that tells the interacting pairs from the others; "
                "add molecules and interactions, or use another method."
            )
        return chosen, examples
