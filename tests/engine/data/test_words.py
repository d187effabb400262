from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from lpi_engine.data.relatives import WordIndex
from lpi_engine.data.words import word_counts

SEQUENCES = st.lists(st.text("AAACGUN", min_size=1, max_size=40), min_size=1, max_size=5)


def plain_words(sequence, size):
    found = (sequence[i : i + size] for i in range(len(sequence) - size + 1))
    return [word for word in found if "N" not in word]


@given(SEQUENCES, st.integers(1, 5))
def test_counts_include_overlaps_and_skip_other_letters(sequences, size):
    every = ["".join(letters) for letters in product("ACGU", repeat=size)]
    expected = [[found.count(word) for word in every] for found in (plain_words(s, size) for s in sequences)]
    assert word_counts(sequences, "ACGU", size).tolist() == expected


@given(SEQUENCES, SEQUENCES, st.sampled_from([2, 3, 7, 20]))
def test_the_index_counts_distinct_shared_words(own, others, size):
    index = WordIndex(own, "ACGU", size)
    mine, theirs = ([set(plain_words(s, size)) for s in side] for side in (own, others))
    shared, sizes = index.with_others(others)
    assert shared.toarray().tolist() == [[len(a & b) for b in mine] for a in theirs]
    assert list(sizes) == list(map(len, theirs))
    assert index.among_own().toarray().tolist() == [[0 if a is b else len(a & b) for b in mine] for a in mine]
