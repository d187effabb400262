"""From a model and some molecules to a ranked table with its trust card."""

from functools import cache
from typing import TYPE_CHECKING, Annotated

import numpy as np
import pandas as pd
from msgspec import Meta, Struct
from scipy.sparse import csr_array

from lpi_engine.data.dataset import evenly
from lpi_engine.data.label_fit import UNRELATED
from lpi_engine.data.loading import Source
from lpi_engine.data.molecules import NOUNS, Kind
from lpi_engine.methods.contract import situations
from lpi_engine.project.queries import Side, side_of
from lpi_engine.results.candidates import PROMISCUOUS_SHARE, TRUST, Order, Scored, candidate_table
from lpi_engine.results.specificity import REFERENCES, specificity
from lpi_engine.results.trust import TrustCard, closeness
from lpi_engine.support.errors import UsageError
from lpi_engine.support.progress import Progress

if TYPE_CHECKING:
    from lpi_engine.project.model import Model

BLOCK_PAIRS = 400_000
BLOCK_ROWS = 2000
MOST_ROWS = 50_000_000


class Request(Struct, frozen=True, kw_only=True):
    top: Annotated[int, Meta(ge=1)] | None = None
    by: Order = "score"
    per: Kind | None = None
    unknown_only: bool = False


def predict(
    model: "Model", lncrna: Source | None, protein: Source | None, request: Request, progress: Progress
) -> pd.DataFrame:
    lncrnas, proteins = (
        side_of(model.data, "lncrna", lncrna, progress),
        side_of(model.data, "protein", protein, progress),
    )
    about_proteins = protein is not None and (lncrna is None or len(proteins.shown) == 1 < len(lncrnas.shown))
    return rank_pairs(
        model,
        lncrnas,
        proteins,
        request.per or ("protein" if about_proteins else "lncrna"),
        request,
        progress,
    )


def rank_pairs(
    model: "Model", lncrnas: Side, proteins: Side, query: Kind, request: Request, progress: Progress
) -> pd.DataFrame:
    """Works through the lncRNAs in blocks, so that with `top` memory does not grow with the number of pairs."""
    count, width = len(lncrnas.shown), len(proteins.shown)
    size = min(count * width, (request.top or np.inf) * (count if query == "lncrna" else width))
    if size > MOST_ROWS:
        raise UsageError(
            f"The table would have {size:,} rows and the limit is {MOST_ROWS:,}; ask for the top few of each query."
        )

    references = model.data.informative().lncrnas
    references = references.take(evenly(len(references), REFERENCES))

    @cache
    def reference_scores(as_new: bool) -> np.ndarray:
        score = model.scorer.score_as_new if as_new else model.scorer.score
        return score(references, proteins.scored, progress.part(0, 0.2))

    parts: list[Scored] = []
    blocks = np.array_split(np.arange(count), -(-count // max(1, min(BLOCK_ROWS, BLOCK_PAIRS // width))))
    for as_new in np.unique(lncrnas.partners == 0):
        reference_scores(bool(as_new))
    for rows in progress.part(0.2, 0.95).each(blocks, "Scoring pairs"):
        block = lncrnas.take(rows)
        raw = model.scorer.score(block.scored, proteins.scored, Progress(cancel=progress.cancel))
        standing = np.empty(raw.shape)
        for as_new in np.unique(block.partners == 0):
            alike = (block.partners == 0) == as_new
            standing[alike] = specificity(
                raw[alike], block.shown.lengths[alike], reference_scores(bool(as_new)), references.lengths
            )
        known, non_binding = (
            _cells(matrix, block, proteins) for matrix in (model.data.known, model.data.non_binding)
        )
        tables = (
            *np.meshgrid(rows, np.arange(width), indexing="ij"),
            calibrated(model, raw, block, proteins),
            standing,
            known,
            non_binding,
        )
        pairs = Scored(*(table.ravel() for table in tables))
        if request.unknown_only:
            pairs = pairs.take(~(pairs.known | pairs.non_binding))
        parts.append(pairs.ranked(request.by, query, request.top)[0] if request.top else pairs)

    pairs, ranks = Scored.joined(parts).ranked(request.by, query if request.top else None, request.top)
    promiscuous = proteins.partners > PROMISCUOUS_SHARE * np.count_nonzero(
        model.data.partner_counts("lncrna")
    )
    table = candidate_table(pairs, ranks, lncrnas.shown, proteins.shown, promiscuous)
    table.attrs[TRUST] = trust_card(model, lncrnas, proteins, query)
    return table


def calibrated(model: "Model", raw: np.ndarray, lncrnas: Side, proteins: Side) -> np.ndarray:
    scores = raw.astype(np.float64)
    for situation, rows, columns in situations(lncrnas.partners == 0, proteins.partners == 0):
        if skill := model.skills.get(situation):
            scores[np.ix_(rows, columns)] = skill.calibration(raw[np.ix_(rows, columns)])
    return scores


def trust_card(model: "Model", lncrnas: Side, proteins: Side, query: Kind) -> TrustCard:
    """For the situation that most of the pairs are in."""
    data = model.data
    present = situations(lncrnas.partners == 0, proteins.partners == 0)
    situation = max(present, key=lambda block: len(block[1]) * len(block[2]))[0]
    remarks = []
    for kind, side in zip(NOUNS, (lncrnas, proteins), strict=True):
        new = np.flatnonzero(side.partners == 0)
        if situation in (kind, "both"):
            remarks.append(
                closeness(
                    side.shown.take(new), data.side(kind).take(np.flatnonzero(data.partner_counts(kind)))
                )
            )
        elif len(side.shown) == 1:
            remarks.append(
                f"{side.shown.ids[0]} is {side.scored.ids[0]} of the training data, with {side.partners[0]:,} known partners.".replace(
                    f" is {side.shown.ids[0]} of ", " is in "
                )
            )
        if 0 < len(new) < len(side.shown):
            fewer, how = (
                (len(side.shown) - len(new), "have") if situation in (kind, "both") else (len(new), "have no")
            )
            remarks.append(
                f"{fewer:,} of the {len(side.shown):,} {NOUNS[kind]}s {how} known partners; these figures do not cover them."
            )
    cautions = [finding.message for finding in data.findings if finding.code == UNRELATED] + list(model.notes)
    if data.simulated:
        cautions.append("The training data is simulated, so this list says nothing about real molecules.")
    return TrustCard(
        model.method.name, situation, query, model.skills.get(situation), tuple(remarks), tuple(cautions)
    )


def _cells(matrix: csr_array, lncrnas: Side, proteins: Side) -> np.ndarray:
    rows, columns = lncrnas.positions, proteins.positions
    return matrix[rows][:, columns].toarray() & np.outer(rows >= 0, columns >= 0)
