import numpy as np
import pytest

from lpi_engine.data.molecules import RESIDUES, Molecules
from lpi_engine.features.bioprot import BioProt
from lpi_engine.support.errors import DataError
from lpi_engine.support.progress import Progress

SRP9 = "MPQYQTWEEFSRAAEKLYLADPMKARVVLKYRHSDGNLCVKVTDDLVCLVYKTDQAQDVKKIEKFHSQLMRLMVAKEARNVTMETE"
"""UniProt P49458."""

# A group's first name and size; then its sum, its sum weighted by position, and its first and last values.
GROUPS = [
    ("percent_A", 20, 100, 1046.5116, 8.1395349, 4.6511628),
    ("percent_AA", 400, 100, 20128.235, 1.1764706, 0),
    ("count_AAA", 8000, 84, 334896, 0, 0),
    ("moreau_broto_hydrophobicity_lag1", 240, -1.3142719, -31.756316, 0.060010807, 0.04274476),
    ("moran_hydrophobicity_lag1", 240, -4.0254079, -400.32503, 0.05436928, 0.051053693),
    ("geary_hydrophobicity_lag1", 240, 241.68933, 29320.008, 0.93078481, 0.99952096),
    ("composition_hydrophobicity_class1", 21, 7, 76.546512, 0.39534884, 0.24418605),
    ("transition_hydrophobicity_class1-2", 21, 4.5529412, 48.105882, 0.34117647, 0.23529412),
    ("distribution_hydrophobicity_class1_first", 105, 5110.4651, 275039.53, 3.4883721, 98.837209),
    ("triad_AGV_AGV_AGV", 343, 84, 11659, 0, 0),
    ("coupling_schneider_wrede_lag1", 60, 21665504, 965952140, 36.66878, 626301),
    ("quasi_order_schneider_wrede_A", 100, 2, 118.52739, 0.00095242146, 0.028908865),
    ("pseaac_A", 50, 100, 2911.2164, 2.0081981, 2.6498074),
    ("amphiphilic_A", 50, 100, 794.43178, 9.6080548, 4.3732593),
]


def proteins(*sequences):
    ids = tuple(f"P{number}" for number in range(len(sequences)))
    return Molecules("protein", ids, sequences, ids)


def described(sequence):
    return dict(zip(BioProt().names, BioProt().table(proteins(sequence), Progress())[0], strict=True))


def test_reference_values():
    values, start = described(SRP9), 0
    assert len(values) == sum(group[1] for group in GROUPS) == 9890
    for name, size, *expected in GROUPS:
        assert list(values)[start] == name
        group = np.array(list(values.values())[start : start + size])
        assert [group.sum(), group @ np.arange(1, size + 1), group[0], group[-1]] == pytest.approx(
            expected, rel=1e-6
        )
        start += size


def test_rare_residues_are_mapped_and_x_is_dropped_aloud():
    assert described("MUOXBZXJ") == described("MCKDEL")
    assert "2 unknown residues" in BioProt().notes(proteins("MUOXBZXJ", SRP9))[0]
    assert BioProt().notes(proteins(SRP9)) == ()


def test_a_protein_of_x_alone_is_refused_by_name():
    with pytest.raises(DataError, match="protein P1 holds only X"):
        BioProt().table(proteins(SRP9, "XXXX"), Progress())


@pytest.mark.parametrize(
    "sequence", ["M", "MK", "Q" * 200, "RI" * 100, RESIDUES[:13], RESIDUES * 1750], ids=len
)
def test_extreme_proteins_have_finite_values(sequence):
    values = described(sequence)
    assert np.isfinite(list(values.values())).all()
    assert sum(value for name, value in values.items() if name.startswith("count_")) == max(
        len(sequence) - 2, 0
    )


def test_lags_past_the_end_and_scales_that_do_not_vary_give_zero():
    short, uniform = described(RESIDUES[:13]), described("Q" * 200)
    assert short["geary_volume_lag12"] > 0
    assert not any(value for name, value in short.items() if "lag13" in name or "lag30" in name)
    assert not any(value for name, value in uniform.items() if name.startswith(("moran", "geary")))
