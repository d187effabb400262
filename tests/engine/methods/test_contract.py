"""What every method must do. A new method joins by being in the registry."""

import subprocess
import sys
from threading import Event

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.sparse import csr_array

import lpi_engine as lpi
from lpi_engine.data.molecules import Molecules
from lpi_engine.methods.contract import SITUATIONS
from lpi_engine.methods.registry import METHODS, method_class
from lpi_engine.support.settings import described

QUIET = lpi.Progress()
QUICK = {
    "esm": False,
    "features": 20,
    "k_gap": 1,
    "dnn_epochs": 8,
    "dnn_rate": 0.003,
    "xgboost_trees": 15,
    "components": 10,
    "epochs": 3,
    "layers": "4-4",
    "rpiseq_trees": 10,
    "catboost_trees": 4,
    "catboost_depth": 3,
    "bls_windows": 5,
    "bls_nodes": 20,
    "bls_folds": 2,
    "capsule_epochs": 3,
    "cnncp_epochs": 2,
}


@pytest.fixture(scope="module", params=METHODS)
def method(request):
    kind = method_class(request.param)
    return kind.configured({name: value for name, value in QUICK.items() if name in kind.__struct_fields__})


@pytest.fixture(scope="module")
def training(small):
    return small.take(np.arange(100), np.arange(14))


@pytest.fixture(scope="module")
def scorer(method, training):
    return method.fit(training, 0, QUIET)


@pytest.fixture(scope="module")
def scores(scorer, small):
    """Seen and new molecules on both sides."""
    return scorer.score(small.lncrnas, small.proteins, QUIET)


def molecules(kind, *sequences):
    return Molecules(kind, tuple(f"odd{i}" for i in range(len(sequences))), sequences, ("",) * len(sequences))


def is_valid(scores):
    return ((scores >= 0) & (scores <= 1)).all()


def test_it_describes_itself_and_its_settings(method):
    assert method_class(method.name) is type(method)
    assert method.summary and method.citation and method.seconds and method.situations
    assert method.departures or method.citation == "LPI Workbench"
    assert all(description for _, _, description in described(type(method)))


def test_it_scores_seen_and_new_molecules(scorer, scores):
    assert scores.shape == (120, 18)
    assert is_valid(scores)
    assert all(0 < scorer.threshold(situation) < 1 for situation in SITUATIONS)


def test_it_learns(scores, training):
    seen, known = scores[:100, :14], training.known.toarray()
    assert seen[known].mean() > seen[~known].mean()


def test_the_same_seed_gives_the_same_scores(method, training, small, scores):
    again = method.fit(training, 0, QUIET).score(small.lncrnas, small.proteins, QUIET)
    np.testing.assert_array_equal(again, scores)


def test_a_score_does_not_depend_on_what_else_is_asked(scorer, small, scores):
    rows, columns = [110, 3, 57], [16, 2]
    few = scorer.score(small.lncrnas.take(rows), small.proteins.take(columns), QUIET)
    np.testing.assert_allclose(few, scores[np.ix_(rows, columns)], atol=1e-5)


def test_a_reloaded_model_gives_the_same_scores(method, scorer, training, small, scores, tmp_path):
    lpi.Model(method, scorer, training, {}, 0).save(tmp_path / "model.lpi")
    model = lpi.load_model(tmp_path / "model.lpi")
    assert model.method == method
    np.testing.assert_array_equal(model.scorer.score(small.lncrnas, small.proteins, QUIET), scores)


def test_it_can_be_cancelled_once_it_has_started(method, training):
    cancel = Event()
    with pytest.raises(lpi.Cancelled):
        progress = lpi.Progress(on_update=lambda *_: cancel.set(), cancel=cancel)
        method.fit(training, 0, progress)


def test_random_labels_give_chance_in_every_split(method):
    data = lpi.simulate(lncrnas=150, proteins=24)
    noise = replace(data, known=csr_array(np.random.default_rng(1).random(data.known.shape) < 0.3))
    summary = lpi.evaluate(noise, method, folds=2, progress=QUIET).summary()
    assert list(summary.cv) == list(SITUATIONS)
    expected = [0.5 if cv in method.situations else np.nan for cv in SITUATIONS]
    np.testing.assert_allclose(summary.auc, expected, atol=0.06)


def test_extreme_sequences_get_scores(scorer):
    rng = np.random.default_rng(0)
    giant, titin = (
        "".join(rng.choice(list(letters), size)) for letters, size in (("ACGU", 350_000), ("AEKPV", 35_000))
    )
    lncrnas = molecules("lncrna", "A", "N" * 30, giant)
    proteins = molecules("protein", "M", "MKTAYIAKQRQIS", "BJOUXZ", titin)
    assert is_valid(scorer.score(lncrnas, proteins, QUIET))


@pytest.mark.parametrize(("rows", "columns"), [(120, 1), (1, 18), (3, 3)])
def test_tiny_data_trains_or_is_refused_by_name(method, small, rows, columns):
    busiest = (np.argsort(-small.partner_counts(kind)) for kind in ("lncrna", "protein"))
    data = small.take(next(busiest)[:rows], next(busiest)[:columns])
    try:
        table = lpi.train(data, method, progress=QUIET).predict(small.lncrnas, small.proteins, progress=QUIET)
    except lpi.DataError as refusal:
        assert method.name in str(refusal)
    else:
        assert is_valid(table[["score", "specificity"]].to_numpy())


def test_listing_the_methods_loads_no_heavy_library():
    script = (
        "import sys; from lpi_engine.cli import main; main(['methods']);"
        "sys.exit(bool({'torch', 'xgboost', 'sklearn', 'catboost'} & set(sys.modules)))"
    )
    listed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert [line.split()[0] for line in listed.splitlines()] == list(METHODS)
