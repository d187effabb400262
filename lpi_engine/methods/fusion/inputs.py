"""Each situation's inputs, under the names that explain a score. Each broadcasts to lncRNAs by proteins."""

import numpy as np
from scipy.special import logit

from lpi_engine.methods.contract import Situation
from lpi_engine.methods.fusion.evidence import OVERLAP, Described
from lpi_engine.methods.fusion.network import Network

Inputs = dict[str, np.ndarray]

TWIN = "A nearly identical protein binds this lncRNA"
_LENGTH = "The lncRNA's length"
_PARTNERS = "The lncRNA's share of other proteins"
_BENDS = (
    "Both popularities together",
    "The lncRNA's popularity, if extreme",
    "The protein's popularity, if extreme",
)
EITHER_WAY = {_LENGTH, _PARTNERS, *_BENDS}
"""Any other input is support for the pair, and may only count for it."""


def inputs_of(situation: Situation, network: Network, lncrnas: Described, proteins: Described) -> Inputs:
    return _BY_SITUATION[situation](network, lncrnas, proteins)


def _new_lncrna(network: Network, lncrnas: Described, proteins: Described) -> Inputs:
    columns, voters = proteins.positions, network.known.shape[0] - (lncrnas.positions >= 0)[:, None]
    inputs = {
        "The protein's popularity": logit(
            (network.counts[columns] - lncrnas.own[:, columns] + 0.5) / (voters + 1)
        )
    }
    rarity = (network.counts + 1) ** -0.5  # rarely recorded proteins are seen with a different kind of lncRNA
    for view, table in lncrnas.departures.items():
        scaled = table / network.spread
        inputs[f"lncRNAs alike in {view} bind this protein"] = scaled[:, columns]
        inputs[f"lncRNAs alike in {view} bind rare proteins"] = np.outer(scaled @ rarity, rarity[columns])
        inputs[f"lncRNAs alike in {view} bind many proteins"] = table.mean(axis=1, keepdims=True)
    inputs["Similar lncRNAs bind proteins that share partners with this one"] = (
        _guess(lncrnas) / network.spread @ network.correlations[:, columns]
    )
    return inputs


def _neither_new(network: Network, lncrnas: Described, proteins: Described) -> Inputs:
    merged, columns = network.merged, network.families[proteins.positions]
    own, share = merged.known[lncrnas.positions].toarray(), merged.share
    others, usual = own.sum(axis=1, keepdims=True) - own[:, columns], share.sum() - share[columns]
    lncrna = logit((others + 0.5) / len(share)) - logit((usual + 0.5) / len(share))
    protein = logit(share[None, columns])
    inputs = _new_lncrna(network, lncrnas, proteins)
    inputs |= {"The lncRNA's popularity": lncrna, _LENGTH: np.log(lncrnas.lengths)[:, None]}
    inputs |= dict(zip(_BENDS, (lncrna * protein, lncrna**2, protein**2), strict=True))
    for manner, ridge, sharpness in (("closely", 10, 3), ("broadly", 100, 1)):
        regression, vote = (
            merged.regression(own, ridge) / merged.spread,
            merged.vote(lncrnas.positions, own, sharpness),
        )
        inputs[f"The lncRNA's other partners go with this protein, {manner}"] = regression[:, columns]
        inputs[f"lncRNAs with the same other partners bind this protein, {manner}"] = vote[:, columns]

    related = columns[:, None] == network.families
    inputs[TWIN] = (lncrnas.own @ (related - proteins.own).T).clip(0, 1)
    strangers = proteins._replace(
        departures={view: table * ~related for view, table in proteins.departures.items()}
    )
    return inputs | _similar_proteins(
        (lncrnas.own - network.share) / network.spread, strangers, "this lncRNA"
    )


def _new_protein(network: Network, lncrnas: Described, proteins: Described) -> Inputs:
    others = lncrnas.own.sum(axis=1, keepdims=True) - lncrnas.own @ proteins.own.T
    share = (others + 0.5) / (len(network.share) + 1 - (proteins.positions >= 0))
    return {
        "The lncRNA's popularity": logit(share),
        _PARTNERS: share,
        _LENGTH: np.log(lncrnas.lengths)[:, None],
        **_similar_proteins((lncrnas.own - network.share) / network.spread, proteins, "this lncRNA"),
        **_likely_popularity(network, proteins),
    }


def _both_new(network: Network, lncrnas: Described, proteins: Described) -> Inputs:
    guess = _guess(lncrnas)
    return {
        "Similar lncRNAs bind many proteins": guess.mean(axis=1, keepdims=True),
        **_similar_proteins(guess / network.spread, proteins, "similar lncRNAs"),
        **_likely_popularity(network, proteins),
    }


def _guess(lncrnas: Described) -> np.ndarray:
    return np.mean([table for view, table in lncrnas.departures.items() if view != OVERLAP], axis=0)


def _similar_proteins(partners: np.ndarray, proteins: Described, whom: str) -> Inputs:
    return {
        f"Proteins alike in {view} bind {whom}": partners @ weights.T
        for view, weights in proteins.departures.items()
    }


def _likely_popularity(network: Network, proteins: Described) -> Inputs:
    # The root keeps a few very popular proteins from drowning out the rest.
    return _similar_proteins(np.sqrt(network.share)[None], proteins, "many lncRNAs")


_BY_SITUATION = {"pair": _neither_new, "lncrna": _new_lncrna, "protein": _new_protein, "both": _both_new}
