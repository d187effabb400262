"""An entry's result as files for other people and programs."""

import filecmp
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np
import pandas as pd

from lpi_engine.data import writing
from lpi_engine.project.history.entries import History
from lpi_engine.project.history.products import load_result, starred_rows
from lpi_engine.results import figures, report
from lpi_engine.results.export import export
from lpi_engine.results.network_files import write_network
from lpi_engine.results.study import metrics_figure
from lpi_engine.sites.bed import write_regions
from lpi_engine.support.errors import UsageError
from lpi_engine.support.files import atomic_write
from lpi_engine.support.progress import Progress

FIGURES = {"curves": figures.curves_figure, "metrics": metrics_figure}


def write_result(history: History, number: int, path: Path, progress: Progress) -> None:
    """As its command would: a model file, a table, or an evaluation's folder."""
    result = load_result(history, number)
    match history[number].job.makes:
        case "dataset" if history[number].job.step != "data":
            _begin(history, progress, *(path / name for name in writing.FILES))
            writing.write_dataset(result, path)
        case "dataset":
            raise UsageError(f"A dataset has no output; its files are in {history.folder / 'inputs'}.")
        case "evaluation":
            _begin(history, progress, *(path / name for name in report.FILES))
            report.write_evaluation(result, path)
        case "model":
            _begin(history, progress, path)
            result.save(path)
        case _:
            write_table(history, number, None, path, progress)


def write_table(
    history: History, number: int, rows: np.ndarray | None, path: Path, progress: Progress
) -> None:
    """All of it, or these rows in this order. An evaluation gives its summary."""
    _begin(history, progress, path)
    entry, result = history[number], load_result(history, number)
    table = result if isinstance(result, pd.DataFrame) else result.summary()
    if entry.simulated and entry.job.makes == "evaluation":
        table["data"] = "simulated"
    if entry.starred:
        table["starred"] = starred_rows(table, entry.starred)
    write = write_regions if entry.job.makes == "regions" else export
    write(table if rows is None else table.take(rows), path)


def write_figure(history: History, number: int, which: str, path: Path, progress: Progress) -> None:
    _begin(history, progress, path)
    figures.save_figure(FIGURES[which](load_result(history, number)), path)


def write_report(history: History, number: int, path: Path, progress: Progress) -> None:
    _begin(history, progress, path)
    with TemporaryDirectory() as folder:
        report.write_evaluation(load_result(history, number), folder)
        with atomic_write(path) as draft:
            shutil.copyfile(Path(folder) / "report.html", draft)


def write_graph(history: History, _number: int, graph: nx.Graph, path: Path, progress: Progress) -> None:
    _begin(history, progress, path)
    write_network(graph, path)


def _begin(history: History, progress: Progress, *paths: Path) -> None:
    """The originals of the inputs may have moved, so they are recognised by what they hold."""
    progress.update(0, f"Writing {paths[0].name}")
    for path in paths:
        own = [history.folder / name for name in ("inputs", "entries", "project.json")]
        if any(map(path.resolve().is_relative_to, own)):
            raise UsageError(f"{path} is among the project's own files; choose another place.")
        if path.is_file() and any(
            held.is_file() and filecmp.cmp(path, held, shallow=False)
            for held in history.folder.glob("inputs/*/*")
        ):
            raise UsageError(f"{path} is one of the inputs; choose another name for the output.")
