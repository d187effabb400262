import os
import socket
import subprocess
import sys

import numpy as np
import pytest

import lpi_engine as lpi
from lpi_engine.features import embeddings as module
from lpi_engine.features.embeddings import embeddings
from lpi_engine.features.esm import WINDOW

QUIET = lpi.Progress()
PEPTIDE = "MKTAYIAKQRQISFVKSHFSRQXUBZO"


@pytest.fixture
def esm(tmp_path, monkeypatch):
    monkeypatch.setenv("LPI_CACHE_DIR", str(tmp_path))
    if module._weights() is None:
        pytest.skip("ESM-2 could not be downloaded")


def go_offline(monkeypatch):
    monkeypatch.setattr(module, "_weights", lambda: None)


def test_it_matches_the_reference_implementation(esm):
    """The expected values are from `EsmModel` in transformers."""
    (row,) = embeddings([PEPTIDE], QUIET)
    np.testing.assert_allclose(row[:6], [-0.0393, -0.4329, 0.2982, 0.1658, -0.1064, -0.0830], atol=2e-3)
    assert row @ np.arange(320) == pytest.approx(447.2, abs=1)


def test_a_long_protein_is_read_to_its_end(esm):
    start, end = "MKLV" * (WINDOW // 4), "DEGS" * (WINDOW // 4)
    whole, *halves = embeddings([start + end, start, end], QUIET)
    np.testing.assert_allclose(whole, np.mean(halves, axis=0), atol=1e-5)


def test_cached_embeddings_need_no_network_and_damaged_ones_are_made_again(esm, tmp_path, monkeypatch):
    first = embeddings([PEPTIDE, "M"], QUIET)
    for file in tmp_path.rglob("*.npy"):
        file.write_bytes(file.read_bytes()[:200])
    np.testing.assert_array_equal(embeddings([PEPTIDE, "M"], QUIET), first)
    go_offline(monkeypatch)
    np.testing.assert_array_equal(embeddings(["M", PEPTIDE], QUIET), first[::-1])


def test_a_model_with_esm_needs_it_for_new_proteins_only(esm, small, monkeypatch):
    model = lpi.train(small.take(np.arange(60), np.arange(6)), progress=QUIET)
    go_offline(monkeypatch)
    monkeypatch.setenv("LPI_CACHE_DIR", os.environ["LPI_CACHE_DIR"] + "-empty")
    assert not model.notes
    assert len(model.predict(small.lncrnas, progress=QUIET)) == 120 * 6
    with pytest.raises(lpi.DataError, match="needs ESM-2"):
        model.predict(protein=small.proteins, progress=QUIET)


def test_with_no_network_training_goes_on_says_so_and_records_it(small_files, tmp_path):
    files = [
        f"--{name}={path}"
        for name, path in zip(["lncrna", "protein", "interactions"], small_files, strict=True)
    ]
    with socket.socket() as deaf:  # bound but not listening, so it refuses
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "HF_HUB_CACHE": str(tmp_path)}
        command = [sys.executable, "-c", "import sys, lpi_engine.cli as cli; sys.exit(cli.main())"]
        result = subprocess.run(
            [*command, "train", *files, f"--out={tmp_path / 'model.lpi'}"],
            env=os.environ | hub | {"LPI_CACHE_DIR": str(tmp_path)},
            capture_output=True,
            text=True,
            check=True,
        )
    model = lpi.load_model(tmp_path / "model.lpi")
    assert result.stderr.count("trained without it") == 1
    assert "trained without it" in str(
        model.predict(protein=f">new\n{PEPTIDE}", progress=QUIET).attrs["trust"]
    )
