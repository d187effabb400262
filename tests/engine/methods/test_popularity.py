import numpy as np
from scipy.stats import rankdata

import lpi_engine as lpi
from lpi_engine.methods.popularity import Popularity


def test_pairs_are_ordered_by_the_product_of_their_factors(small):
    training = small.take(np.arange(100), np.arange(14))
    lncrna = np.append(training.partner_counts("lncrna") + 0.5, small.lncrnas.lengths[100:] ** 0.3)
    protein = np.append(training.partner_counts("protein") + 0.5, np.ones(4))
    scores = (
        Popularity().fit(training, 0, lpi.Progress()).score(small.lncrnas, small.proteins, lpi.Progress())
    )
    np.testing.assert_array_equal(rankdata(scores), rankdata(np.outer(lncrna, protein)))
