import numpy as np

from lpi_engine.evaluation.calibration import calibrate, reliability

RNG = np.random.default_rng(0)
SCORES = RNG.random(40_000)


def test_it_recovers_the_true_shares_on_other_pairs():
    truth = RNG.random(len(SCORES)) < SCORES**3
    calibrated = calibrate(truth[::2], SCORES[::2])(SCORES[1::2])
    assert reliability(truth[1::2], SCORES[1::2]).error > 0.2
    assert reliability(truth[1::2], calibrated).error < 0.015


def test_useless_scores_become_the_base_rate_and_keep_their_order():
    calibrated = calibrate(RNG.random(len(SCORES)) < 0.1, SCORES)(np.linspace(0.01, 0.99, 50))
    np.testing.assert_allclose(calibrated, 0.1, atol=0.03)
    assert (np.diff(calibrated) > 0).all()


def test_scores_far_above_any_that_were_tested_do_not_become_certain():
    calibration = calibrate(RNG.random(len(SCORES)) < SCORES / 2, SCORES / 2)
    assert 0.5 < calibration(np.array(0.99)) < calibration(np.array(0.999999)) < 0.8
