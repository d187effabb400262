"""What the data check has to say."""

from collections.abc import Callable, Collection
from itertools import islice
from typing import Literal

from msgspec import Struct

from lpi_engine.support.errors import DataError


class Finding(Struct, frozen=True):
    level: Literal["info", "warning", "error"]
    """An error stops the run."""
    code: str
    message: str


class Refusal(DataError):
    """An error finding, raised where reading cannot go on."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.finding = Finding("error", code, message)

    def __str__(self) -> str:
        return self.finding.message


class Findings(list[Finding]):
    def info(self, code: str, message: str) -> None:
        self.append(Finding("info", code, message))

    def warn(self, code: str, message: str) -> None:
        self.append(Finding("warning", code, message))


def quoted(text: str) -> str:
    """The user's text, fit for one line of a message."""
    return repr(text if len(text) <= 50 else f"{text[:47]}...")


def examples(items: Collection[str], show: Callable[[str], str] = quoted, most: int = 3) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(show, islice(items, most))) + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
