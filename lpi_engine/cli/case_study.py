from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from lpi_engine.cli.data_options import NO_DATA, DataOptions
from lpi_engine.cli.options import NO_METHOD_OPTIONS, MethodOptions, Protocol, Seed, TableFile
from lpi_engine.support.progress import or_terminal


def case_study(
    *,
    data: DataOptions = NO_DATA,
    out: TableFile,
    mask_lncrna: str | None = None,
    mask_protein: str | None = None,
    methods: MethodOptions = NO_METHOD_OPTIONS,
    other: Annotated[tuple[tuple[Path, Path, Path], ...], Parameter(negative=())] = (),
    repeats: int = 10,
    protocol: Protocol = "strict",
    seed: Seed = 0,
) -> None:
    """Mask a molecule and rank by mean scores: of hyadbs, deepgbdt and popularity, unless others are named.

    Args:
        mask_lncrna: The ID of the lncRNA to hide.
        mask_protein: The ID of the protein to hide.
        other: Another dataset's lncRNA, protein and interaction files, to look pairs up in. May be repeated.
        repeats: How many times to train each method.
    """
    import lpi_engine as lpi
    from lpi_engine.project.studies.masked import PAPERS
    from lpi_engine.results.export import check_destination

    check_destination(out, [*data.paths, *(path for paths in other for path in paths)])
    chosen = methods.chosen(*PAPERS)
    with or_terminal(None) as progress:
        reading = progress.part(0, 0.02)
        table = lpi.case_study(
            data.load(reading),
            mask_lncrna=mask_lncrna,
            mask_protein=mask_protein,
            methods=chosen,
            others={
                f"other_{n}": lpi.load_dataset(*paths, progress=reading) for n, paths in enumerate(other, 1)
            },
            repeats=repeats,
            protocol=protocol,
            seed=seed,
            progress=progress.part(0.02, 1),
        )
        lpi.export(table, out)
    print(table.filter(regex="^(lncrna$|protein$|known|recorded_|rank_)").head().to_string(index=False))
    progress.note(f"Wrote {len(table):,} pairs to {out}")
