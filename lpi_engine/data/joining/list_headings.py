"""Where a list's rows begin, and what its columns are called."""

import re

import numpy as np

from lpi_engine.data.joining.exports import implied_headings
from lpi_engine.data.joining.labels import is_value
from lpi_engine.data.joining.layout import KINDS, Survey
from lpi_engine.data.reading.headings import names_molecules
from lpi_engine.data.reading.table import HEAD_ROWS, Table

LIKE_AN_ID = re.compile(r"(?i)(?!(v|id|col|column|node|name)[ _]?\d$).*\d")


def first_row(survey: Survey, columns: list[int]) -> int:
    """Headings stand above the first pair that joins. They are words, where rows have IDs and values."""
    table = survey.table
    if survey.options.header is False:
        return 0
    names = table.cells[:HEAD_ROWS, columns]
    hits = np.sum([survey.hits[kind][cells] for kind, cells in zip(KINDS, names.T, strict=True)], axis=0)
    above = [row for row in range(int(np.append(hits == 2, True).argmax())) if names[row].all()]
    named = table.apply(names_molecules, names).sum(axis=1) - hits
    if likely := [row for row in above if named[row] > 0]:
        return 1 + max(likely, key=lambda row: (named[row], np.count_nonzero(table.cells[row]), row))
    for row in above:
        is_pandas = [text for text in table.row(row) if text][:2] == ["0", "1"]  # its default headings
        has_ids = any(map(LIKE_AN_ID.match, table.texts(names[row])))
        has_values = any(is_value(text) for text in table.row(row) if text and text != "y")
        if not hits[row] and (is_pandas or not (has_ids or has_values)):
            return row + 1
    return int(bool(survey.options.header))


def headings_above(table: Table, start: int, columns: list[int]) -> list[str]:
    if not start:
        return implied_headings(table) or [""] * table.cells.shape[1]
    names = ["" if heading.isdigit() else heading.lstrip("# ") for heading in table.row(start - 1)]
    body = table.cells[start : start + HEAD_ROWS]
    is_numbered = 0 not in columns and all(text.isdigit() for text in table.texts(body[:, 0]))
    if is_numbered and names[0] and not names[-1] and body[:, -1].all():
        return ["", *names[:-1]]  # R gives its row numbers no heading
    return names
