"""An evaluation of variants of one method, with the papers' six metrics side by side."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from lpi_engine.evaluation.evaluation import Evaluation
from lpi_engine.evaluation.metrics import LABELS
from lpi_engine.evaluation.splits import TITLES
from lpi_engine.results import report
from lpi_engine.results.figures import PALETTE, SIMULATED, save_figure
from lpi_engine.support.files import PathLike

PAPERS_METRICS = ("precision", "recall", "accuracy", "f1", "auc", "aupr")
FIGURE = "metrics.svg"
FILES = (*report.FILES, FIGURE)


def write_study(evaluation: Evaluation, folder: PathLike) -> None:
    report.write_evaluation(evaluation, folder)
    save_figure(metrics_figure(evaluation), Path(folder) / FIGURE)


def metrics_figure(evaluation: Evaluation) -> Figure:
    """A panel per metric and a row per variant, with the mean and standard deviation over folds."""
    labels, splits = list(evaluation.methods), evaluation.plan.cv
    summary = evaluation.summary().set_index(["cv", "method"])
    row_height = 0.15 + 0.08 * len(splits)
    size = (
        9 + 0.07 * max(len(evaluation.title(label)) for label in labels),
        2 + 2 * row_height * len(labels),
    )
    figure = Figure(figsize=size, layout="constrained")
    panels = figure.subplots(2, 3, sharey=True)
    for axes, metric in zip(panels.flat, PAPERS_METRICS, strict=True):
        for number, cv in enumerate(splits):
            own = summary.loc[[(cv, label) for label in labels]]
            heights = np.arange(len(labels)) + 0.16 * (number - (len(splits) - 1) / 2)
            axes.errorbar(
                own[metric],
                heights,
                xerr=own[f"{metric}_sd"],
                fmt="o",
                ms=4,
                color=PALETTE[number],
                label=TITLES[cv],
            )
        axes.set_yticks(range(len(labels)), list(map(evaluation.title, labels)), parse_math=False)
        axes.set(xlabel=LABELS[metric], ylim=(len(labels) - 0.5, -0.5))
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    if evaluation.simulated:
        figure.suptitle(SIMULATED)
    return figure
