import numpy as np

from lpi_engine.results.specificity import specificity

LENGTHS = np.arange(1, 501) * 10


def test_neither_length_nor_a_proteins_popularity_makes_a_pair_specific():
    references = np.outer(LENGTHS, [1, 1000])
    np.testing.assert_allclose(
        specificity(references[60:-60], LENGTHS[60:-60], references, LENGTHS), 0.5, atol=0.06
    )


def test_the_lowest_a_tie_and_the_highest():
    assert specificity(np.array([[0, 1, 2]]), np.array([7]), np.ones((500, 3)), LENGTHS).tolist() == [
        [0, 0.5, 1]
    ]
