"""`lpi-gui [PROJECT]`. Worker processes import this module too, so Qt is loaded only inside `main`."""

import gc
import multiprocessing
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lpi_gui.shell.window import Window


def main() -> int:
    multiprocessing.freeze_support()
    from PySide6.QtWidgets import QApplication

    app = QApplication(sys.argv)
    window = launch()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(kind, error, trace)
        window.complain(f"LPI Workbench met a fault of its own ({kind.__name__}: {error}).")

    sys.excepthook = report
    signal.signal(signal.SIGINT, lambda *_: window.close())
    if arguments := app.arguments()[1:]:
        window.open_project(Path(arguments[0]))
    try:
        return app.exec()
    finally:
        window.shut_down()


def launch() -> "Window":
    """Show the window, in an application that already exists."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from lpi_gui.shell.window import Window

    QApplication.setApplicationName("LPI Workbench")
    window = Window()
    # Qt's objects must die on their own thread, and the collector would run on whichever thread allocates.
    gc.disable()
    collector = QTimer(window, interval=2000)
    collector.timeout.connect(lambda: gc.collect())
    # Each call into Qt gives up the interpreter, and should not wait long to get it back from a busy thread.
    sys.setswitchinterval(0.0005)
    window.show()
    QApplication.processEvents()
    window.session.start()
    window.session.background.after(collector.start, window)
    return window
