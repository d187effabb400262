"""From a ranking for one molecule to its sites and its bench sheet."""

from typing import TYPE_CHECKING, Any

import pandas as pd
from PySide6.QtWidgets import QPushButton

from lpi_engine.data.molecules import NOUNS
from lpi_engine.project.history.jobs import Job
from lpi_gui.state.asking import UNNAMED, ask
from lpi_gui.widgets.kit import button

if TYPE_CHECKING:
    from lpi_gui.views.ranking import RankingView

ON_A_SHEET = 10


def next_steps(view: "RankingView", frame: pd.DataFrame) -> list[QPushButton]:
    job, session, table = view.entry.job, view.session, view.candidates.table
    given = [kind for kind in NOUNS if kind in job.files | job.options]
    query = next((kind for kind in given if len(frame) and (frame[kind] == frame[kind].iloc[0]).all()), None)
    if job.step != "predict" or query is None:
        return []
    name = frame[f"{query}_name"].iloc[0] or frame[query].iloc[0]
    name = UNNAMED if name == "pasted" else name

    def go(source: int | None, wanted: Job, title: str) -> None:
        same = (e.number for e in session.entries if e.job == wanted and e.state == "done")
        if number := next(same, None) or ask(session, source, wanted, title):
            view.main.show_entry(number)

    def regions() -> None:
        picked = table.chosen()[:1]
        session.selection.symbol = "".join(frame.protein_name.iloc[picked])
        go(None, Job("regions", files={"lncrna": job.files["lncrna"]}), f"Regions of {name}")

    def bench() -> None:
        starred = frame["protein" if query == "lncrna" else "lncrna"][view.candidates.starred].tolist()
        options: dict[str, Any] = {kind: job.options[kind] for kind in given if kind in job.options}
        options |= {"choose": starred} if starred else {"top": ON_A_SHEET}
        go(job.source, Job("bench", job.source, job.files, options=options), f"Bench sheet for {name}")

    about = f"The starred candidates, or else the best {ON_A_SHEET} predictions, with controls."
    steps = [button("Bench sheet", bench, about=about)]
    if query == "lncrna" and "lncrna" in job.files:
        steps.insert(0, button("Where on the RNA", regions, about="Sites of the picked protein, or of all."))
    return steps
