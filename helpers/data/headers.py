"""Where a table starts among a file's first rows, and whether it has a header."""

from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from helpers.data.cells import is_missing, is_number
from helpers.data.files import RefusedFileError, listing, tell
from helpers.data.rows import Row, typical_rows

MAX_TITLE_ROWS = 20


@dataclass(frozen=True)
class Layout:
    """The top of a table: titles, then perhaps a header, then the first rows of data."""

    titles: list[Row]
    header: Row | None
    data: list[Row]
    width: int

    def announce(self, path: Path, header: bool | None, names: list[str]) -> None:
        """Say what was left out or made up."""
        if self.titles:
            tell(path, f"skipped above the table: {listing(self.titles, 3)}.")
        if self.header is None and header is None:
            tell(path, f"no header, so the columns are {listing(names, 6)}.")


class _Pattern:
    """What the rows of data look like, against which the top rows are judged."""

    def __init__(self, rows: list[Row]) -> None:
        columns = list(zip(*(row.cells for row in typical_rows(rows)), strict=True))
        self.width = len(columns)
        self.used = [i for i, cells in enumerate(columns) if any(cells)]
        self.numeric = [i for i, cells in enumerate(columns) if _mostly_numbers(cells)]

    def count(self, row: Row) -> tuple[int, int]:
        """The words and the numbers that a row has in the columns of numbers."""
        cells = [row.cells[i] for i in self.numeric if i < len(row.cells)]
        numbers = sum(map(is_number, cells))
        return sum(not is_missing(cell) for cell in cells) - numbers, numbers

    def is_title(self, row: Row, above_names: bool) -> bool:
        """Whether a row can be neither the header nor data."""
        words, numbers = self.count(row)
        if len(row.cells) == 1 and row.is_comment:
            return True
        if len(row.cells) <= self.used[-1] or (row.reach > self.width and words):
            return words > 0 or numbers == 0 or above_names
        if len(self.used) == 1 or len(row.filled) > 1:
            return False
        # One cell: a title, unless it could be a first example whose other cells are empty.
        if above_names and (len(self.numeric) > 1 or not is_number(row.filled[0])):
            return True
        return row.reach <= self.used[0] + 1 and (words > 0 or not self.numeric)


def find_layout(path: Path, rows: list[Row], header: bool | None, spaced: bool = False) -> Layout:
    """Divide a file's first rows. A row that could be data is never dropped on a guess.

    spaced: whether spaces separate the cells, so that a title has as many cells as words.
    """
    if not rows:
        raise RefusedFileError(path, "the table is empty.")
    pattern = _Pattern(rows)
    start = _start(path, rows, pattern)
    titles, first, below = rows[:start], rows[start], rows[start + 1 :]
    words, numbers = pattern.count(first)

    above = titles[-1] if titles and titles[-1].line + 1 == first.line else None
    if above and len(above.filled) > 1 and numbers and not words and header is not False:
        short_by_one = len(above.cells) == pattern.width - 1  # R leaves its row names unnamed
        if header and short_by_one:
            names = Row(above.line, ["", *above.cells])
            return Layout(titles[:-1], names, rows[start:], pattern.width)
        if header or short_by_one or not spaced:
            raise RefusedFileError(
                path,
                f"{above} has {len(above.cells)} cells, but the rows below have {pattern.width}. "
                f"If it is a title, pass skip={above.line}. If it names all columns but the "
                "first, pass header=True. Otherwise mend the header.",
            )
    if header is None:
        header = _is_header(path, first, below, pattern)
    if not header:
        return Layout(titles, None, rows[start:], pattern.width)
    if not below:
        raise RefusedFileError(path, f"there are no rows of data below {first}.")
    return Layout(titles, first, below, max(pattern.width, first.reach))


def _start(path: Path, rows: list[Row], pattern: _Pattern) -> int:
    """The position of the first row that is not a title."""
    counts = [pattern.count(row) for row in rows[: MAX_TITLE_ROWS + 1]]
    named = [i for i, (words, numbers) in enumerate(counts[: len(rows) - 1]) if words > numbers]
    top = rows[: 5 * MAX_TITLE_ROWS]
    titles = [pattern.is_title(row, i < max(named, default=0)) for i, row in enumerate(top)]
    prose = [row for i, row in enumerate(top) if (titles[i] or i in named) and not row.is_comment]
    if titles[0] and (len(prose) > MAX_TITLE_ROWS or (all(titles) and len(rows) > len(top))):
        raise RefusedFileError(
            path,
            f"there is a long text above the numbers, as far as {(prose or top)[-1]} at least. "
            "Pass skip= with the number of lines above the table.",
        )
    start = titles.index(False) if False in titles else 0
    for i in named:
        if i <= start or titles[i]:
            continue
        examples = [rows[j] for j in range(start, i) if counts[j][1] and not counts[j][0]]
        if len(examples) > 2 or any(is_number(row.filled[0]) for row in examples):
            break  # the data has begun, so this is a word among its numbers
        if examples and start in named:
            break
        # Notes such as "Exported,2024" can be as wide as the table. A gap below gives them away.
        if rows[i].line == rows[i - 1].line + 1 and not titles[i - 1]:
            raise RefusedFileError(
                path,
                f"either {rows[start]} or {rows[i]} could be the header. Leave the other out: "
                f"skip={rows[i].line - 1} for the lines above, or skip=[{rows[i].line}].",
            )
        start = i
    return start


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return bool(present) and 2 * sum(map(is_number, present)) >= len(present)


def _is_header(path: Path, first: Row, below: list[Row], pattern: _Pattern) -> bool:
    words, numbers = pattern.count(first)
    if not pattern.numeric:  # a name does not come again in its column, but a category does
        if not below:
            return True
        columns = list(zip_longest(*(row.cells for row in below), fillvalue=""))
        if any(cell and cell in cells for cell, cells in zip(first.cells, columns, strict=False)):
            return False
        if sum(2 * len(set(cells)) <= len(cells) for cells in columns if any(cells)) > 1:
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
