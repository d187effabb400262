from pathlib import Path

from lpi_engine.cli.options import Seed
from lpi_engine.support.files import refuse_overwrite
from lpi_engine.support.progress import or_terminal


def train_sites(
    *,
    out: Path,
    bound: Path | None = None,
    unbound: Path | None = None,
    name: str | None = None,
    windows: Path | None = None,
    seed: Seed = 0,
) -> None:
    """Fit site models to your own bound and unbound sequences, for --site-models.

    Args:
        out: The file to write, such as sites.lpi.
        bound: Sequences around one protein's peaks.
        unbound: Sequences from the same kind of RNA that it does not bind.
        name: That protein's gene symbol.
        windows: For many proteins: a table of protein and sequence. Call unbound rows background.
    """
    import lpi_engine as lpi
    from lpi_engine.data.findings import counted

    refuse_overwrite([out], [bound, unbound, windows])
    with or_terminal(None) as progress:
        models = lpi.train_sites(
            windows, bound=bound, unbound=unbound, name=name, seed=seed, progress=progress
        )
        models.save(out)
        progress.note(f"Saved {counted(len(models.proteins), 'site model')} as {out}")
