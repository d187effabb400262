"""A file of sequences in any accepted form, as Molecules with an account of every record."""

from collections import Counter
from collections.abc import Iterable

from lpi_engine.data import limits
from lpi_engine.data.findings import Findings, Refusal, counted, examples, quoted
from lpi_engine.data.molecules import NOUNS, Kind, Molecules
from lpi_engine.data.options import Separator
from lpi_engine.data.reading.delimited import read_delimited
from lpi_engine.data.reading.headers import Header
from lpi_engine.data.reading.letters import UNKNOWN, Cleaner, is_nucleic, wrong_kind
from lpi_engine.data.reading.records import (
    Record,
    bare_record,
    fasta_records,
    find_header,
    genbank_records,
    is_genbank,
)
from lpi_engine.data.reading.sequence_table import choose_sequences, table_records
from lpi_engine.data.reading.source import Content
from lpi_engine.data.reading.table import Table
from lpi_engine.data.reading.workbook import read_workbook
from lpi_engine.support.progress import Progress

SHORTEST_LNCRNA = 200
MOST_FOREIGN = 0.1
"""A few records of the other kind are strays. More mean that it is the wrong file."""
REPEAT_MARK = "#"
"""Different sequences under one ID are kept as ID#1, ID#2 and so on."""


def read_tables(content: Content, progress: Progress, separator: Separator | None = None) -> list[Table]:
    if isinstance(content.body, bytes):
        return read_workbook(content.body, content.name, progress)
    return [read_delimited(content.body, content.name, separator, progress)]


def read_sequences(
    content: Content, kind: Kind, findings: Findings, progress: Progress
) -> tuple[Molecules, str]:
    """The molecules, and the name of the form that they came in."""
    name = content.name
    form, records = _records(content, kind, findings, progress)
    cleaner = Cleaner(kind, name)
    kept, empty, foreign, unnamed = [], [], [], []
    done = 0
    for number, (header, text, title) in enumerate(records, 1):
        if not header.id:
            header = header._replace(id=f"record-{number}")
            unnamed.append(header.id)
        if (sequence := cleaner.clean(text, header.id)) is None:
            foreign.append(header.id)
            if len(foreign) > 100 + number * MOST_FOREIGN:
                break
        elif sequence.strip(UNKNOWN[kind]):
            kept.append(Record(header, sequence, title))
        else:
            empty.append(header.id)
        done += len(text) + len(title)
        limits.enforce(number, limits.RECORDS, "records", name)
        if number % 4096 == 0:
            progress.update(min(done / len(content.body), 1), f"Reading {name}")
    if len(foreign) > len(kept) * MOST_FOREIGN:
        raise wrong_kind(f"{name}: {quoted(foreign[0])}", kind)
    if not kept:
        message = f"{name} has no sequence under its headers; put each one on the lines after its >name."
        raise Refusal("no-sequences", message)
    if kind == "protein" and is_nucleic("".join(record.text for record in kept[:300]), 12):
        raise wrong_kind(name, kind)

    cleaner.report(findings)
    if unnamed:
        findings.warn("missing-ids", f"{name}: records without an ID were named {examples(unnamed)}.")
    if empty:
        what = f"{counted(len(empty), 'record')} with no letters, or only {UNKNOWN[kind]}"
        findings.warn("empty-sequences", f"{name}: left out {what} ({examples(empty)}).")
    if foreign:
        what = f"{counted(len(foreign), 'record')} whose letters are not those of a {NOUNS[kind]}"
        findings.warn("foreign-sequences", f"{name}: left out {what} ({examples(foreign)}).")
    distinct = _settle_repeats(kept, name, findings)
    ids, names, organisms, aliases = zip(*(record.header for record in distinct), strict=True)
    molecules = Molecules(kind, ids, tuple(record.text for record in distinct), names, organisms, aliases)
    findings.info(
        "records",
        f"{name}: {counted(number, 'record')} read; {len(distinct):,} used, "
        f"{len(kept) - len(distinct):,} merged and {number - len(kept):,} left out.",
    )
    _remark(molecules, name, findings)
    return molecules, form


def _records(
    content: Content, kind: Kind, findings: Findings, progress: Progress
) -> tuple[str, Iterable[Record]]:
    if isinstance(text := content.body, str):
        if is_genbank(text):
            return "GenBank", genbank_records(text, content.name)
        if text.startswith("@") and "\n+" in text:
            raise Refusal("no-sequences", f"{content.name} holds FASTQ reads; give whole sequences as FASTA.")
        if find_header(text) >= 0:
            return "FASTA", fasta_records(text, content.name, findings)
        if record := bare_record(text, content.name, content.stem, kind):
            return "a bare sequence", [record]
    table, column = choose_sequences(read_tables(content, progress), kind)
    return f"a table ({table.description})", table_records(table, column, kind)


def _settle_repeats(records: list[Record], name: str, findings: Findings) -> list[Record]:
    """Exact copies are merged. Where an ID has different sequences, all its records are kept and numbered."""
    first: dict[str, Record] = {}
    clashing = {
        record.header.id: 0
        for record in records
        if first.setdefault(record.header.id, record).text != record.text
    }
    if len(first) == len(records):
        return records
    settled, copies = [], Counter[str]()
    for record in records:
        identifier, symbol, organism, aliases = record.header
        if identifier in clashing:
            while (numbered := f"{identifier}{REPEAT_MARK}{clashing[identifier] + 1}") in first:
                clashing[identifier] += 1
            clashing[identifier] += 1
            header = Header(numbered, symbol, organism, (identifier, record.title, *aliases))
            settled.append(Record(header, record.text))
        elif first[identifier] is record:
            settled.append(record)
        else:
            copies[identifier] += 1
    if copies:
        what = f"{counted(copies.total(), 'record')} with the same ID and sequence as an earlier one"
        findings.warn("repeated-ids", f"{name}: merged {what} ({examples(copies)}).")
    if clashing:
        findings.warn(
            "repeated-ids",
            f"{name}: {sum(clashing.values()):,} records share an ID ({examples(clashing)}) but not a "
            f"sequence, so they were kept apart as {quoted(f'{next(iter(clashing))}{REPEAT_MARK}1')} "
            "and so on; give each its own ID.",
        )
    return settled


def _remark(molecules: Molecules, name: str, findings: Findings) -> None:
    owners = dict(zip(reversed(molecules.sequences), reversed(molecules.ids), strict=True))
    if len(owners) < len(molecules):
        records = zip(molecules.ids, molecules.sequences, strict=True)
        twins = [f"{owners[sequence]} = {own}" for own, sequence in records if owners[sequence] != own]
        findings.info(
            "identical-sequences",
            f"{name}: {counted(len(molecules), NOUNS[molecules.kind])} have only "
            f"{counted(len(owners), 'distinct sequence')} ({examples(twins)}); each ID was kept.",
        )
    short = [molecules.ids[i] for i in (molecules.lengths < SHORTEST_LNCRNA).nonzero()[0]]
    if short and molecules.kind == "lncrna":
        what = f"{counted(len(short), 'sequence')} under {SHORTEST_LNCRNA} nt, the usual least for a lncRNA"
        findings.info("short-lncrnas", f"{name}: kept {what} ({examples(short)}).")
