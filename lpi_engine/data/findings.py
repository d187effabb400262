"""What the data check has to say."""

from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    level: Literal["info", "warning", "error"]
    """An error stops the run."""
    code: str
    message: str
