"""A list with a pair to a row."""

import re

import numpy as np
from msgspec.structs import replace

from lpi_engine.data.findings import Findings, Refusal, counted
from lpi_engine.data.joining import exports
from lpi_engine.data.joining.joined import Joined, pair_matrix, settle_zeros, zeros_are
from lpi_engine.data.joining.label_column import find_label_column
from lpi_engine.data.joining.labels import BINDS, BLANK, ZERO, is_value, read_labels
from lpi_engine.data.joining.layout import KINDS, Shape, Survey
from lpi_engine.data.joining.mentions import NO_NAME, Mentions
from lpi_engine.data.molecules import NOUNS, Kind
from lpi_engine.data.options import ReadingOptions
from lpi_engine.data.reading import headings
from lpi_engine.data.reading.table import HEAD_ROWS


class PairList:
    """`headings` and `choices` hold what was worked out so far, even if `join` then refuses."""

    def __init__(self, survey: Survey, shape: Shape) -> None:
        self.survey, self.table, self.options = survey, survey.table, survey.options
        self.columns = dict(zip(KINDS, (shape.first, shape.second), strict=True))
        self.start = self._first_row()
        self.headings = self._headings()
        self.choices: ReadingOptions = replace(
            self.options,
            header=self.start > 0,
            lncrna_column=self.title(shape.first),
            protein_column=self.title(shape.second),
        )
        self.rows = np.arange(self.start, len(self.table.cells))
        self.used = np.ones(len(self.rows), dtype=bool)
        self.account: list[str] = []

    def title(self, column: int) -> str:
        """What an option calls this column."""
        heading = self.headings[column] if self.start else ""
        try:
            is_its_own = bool(heading) and heading != "none" and self.survey.column(heading) == column
        except Refusal:
            is_its_own = False
        return heading if is_its_own else str(column + 1)

    def join(self, findings: Findings) -> Joined:
        table, options = self.table, self.options
        self._leave_out("of comments or repeated headings", self._remarks())
        for reason, rows in exports.other_interactions(table, self.rows, self.headings):
            self._leave_out(reason, rows)
        organism = headings.find(self.headings, headings.ORGANISM)
        if options.organism and organism is not None:
            self._leave_out(
                "of other species", exports.other_than(options.organism, table, self._cells(organism))
            )

        sides = self._mentions("lncrna"), self._mentions("protein")
        labels = self._labels(self.used & (sides[0].joined | sides[1].joined), findings)
        for side in sides:
            side.report(self.used, findings)
        nameless = [np.isin(side.names, NO_NAME)[side.name_of] & ~side.joined for side in sides]
        self._leave_out("without both names", nameless[0] | nameless[1], findings, "incomplete-rows")
        self._leave_out("whose names fit no single sequence", ~(sides[0].joined & sides[1].joined))
        if organism is not None and not options.organism:
            other = exports.other_species(table, self._cells(organism), sides, self.used, findings)
            self._leave_out("of another species than the sequences", other, findings, "other-species")
        self._leave_out("with no label", labels == BLANK, findings, "incomplete-rows")

        ones, zeros = (np.flatnonzero(self.used & (labels == label)) for label in (BINDS, ZERO))
        known = pair_matrix(*sides, ones, ones)
        distinct = len(np.unique(sides[0].first[ones] << 32 | sides[1].first[ones]))
        parts = [f"{distinct:,} used as interactions", f"{len(ones) - distinct:,} merged as repeats"]
        if len(zeros):
            parts.append(f"{len(zeros):,} labelled as not binding and {zeros_are(options)}")
        total = counted(len(self.rows), "row") + (" below the headings" if self.start else "")
        findings.info("rows", f"{table.name}: {total}; {'; '.join(parts + self.account)}.")
        return settle_zeros(known, pair_matrix(*sides, zeros, zeros), sides, options, findings)

    def _cells(self, column: int) -> np.ndarray:
        return self.table.cells[self.start :, column]

    def _leave_out(
        self, reason: str, rows: np.ndarray, findings: Findings | None = None, code: str = ""
    ) -> None:
        if count := int((rows := rows & self.used).sum()):
            self.used &= ~rows
            self.account.append(f"{count:,} left out {reason}")
            if findings is not None:
                first = self.table.row_numbers[self.start + rows.argmax()]
                findings.warn(
                    code,
                    f"{self.table.name}: left out {counted(count, 'row')} {reason}, first row {first:,}.",
                )

    def _first_row(self) -> int:
        """Headings stand above the first pair that joins, and are words where the rows have IDs and values."""
        if self.options.header is False:
            return 0
        names = self.table.cells[:HEAD_ROWS, list(self.columns.values())]
        hits = np.stack([self.survey.hits[kind][cells] for kind, cells in zip(KINDS, names.T, strict=True)])
        above = int(np.append(hits.all(axis=0), True).argmax())
        filled = [row for row in range(above) if names[row].all()]
        named = {row: sum(map(headings.names_molecules, self.table.texts(names[row]))) for row in filled}
        if any(count > hits[:, row].sum() for row, count in named.items()):
            return 1 + max(
                reversed(filled), key=lambda row: (named[row], np.count_nonzero(self.table.cells[row]))
            )
        for row in filled:
            texts = [text for text in self.table.row(row) if text]
            if not hits[:, row].any() and not any(
                (is_value(text) and len(text) != 1) or text.isdigit() for text in texts
            ):
                return row + 1
        return int(bool(self.options.header))

    def _headings(self) -> list[str]:
        if not self.start:
            return exports.implied_headings(self.table) or [""] * self.table.cells.shape[1]
        names = [heading.lstrip("# ") for heading in self.table.row(self.start - 1)]
        body = self.table.cells[self.start : self.start + HEAD_ROWS]
        is_numbered = (
            all(text.isdigit() for text in self.table.texts(body[:, 0])) and 0 not in self.columns.values()
        )
        if names[0] and not names[-1] and body[:, -1].all() and is_numbered:
            return ["", *names[:-1]]  # R gives its row numbers no heading
        return names

    def _remarks(self) -> np.ndarray:
        is_name = (self.survey.hits["lncrna"] | self.survey.hits["protein"])[self._cells(0)]
        is_comment = self.table.apply(
            lambda text: bool(re.match(r"#(?![A-Z/0]+[!?]$|N/A$)", text)), self._cells(0)
        )
        repeats = (self.table.cells[self.start :] == self.table.cells[self.start - 1]).all(axis=1)
        return (is_comment & ~is_name) | (repeats & (self.start > 0))

    def _mentions(self, kind: Kind) -> Mentions:
        """A second column that agrees with the first, such as symbols beside IDs, fills the first one's gaps."""
        table, matcher, hits = self.table, self.survey.matchers[kind], self.survey.hits[kind]
        cells = self._cells(self.columns[kind])
        for column in self.survey.columns[kind]:
            if column in self.columns.values():
                continue
            other = self._cells(column)
            both = np.flatnonzero(hits[cells] & hits[other] & ~table.apply(is_value, other * hits[other]))[
                :1000
            ]
            found = [map(matcher.match, table.texts(side[both])) for side in (cells, other)]
            agree = [
                not set(a.positions).isdisjoint(b.positions) for a, b in zip(*found, strict=True) if a and b
            ]
            if agree and np.mean(agree) >= 0.5:
                cells = np.where(table.apply(NO_NAME.__contains__, cells) & ~hits[cells], other, cells)
            elif agree and hits[other].sum() > np.count_nonzero(other) / 2:
                raise Refusal(
                    "ambiguous-columns",
                    f"{table.name} has different {NOUNS[kind]}s in columns {self.title(self.columns[kind])} and "
                    f"{self.title(column)}; write one pair to a row, or choose a column (--{kind}-column).",
                )
        return Mentions(table, cells, matcher, self.options)

    def _labels(self, judged: np.ndarray, findings: Findings) -> np.ndarray:
        """Only the rows in `judged` count, so that totals and footnotes do no harm."""
        choice, rows = self.options.label_column, self.rows[judged]
        column = None
        if choice:
            column = None if choice.casefold() == "none" else self.survey.column(choice)
        elif len(rows) and (
            self.options.min_score is not None or not exports.is_database_export(self.headings)
        ):
            spare = {c: heading for c, heading in enumerate(self.headings) if c not in self.columns.values()}
            column = find_label_column(self.table, rows, spare, self.options, findings)
        self.choices = replace(self.choices, label_column="none" if column is None else self.title(column))
        labels = np.full(len(self.rows), BINDS, dtype=np.int8)
        if column is not None:
            labels[judged] = read_labels(
                self.table,
                self.table.cells[rows, column],
                self.options.min_score,
                lambda index: f"row {self.table.row_numbers[rows[index]]:,}, column {column + 1}",
                ", or use --label-column none if every row binds",
            )
        return labels
