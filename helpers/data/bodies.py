"""The rows of data below a text table's header, with every row's length accounted for."""

import csv
import io
import re
import warnings
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from helpers.data.cells import MISSING, is_missing, is_number
from helpers.data.dialects import GAPS, SPACES, lines_of, split_rows
from helpers.data.files import MAX_VALUES, RefusedFileError, check_limit, listing, tell
from helpers.data.headers import Layout
from helpers.data.rows import Row

_END = "\x03"  # a last row of our own, which only an unclosed quotation swallows


def read_body(
    path: Path, text: str, sep: str, layout: Layout, decimal: str | None, proven: set[str]
) -> pd.DataFrame:
    """Parse in one pass where every row is whole, and otherwise go through the rows first."""
    first, width = layout.data[0], layout.width
    body = text[sum(map(len, islice(lines_of(text), first.line - 1))) :]
    if len(body) > MAX_VALUES // width:
        check_limit(path, body.count("\n") * width, MAX_VALUES, "cells")

    table = None
    if len(first.cells) == width and sep != GAPS and sep.isascii():
        try:
            table = _parse(body, sep, decimal, proven)
        except pd.errors.ParserError:
            table = None  # a row is too long, and the pass below names it
    if table is None or not _is_whole(table, body, sep, width):
        table = _parse(_regular(path, body, sep, layout, width), "\t", decimal, proven, sep == ";")
    if '"' in body and len(table) < body.count("\n"):
        texts = (table[i].dropna() for i, dtype in table.dtypes.items() if dtype.kind == "O")
        cells = (cell for column in texts for cell in column.unique() if "\n" in cell)
        if cell := next((cell for cell in cells if cell.count(sep) >= width - 1), None):
            tell(path, f"quotation marks join several lines into one cell: {cell[:40]!r}.")
    return table


def _is_whole(table: pd.DataFrame, body: str, sep: str, width: int) -> bool:
    """Whether every row was surely data of full length. pandas pads a short one in silence."""
    if table.shape[1] != width or "\n#" in body:
        return False
    padded = table[table[width - 1].isna()]
    if padded.empty:
        return True
    if sep == SPACES or '"' in body or padded.isna().all(axis=1).any():
        return False
    return body.count(sep) == len(table) * (width - 1)


def _regular(path: Path, body: str, sep: str, layout: Layout, width: int) -> str:
    """The rows of data as tab-separated text of one width, without notes and comments."""
    known = [*layout.data, layout.header] if layout.header else layout.data
    filled = max(min(row.reach, width) for row in known)
    output = io.StringIO()
    writer = csv.writer(output, delimiter="\t", lineterminator="\n")
    notes: list[Row] = []
    comments: list[Row] = []
    for line, cells in split_rows(chain(lines_of(body), [_END]), sep):
        row = Row(line + layout.data[0].line - 1, cells)
        if cells[-1].endswith(_END):
            if cells != [_END]:
                cause = f"a quotation mark on line {row.line} is never closed."
                raise RefusedFileError(path, cause)
            break
        whole = len(cells) == width or (len(cells) >= filled and row.reach <= width)
        hash_is_cell = cells[0] == "#" and whole and sep != SPACES
        if cells[0].startswith("#") and row.is_comment and not hash_is_cell:
            comments.append(row)
        elif whole and not notes:
            writer.writerow(cells if len(cells) == width else (cells + [""] * width)[:width])
        elif not whole and _is_note(row, layout) and len(notes) < 20:
            notes.append(row)
        else:
            odd = notes[0] if notes else row
            raise RefusedFileError(
                path,
                f"{odd} has {len(odd.cells)} cell(s) where the table has {width}. The file may be "
                "cut off, or a cell may be left out or hold the separator. Mend the line, leave "
                f"it out with skip=[{odd.line}], or pass sep= if the separator is not {sep!r}.",
            )
    if not output.tell():
        raise RefusedFileError(path, "it has comments and notes, but no rows of data.")
    if comments or notes:
        tell(path, f"skipped, as notes: {listing(comments + notes, 3)}.")
    return output.getvalue()


def _is_note(row: Row, layout: Layout) -> bool:
    """Whether a row of the wrong length is prose, such as a source below the table."""
    first = row.cells[0]
    starts_with_numbers = all(is_number(r.cells[0]) for r in layout.data[:3])
    return (
        not is_missing(first)
        and any(map(str.isalpha, first))
        and not re.match(r"[-+−.]?\d", first)
        and (starts_with_numbers or ":" in first or (len(row.cells) == 1 and first.count(" ") > 1))
    )


def _parse(
    body: str, sep: str, decimal: str | None, proven: set[str], doubt_points: bool = False
) -> pd.DataFrame:
    """Numbers where pandas' plain reading of them is certain, and text everywhere else."""
    data = body.encode()
    mark = decimal or ("," if proven == {","} else ".")

    def parse(dtype: type | None) -> pd.DataFrame:
        # Mixed types mean that a column turns to text far down; it is then read again as text.
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(data),
                sep=r"\s+" if sep == SPACES else sep,
                header=None,
                dtype=dtype,
                decimal="." if mark == sep else mark,
                skipinitialspace=True,
                keep_default_na=False,
                na_values=MISSING,
            )

    if mark == sep:
        return parse(object)
    table = parse(None)
    mixed = any(pd.api.types.is_object_dtype(dtype) for dtype in table.dtypes)
    if not decimal and proven != {mark} and any(dtype.kind == "f" for dtype in table.dtypes):
        # Nothing has shown yet that 1.234 is not 1234, and a decimal comma further down may.
        texts = [table[i].dropna().unique() for i, t in table.dtypes.items() if t.kind == "O"]
        commas = (cell for cells in texts for cell in cells if "," in str(cell))
        mixed |= "." in body and (
            doubt_points or sep == ";" or any(map(is_number, map(str, commas)))
        )
    return parse(object) if mixed else table
