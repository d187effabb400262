"""Several datasets as one that remembers which pairs each of them covered."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from lpi_engine.data.dataset import Dataset, Panel
from lpi_engine.data.molecules import Molecules


def pool(sources: Mapping[str, Dataset]) -> Dataset:
    """lncRNAs with one sequence become one, as do proteins with one ID. Those without partners go."""
    parts = [
        data.take(*(np.flatnonzero(data.partner_counts(kind)) for kind in ("lncrna", "protein")))
        for data in sources.values()
    ]
    lncrnas, rows = _merged([part.lncrnas for part in parts], [part.lncrnas.sequences for part in parts])
    proteins, columns = _merged([part.proteins for part in parts], [part.proteins.ids for part in parts])
    known = np.zeros((len(lncrnas), len(proteins)), dtype=bool)
    panels = []
    for name, part, own_rows, own_columns in zip(sources, parts, rows, columns, strict=True):
        pairs = part.known.nonzero()
        known[own_rows[pairs[0]], own_columns[pairs[1]]] = True
        panels.append(Panel(name, lncrnas.take(own_rows).ids, proteins.take(own_columns).ids))
    return Dataset(
        lncrnas, proteins, csr_array(known), csr_array(known.shape, dtype=bool), panels=tuple(panels)
    )


def _merged(sides: list[Molecules], keys: list[tuple[str, ...]]) -> tuple[Molecules, list[np.ndarray]]:
    """The first of each key, with the others' IDs as aliases; and where each side's molecules went."""
    groups: dict[str, list[tuple[str, str, str, str]]] = {}
    for side, own in zip(sides, keys, strict=True):
        for key, *record in zip(own, side.ids, side.sequences, side.names, side.organisms, strict=True):
            groups.setdefault(key, []).append(tuple(record))  # type: ignore[arg-type]
    ids, sequences, _, organisms = zip(*(group[0] for group in groups.values()), strict=True)
    names = tuple(max((record[2] for record in group), key=bool) for group in groups.values())
    aliases = tuple(tuple(dict.fromkeys(record[0] for record in group))[1:] for group in groups.values())
    places = {key: place for place, key in enumerate(groups)}
    merged = Molecules(sides[0].kind, ids, sequences, names, organisms, aliases)
    return merged, [np.array([places[key] for key in own]) for own in keys]
