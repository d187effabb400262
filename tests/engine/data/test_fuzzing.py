"""Damaged files give findings and never a crash. LPI_FUZZ_SECONDS makes the run last that long."""

import gzip
import io
import itertools
import os
import random
import time

import xlsxwriter

from lpi_engine import check_data
from lpi_engine.data.molecules import BASES

RNA, PROTEIN = "ACGGUCAUUGCA" * 5, "MKLEFPQWHIVD" * 3
PAIRS = [["rna", "protein", "label", "organism"], *([f"L{i}", f"P{i % 3}", i % 2, "human"] for i in range(6))]
MATRIX = [["", "P0", "P1", "P2"], *([f"L{i}", i % 2, 0, 1] for i in range(6))]
PIECES = [
    *'\n\r\t ,;"#>|.-*01\0é²٣\ufeff',
    "",
    "\n>",
    "L1",
    "P1",
    "NA",
    "1e999",
    "LOCUS a 1 bp\n",
    "9" * 5000,
    "//",
]
OPTIONS = {
    "header": [True, False],
    "layout": ["pairs", "lncrna-rows", "protein-rows"],
    "separator": ["tab", "comma", "space"],
    "lncrna_column": ["1", "2", "9", "rna"],
    "protein_column": ["1", "2", "protein"],
    "label_column": ["1", "3", "none"],
    "min_score": [0.5],
    "measured_zeros": [True],
    "organism": ["human", "x"],
    "transcripts": ["longest", "all"],
    "sheet": ["Sheet1"],
}


def tables(rows):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    texts = ["".join(gap.join(map(str, row)) + "\n" for row in rows).encode() for gap in ",\t "]
    return [*texts, buffer.getvalue()]


def sequence_files(prefix, letters):
    records = [(f"{prefix}{i}", letters[i:]) for i in range(6)]
    fasta = "".join(f">sp|{name}|X GN=G{len(text) // 2} OS=Homo sapiens\n{text}\n" for name, text in records)
    genbank = "".join(f"LOCUS {name} {len(text)} bp\nORIGIN\n 1 {text}\n//\n" for name, text in records)
    plain = [fasta.encode(), genbank.encode(), f"1 {letters}\n".encode()]
    return [*plain, gzip.compress(plain[0]), *tables([("id", "sequence"), *records])]


def damage(content, rng):
    if content.startswith(b"PK") and rng.random() < 0.7:
        rows = [
            [rng.choice([*PIECES, 2.5, True]) if rng.random() < 0.1 else cell for cell in row]
            for row in PAIRS
        ]
        return tables(rows)[-1]
    for _ in range(rng.choice([1, 1, 2, 4, 12])):
        start = rng.randrange(len(content) + 1)
        stop = start + rng.choice([0, 0, 1, 1, 5, 40, len(content)])
        piece = rng.choice(
            [rng.choice(PIECES).encode()] * 4 + [rng.randbytes(1), content[start // 2 : start]]
        )
        content = content[:start] + piece + content[stop:]
    return content


def test_damaged_files_are_read_or_refused(tmp_path):
    samples = [sequence_files("L", RNA), sequence_files("P", PROTEIN), tables(PAIRS) + tables(MATRIX)]
    paths = [tmp_path / name for name in ("lncrna", "protein", "interactions")]
    end, outcomes = time.monotonic() + float(os.environ.get("LPI_FUZZ_SECONDS", 0)), set()
    for seed in itertools.takewhile(lambda seed: seed < 600 or time.monotonic() < end, itertools.count()):
        rng = random.Random(seed)
        damaged = rng.choice([*paths, paths[2]])
        for path, forms in zip(paths, samples, strict=True):
            path.write_bytes(damage(rng.choice(forms), rng) if path == damaged else forms[0])
        options = {name: rng.choice(values) for name, values in OPTIONS.items() if rng.random() < 0.08}
        report = check_data(*paths, **options)
        outcomes.add(report.findings[0].level == "error")
        assert all("\n" not in finding.message for finding in report.findings), seed
        if data := report.dataset:
            assert set("".join(data.lncrnas.sequences)) <= {*BASES, "N"}, seed
            assert "".join(data.proteins.sequences).isalpha(), seed
            assert len(set(data.lncrnas.ids)) == data.known.shape[0], seed
    print(f"{seed + 1:,} cases")
    assert outcomes == {True, False}
