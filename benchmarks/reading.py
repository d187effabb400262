"""Load time and memory for made-up files, beside the usual libraries: python benchmarks/reading.py"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from Bio import SeqIO
from scipy.sparse import csr_array

from lpi_engine import Progress, load_dataset, read_molecules

PROTEINS = 200


def write_fasta(path, titles, alphabet, length, rng):
    pool = rng.choice(np.frombuffer(alphabet, np.uint8), 10_000_000).tobytes()
    with path.open("wb") as file:
        for title in titles:
            start = rng.integers(len(pool) - 2 * length)
            stop = start + rng.integers(length // 5, 9 * length // 5)
            lines = (pool[at : min(at + 60, stop)] for at in range(start, stop, 60))
            file.write(b"\n".join([b">" + title.encode(), *lines, b""]))


def write_files(folder, transcripts, rows):
    rng = np.random.default_rng(0)
    titles = (
        f"ENST{i:011}.1|ENSG{i // 4:011}.1|-|-|G{i // 4}-20{i % 4}|G{i // 4}|1|" for i in range(transcripts)
    )
    write_fasta(folder / "lncrna.fa", titles, b"ACGT", 1450, rng)
    write_fasta(folder / "protein.fa", (f"P{i}" for i in range(PROTEINS)), b"ACDEFGHIKLMNPQRSTVWY", 500, rng)
    cells = rng.choice(transcripts * PROTEINS, rows, replace=False).tolist()
    lines = (f"ENST{cell // PROTEINS:011}.1\tP{cell % PROTEINS}\t{int(cell % 7 > 0)}\n" for cell in cells)
    (folder / "pairs.tsv").write_text("lncrna\tprotein\tlabel\n" + "".join(lines))


def our_sequences(folder):
    return len(read_molecules(folder / "lncrna.fa", "lncrna", Progress()))


def peer_sequences(folder):
    return len(parsed(folder / "lncrna.fa"))


def parsed(path):
    return {r.id.partition("|")[0]: str(r.seq).upper().replace("T", "U") for r in SeqIO.parse(path, "fasta")}


def our_dataset(folder):
    files = (folder / name for name in ("lncrna.fa", "protein.fa", "pairs.tsv"))
    return load_dataset(*files, progress=Progress()).known.nnz


def peer_dataset(folder):
    """Told the layout, and checks nothing."""
    sides = {name: parsed(folder / f"{name}.fa") for name in ("lncrna", "protein")}
    pairs = pd.read_csv(folder / "pairs.tsv", sep="\t", dtype=str, keep_default_na=False).query(
        "label == '1'"
    )
    places = tuple(pd.Index(list(side)).get_indexer(pairs[name]) for name, side in sides.items())
    return csr_array((np.ones(len(pairs), bool), places)).nnz


def timed(work, folder):
    start, cpu = time.perf_counter(), time.process_time()
    count = work(folder)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return (
        count,
        f"{time.perf_counter() - start:.2f} s ({time.process_time() - cpu:.2f} s CPU), {peak:,.0f} MB",
    )


def alone(function, *arguments):
    """In a process of its own, so that peak memory is this job's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    print("| Input | LPI Workbench | Biopython and pandas, unchecked |\n|---|---|---|")
    for transcripts, rows in (5_000, 100_000), (20_000, 1_000_000), (200_000, 1_000_000):
        with TemporaryDirectory() as name:
            alone(write_files, folder := Path(name), transcripts, rows)
            size = f"{transcripts:,} transcripts ({(folder / 'lncrna.fa').stat().st_size / 1e6:.0f} MB)"
            jobs = {
                size: (our_sequences, peer_sequences),
                f"The same with {rows:,} rows": (our_dataset, peer_dataset),
            }
            for label, both in jobs.items():
                (count, ours), (expected, peer) = (alone(timed, work, folder) for work in both)
                assert count == expected
                print(f"| {label} | {ours} | {peer} |", flush=True)


if __name__ == "__main__":
    main()
