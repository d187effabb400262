from pathlib import Path

from lpi_engine.cli.data_options import DataOptions
from lpi_engine.cli.options import NO_METHOD_OPTIONS, MethodOptions, Seed
from lpi_engine.support.errors import UsageError
from lpi_engine.support.files import refuse_overwrite
from lpi_engine.support.progress import or_terminal


def train(
    *, data: DataOptions, out: Path, methods: MethodOptions = NO_METHOD_OPTIONS, seed: Seed = 0
) -> None:
    """Learn from known interactions, and save the model.

    Args:
        out: The model file to write, such as model.lpi.
    """
    import lpi_engine as lpi

    refuse_overwrite([out], data.paths)
    method, *others = methods.chosen()
    if others:
        raise UsageError("A model holds one method; give --method once.")
    with or_terminal(None) as progress:
        model = lpi.train(data.load(progress.part(0, 0.05)), method, seed, progress=progress.part(0.05, 1))
        model.save(out)
        progress.note(f"Trained {method.name} on {model.data}. Saved the model as {out}")
