"""The smaller cards of the analysis page."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QGridLayout

from lpi_engine.evaluation.splits import TITLES, Plan
from lpi_engine.methods.registry import method_class
from lpi_engine.project.history.jobs import Job
from lpi_engine.project.studies.sweeps import variants_of
from lpi_engine.support.errors import UsageError
from lpi_gui.widgets.forms import Form, Rows, Typed, Whole, titled
from lpi_gui.widgets.kit import Choice, Fold, box, card, check_box, column, label, refill
from lpi_gui.wizard.methods import MethodPicker
from lpi_gui.wizard.section import Section

ALL_PAIRS_UP_TO = 2_000_000
FEATURE_SETS = {
    "pyfeat-rna": "PyFeat, lncRNAs",
    "pyfeat-protein": "PyFeat, proteins",
    "bioprot": "BioProt, proteins",
}


class Listing(Section):
    def __init__(self, *, shortened: bool) -> None:
        super().__init__()
        self.by = Choice("Rank by", {"score": "Score", "specificity": "Specificity"})
        self.top = Whole("Keep", 0, 10**6)
        self.top.setSpecialValueText("Every pair")
        self.top.setPrefix("Best ")
        self._settled = False
        rows = Rows()
        rows.add(
            self.by,
            "Score favours proteins that bind a lot; specificity, pairs that stand out for their protein.",
        )
        if shortened:
            rows.add(self.top, "For each molecule that you ask about.")
            self.top.editingFinished.connect(lambda: setattr(self, "_settled", True))
        self._shortened = shortened
        self.setLayout(column(card(label("Ranking", "heading"), rows)))

    def expect(self, pairs: int) -> None:
        if not self._settled:
            self.top.setValue(20 if pairs > ALL_PAIRS_UP_TO else 0)

    def load(self, job: Job) -> None:
        self._settled = True
        self.by.setValue(job.options.get("by"))
        self.top.setValue(job.options.get("top") or 0)

    def options(self) -> dict[str, Any]:
        return {"by": self.by.value()} | (
            {"top": self.top.value()} if self._shortened and self.top.value() else {}
        )


class Validation(Section):
    """The fields of the engine's plan that a task uses, and the four splits if `cv` is among them."""

    def __init__(self, names: Sequence[str], **start: Any) -> None:
        super().__init__()
        self.splits = {cv: check_box(title, True) for cv, title in TITLES.items() if "cv" in names}
        self.form = Form(Plan, "the validation", [name for name in names if name != "cv"])
        self.form.load(start)
        self.form.changed.connect(self.changed)
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for place, choice in enumerate(self.splits.values()):
            grid.addWidget(choice, place // 2, place % 2)
            choice.toggled.connect(self.changed)
        if self.splits:
            about = label(
                "Part of the data is hidden and then looked for. Test the cases that you will meet.", "muted"
            )
            parts = label("Validation", "heading"), about, grid, Fold("Folds, repeats and seed", self.form)
            self.setLayout(column(card(*parts, gap=4)))
        else:
            self.setLayout(column(Fold(", ".join(names).capitalize(), card(self.form))))

    def problem(self) -> str:
        return "Choose at least one case to test." if self.options().get("cv") == [] else ""

    def load(self, job: Job) -> None:
        self.form.load(job.options)
        for cv, choice in self.splits.items():
            choice.setChecked(cv in job.options.get("cv", TITLES))

    def options(self) -> dict[str, Any]:
        splits = (
            {"cv": [cv for cv, choice in self.splits.items() if choice.isChecked()]} if self.splits else {}
        )
        return splits | {name: editor.value() for name, editor in self.form.editors.items()}


class AlsoEvaluate(Section):
    def __init__(self) -> None:
        super().__init__()
        self.wanted = check_box("Also test the method beside popularity", True)
        self.wanted.toggled.connect(self.changed)
        about = label(
            "Gives the metrics and the ROC and precision-recall curves, once the ranking is ready.", "muted"
        )
        self.setLayout(column(card(self.wanted, about, gap=2)))

    def load(self, job: Job) -> None:
        self.wanted.setChecked(False)


class Sweep(Section):
    def __init__(self, picker: MethodPicker) -> None:
        super().__init__()
        self._picker, self._method, self._place = picker, "", column()
        self.setLayout(column(card(label("Values to try", "heading"), self._place)))
        picker.changed.connect(self._fill)
        self._fill()

    def problem(self) -> str:
        method = method_class(self._method)()
        if not method.__struct_fields__:
            return f"{self._method} has no settings to sweep; choose another method."
        try:
            variants_of(method, self.options()["values"], together=False)
        except UsageError as error:
            return str(error) if self.values.value() else "Give the values to try."
        return ""

    def load(self, job: Job) -> None:
        for name, values in job.options["values"].items():
            self.setting.setValue(name)
            self.values.setValue(", ".join(map(str, values)))

    def options(self) -> dict[str, Any]:
        return {"values": {self.setting.value(): (self.values.value() or "").replace(",", " ").split()}}

    def _fill(self) -> None:
        if [self._method] != self._picker.chosen[:1] != []:
            self._method = self._picker.chosen[0]
            names = {name: titled(name) for name in method_class(self._method).__struct_fields__}
            self.setting, self.values, rows = (
                Choice("Setting", names or {"": "None"}),
                Typed("Values", ""),
                Rows(),
            )
            rows.add(self.setting, "Each is described under Advanced settings.")
            rows.add(self.values, "With commas between them, such as 100, 200, 400.")
            rows.changed.connect(self.changed)
            refill(self._place, box(column(rows)))
            self.changed.emit()


class FeatureSet(Section):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.gap, rows = Choice("Features", FEATURE_SETS), Whole("Longest gap", 1, 10, 5), Rows()
        rows.add(
            self.name,
            "PyFeat counts short words, with and without gaps. BioProt describes a protein's chemistry.",
        )
        rows.add(self.gap, "PyFeat's kGap. BioProt has no such setting.")
        rows.changed.connect(lambda: self.gap.setEnabled(self.name.value() != "bioprot"))
        self.setLayout(column(card(label("Feature table", "heading"), rows)))

    def load(self, job: Job) -> None:
        self.name.setValue(job.options["feature_set"])
        self.gap.setValue(job.options.get("k_gap") or 5)

    def options(self) -> dict[str, Any]:
        return {"feature_set": self.name.value()} | (
            {"k_gap": self.gap.value()} if self.gap.isEnabled() else {}
        )
