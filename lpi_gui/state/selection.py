"""The molecules that are picked, which every view follows."""

from PySide6.QtCore import QObject, Signal


class Selection(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ids = {"lncrna": "", "protein": ""}
        self.symbol = ""
        """The protein that a view of regions opens on."""
        self.situation = "lncrna"
        """That of the last ranking, which an evaluation then opens on."""

    def choose(self, lncrna: str = "", protein: str = "") -> None:
        if self.ids != (chosen := {"lncrna": lncrna, "protein": protein}):
            self.ids = chosen
            self.changed.emit()
