"""Ranking the candidates of a masked molecule, beside what is really known of it."""

import pandas as pd

from lpi_engine.data.dataset import Dataset
from lpi_engine.data.loading import find_molecule
from lpi_engine.data.molecules import NOUNS, Kind
from lpi_engine.evaluation.cross_validation import Methods, labelled
from lpi_engine.evaluation.masking import mask
from lpi_engine.evaluation.splits import Plan, Protocol
from lpi_engine.methods.registry import DEFAULT
from lpi_engine.project.model import train
from lpi_engine.project.prediction import Request, rank_pairs
from lpi_engine.project.queries import anonymous, side_of
from lpi_engine.results.candidates import Order
from lpi_engine.support.errors import UsageError
from lpi_engine.support.progress import Progress, or_terminal
from lpi_engine.support.settings import checked


def rank(
    data: Dataset,
    *,
    mask_lncrna: str | None = None,
    mask_protein: str | None = None,
    methods: Methods = DEFAULT,
    by: Order = "score",
    protocol: Protocol = "strict",
    seed: int = 0,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Hide one molecule, train without it and rank its candidates. `known` marks its hidden partners.

    The first method orders the table. With several, each also has its own score and rank columns.
    """
    if (mask_lncrna is None) == (mask_protein is None):
        raise UsageError("Name either one lncRNA or one protein to mask.")
    kind: Kind = "lncrna" if mask_protein is None else "protein"
    other: Kind = "protein" if mask_protein is None else "lncrna"
    chosen, request = labelled(methods), checked(Request, {"by": by}, "the ranking")
    plan = checked(Plan, {"protocol": protocol, "seed": seed}, "the ranking")
    position = find_molecule(data.side(kind), mask_lncrna or mask_protein or "")
    training = mask(data, kind, position, plan.protocol)

    tables = {}
    with or_terminal(progress) as progress:
        if kin := len(data.side(kind)) - len(training.side(kind)) - 1:
            progress.note(
                f"Also hidden, as relatives of {data.side(kind).ids[position]}: {kin} more {NOUNS[kind]}(s)."
            )
        sides = {
            kind: anonymous(data.side(kind).take([position])),
            other: side_of(training, other, None, progress),
        }
        for number, (label, method) in enumerate(chosen.items()):
            share = progress.part(number / len(chosen), (number + 1) / len(chosen))
            model = train(training, method, plan.seed, progress=share.part(0, 0.9))
            tables[label] = rank_pairs(
                model, sides["lncrna"], sides["protein"], kind, request, share.part(0.9, 1)
            )

    table = next(iter(tables.values()))
    places = pd.Index(data.side(other).ids).get_indexer(table[other])
    known, non_binding = (
        (matrix if kind == "lncrna" else matrix.T)[[position]].toarray()[0, places]
        for matrix in (data.known, data.non_binding)
    )
    table["known"] = known
    if non_binding.any():
        table["measured_not_to_bind"] = non_binding
    if len(tables) > 1:
        for label, own in tables.items():
            table[[f"score_{label}", f"rank_{label}"]] = (
                own.set_index(other).loc[table[other], ["score", "rank"]].reset_index(drop=True)
            )
    return table
