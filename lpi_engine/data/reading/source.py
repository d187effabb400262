"""A path or pasted text, unpacked and decoded within the limits."""

import os
import re
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import numpy as np
from charset_normalizer import from_bytes
from msgspec import Struct
from xopen import xopen

from lpi_engine.data import limits
from lpi_engine.data.findings import Refusal
from lpi_engine.data.options import Pasted
from lpi_engine.support.errors import Cancelled, UsageError
from lpi_engine.support.files import PathLike, as_path
from lpi_engine.support.progress import Progress

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "gb18030", "latin_1"]
"""Sequences and IDs read as gibberish in any language, so no reading is rejected for looking messy."""
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
NO_FILE_NAME = re.compile(r"(?s).*[\n\r].*|>.*|[ACGTUNacgtun]{12,}|[A-Z* -]{25,}|[A-Za-z\d* -]{100,}")


class Content(Struct, frozen=True):
    name: str
    """What messages call it."""
    body: str | bytes
    """Text with plain line ends, or a workbook."""
    stem: str = "pasted"


def open_source(source: PathLike | Pasted, role: str, progress: Progress) -> Content:
    if isinstance(source, str) and NO_FILE_NAME.fullmatch(source) and not _exists(source):
        source = Pasted(source)
    if isinstance(source, Pasted):
        name = f"The pasted {role} text"
        limits.enforce(len(source.text), limits.FILE_BYTES, "bytes", name)
        return Content(name, _tidy(source.text.encode(errors="replace").decode("utf-8-sig"), name))
    if not isinstance(source, str | os.PathLike):
        raise UsageError(f"The {role} input is a {type(source).__name__}; give a file name or pasted text.")
    path = as_path(source)
    name = path.name.encode(errors="replace").decode() or str(path)
    body = _read(path, name, progress)
    if body.startswith((ZIP, OLD_EXCEL)):
        return Content(name, body)
    readings = from_bytes(body, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False)
    text = str(min(readings, key=lambda reading: reading.encoding != "utf_8", default=""))
    return Content(name, _tidy(text, name), name.partition(".")[0] or name)


def _exists(text: str) -> bool:
    try:
        return Path(text).exists()
    except OSError:  # too long for a name
        return False


def _tidy(text: str, name: str) -> str:
    if "\0" in text:
        raise Refusal("unreadable", f"{name} is not plain text or a workbook; save it as UTF-8 text.")
    if not text or text.isspace():
        raise Refusal("empty-file", f"{name} is empty; check that it was saved or downloaded in full.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _read(path: Path, name: str, progress: Progress) -> bytes:
    try:
        limits.enforce(path.stat().st_size, limits.FILE_BYTES, "bytes", name)
        with path.open("rb") as file:
            packed = file.read(path.stat().st_size or limits.FILE_BYTES + 1)  # a pipe has no size
    except FileNotFoundError as error:
        raise Refusal("file-not-found", f"{path}: file not found; check its name and folder.") from error
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise Refusal("unreadable", f"{path} could not be opened ({reason}); choose another file.") from error
    try:
        with _unpacked(packed, name) as stream:
            size = _measure(stream, name, progress)
        with _unpacked(packed, name) as stream:
            return stream.read(size)
    except (Refusal, Cancelled, MemoryError):
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise Refusal(
            "damaged-file", f"{name} is damaged or cut short; download or save it again."
        ) from error


def _measure(stream: IO[bytes], name: str, progress: Progress) -> int:
    """A first pass that keeps nothing, so that a file that unpacks past a limit takes little memory."""
    size = records = rows = in_record = 0
    is_fasta = False
    while block := stream.read(2**20):
        progress.check()
        is_fasta = is_fasta if size else block.startswith(b">")
        size += len(block)
        letters = np.frombuffer(block, dtype=np.uint8)  # faster than bytes.count
        records += int((letters[np.flatnonzero(letters[1:] == ord(">"))] == ord("\n")).sum())
        rows += 0 if records or is_fasta else block.count(b"\n")
        in_record = in_record + len(block) if is_fasta and b">" not in block else 0
        limits.enforce(size, limits.FILE_BYTES, "bytes once unpacked", name)
        limits.enforce(records, limits.RECORDS, "records", name)
        limits.enforce(rows, limits.ROWS, "rows", name)
        if in_record > limits.RECORD_CHARACTERS:
            limits.enforce(in_record, max(limits.LETTERS.values()), "letters in one sequence", name)
    return size


def _unpacked(packed: bytes, name: str) -> IO[bytes]:
    """Goes by content, not by extension: browsers unpack a download and leave its .gz in place."""
    if not packed.startswith(ZIP):
        return xopen(BytesIO(packed), "rb", threads=0)
    archive = ZipFile(BytesIO(packed))
    if WORKBOOK_PARTS.intersection(archive.namelist()):
        size = sum(part.file_size for part in archive.infolist())
        limits.enforce(size, limits.WORKBOOK_BYTES, "bytes once unpacked", name)
        return BytesIO(packed)
    members = [member for member in archive.namelist() if not re.search("/$|^__MACOSX/", member)]
    if len(members) != 1:
        raise Refusal(
            "unreadable", f"{name} is an archive of {len(members)} files; unpack it and choose one."
        )
    return archive.open(members[0])
