import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lpi_engine.features.bioprot import BioProt
from lpi_engine.features.pca import Projection
from lpi_engine.features.pyfeat import PyFeat
from lpi_engine.support.progress import Progress


@pytest.mark.parametrize("k_gap", [0, 1], ids=["more molecules than features", "fewer"])
def test_new_molecules_land_where_scikit_learn_puts_them(small, k_gap):
    source, training, new = (
        PyFeat("lncrna", k_gap),
        small.lncrnas.take(range(100)),
        small.lncrnas.take(range(100, 120)),
    )
    table, new_table = (source.table(side, Progress()).astype(float) for side in (training, new))
    expected = make_pipeline(StandardScaler(), PCA(10, svd_solver="full")).fit(table).transform(new_table)
    found = Projection.fit(table, 10).transform(source, new, Progress())
    np.testing.assert_allclose(found * np.sign(found[0] * expected[0]), expected, atol=1e-4)


@pytest.mark.parametrize(("positions", "rank"), [([0, 1, 2, 3, 3], 3), ([4, 4, 4], 0), ([4], 0)])
def test_there_are_no_more_components_than_the_rank(small, positions, rank):
    projection = Projection.fit(BioProt().table(small.proteins.take(positions), Progress()), 100)
    assert projection.transform(BioProt(), small.proteins, Progress()).shape == (len(small.proteins), rank)


def test_constant_is_judged_against_a_columns_own_size():
    table = np.array([[1e-9, 1e6, 0], [2e-9, 1e6 + 1e-9, 0], [4e-9, 1e6, 0]])
    assert list(Projection.fit(table, 2).columns) == [0]
