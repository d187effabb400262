"""The example in docs/own-method.md, installed as its readers would."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pandas as pd

PAGE = Path(__file__).parents[3] / "docs" / "own-method.md"
SESSION = """
import sys
from lpi_engine.cli import main

data = [f"--{name}={path}" for name, path in zip(("lncrna", "protein", "interactions"), sys.argv[1:])]
assert not main(["methods"])
assert not main(["evaluate", *data, "--method=gc-vote", "--setting=voters=10", "--out=out"])
assert not main(["train", *data, "--method=gc-vote", "--out=model.lpi"])
assert not main(["predict", "--model=model.lpi", "--top=3", "--out=top.tsv"])
assert main(["train", *data, "--method=broken", "--out=none.lpi"]) == 2
"""


def test_the_documented_method_works_in_every_command_beside_a_broken_one(small_files, tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL))
    assert len(blocks["python"].splitlines()) <= 30
    (tmp_path / "gc_vote.py").write_text(blocks["python"])
    ((group, points),) = tomllib.loads(blocks["toml"])["project"]["entry-points"].items()
    points |= {"broken": "no_such_module:Method", "popularity": "gc_vote:GcVote"}
    (record := tmp_path / "gc_vote-1.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: gc-vote\nVersion: 1\n")
    (record / "entry_points.txt").write_text("\n".join([f"[{group}]", *map(" = ".join, points.items())]))

    done = subprocess.run(
        [sys.executable, "-c", SESSION, *small_files],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert re.search(r"^gc-vote +What lncRNAs", done.stdout, re.MULTILINE)
    assert re.search(r"^popularity +The baseline", done.stdout, re.MULTILINE)
    assert done.stderr.count("broken could not be loaded from no_such_module:Method") == 2
    assert "Traceback" not in done.stderr
    summary = pd.read_csv(tmp_path / "out" / "summary.tsv", sep="\t").set_index("cv")
    assert summary.auc["lncrna"] > 0.55
    assert list(summary.note[["protein", "both"]]) == ["not applicable"] * 2
    assert len(pd.read_csv(tmp_path / "top.tsv", sep="\t")) > 100
