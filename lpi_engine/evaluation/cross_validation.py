"""Every method on the same folds, in parallel, resuming where an interrupted run stopped."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from lpi_engine.data.dataset import Dataset
from lpi_engine.evaluation.evaluation import Evaluation
from lpi_engine.evaluation.fold_result import FoldResult, run_fold
from lpi_engine.evaluation.splits import Fold, Plan, Protocol, make_folds
from lpi_engine.methods.contract import SITUATIONS, Method, Situation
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
        with suppress(DataError), read_archive(checkpoint(*task), _CHECKPOINT) as read:
            return read("result", FoldResult)
        result = run_fold(data, label, chosen[label], fold, progress)
        with suppress(DataError):  # a full or read-only cache costs only the chance to resume
            write_archive(checkpoint(*task), _CHECKPOINT, result=result)
        return result

    with or_terminal(progress) as progress:
        progress.update(0, "Making folds")
        every_fold = make_folds(data, plan)
        for method in chosen.values():
            method.prepare(data, progress.part(0, 0.2))
        tasks = [(label, fold) for fold in every_fold for label in chosen]
        results = in_parallel(resume_or_run, tasks, progress.part(0.2, 1), "Cross-validating")
        for task in tasks:
            with suppress(OSError):
                checkpoint(*task).unlink()
        for note in dict.fromkeys(note for result in results for note in result.notes):
            progress.note(note)
    order = list(chosen)
    results.sort(key=lambda result: order.index(result.method))
    described = {label: repr(method) for label, method in chosen.items()}
    return Evaluation(repr(data), data.simulated, plan, described, tuple(results))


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
