"""The names that a table uses for one kind of molecule, and what became of each."""

import re
from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array

from lpi_engine.data.findings import Findings, Refusal, counted, examples, quoted
from lpi_engine.data.joining.matching import How, Matcher
from lpi_engine.data.molecules import NOUNS
from lpi_engine.data.options import ReadingOptions
from lpi_engine.data.reading.sequences import REPEAT_MARK
from lpi_engine.data.reading.table import Table, distinct

NO_NAME = ("", "-")
MONTH = "(jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
DATE = re.compile(
    rf"(?i)\d\d?[-/. ]+{MONTH}([-/. ]+\d+)?|{MONTH}[-/ ]\d\d?(,? \d+)?"
    r"|\d+[-/.]\d\d?[-/.]\d+([ T][\d:]+)?|\d+月\d+日"
)
EXPONENT = re.compile(r"(?i)\d([.,]\d+)?e\+\d+")
MATCHED_BY: dict[How, str] = {
    "id-table": "through the table of IDs",
    "case": "by ignoring case and spaces",
    "version": "by ignoring a version suffix",
    "alias": "by another identifier in the sequence's header",
    "symbol": "by gene symbol",
}


class Mentions:
    """One entry per cell given, each pointing at a distinct name."""

    def __init__(self, table: Table, cells: np.ndarray, matcher: Matcher, options: ReadingOptions) -> None:
        self.file, self.matcher = table.name, matcher
        words = distinct(cells, len(table.words))
        self.name_of = (np.cumsum(np.bincount(words, minlength=1)) - 1)[cells]
        self.names = table.texts(words)
        self.matches = [matcher.match(name) for name in self.names]
        self.widened = options.transcripts != "unique"
        self.targets = [self._targets(match.positions, options) if match else [] for match in self.matches]
        firsts = np.array([found[0] if found else -1 for found in self.targets], dtype=np.intp)
        self.first = firsts[self.name_of]
        """The position of each entry's molecule, or -1."""
        self.joined = self.first >= 0
        self.missing = table.apply(NO_NAME.__contains__, cells) & ~self.joined

    def matched(self, *kinds: How) -> np.ndarray:
        return np.array([bool(match and match.how in kinds) for match in self.matches], bool)[self.name_of]

    def incidence(self) -> csr_array:
        """Names by molecules."""
        starts = np.cumsum([0, *map(len, self.targets)])
        positions = np.array([position for found in self.targets for position in found], dtype=np.intp)
        shape = len(self.names), len(self.matcher.molecules)
        return csr_array((np.ones(len(positions), dtype=bool), positions, starts), shape=shape)

    def report(self, entries: np.ndarray, findings: Findings) -> None:
        """How the names of these entries were matched, or why they were not."""
        groups = defaultdict(list)
        for index in distinct(self.name_of[entries], len(self.names)).tolist():
            name, match = self.names[index], self.matches[index]
            if match:
                groups[match.how if len(match.positions) == 1 else "several"].append(name)
            elif name not in NO_NAME:
                as_number = "number" if EXPONENT.fullmatch(name) else "none"
                groups["date" if DATE.fullmatch(name) else as_number].append(name)

        def names(group: str) -> str:
            return counted(len(groups[group]), f"{NOUNS[self.matcher.molecules.kind]} name")

        for how, way in MATCHED_BY.items():
            if groups[how]:
                shown = examples(groups[how], self._with_ids)
                findings.info(f"matched-by-{how}", f"{self.file}: joined {names(how)} {way} ({shown}).")
        if groups["several"]:
            self._refuse_repeated(groups["several"])
            what = f"{self.file}: {names('several')} with several sequences"
            shown = examples(groups["several"], self._with_ids, 2)
            if self.widened:
                findings.info("matched-several", f"{what} joined as --transcripts asks ({shown}).")
            else:
                remedy = "name one sequence, or choose --transcripts longest or all"
                findings.warn("ambiguous-ids", f"{what} left out ({shown}); {remedy}.")
        for group, example in ("date", "SEPT2 into 2-Sep"), ("number", "2310009E13 into 2.31E+19"):
            if groups[group]:
                findings.warn(
                    f"id-became-{group}",
                    f"{self.file}: left out {names(group)} that a spreadsheet turned into a {group} "
                    f"({examples(groups[group])}), as it turns {example}; type them again as text.",
                )
        if groups["none"]:
            shown = examples(groups["none"], self._with_near_miss)
            message = (
                f"{self.file}: left out {names('none')} with no sequence ({shown}); add or correct them."
            )
            findings.warn("unmatched-ids", message)

    def _targets(self, positions: list[int], options: ReadingOptions) -> list[int]:
        if len(positions) == 1 or options.transcripts == "all":
            return positions
        return [max(positions, key=self.matcher.molecules.lengths.__getitem__)] if self.widened else []

    def _ids(self, name: str) -> list[str]:
        match = self.matcher.match(name)
        return [self.matcher.molecules.ids[position] for position in match.positions] if match else []

    def _with_ids(self, name: str) -> str:
        return f"{quoted(name)} is {examples(self._ids(name), most=2)}"

    def _with_near_miss(self, name: str) -> str:
        near = self.matcher.near_misses(name)
        return quoted(name) + (f" resembles {quoted(near[0])}" if near else "")

    def _refuse_repeated(self, ambiguous: list[str]) -> None:
        for name in ambiguous:
            if not self.widened and self._ids(name)[0].startswith(name + REPEAT_MARK):
                raise Refusal(
                    "repeated-ids",
                    f"{self.file} names {quoted(name)}, which is the ID of {len(self._ids(name)):,} records "
                    "with different sequences; give each sequence its own ID.",
                )
