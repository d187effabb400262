"""How much of their sequence two molecules have in common, from 0 to 1."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock

import numpy as np
import pyopal
from cachetools import LRUCache

from lpi_engine.data.molecules import Molecules
from lpi_engine.data.relatives import ALIGNER, WordIndex, alignable

_scores: LRUCache[str, dict[str, int]] = LRUCache(2000)
_lock = Lock()


def kinship(queries: Molecules, others: Molecules) -> np.ndarray:
    """For lncRNAs, the share of the shorter one's 20-mers. For proteins, the normalised alignment score."""
    if queries.kind == "protein":
        return alignment_similarity(queries.sequences, others.sequences)
    index = word_index(others.sequences)
    shared, sizes = index.with_others(queries.sequences)
    return shared.toarray() / np.minimum.outer(sizes, index.sizes).clip(1)


@lru_cache(maxsize=4)
def word_index(sequences: tuple[str, ...]) -> WordIndex:
    return WordIndex(sequences)


def alignment_similarity(queries: Sequence[str], others: Sequence[str]) -> np.ndarray:
    """Smith-Waterman scores over the geometric mean of the two self-scores."""
    own = [np.array([_align(one, [one])[0] for one in side]).clip(1) for side in (queries, others)]
    return np.array([_align(query, others) for query in queries]) / np.sqrt(np.outer(*own))


def _align(query: str, others: Sequence[str]) -> list[int]:
    with _lock:
        scores = _scores.setdefault(query, {})
        mirrored = {
            other: _scores[other][query]
            for other in others
            if other not in scores and query in _scores.get(other, ())
        }
    scores.update(mirrored)
    if missing := [other for other in dict.fromkeys(others) if other not in scores]:
        results = ALIGNER.align(alignable(query), pyopal.Database(map(alignable, missing)))
        scores.update(zip(missing, (result.score for result in results), strict=True))
    return [scores[other] for other in others]
