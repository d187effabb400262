"""How soon the window appears, and its longest pauses: python benchmarks/window.py DATA/sets/maize"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

SHOWN = "app.processEvents(); print(flush=True); import os; os._exit(0)"
OPENING = "from PySide6.QtWidgets import QApplication, QMainWindow; app = QApplication([]); "
FIRST_WINDOWS = {
    "An empty Qt window": OPENING + "window = QMainWindow(); window.show(); " + SHOWN,
    "LPI Workbench": OPENING + "from lpi_gui.app import launch; window = launch(); " + SHOWN,
}


def seconds_to_window(program):
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        return time.perf_counter() - started


class Stopwatch:
    """A timer asks for a tick every 2 ms. The longest gap between ticks is the longest pause."""

    def __init__(self):
        from PySide6.QtCore import Qt, QTimer

        self.timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=self.tick)
        self.reset()
        self.timer.start()

    def reset(self):
        self.last, self.longest = (time.perf_counter(), time.process_time()), (0, 0)

    def tick(self):
        now = time.perf_counter(), time.process_time()
        gap = now[0] - self.last[0]
        # On a busy machine, the pause without the time spent waiting for a core says more.
        working = min(gap, now[1] - self.last[1])
        self.last, self.longest = now, (max(self.longest[0], gap), max(self.longest[1], working))

    def until(self, condition=lambda: True):
        from PySide6.QtCore import QEventLoop, QTimer

        loop = QEventLoop()
        while True:
            QTimer.singleShot(20, loop.quit)
            loop.exec()
            if condition():
                return

    @contextmanager
    def row(self, title):
        started = time.perf_counter()
        self.reset()
        yield
        self.until()
        pauses = " | ".join(f"{1000 * seconds:.0f}" for seconds in self.longest)
        print(f"| {title} | {time.perf_counter() - started:.1f} | {pauses} |", flush=True)


def exercise(window, folder, scratch):
    from PySide6.QtCore import QPointF, Qt

    from lpi_engine.project.history.jobs import Job

    watch, session = Stopwatch(), window.session

    def view(number=None):
        if number:
            window.show_entry(number)
        watch.until(lambda: window.page.view or window.entry.state == "failed")
        assert window.page.view, window.entry.summary
        return window.page.view

    with watch.row("Load the libraries and open the wizard"):
        window.begin("unknown")
        watch.until(lambda: window.page is not window.start)
    wizard = window.page
    with watch.row("Check the data"):
        for slot, name in zip(
            wizard.data.slots.values(), ("lncrna.fasta", "protein.fasta", "interactions.tsv"), strict=True
        ):
            slot.set(str(folder / name))
        watch.until(wizard.next.isEnabled)
        wizard.next.click()
    with watch.row("Train fusion, rank, and show the candidates"):
        wizard.next.click()
        ranking = view()
    with watch.row("During the evaluation: draw 5,000 edges"):
        network = ranking.turn_to("Network")
        watch.until()
        network.slider.setValue(network.slider.maximum())
        watch.until(lambda: network.graph and network.graph.number_of_edges() == 5000)
    with watch.row("During the evaluation: 20 zooms and 20 drags of them"):
        for step in range(20):
            network.canvas.stage.scaleBy((0.95, 0.95))
            watch.until()
            network.canvas.move_node(0, QPointF(step, -step))
            watch.until()
    with watch.row("Finish the evaluation, and show its curves"):
        view(4)
    with watch.row("Show the data and its matrix"):
        data = view(1)
        watch.until()
        data.turn_to("Matrix")
    with watch.row("Make and show a table of 14,891 features"):
        job = Job(
            "features", None, {"sequences": str(folder / "lncrna.fasta")}, {}, {"feature_set": "pyfeat-rna"}
        )
        view(session.add(job, "features"))
    with watch.row("Train hyadbs for 10 s, then cancel"):
        number, end = session.add(Job("train", 1, methods={"hyadbs": {}}), "hyadbs"), time.perf_counter() + 10
        window.show_entry(number)
        watch.until(lambda: time.perf_counter() > end)
        session.cancel(number)

    import numpy as np

    count = -(-(10**6) // (folder / "protein.fasta").read_text().count(">"))
    letters = np.random.default_rng(0).choice(np.frombuffer(b"ACGU", np.uint8), (count, 60))
    (scratch / "many.fasta").write_bytes(
        b"".join(b">n%d\n%s\n" % (i, row.tobytes()) for i, row in enumerate(letters))
    )
    with watch.row("Rank a million pairs by popularity, and show them"):
        model = session.add(Job("train", 1, methods={"popularity": {}}), "popularity")
        candidates = view(
            session.add(Job("predict", model, {"lncrna": str(scratch / "many.fasta")}), "many")
        ).candidates
    table, arranged = candidates.table, []
    table.arranged.connect(lambda: arranged.append(True))
    for title, action in {
        "Sort them by lncRNA": lambda: table.sortByColumn(2, Qt.SortOrder.DescendingOrder),
        "Search them": lambda: candidates.search.setText("n1"),
        "Clear the search": candidates.search.clear,
    }.items():
        with watch.row(title):
            arranged.clear()
            action()
            watch.until(lambda: arranged)
    with watch.row("Select all, and scroll through them in 20 steps"):
        table.selectAll()
        for step in range(20):
            table.verticalScrollBar().setValue(step * len(table.rows) // 19)
            watch.until()


def main(folder):
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as scratch:
        os.environ["LPI_HOME"] = scratch
        print("| First window, from the start of Python | Median of 5, s |\n|---|---|")
        for title, program in FIRST_WINDOWS.items():
            print(f"| {title} | {median(seconds_to_window(program) for _ in range(5)):.2f} |")

        from PySide6.QtWidgets import QApplication

        from lpi_gui.app import launch

        app, window = QApplication([]), launch()
        window.resize(1366, 730)
        print(
            f"\n| On {folder.name} ({app.platformName()}) | Took, s | Longest pause, ms | In CPU time, ms |"
        )
        print("|---|---|---|---|")
        try:
            exercise(window, folder, Path(scratch))
        finally:
            window.shut_down()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
