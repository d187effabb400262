"""A cross-validation: curves, metrics, the confusion matrix and the paired test, for one case at a time."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd
from PySide6.QtWidgets import QGridLayout, QWidget

from lpi_engine.evaluation.evaluation import Evaluation
from lpi_engine.evaluation.metrics import LABELS, METRICS
from lpi_engine.evaluation.splits import TITLES
from lpi_engine.methods.contract import Situation
from lpi_engine.methods.registry import BASELINE
from lpi_gui.views.confusion import Confusion
from lpi_gui.views.view import FIGURES, TABLES, View
from lpi_gui.widgets import theme
from lpi_gui.widgets.kit import STRETCH, Choice, Line, box, column, label, notice, refill, row, scrolled
from lpi_gui.widgets.plots import DASHED, DOTTED, SOLID, Stroke, framed, pen, unit_plot
from lpi_gui.widgets.table import Column, Table, plain

if TYPE_CHECKING:
    from lpi_gui.shell.window import Window

CURVES = (
    ("ROC", "true_positive_rate", "auc", "False positive rate", "True positive rate", (0, 1)),
    ("Precision and recall", "precision", "aupr", "Recall", "Precision", (0.5, 0.5)),
)
MOST_CURVES = 12


class Tables:
    """Worked out once, off the window's thread."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation, self.comparisons = evaluation, evaluation.comparisons()
        self.summary = evaluation.summary().set_index(["cv", "method"]).sort_index()
        self.curves = dict(list(evaluation.curves().groupby(["cv", "method"])))


class EvaluationView(View):
    def __init__(self, window: "Window", number: int, tables: Tables) -> None:
        super().__init__(window, number)
        self._tables, self._methods = tables, list(tables.evaluation.methods)
        self.case = Choice("What was hidden", {cv: TITLES[cv] for cv in tables.evaluation.plan.cv})
        self.case.setValue(self.session.selection.situation)
        self.setCornerWidget(box(row(label("Tested on", "muted", wrap=False), self.case, margin=2)))
        self._redraw: dict[str, Callable[[], None]] = {}
        pages = {
            "Curves": self._curves,
            "Metrics": self._metrics,
            "Confusion": lambda cv: Confusion(tables.evaluation, cv),
        }
        for title, make in (
            pages | ({"Paired test": self._paired} if len(self._methods) > 1 else {})
        ).items():
            self.add_page(title, partial(self._following, title, make))
        self.case.currentIndexChanged.connect(self._change_case)
        self.add_export("Report with methods and citations", "report", {".html": "Web page"}, "write_report")
        self.add_export("Figure of the curves", "curves", FIGURES, "write_figure", lambda: ("curves",))
        self.add_export("Figure of the metrics", "metrics", FIGURES, "write_figure", lambda: ("metrics",))
        self.add_export("Table of the metrics", "metrics", TABLES, "write_table", lambda: (None,))

    def _following(self, title: str, make: Callable[[Situation], QWidget]) -> QWidget:
        layout = column(make(self.case.value()))
        self._redraw[title] = lambda: refill(layout, make(self.case.value()))
        return box(layout)

    def _change_case(self) -> None:
        for redraw in self._redraw.values():
            redraw()

    def _curves(self, cv: Situation) -> QWidget:
        cards, shown = [], self._methods[:MOST_CURVES]
        for title, values, metric, across, up, chance in CURVES:
            chart, legend = unit_plot(title, across, up, chance), QGridLayout()
            legend.setVerticalSpacing(1)
            legend.setColumnStretch(1, 1)
            for place, method in enumerate(shown):
                line = pen(theme.series(place), SOLID if place < 6 else DOTTED)
                line = pen(theme.colours["muted"], DASHED) if method == BASELINE else line
                curve = self._tables.curves[cv, method]
                chart.plot(curve.x.to_numpy(), curve[values].to_numpy(), pen=line)
                figure = label(f"{LABELS[metric]} {self._figure(cv, method, metric)}", wrap=False)
                for across_place, part in enumerate((Stroke(line), Line(method), figure)):
                    legend.addWidget(part, place, across_place)
            cards.append((framed(title, chart, legend), 1))
        notes = [notice(note, "warning") for note in self._tables.evaluation.notes]
        if len(shown) < len(self._methods):
            notes.append(
                notice(f"The first {MOST_CURVES} are drawn. The metrics cover all {len(self._methods)}.")
            )
        return scrolled(box(column(row(*self._verdict(cv), gap=10), *notes, (row(*cards, gap=10), 1))))

    def _verdict(self, cv: Situation) -> list[tuple[QWidget, int]]:
        tests = self._tables.comparisons
        tests = tests[(tests.cv == cv) & (tests.against == BASELINE)].dropna()
        verdicts: list[tuple[QWidget, int]] = []
        for metric in ("auc", "auc_per_protein"):
            for best in tests[tests.metric == metric].sort_values("difference").tail(1).itertuples():
                gap = f"{abs(best.difference):.3f} {'above' if best.difference >= 0 else 'below'}"
                noise = f"{'beyond' if best.beyond_noise else 'within'} noise (p\xa0=\xa0{best.p_value:.2g})"
                level = "good" if best.beyond_noise and best.difference > 0 else "warning"
                text = f"{LABELS[metric]}: {best.method} is {gap} popularity, which is {noise}."
                verdicts.append((notice(text, level), 1))
        return verdicts

    def _figure(self, cv: Situation, method: str, metric: str) -> str:
        mean, spread = (self._tables.summary.at[(cv, method), name] for name in (metric, f"{metric}_sd"))
        return plain(mean) if pd.isna(spread) else f"{mean:.3f} ± {spread:.3f}"

    def _metrics(self, cv: Situation) -> QWidget:
        figures = {
            f"of {method}": [self._figure(cv, method, name) for name in METRICS] for method in self._methods
        }
        frame = pd.DataFrame({"metric": LABELS.values(), **figures, "meaning": METRICS.values()})
        columns = {"metric": Column("Metric"), **{f"of {method}": Column(method) for method in self._methods}}
        table = Table("Metrics", frame, columns | {"meaning": Column("What it means", shade="muted")})
        table.wrap()
        about = (
            "The mean over folds ± its standard deviation. A dash marks a figure that this case cannot have."
        )
        return box(column(label(about, "muted"), table))

    def _paired(self, cv: Situation) -> QWidget:
        tests = self._tables.comparisons
        columns = {
            "method": Column("Method"),
            "against": Column("Against"),
            "metric": Column("Metric", show=LABELS.__getitem__),
            "difference": Column(
                "Difference", show=lambda gap: plain(gap) if pd.isna(gap) else f"{gap:+.3f}"
            ),
            "p_value": Column("p", show=lambda p: plain(p) if pd.isna(p) else f"{p:.2g}"),
            "beyond_noise": Column("Beyond noise"),
        }
        about = (
            "A paired t-test over the folds, widened because folds share training data. "
            "Each row is tested on its own, at p < 0.05."
        )
        return box(
            column(
                label(about, "muted"),
                (Table("Paired test", tests[tests.cv == cv], columns, self.session.background), 1000),
                STRETCH,
            )
        )
