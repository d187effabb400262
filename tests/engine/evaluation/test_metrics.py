import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from lpi_engine.evaluation import metrics


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 10)), max_size=50))
def test_they_equal_scikit_learns_ties_included(pairs):
    truth, scores = map(np.array, zip(*pairs, (True, 9), (False, 1), strict=True))
    called = scores >= 5
    ours = metrics.call_metrics(truth, scores, 5)
    assert ours["precision"] == pytest.approx(reference.precision_score(truth, called))
    assert ours["recall"] == pytest.approx(reference.recall_score(truth, called))
    assert ours["accuracy"] == pytest.approx(reference.accuracy_score(truth, called))
    assert ours["f1"] == pytest.approx(reference.f1_score(truth, called))
    assert ours["mcc"] == pytest.approx(reference.matthews_corrcoef(truth, called))
    assert metrics.auc(truth, scores) == pytest.approx(reference.roc_auc_score(truth, scores))
    assert metrics.average_precision(truth, scores) == pytest.approx(
        reference.average_precision_score(truth, scores)
    )


def test_what_a_fold_cannot_define_is_missing():
    nothing_called = metrics.call_metrics(np.array([True, False]), np.zeros(2), 0.5)
    assert np.isnan([nothing_called["precision"], nothing_called["mcc"]]).all()
    empty = np.array([], dtype=bool), np.array([])
    assert np.isnan(
        [metrics.auc(*empty), metrics.average_precision(*empty), *metrics.call_metrics(*empty, 0.5).values()]
    ).all()


def test_the_balanced_sample_thins_the_commoner_class():
    truth = np.arange(10) < 7
    sample = metrics.balanced_sample(truth, np.random.default_rng(0))
    assert (len(set(sample)), truth[sample].sum()) == (6, 3)


def test_auc_per_row_needs_three_tested_partners():
    truth = np.array([[1, 1, 1, 0, 0], [1, 1, 0, 0, 1]], dtype=bool)
    scores, tested = np.array([[5, 4, 2, 3, 9], [0, 0, 9, 9, 0]]), np.tile(np.arange(5) < 4, (2, 1))
    assert metrics.auc_per_row(truth, scores, tested) == pytest.approx(2 / 3)
    assert np.isnan(metrics.auc_per_row(truth[1:], scores[1:], tested[1:]))


def test_tied_candidates_share_the_last_places():
    truth, scores = np.array([[1, 1, 0, 0, 0, 1]], dtype=bool), np.array([[9, 5, 5, 5, 5, 0]])
    assert metrics.hits_in_top(truth, scores, 3).tolist() == [1.5]
