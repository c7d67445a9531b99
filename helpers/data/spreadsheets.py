"""The cells of one sheet of an Excel workbook."""

import re
import zipfile
from collections.abc import Container
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.data.files import MAX_BYTES, RefusedFileError, check_limit, listing, reading, tell
from helpers.data.headers import Layout, find_layout
from helpers.data.rows import SAMPLE_ROWS, Row
from helpers.data.variables import whole_if_possible

MAX_SHEET_CELLS = 100_000_000  # from A1 to the farthest cell, since the empty ones take room too
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, and the older .xls

_STATED_CORNER = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^<>/]*>')


def read_sheet(
    path: Path, sheet: str | int | None, header: bool | None, skip: Container[int]
) -> tuple[pd.DataFrame, Layout]:
    """The cells of the table under their positions, and its layout."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with reading(path, "an Excel workbook"):
        if zipfile.is_zipfile(path):
            _check_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            shown = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
            name = _choose(path, shown + [s.name for s in sheets if s.name not in shown], sheet)
            found = book.get_sheet_by_name(name, load_merged_cells=False)
            grid = found.to_python(skip_empty_area=False)

    if skip:
        grid = [[] if line in skip else cells for line, cells in enumerate(grid, 1)]
    rows = (Row(line, [_text(cell) for cell in cells]) for line, cells in enumerate(grid, 1))
    layout = find_layout(path, list(islice((r for r in rows if r.reach), SAMPLE_ROWS)), header)
    body = [cells for cells in grid[layout.data[0].line - 1 :] if any(map(_is_filled, cells))]
    return pd.DataFrame(dict(enumerate(map(_column_of, zip(*body, strict=True))))), layout


def _is_filled(cell: Any) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _column_of(cells: tuple[Any, ...]) -> pd.Series:
    """Numbers as numbers, and anything else, such as a date, as text."""
    if not set(map(type, cells)) <= {float, int}:
        return pd.Series([c if type(c) in (float, int) else _text(c) for c in cells], dtype=object)
    return pd.Series(whole_if_possible(np.array(cells, float)))  # Excel has only floats


def _text(cell: Any) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()


def _choose(path: Path, names: list[str], sheet: str | int | None) -> str:
    if sheet is None:
        if others := listing(map(repr, names[1:])):
            tell(path, f"read sheet {names[0]!r}; sheet= can choose {others} instead.")
        return names[0]
    if isinstance(sheet, int) and -len(names) <= sheet < len(names):
        return names[sheet]
    if str(sheet) not in names:
        cause = f"there is no sheet {sheet!r}. Its sheets are {listing(map(repr, names))}."
        raise RefusedFileError(path, cause)
    return str(sheet)


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        if not any(member.filename.lower().startswith("xl/workbook") for member in members):
            raise RefusedFileError(
                path,
                "this is a zip archive, not an Excel workbook. Unpack it, or save as .xlsx or CSV.",
            )
        check_limit(path, sum(member.file_size for member in members), MAX_BYTES, "bytes unpacked")
        for member in members:
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member.filename, re.I):
                check_limit(path, _extent(archive, member), MAX_SHEET_CELLS, "cells on a sheet")


def _extent(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> int:
    """The cells that a sheet spans. Mere formatting can inflate the span that it states."""
    with archive.open(member) as file:
        chunk = file.read(4096)
        stated = _STATED_CORNER.search(chunk)
        if stated and (cells := _column_number(stated[1]) * int(stated[2])) <= MAX_SHEET_CELLS:
            return cells
        width = height = 0
        while chunk and width * height <= MAX_SHEET_CELLS:
            if found := _FILLED_CELL.findall(chunk):
                width = max(width, *map(_column_number, {letters for letters, _ in found}))
                height = max(height, int(found[-1][1]))
            more = file.read(1 << 20)
            chunk = more and chunk[-200:] + more
    return width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
