"""The last page: the cards that each task needs."""

from typing import Any

from lpi_engine.methods.hyadbs.part import Selecting
from lpi_engine.methods.registry import usable_methods
from lpi_engine.project.history.jobs import Job
from lpi_engine.project.history.questions import Outline
from lpi_gui.widgets.kit import STRETCH, box, column, notice, scrolled
from lpi_gui.wizard.choices import AlsoEvaluate, FeatureSet, Listing, Sweep, Validation
from lpi_gui.wizard.methods import MethodPicker
from lpi_gui.wizard.section import Section

WHOLE_PLAN = ("cv", "protocol", "folds", "repeats", "seed")


class AnalysisPage(Section):
    def __init__(self, step: str) -> None:
        super().__init__()
        self.sections = _sections(step)
        self.picker = self._only(MethodPicker)
        self.listing, self.also = self._only(Listing), self._only(AlsoEvaluate)
        self._trained = notice("This model is trained already, so only the ranking is left to choose.")
        self._trained.hide()
        self._active = self.sections
        for section in self.sections:
            section.changed.connect(self.changed)
        self.setLayout(column(scrolled(box(column(self._trained, *self.sections, STRETCH, gap=10)))))

    def _only(self, kind: type) -> Any:
        return next((section for section in self.sections if isinstance(section, kind)), None)

    def use_model(self, trained: bool) -> None:
        self._active = [self.listing] if trained else self.sections
        self._trained.setVisible(trained)
        for section in self.sections:
            section.setVisible(section in self._active)

    @property
    def evaluates(self) -> bool:
        return self.also in self._active and self.also.wanted.isChecked()

    def methods(self) -> dict[str, dict[str, Any]]:
        return self.picker.methods() if self.picker in self._active else {}

    def problem(self) -> str:
        return next(filter(None, (section.problem() for section in self._active)), "")

    def adapt(self, outline: Outline) -> None:
        for section in self.sections:
            section.adapt(outline)

    def load(self, job: Job) -> None:
        for section in self.sections:
            section.load(job)

    def options(self) -> dict[str, Any]:
        return {name: value for section in self._active for name, value in section.options().items()}


def _sections(step: str) -> list[Section]:
    match step:
        case "predict":
            return [MethodPicker(), Listing(shortened=True), AlsoEvaluate(), Validation(["seed"])]
        case "rank":
            return [
                MethodPicker(several=True),
                Listing(shortened=False),
                AlsoEvaluate(),
                Validation(["protocol", "seed"]),
            ]
        case "case-study":
            return [
                MethodPicker(several=True, required=True),
                Validation(["repeats", "protocol", "seed"], repeats=10),
            ]
        case "evaluate":
            return [MethodPicker(several=True, required=True), Validation(WHOLE_PLAN)]
        case "sweep":
            return [
                picker := MethodPicker(sorted(usable_methods(), key="hyadbs".__ne__)),
                Sweep(picker),
                Validation(WHOLE_PLAN),
            ]
        case "parts":
            return [MethodPicker(["hyadbs"]), Validation(WHOLE_PLAN)]
        case "selection":
            # They all select alike, so the quickest to train comes first.
            names = sorted(
                (name for name, kind in usable_methods().items() if issubclass(kind, Selecting)),
                key="xgboost".__ne__,
            )
            return [MethodPicker(names), Validation(["seed"])]
        case "features":
            return [FeatureSet()]
    return [MethodPicker(), Validation(["seed"])]
