import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lpi_engine as lpi
from lpi_engine.evaluation import cross_validation
from lpi_engine.evaluation.evaluation import corrected_p_value
from lpi_engine.evaluation.metrics import METRICS
from lpi_engine.methods.fusion import OFFLINE

QUIET = lpi.Progress()


@pytest.fixture(scope="module")
def evaluation(small):
    return lpi.evaluate(small, [OFFLINE, "popularity"], ["pair", "lncrna"], repeats=2, progress=QUIET)


def test_a_row_for_each_fold_and_a_summary_of_them(evaluation):
    table, summary = evaluation.metrics(), evaluation.summary().set_index(["method", "cv"])
    assert list(table.columns) == ["method", "cv", "repeat", "fold", *METRICS]
    assert len(table.drop_duplicates(["method", "cv", "repeat", "fold"])) == 2 * 2 * 2 * 5
    folds = table.query("method == 'fusion' and cv == 'lncrna'").auc
    assert list(summary.loc[("fusion", "lncrna"), ["auc", "auc_sd"]]) == pytest.approx(
        [folds.mean(), folds.std()]
    )
    assert list(table.precision_at_10.isna()) == list(table.cv == "pair")


def test_the_same_seed_gives_the_same_table_whatever_else_is_run(small, evaluation):
    alone = lpi.evaluate(small, OFFLINE, "lncrna", progress=QUIET).metrics()
    together = evaluation.metrics().query("method == 'fusion' and cv == 'lncrna' and repeat == 1")
    pd.testing.assert_frame_equal(alone, together.reset_index(drop=True), check_exact=True)


def test_the_area_under_the_mean_curve_is_the_mean_auc(evaluation):
    curve = evaluation.curves().query("method == 'fusion' and cv == 'pair'")
    assert np.trapezoid(curve.true_positive_rate, curve.x) == pytest.approx(
        evaluation.summary().auc[0], abs=0.005
    )


def test_a_real_difference_is_beyond_noise_and_a_copy_is_not(small, evaluation):
    assert evaluation.comparisons().set_index(["cv", "metric"]).beyond_noise["lncrna", "auc_per_protein"]
    copies = lpi.evaluate(small, {"a": "popularity", "b": "popularity"}, "pair", progress=QUIET).comparisons()
    assert list(copies.p_value) == [1, 1, 1]


def test_overlapping_folds_widen_the_paired_test():
    gaps = np.array([0.01, 0.03, 0.02, 0.0, 0.04])
    plain = stats.ttest_1samp(gaps, 0)
    assert corrected_p_value(gaps, 0) == pytest.approx(plain.pvalue)
    assert corrected_p_value(gaps, 1 / 4) == pytest.approx(2 * stats.t.sf(plain.statistic / 1.5, 4))


def test_an_interrupted_run_resumes_from_its_finished_folds(small, monkeypatch, tmp_path):
    monkeypatch.setenv("LPI_CACHE_DIR", str(tmp_path))
    run_fold, finished, failing = cross_validation.run_fold, [], {5}

    def flaky(data, label, method, fold, progress):
        if fold.number in failing:
            raise KeyboardInterrupt
        result = run_fold(data, label, method, fold, progress)
        finished.append(fold.number)
        return result

    expected = lpi.evaluate(small, "popularity", "pair", progress=QUIET).metrics()
    monkeypatch.setattr(cross_validation, "run_fold", flaky)
    with pytest.raises(KeyboardInterrupt):
        lpi.evaluate(small, "popularity", "pair", progress=QUIET)
    failing.clear()
    pd.testing.assert_frame_equal(
        lpi.evaluate(small, "popularity", "pair", progress=QUIET).metrics(), expected
    )
    assert sorted(finished) == [1, 2, 3, 4, 5]
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "folds"),
        ({"cv": "rna"}, "cv"),
        ({"seed": -1}, "seed"),
        ({"methods": "best"}, "choose from"),
        ({"methods": []}, "No method"),
    ],
)
def test_wrong_options_are_named(small, options, message):
    with pytest.raises(lpi.UsageError, match=message):
        lpi.evaluate(small, progress=QUIET, **options)


def test_a_split_that_the_data_is_too_small_for_is_left_out_with_a_note(small):
    notes = []
    few = small.take(np.arange(120), np.arange(3))
    evaluation = lpi.evaluate(few, "popularity", progress=lpi.Progress(on_note=notes.append))
    assert list(evaluation.summary().cv) == list(evaluation.plan.cv) == ["pair", "lncrna"]
    assert [note.split()[1] for note in notes] == ["protein", "both"]
