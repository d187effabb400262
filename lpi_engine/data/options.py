"""The user's say in how files are read. This module is light, because `lpi --help` imports it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Layout = Literal["pairs", "lncrna-rows", "protein-rows"]
Separator = Literal["tab", "comma", "semicolon", "space"]


class Pasted(Struct, frozen=True):
    """Text that stands in for a file."""

    text: str


class ReadingOptions(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Whatever is left at None is worked out from the files."""

    sheet: Annotated[str | None, Meta(description="The workbook's sheet that holds the interactions.")] = None
    separator: Annotated[Separator | None, Meta(description="What separates the table's columns.")] = None
    layout: Annotated[
        Layout | None, Meta(description="A list of pairs, or a matrix with a row per lncRNA or per protein.")
    ] = None
    header: Annotated[bool | None, Meta(description="Whether a list of pairs has a row of headings.")] = None
    lncrna_column: Annotated[str | None, Meta(description="The lncRNA column's heading or number.")] = None
    protein_column: Annotated[str | None, Meta(description="The protein column's heading or number.")] = None
    label_column: Annotated[
        str | None,
        Meta(
            description="The heading or number of the column of labels or scores; 'none' if every row binds."
        ),
    ] = None
    min_score: Annotated[
        float | None, Meta(description="The table holds scores, and this value or more is an interaction.")
    ] = None
    measured_zeros: Annotated[
        bool, Meta(description="Pairs labelled 0 were measured not to bind; otherwise they count as unknown.")
    ] = False
    organism: Annotated[
        str | None, Meta(description="Use only this species' rows of a table with an organism column.")
    ] = None
    transcripts: Annotated[
        Literal["unique", "longest", "all"],
        Meta(description="Where a gene has several sequences: leave it out, or use the longest, or all."),
    ] = "unique"
    id_table: Annotated[
        str | None, Meta(description="A file whose rows pair a sequence's ID with its name in the table.")
    ] = None
