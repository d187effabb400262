"""Sequences as numbers: letters as their place in an alphabet, and words as base-n integers."""

from collections.abc import Iterator, Sequence

import numpy as np

CHUNK_LETTERS = 2**18
"""Vectorised passes take about this many letters at a time, which keeps their arrays in the CPU's cache."""


def letter_codes(text: str, alphabet: str) -> np.ndarray:
    """Each letter's place in the alphabet, or -1 where it has none."""
    table = np.full(256, -1, dtype=np.int8)
    table[list(alphabet.encode())] = range(len(alphabet))
    return table[np.frombuffer(text.encode(), dtype=np.uint8)]


def words(sequences: Sequence[str], alphabet: str, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Every word made of the alphabet alone, overlaps included: its sequence's position, and its code."""
    letters = letter_codes("".join(f"{sequence}-" for sequence in sequences) + "-" * size, alphabet)
    owners = np.repeat(np.arange(len(sequences)), [len(sequence) + 1 for sequence in sequences])
    codes, broken, length = letters.astype(np.int64), letters < 0, 1
    for bit in f"{size:b}"[1:]:  # by doubling, a 20-mer takes five passes
        codes = codes[:-length] * len(alphabet) ** length + codes[length:]
        broken = broken[:-length] | broken[length:]
        length *= 2
        if bit == "1":
            codes = codes[:-1] * len(alphabet) + letters[length:]
            broken = broken[:-1] | (letters[length:] < 0)
            length += 1
    whole = ~broken[: len(owners)]
    return owners[whole], codes[: len(owners)][whole]


def chunks(sequences: Sequence[str], most: int = 512) -> Iterator[slice]:
    """Runs of at most `most` sequences and about `CHUNK_LETTERS` letters."""
    start = letters = 0
    for stop, sequence in enumerate(sequences, 1):
        letters += len(sequence)
        if letters >= CHUNK_LETTERS or stop - start == most or stop == len(sequences):
            yield slice(start, stop)
            start, letters = stop, 0


def word_counts(sequences: Sequence[str], alphabet: str, size: int) -> np.ndarray:
    """A row per sequence and a column per word, in the alphabet's order."""
    counts = np.empty((len(sequences), len(alphabet) ** size), dtype=np.float32)
    for chunk in chunks(sequences):
        owners, codes = words(sequences[chunk], alphabet, size)
        block = counts[chunk]
        block[:] = np.bincount(owners * block.shape[1] + codes, minlength=block.size).reshape(block.shape)
    return counts
