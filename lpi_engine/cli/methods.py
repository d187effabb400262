import sys


def methods(name: str | None = None, /) -> None:
    """List the methods, or describe one and its settings.

    Args:
        name: The method to describe.
    """
    from lpi_engine.methods.contract import titled
    from lpi_engine.methods.registry import method_class, usable_methods
    from lpi_engine.support.settings import described

    listed = (
        {name: method_class(name)} if name else usable_methods(lambda error: print(error, file=sys.stderr))
    )
    for each, kind in listed.items():
        print(f"{each:<11} {titled(kind.summary, kind.adaptation)}")
    if name:
        print(*(f"  {line}" for line in listed[name].facts()), sep="\n")
        for setting, default, description in described(listed[name]):
            print(f"  {f'{setting}={default}':<28} {description}")
