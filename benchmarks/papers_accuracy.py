"""Both papers' methods on their five datasets: python benchmarks/papers_accuracy.py RESULTS [--run SETS]

With --run it first works out the cells that the folder RESULTS lacks, which takes hours. SETS holds a folder
per dataset, with lncrna.fasta, protein.fasta and interactions.tsv. Without, it prints what has finished.
"""

from argparse import ArgumentParser
from itertools import product
from pathlib import Path

import pandas as pd

import lpi_engine as lpi

SETS = ["human1-published", "human2", "human3-published", "arabidopsis", "maize"]
SMALL_FIRST = ["arabidopsis", "human2", "human1-published", "human3-published", "maize"]
METHODS = ["hyadbs", "deepgbdt", "popularity"]
SPLITS = ["pair", "lncrna", "protein", "both"]
PUBLISHED = {
    "auc": {
        ("hyadbs", "lncrna"): 0.8514,
        ("deepgbdt", "pair"): 0.9073,
        ("deepgbdt", "lncrna"): 0.8321,
        ("deepgbdt", "protein"): 0.6815,
    },
    "aupr": {
        ("hyadbs", "pair"): 0.9166,
        ("hyadbs", "lncrna"): 0.8412,
        ("deepgbdt", "pair"): 0.8849,
        ("deepgbdt", "lncrna"): 0.8095,
        ("deepgbdt", "protein"): 0.6771,
    },
    "f1": {
        ("hyadbs", "pair"): 0.8715,
        ("hyadbs", "lncrna"): 0.7535,
        ("deepgbdt", "pair"): 0.8429,
        ("deepgbdt", "lncrna"): 0.7586,
    },
}
"""The means over the five datasets that the papers' texts give."""


def load(sets, name):
    files = (sets / name / file for file in ("lncrna.fasta", "protein.fasta", "interactions.tsv"))
    return lpi.load_dataset(*files, progress=lpi.Progress())


def cell_file(results, name, cv, method):
    return results / f"{name}.{cv}.{method}.tsv"


def run(sets, results):
    for name in SMALL_FIRST:
        data = load(sets, name)
        for cv, method in product(SPLITS, reversed(METHODS)):
            if not (path := cell_file(results, name, cv, method)).exists():
                lpi.export(lpi.evaluate(data, method, cv, protocol="paper").metrics(), path)


def markdown(heading, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def tables(results):
    paths = {cell: cell_file(results, *cell) for cell in product(SETS, SPLITS, METHODS)}
    folds = {cell: pd.read_csv(path, sep="\t") for cell, path in paths.items() if path.exists()}

    def spread(*cell):
        return f"{folds[cell].auc.mean():.3f} ± {folds[cell].auc.std():.3f}" if cell in folds else "not run"

    def mean(metric, cv, method):
        published = PUBLISHED.get(metric, {}).get((method, cv))
        if any((name, cv, method) not in folds for name in SETS):
            return "not run" + (f" ({published:.3f})" if published else "")
        ours = sum(folds[name, cv, method][metric].mean() for name in SETS) / len(SETS)
        return f"{ours:.3f}" + (f" ({published:.3f}, {ours - published:+.3f})" if published else "")

    cases = list(product(SPLITS, METHODS))
    metrics = {"auc": "AUC", "aupr": "AUPR", "f1": "F1", "auc_per_protein": "AUC per protein"}
    yield "Means over the five datasets; in brackets, the published figure and our difference from it:"
    yield markdown(
        ["Split", "Method", *metrics.values()],
        ([cv, method, *(mean(metric, cv, method) for metric in metrics)] for cv, method in cases),
    )
    yield "AUC on each dataset, with its standard deviation over the five folds:"
    yield markdown(
        ["Split", "Method", *SETS],
        ([cv, method, *(spread(name, cv, method) for name in SETS)] for cv, method in cases),
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--run", type=Path, metavar="SETS")
    arguments = parser.parse_args()
    if arguments.run:
        run(arguments.run, arguments.results)
    print(*tables(arguments.results), sep="\n\n")
