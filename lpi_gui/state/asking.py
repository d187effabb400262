"""Putting a question to a model: a ready reference, or one in the project."""

from msgspec.structs import replace

from lpi_engine.data.catalogue.entries import REFERENCES
from lpi_engine.data.options import Pasted
from lpi_engine.project.history.jobs import Job, default_name
from lpi_gui.state.session import Session

UNNAMED = "a pasted sequence"
REFERENCE_TITLES = {name: name.capitalize() for name in REFERENCES}


def ask(session: Session, source: str | int | None, job: Job, name: str = "") -> int | None:
    """Queue a job on an entry, or on a reference by its name. Gives its number, if there can be a project."""
    if not session.ensure_project():
        return None
    if isinstance(source, str):
        opening = Job("reference", options={"reference": source})
        held = (e.number for e in session.entries if e.job == opening and (e.pending or e.state == "done"))
        source = next(held, None) or session.add(opening, default_name(opening))
    return session.add(replace(job, source=source), name or default_name(job))


def called(source: str | Pasted) -> str:
    """A short name for an entry about this input."""
    if isinstance(source, str):
        return source.replace("\\", "/").rpartition("/")[2]
    first, *_ = *source.text.split(None, 1), ""
    return first[1:].partition("|")[0][:30] if first.startswith(">") and first[1:] else UNNAMED
