"""Selected features, and any other plain table."""

from typing import TYPE_CHECKING

import pandas as pd
from PySide6.QtWidgets import QWidget

from lpi_engine.data.molecules import NOUNS
from lpi_gui.views.view import TABLES, View
from lpi_gui.widgets.kit import STRETCH, box, card, column, label, row, scrolled, search_box
from lpi_gui.widgets.plots import Bars
from lpi_gui.widgets.table import Column, Table

if TYPE_CHECKING:
    from lpi_gui.shell.window import Window

HEAVIEST = 15
SELECTED = {
    "round": Column("Round", "When AdaBoost chose it."),
    "molecule": Column("Of the", show=NOUNS.__getitem__),
    "feature": Column("Feature", "In count_AC..G, a dot stands for any one letter."),
    "family": Column("Family"),
    "weight": Column("Weight", "How much it counts in AdaBoost's vote."),
    "error": Column("Error", "The weighted share of pairs that it gets wrong alone."),
}


class TableView(View):
    def __init__(self, window: "Window", number: int, result: tuple[pd.DataFrame, int]) -> None:
        super().__init__(window, number)
        self.frame, self._width = result
        self.add_pages()
        self.add_export("The table", self.entry.job.step, TABLES, "write_table", lambda: (None,))

    def add_pages(self) -> None:
        self.add_page("Table", self.searchable)

    def searchable(self, columns: dict[str, Column] | None = None) -> QWidget:
        self.table, search = (
            Table("Table", self.frame, columns, self.session.background),
            search_box("Search"),
        )
        search.textChanged.connect(self.table.filter)
        rest = (
            f"These are the first {self.frame.shape[1]} of {self._width:,} columns. Export writes them all."
        )
        return box(column(search, self.table, *[label(rest, "muted")] * (self._width > self.frame.shape[1])))


class SelectionView(TableView):
    def add_pages(self) -> None:
        self.add_page("Weights", self._weights)
        self.add_page(
            "Table",
            lambda: self.searchable({name: SELECTED[name] for name in SELECTED if name in self.frame}),
        )

    def _weights(self) -> QWidget:
        charts = []
        for title, key in (("The features that count most", "feature"), ("Weight by family", "family")):
            totals = self.frame.groupby(["molecule", key]).weight.sum().nlargest(HEAVIEST)
            bars = Bars(
                title, [(f"{NOUNS[kind]} {name}", weight, kind) for (kind, name), weight in totals.items()]
            )
            charts.append((card(label(title, "strong"), bars, STRETCH), 1))
        about = "In count_AC..G, a dot stands for any one letter. A weight is no proof of a binding site."
        return scrolled(box(column(label(about, "muted"), (row(*charts, gap=10), 1))))
