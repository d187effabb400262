"""Build the wheel and run the demo from it, away from the checkout: python packaging/check_wheel.py

The libraries come from the running Python's environment, so nothing large is downloaded.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
DEMO = """
import sys, lpi_engine.cli, lpi_gui.app, lpi_resources
assert all(each.__file__.startswith(sys.argv[1]) for each in (lpi_engine, lpi_gui, lpi_resources))
sys.exit(lpi_engine.cli.main(["demo"]))
"""


def main(scratch):
    source, site = scratch / "source", scratch / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build"))
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, source], check=True
    )

    for folder, package in {
        "lpi_engine": "lpi_engine",
        "lpi_gui": "lpi_gui",
        "resources": "lpi_resources",
    }.items():
        files = (path.relative_to(source / folder) for path in (source / folder).rglob("*") if path.is_file())
        if missing := [file for file in files if not (site / package / file).is_file()]:
            sys.exit(f"The wheel lacks {missing} of {folder}.")

    # -S keeps an editable install of the checkout from answering in the wheel's place.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    subprocess.run(
        [sys.executable, "-S", "-c", DEMO, site],
        cwd=scratch,
        env=os.environ | {"PYTHONPATH": path},
        check=True,
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
