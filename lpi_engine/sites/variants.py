"""What a deletion, a mutant or an isoform loses or gains beside the original."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from lpi_engine.data.findings import quoted
from lpi_engine.data.loading import Source, read_molecules
from lpi_engine.data.molecules import Molecules
from lpi_engine.sites.scanning import Profile, Scanner
from lpi_engine.sites.tables import Columns, as_table
from lpi_engine.support.errors import DataError, UsageError
from lpi_engine.support.files import PathLike
from lpi_engine.support.progress import Progress, or_terminal


def compare_variants(
    lncrna: Source,
    variant: Source | None = None,
    delete: Sequence[str] | str = (),
    *,
    motifs: PathLike | None = None,
    site_models: PathLike | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """A row for each variant and protein, the greatest loss first. Each of `delete`, as "101-200", is one."""
    deletions = list(dict.fromkeys([delete] if isinstance(delete, str) else delete))
    if variant is None and not deletions:
        raise UsageError("Give the sequence of a variant, or a stretch to delete such as 101-200.")
    with or_terminal(progress) as progress:
        original = read_molecules(lncrna, "lncrna", progress.part(0, 0))
        if len(original) > 1:
            raise DataError(f"The original must be one lncRNA, and {len(original):,} were given; keep one.")
        variants = [(f"deletion {text.strip()}", _deleted(original.sequences[0], text)) for text in deletions]
        if variant is not None:
            given = read_molecules(variant, "lncrna", progress.part(0, 0))
            variants += zip(given.ids, given.sequences, strict=True)
        scanner = Scanner(motifs, site_models, progress.part(0, 0))
        before = _totals(scanner.profile(original.sequences[0]))
        parts = [
            _changes(name, before, _totals(scanner.profile(sequence)))
            for name, sequence in progress.each(variants, "Scanning for sites")
        ]
    repeated: Molecules = original.take([0] * len(parts))
    return as_table(parts, repeated, scanner)


def _deleted(sequence: str, text: str) -> str:
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–:]|\.\.)\s*(\d{1,9})\s*", text.replace(",", ""))
    start, end = map(int, found.groups()) if found else (0, 0)
    if not 1 <= start <= end <= len(sequence) or end - start + 1 == len(sequence):
        raise UsageError(
            f"{quoted(text)} is not a part of the lncRNA; write START-END, within 1-{len(sequence)}."
        )
    return sequence[: start - 1] + sequence[end:]


def _totals(profile: Profile) -> Columns:
    return {
        "clip_score": profile.clip.mean(axis=0, dtype=float),
        "clip_peak": profile.clip.max(axis=0).astype(float),
        "motif_hits": profile.hit_counts,
    }


def _changes(name: str, before: Columns, after: Columns) -> Columns:
    columns: Columns = {}
    for measure, values in after.items():
        columns |= {f"{measure}_original": before[measure], f"{measure}_change": values - before[measure]}
    order = np.lexsort((columns["motif_hits_change"], columns["clip_score_change"]))
    rows = {title: values[order] for title, values in columns.items()}
    return {"variant": np.full(len(order), name, dtype=object), "protein": order, **rows}
