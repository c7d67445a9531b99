"""A table's rows as text, and the names of its columns."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from helpers.data.files import listing, tell

SAMPLE_ROWS = 200  # from which the separator and the header are judged
COMMENT = re.compile(r"(#+|%+|//)(\s+|$)")


class Row(NamedTuple):
    """A row that is not empty, with the number that an editor shows beside it."""

    line: int
    cells: list[str]

    def __str__(self) -> str:
        text = " | ".join(self.filled)
        return f"line {self.line} ({text[:50]!r}{'…' if len(text) > 50 else ''})"

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def reach(self) -> int:
        """How many cells there are up to the last one that is filled."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1]), 0)

    @property
    def is_comment(self) -> bool:
        """Whether the row starts as a comment does."""
        return bool(COMMENT.match(self.cells[0]))


def typical_rows(rows: list[Row]) -> list[Row]:
    """Rows that are surely data: those of the usual length, in the lower half, below any title."""
    start = next((i for i, row in enumerate(rows[:-1]) if len(row.filled) > 1), 0)
    lower = rows[(start + len(rows)) // 2 :]
    near, everywhere = (Counter(len(row.cells) for row in part) for part in (lower, rows))
    width = max(near, key=lambda n: (near[n], everywhere[n], n), default=0)
    return [row for row in lower if len(row.cells) == width][:50]


def column_names(path: Path, header: Row | None, positions: list[int]) -> list[str]:
    """A distinct name for each column that is kept: as typed, or else x1, x2, ..."""
    cells = dict(enumerate(header.cells if header else []))
    typed = [cells.get(position, "") for position in positions]
    taken, names = set(typed), []
    uses: Counter[str] = Counter()
    for number, cell in enumerate(typed, 1):
        name = base = cell or f"x{number}"
        uses[base] += 1
        if uses[base] > 1 or (not cell and base in taken):
            uses[base] = max(uses[base], 2)
            while (name := f"{base}_{uses[base]}") in taken:
                uses[base] += 1
        taken.add(name)
        names.append(name)
    if header and (made := [name for name, cell in zip(names, typed, strict=True) if name != cell]):
        tell(path, f"columns with no name, or a repeated one, are called {listing(made, 6)}.")
    return names
