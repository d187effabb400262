"""Keeping one method's failure from costing the other methods' results."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from lpi_engine.support.errors import Cancelled, LpiError

P = ParamSpec("P")
T = TypeVar("T")


def attempt(work: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T | Exception:
    try:
        return work(*arguments, **named)
    except Cancelled:
        raise
    except Exception as error:  # a method may be anybody's code
        return error


def failure(error: Exception) -> str:
    """As it stands in place of a result."""
    text = str(error) if isinstance(error, LpiError) else f"{type(error).__name__}: {error}"
    return f"failed: {' '.join(text.split())}"
