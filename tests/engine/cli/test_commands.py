import subprocess
import sys

import pandas as pd
import pytest

import lpi_engine as lpi
from lpi_engine.cli import main
from lpi_engine.features import embeddings

OFFLINE = "--setting=esm=false"


@pytest.fixture(scope="module")
def data(small_files):
    return [
        f"--{name}={path}"
        for name, path in zip(["lncrna", "protein", "interactions"], small_files, strict=True)
    ]


@pytest.fixture(scope="module")
def model(data, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.lpi"
    assert main(["train", *data, OFFLINE, f"--out={path}"]) == 0
    return f"--model={path}"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(path):
    return pd.read_csv(path, sep="\t")


def test_the_demo_needs_no_network_and_says_that_it_is_simulated(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(embeddings, "_weights", pytest.fail)
    assert main(["demo"]) == 0
    assert "simulated" in capsys.readouterr().out
    assert read("lpi-demo/candidates.tsv").lncrna.str.startswith("SIMULATED").all()
    assert set(read("lpi-demo/metrics.tsv").method) == {"fusion", "popularity"}
    assert lpi.load_model("lpi-demo/model.lpi").data.simulated


def test_predict_gives_what_python_gives(model, tmp_path, capsys):
    (tmp_path / "new.fasta").write_text(f">mine\n{'ACGTTGCA' * 50}\n")
    assert main(["predict", model, "--lncrna=new.fasta", "--top=5", "--out=top.tsv"]) == 0
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "Proteins for a new lncRNA" in printed.err
    expected = lpi.load_model(model.partition("=")[2]).predict(lncrna="new.fasta", top=5)
    columns = ["lncrna", "protein", "score", "rank", "known", "specificity"]
    pd.testing.assert_frame_equal(read("top.tsv")[columns], expected[columns])


def test_rank_and_explain(data, model, capsys):
    assert main(["rank", *data, "--mask-protein=simulated-rbp001", OFFLINE, "--out=ranked.tsv"]) == 0
    table = read("ranked.tsv")
    assert (len(table), set(table.protein)) == (120, {"SIMULATED-RBP001"})
    assert main(["explain", model, f"--lncrna={table.lncrna[0]}", "--protein=SIMULATED-RBP001"]) == 0
    assert "What moved the score" in capsys.readouterr().out


def test_evaluate_takes_repeated_options(data):
    options = ["--method=fusion", "--method=popularity", OFFLINE, "--cv=pair", "--cv=both", "--folds=2"]
    assert main(["evaluate", *data, *options, "--out=results"]) == 0
    assert read("results/metrics.tsv").groupby(["method", "cv"]).size().tolist() == [2, 2, 2, 2]


def test_methods_lists_a_methods_settings(capsys):
    assert main(["methods", "fusion"]) == 0
    assert "esm=true" in capsys.readouterr().out.lower()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["train", "DATA", "--method=best", "--out=m"], 2, "no method called 'best'"),
        (["train", "DATA", "--method=fusion", "--method=svm", "--out=m"], 2, "one method"),
        (["train", "DATA", "--setting=depth=3", "--out=m"], 2, "no setting called depth"),
        (["train", "DATA", "--setting=esm=maybe", "--out=m"], 2, "setting esm"),
        (["train", "DATA", "--setting=esm", "--out=m"], 2, "NAME=VALUE"),
        (["train", "DATA", "--out=."], 2, "is a folder"),
        (["train", "--out=m"], 2, "--lncrna"),
        (["rank", "DATA", "--out=r.tsv"], 2, "to mask"),
        (["rank", "DATA", "--mask-lncrna=XIST", "--out=r.tsv"], 1, "XIST"),
        (["evaluate", "DATA", "--folds=50", "--cv=protein", "--out=results"], 1, "50 unrelated proteins"),
        (["predict", "MODEL", "--out=list.docx"], 2, ".xlsx"),
        (["predict", "MODEL", "--top=0", "--out=list.tsv"], 2, "top"),
        (["predict", "MODEL", "--protein=missing.fasta", "--out=list.tsv"], 1, "missing.fasta"),
        (["predict", "--model=missing.lpi", "--out=list.tsv"], 1, "missing.lpi"),
    ],
)
def test_bad_input_gets_a_message_a_status_and_no_output(
    data, model, tmp_path, capsys, arguments, status, message
):
    expanded = [each for word in arguments for each in {"DATA": data, "MODEL": [model]}.get(word, [word])]
    assert main(expanded) == status
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_an_output_never_overwrites_an_input(data, small_files, tmp_path, capsys):
    before = small_files[2].read_bytes()
    (tmp_path / "link.tsv").symlink_to(small_files[2])
    for command in (["train"], ["rank", "--mask-protein=SIMULATED-RBP001"]):
        for out in (small_files[2], "link.tsv"):
            assert main([*command, *data, f"--out={out}"]) == 2
            assert "one of the inputs" in capsys.readouterr().err
    assert small_files[2].read_bytes() == before


def test_ctrl_c_gives_status_130(model, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(lpi.Progress, "update", interrupt)
    assert main(["predict", model, "--out=list.tsv"]) == 130


def test_help_loads_no_science():
    script = "import sys; from lpi_engine.cli import main; main(['--help']); sys.exit('numpy' in sys.modules)"
    assert (
        "evaluate"
        in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    )


def test_the_demo_and_a_model_do_not_replace_other_work(data, tmp_path):
    (tmp_path / "model.lpi").write_text("something else")
    assert main(["demo", "--out=."]) == main(["train", *data, "--out=model.lpi"]) == 2
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"model.lpi": "something else"}


def test_a_name_too_long_for_a_file_gets_a_message(model, capsys):
    assert main(["predict", model, f"--out={'x' * 300}.tsv"]) == 1
    assert "could not be written" in capsys.readouterr().err
