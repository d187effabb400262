"""Downloads from a loopback server and from a folder, and the datasets built from them."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import lpi_engine as lpi
from lpi_engine.cli import main
from lpi_engine.data.catalogue import downloads
from lpi_engine.data.catalogue.entries import DATASETS, REFERENCES

NAME, BODY = "sample.txt", b"ACGU" * 5000


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LPI_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setitem(downloads.PINNED, NAME, {"sha256": hashlib.sha256(BODY).hexdigest(), "url": ""})
    return tmp_path / "cache/downloads"


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            made.asked.append(self.path)
            if made.fault == "silent":
                return made.closing.wait()
            self.send_response(404 if made.fault == "missing" else 200)
            if made.fault != "cut without a length":
                self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()
            self.wfile.write(BODY[:99] if "cut" in made.fault else BODY[::-1] if made.fault else BODY)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.fault, made.asked, made.closing = "", [], threading.Event()
        made.url = f"http://127.0.0.1:{made.server_port}"
        monkeypatch.setenv("LPI_DATA_MIRROR", f"{made.url}/copies/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=made.serve_forever, args=(0.01,)).start()
        yield made
        made.closing.set()
        made.shutdown()


def fetch():
    return downloads.fetch(NAME, lpi.Progress())


def test_a_file_is_downloaded_once_and_again_if_it_changes(cache, server):
    assert fetch().read_bytes() == fetch().read_bytes() == BODY
    assert server.asked == [f"/copies/{NAME}"]
    fetch().write_bytes(b"edited")
    assert fetch().read_bytes() == BODY


def test_without_a_mirror_the_pinned_address_is_used(cache, server, monkeypatch):
    downloads.PINNED[NAME]["url"] = f"{server.url}/pinned"
    monkeypatch.delenv("LPI_DATA_MIRROR")
    assert fetch().read_bytes() == BODY
    assert server.asked == ["/pinned"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("missing", "answered 404"),
        ("cut", "cut off"),
        ("cut without a length", "cut short or altered"),
        ("altered", "cut short or altered"),
        ("silent", "connection failed"),
    ],
)
def test_a_fault_is_named_and_leaves_nothing(cache, server, monkeypatch, fault, cause):
    server.fault = fault
    with (
        monkeypatch.context() as patch,
        pytest.raises(lpi.DataError, match=f"{NAME}.*{cause}.*LPI_DATA_MIRROR"),
    ):
        patch.setattr(downloads, "PATIENCE", 0.2 if fault == "silent" else 20)
        fetch()
    assert not list(cache.iterdir())
    server.fault = ""
    assert fetch().read_bytes() == BODY


def test_a_folder_serves_as_a_mirror(cache, tmp_path, monkeypatch):
    monkeypatch.setenv("LPI_DATA_MIRROR", str(tmp_path))
    with pytest.raises(lpi.DataError, match=r"No such file.*check LPI_DATA_MIRROR"):
        fetch()
    (tmp_path / NAME).write_bytes(BODY[1:])
    with pytest.raises(lpi.DataError, match="altered"):
        fetch()
    assert not list(cache.iterdir())
    (tmp_path / NAME).write_bytes(BODY)
    assert fetch().read_bytes() == BODY


def contents(data):
    sides = [dict(zip(side.ids, side.sequences, strict=True)) for side in (data.lncrnas, data.proteins)]
    return sides, {
        (data.lncrnas.ids[i], data.proteins.ids[j]) for i, j in zip(*data.known.nonzero(), strict=True)
    }


@pytest.mark.parametrize("name", DATASETS)
def test_each_dataset_equals_its_clean_copy(mirror, public_data, name):
    data, listing, folder = lpi.catalogue_dataset(name), DATASETS[name], public_data / "sets" / name
    clean = lpi.load_dataset(folder / "lncrna.fasta", folder / "protein.fasta", folder / "interactions.tsv")
    assert contents(data) == contents(clean)
    assert (*data.known.shape, data.known.nnz) == (listing.lncrnas, listing.proteins, listing.interactions)
    assert any(listing.fault in finding.message for finding in data.findings)


def test_no_reference_learns_from_mislabelled_data():
    assert not [name for names in REFERENCES.values() for name in names if DATASETS[name].mislabelled]


def test_commands_take_a_dataset_in_place_of_files(mirror, capsys, tmp_path):
    assert main(["datasets"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(DATASETS)
    assert main(["check", "--dataset", "arabidopsis", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["interactions"] == 948
    assert main(["train", "--dataset=arabidopsis", "--method=popularity", f"--out={tmp_path}/m.lpi"]) == 0
    assert "may be predictions" in str(lpi.load_model(tmp_path / "m.lpi").predict(top=1).attrs["trust"])


def test_a_failed_download_is_in_the_report(cache, capsys):
    assert main(["check", "--dataset", "maize", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["findings"][0]["code"] == "download-failed"


@pytest.mark.parametrize(
    "words", [[], ["--dataset=human"], ["--dataset=maize", "--lncrna=x.fa"], ["--lncrna=x.fa"]]
)
def test_data_must_be_named_in_one_way(words):
    assert main(["check", *words]) == 2
