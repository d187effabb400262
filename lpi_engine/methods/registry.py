"""Every method by name. A method's module is imported when it is first asked for."""

from pkgutil import resolve_name

from lpi_engine.methods.contract import Method
from lpi_engine.support.errors import UsageError

METHODS = {
    "popularity": "lpi_engine.methods.popularity:Popularity",
}


def method_class(name: str) -> type[Method]:
    if name not in METHODS:
        raise UsageError(f"There is no method called {name!r}; choose from {', '.join(METHODS)}.")
    return resolve_name(METHODS[name])


def as_method(method: str | Method) -> Method:
    """A name stands for that method with its default settings. Settings made in Python are checked here."""
    if isinstance(method, str):
        return method_class(method)()
    return method.configured({name: getattr(method, name) for name in method.__struct_fields__})
