"""The one shape of a wizard's parts."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lpi_engine.data.options import Pasted
from lpi_engine.project.history.jobs import Job
from lpi_engine.project.history.questions import Outline


class Section(QWidget):
    changed = Signal()

    def problem(self) -> str:
        """Why the wizard cannot go on yet, if it cannot."""
        return ""

    def adapt(self, outline: Outline) -> None:
        """The data is now known."""

    def load(self, job: Job) -> None:
        """Show what an earlier job asked for. Its files are given in full."""

    def options(self) -> dict[str, Any]:
        return {}

    def files(self) -> dict[str, str | Pasted]:
        return {}
