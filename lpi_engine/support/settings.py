"""Settings are structs whose fields declare their type, limits and description once."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

import msgspec

from lpi_engine.support.errors import UsageError

S = TypeVar("S", bound=msgspec.Struct)


def checked(kind: type[S], values: Mapping[str, Any], title: str) -> S:
    """Settings from values that may be text. A struct's own constructor checks nothing."""
    plain = msgspec.to_builtins(dict(values), enc_hook=lambda number: number.item())  # NumPy's scalars
    try:
        return msgspec.convert(plain, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).replace("`", "").partition(" - at $.")
        if problem.startswith("Object contains unknown field"):
            raise UsageError(
                f"{title} has no setting called {problem.split()[-1]}; "
                f"it has {', '.join(kind.__struct_fields__) or 'none'}."
            ) from error
        raise UsageError(f"Correct the setting {place} of {title}: {_plain(problem)}.") from error


def described(kind: type[msgspec.Struct]) -> list[tuple[str, object, str]]:
    """Each setting's name, default and description."""
    return [
        (field.name, field.default, get_args(field.type)[1].description)
        for field in msgspec.structs.fields(kind)
    ]


def _plain(problem: str) -> str:
    words = {
        "int": "a whole number",
        "float": "a number",
        "bool": "true or false",
        "str": "text",
        ">=": "of at least",
        "<=": "of at most",
        ">": "above",
        "<": "below",
        "Invalid": "there is no such",
        "enum": "",
    }
    text = " ".join(filter(None, (words.get(word, word) for word in problem.partition(", got")[0].split())))
    return text[0].lower() + text[1:]
