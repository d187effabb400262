"""The one object through which a job reports its progress and learns that it was cancelled."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from threading import Event
from typing import TypeVar

from lpi_engine.support.errors import Cancelled

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """Silent by default. The callbacks may be called from any thread."""

    on_update: Callable[[float, str], None] = lambda fraction, activity: None
    on_note: Callable[[str], None] = lambda message: None
    cancel: Event = field(default_factory=Event)

    def update(self, fraction: float, activity: str) -> None:
        self.on_update(fraction, activity)
        self.check()

    def check(self) -> None:
        if self.cancel.is_set():
            raise Cancelled

    def note(self, message: str) -> None:
        """Tell the user something that should outlast the progress bar."""
        self.on_note(message)

    def part(self, start: float, end: float) -> "Progress":
        """For a step that takes up this stretch of the whole job."""
        return replace(self, on_update=lambda done, text: self.on_update(start + done * (end - start), text))

    def each(self, items: Collection[T], activity: str) -> Iterator[T]:
        for done, item in enumerate(items):
            self.update(done / len(items), activity)
            yield item


@contextmanager
def or_terminal(progress: Progress | None) -> Iterator[Progress]:
    """The caller's own object or, without one, a bar and notes on standard error."""
    if progress is not None:
        yield progress
        return

    from rich import progress as bars
    from rich.console import Console

    console = Console(file=sys.stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.description}", markup=False),
    )
    hidden = not (console.is_terminal or console.is_jupyter)
    with bars.Progress(
        *columns, console=console, transient=True, disable=hidden, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Starting", total=1)
        yield Progress(lambda done, text: bar.update(task, completed=done, description=text), console.print)
