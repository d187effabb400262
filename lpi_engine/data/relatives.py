"""Molecules that are copies, pieces or near copies of one another."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import pyopal
from scipy.sparse import csr_array, diags_array, eye_array, triu
from scipy.sparse.csgraph import connected_components

from lpi_engine.data.molecules import BASES, RESIDUES, Molecules
from lpi_engine.data.words import chunks, words

OVERLAP = 0.2
PROTEIN_IDENTITY = 0.9
REPEAT_OWNERS = 15
"""A word that is in more lncRNAs than this is a repeat, such as Alu, and no sign of kinship."""

_LONG_WORDS = {"lncrna": (BASES, 20), "protein": (RESIDUES, 5)}
_MOST_CELLS = 10**8
_COMMON = str.maketrans("JOU", "LKC")


class WordIndex:
    """Which sequences hold which words. It counts the distinct words that others share with them."""

    def __init__(self, sequences: Sequence[str], alphabet: str, size: int) -> None:
        self.alphabet, self.size = alphabet, size
        codes, owners = self._distinct(sequences)
        starts = np.flatnonzero(np.diff(codes, prepend=-1))
        self.vocabulary = codes[starts]
        self.owners = csr_array(
            (np.ones(len(owners), np.int32), owners, np.append(starts, len(owners))),
            shape=(len(starts), len(sequences)),
        )
        self.sizes = np.bincount(owners, minlength=len(sequences))

    def among_own(self, most_owners: float = np.inf) -> csr_array:
        """Shared words for each two of the indexed sequences, with an empty diagonal."""
        spread = np.diff(self.owners.indptr)
        common = self.owners[np.flatnonzero((spread > 1) & (spread <= most_owners))]
        shared = csr_array(common.T @ common)
        return shared - diags_array(shared.diagonal(), dtype=shared.dtype)

    def with_others(
        self, sequences: Sequence[str], most_owners: float = np.inf
    ) -> tuple[csr_array, np.ndarray]:
        """Shared words, a row for each of `sequences`, and how many distinct words each has."""
        codes, owners = self._distinct(sequences)
        places = np.searchsorted(self.vocabulary, codes)
        hit = np.flatnonzero(places < len(self.vocabulary))
        hit = hit[self.vocabulary[places[hit]] == codes[hit]]
        hit = hit[self.owners.indptr[places[hit] + 1] - self.owners.indptr[places[hit]] <= most_owners]
        holds = csr_array(
            (np.ones(len(hit), np.int32), (owners[hit], places[hit])),
            shape=(len(sequences), len(self.vocabulary)),
        )
        return holds @ self.owners, np.bincount(owners, minlength=len(sequences))

    def _distinct(self, sequences: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each word once for each sequence that holds it, by word. Both fit one integer, which sorts fast."""
        bits = len(sequences).bit_length()
        parts = [np.empty(0, np.int64)]
        for chunk in chunks(sequences):
            owners, codes = words(sequences[chunk], self.alphabet, self.size)
            parts.append(codes << bits | owners + chunk.start)
        keys = np.concatenate(parts)
        keys.sort()
        keys = keys[np.diff(keys, prepend=-1) > 0]
        return keys >> bits, (keys & (1 << bits) - 1).astype(np.int32)


@lru_cache(maxsize=6)
def word_index(molecules: Molecules) -> WordIndex:
    return WordIndex(molecules.sequences, *_LONG_WORDS[molecules.kind])


@lru_cache(maxsize=4)
def relatives(molecules: Molecules) -> csr_array:
    """True where two are identical, overlapping lncRNAs, or nearly identical proteins. Each is its own."""
    index, sequences = word_index(molecules), molecules.sequences
    shared = triu(index.among_own(), format="coo")
    close = shared.data > OVERLAP * np.minimum(index.sizes[shared.row], index.sizes[shared.col])
    pairs = list(zip(shared.row[close], shared.col[close], strict=True))
    if molecules.kind == "protein":  # at 90% identity about half of the 5-mers survive, so none is missed
        pairs = [(i, j) for i, j in pairs if _identity(sequences[i], sequences[j]) > PROTEIN_IDENTITY]
    rows, columns = np.array(pairs, dtype=int).reshape(-1, 2).T
    near = csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=shared.shape)

    first: dict[str, int] = {}  # copies too short to have a word are found this way
    copy_of = [first.setdefault(sequence, i) for i, sequence in enumerate(sequences)]
    return csr_array(near + near.T + eye_array(len(sequences), dtype=bool, format="csr")[copy_of][:, copy_of])


def families(molecules: Molecules) -> np.ndarray:
    """A number for each molecule, which relatives and their relatives have in common."""
    return connected_components(relatives(molecules), directed=False)[1]


def align(protein: str, others: Sequence[str], mode: Literal["score", "full"] = "score") -> Sequence[Any]:
    """Smith-Waterman with BLOSUM62. The rare letters that it lacks are read as their closest common ones."""
    database = pyopal.Database([other.translate(_COMMON) for other in others])
    aligner = pyopal.Aligner("BLOSUM62", gap_open=11, gap_extend=1)
    return aligner.align(protein.translate(_COMMON), database, mode=mode, algorithm="sw")


def _identity(one: str, other: str) -> float:
    """Identical residues in the best local alignment, as a share of the shorter protein."""
    shorter, longer = sorted([one, other], key=len)
    if shorter in longer:
        return 1
    if len(one) * len(other) > _MOST_CELLS:
        return 1  # such giants share a fifth of their 5-mers, and keeping them together is the safe side
    return align(one, [other], "full")[0].alignment.count("M") / len(shorter)
