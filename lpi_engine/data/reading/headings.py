"""What people call their columns."""

import re

from lpi_engine.data.molecules import Kind

OF_KIND: dict[Kind, re.Pattern[str]] = {
    "lncrna": re.compile(r"(?i)(?!rna.binding).*(rna|transcript|lnc)|nc(id|name)"),
    "protein": re.compile(r"(?i).*(prot|rbp|peptide)|tar(id|name)"),
}
IDENTIFIER = re.compile(r"(?i)(.*[\W_]|gene|seq)?(ids?|identifier|entry|accession)")
SEQUENCE = re.compile(r"(?i)(.*[\W_])?seqs?([\W_].*)?|.*sequen(ces?|z).*")
SYMBOL = re.compile(r"(?i)(gene[\W_]?)?symbol|gene[\W_]?names?( \(primary\))?")
ORGANISM = re.compile(r"(?i)organism|species|taxon")
ANY_NAME = re.compile(r"(?i)\D*(name|gene|symbol|target|source|partner)\D*")


def names_molecules(heading: str) -> bool:
    """Whether this is a heading for a column of IDs, rather than an ID such as lncRNA7."""
    return not re.search(r"\d", heading) and bool(
        any(pattern.match(heading) for pattern in OF_KIND.values())
        or IDENTIFIER.fullmatch(heading)
        or ANY_NAME.fullmatch(heading)
    )


def find(headings: list[str], pattern: re.Pattern[str]) -> int | None:
    return next((column for column, heading in enumerate(headings) if pattern.fullmatch(heading)), None)
