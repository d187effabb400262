"""Which column of a list, if any, says whether its pairs bind."""

import re
from typing import Literal

import numpy as np

from lpi_engine.data.findings import Findings, Refusal, examples, quoted
from lpi_engine.data.joining.labels import BINDS, BLANK, MINUS_ONE, OTHER, ZERO, meaning, number
from lpi_engine.data.reading.table import Table

LABEL = re.compile(r"(?i)(.*[\W_])?labels?|y")
LIKE_A_LABEL = re.compile(
    r"(?i)((is|has)[\W_]?)?(class|interact(s|ion|ions|ing)?|bind(s|ing|er)?|bound|known|positive|status|"
    r"outcome|result|target|value)\??( ?\(.*\))?"
)
NEVER_A_LABEL = re.compile(r"(?i).*(strand|[pq][\W_]?val|fdr|padj).*|p|q")
SCORE = re.compile(r"(?i).*(score|prob|confidence).*")
MEASUREMENT = re.compile(
    r"(?i).*(score|prob|confidence|fold|log.*fc|enrich|ratio\b|[pq][\W_]?val|fdr|padj).*"
)
REFUSING = re.compile(r"(?i)(no|not|none|neg|negative|false|absent|undetected|unconfirmed|failed)(\W.*)?")
"""Words that may deny a pair, in a column whose other words are not known as labels."""

Content = Literal[
    "labels",  # binds or does not, and nothing else
    "ticks",  # binds or blank
    "zeros",  # labels with a slip, or counts and scores that include zeros
    "numbers",
    "categories",
    "prose",
]


class SpareColumns:
    """The columns beside the two of names, judged by the given rows. A guess is refused, not made."""

    def __init__(self, table: Table, rows: np.ndarray, headings: dict[int, str]) -> None:
        self.table, self.rows = table, rows
        self.sample = rows[:: len(rows) // 1000 + 1]
        self.headings = {c: heading for c, heading in headings.items() if table.cells[rows, c].any()}
        self.contents = {
            c: self._content(c)
            for c, heading in self.headings.items()
            if not NEVER_A_LABEL.fullmatch(heading)
        }

    def scores(self) -> int:
        numeric = [column for column in self.contents if self._is_numeric(column)]
        return self._only(self._headed(SCORE, numeric) or numeric, "scores")

    def labels(self, findings: Findings) -> int | None:
        clear, ticks, zeros = map(self._holding, ("labels", "ticks", "zeros"))
        categories = self._holding("categories")
        if named := self._headed(LABEL, [c for c in self.contents if self.contents[c] != "prose"]):
            return self._only(named, "labels")
        partly = [c for c in categories if 0 < self._shares(self.sample, c)[BINDS] < 1]
        if likely := self._headed(LIKE_A_LABEL, clear + ticks + zeros + partly):
            return self._only(likely, "labels")

        unheaded = [column for column in self.contents if not self.headings[column]]
        is_alone = len(self.headings) == 1
        if is_alone and clear and not unheaded:
            message = f"column {self._names(clear)} was read as labels; if it is not, set --label-column none"
            findings.warn("label-column-assumed", f"{self.table.name}: {message}.")
        if is_alone and (clear or zeros or (ticks and unheaded)):
            return (clear or zeros or ticks)[0]
        if len(clear) == 1 and clear[0] in unheaded:
            return clear[0]
        if unclear := clear + ticks + [c for c in zeros if c in unheaded or self._headed(SCORE, [c])]:
            raise self._refusal(f"may have labels in column {self._names(unclear)}")

        if doubtful := [column for column in categories if self._may_deny(column)]:
            raise self._refusal(f"may mark pairs that do not bind in column {self._names(doubtful)}")

        measured = self._headed(MEASUREMENT, [column for column in self.headings if self._is_numeric(column)])
        if ignored := (is_alone and self._holding("numbers")) or measured:
            findings.warn(
                "scores-ignored",
                f"{self.table.name}: every row counts as an interaction, whatever the number in column "
                f"{self._names(ignored)}; remove the rows that do not bind, or set --min-score.",
            )
        return None

    def _may_deny(self, column: int) -> bool:
        texts = [self.table.words[word].strip() for word in np.unique(self.table.cells[self.sample, column])]
        denials = [text for text in texts if REFUSING.fullmatch(text) or (text == "-" and "++" in texts)]
        return 0 < len(denials) < len(texts)

    def _content(self, column: int) -> Content:
        if self._shares(self.sample, column)[OTHER] <= 0.95:
            shares = self._shares(self.rows, column)
            denied = shares[ZERO] + shares[MINUS_ONE]
            if not shares[OTHER]:
                return "labels" if denied else "ticks" if shares[BINDS] and shares[BLANK] else "categories"
            if denied and (shares[OTHER] < 0.2 or denied > max(1.5 / len(self.rows), 0.05)):
                return "zeros"
        if self._is_numeric(column):
            return "zeros" if len(self.headings) == 1 and self._counts_nothing(column) else "numbers"
        return "categories" if len(np.unique(self.table.cells[self.sample, column])) <= 5 else "prose"

    def _shares(self, rows: np.ndarray, column: int) -> np.ndarray:
        """The share of these rows with each meaning."""
        meanings = self.table.apply(meaning, self.table.cells[rows, column], np.int8)
        return np.bincount(meanings, minlength=OTHER + 1) / len(rows)

    def _is_numeric(self, column: int) -> bool:
        return np.isnan(self.table.apply(number, self.table.cells[self.sample, column], float)).mean() < 0.5

    def _counts_nothing(self, column: int) -> bool:
        """Whether it holds counts and one is 0. A 0 in the first row alone starts the row numbers."""
        cells = self.table.cells[self.rows[1:], column]
        return bool(self.table.apply(str.isdigit, cells).all() and self.table.apply("0".__eq__, cells).any())

    def _holding(self, content: str) -> list[int]:
        return [column for column in self.contents if self.contents[column] == content]

    def _headed(self, pattern: re.Pattern[str], columns: list[int]) -> list[int]:
        return [column for column in columns if pattern.fullmatch(self.headings[column])]

    def _names(self, columns: list[int]) -> str:
        return examples([quoted(self.headings[c]) if self.headings[c] else str(c + 1) for c in columns], str)

    def _only(self, columns: list[int], what: str) -> int:
        if not columns:
            raise self._refusal(f"has no {what}")
        if len(columns) > 1:
            raise self._refusal(f"may have {what} in columns {self._names(columns)}")
        return columns[0]

    def _refusal(self, problem: str) -> Refusal:
        remedy = "name the column to use, or 'none' if every row binds (--label-column)"
        return Refusal("ambiguous-columns", f"{self.table.name} {problem}; {remedy}.")
