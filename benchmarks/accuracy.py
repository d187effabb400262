"""Write docs/accuracy.md: python benchmarks/accuracy.py SETS

SETS holds a folder per dataset, with lncrna.fasta, protein.fasta and interactions.tsv. It takes about ten
minutes on two cores.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from jinja2 import StrictUndefined, Template
from msgspec.structs import replace

import lpi_engine as lpi
from lpi_engine.evaluation.calibration import reliability
from lpi_engine.evaluation.splits import Plan, make_folds
from lpi_engine.methods.contract import SITUATIONS, situations

PAPERS = ["human1-published", "human2", "human3-published", "arabidopsis", "maize"]
HUMAN = ["human1", "human2", "rpi7317", "npinter4-human"]
REPEATS = 5
QUIET = lpi.Progress()


def cross_validated(name, data):
    """A row per method; the columns are the splits' AUCs under the papers' protocol, then two strict ones."""
    paper = lpi.evaluate(data, protocol="paper", repeats=REPEATS, progress=QUIET).summary()
    table = paper.pivot(index="method", columns="cv", values="auc")[list(SITUATIONS)]
    if name in HUMAN:
        strict = (
            lpi.evaluate(data, cv="lncrna", repeats=REPEATS, progress=QUIET).summary().set_index("method")
        )
        table["strict"], table["per_protein"] = strict.auc, strict.auc_per_protein
    return table


def calibration_errors(data):
    """Whole models, calibration included, are trained without the pairs that they are then scored on."""
    pooled, truth = defaultdict(list), data.known.toarray()
    for fold in make_folds(
        data, Plan(cv=("both", "pair"), seed=1, repeats=3 if len(data.lncrnas) < 300 else 1)
    ):
        training = fold.training(data)
        table = lpi.train(training, progress=QUIET).predict(data.lncrnas, data.proteins, progress=QUIET)
        scores = table.pivot(index="lncrna", columns="protein", values="score")
        scores = scores.loc[list(data.lncrnas.ids), list(data.proteins.ids)].to_numpy()
        if fold.cv == "pair":
            cells = both_partnered(training, fold)
            pooled["pair"].append((truth[cells], scores[cells]))
        for situation, *sides in situations(fold.hidden_rows, fold.hidden_columns):
            if situation != "pair":
                pooled[situation].append((truth[np.ix_(*sides)].ravel(), scores[np.ix_(*sides)].ravel()))
    return {
        name: reliability(*map(np.concatenate, zip(*pooled[name], strict=True))).error for name in SITUATIONS
    }


def pair_error_on_whole_labels(data):
    """The calibration comes from the first `pair` fold of the whole data, and is tested on the other four."""
    model, pooled = lpi.train(data, progress=QUIET), []
    data = data.informative()
    for fold in make_folds(data, Plan(cv=("pair",)))[1:]:
        training = fold.training(data)
        scores = model.method.fit(training, 0, QUIET).score(data.lncrnas, data.proteins, QUIET)
        cells = both_partnered(training, fold)
        pooled.append((data.known.toarray()[cells], model.skills["pair"].calibration(scores[cells])))
    return reliability(*map(np.concatenate, zip(*pooled, strict=True))).error


def both_partnered(training, fold):
    return fold.test()[2] & (np.outer(*map(training.partner_counts, ("lncrna", "protein"))) > 0)


def top_of_list(data):
    shuffled = replace(data, known=data.known[np.random.default_rng(0).permutation(len(data.lncrnas))])
    return [
        lpi.train(each, progress=QUIET).skills["lncrna"].top_of_list["lncrna"] for each in (data, shuffled)
    ]


def main(sets):
    aucs, calibration, lists = {}, {}, {}
    for name in dict.fromkeys(HUMAN + PAPERS):
        files = (sets / name / file for file in ("lncrna.fasta", "protein.fasta", "interactions.tsv"))
        data = lpi.load_dataset(*files, progress=QUIET)
        aucs[name] = cross_validated(name, data)
        if not name.endswith("published"):
            calibration[name], lists[name] = calibration_errors(data), top_of_list(data)
            calibration[name]["whole"] = pair_error_on_whole_labels(data)
        print(name, aucs[name], calibration.get(name), sep="\n", file=sys.stderr, flush=True)

    here = Path(__file__).parent
    page = Template(
        (here / "accuracy.md.jinja").read_text("utf-8"), undefined=StrictUndefined, trim_blocks=True
    )
    text = page.render(
        aucs=pd.concat(aucs),
        calibration=pd.DataFrame(calibration).T,
        lists=lists,
        papers=PAPERS,
        human=HUMAN,
        splits=list(SITUATIONS),
        repeats=REPEATS,
    )
    (here.parent / "docs" / "accuracy.md").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
