"""Every method by name. A method's module is imported when it is first asked for."""

from collections.abc import Iterable, Mapping
from pkgutil import resolve_name

from msgspec.structs import asdict

from lpi_engine.methods.contract import Method
from lpi_engine.support.errors import UsageError

DEFAULT = "fusion"
BASELINE = "popularity"
METHODS = {
    "fusion": "lpi_engine.methods.fusion:Fusion",
    "hyadbs": "lpi_engine.methods.hyadbs.blend:HyADBS",
    "deepgbdt": "lpi_engine.methods.deepgbdt.method:DeepGbdt",
    "popularity": "lpi_engine.methods.popularity:Popularity",
    "dnn": "lpi_engine.methods.hyadbs.dnn:Dnn",
    "xgboost": "lpi_engine.methods.hyadbs.boosting:XGBoost",
    "svm": "lpi_engine.methods.hyadbs.svm:Svm",
}


def method_class(name: str) -> type[Method]:
    if name not in METHODS:
        raise UsageError(f"There is no method called {name!r}; choose from {', '.join(METHODS)}.")
    return resolve_name(METHODS[name])


def as_method(method: str | Method) -> Method:
    """A name stands for that method with its default settings. Settings made in Python are checked here."""
    if isinstance(method, str):
        return method_class(method)()
    return method.configured(asdict(method))


def with_settings(names: Iterable[str], settings: Mapping[str, object]) -> list[Method]:
    """Each method takes those of the settings that it has. One that no method has is an error."""
    classes = [method_class(name) for name in dict.fromkeys(names)]
    claimed = {name for kind in classes for name in kind.__struct_fields__}
    return [
        kind.configured(
            {k: v for k, v in settings.items() if k in kind.__struct_fields__ or k not in claimed}
        )
        for kind in classes
    ]
