"""Exports of whole databases: rows that are no lncRNA-protein binding, and rows of other species."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from lpi_engine.data.findings import Findings, Refusal, examples, quoted
from lpi_engine.data.joining.matching import BY_ID, fold
from lpi_engine.data.joining.mentions import Mentions
from lpi_engine.data.reading.headers import species
from lpi_engine.data.reading.table import Table

NPINTER_HEADINGS = (
    "interID ncName ncID ncType tarName tarID tarType interDescription experiment reference organism "
    "tissueOrCell tag class level datasource"
)
NPINTER_BINDING = {"ncType": "lncRNA", "tarType": "protein", "level": "RNA-Protein", "class": "binding"}


def implied_headings(table: Table) -> list[str] | None:
    """NPInter's, for rows of it that were cut out without them."""
    headings = NPINTER_HEADINGS.split()
    return (
        headings if table.cells.shape[1] == len(headings) and re.match(r"ncRI-\d", table.row(0)[0]) else None
    )


def is_database_export(headings: list[str]) -> bool:
    """NPInter and ENCORI list only what was found, so none of their columns is a label."""
    names = {heading.casefold() for heading in headings}
    return bool(names & {"nctype", "tartype"}) or names >= {"rbp", "geneid", "genename", "genetype"}


def other_interactions(
    table: Table, rows: np.ndarray, headings: list[str]
) -> Iterator[tuple[str, np.ndarray]]:
    """Each reason to leave out some of NPInter's rows, and which."""
    names = [heading.casefold() for heading in headings]
    for heading, wanted in NPINTER_BINDING.items() if is_database_export(headings) else ():
        if heading.casefold() in names:
            cells = table.cells[rows, names.index(heading.casefold())]
            yield f"whose {heading} is not {wanted}", ~table.apply(partial(_lists, wanted), cells)


def _lists(wanted: str, text: str) -> bool:
    return fold(wanted) in fold(text).split(";")


def other_than(organism: str, table: Table, cells: np.ndarray) -> np.ndarray:
    wanted = species(organism) or organism.casefold()
    other = table.apply(lambda text: (species(text) or text.casefold()) != wanted, cells)
    if other.all():
        found = examples(table.texts(np.unique(cells)), most=6)
        raise Refusal("bad-choice", f"{table.name} has no rows of {quoted(organism)}; choose from {found}.")
    return other


def other_species(
    table: Table, cells: np.ndarray, sides: tuple[Mentions, Mentions], used: np.ndarray, findings: Findings
) -> np.ndarray:
    """Rows that joined only because another species calls its genes by the same names."""
    numbers = {"": 0}

    def number(text: str) -> int:
        return numbers.setdefault(species(text), len(numbers))

    stated = table.apply(number, cells, np.int32)
    own = []
    for side in sides:
        organisms = side.matcher.molecules.organisms or ("",) * len(side.matcher.molecules)
        known = {organism: number(organism) for organism in set(organisms)}
        own.append(np.array([known[organism] for organism in organisms])[side.first])
    differs = [(stated > 0) & (side > 0) & (stated != side) for side in own]
    # A protein that is named by its accession may be a virus's or a transgene's.
    other = used & (differs[0] | (differs[1] & ~sides[1].matched(*BY_ID)))

    unsure = used & ~other & (stated > 0) & (own[0] == 0)
    exact = unsure & sides[0].matched("id")
    votes = np.bincount(stated[exact if exact.any() else unsure], minlength=len(numbers))
    seen = np.unique(np.stack([sides[0].first[unsure], stated[unsure]]), axis=1)
    is_shared = len(set(seen[0])) < seen.shape[1]
    if len(set(seen[1])) > 1 and (is_shared or (unsure & ~exact).any()):
        names = list(numbers)
        shown = examples([names[i] for i in np.unique(seen[1])])
        mixed = f"{table.name} mixes species ({shown}) under the same names"
        if votes.max() < 0.8 * votes.sum():
            raise Refusal("mixed-species", f"{mixed}; say which one the sequences are from (--organism).")
        findings.warn(
            "mixed-species", f"{mixed}; kept {names[votes.argmax()]}, which fits best (--organism)."
        )
        other |= unsure & (stated != votes.argmax())
    return other
