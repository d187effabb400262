"""From a model and some molecules to a ranked table with its trust card."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

import numpy as np
import pandas as pd
from cachetools import LRUCache
from msgspec import Meta, Struct
from scipy.sparse import csr_array

from lpi_engine.data.dataset import evenly
from lpi_engine.data.loading import Source
from lpi_engine.data.molecules import Kind, Molecules
from lpi_engine.methods.contract import adaptations, situations
from lpi_engine.project.card import trust_card
from lpi_engine.project.context import add_context
from lpi_engine.project.queries import Side, side_of
from lpi_engine.results.candidates import PROMISCUOUS_SHARE, TRUST, Order, Scored, candidate_table, with_note
from lpi_engine.results.specificity import REFERENCES, specificity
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
    query = request.per or ("protein" if about_proteins else "lncrna")
    table = rank_pairs(model, lncrnas, proteins, query, request, progress)
    add_context(table, model, lncrnas, proteins, progress.part(0.95, 1))
    return table


def rank_pairs(
    model: "Model", lncrnas: Side, proteins: Side, query: Kind, request: Request, progress: Progress
) -> pd.DataFrame:
    """Works in blocks of lncRNAs, so that with `top` memory does not grow with the number of pairs."""
    count, width = len(lncrnas.shown), len(proteins.shown)
    asked = [situation for situation, _, _ in situations(lncrnas.is_new, proteins.is_new)]
    if not set(asked) & set(model.method.situations):
        model.method.require(asked[0])
    size = min(count * width, (request.top or np.inf) * (count if query == "lncrna" else width))
    if size > MOST_ROWS:
        raise UsageError(
            f"The table would have {size:,} rows and the limit is {MOST_ROWS:,}; "
            "ask for the top few of each query."
        )

    references, remembered = _peers(model)
    # A lncRNA with known partners is set against such lncRNAs, and a new one against the same as strangers.
    reference_scores = {}
    for new in np.unique(lncrnas.is_new).tolist():
        if (proteins.scored, new) not in remembered:
            score = model.scorer.score_as_new if new else model.scorer.score
            remembered[proteins.scored, new] = score(references, proteins.scored, progress.part(0, 0.2))
        reference_scores[new] = remembered[proteins.scored, new]

    parts: list[Scored] = []
    blocks = np.array_split(np.arange(count), -(-count // max(1, min(BLOCK_ROWS, BLOCK_PAIRS // width))))
    for rows in progress.part(0.2, 0.95).each(blocks, "Scoring pairs"):
        block = lncrnas.take(rows)
        raw = model.raw_scores(block, proteins, Progress(cancel=progress.cancel))
        standing = np.empty(raw.shape)
        for new, scores in reference_scores.items():
            alike = block.is_new == new
            standing[alike] = specificity(raw[alike], block.shown.lengths[alike], scores, references.lengths)
        pairs = Scored.of_tables(
            rows,
            model.calibrated(raw, block, proteins),
            standing,
            _cells(model.data.known, block, proteins),
            _cells(model.data.non_binding, block, proteins),
        )
        if not set(asked) <= set(model.method.situations):
            pairs = pairs.take(model.method.applies(block.is_new, proteins.is_new).ravel())
        if request.unknown_only:
            pairs = pairs.take(~(pairs.known | pairs.non_binding))
        if request.top and query == "protein" and parts:
            pairs = Scored.joined([parts.pop(), pairs])
        parts.append(pairs.ranked(request.by, query, request.top)[0] if request.top else pairs)

    pairs, ranks = Scored.joined(parts).ranked(request.by, query if request.top else None, request.top)
    tested = model.data.partner_counts("lncrna") > 0
    if model.data.panels:
        tested = model.data.assayed()[:, proteins.positions]
    promiscuous = proteins.partners > PROMISCUOUS_SHARE * tested.sum(axis=0)
    table = candidate_table(pairs, ranks, lncrnas.shown, proteins.shown, promiscuous)
    table = with_note(table, adaptations([model.method.name] * model.method.adaptation))
    table.attrs[TRUST] = trust_card(model, lncrnas, proteins, query, request.by)
    return table


@lru_cache(maxsize=1)
def _peers(model: "Model") -> tuple[Molecules, LRUCache[tuple[Molecules, bool], np.ndarray]]:
    """The lncRNAs that specificity is measured against, and a place to remember their scores."""
    lncrnas = model.data.informative().lncrnas
    return lncrnas.take(evenly(len(lncrnas), REFERENCES)), LRUCache(4)


def _cells(matrix: csr_array, lncrnas: Side, proteins: Side) -> np.ndarray:
    rows, columns = lncrnas.positions, proteins.positions
    return matrix[rows][:, columns].toarray() & np.outer(rows >= 0, columns >= 0)
