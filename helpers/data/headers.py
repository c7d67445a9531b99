"""Where a table starts among a file's first rows, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from helpers.data.cells import is_missing, is_number
from helpers.data.files import RefusedFileError, listing, tell

SAMPLE_ROWS = 200
MAX_TITLE_ROWS = 20


class Row(NamedTuple):
    """A row that is not empty, with the number that an editor shows beside it."""

    line: int
    cells: list[str]

    def __str__(self) -> str:
        text = " | ".join(filter(None, self.cells))
        return f"line {self.line} ({text[:50]!r}{'…' if len(text) > 50 else ''})"

    @property
    def reach(self) -> int:
        """How many cells there are up to the last one that is filled."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1]), 0)


@dataclass(frozen=True)
class Layout:
    """The top of a table: titles, then perhaps a header, then the first rows of data."""

    titles: list[Row]
    header: Row | None
    data: list[Row]

    def announce(self, path: Path, header: bool | None, names: list[str]) -> None:
        """Say what was left out or made up."""
        if self.titles:
            tell(path, f"skipped above the table: {listing(self.titles, 3)}.")
        if self.header is None and header is None:
            tell(path, f"no header, so the columns are {listing(names, 6)}.")


def find_layout(path: Path, rows: list[Row], header: bool | None) -> Layout:
    """Divide a file's first rows. A row that could be data is never dropped on a guess."""
    if not rows:
        raise RefusedFileError(path, "the table is empty.")
    lower = rows[len(rows) // 2 :][:50]
    width = Counter(len(row.cells) for row in reversed(lower)).most_common(1)[0][0]
    columns = list(zip_longest(*(row.cells for row in lower), fillvalue=""))
    used = [i for i, cells in enumerate(columns[:width]) if any(cells)]
    numeric = [i for i in used if _mostly_numbers(columns[i])]

    def count(row: Row) -> tuple[int, int]:
        """The words and the numbers that a row has in the columns of numbers."""
        cells = [row.cells[i] for i in numeric if i < len(row.cells)]
        numbers = sum(map(is_number, cells))
        return sum(not is_missing(cell) for cell in cells) - numbers, numbers

    def is_title(row: Row) -> bool:
        words, numbers = count(row)
        filled = [i for i, cell in enumerate(row.cells) if cell]
        if re.match(r"(#+|%+|//)\s", row.cells[0] + " ") and row.cells[0] != "#":
            return True
        if not used[-1] < len(row.cells) or (row.reach > width and words):
            return words > 0 or numbers == 0
        return len(used) > 1 and len(filled) == 1 and filled[0] <= used[0] and not is_data(row)

    def is_data(row: Row) -> bool:
        first = next(cell for cell in row.cells if cell)
        return not count(row)[0] and bool(numeric) and (is_number(first) or not header_follows(row))

    def header_follows(row: Row) -> bool:
        return any(below.line > row.line for below in wordy)

    top = rows[: max(1, min(len(rows) - 1, 5 * MAX_TITLE_ROWS))]
    wordy = [row for row in top if count(row)[0] > count(row)[1]]
    start = next((i for i, row in enumerate(rows) if not is_title(row)), 0)
    # Notes such as "Exported,2024" can be as wide as the table. A gap below them gives them away.
    for i in range(start + 1, min(len(top), MAX_TITLE_ROWS)):
        if rows[i] in wordy and not is_title(rows[i]):
            gap = rows[i].line > rows[i - 1].line + 1 or is_title(rows[i - 1])
            if not gap or any(not count(row)[0] and count(row)[1] > 1 for row in rows[:i]):
                _refuse_second_header(path, rows, start, i, count(rows[i])[0] == len(numeric))
                break
            if all(row in wordy or not is_number(row.cells[0]) for row in rows[:i]):
                start = i
    if start > MAX_TITLE_ROWS:
        raise RefusedFileError(
            path,
            f"there is a long text above the numbers, up to {rows[start - 1]}. "
            "Pass skip= with the number of lines above the table.",
        )

    first, below = rows[start], rows[start + 1 :]
    if header is None:
        header = _is_header(path, first, below, numeric, *count(first))
    if header and not below:
        raise RefusedFileError(path, f"there are no rows of data below {first}.")
    return Layout(rows[:start], first if header else None, below if header else rows[start:])


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return bool(present) and 2 * sum(map(is_number, present)) >= len(present)


def _refuse_second_header(path: Path, rows: list[Row], start: int, i: int, sure: bool) -> None:
    """Two rows of names, unless the second is only a word in a table's one column of numbers."""
    if i == start + 1 or (sure and not any(map(is_number, rows[start].cells[:1])) and i < 6):
        raise RefusedFileError(
            path,
            f"either {rows[start]} or {rows[i]} could be the header. Leave the other out, with "
            f"skip={rows[i].line - 1} (the lines above) or skip=[{rows[i].line}] (that one line).",
        )


def _is_header(
    path: Path, first: Row, below: list[Row], numeric: list[int], words: int, numbers: int
) -> bool:
    if not numeric:  # all text: a name does not come again in its column, but a category does
        if not below:
            return True
        columns = list(zip_longest(*(row.cells for row in below), fillvalue=""))
        if any(cell and cell in cells for cell, cells in zip(first.cells, columns, strict=False)):
            return False
        if any(2 * len(set(cells)) <= len(cells) for cells in columns if any(cells)):
            return True
    elif words > numbers:
        return True
    elif not words and not (below and _counts_up(first) and not _counts_up(below[0])):
        return False
    raise RefusedFileError(
        path, f"{first} could be the header or a row of data. Pass header=True or header=False."
    )


def _counts_up(row: Row) -> bool:
    """Whether a row reads 0, 1, 2, as pandas names columns, or 2019, 2020, as years do."""
    numbers = [cell for cell in row.cells if is_number(cell)]
    if len(numbers) < 2 or not (numbers[0].isdecimal() and len(numbers[0]) <= 4):
        return False
    first = int(numbers[0])
    likely = 1900 <= first <= 2100 or (first == 0 and len(numbers) > 2)
    return likely and numbers == [str(first + i) for i in range(len(numbers))]


def column_names(path: Path, header: Row | None, positions: list[int]) -> list[str]:
    """A distinct name for each column that is kept: as typed, or else x1, x2, ..."""
    cells = dict(enumerate(header.cells if header else []))
    typed = [cells.get(position, "") for position in positions]
    taken, names, repeats = set(typed), [], []
    uses: Counter[str] = Counter()
    for number, cell in enumerate(typed, 1):
        name = base = cell or f"x{number}"
        uses[base] += 1
        if uses[base] > 1 or (not cell and base in taken):
            uses[base] = max(uses[base], 2)
            while (name := f"{base}_{uses[base]}") in taken:
                uses[base] += 1
            repeats.append(name)
        taken.add(name)
        names.append(name)
    if repeats:
        tell(path, f"repeated column names were numbered: {listing(repeats, 6)}.")
    return names
