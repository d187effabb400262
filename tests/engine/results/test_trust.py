import pytest

from lpi_engine.evaluation.calibration import Calibration, Reliability
from lpi_engine.evaluation.skill import Skill, TopOfList
from lpi_engine.results.trust import TrustCard


@pytest.mark.parametrize(
    ("found", "beats_popularity", "beats_chance", "verdict"),
    [
        (4.0, True, True, "found more partners"),
        (3.1, True, True, "only slightly better"),
        (4.0, False, True, "no better than popularity, so"),
        (4.0, True, False, "do not rely"),
    ],
)
def test_the_verdict_claims_no_more_than_the_tests_show(found, beats_popularity, beats_chance, verdict):
    test = TopOfList(50, 80, 10, found, 0.5, 3.0, 1.0, beats_popularity, beats_chance)
    skill = Skill(Calibration(1, 1, 0), Reliability((0.1,), (0.1,)), {"lncrna": test})
    card = TrustCard("fusion", "lncrna", "lncrna", skill, (), ())
    assert verdict in card.verdict
    assert (
        f"(95% interval {found - 0.5:.2f} to {found + 0.5:.2f}). Popularity found 3.00, and chance 1.00"
        in str(card)
    )
