"""Molecules that are copies, pieces or near copies of one another."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyopal
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import connected_components

from lpi_engine.data.molecules import BASES, RESIDUES, Molecules
from lpi_engine.data.words import chunks, words

LNCRNA_WORD = 20
LNCRNA_OVERLAP = 0.2
PROTEIN_IDENTITY = 0.9
REPEAT_OWNERS = 15
"""A word that is in more lncRNAs than this is a repeat, such as Alu, and no sign of kinship."""

ALIGNER = pyopal.Aligner("BLOSUM62", gap_open=11, gap_extend=1)
_ALIGNABLE = str.maketrans("JOU", "LKC")


class WordIndex:
    """Which sequences hold which words. It counts the distinct words that others share with them."""

    def __init__(self, sequences: Sequence[str], alphabet: str = BASES, size: int = LNCRNA_WORD) -> None:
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
        return shared - shared.multiply(_identity(shared.shape[0]))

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


@lru_cache(maxsize=4)
def relatives(molecules: Molecules) -> csr_array:
    """True where two are identical, overlapping lncRNAs, or nearly identical proteins. Each is its own."""
    first: dict[str, int] = {}
    copy_of = [first.setdefault(sequence, len(first)) for sequence in molecules.sequences]
    distinct = list(first)
    related = _overlapping(distinct) if molecules.kind == "lncrna" else _nearly_identical(distinct)
    return (related + _identity(len(distinct)))[copy_of][:, copy_of]


def families(molecules: Molecules) -> np.ndarray:
    """A number for each molecule, which relatives and their relatives have in common."""
    return connected_components(relatives(molecules), directed=False)[1]


def alignable(protein: str) -> str:
    """With the rare letters that BLOSUM62 lacks replaced by their closest common ones."""
    return protein.translate(_ALIGNABLE)


def _overlapping(
    sequences: list[str], alphabet: str = BASES, size: int = LNCRNA_WORD, over: float = LNCRNA_OVERLAP
) -> csr_array:
    index = WordIndex(sequences, alphabet, size)
    shared = index.among_own().tocoo()
    close = shared.data > over * np.minimum(index.sizes[shared.row], index.sizes[shared.col])
    return csr_array((close[close], (shared.row[close], shared.col[close])), shape=shared.shape)


def _nearly_identical(sequences: list[str]) -> csr_array:
    # At 90% identity about half of the 5-mers survive, so only pairs that share a fifth need aligning.
    pairs = _overlapping(sequences, RESIDUES, size=5, over=0.2).tocoo()
    close = np.array(
        [
            i < j and _identity_of(sequences[i], sequences[j]) > PROTEIN_IDENTITY
            for i, j in zip(*pairs.coords, strict=True)
        ],
        dtype=bool,
    )
    upper = csr_array((close[close], (pairs.row[close], pairs.col[close])), shape=pairs.shape)
    return upper + upper.T


def _identity_of(one: str, other: str) -> float:
    """Identical residues in the best local alignment, as a share of the shorter protein."""
    (result,) = ALIGNER.align(alignable(one), pyopal.Database([alignable(other)]), mode="full")
    assert isinstance(result, pyopal.FullResult)
    return result.alignment.count("M") / min(len(one), len(other))


def _identity(size: int) -> csr_array:
    return eye_array(size, dtype=bool, format="csr")
