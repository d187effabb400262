"""A table with a note on how to read it: a hit list, a bench sheet, or variants beside their original."""

from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from lpi_engine.results.candidates import TRUST
from lpi_gui.views.view import TABLES, View
from lpi_gui.widgets.kit import STRETCH, box, button, column, label, notice, scrolled, search_box
from lpi_gui.widgets.table import Column, Table, plain

if TYPE_CHECKING:
    from lpi_gui.shell.window import Window

TITLES = {"annotate": "Hit list", "bench": "Bench sheet", "variants": "Variants"}
COLUMNS_SHOWN = 200
"""The first and the last half of this many, since evidence is added at the end."""


def cell(value: Any) -> str:
    return "" if pd.isna(value) else plain(value)[:200]


def _exact(value: Any) -> str:
    """A user's own numbers may be tiny, as p-values are."""
    return f"{value:.3g}" if isinstance(value, float) and 0 < abs(value) < 0.01 else cell(value)


def signed(value: Any) -> str:
    return (
        ""
        if pd.isna(value)
        else f"{value:+.3f}"
        if isinstance(value, float)
        else f"{value:+}"
        if value
        else "0"
    )


_BENCH = {
    "role": Column("Role", show=str.capitalize),
    "lncrna": Column("lncRNA"),
    "protein": Column("Protein"),
    "protein_name": Column("Symbol"),
    "score": Column("Score", show=cell),
    "specificity": Column("Specificity", show=cell),
    "why": Column("Why"),
}
_VARIANTS = {
    "variant": Column("Variant"),
    "protein": Column("Protein"),
    "clip_score_original": Column("Binding", "The original's mean over all its windows.", cell),
    "clip_score_change": Column("Change", "Below 0, the variant loses.", signed),
    "clip_peak_original": Column("Best site", "The original's best window.", cell),
    "clip_peak_change": Column("Change", "Near 0, another site is as good.", signed),
    "motif_hits_original": Column("Motif hits", "", cell),
    "motif_hits_change": Column("Change", "", signed),
    "caution": Column("Caution", shade="warning"),
}


class SheetView(View):
    def __init__(self, window: "Window", number: int, frame: pd.DataFrame) -> None:
        super().__init__(window, number)
        step, lines = self.entry.job.step, [line.strip() for line in frame.attrs.pop(TRUST).splitlines()]
        names = dict.fromkeys([*frame.columns[: COLUMNS_SHOWN // 2], *frame.columns[-COLUMNS_SHOWN // 2 :]])
        columns = {name: Column(name, show=_exact) for name in names}  # as they will be exported
        if step == "bench":
            columns = _BENCH
        elif step == "variants":
            columns = {name: each for name, each in _VARIANTS.items() if name in frame}
        self.table, search = (
            Table(TITLES[step], frame, columns, self.session.background),
            search_box("Search"),
        )
        self.table.horizontalHeader().setStretchLastSection(step != "variants")
        search.textChanged.connect(self.table.filter)
        headline = lines[step == "annotate" and len(lines) > 1]  # a trust card's verdict follows its title
        self.add_page(TITLES[step], lambda: box(column(notice(headline), search, (self.table, 1))))
        if len(lines) > 1:
            self.add_page("How far to trust it", lambda: scrolled(box(column(*map(label, lines), STRETCH))))
        stem = TITLES[step].lower()
        self.add_export(f"The {stem}", stem.replace(" ", "-"), TABLES, "write_table", lambda: (None,))
        if step == "bench":
            self.buttons.append(button("Read the results back…", partial(window.begin, "confirm")))
