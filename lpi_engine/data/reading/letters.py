"""From a sequence as it was written to the letters that Molecules holds."""

import re
import string
from collections import defaultdict
from unicodedata import normalize

from lpi_engine.data import limits
from lpi_engine.data.findings import Findings, Refusal, counted, examples, quoted
from lpi_engine.data.molecules import NOUNS, Kind

COMMENT = re.compile(r"^[ \t]*[#;!].*", re.MULTILINE)
ENDS = re.compile(r"[35]['\u2019\u2032]")
LAYOUT = re.compile(r"(?<!\S)\d+(?!\S)|[\s\u200b\ufeff\xad\x1a]+|(?<!\S)//(?!\S)")
GAPS = re.compile(r"[-.~\u2013]+")
NO_SEQUENCE = re.compile(r"(?i)\s*(sequence unavailable|no sequence\b.*)\s*")
THREE_LETTERS = re.compile(r"\s*([A-Z][a-z]{2}[\s-]*){4}")
STRAY_LINE = re.compile(r"(?m)^(?: *[A-Z][a-z]{1,8} +[a-z]+.*|(?<=\n)[A-Za-z]{2,9}(?= *\n[A-Z]{40}))")
"""Words, or a short name between full lines. Any letter is a residue, so nothing else shows them up."""
AMBIGUOUS_BASES = re.compile("[RYKMSWBDHVX]")

UNKNOWN: dict[Kind, str] = {"lncrna": "N", "protein": "X"}
FOREIGN: dict[Kind, re.Pattern[str]] = {
    "lncrna": re.compile("[^ACGTUNRYKMSWBDHVX]"),
    "protein": re.compile("[^A-Z*]"),
}
PERMITTED: dict[Kind, str] = {"lncrna": "A, C, G, T, U and ambiguity codes", "protein": "the letters A to Z"}
CHANGES = {
    "gaps-removed": "removed gaps from",
    "ambiguous-bases": "read ambiguity codes as N in",
    "inner-stops": "read stops (*) before the end as unknown residues (X) in",
}


def _translation(written: str, meant: str) -> bytes:
    """Anything else becomes zero."""
    pairs = dict(zip((written + written.lower()).encode(), (meant * 2).encode(), strict=True))
    return bytes(pairs.get(byte, 0) for byte in range(256))


PLAIN: dict[Kind, bytes] = {
    "lncrna": _translation("ACGTUN", "ACGUUN"),
    "protein": _translation(string.ascii_uppercase, string.ascii_uppercase),
}


def is_nucleic(text: str, shortest: int = 1) -> bool:
    """Repeats of glycine and alanine are real peptides, so three kinds of base must occur."""
    letters = text[:300].encode("ascii", "ignore").translate(PLAIN["lncrna"], b"\n -.0123456789")
    return (
        len(letters) >= shortest
        and letters.count(0) <= len(letters) / 10
        and sum(base in letters for base in b"ACGU") >= 3
    )


def wrong_kind(place: str, expected: Kind) -> Refusal:
    found = "protein" if expected == "lncrna" else "DNA or RNA"
    remedy = "nucleotide" if expected == "lncrna" else "amino-acid"
    message = f"{place} looks like {found}, not like a {NOUNS[expected]}; give {remedy} sequences here."
    return Refusal("wrong-kind", message)


class Cleaner:
    """Cleans one file's sequences, and remembers what it changed."""

    def __init__(self, kind: Kind, name: str) -> None:
        self.kind, self.name = kind, name
        self.changed: defaultdict[str, list[str]] = defaultdict(list)

    def clean(self, text: str, identifier: str) -> str | None:
        """None for a sequence of the other kind."""
        if NO_SEQUENCE.fullmatch(text):  # as BioMart writes
            return ""
        if self.kind == "protein":
            self._refuse_words(text, identifier)
        letters = text.encode("ascii", "replace").translate(PLAIN[self.kind], b"\n \t").decode()
        if "\0" in letters:
            limits.enforce(len(text), limits.RECORD_CHARACTERS, "characters", self._place(identifier))
            if (repaired := self._repair(text, identifier)) is None:
                return None
            letters = repaired
        if self.kind == "protein" and is_nucleic(letters, 30):
            return None
        if len(letters) > limits.LETTERS[self.kind]:
            limits.enforce(len(letters), limits.LETTERS[self.kind], "letters", self._place(identifier))
        return letters

    def report(self, findings: Findings) -> None:
        for code, ids in self.changed.items():
            note = findings.warn if code == "inner-stops" else findings.info
            note(code, f"{self.name}: {CHANGES[code]} {counted(len(ids), 'sequence')} ({examples(ids)}).")

    def _refuse_words(self, text: str, identifier: str) -> None:
        if THREE_LETTERS.match(text):
            message = f"{self._place(identifier)} is in three-letter code; write one letter for each residue."
            raise Refusal("bad-letters", message)
        if stray := STRAY_LINE.search(COMMENT.sub("", text)):
            raise Refusal(
                "missing-header",
                f"{self._place(identifier)} has the line {quoted(stray[0])} among its residues; "
                "remove it, or put > before it if it names the next protein.",
            )

    def _place(self, identifier: str) -> str:
        return f"{self.name}: {quoted(identifier)}"

    def _repair(self, text: str, identifier: str) -> str | None:
        text = COMMENT.sub("", text)
        if ENDS.match(text.lstrip()) and text.lstrip()[0] == "3":
            raise Refusal("bad-letters", f"{self._place(identifier)} is written from 3' to 5'; reverse it.")
        text, ends = ENDS.subn("", text)
        letters, gaps = GAPS.subn("", LAYOUT.sub("", normalize("NFKC", text)).upper())
        letters = letters.rstrip("*")
        foreign = FOREIGN[self.kind].findall(letters)
        if self.kind == "lncrna":
            letters, ambiguous = AMBIGUOUS_BASES.subn("N", letters.replace("T", "U"))
            unlike_bases = ambiguous - text.upper().count("X") + sum(map(str.isalpha, foreign))
            if unlike_bases > max(2, len(letters) / 4):
                return None
            if ambiguous:
                self.changed["ambiguous-bases"].append(identifier)
        if foreign:
            remedy = "start each header on a line of its own" if ">" in foreign else "correct or remove it"
            raise Refusal(
                "bad-letters",
                f"{self._place(identifier)} has {foreign[0]!r} at position {letters.find(foreign[0]) + 1:,}, "
                f"where only {PERMITTED[self.kind]} are allowed; {remedy}.",
            )
        if gaps > ends:
            self.changed["gaps-removed"].append(identifier)
        if "*" in letters:
            self.changed["inner-stops"].append(identifier)
        return letters.replace("*", "X")
