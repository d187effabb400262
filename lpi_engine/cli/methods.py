def methods(name: str | None = None, /) -> None:
    """List the methods, or the settings of one.

    Args:
        name: The method whose settings to list.
    """
    from lpi_engine.methods.registry import METHODS, method_class
    from lpi_engine.support.settings import described

    for each in [name] if name else METHODS:
        print(f"{each:<12}{method_class(each).summary}")
    if name:
        for setting, default, description in described(method_class(name)):
            print(f"  {f'{setting}={default}':<28} {description}")
