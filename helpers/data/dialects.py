"""A text file's characters, and what separates its cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from helpers.data.cells import is_missing, is_number
from helpers.data.files import RefusedFileError, tell
from helpers.data.rows import SAMPLE_ROWS, Row, typical_rows

SPACES = " "  # any run of spaces and tabs
GAPS = "  "  # two spaces or more, so that a cell can hold single ones
SEPARATORS = ("\t", ";", "|", ",", "，", SPACES, GAPS)  # of two that fit equally, the first wins

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
_GAP = re.compile(r"[ \t]{2,}|\t")


def read_text(path: Path, encoding: str | None) -> str:
    """A file's text, with line feeds as its only line ends."""
    import chardet

    data = path.read_bytes()
    name = encoding or chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    if name is None:
        raise RefusedFileError(path, "this is not a text table, a spreadsheet or a .mat file.")
    try:
        text = data.decode(name).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise RefusedFileError(
            path, f"cannot be read as {name} ({error}). Pass encoding=, or save it as UTF-8."
        ) from error
    if "\0" in text:
        raise RefusedFileError(path, "it has NUL bytes, so it is damaged or is not a text table.")
    if not encoding and not text.isascii() and not name.lower().startswith("utf"):
        tell(path, f"text read as {name}; if its letters look wrong, pass encoding=.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def lines_of(text: str) -> Iterator[str]:
    """A text's lines, one at a time, without a copy of the whole."""
    return (match[0] for match in re.finditer(r".*\n|.+", text))


def split_rows(lines: Iterable[str], sep: str) -> Iterator[Row]:
    """The rows that are not empty, each with the line on which it starts."""
    if sep == SPACES:
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    elif sep == GAPS:
        lines, sep = (_GAP.sub("\t", line.strip()) + "\n" for line in lines), "\t"
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    line = 1
    for cells in reader:
        if any(cells := [cell.strip() for cell in cells]):
            yield Row(line, cells)
        line = reader.line_num + 1


def find_separator(text: str) -> str:
    """The separator that gives rows of one length and the most cells that are numbers.

    General sniffers look for regularity alone, and 1,5;2,5 is as regular split at its commas.
    """
    lines = list(islice((line for line in lines_of(text[:300_000]) if line.strip()), SAMPLE_ROWS))
    sample = "".join(lines)
    fits = {}
    for sep in SEPARATORS:
        if sep in sample or (sep == SPACES and "\t" in sample):
            try:
                if fit := _fit(list(split_rows(lines, sep))):
                    fits[sep] = fit
            except csv.Error:  # a stray quote, or a cell of absurd length, under this separator
                continue
    # Spaces are common in text, so they have to split numbers only, or be the most regular.
    rival = max((fit[0] for sep, fit in fits.items() if sep not in (SPACES, GAPS)), default=0)
    for sep in fits.keys() & {SPACES, GAPS}:
        regular, numbers = fits[sep]
        if numbers < 1 and (regular <= rival or (regular < 1 and not numbers)):
            del fits[sep]
    return max(fits, key=lambda sep: sum(fits[sep]), default="\t")


def _fit(rows: list[Row]) -> tuple[float, float] | None:
    """The share of rows that have the usual length, and of their cells that are numbers."""
    typical = typical_rows(rows)
    if not typical or len(typical[0].cells) < 2:
        return None
    cells = [cell for row in typical[:20] for cell in row.cells[:100] if not is_missing(cell)]
    regular = sum(len(row.cells) == len(typical[0].cells) for row in rows) / len(rows)
    return regular, sum(map(is_number, cells)) / max(len(cells), 1)
