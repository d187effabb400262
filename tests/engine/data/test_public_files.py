"""Real files from databases and papers."""

import zipfile

import pytest

from lpi_engine import DataError, Pasted, Progress, check_data, load_dataset, read_molecules


def contents(data):
    cells = zip(*data.known.nonzero(), strict=True)
    sides = [dict(zip(side.ids, side.sequences, strict=True)) for side in (data.lncrnas, data.proteins)]
    return sides, {(data.lncrnas.ids[i], data.proteins.ids[j]) for i, j in cells}


def clean(public_data, name, interactions=None):
    folder = public_data / "sets" / name
    return load_dataset(
        folder / "lncrna.fasta", folder / "protein.fasta", interactions or folder / "interactions.tsv"
    )


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("human1-published", (935, 59, 3479)),
        ("human2", (885, 84, 3265)),
        ("human3-published", (990, 27, 4158)),
        ("arabidopsis", (109, 35, 948)),
        ("maize", (1704, 42, 22133)),
    ],
)
def test_the_papers_raw_files_equal_the_clean_sets(public_data, name, counts):
    folder, stem = public_data / "upstream", name.removesuffix("-published")
    parts = (
        ("lncrna.txt", "protein.txt", "matrix.csv")
        if "human" in name
        else ("lncrna.csv", "protein.csv", "pairs.xlsx")
    )
    id_table = folder / "human3-protein-ids.csv" if stem == "human3" else None
    raw = load_dataset(*(folder / f"{stem}-{part}" for part in parts), id_table=id_table)
    assert (len(raw.lncrnas), len(raw.proteins), raw.known.nnz) == counts
    assert contents(raw) == contents(clean(public_data, name))


def test_rpi7317_in_its_three_forms(public_data):
    with zipfile.ZipFile(public_data / "upstream/npinter3.zip") as archive:
        parts = "RNA_human_fasta.fa", "protein_human_fasta.fa", "NPinter_human_interacions.txt"
        raw = load_dataset(*(Pasted(archive.read(f"data/NPInter V3.0/{part}").decode()) for part in parts))
    assert raw.known.nnz == 7317
    assert contents(raw) == contents(clean(public_data, "rpi7317"))
    assert contents(raw) == contents(clean(public_data, "rpi7317", public_data / "wild/pairs_bom.csv"))


@pytest.mark.parametrize(
    ("file", "kind", "expected"),
    [
        ("gencode_lncrna.fa", "lncrna", (121, "ENST00000581366.5", "TMEM220-AS1", 562)),
        ("ensembl_ncrna.fa", "lncrna", (1, "ENSMUST00000158344", "", 110)),
        ("refseq_malat1.fasta", "lncrna", (1, "NR_002819.4", "MALAT1", 8779)),
        ("refseq_lncrna.gbff", "lncrna", (1, "NR_139835.1", "AT1G44125", 6453)),
        ("noncode_softmasked.csv", "lncrna", (18, "NONHSAT129051.2", "", 1551)),
        ("dups.fasta", "lncrna", (4, "alpha", "", 5)),
        ("uniprot_isoforms.fasta", "protein", (4, "P31946-2", "YWHAB", 244)),
        ("duplicate_ids_NULL.fasta", "protein", (136, "NULL#1", "", 248)),
        ("aster_blast.pro", "protein", (1, "BAA31520.1", "", 107)),
        ("aster_pearson.pro", "protein", (1, "BAA31520.1", "", 107)),
        ("fa01", "protein", (2, "AK1H_ECOLI/1-378", "", 318)),
    ],
)
def test_wild_sequences(public_data, file, kind, expected):
    molecules = read_molecules(public_data / "wild" / file, kind, Progress())
    assert (len(molecules), molecules.ids[0], molecules.names[0], molecules.lengths[0]) == expected


def test_an_id_mapping_is_neither_sequences_nor_interactions(public_data):
    mapping = public_data / "wild/uniprot_idmapping.tsv"
    with pytest.raises(DataError, match="holds no sequences"):
        read_molecules(mapping, "protein", Progress())
    with pytest.raises(DataError, match="holds no interactions"):
        clean(public_data, "rpi7317", mapping)


def is_binding(row):
    return (row[3], row[6], row[13], row[14]) == ("lncRNA", "protein", "binding", "RNA-Protein")


@pytest.mark.parametrize(
    ("file", "separator", "skip", "columns", "binds"),
    [
        ("pairs_protein_first.txt", "\t", 0, (1, 0), lambda row: row[2] == "1"),
        ("pairs_quoted_lines.csv", "\t", 1, (1, 0), bool),
        ("pairs_not_utf8.csv", ",", 1, (0, 1), bool),
        ("npinter_v4.txt", "\t", 1, (2, 5), lambda row: is_binding(row) and row[10] == "Homosapiens"),
    ],
)
def test_wild_lists_against_a_plain_reading(public_data, file, separator, skip, columns, binds):
    path = public_data / "wild" / file
    lines = path.read_text("gbk", "replace").splitlines()[skip:]
    rows = [[cell.strip().replace(" ", "") for cell in line.strip('"').split(separator)] for line in lines]
    sides = [
        Pasted("".join(f">{name}\n{letters}\n" for name in sorted({row[column] for row in rows} - {"-"})))
        for column, letters in zip(columns, ("ACGU", "MKLEF"), strict=True)
    ]
    report = check_data(*sides, path, organism="human" if "npinter" in file else None)
    expected = {(row[columns[0]], row[columns[1]]) for row in rows if binds(row)}
    assert contents(report.dataset)[1] == {
        pair for pair in expected if "-" not in pair and "".join(pair).isascii()
    }
