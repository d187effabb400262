import sys

from lpi_engine.cli.options import ModelFile, TableFile


def selected(*, model: ModelFile, out: TableFile | None = None) -> None:
    """Show or write the features that a hyadbs model selected, with their weights."""
    import lpi_engine as lpi
    from lpi_engine.results.export import check_destination

    if out:
        check_destination(out, [model])
    table = lpi.selected_features(lpi.load_model(model))
    if out:
        lpi.export(table, out)
        print(f"Wrote {len(table):,} features to {out}", file=sys.stderr)
    else:
        print(table.to_string(index=False, float_format="{:.4g}".format))
