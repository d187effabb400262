import numpy as np
import pytest
from msgspec.structs import replace
from scipy.sparse import csr_array

import lpi_engine as lpi
from lpi_engine.evaluation.masking import mask
from lpi_engine.evaluation.splits import Plan, make_folds
from lpi_engine.methods.contract import SITUATIONS


@pytest.fixture(scope="module")
def twins(small):
    """lncRNAs 0 to 39 recur as 40 to 79, and proteins 0 to 8 as 9 to 17."""
    data = small.take(np.r_[0:40, 0:40], np.r_[0:9, 0:9])
    lncrnas, proteins = (
        replace(side, ids=tuple(map(str, range(len(side))))) for side in (data.lncrnas, data.proteins)
    )
    return replace(data, lncrnas=lncrnas, proteins=proteins)


def hidden_cells(data, fold):
    rows, columns, tested = fold.test()
    cells = np.zeros(data.known.shape, dtype=bool)
    cells[np.ix_(rows, columns)] = tested
    return cells


@pytest.mark.parametrize("cv", ["pair", "lncrna", "protein"])
def test_each_cell_is_tested_once(small, cv):
    cells = [hidden_cells(small, fold) for fold in make_folds(small, Plan(cv=(cv,)))]
    assert (sum(cells) == 1).all()
    np.testing.assert_allclose([each.mean() for each in cells], 0.2, atol=0.04)


@pytest.mark.parametrize("cv", SITUATIONS)
def test_training_holds_nothing_of_the_test(small, cv):
    data = replace(small, non_binding=csr_array(~small.known.toarray()))
    for fold in make_folds(data, Plan(cv=(cv,))):
        training, hidden = fold.training(data), hidden_cells(data, fold)
        cells = np.ix_(
            data.lncrnas.positions_of(training.lncrnas), data.proteins.positions_of(training.proteins)
        )
        np.testing.assert_array_equal((training.known + training.non_binding).toarray(), ~hidden[cells])
        assert len(training.lncrnas) == 120 - hidden.any(axis=1).sum() * (cv in ("lncrna", "both"))
        assert len(training.proteins) == 18 - hidden.any(axis=0).sum() * (cv in ("protein", "both"))


@pytest.mark.parametrize("cv", SITUATIONS)
@pytest.mark.parametrize("protocol", ["strict", "paper"])
def test_only_the_strict_protocol_keeps_relatives_together(twins, cv, protocol):
    cells = [hidden_cells(twins, fold) for fold in make_folds(twins, Plan(cv=(cv,), protocol=protocol))]
    together = all((each == np.tile(each[:40, :9], (2, 2))).all() for each in cells)
    assert together == (protocol == "strict")


def test_a_splits_folds_depend_on_the_seed_and_not_on_the_other_splits(small):
    def labels(**plan):
        return [list(fold.row_labels) for fold in make_folds(small, Plan(**plan)) if fold.cv == "lncrna"]

    assert labels() == labels(cv=("lncrna",)) != labels(seed=1)
    assert labels(repeats=2)[:5] == labels() != labels(repeats=2)[5:]


def test_too_few_molecules_to_split_are_refused(twins):
    with pytest.raises(lpi.DataError, match="10 unrelated proteins and the data has 9"):
        make_folds(twins, Plan(folds=10))


def test_masking_hides_relatives_too(twins):
    assert {"3", "43"} == set(twins.lncrnas.ids) - set(mask(twins, "lncrna", 3).lncrnas.ids)
    assert {"3"} == set(twins.proteins.ids) - set(mask(twins, "protein", 3, "paper").proteins.ids)
