import time

import pytest

import lpi_engine as lpi
from lpi_engine.support.cores import in_parallel, threads


def test_results_keep_their_order_and_workers_share_the_cores():
    fractions = []
    progress = lpi.Progress(lambda fraction, _: fractions.append(fraction))
    results = in_parallel(lambda item, _: (item, threads()), range(threads() * 2), progress, "Working")
    assert results == [(item, 1) for item in range(threads() * 2)]
    assert max(fractions) == 1


def test_one_failure_stops_the_rest():
    def work(item, progress):
        if item == 0:
            raise ValueError("the real cause")
        while True:
            progress.check()
            time.sleep(0.001)

    with pytest.raises(ValueError, match="the real cause"):
        in_parallel(work, range(5), lpi.Progress(), "Working")
