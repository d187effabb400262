"""What the catalogue holds. This module is light, because `lpi --help` and the window import it."""

from typing import NamedTuple, TypeVar

from lpi_engine.data.findings import quoted
from lpi_engine.support.errors import UsageError

T = TypeVar("T")

HUMAN = "Homo sapiens"
_PLANT_LABELS = "These plant labels come from PlncRNADB, and may be predictions rather than experiments."
_FOR_COMPARISON = "Use it only to compare with the papers."


class Listing(NamedTuple):
    source: str
    species: str
    lncrnas: int
    proteins: int
    interactions: int
    fault: str
    """What is known to be wrong with it."""
    files: tuple[str, str, str]
    """The lncRNAs, proteins and interactions, by their names among the downloads."""
    mislabelled: bool = False
    id_table: str | None = None

    @property
    def size(self) -> str:
        return f"{self.lncrnas:,} lncRNAs, {self.proteins:,} proteins, {self.interactions:,} pairs"


def _matrix(stem: str) -> tuple[str, str, str]:
    return f"{stem}-lncrna.txt", f"{stem}-protein.txt", f"{stem}-matrix.csv"


def _pairs(stem: str) -> tuple[str, str, str]:
    return f"{stem}-lncrna.csv", f"{stem}-protein.csv", f"{stem}-pairs.xlsx"


_NPINTER3 = "npinter3.zip/data/NPInter V3.0"

DATASETS = {
    "human1": Listing(
        "NPInter (Li et al. 2015), row names repaired",
        HUMAN,
        *(935, 59, 3479),
        "Most of its proteins have one recorded partner.",
        _matrix("human1"),
    ),
    "human2": Listing(
        "NPInter (Zheng et al.)",
        HUMAN,
        *(885, 84, 3265),
        "Ten of its proteins have no recorded partner, and most others have one.",
        _matrix("human2"),
    ),
    "rpi7317": Listing(
        "NPInter v3 (Fan and Zhang 2019)",
        HUMAN,
        *(1874, 118, 7317),
        "Each gene has one transcript, which is often a fragment.",
        (
            f"{_NPINTER3}/RNA_human_fasta.fa",
            f"{_NPINTER3}/protein_human_fasta.fa",
            f"{_NPINTER3}/NPinter_human_interacions.txt",
        ),
    ),
    "arabidopsis": Listing(
        "PlncRNADB (Bai et al. 2019)",
        "Arabidopsis thaliana",
        *(109, 35, 948),
        _PLANT_LABELS,
        _pairs("arabidopsis"),
    ),
    "maize": Listing(
        "PlncRNADB (Bai et al. 2019)", "Zea mays", *(1704, 42, 22133), _PLANT_LABELS, _pairs("maize")
    ),
    "human1-published": Listing(
        "NPInter (Li et al. 2015), as released",
        HUMAN,
        *(935, 59, 3479),
        f"Its labels sit on the wrong lncRNAs. {_FOR_COMPARISON}",
        _matrix("human1"),
        mislabelled=True,
    ),
    "human3-published": Listing(
        "NPInter (Zhang et al. 2018), as released",
        HUMAN,
        *(990, 27, 4158),
        f"Its labels do not fit its sequences, and no repair is known. {_FOR_COMPARISON}",
        _matrix("human3"),
        mislabelled=True,
        id_table="human3-protein-ids.csv",
    ),
}

REFERENCES = {"human": ("rpi7317", "human1"), "arabidopsis": ("arabidopsis",), "maize": ("maize",)}
"""The datasets that each ready model learns from."""


def look_up(name: str, among: dict[str, T], noun: str) -> T:
    if name not in among:
        raise UsageError(f"There is no {noun} called {quoted(name)}; choose from {', '.join(among)}.")
    return among[name]
