"""Earlier work survives a kill, a full disk and a rival writer, and a damaged file gets a clear message."""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import numpy as np
import pytest

import lpi_engine as lpi
from lpi_engine.support.archive import Format, write_archive
from lpi_engine.support.files import atomic_write

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture(scope="module")
def saved(small, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "model.lpi"
    lpi.train(small, "popularity", progress=lpi.Progress()).save(path)
    return path


def write_with_room_for_2kb(saved, target, on_overflow):
    """A limit on file size makes a write fail part way, as a full disk does, or kills the process there."""
    script = f"""
import resource, signal, sys, lpi_engine as lpi
model = lpi.load_model(sys.argv[1])
table = model.predict()
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.{on_overflow})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
try:
    model.save(sys.argv[2]) if sys.argv[2].endswith(".lpi") else lpi.export(table, sys.argv[2])
except lpi.DataError as error:
    sys.exit(str(error))
"""
    target.write_text("earlier work")
    return subprocess.run([sys.executable, "-c", script, saved, target], capture_output=True, text=True)


@posix
@pytest.mark.parametrize("name", ["model.lpi", "list.tsv", "list.xlsx", "list.parquet", "list.npz"])
def test_a_full_disk_leaves_the_earlier_file_and_nothing_else(saved, tmp_path, name):
    result = write_with_room_for_2kb(saved, tmp_path / name, "SIG_IGN")
    assert f"{name} could not be written" in result.stderr
    assert "Traceback" not in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "earlier work"}


@posix
@pytest.mark.parametrize("name", ["model.lpi", "list.csv"])
def test_a_kill_in_mid_write_leaves_the_earlier_file(saved, tmp_path, name):
    assert write_with_room_for_2kb(saved, tmp_path / name, "SIG_DFL").returncode == -signal.SIGXFSZ
    assert (tmp_path / name).read_text() == "earlier work"


def test_rival_writers_leave_one_whole_file(tmp_path):
    def write(letter):
        with atomic_write(tmp_path / "shared") as draft, draft.open("w") as file:
            for _ in range(200):
                print(letter, end="", file=file, flush=True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, "abcdefgh"))
    assert (tmp_path / "shared").read_text() in [letter * 200 for letter in "abcdefgh"]


def test_a_cut_model_is_refused(saved, tmp_path):
    whole = saved.read_bytes()
    for size in np.linspace(0, len(whole) - 1, 40, dtype=int):
        (tmp_path / "cut.lpi").write_bytes(whole[:size])
        with pytest.raises(lpi.DataError, match=r"cut\.lpi is damaged"):
            lpi.load_model(tmp_path / "cut.lpi")


def test_an_altered_model_is_refused_or_unchanged(saved, tmp_path):
    whole, original, refused = saved.read_bytes(), lpi.load_model(saved), 0
    for place in [*np.linspace(0, len(whole) - 1, 100, dtype=int), *range(len(whole) - 120, len(whole))]:
        (tmp_path / "altered.lpi").write_bytes(
            whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]
        )
        try:
            model = lpi.load_model(tmp_path / "altered.lpi")
        except lpi.DataError:
            refused += 1
        else:
            assert (model.data.lncrnas, model.skills) == (original.data.lncrnas, original.skills)
            np.testing.assert_array_equal(model.scorer.protein_factors, original.scorer.protein_factors)
    assert refused > 100


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "could not be opened"),
        (lambda path: path.write_bytes(pickle.dumps({})), "not an LPI Workbench model"),
        (lambda path: ZipFile(path, "w").close(), "not an LPI Workbench model"),
        (lambda path: write_archive(path, Format("fold", 1)), "not an LPI Workbench model"),
        (lambda path: write_archive(path, Format("model", 99)), "newer"),
    ],
)
def test_a_missing_foreign_or_newer_file_is_named_as_such(tmp_path, make, message):
    make(tmp_path / "model.lpi")
    with pytest.raises(lpi.DataError, match=message):
        lpi.load_model(tmp_path / "model.lpi")
