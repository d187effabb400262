"""Every method on the same folds, in parallel, resuming where an interrupted run stopped."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lpi_engine.data.dataset import Dataset
from lpi_engine.evaluation.evaluation import Evaluation, Origin
from lpi_engine.evaluation.failures import attempt, failure
from lpi_engine.evaluation.fold_result import FoldResult, no_result, run_fold
from lpi_engine.evaluation.splits import Fold, Plan, Protocol, make_folds
from lpi_engine.methods.contract import NOT_APPLICABLE, SITUATIONS, Method, Situation
from lpi_engine.methods.registry import BASELINE, DEFAULT, as_method
from lpi_engine.support import VERSION
from lpi_engine.support.archive import Format, read_archive, write_archive
from lpi_engine.support.cores import in_parallel
from lpi_engine.support.errors import DataError, UsageError
from lpi_engine.support.files import cache_folder
from lpi_engine.support.progress import Progress, or_terminal
from lpi_engine.support.settings import checked

Methods = str | Method | Sequence[str | Method] | Mapping[str, str | Method]

_CHECKPOINT = Format("fold", 1)


def evaluate(
    data: Dataset,
    methods: Methods = (DEFAULT, BASELINE),
    cv: Situation | Sequence[Situation] = SITUATIONS,
    *,
    protocol: Protocol = "strict",
    folds: int = 5,
    repeats: int = 1,
    seed: int = 0,
    progress: Progress | None = None,
) -> Evaluation:
    """Cross-validate. To compare settings of one method, give `methods` as a mapping from labels."""
    kinds = [cv] if isinstance(cv, str) else list(cv)
    values = {"cv": kinds, "protocol": protocol, "folds": folds, "repeats": repeats, "seed": seed}
    plan, chosen = checked(Plan, values, "the evaluation"), labelled(methods)
    identity = fingerprint(data)

    def checkpoint(label: str, fold: Fold) -> Path:
        key = repr(
            (VERSION, identity, label, chosen[label], protocol, folds, fold.cv, fold.number, fold.seed)
        )
        return cache_folder("unfinished-evaluations") / hashlib.sha256(key.encode()).hexdigest()

    def resume_or_run(task: tuple[str, Fold], progress: Progress) -> FoldResult:
        label, fold = task
        if fold.cv not in chosen[label].situations:
            return no_result(label, fold, NOT_APPLICABLE)
        if error := unprepared[label]:
            raise error
        with suppress(DataError), read_archive(checkpoint(*task), _CHECKPOINT) as read:
            return read("result", FoldResult)
        result = run_fold(data, label, chosen[label], fold, progress)
        with suppress(DataError):  # a full or read-only cache costs only the chance to resume
            write_archive(checkpoint(*task), _CHECKPOINT, result=result)
        return result

    with or_terminal(progress) as progress:
        progress.update(0, "Making folds")
        every_fold = _possible_folds(data, plan, progress)
        plan = replace(plan, cv=tuple(dict.fromkeys(fold.cv for fold in every_fold)))
        able = [label for label, method in chosen.items() if set(plan.cv) & set(method.situations)]
        unprepared = {label: attempt(chosen[label].prepare, data, progress.part(0, 0.2)) for label in able}
        tasks = [(label, fold) for fold in every_fold for label in chosen]
        outcomes = in_parallel(
            lambda task, progress: attempt(resume_or_run, task, progress),
            tasks,
            progress.part(0.2, 1),
            "Cross-validating",
        )
        results = _results(tasks, outcomes, able)
        for task in tasks:
            with suppress(OSError):
                checkpoint(*task).unlink()
        order = list(chosen)
        evaluation = Evaluation(
            repr(data),
            data.simulated,
            plan,
            {label: repr(method) for label, method in chosen.items()},
            tuple(sorted(results, key=lambda result: order.index(result.method))),
            {
                label: Origin(each.citation, each.departures, each.adaptation)
                for label, each in chosen.items()
            },
        )
        for note in evaluation.notes:
            progress.note(note)
    return evaluation


def _possible_folds(data: Dataset, plan: Plan, progress: Progress) -> list[Fold]:
    """A split that the data is too small for is left out with a note, unless no other remains."""
    folds, refusals = [], {}
    for cv in dict.fromkeys(plan.cv):
        try:
            folds += make_folds(data, replace(plan, cv=(cv,)))
        except DataError as refusal:
            refusals[cv] = refusal
    for cv, reason in refusals.items():
        if not folds:
            raise reason
        progress.note(f"The {cv} split was left out. {reason}")
    return folds


def _results(
    tasks: list[tuple[str, Fold]], outcomes: list[FoldResult | Exception], able: list[str]
) -> list[FoldResult]:
    """A failure stands in place of its fold's figures, unless no method came through without one."""
    errors = [
        (task[0], each) for task, each in zip(tasks, outcomes, strict=True) if isinstance(each, Exception)
    ]
    if errors and {label for label, _ in errors} >= set(able):
        raise errors[0][1]
    return [
        no_result(*task, failure(each)) if isinstance(each, Exception) else each
        for task, each in zip(tasks, outcomes, strict=True)
    ]


def labelled(methods: Methods) -> dict[str, Method]:
    if isinstance(methods, Mapping):
        chosen = {label: as_method(method) for label, method in methods.items()}
    else:
        distinct = dict.fromkeys(map(as_method, [methods] if isinstance(methods, str | Method) else methods))
        chosen = {method.name: method for method in distinct}
        if len(chosen) < len(distinct):
            raise UsageError("One method is given with two settings; pass a mapping that labels each.")
    if not chosen:
        raise UsageError("No method is given; name at least one.")
    return chosen


def fingerprint(data: Dataset) -> str:
    cells = [axis.tolist() for matrix in (data.known, data.non_binding) for axis in matrix.nonzero()]
    return hashlib.sha256(msgspec.msgpack.encode((data.lncrnas, data.proteins, cells))).hexdigest()
