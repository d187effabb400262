"""Which column of a list, if any, says whether its pairs bind."""

import math
import re

import numpy as np

from lpi_engine.data.findings import Findings, Refusal, examples
from lpi_engine.data.joining.labels import BINDS, BLANK, MINUS_ONE, OTHER, ZERO, meaning, number
from lpi_engine.data.options import ReadingOptions
from lpi_engine.data.reading.table import Table

LABEL = re.compile(r"(?i)(.*[\W_])?labels?|y")
LIKE_A_LABEL = re.compile(
    r"(?i)(is[\W_]?)?(class|interact(s|ion|ions|ing)?|bind(s|ing|er)?|bound|known|positive|status|outcome|"
    r"result|target|value)\??"
)
NEVER_A_LABEL = re.compile(r"(?i).*(strand|[pq][\W_]?val|fdr|padj).*|p|q")
SCORE = re.compile(r"(?i).*(score|prob|confidence).*")


def find_label_column(
    table: Table, rows: np.ndarray, headings: dict[int, str], options: ReadingOptions, findings: Findings
) -> int | None:
    """Judges the spare columns, given with their headings, by these rows. Refuses where it would be a guess."""

    def names(columns: list[int]) -> str:
        return examples([repr(headings[c][:40]) if headings[c] else str(c + 1) for c in columns], str)

    def one_of(columns: list[int], content: str) -> int:
        if len(columns) != 1:
            where = f"may have {content} in column {names(columns)}" if columns else f"has no {content}"
            remedy = "name the column to use, or 'none' if every row binds (--label-column)"
            raise Refusal("ambiguous-columns", f"{table.name} {where}; {remedy}.")
        return columns[0]

    headings = {c: heading for c, heading in headings.items() if table.cells[rows, c].any()}
    spare = [c for c, heading in headings.items() if not NEVER_A_LABEL.fullmatch(heading)]
    sample = rows[:: len(rows) // 1000 + 1]
    numeric = [
        c
        for c in spare
        if table.apply(lambda text: not math.isnan(number(text)), table.cells[sample, c]).mean() > 0.5
    ]
    scores = [c for c in numeric if SCORE.fullmatch(headings[c])]
    if options.min_score is not None:
        return one_of(scores or numeric, "scores")
    if named := [
        c
        for c in spare
        if LABEL.fullmatch(headings[c]) and (c in numeric or _shares(table, sample, c)[OTHER] < 0.5)
    ]:
        return one_of(named, "labels")

    binary, doubtful = [], []
    for column in spare:
        if _shares(table, sample, column)[OTHER] > 0.95:
            continue
        shares = _shares(table, rows, column)
        denied = shares[ZERO] + shares[MINUS_ONE]
        if not shares[OTHER] and (denied or (shares[BINDS] and shares[BLANK])):
            binary.append(column)
        elif denied and (shares[OTHER] < 0.2 or denied * len(rows) > max(1, len(rows) / 20)):
            doubtful.append(column)  # labels with a slip, or counts and scores that include zeros
    if likely := [c for c in binary + doubtful if LIKE_A_LABEL.fullmatch(headings[c])]:
        return one_of(likely, "labels")
    if (len(headings) == 1 and (binary or doubtful)) or (len(binary) == 1 and not headings[binary[0]]):
        column = (binary or doubtful)[0]
        if headings[column] and binary:
            message = f"{table.name}: column {names(binary)} was read as labels; if it is not, use --label-column none."
            findings.warn("label-column-assumed", message)
        return column
    if unclear := binary + [c for c in doubtful if c in scores or not headings[c]]:
        remedy = "name it, or say 'none' if every row binds (--label-column)"
        raise Refusal(
            "ambiguous-columns", f"{table.name} may have labels in column {names(unclear)}; {remedy}."
        )
    if unused := [
        c for c in numeric if _shares(table, sample, c)[OTHER] and (c in scores or len(headings) == 1)
    ]:
        findings.warn(
            "scores-ignored",
            f"{table.name}: every row counts as an interaction, whatever the number in column {names(unused)}; "
            "to keep only the higher ones, set --min-score.",
        )
    return None


def _shares(table: Table, rows: np.ndarray, column: int) -> np.ndarray:
    """The share of these rows with each meaning."""
    return np.bincount(table.apply(meaning, table.cells[rows, column], np.int8), minlength=OTHER + 1) / len(
        rows
    )
