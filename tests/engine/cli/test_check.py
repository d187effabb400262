import json

from lpi_engine.cli import main


def run(files, *extra):
    names = "--lncrna", "--protein", "--interactions"
    return main(["check", *(f"{name}={file}" for name, file in zip(names, files, strict=True)), *extra])


def test_json_has_the_counts_and_findings(small, small_files, capsys):
    assert run(small_files, "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert {key for finding in report.pop("findings") for key in finding} == {"level", "code", "message"}
    assert report == {"lncrnas": 120, "proteins": 18, "interactions": small.known.nnz}


def test_json_is_printed_for_bad_data_too(small_files, capsys):
    lncrna, protein, table = small_files
    assert run([protein, lncrna, table], "--json") == 1
    assert json.loads(capsys.readouterr().out)["findings"][0]["code"] == "swapped-files"


def test_the_plain_report_says_how_each_file_was_read(small_files, capsys):
    assert run(small_files) == 0
    printed = capsys.readouterr().out
    assert "FASTA, 120 lncRNAs" in printed
    assert "lncRNAs in column 'lncrna'" in printed
    assert "(simulated)" in printed


def test_reading_options_reach_the_reader(small_files, capsys):
    assert run(small_files, "--lncrna-column", "transcript") == 1
    assert "has no column 'transcript'" in capsys.readouterr().out
    assert run(small_files, "--layout", "round") == 2
