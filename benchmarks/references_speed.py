"""From a pasted sequence to a ranked, named list: the first time, and after that.

    LPI_DATA_MIRROR=FOLDER python benchmarks/references_speed.py

The cache starts empty, apart from ESM-2's own download. The app's figures run from the click to the table.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

RNG = np.random.default_rng()


def sequence(length=2000):
    return "".join(RNG.choice(list("ACGU"), length))


def command(*words):
    started = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("lpi"), *words], check=True, capture_output=True)
    return time.perf_counter() - started


def in_the_app():
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from lpi_gui.app import launch

    app, window = QApplication([]), launch()

    def wait(condition):
        started = time.perf_counter()
        while not condition():
            app.processEvents(QEventLoop.ProcessEventsFlag.AllEvents, 5)
            time.sleep(0.002)
        return time.perf_counter() - started

    times = []
    for _ in range(6):
        window.show_start()
        wait(lambda: hasattr(window.session, "jobs"))
        window.start.paste.editor.setPlainText(sequence())
        wait(lambda: not window.session.jobs.busy)
        window.start.paste.go.click()
        times.append(wait(lambda: getattr(window.page, "view", None)))
    window.shut_down()
    return times[0], np.median(times[1:])


def main():
    with TemporaryDirectory() as folder:
        os.environ.update(LPI_CACHE_DIR=f"{folder}/cache", LPI_HOME=folder, QT_QPA_PLATFORM="offscreen")
        words = "predict", "--reference=human", f"--out={folder}/list.tsv"
        rows = {
            "`lpi predict`, empty cache": command(*words, f"--lncrna={sequence()}"),
            "`lpi predict`, after that": command(*words, f"--lncrna={sequence()}"),
            "`lpi regions`": command("regions", f"--lncrna={sequence()}", f"--out={folder}/regions.bed"),
        }
        rows |= dict(
            zip(
                ("The app, first in a new project", "The app, later ones (median)"), in_the_app(), strict=True
            )
        )
    print("| One lncRNA of 2,000 nt | Seconds |\n|---|---|")
    for title, seconds in rows.items():
        print(f"| {title} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
