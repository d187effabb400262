"""Every method under the strict protocol: python benchmarks/comparators.py RESULTS [--run SETS] [--time SETS]

It prints what the folder RESULTS holds. --run first works out the missing cells, cheapest first, which takes
an hour or two; stop it and start it again at will. --time does the same for one fold of human2. SETS holds a
folder per dataset, with lncrna.fasta, protein.fasta and interactions.tsv.
"""

import time
from argparse import ArgumentParser
from itertools import product
from pathlib import Path

import pandas as pd
from papers_accuracy import SETS as PAPERS
from papers_accuracy import SPLITS, cell_file, load, markdown

import lpi_engine as lpi
from lpi_engine.evaluation.evaluation import corrected_p_value
from lpi_engine.evaluation.fold_result import run_fold
from lpi_engine.evaluation.splits import TITLES, Plan, make_folds

SETS = [*PAPERS, "human1", "rpi7317", "npinter4-human"]
FAST = ["fusion", "popularity", "lpbni", "lplnp", "skf", "nrlmf", "hnm", "plipcom"]
SLOW = ["rpiseq", "catboost", "bls", "capsule", "cnncp", "text-cnn", "bi-lstm", "hyadbs", "deepgbdt"]
KINDS = {name: lpi.method_class(name) for name in FAST + SLOW}
CELLS = [
    (name, cv, method)
    for name, cv, method in [*product(SETS, SPLITS, FAST), *product(["arabidopsis"], SPLITS, SLOW)]
    if cv in KINDS[method].situations
]
QUIET = lpi.Progress()


def run(sets, results):
    datasets = {name: load(sets, name) for name in SETS}

    def cost(cell):
        name, _, method = cell
        size = datasets[name].known.nnz if method in SLOW else len(datasets[name].lncrnas) ** 2 / 200
        return method != "fusion", KINDS[method].seconds * size

    for name, cv, method in sorted(CELLS, key=cost):
        if not (path := cell_file(results, name, cv, method)).exists():
            lpi.export(lpi.evaluate(datasets[name], method, cv).metrics(), path)


def time_folds(sets, results):
    """With features computed and libraries loaded. Run it under `taskset -c 0` to time one core."""
    import torch._dynamo  # noqa: F401
    import xgboost  # noqa: F401

    data = load(sets, "human2")
    fold = make_folds(data, Plan(cv=("pair",)))[0]
    for name in sorted(set(KINDS) - {"hyadbs", "deepgbdt"}, key=lambda name: KINDS[name].seconds):
        if not (path := cell_file(results, "human2", "seconds", name)).exists():
            method = KINDS[name]()
            method.prepare(data, QUIET)
            cpu, wall = time.process_time(), time.perf_counter()
            run_fold(data, name, method, fold, QUIET)
            spent = {"cpu": [time.process_time() - cpu], "wall": [time.perf_counter() - wall]}
            lpi.export(pd.DataFrame(spent), path)


def read(results, *cell):
    path = cell_file(results, *cell)
    return pd.read_csv(path, sep="\t") if path.exists() else None


def tables(results):
    folds = {cell: table.auc for cell in CELLS if (table := read(results, *cell)) is not None}

    def figure(name, cv, method):
        if cv not in KINDS[method].situations:
            return "not applicable"
        if (name, cv, method) not in folds:
            return "not run"
        own = folds[name, cv, method]
        gaps = (own - folds.get((name, cv, "fusion"), own)).dropna().to_numpy()
        text = f"{own.mean():.3f}"
        return f"**{text}**" + "†" * (corrected_p_value(gaps, 1 / 4) < 0.05) if gaps.mean() > 0 else text

    yield "Mean AUC. Bold is above `fusion` on the same folds, and † is beyond noise by the paired test."
    yield "### Every method on `arabidopsis`"
    yield markdown(
        ["Method", *SPLITS],
        ([kind.title(), *(figure("arabidopsis", cv, name) for cv in SPLITS)] for name, kind in KINDS.items()),
    )
    others = [name for name in SETS if name != "arabidopsis"]
    for cv in SPLITS:
        yield f"### {TITLES[cv]} (`{cv}`)"
        yield markdown(
            ["Method", *others],
            ([KINDS[method].title(), *(figure(name, cv, method) for name in others)] for method in FAST),
        )
    yield "### Seconds for one `pair` fold of `human2`"
    timed = {name: table for name in KINDS if (table := read(results, "human2", "seconds", name)) is not None}
    yield markdown(
        ["Method", "CPU", "Wall"],
        ([name, f"{table.cpu[0]:.2f}", f"{table.wall[0]:.2f}"] for name, table in timed.items()),
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--run", type=Path, metavar="SETS")
    parser.add_argument("--time", type=Path, metavar="SETS")
    arguments = parser.parse_args()
    if arguments.time:
        time_folds(arguments.time, arguments.results)
    if arguments.run:
        run(arguments.run, arguments.results)
    print(*tables(arguments.results), sep="\n\n")
