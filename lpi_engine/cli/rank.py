from lpi_engine.cli.data_options import DataOptions
from lpi_engine.cli.options import NO_METHOD_OPTIONS, By, MethodOptions, Protocol, Seed, TableFile, deliver
from lpi_engine.support.progress import or_terminal


def rank(
    *,
    data: DataOptions,
    out: TableFile,
    mask_lncrna: str | None = None,
    mask_protein: str | None = None,
    methods: MethodOptions = NO_METHOD_OPTIONS,
    by: By = "score",
    protocol: Protocol = "strict",
    seed: Seed = 0,
) -> None:
    """Hide one molecule's interactions, train without them and rank its candidates.

    Args:
        mask_lncrna: The ID of the lncRNA to hide.
        mask_protein: The ID of the protein to hide.
    """
    import lpi_engine as lpi
    from lpi_engine.results.export import check_destination

    check_destination(out, data.paths)
    chosen = methods.chosen()
    with or_terminal(None) as progress:
        table = lpi.rank(
            data.load(progress.part(0, 0.05)),
            mask_lncrna=mask_lncrna,
            mask_protein=mask_protein,
            methods=chosen,
            by=by,
            protocol=protocol,
            seed=seed,
            progress=progress.part(0.05, 1),
        )
        progress.note(
            f"The top ten hold {table.known.head(10).sum()} of its {table.known.sum():,} hidden partners."
        )
        deliver(table, out, progress)
