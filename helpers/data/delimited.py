"""The cells of a CSV, TSV or space-aligned file, with every row's length accounted for."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Container
from itertools import islice
from pathlib import Path

import pandas as pd

from helpers.data.cells import MISSING, is_missing, is_number, proven_marks
from helpers.data.dialects import GAPS, SPACES, find_separator, lines_of, read_text, split_rows
from helpers.data.files import MAX_VALUES, RefusedFileError, check_limit, listing, tell
from helpers.data.headers import SAMPLE_ROWS, Layout, Row, find_layout

MAX_COLUMNS = 100_000

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_COMMENT = re.compile(r"(#+|%+|//)[ \t]+(?=\S)")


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
    guessed, sep = sep is None, sep or find_separator(text)
    try:
        rows = _first_rows(path, text, sep)
        layout = find_layout(path, rows, header)
        if guessed:
            _check_separator(path, sep, layout)
        proven = proven_marks(c for row in layout.data[:50] for c in row.cells[:100])
        table = _read_body(path, text, sep, layout, decimal, proven)
    except (csv.Error, pd.errors.ParserError) as error:
        cause = f"a quotation mark is never closed, or the file is cut off ({error})."
        raise RefusedFileError(path, cause) from error
    return table, layout, proven, sep == ";"


def _without(text: str, lines: Container[int]) -> str:
    """The text with some lines emptied, so that the others keep their numbers."""
    return "".join("\n" if n in lines else line for n, line in enumerate(lines_of(text), 1))


def _first_rows(path: Path, text: str, sep: str) -> list[Row]:
    rows, cells = [], 0
    for line in islice(lines_of(text), 20):
        check_limit(path, len(line), 100 * MAX_COLUMNS, "characters on one line")
    for row in islice(split_rows(lines_of(text), sep), SAMPLE_ROWS):
        check_limit(path, len(row.cells), MAX_COLUMNS, "columns")
        rows.append(row)
        cells += len(row.cells)
        if cells > 20_000 and len(rows) >= 10:
            break
    # numpy.savetxt writes the header as a comment, directly above the data.
    start = next((i for i, row in enumerate(rows) if not _is_comment(row)), 0)
    if start and any(map(is_number, rows[start].cells)):
        line, (first, *rest) = rows[start - 1]
        names = [_COMMENT.sub("", first, count=1), *rest] if _COMMENT.match(first) else rest
        if len(names) == len(rows[start].cells) and not any(map(is_number, names)):
            rows[start - 1] = (
                Row(line, names) if sep == SPACES or names != rest else rows[start - 1]
            )
    return rows


def _is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row.cells[0] + " ."))


def _check_separator(path: Path, sep: str, layout: Layout) -> None:
    """Refuse what could as well be one column of numbers with commas in them."""
    if sep != "," or any(len(row.cells) > 3 for row in layout.data):
        return
    named = layout.titles and len(layout.titles[-1].cells) == 1
    padded = any(re.fullmatch(r"0\d+", cell) for row in layout.data for cell in row.cells[1:])
    joined = [",".join(row.cells) for row in layout.data]
    if not layout.header and (named or padded) and all(map(is_number, joined)):
        raise RefusedFileError(
            path,
            f"{joined[0]!r} on line {layout.data[0].line} could be one number or several. "
            "Pass sep=';' for one column, or sep=',' for several.",
        )


def _read_body(
    path: Path, text: str, sep: str, layout: Layout, decimal: str | None, proven: set[str]
) -> pd.DataFrame:
    """Parse in one pass where every row is whole, and otherwise go through the rows first."""
    first = layout.data[0]
    width = Counter(len(row.cells) for row in layout.data).most_common(1)[0][0]
    if layout.header:
        width = max(width, layout.header.reach)
    body = text[sum(map(len, islice(lines_of(text), first.line - 1))) :]
    if len(body) > MAX_VALUES // width:
        check_limit(path, body.count("\n") * width, MAX_VALUES, "cells")

    table = None
    if len(first.cells) == width and sep != GAPS and sep.isascii():
        try:
            table = _parse(body, sep, decimal, proven)
        except pd.errors.ParserError:
            table = None  # a row is too long, and the pass below names it
    # pandas fills a short row with missing cells, so a gap in the last column needs a look.
    if table is None or table.shape[1] != width or table[width - 1].isna().any() or "\n#" in body:
        table = _parse(_regular(path, body, sep, layout, width), "\t", decimal, proven, sep == ";")
    return table


def _regular(path: Path, body: str, sep: str, layout: Layout, width: int) -> str:
    """The rows of data as tab-separated text of one width, without notes and comments."""
    filled = max(row.reach for row in layout.data if len(row.cells) <= width) if width else 0
    filled = max(filled, layout.header.reach if layout.header else 0)
    output = io.StringIO()
    writer = csv.writer(output, delimiter="\t", lineterminator="\n")
    notes: list[Row] = []
    comments: list[Row] = []
    for line, cells in split_rows(lines_of(body), sep):
        row = Row(line + layout.data[0].line - 1, cells)
        whole = len(cells) == width or (len(cells) >= filled and row.reach <= width)
        if cells[0].startswith("#") and _is_comment(row):
            comments.append(row)
        elif whole and not notes:
            writer.writerow(cells if len(cells) == width else (cells + [""] * width)[:width])
        elif not whole and _is_note(row, layout) and len(notes) < 20:
            notes.append(row)
        else:
            odd = notes[0] if notes else row
            raise RefusedFileError(
                path,
                f"{odd} has {len(odd.cells)} cells where the table has {width}. The file may be "
                "cut off, or a cell may be left out or hold the separator. Mend the line, leave "
                f"it out with skip=[{odd.line}], or pass sep= if the separator is not {sep!r}.",
            )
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
