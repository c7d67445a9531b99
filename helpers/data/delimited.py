"""A CSV, TSV or space-aligned file: from its text to its cells."""

import csv
import re
from collections.abc import Container
from itertools import islice
from pathlib import Path

import pandas as pd

from helpers.data.bodies import read_body
from helpers.data.cells import is_number, proven_marks
from helpers.data.dialects import GAPS, SPACES, find_separator, lines_of, read_text, split_rows
from helpers.data.files import RefusedFileError, check_limit
from helpers.data.headers import Layout, find_layout
from helpers.data.rows import COMMENT, SAMPLE_ROWS, Row

MAX_COLUMNS = 100_000

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)


def read_delimited(
    path: Path,
    sep: str | None,
    decimal: str | None,
    encoding: str | None,
    header: bool | None,
    skip: Container[int],
) -> tuple[pd.DataFrame, Layout, set[str], bool]:
    """The cells under their positions, the layout, and what `cells.interpret` needs to know."""
    text = read_text(path, encoding).removesuffix("\x1a")  # the end-of-file mark of DOS
    if hint := _EXCEL_HINT.match(text):
        sep, text = sep or hint[1], text[hint.end() - 1 :]
    if skip:
        text = _without(text, skip)
    if re.fullmatch(r"[\s,;]*", text):
        raise RefusedFileError(path, "the table is empty.")
    guessed, sep = sep is None, sep or find_separator(text)
    try:
        rows = _first_rows(path, text, sep)
        layout = find_layout(path, rows, header, spaced=sep in (SPACES, GAPS))
        if guessed:
            _check_separator(path, sep, layout)
        proven = proven_marks(c for row in layout.data[:50] for c in row.cells[:100])
        table = read_body(path, text, sep, layout, decimal, proven)
    except (csv.Error, pd.errors.ParserError) as error:
        cause = f"a quotation mark is never closed, or a cell is absurdly long ({error})."
        raise RefusedFileError(path, cause) from error
    return table, layout, proven, sep == ";"


def _without(text: str, lines: Container[int]) -> str:
    """The text with some lines emptied, so that the others keep their numbers."""
    return "".join("\n" if n in lines else line for n, line in enumerate(lines_of(text), 1))


def _first_rows(path: Path, text: str, sep: str) -> list[Row]:
    rows, cells = [], 0
    for start in islice(lines_of(text), 20):
        check_limit(path, len(start), 100 * MAX_COLUMNS, "characters on one line")
    for row in islice(split_rows(lines_of(text), sep), SAMPLE_ROWS):
        check_limit(path, len(row.cells), MAX_COLUMNS, "columns")
        rows.append(row)
        cells += len(row.cells)
        if cells > 20_000 and len(rows) >= 10:
            break
    return _with_comments_whole(rows, sep)


def _with_comments_whole(rows: list[Row], sep: str) -> list[Row]:
    """Make each comment at the top one cell, but for a header written as numpy.savetxt does."""
    start = next((i for i, row in enumerate(rows) if not row.is_comment), 0)
    top = [Row(row.line, [sep.join(row.cells)]) for row in rows[:start]]
    if start and any(map(is_number, rows[start].cells)):
        line, names = rows[start - 1]
        if sep == SPACES or (names[0] == "#" and len(names) > len(rows[start].cells)):
            names = names[1:]
        elif re.match("# (?!of )", names[0]):  # "# of rooms" and "% rain" are names as they stand
            names = [COMMENT.sub("", names[0], count=1), *names[1:]]
        if len(names) == len(rows[start].cells) and not any(map(is_number, names)):
            top[-1] = Row(line, names)
    return top + rows[start:]


def _check_separator(path: Path, sep: str, layout: Layout) -> None:
    """Refuse what could as well be one column of numbers with commas or spaces in them."""
    if sep not in (",", SPACES) or layout.header or layout.width > 3:
        return
    named = layout.titles and len(layout.titles[-1].cells) == 1
    padded = any(re.fullmatch(r"0\d+", cell) for row in layout.data for cell in row.cells[1:])
    joined = [sep.join(row.cells) for row in layout.data]
    if (named or padded) and all(map(is_number, joined)):
        raise RefusedFileError(
            path,
            f"{joined[0]!r} on line {layout.data[0].line} could be one number or several. "
            f"Pass sep=';' for one column, or sep={sep!r} for several.",
        )
