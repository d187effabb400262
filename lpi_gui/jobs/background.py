"""A thread for light work, such as importing, reading or sorting, and the way back from any thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from lpi_engine.support.errors import LpiError


class Background(QObject):
    failed = Signal(str)
    _posted = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._pool, self._open = ThreadPoolExecutor(1, name), True
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, action: Callable[[], object]) -> None:
        """From any thread, have the window's thread do something."""
        self._posted.emit(action)

    def run(
        self,
        work: Callable[[], Any],
        done: Callable[[Any], object] = lambda result: None,
        owner: QObject | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> Future:
        """Work is done in the order given. Its result is dropped if `owner` is gone by then."""

        def finish(future: Future) -> None:
            if future.cancelled() or not isValid(owner or self):
                return
            try:
                result = future.result()
            except LpiError as error:
                (failed or self.failed.emit)(str(error))
            else:
                done(result)

        future = self._pool.submit(work)
        future.add_done_callback(lambda future: self.post(lambda: finish(future)))
        return future

    def after(self, action: Callable[[], object], owner: QObject) -> None:
        """On the window's thread, once the work given so far is done."""
        self.run(lambda: None, lambda _: action(), owner)

    def wait(self) -> None:
        self._pool.submit(lambda: None).result()

    def close(self) -> None:
        self._open = False
        self._pool.shutdown()

    def _deliver(self, action: Callable[[], object]) -> None:
        if self._open:
            action()
