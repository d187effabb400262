"""How well site evidence follows the eCLIP signal along XIST or, with --windows, held-out CLIP windows.

    python benchmarks/sites_accuracy.py FOLDER_OF_PUBLIC_DATA [--windows]

Settings are chosen on the windows alone. XIST is the test, and no training window overlaps it.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import lpi_engine as lpi
from lpi_engine.data.molecules import BASES
from lpi_engine.data.words import chunks, word_counts, words
from lpi_engine.sites.models import word_shares
from lpi_engine.sites.training import UNBOUND, fit, read_windows

QUIET = lpi.Progress()


def particular(table):
    """Each column, less its regression on the mean of the others. On ranks, this gives partial Spearman."""
    standard = (table - table.mean()) / table.std()
    others = -standard.sub(standard.sum(axis=1), axis=0)
    return standard - others * (standard * others).sum() / (others**2).sum()


def along_xist(folder):
    signal = pd.read_csv(folder / "regions/xist-eclip.tsv", sep="\t", index_col=0)
    sites = lpi.binding_sites(folder / "regions/xist-chunks.fasta", progress=QUIET).dropna()
    proteins = [name for name in sites.protein.unique() if name in signal and signal[name].nunique() > 1]
    signal = signal[proteins].rank()
    print(f"| XIST, {len(proteins)} proteins | Spearman | Its protein-specific part |\n|---|---|---|")
    for column in "motif_score", "clip_score":
        scores = (
            sites.pivot(index="lncrna", columns="protein", values=column).loc[signal.index, proteins].rank()
        )
        figures = (
            one.corrwith(other).mean()
            for one, other in ((scores, signal), (particular(scores), particular(signal)))
        )
        print(f"| `{column}` | " + " | ".join(f"{figure:.3f}" for figure in figures) + " |")


def overlapping_groups(windows):
    """By a thirteenth of their 20-mers, which is enough to link windows that overlap."""
    links = []
    for chunk in chunks(windows, most=4096):
        owners, codes = words(windows[chunk], BASES, 20)
        links.append(np.array([owners + chunk.start, codes])[:, codes % 13 == 0])
    owners, codes = np.hstack(links)
    places = len(windows) + np.unique(codes, return_inverse=True)[1]
    graph = csr_array((np.ones(len(owners), dtype=bool), (owners, places)), shape=(places.max() + 1,) * 2)
    return connected_components(graph, directed=False)[1][: len(windows)]


def on_windows(folder):
    groups = read_windows(folder / "clip/windows.tsv.gz", QUIET)
    table = pd.Series(groups).explode()
    hidden = overlapping_groups(table.tolist()) % 7 == 0
    training, test = (part.groupby(level=0).agg(list) for part in (table[~hidden], table[hidden]))
    models = fit(training.to_dict(), 0, QUIET)
    embedding = models.embedding.astype(np.float32)

    def network(windows):
        return models.probabilities(word_shares(windows) @ embedding)

    def counts(windows):
        return csr_array(word_counts(windows, BASES, 5))

    unbound, unbound_counts = counts(training[UNBOUND][:10_000]), counts(test[UNBOUND])
    unbound_scores, figures = network(test[UNBOUND]), []
    for column, name in enumerate(models.proteins):
        examples = vstack([counts(training[name]), unbound])
        baseline = LogisticRegression(C=0.002, class_weight="balanced")
        baseline.fit(examples, np.arange(examples.shape[0]) < len(training[name]))
        scores = (
            baseline.decision_function(vstack([counts(test[name]), unbound_counts])),
            np.append(network(test[name])[:, column], unbound_scores[:, column]),
        )
        figures.append([roc_auc_score(np.arange(len(own)) < len(test[name]), own) for own in scores])
    print(f"| {hidden.sum():,} held-out windows | Mean AUC against unbound |\n|---|---|")
    for title, figure in zip(
        ("A logistic regression on 5-mers", "The site models"), np.mean(figures, axis=0), strict=True
    ):
        print(f"| {title} | {figure:.3f} |")


if __name__ == "__main__":
    (on_windows if "--windows" in sys.argv else along_xist)(Path(sys.argv[1]))
