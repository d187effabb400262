"""One page for a question that needs no training: a few inputs, and where to look for the answer."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from lpi_engine.project.history.jobs import STEPS, Job, in_full
from lpi_gui.state import preferences
from lpi_gui.state.asking import REFERENCE_TITLES, ask, called
from lpi_gui.state.session import Session
from lpi_gui.state.tasks import TASKS
from lpi_gui.widgets.file_slot import FileSlot
from lpi_gui.widgets.kit import STRETCH, Centred, Choice, button, column, having, label, row, tip

SEQUENCES = "FASTA, GenBank, a table or one bare sequence."


class Input(NamedTuple):
    argument: str
    title: str
    hint: str
    typed: str = ""
    """The hint of a line to type in, in place of a file."""
    typed_as: str = ""
    """Its argument, where that is another."""
    pasting: bool = True


class Form(NamedTuple):
    inputs: tuple[Input, ...]
    needed: tuple[tuple[str, ...], ...]
    """One argument of each group."""


FORMS = {
    "protein": Form(
        (
            Input(
                "protein", "The protein", "Its sequence, if it is new.", "or a known one's name, such as FUS"
            ),
            Input("lncrna", "Your transcripts", f"{SEQUENCES} Left empty, the model's own lncRNAs."),
        ),
        (("protein",),),
    ),
    "hits": Form(
        (
            Input("hits", "The hit list", "A table with gene symbols or accessions, as text or Excel."),
            Input(
                "lncrna",
                "lncRNA",
                "Pull-down: the bait. RIP-seq: the hits' sequences, if you have them.",
                "or a known one's name, such as MALAT1",
            ),
            Input(
                "protein",
                "Protein",
                "RIP-seq: the bait. Pull-down: the hits' sequences, if you have them.",
                "or a known one's name, such as FUS",
            ),
        ),
        (("hits",), ("lncrna", "protein")),
    ),
    "regions": Form(
        (
            Input("lncrna", "The lncRNA", SEQUENCES),
            Input("motifs", "Your own motifs (optional)", "In MEME's format.", pasting=False),
            Input("site_models", "Your own site models (optional)", "From lpi train-sites.", pasting=False),
        ),
        (("lncrna",),),
    ),
    "variants": Form(
        (
            Input("lncrna", "The original", SEQUENCES),
            Input(
                "variant",
                "Mutants or isoforms",
                SEQUENCES,
                "or a stretch to delete, such as 101-200",
                "delete",
            ),
        ),
        (("lncrna",), ("variant",)),
    ),
    "confirm": Form(
        (Input("sheet", "The filled bench sheet", "With binds, does not bind or failed under result."),),
        (("sheet",),),
    ),
}


class Question(QWidget):
    finished = Signal(int)
    abandoned = Signal()

    def __init__(self, session: Session, name: str, source: int | None = None) -> None:
        super().__init__()
        self._session, self._task, self._form = session, TASKS[name], FORMS[name]
        self.slots = {
            each.argument: FileSlot(each.title, each.hint, pasting=each.pasting) for each in self._form.inputs
        }
        self.lines: dict[str, QLineEdit] = {}
        places = []
        for each in self._form.inputs:
            line = self.lines[each.argument] = having(
                QLineEdit(), placeholderText=each.typed, accessibleName=each.typed
            )
            line.textChanged.connect(self._refresh)
            self.slots[each.argument].changed.connect(self._refresh)
            places.append((column(self.slots[each.argument], line, STRETCH), 1))

        needs = STEPS[self._task.step].needs
        held = {
            e.number: f"{e.number}. {e.name}"
            for e in reversed(session.entries)
            if e.state == "done" and e.job.makes == needs
        }
        sources: dict[str | int | None, str] = {**held, None: "A new dataset"}  # type: ignore[dict-item]
        if needs == "model":
            own = {number: title for number, title in held.items() if session[number].job.step != "reference"}
            sources = {**{key: f"{title} reference" for key, title in REFERENCE_TITLES.items()}, **own}  # type: ignore[dict-item]
        self.choice = Choice("Add to" if needs == "dataset" else "Model", sources)
        self.choice.setValue(preferences.recall("reference", "human"))
        self._start_from(source)

        self._hint, self.next = label(role="muted", wrap=False), button("&Run", self._run, "primary")
        self.next.setMinimumWidth(96)
        chooser = (
            [row(label(self.choice.accessibleName(), wrap=False), self.choice, STRETCH)] if needs else []
        )
        top = column(label(self._task.title, "title"), label(self._task.about, "muted"), gap=2)
        foot = row(button("Cancel", self.abandoned.emit), STRETCH, self._hint, 4, self.next)
        body = column(top, *chooser, row(*places, gap=12), STRETCH, foot, gap=14, margin=22)
        self.setLayout(column(Centred(body, 1040)))
        for each in self._form.inputs:
            self.lines[each.argument].setVisible(bool(each.typed))
        self._refresh()

    def repeat(self, number: int) -> None:
        job = in_full(self._session[number].job, self._session.history.folder)
        self._start_from(job.source)
        for each in self._form.inputs:
            self.slots[each.argument].set(job.files.get(each.argument))
            self.lines[each.argument].setText(job.options.get(each.typed_as or each.argument, ""))

    def _start_from(self, source: int | None) -> None:
        if source:
            self.choice.setValue(self._session[source].job.options.get("reference", source))

    def _given(self, argument: str) -> bool:
        return bool(self.slots[argument].source or self.lines[argument].text().strip())

    def _refresh(self) -> None:
        titles = {each.argument: each.title[0].lower() + each.title[1:] for each in self._form.inputs}
        missing = [
            " or ".join(map(titles.__getitem__, group))
            for group in self._form.needed
            if not any(map(self._given, group))
        ]
        self._hint.setText(f"Still needed: {', '.join(missing)}." if missing else "")
        self.next.setEnabled(not missing)
        self.next.setToolTip(tip(self._hint.text()))
        for argument, slot in self.slots.items():
            self.lines[argument].setEnabled(not slot.source)

    def _run(self) -> None:
        files = {argument: slot.source for argument, slot in self.slots.items() if slot.source}
        options = {
            each.typed_as or each.argument: text
            for each in self._form.inputs
            if each.argument not in files and (text := self.lines[each.argument].text().strip())
        }
        name = ""
        if self._task.step == "predict":
            name = f"lncRNAs for {options.get('protein') or called(files['protein'])}"
            options["per"] = "protein"
        source = self.choice.value() if STEPS[self._task.step].needs else None
        if number := ask(self._session, source, Job(self._task.step, files=files, options=options), name):
            self.finished.emit(number)
