"""What a user can ask for. The start page lists these, and the wizard has a page for each one's question."""

from typing import NamedTuple

from lpi_engine.project.history.jobs import Job


class Task(NamedTuple):
    step: str
    title: str
    about: str
    icon: str = ""
    """Those that have one are on the start page."""


QUESTIONS = {
    "protein": Task(
        "predict", "Rank lncRNAs for one protein", "A known or new protein, against your transcripts."
    ),
    "hits": Task(
        "annotate",
        "Add evidence to a hit list",
        "From a pull-down or a RIP-seq. Every row comes back, with evidence or the reason for none.",
    ),
    "regions": Task(
        "regions", "Find binding regions", "Where along a lncRNA human proteins may bind, and what to delete."
    ),
    "variants": Task(
        "variants", "Compare a variant", "The sites that a deletion, mutant or isoform loses or gains."
    ),
    "confirm": Task(
        "confirm",
        "Read a bench sheet",
        "Confirmed pairs join your data. A failed experiment is not counted as a negative.",
    ),
}
"""These need no training, and take one page each."""

TASKS = QUESTIONS | {
    "unknown": Task(
        "predict",
        "Find new partners",
        "Learn from your known interactions, and rank the pairs that are not known yet.",
        "search",
    ),
    "new": Task(
        "predict",
        "Score new sequences",
        "Rank partners for lncRNAs, proteins or both that are not in the training data.",
        "plus",
    ),
    "mask-lncrna": Task(
        "rank",
        "Mask a lncRNA",
        "Hide what is known of one lncRNA, and see whether its proteins are found again.",
        "lncrna",
    ),
    "mask-protein": Task(
        "rank",
        "Mask a protein",
        "Hide what is known of one protein, and see whether its lncRNAs are found again.",
        "protein",
    ),
    "compare": Task(
        "evaluate",
        "Compare methods",
        "Test methods on the same hidden interactions, beside the popularity baseline.",
        "evaluation",
    ),
    "selection": Task(
        "selection",
        "Select features",
        "Find the sequence features that best tell interacting pairs from the others.",
        "selection",
    ),
    "data": Task("data", "Add data", "Read and check three files, and keep them in the project."),
    "train": Task("train", "Train a model", "Make a model to save, share or predict with later."),
    "features": Task(
        "features", "Make a feature table", "Turn sequences into the numbers that the papers' methods use."
    ),
    "sweep": Task(
        "sweep", "Sweep a setting", "Test one method with several values of a setting, on the same folds."
    ),
    "parts": Task(
        "parts", "Compare HyADBS with its parts", "Test the blend beside each of its three classifiers alone."
    ),
    "case-study": Task(
        "case-study",
        "Run a case study",
        "Mask one molecule, and average its candidates' scores over repeats.",
    ),
}


def task_of(job: Job) -> str | None:
    """The task whose wizard makes such a job."""
    if job.step == "predict":
        if job.options.get("per") == "protein" and "protein" in job.files | job.options:
            return "protein"
        return "new" if job.files else "unknown"
    if job.step == "rank":
        return "mask-lncrna" if job.options.get("mask_lncrna") else "mask-protein"
    return next((name for name, task in TASKS.items() if task.step == job.step), None)
